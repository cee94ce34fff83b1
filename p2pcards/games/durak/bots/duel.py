"""This module solves the end of a game exactly: two seats, and both hands known.

Much of the expert's work is here, so it plays whole bouts on bare integers, with nothing to copy.
The tests hold it to `Position`.

Each step of a bout answers whether the holder of `hand`, who is due, *succeeds*: wins, or with
`or_draw` at least draws. One side succeeds just when the other fails with the opposite `or_draw`.
`room` is how many more attacks the bout allows, and `ranks` every card of a rank on the table.
"""

from p2pcards.games.durak.bots.position import Position, Rules, each, sets_of

_DEEPEST = 40
"""The search goes so many bouts deep. Transfers can go round for longer than Python can recurse."""


class TooLarge(Exception):
    """`TooLarge` means that the search ran out of budget or depth."""


class Duel:
    """A `Duel` solves the two-seat endings of one game, and keeps its answers."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._beaters, self._alike = rules.deck.beaters, rules.deck.alike
        self._limit = rules.limit
        self._known: dict[tuple[int, int, bool], bool] = {}
        self._depth = 0
        self.budget = 0
        """So many more attacks may be tried."""

    def result(self, position: Position, seat: int) -> int:
        """Return 1 if the side of `seat` can force a win, 0 if a draw, and else -1."""
        if self._succeeds(position, seat, or_draw=False):
            return 1
        return 0 if self._succeeds(position, seat, or_draw=True) else -1

    def _succeeds(self, position: Position, seat: int, *, or_draw: bool) -> bool:
        """Answer for `seat`, due or not.

        Until the stock is drawn and a bout ends, it tries every move.
        """
        if position.losers is not None:
            return seat not in position.losers if position.losers else or_draw
        ours = position.turn in position.circle.sides[seat]
        if position.table or position.left or position.limit != self._limit:
            self.budget -= 5
            if self.budget < 0:
                raise TooLarge
            for move in position.moves():
                if self._succeeds(position.after(move), seat, or_draw=or_draw) == ours:
                    return ours
            return not ours
        hands = position.hands[position.attacker], position.hands[position.defender]
        return self._leads(*hands, or_draw == ours) == ours

    def _leads(self, hand: int, other: int, or_draw: bool) -> bool:
        if not hand:
            return or_draw or other != 0
        if not other:
            return False
        key = hand, other, or_draw
        known = self._known.get(key)
        if known is not None:
            return known
        if self._depth == _DEEPEST:
            raise TooLarge
        self._known[key] = or_draw  # Coming round to here again is a draw.
        self._depth += 1
        try:
            success = self._known[key] = self._tries_leads(hand, other, or_draw)
        except TooLarge:
            del self._known[key]
            raise
        finally:
            self._depth -= 1
        return success

    def _tries_leads(self, hand: int, other: int, or_draw: bool) -> bool:
        rules, room = self._rules, min(self._limit, other.bit_count())
        leads = list(each(hand))
        if rules.is_perevodnoy or rules.throwers == "none":
            for alike in dict.fromkeys(hand & self._alike[card] for card in leads):
                leads[:0] = sets_of(alike, 2, room)
        for cards in leads:
            if not self._answers(other, hand ^ cards, cards, rules.showable, not or_draw):
                return True
        return False

    def _answers(self, hand: int, other: int, table: int, showable: int, or_draw: bool) -> bool:
        """Move for the defender, while nothing is beaten."""
        rules, ranks, laid = self._rules, self._alike[table & -table], table.bit_count()
        if rules.is_perevodnoy and hand & ranks and (spare := other.bit_count() - laid) >= 0:
            if hand & ranks & showable and not self._answers(other, hand, table, 0, not or_draw):
                return True
            for cards in sets_of(hand & ranks, 1, spare):
                if not self._answers(other, hand ^ cards, table | cards, showable, not or_draw):
                    return True
        room = 0 if rules.throwers == "none" else min(self._limit, hand.bit_count()) - laid
        return self._defends(hand, other, table, table, ranks, room, or_draw)

    def _defends(
        self, hand: int, other: int, table: int, unbeaten: int, ranks: int, room: int, or_draw: bool
    ) -> bool:
        self.budget -= 1
        if self.budget < 0:
            raise TooLarge
        attack = unbeaten & -unbeaten
        covers = hand & self._beaters[attack]
        while covers:
            cover = covers & -covers
            covers ^= cover
            rest, laid, more = hand ^ cover, table | cover, ranks | self._alike[cover]
            if attack != unbeaten:
                if self._defends(rest, other, laid, unbeaten ^ attack, more, room, or_draw):
                    return True
            elif not self._throws(other, rest, laid, more, room, not or_draw):
                return True
        return not self._piles_on(other, hand | table, other & ranks, room, not or_draw)

    def _throws(
        self, hand: int, other: int, table: int, ranks: int, room: int, or_draw: bool
    ) -> bool:
        """Move for the attacker, once all is beaten."""
        fitting = hand & ranks if room > 0 else 0
        while fitting:
            card = fitting & -fitting
            fitting ^= card
            if not self._defends(
                other, hand ^ card, table | card, card, ranks, room - 1, not or_draw
            ):
                return True
        return not self._leads(other, hand, not or_draw)

    def _piles_on(self, hand: int, other: int, fitting: int, room: int, or_draw: bool) -> bool:
        """Move for the attacker, after a take: each fitting card goes or stays."""
        if not fitting or room <= 0:
            return self._leads(hand, other, or_draw)
        card = fitting & -fitting
        return self._piles_on(
            hand ^ card, other | card, fitting ^ card, room - 1, or_draw
        ) or self._piles_on(hand, other, fitting ^ card, room, or_draw)
