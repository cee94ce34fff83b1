"""What a move needs from a hand that nobody else can see."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from p2pcards.cards import Card, ordered
from p2pcards.errors import IllegalMove


@dataclass(frozen=True, slots=True)
class Lacks:
    """The hand holds none of these cards. Otherwise the player is told `refusal`."""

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
    """The hand's weights sum to `least` or more. A card that `weights` leaves out weighs 0."""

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
    """The cards that a move shows from the mover's hand, and its claims about the rest."""

    shows: Sequence[Card] = ()
    claims: Sequence[Claim] = ()


@dataclass(frozen=True, slots=True)
class Hand:
    """A hand as the table sees it: the cards known to be there, and a count of hidden ones."""

    known: frozenset[Card] = frozenset()
    hidden: int = 0

    def __len__(self) -> int:
        return len(self.known) + self.hidden


def left_to_prove(needs: Needs, hand: Hand, unseen: frozenset[Card]) -> Needs:
    """Settle all that public cards can settle. What remains is about hidden cards alone."""
    opened = ordered(card for card in needs.shows if card not in hand.known)
    for count, card in enumerate(opened):
        if card not in unseen or count >= hand.hidden:
            raise not_held(card)
    if not needs.claims:
        return Needs(opened)
    rest = hand.known.difference(needs.shows), hand.hidden - len(opened), unseen.difference(opened)
    claims = (claim._about_hidden(*rest) for claim in needs.claims)
    return Needs(opened, tuple(claim for claim in claims if claim is not None))


def check_in_the_clear(needs: Needs, hidden: Collection[Card]) -> None:
    """What the proofs establish for everybody, checked by someone who sees the cards."""
    for card in needs.shows:
        if card not in hidden:
            raise not_held(card)
    for claim in needs.claims:
        if not claim.holds([card for card in hidden if card not in needs.shows]):
            raise IllegalMove(claim.refusal)


def not_held(card: Card) -> IllegalMove:
    return IllegalMove("You don't hold {card}.", card=card)
