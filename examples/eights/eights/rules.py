"""Crazy Eights: match the suit or the rank, name a suit with an eight, and get out first."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from p2pcards import Card, IllegalMove, Move
from p2pcards.games import SUITS, Extras, Game, Lacks, Needs, deck

PACK = deck("2 3 4 5 6 7 8 9 10 J Q K A")
WILD = 8


class Eights(Game):
    name = "eights"
    title = "Crazy Eights"
    seat_counts = range(2, 7)
    summary = (
        "Be the first to get rid of your cards. Everybody else then loses. Two players get seven "
        "cards each, and more get five.",
        "Play a card of the top card's suit or rank. An eight goes on anything, and you name the "
        "suit that must follow it.",
        "If you can't play, draw one card, and your turn ends. When the stock runs out, all the "
        "discards but the top one are shuffled back. With nothing at all to draw, you pass.",
    )
    forms: ClassVar[Mapping[str, str]] = {
        "play CARD": "Match the suit or the rank.",
        "wild CARD SUIT": "Play an eight, and name a suit.",
        "draw": "Take a card, if you can't play.",
        "pass": "Do nothing, if you can neither play nor draw.",
    }
    extras = Extras(
        blurb="Match the suit or the rank. Eights are wild.",
        emblem=("8S", "8H", "8D"),
        primary=("draw",),
        keys={"draw": "D"},
        greedy=".bot:choose",
        translations="text",
    )

    def start(self) -> None:
        self.discards: list[Card] = []
        self.named: Move | None = None
        """The `wild` move, while its eight is on top."""
        self.shuffle(PACK)

    def deal(self) -> None:
        self.turn = (self.dealer + 1) % self.seats
        self.draw(self.clockwise(self.turn) * (7 if self.seats == 2 else 5))
        self.turn_up()

    def turned_up(self, card: Card) -> None:
        self.tell("{card} is turned up.", card=card)
        self.discards.append(card)
        if card.rank == WILD:  # Nobody has named a suit for it.
            self.turn_up()

    def fits(self, card: Card) -> bool:
        top = self.discards[-1]
        suit = self.named.suit if self.named else top.suit
        return card.rank in (WILD, top.rank) or card.suit == suit

    def candidates(self, hand: Sequence[Card]) -> Iterable[Move]:
        for card in hand:
            if card.rank == WILD:
                yield from (Move("wild", [card], suit) for suit in SUITS)
            else:
                yield Move("play", [card])
        yield from (Move("draw"), Move("pass"))

    def likely(self, cards: Sequence[Card]) -> Move:
        return Move("wild" if cards and cards[0].rank == WILD else "play", cards)

    def check(self, move: Move) -> Needs:
        if not move.cards:
            can_draw = self.stock > 0 or len(self.discards) > 1
            if move.verb == "pass" and can_draw:
                raise IllegalMove("Play a card, or draw one.")
            if move.verb == "draw" and not can_draw:
                raise IllegalMove("There is nothing left to draw.")
            fitting = [card for card in PACK if self.fits(card)]
            return Needs(claims=[Lacks(fitting, "You have a card that you can play.")])
        [card] = move.cards
        if move.verb == "wild" and card.rank != WILD:
            raise IllegalMove("Only an eight is wild.")
        if move.verb == "play" and card.rank == WILD:
            raise IllegalMove("Name a suit with an eight.")
        if not self.fits(card):
            raise IllegalMove("Match the suit or the rank, or play an eight.")
        return Needs(move.cards)

    def apply(self, move: Move) -> None:
        if move.cards:
            self.discards += move.cards
            self.named = move if move.verb == "wild" else None
        elif move.verb == "draw":
            if not self.stock:
                self.tell("The discards are shuffled back into the stock.")
                self.restock(self.discards[:-1])
                self.discards = self.discards[-1:]
            self.draw([self.turn])
        if not self.hands[self.turn]:
            self.losers = [seat for seat in range(self.seats) if seat != self.turn]
        self.turn = (self.turn + 1) % self.seats

    def worth(self, card: Card) -> int:
        return 15 if card.rank == WILD else card.rank

    def table(self) -> dict[str, Any]:
        table = {"stock": self.stock, "top card": self.discards[-1] if self.discards else None}
        return table | ({"suit named": self.named.link} if self.named else {})
