"""This module encodes positions as the expert's networks read them, and moves as they name them.

A network's input is one long row of bits. It starts with *planes*: sets of cards, 52 bits each.
Whatever the deck, a plane has the plain cards in threes from the 2 to the ace, then the trumps.
Plain numbers follow, most of them as that many ones.

The *policy* reads only what the seat that is due may know. The *judge* reads every hand, so it is
only ever shown a guess. A seat's *rival* is the defender, or for the defender the attacker. At a
*crowded* table, of three or more, both networks also read about the other seats.

The weights were fitted to this very layout: after any change here, fit them again.
"""

import functools

from p2pcards.games.durak.bots.memory import Memory
from p2pcards.games.durak.bots.position import DECLINE, SHOW, SWAP, Deck, Position
from p2pcards.games.durak.rules import HAND

PLANE = 52
PLAIN = 39
"""So many bits of a plane are not trumps."""
RANKS = 13
_FIRST_OF_EACH_RANK = sum(1 << place for place in range(0, PLAIN, 3))

PLANES = {False: 6, True: 8}
"""The number of planes depends on whether the table is crowded."""
HIDDEN_PLANE = 4
"""The policy has the unseen cards there, and the judge the stock."""
_NUMBERS = 91
_CROWD_NUMBERS = 58
POLICY_WIDTH = {
    crowded: planes * PLANE + PLAIN + _NUMBERS + crowded * _CROWD_NUMBERS
    for crowded, planes in PLANES.items()
}
JUDGE_WIDTH = {crowded: width + PLAIN for crowded, width in POLICY_WIDTH.items()}

# The policy's outputs: a score for each *slot* of moves, then a plane that guesses a hand.
_SEVERAL = PLANE  # Leading several cards: by rank, without the trump and then with it.
_DECLINE, _SHOW, _TRANSFER_TRUMP, _TRANSFER_SEVERAL, _TRANSFER_ALL = range(78, 83)
SLOTS = 83

# A count as that many ones, by the most that are written.
_UP_TO = {most: [(1 << min(n, most)) - 1 for n in range(PLANE + 1)] for most in range(3, 19)}
_STOCK = [_UP_TO[18][min(left, 8 + left // 3)] for left in range(PLANE)]  # Coarser from 12 up.


def rival_of(position: Position) -> int:
    if position.turn == position.defender:
        return position.attacker
    return position.defender


class Layout:
    """A `Layout` turns the positions of one deck into the networks' rows of bits."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        missing_ranks = RANKS - len(deck.card) // 4
        self._plain_shift, self._trump_shift = 3 * missing_ranks, 4 * missing_ranks
        every_plane = sum(1 << plane * PLANE for plane in range(PLANES[True]))
        self._plains = every_plane * (deck.whole & ~deck.trumps)
        self._trumps = every_plane * deck.trumps
        self._deck_size = {24: 0b01, 36: 0b00, 52: 0b10}[len(deck.card)]
        self.slot = functools.cache(self._slot)

    def widened(self, planes: int) -> int:
        """Convert from the deck's own bits to a plane's."""
        plains, trumps = planes & self._plains, planes & self._trumps
        return plains << self._plain_shift | trumps << self._trump_shift

    def choices(self, position: Position) -> dict[int, int]:
        """Return the moves that the policy picks from, by slot.

        A swap is never worth putting off.
        """
        moves = position.moves()
        if moves[0] == SWAP:
            return {_SHOW: SWAP}
        return dict(zip(map(self.slot, moves), moves, strict=True))

    def _slot(self, move: int) -> int:
        """Sets of one rank share a slot, and the largest gets it, being listed last."""
        if move in (DECLINE, SHOW):
            return _SHOW if move else _DECLINE
        cards = self.widened(abs(move))
        lowest, has_trump = (cards & -cards).bit_length() - 1, cards >> PLAIN > 0
        if cards.bit_count() == 1:
            # Only a trump can both cover an attack and transfer it.
            return _TRANSFER_TRUMP if move < 0 and has_trump else lowest
        if move < 0:
            return _TRANSFER_ALL if has_trump else _TRANSFER_SEVERAL
        return _SEVERAL + lowest // 3 + RANKS * has_trump

    def for_policy(self, position: Position, memory: Memory, rival: int | None = None) -> int:
        """Build the policy's row. To have it guess another seat's hand, name that as `rival`."""
        hands, seen = position.hands, memory.seen
        rival = rival_of(position) if rival is None else rival
        unseen = self._deck.whole & ~seen & ~hands[position.turn]
        if unseen.bit_count() == (hands[rival] & ~seen).bit_count():
            seen, unseen = seen | unseen, 0  # By counting, the rival holds them all.
        doubts = unseen & (memory.spurned[rival] | memory.spurned_earlier[rival])
        planes = self.widened(
            _hands_and_table(position, rival, seen) | _planes_4_and_5(unseen, doubts)
        )
        numbers = _counted_by_rank(planes) | self._numbers(position, memory, rival) << PLAIN
        return planes | numbers << PLANES[len(hands) > 2] * PLANE

    def for_judge(self, position: Position, memory: Memory, policy_row: int) -> int:
        """Build the judge's row: the same numbers as the policy's, then the rival's ranks."""
        hands, crowded = position.hands, len(position.hands) > 2
        stock, known = sum(position.stock[: position.left]), sum(hands) & memory.seen
        everything = _hands_and_table(position, rival_of(position), self._deck.whole)
        planes = self.widened(everything | _planes_4_and_5(stock, known))
        numbers = policy_row & -1 << PLANES[crowded] * PLANE
        return planes | numbers | _counted_by_rank(planes >> PLANE) << POLICY_WIDTH[crowded]

    def _numbers(self, position: Position, memory: Memory, rival: int) -> int:
        """Pack the plain numbers, each shifted past the widths of those before it."""
        hands, seat, left = position.hands, position.turn, position.left
        turned_up = self.widened(position.stock[0]) >> PLAIN if left else 0
        numbers = (
            turned_up
            | _STOCK[left] << 13
            | _UP_TO[14][hands[seat].bit_count()] << 31
            | _UP_TO[14][hands[rival].bit_count()] << 45
            | _UP_TO[6][position.room] << 59
            | _UP_TO[10][position.table.bit_count()] << 65
            | _UP_TO[3][min(memory.surprises[rival], 3)] << 75
            | _flags(position) << 78
            | self._deck_size << 89
        )
        if len(hands) > 2:
            numbers |= _crowd_numbers(position) << _NUMBERS
        return numbers


layout_of = functools.cache(Layout)


def _hands_and_table(position: Position, rival: int, visible: int) -> int:
    """Build planes 0 to 3, and in a crowd 6 and 7.

    Of others' hands they have the `visible` cards.
    """
    hands, seat = position.hands, position.turn
    planes = (
        hands[seat]
        | (hands[rival] & visible) << PLANE
        | position.table << 2 * PLANE
        | position.unbeaten << 3 * PLANE
    )
    if len(hands) > 2:
        side = sum([hands[partner] for partner in position.circle.sides[seat]])
        partners, others = side - hands[seat], sum(hands) - side - hands[rival]
        planes |= (partners & visible) << 6 * PLANE | (others & visible) << 7 * PLANE
    return planes


def _planes_4_and_5(hidden: int, remembered: int) -> int:
    return (hidden | remembered << PLANE) << HIDDEN_PLANE * PLANE


def _flags(position: Position) -> int:
    return (
        (position.turn == position.defender)
        | position.taking << 1
        | (not position.table) << 2
        | (not position.throwers) << 3
        | position.rules.is_perevodnoy << 4
        | (position.transfers and position.table == position.unbeaten) << 5
        | (position.showable != 0) << 6
        | (position.swappable != 0) << 7
        | (position.limit > HAND) << 8
        | (position.turn == position.opener) << 9
        | position.left % 2 << 10
    )


def _counted_by_rank(plane: int) -> int:
    """Flag each rank's having one, two and three plain cards, as they leave a hand together."""
    a, b, c = (
        plane & _FIRST_OF_EACH_RANK,
        plane >> 1 & _FIRST_OF_EACH_RANK,
        plane >> 2 & _FIRST_OF_EACH_RANK,
    )
    return a | b | c | (a & b | a & c | b & c) << 1 | (a & b & c) << 2


def _crowd_numbers(position: Position) -> int:
    """Seats are counted clockwise from the one that is due, among those that are still in."""
    circle = position.circle.clockwise[position.turn]
    numbers = (
        position.rules.teams
        | _UP_TO[5][len(position.throwers)] << 1
        | 1 << 6 + circle.index(position.attacker)
        | 1 << 12 + circle.index(position.defender)
    )
    side = position.circle.sides[position.turn]
    for step, seat in enumerate(circle[1:]):
        held = _UP_TO[7][position.hands[seat].bit_count()]
        numbers |= (held | (seat in side) << 7) << 18 + 8 * step
    return numbers
