"""This module repeats Durak's rules with open hands and cards as bits, fast enough to search.

The cheaper a card, the lower its bit, so ``cards & -cards`` is the cheapest of a set. A move is
the set that it lays, negated for a transfer, or else `DECLINE`, `SHOW` or `SWAP`. The tests hold
all this to `Simulator`.
"""

import functools
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from p2pcards.cards import PACK, Card
from p2pcards.games.durak.bots.circle import circle_of
from p2pcards.games.durak.rules import HAND, TAKES_TO_DRAW, beats
from p2pcards.games.moves import Move
from p2pcards.games.options import Options

DECLINE = 0
"""This is ``take`` from the defender, ``pass`` from anyone else."""
SHOW = 1 << 2 * len(PACK)
SWAP = SHOW << 1
"""Only one card can make either move, so they name none. They lie above every card and blank."""


def each(cards: int) -> Iterator[int]:
    """Yield the cards of a set, cheapest first."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


class Deck:
    """A `Deck` says which bit stands for which card once trumps are known, and how cards relate."""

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
    """`Rules` are a table's options, in the form that a `Position` reads fastest."""

    def __init__(self, options: Options, trump: str) -> None:
        self.deck = deck_of(int(options["deck"]), trump)
        self.is_perevodnoy = options["variant"] == "perevodnoy"
        self.transfers_at_first = self.is_perevodnoy and options["transfers"] == "always"
        self.showable = self.deck.trumps if options["showing"] == "yes" else 0
        self.swappable = self.deck.trumps & -self.deck.trumps if options["swap"] == "yes" else 0
        self.teams = options["teams"] == "yes"
        self.throwers = str(options["throwers"])
        self.limit = len(PACK) if options["limit"] == "hand" else HAND
        self.first_limit = 5 if options["limit"] == "5-first" else self.limit


class Position:
    """A `Position` is a game of Durak with every card known, which `play` changes in place."""

    turn: int
    attacker: int
    defender: int
    defending_place: int
    throwers: tuple[int, ...]
    table: int
    unbeaten: int
    ranks: int
    """This has every card of a rank that is on the table."""
    room: int
    """This bout allows so many more attacks."""
    passed: int
    """This has a bit for each seat."""
    taking: bool
    showable: int
    """These cards may still be shown in this bout, if they are of its rank."""

    def __init__(self, rules: Rules, hands: list[int], stock: Sequence[int], leader: int) -> None:
        """Set up the start of a game. The last card of `stock` is drawn first."""
        self.rules = rules
        self.hands = hands
        self.stock = stock
        self.left = len(stock)  # Drawing only counts down, so copies can share the stock.
        self.swappable = rules.swappable if stock else 0
        self.transfers = rules.transfers_at_first
        self._seat(tuple(range(len(hands))))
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

    def has_won(self, seat: int) -> bool:
        """Say whether all of the seat's side are out. That may also be a draw."""
        return seat in self.circle.safe

    def key_between_bouts(self) -> tuple[int, ...]:
        """Return a key that is equal for equal positions of one game."""
        rules_in_force = self.limit, self.transfers, self.swappable
        return self.turn, self.defending_place, self.left, *rules_in_force, *self.hands

    # What may be played.

    def moves(self) -> list[int]:
        """List the moves that differ in effect, the plainest first.

        Attacks are beaten cheapest first, and cards go down one at a time unless laying several
        could stop a transfer, or nobody may throw in.
        """
        deck, hand = self.rules.deck, self.hands[self.turn]
        swaps = [SWAP] if hand & self.swappable else []
        if self.turn == self.defender:
            attack = self.unbeaten & -self.unbeaten
            moves = [*each(hand & deck.beaters[attack]), DECLINE]
            if (spare := self._spare()) >= 0:
                moves[:0] = (-cards for cards in sets_of(hand & self.ranks, 1, spare))
                if hand & self.ranks & self.showable:
                    moves.insert(0, SHOW)
            return swaps + moves
        if self.table:
            fitting = hand & self.ranks
            return [*swaps, *each(fitting & ~deck.trumps), DECLINE, *each(fitting & deck.trumps)]
        moves = [*swaps, *each(hand)]
        if self.transfers or not self.throwers:
            for alike in dict.fromkeys(hand & deck.alike[card] for card in each(hand)):
                moves += sets_of(alike, 2, self.room)
        return moves

    def greedy(self) -> int:
        """Return what the greedy bot would do."""
        deck, hand = self.rules.deck, self.hands[self.turn]
        if hand & self.swappable:
            return SWAP
        if self.turn == self.defender:
            cards = covers = hand & deck.beaters[self.unbeaten & -self.unbeaten]
            if self.transfers and hand & self.ranks:
                spare = self._spare()
                if spare >= 0 and hand & self.ranks & self.showable:
                    return SHOW
                if spare > 0:
                    cards |= hand & self.ranks
            card = cards & -cards
            return card if card & covers else -card
        if self.table:
            hand &= self.ranks & ~deck.trumps
        return hand & -hand

    def _spare(self) -> int:
        """Count the cards that the defender may add to transfer. It is below 0 if it can't."""
        if not self.transfers or self.table != self.unbeaten:
            return -1
        target = self.circle.bouts[self.defending_place].defender
        return self.hands[target].bit_count() - self.table.bit_count()

    def spell(self, move: int) -> Move:
        card = self.rules.deck.card
        if move == SHOW:
            return Move("show", [card[self.ranks & self.showable]])
        if move == SWAP:
            return Move("swap", [card[self.swappable]])
        cards = [card[bit] for bit in each(abs(move))]
        if self.turn != self.defender:
            return Move("attack", cards) if cards else Move("pass")
        if move > 0:
            return Move("beat", [card[self.unbeaten & -self.unbeaten]], "with", cards)
        return Move("transfer", cards) if cards else Move("take")

    def read(self, move: Move) -> tuple[int, int]:
        """Return what `play` takes for a legal move that is given as the real rules have it."""
        bits = self.rules.deck.bits
        match move.verb:
            case "show":
                return SHOW, 0
            case "swap":
                return SWAP, 0
            case "transfer":
                return -bits(move.cards), 0
            case "beat":
                return bits(move.others), bits(move.cards)
        return bits(move.cards), 0

    def spurned(self, move: int, against: int = 0) -> int:
        """Return the cards that a plain player would have used sooner than make this move."""
        deck = self.rules.deck
        if not 0 <= move < SHOW:
            return 0
        if self.turn == self.defender:
            cards = deck.beaters.get(against or self.unbeaten, 0)
        elif self.table:
            cards = self.ranks & ~deck.trumps
        else:
            cards = deck.whole
        if move == DECLINE:
            return cards
        return cards & deck.cheaper[move & -move]

    # A bout.

    def play(self, move: int, against: int = 0) -> None:
        """Make a legal move. A cover goes on the cheapest attack, unless `against` names one."""
        if move >= SHOW:
            if move == SHOW:
                self._show()
            else:
                self._swap()
            return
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
                self._attack_from(self.defending_place)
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

    def _show(self) -> None:
        self.showable = 0
        self._attack_from(self.defending_place)
        self.turn = self.defender

    def _swap(self) -> None:
        self.hands[self.turn] ^= self.swappable | self.stock[0]
        self.stock = [self.swappable, *self.stock[1:]]
        self.swappable = 0

    def _seat(self, playing: tuple[int, ...]) -> None:
        self.playing = playing
        self.circle = circle_of(len(self.hands), playing, self.rules.teams, self.rules.throwers)

    def _lead(self, place: int) -> None:
        self.table = self.unbeaten = self.ranks = self.passed = 0
        self.taking = False
        self.showable = self.rules.showable
        self._attack_from(place)
        self.turn = self.opener = self.attacker

    def _attack_from(self, place: int) -> None:
        self.attacker, self.defender, self.defending_place, self.throwers = self.circle.bouts[place]
        held = self.hands[self.defender].bit_count()
        self.room = min(self.limit, held) - self.table.bit_count()

    def _end_bout(self) -> None:
        hands, defender = self.hands, self.defender
        if self.taking:
            hands[defender] |= self.table
            self.takes_in_a_row += 1
        else:
            self.takes_in_a_row, self.limit = 0, self.rules.limit
        self.transfers = self.rules.is_perevodnoy
        if self.left:
            for seat in self.circle.clockwise[self.opener]:
                if seat != defender:
                    self._refill(seat)
            self._refill(defender)
            if not self.left:
                self.swappable = 0
        if hands.count(0) + len(self.playing) > len(hands):
            self._seat(tuple(seat for seat in self.playing if hands[seat]))
        if self.circle.losers is not None:
            self.losers = self.circle.losers
        elif self.takes_in_a_row == TAKES_TO_DRAW:
            self.losers = ()
        elif self.taking or not (hands[defender] or self.rules.teams):
            self._lead(self.circle.after[self.defending_place])
        else:
            self._lead(self.defending_place)

    def _refill(self, seat: int) -> None:
        while self.left and self.hands[seat].bit_count() < HAND:
            self.left -= 1
            self.hands[seat] |= self.stock[self.left]


def sets_of(cards: int, fewest: int, most: int) -> Iterator[int]:
    singles = list(each(cards))
    for count in range(fewest, min(most, len(singles)) + 1):
        yield from map(sum, combinations(singles, count))
