"""Misère: follow suit, and take as few tricks as you can."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from p2pcards import Card, Move
from p2pcards.games import Game, Lacks, Needs, Option, deck


class Misere(Game):
    name = "misere"
    title = "Misère"
    seat_counts = range(3, 5)
    summary = (
        "Take as few tricks as you can. Whoever takes the most loses.",
        "You must follow the suit that was led if you can. The highest card of that suit takes "
        "the trick, and its player leads the next. There are no trumps.",
    )
    forms: ClassVar[Mapping[str, str]] = {"play CARD": "Lay a card in the trick."}
    house_rules = (Option("cards", (6, 4, 8), "How many cards each player is dealt."),)

    scores: list[int]

    def start(self) -> None:
        self.scores = [0] * self.seats
        self.trick: dict[int, Card] = {}
        self.shuffle(deck("7 8 9 10 J Q K A"))

    def deal(self) -> None:
        order = self.clockwise(self.dealer + 1)
        self.draw(order * int(self.options["cards"]))
        self.turn = order[0]

    @property
    def suit_led(self) -> str | None:
        return next((card.suit for card in self.trick.values()), None)

    def candidates(self, hand: Sequence[Card]) -> Iterable[Move]:
        return [Move("play", [card]) for card in hand]

    def check(self, move: Move) -> Needs:
        if self.suit_led in (None, move.cards[0].suit):
            return Needs(move.cards)
        # Nobody else can see the hand, so its owner proves that it is void in the suit.
        suit = [card for card in self.deck if card.suit == self.suit_led]
        return Needs(move.cards, [Lacks(suit, "You must follow suit.")])

    def apply(self, move: Move) -> None:
        self.trick[self.turn] = move.cards[0]
        if len(self.trick) < self.seats:
            self.turn = (self.turn + 1) % self.seats
            return
        followed = [seat for seat, card in self.trick.items() if card.suit == self.suit_led]
        self.turn = max(followed, key=lambda seat: self.trick[seat].rank)
        self.scores[self.turn] += 1
        self.trick = {}
        self.tell("{seat} takes the trick.", seat=self.turn)
        if not self.hands[self.turn]:
            fewest, most = min(self.scores), max(self.scores)
            self.losers = [seat for seat, taken in enumerate(self.scores) if fewest < taken == most]

    def table(self) -> dict[str, Any]:
        return {"trick": list(self.trick.values())}
