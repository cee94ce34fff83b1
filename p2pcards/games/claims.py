"""This module describes what a move needs from a hand that nobody else can see."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from p2pcards.cards import Card, ordered
from p2pcards.errors import IllegalMove


@dataclass(frozen=True, slots=True)
class Lacks:
    """`Lacks` claims that the hand holds none of these cards.

    If it does, the player is told `refusal`.
    """

    cards: Collection[Card]
    refusal: str

    def holds(self, hand: Collection[Card]) -> bool:
        return not any(card in self.cards for card in hand)

    def _about_hidden(
        self, known: Collection[Card], hidden: int, unseen: Collection[Card]
    ) -> "Lacks | None":
        if not self.holds(known):
            raise IllegalMove(self.refusal)
        in_doubt = ordered(card for card in unseen if card in self.cards)
        return Lacks(in_doubt, self.refusal) if hidden and in_doubt else None


@dataclass(frozen=True, slots=True)
class Totals:
    """`Totals` claims that the hand's weights sum to `least` or more.

    A card that `weights` leaves out weighs 0.
    """

    weights: Mapping[Card, int]
    least: int
    refusal: str

    def holds(self, hand: Collection[Card]) -> bool:
        return self._sum(hand) >= self.least

    def _sum(self, cards: Collection[Card]) -> int:
        return sum(self.weights.get(card, 0) for card in cards)

    def _about_hidden(
        self, known: Collection[Card], hidden: int, unseen: Collection[Card]
    ) -> "Totals | None":
        least = self.least - self._sum(known)
        weights = {card: self.weights.get(card, 0) for card in ordered(unseen)}
        rising = sorted(weights.values())
        if sum(rising[:hidden]) >= least:
            return None
        if sum(rising[len(rising) - hidden :]) < least:
            raise IllegalMove(self.refusal)
        return Totals(weights, least, self.refusal)


Claim = Lacks | Totals


@dataclass(frozen=True, slots=True)
class Needs:
    """`Needs` are the cards that a move shows from the hand, and its claims about the rest."""

    shows: Sequence[Card] = ()
    claims: Sequence[Claim] = ()


@dataclass(frozen=True, slots=True)
class NeedsAside(Needs):
    """`NeedsAside` is what is left to prove of a move that also sets cards aside face down."""

    count: int = 0
    rehidden: tuple[Card, ...] = ()
    """These are the hand's known cards.

    Were they to stay known, all would see whether they had gone.
    """


@dataclass(frozen=True, slots=True)
class Hand:
    """A `Hand` is what the table sees of a hand: its known cards, and a count of hidden ones."""

    known: frozenset[Card] = frozenset()
    hidden: int = 0

    def __len__(self) -> int:
        return len(self.known) + self.hidden


def left_to_prove(needs: Needs, hand: Hand, unseen: frozenset[Card], aside: int = 0) -> Needs:
    """Settle all that public cards can settle. What remains is about hidden cards alone.

    `aside` is how many cards the move sets aside. Its claims are about those that then remain.
    """
    opened = ordered(card for card in needs.shows if card not in hand.known)
    for count, card in enumerate(opened):
        if card not in unseen or count >= hand.hidden:
            raise not_held(card)
    if not needs.claims and not aside:
        return Needs(opened)
    known, hidden = hand.known.difference(needs.shows), hand.hidden - len(opened)
    unseen = unseen.difference(opened)
    if not aside:
        return Needs(opened, _about_hidden(needs.claims, known, hidden, unseen))
    kept = len(known) + hidden - aside
    if kept < 0:
        raise IllegalMove("You don't hold so many cards.")
    claims = _about_hidden(needs.claims, (), kept, unseen | known)
    return NeedsAside(opened, claims, aside, ordered(known))


def _about_hidden(
    claims: Sequence[Claim], known: Collection[Card], hidden: int, unseen: Collection[Card]
) -> tuple[Claim, ...]:
    left = (claim._about_hidden(known, hidden, unseen) for claim in claims)
    return tuple(claim for claim in left if claim is not None)


def check_in_the_clear(needs: Needs, hidden: Collection[Card], aside: Sequence[Card] = ()) -> None:
    """Check, with the cards in sight, what the proofs establish for everybody."""
    if isinstance(needs, NeedsAside):
        hidden = [*hidden, *needs.rehidden]
    leaving = (*needs.shows, *aside)
    for card in leaving:
        if card not in hidden or (card in aside and card in needs.shows):
            raise not_held(card)
    for claim in needs.claims:
        if not claim.holds([card for card in hidden if card not in leaving]):
            raise IllegalMove(claim.refusal)


def not_held(card: Card) -> IllegalMove:
    return IllegalMove("You don't hold {card}.", card=card)
