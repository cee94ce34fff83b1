"""Durak again, with every hand open and sets of cards as bits: fast enough to search.

The cheaper a card, the lower its bit, so ``cards & -cards`` is the cheapest of a set. A move is
the set that it lays, negated for a transfer, or `DECLINE`. The tests hold all this to `Simulator`.
"""

import functools
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from p2pcards.cards import PACK, Card
from p2pcards.games.durak.rules import HAND, TAKES_TO_DRAW, beats
from p2pcards.games.moves import Move
from p2pcards.games.options import Options

DECLINE = 0
"""``take`` from the defender, ``pass`` from anyone else."""


def each(cards: int) -> Iterator[int]:
    """The cards of a set, cheapest first."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


class Deck:
    """Which bit stands for which card once trumps are known, and how the cards relate."""

    def __init__(self, size: int, trump: str) -> None:
        def price(card: Card) -> tuple[bool, int]:
            return card.suit == trump, card.rank

        cards = sorted((card for card in PACK if card.rank > 14 - size // 4), key=price)
        self.bit = {card: 1 << place for place, card in enumerate(cards)}
        self.card = {bit: card for card, bit in self.bit.items()}
        self.whole = self.bits(cards)
        self.trumps = self.bits(card for card in cards if card.suit == trump)
        self.beaters: dict[int, int] = {}
        self.alike: dict[int, int] = {}
        self.cheaper: dict[int, int] = {}
        for card, bit in self.bit.items():
            self.beaters[bit] = self.bits(other for other in cards if beats(other, card, trump))
            self.alike[bit] = self.bits(other for other in cards if other.rank == card.rank)
            self.cheaper[bit] = self.bits(other for other in cards if price(other) < price(card))

    def bits(self, cards: Iterable[Card]) -> int:
        return sum(self.bit[card] for card in cards)


deck_of = functools.cache(Deck)


class Rules:
    def __init__(self, options: Options, trump: str) -> None:
        self.deck = deck_of(int(options["deck"]), trump)
        self.transfers = options["variant"] == "perevodnoy"
        self.only_neighbours = options["throwers"] == "neighbours"
        self.limit = len(PACK) if options["limit"] == "hand" else HAND
        self.first_limit = 5 if options["limit"] == "5-first" else self.limit


@functools.cache
def _others(seats: int, playing: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """For each seat, the other seats still playing, clockwise."""
    around = [[(seat + step) % seats for step in range(1, seats)] for seat in range(seats)]
    return tuple(tuple(seat for seat in row if seat in playing) for row in around)


class Position:
    turn: int
    table: int
    unbeaten: int
    ranks: int
    """Every card of a rank that is on the table."""
    room: int
    """How many more attacks this bout allows."""
    passed: int
    """A bit for each seat."""
    taking: bool

    def __init__(self, rules: Rules, hands: list[int], stock: Sequence[int], leader: int) -> None:
        """The start of a game. The last card of `stock` is drawn first."""
        self.rules = rules
        self.hands = hands
        self.stock = stock
        self.left = len(stock)  # Drawing only counts down, so copies can share the stock.
        self.playing = tuple(range(len(hands)))
        self.others = _others(len(hands), self.playing)
        self.limit = rules.first_limit
        self.takes_in_a_row = 0
        self.losers: tuple[int, ...] | None = None
        self._lead(leader)

    def copy(self) -> "Position":
        twin = Position.__new__(Position)
        twin.__dict__ = self.__dict__.copy()
        twin.hands = self.hands.copy()
        return twin

    def after(self, move: int) -> "Position":
        twin = self.copy()
        twin.play(move)
        return twin

    # What may be played.

    def moves(self) -> list[int]:
        """The moves that differ in effect, the plainest first.

        Attacks are beaten cheapest first, and cards go down one at a time unless laying several
        could stop a transfer.
        """
        deck, hand = self.rules.deck, self.hands[self.turn]
        if self.turn == self.defender:
            attack = self.unbeaten & -self.unbeaten
            moves = [*each(hand & deck.beaters[attack]), DECLINE]
            if spare := self._transferable():
                moves[:0] = (-cards for cards in _sets(hand & self.ranks, 1, spare))
            return moves
        if self.table:
            fitting = hand & self.ranks
            return [*each(fitting & ~deck.trumps), DECLINE, *each(fitting & deck.trumps)]
        moves = list(each(hand))
        if self.rules.transfers:
            for alike in dict.fromkeys(hand & deck.alike[card] for card in each(hand)):
                moves += _sets(alike, 2, self.room)
        return moves

    def greedy(self) -> int:
        """What the greedy bot would do."""
        deck, hand = self.rules.deck, self.hands[self.turn]
        if self.turn == self.defender:
            covers = hand & deck.beaters[self.unbeaten & -self.unbeaten]
            cards = covers | hand & self.ranks if self._transferable() else covers
            card = cards & -cards
            return card if card & covers else -card
        if self.table:
            hand &= self.ranks & ~deck.trumps
        return hand & -hand

    def _transferable(self) -> int:
        """How many cards the defender may add to pass the attack on."""
        if not self.rules.transfers or self.table != self.unbeaten:
            return 0
        target = self.others[self.defender][0]
        return max(0, self.hands[target].bit_count() - self.table.bit_count())

    def spell(self, move: int) -> Move:
        card = self.rules.deck.card
        cards = [card[bit] for bit in each(abs(move))]
        if self.turn != self.defender:
            return Move("attack", cards) if cards else Move("pass")
        if move > 0:
            return Move("beat", [card[self.unbeaten & -self.unbeaten]], "with", cards)
        return Move("transfer", cards) if cards else Move("take")

    # A bout.

    def play(self, move: int, against: int = 0) -> None:
        """Make a legal move. A cover goes on the cheapest attack, unless `against` names one."""
        seat, cards = self.turn, abs(move)
        if cards:
            self.hands[seat] ^= cards
            self.table |= cards
            self.ranks |= self.rules.deck.alike[cards & -cards]
        if seat != self.defender:
            self.unbeaten |= cards
            self.room -= cards.bit_count()
            if not cards:
                self.passed |= 1 << seat
        else:
            self.passed = 0
            if move > 0:
                self.unbeaten ^= against or self.unbeaten & -self.unbeaten
            elif move < 0:
                self.unbeaten |= cards
                self._set_attacker(seat)
            else:
                self.taking = True
        if self.unbeaten and not self.taking:
            self.turn = self.defender
            return
        if self.room > 0:
            for thrower in self.throwers:
                if self.hands[thrower] and not self.passed >> thrower & 1:
                    self.turn = thrower
                    return
        self._end_bout()

    def _lead(self, seat: int) -> None:
        self.turn = self.opener = seat
        self.table = self.unbeaten = self.ranks = self.passed = 0
        self.taking = False
        self._set_attacker(seat)

    def _set_attacker(self, seat: int) -> None:
        self.defender: int = self.others[seat][0]
        others = self.others[self.defender]
        self.throwers = (seat, others[0]) if self.rules.only_neighbours else (seat, *others)
        held = self.hands[self.defender].bit_count()
        self.room = min(self.limit, held) - self.table.bit_count()

    def _end_bout(self) -> None:
        hands, defender = self.hands, self.defender
        if self.taking:
            hands[defender] |= self.table
            self.takes_in_a_row += 1
        else:
            self.takes_in_a_row, self.limit = 0, self.rules.limit
        if self.left:
            for seat in (self.opener, *self.others[self.opener]):
                if seat != defender:
                    self._refill(seat)
            self._refill(defender)
        if hands.count(0) + len(self.playing) > len(hands):
            self.playing = tuple(seat for seat in self.playing if hands[seat])
            self.others = _others(len(hands), self.playing)
        if len(self.playing) < 2:
            self.losers = self.playing
        elif self.takes_in_a_row == TAKES_TO_DRAW:
            self.losers = ()
        elif self.taking or not hands[defender]:
            self._lead(self.others[defender][0])
        else:
            self._lead(defender)

    def _refill(self, seat: int) -> None:
        while self.left and self.hands[seat].bit_count() < HAND:
            self.left -= 1
            self.hands[seat] |= self.stock[self.left]


def _sets(cards: int, fewest: int, most: int) -> Iterator[int]:
    singles = list(each(cards))
    for count in range(fewest, min(most, len(singles)) + 1):
        yield from map(sum, combinations(singles, count))
