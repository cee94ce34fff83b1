"""Hearts: pass three cards face down, then take no hearts and keep off the queen of spades."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, ClassVar

from p2pcards import Card, IllegalMove, Move
from p2pcards.games import Extras, Game, Lacks, Needs, Option, deck

PACK = deck("2 3 4 5 6 7 8 9 10 J Q K A")
POINTS = {card: 1 for card in PACK if card.suit == "H"} | {Card("QS"): 13}
ALL_POINTS = sum(POINTS.values())
FIRST_LEAD = Card("2C")
PASSES = {"to the left": 1, "to the right": 3, "across": 2, "no pass": 0}
"""Deal by deal: how many seats on, clockwise, the cards go."""


class Hearts(Game):
    name = "hearts"
    title = "Hearts"
    seat_counts = range(4, 5)
    summary = (
        "Each heart that you take counts 1, and the queen of spades 13. The highest score loses. "
        "Take all 26, and everybody else gets them instead.",
        "First pass three cards face down: to the left, in later deals to the right and across, "
        "and in every fourth not at all.",
        "The two of clubs leads. Follow suit if you can. The highest card of that suit takes the "
        "trick, and leads the next. Unless you have nothing else, you may not play points to the "
        "first trick, nor lead a heart before one has been played.",
    )
    forms: ClassVar[Mapping[str, str]] = {
        "pass HIDDEN": "Pass three cards face down.",
        "play CARD": "Lay a card in the trick.",
    }
    house_rules = (
        Option("target", ("one-deal", 25, 50, 75, 100), "The score that ends the match."),
    )
    extras = Extras(
        blurb="Take no hearts, and keep off the queen of spades.",
        emblem=("2C", "QS", "AH"),
        greedy=".bot:choose",
        translations="text",
    )

    scores: list[int]

    def start(self) -> None:
        self.scores = [0] * self.seats
        self.deals = 0
        self.clear_the_table()
        self.shuffle(PACK)

    def clear_the_table(self) -> None:
        self.direction = list(PASSES)[self.deals % len(PASSES)]
        self.is_passing = PASSES[self.direction] > 0
        self.taken = [0] * self.seats
        self.trick: dict[int, Card] = {}
        self.last_trick: tuple[Card, ...] = ()
        self.hearts_are_broken = False

    def deal(self) -> None:
        self.clear_the_table()
        self.turn = (self.dealer + 1) % self.seats
        self.draw(self.clockwise(self.turn) * 13)
        if not self.is_passing:
            self.find_lowest([FIRST_LEAD])

    def found(self, seat: int | None, card: Card | None) -> None:
        assert seat is not None  # The whole pack is dealt.
        self.turn = seat

    def candidates(self, hand: Sequence[Card]) -> Iterable[Move]:
        if self.is_passing:
            return (Move("pass", cards) for cards in combinations(hand, 3))
        return (Move("play", [card]) for card in hand)

    def likely(self, cards: Sequence[Card]) -> Move:
        return Move("pass" if self.is_passing else "play", cards)

    def check(self, move: Move) -> Needs:
        if self.is_passing:
            # The rules are told only how many cards are set aside, as the `amount`.
            if (move.verb, move.amount) != ("pass", 3):
                raise IllegalMove("Pass three cards first.")
            return Needs()
        if move.verb == "pass":
            raise IllegalMove("There is no passing now. Play a card.")
        return Needs(move.cards, list(self.excuses_for(move.cards[0])))

    def excuses_for(self, card: Card) -> Iterable[Lacks]:
        """What the rest of the hand must lack, for this card to be allowed."""
        if not (self.trick or self.last_trick) and card != FIRST_LEAD:
            raise IllegalMove("The two of clubs leads the first trick.")
        if not self.trick and card.suit == "H" and not self.hearts_are_broken:
            yield Lacks([c for c in PACK if c.suit != "H"], "No heart has been played yet.")
        if self.trick and card.suit != self.suit_led:
            yield Lacks([c for c in PACK if c.suit == self.suit_led], "You must follow suit.")
        if not self.last_trick and card in POINTS:
            yield Lacks([c for c in PACK if c not in POINTS], "No points in the first trick.")

    @property
    def suit_led(self) -> str:
        return next(iter(self.trick.values())).suit

    def apply(self, move: Move) -> None:
        if move.verb == "play":
            self.trick[self.turn] = move.cards[0]
            self.hearts_are_broken |= move.cards[0].suit == "H"
        self.turn = (self.turn + 1) % self.seats
        if len(self.piles()) == self.seats:  # So everybody has chosen before anybody receives.
            for pile in self.piles():
                self.give_pile(pile, (pile.owner + PASSES[self.direction]) % self.seats)
            self.is_passing = False
            self.find_lowest([FIRST_LEAD])
        elif len(self.trick) == self.seats:
            self.end_trick()

    def end_trick(self) -> None:
        followed = [seat for seat, card in self.trick.items() if card.suit == self.suit_led]
        self.turn = max(followed, key=lambda seat: self.trick[seat].rank)
        self.last_trick, self.trick = tuple(self.trick.values()), {}
        points = sum(POINTS.get(card, 0) for card in self.last_trick)
        self.taken[self.turn] += points
        self.scores[self.turn] += points
        self.tell("{seat} takes the trick, with {n} {n|point|points}.", seat=self.turn, n=points)
        if not self.hands[self.turn]:
            self.end_deal()

    def end_deal(self) -> None:
        if ALL_POINTS in self.taken:
            shooter = self.taken.index(ALL_POINTS)
            self.tell("{seat} shoots the moon.", seat=shooter)
            for seat in range(self.seats):
                self.scores[seat] += -ALL_POINTS if seat == shooter else ALL_POINTS
        self.deals += 1
        target, fewest, most = self.options["target"], min(self.scores), max(self.scores)
        if isinstance(target, int) and most < target:
            self.shuffle(PACK, dealer=(self.dealer + 1) % self.seats)
        else:
            self.losers = [seat for seat, score in enumerate(self.scores) if fewest < score == most]

    def table(self) -> dict[str, Any]:
        if self.is_passing:
            return {"passing": self.direction}
        return {
            "trick": list(self.trick.values()),
            "last trick": list(self.last_trick),
            "hearts broken": self.hearts_are_broken,
        }
