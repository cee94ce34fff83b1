"""This module follows one chain of heads from the charter, and says what is valid at its end.

A head hashes every entry before it, and the state follows from those entries alone. So whoever
rebuilds a head has exactly the state of the seat that signed for it. That is why a message can be
judged at the head that it names, and why a seat that checked its own message can't be framed.
"""

import copy
from collections.abc import Container
from typing import Any, Self

from p2pcards.games.digest import UNKNOWN, digest_of_rules, is_a_plug_in
from p2pcards.match.charter import Charter
from p2pcards.match.dealer import Dealer
from p2pcards.match.messages import AnySeal, EarlySeal, Entry, Placed, Signed, proof_context
from p2pcards.match.steps import Foul, Step, Turn
from p2pcards.text import Text


class Chain:
    """A `Chain` holds the state at the end of one line of heads, and checks messages there."""

    def __init__(self, charter: Charter, accepted: Container[bytes] = ()) -> None:
        """`accepted` has the payloads that the match's other seats are known to have built on."""
        self.match = charter.id
        self._has_witnesses = charter.has_witnesses
        self.game = charter.new_game()
        self._accepted = accepted
        has_a_digest = charter.has_witnesses and is_a_plug_in(type(self.game))
        self.rules = digest_of_rules(type(self.game)) if has_a_digest else b""
        """This is the digest of our rules, where the match has such."""
        self.dealer = Dealer(self.match, self.game, charter.has_early_seals, self.rules)
        self.heads = [self.match]
        self._schedule = self.dealer.schedule()
        self.current: Step | None = next(self._schedule)
        """This is the step under way, or None once the game is over."""
        self._out_since: dict[int, int] = {}

    @property
    def step(self) -> int:
        return len(self.heads) - 1

    @property
    def head(self) -> bytes:
        return self.heads[-1]

    @property
    def result(self) -> tuple[int, ...] | None:
        if self.game.losers is None:
            return None
        return tuple(sorted(self.game.losers))

    def has_reached(self, step: int, head: bytes) -> bool:
        return step <= self.step and self.heads[step] == head

    def context(self, seat: int) -> bytes:
        return proof_context(self.match, self.step, self.head, seat)

    def check_entry(self, entry: Entry) -> Any:
        """Return what an entry that names the last head proves, or raise `Foul`. Change nothing."""
        step = self.current
        if step is None or entry.seat not in step.due or entry.kind != step.kind:
            raise out_of_turn(entry)
        return step.judge(self.context(entry.seat), entry.seat, entry.body)

    def check_seal(self, seal: AnySeal) -> None:
        """Raise `Foul` unless this seal is valid at the head of this chain that it names."""
        result = None  # At every head but the last, the game went on.
        if seal.step == self.step:
            result = self.result
        if isinstance(seal, EarlySeal):
            if result is not None:
                raise Foul(Text("{seat} sealed early after the end.", seat=seal.seat))
            return self._check_early_seal(seal)
        if seal.losers != result:
            raise Foul(Text("{seat} sealed a result that the moves don't give.", seat=seal.seat))
        if result is None and not self.was_out(seal.seat, seal.step):
            raise Foul(Text("{seat} sealed the match while still in it.", seat=seal.seat))
        return None

    def may_blame(self, content: Placed, signed: Signed) -> bool:
        """Say whether a message that our rules refuse must have broken its signer's rules too."""
        if content.step == 0:
            return True  # No rule has had a say yet.
        return content.seat not in self.with_other_rules and signed.payload not in self._accepted

    @property
    def with_other_rules(self) -> list[int]:
        """These seats have signed for rules that are not known to be ours."""
        announced = self.dealer.announced.items()
        return [
            seat for seat, each in announced if each.rules != self.rules or each.rules == UNKNOWN
        ]

    def advance(self, head: bytes, proved: dict[int, Any]) -> None:
        """End the step, given what each due seat's entry proved and the head that they hash to."""
        self.heads.append(head)
        try:
            self.current = self._schedule.send(proved)
        except StopIteration:
            self.current = None
        for seat in self.game.out:
            self._out_since.setdefault(seat, self.step)

    @property
    def can_be_copied(self) -> bool:
        """It can at the start, and when a move is due.

        While cards are dealt, the schedule has state of its own.
        """
        return self.step == 0 or isinstance(self.current, Turn)

    def copy(self) -> Self:
        """Return a chain that can go on another way, and leave this one as it is."""
        assert self.can_be_copied
        twin = copy.copy(self)
        twin.heads = self.heads.copy()
        twin._out_since = self._out_since.copy()
        # These two grow with the match, and their items never change, so those can be shared.
        shallow = {id(log): log.copy() for log in (self.game.history, self.dealer.deals)}
        twin.game, twin.dealer = copy.deepcopy((self.game, self.dealer), shallow)

        # A generator can't be copied. But once a new one has the keys, it asks the game what is
        # due, and so goes on from the same move.
        twin._schedule = twin.dealer.schedule()
        twin.current = next(twin._schedule)
        if self.step > 0:
            twin.current = twin._schedule.send(self.dealer.announced)
            twin.dealer.checked = self.dealer.checked.copy()
        return twin

    def was_out(self, seat: int, step: int) -> bool:
        return seat in self._out_since and self._out_since[seat] <= step

    def still_in_at(self, step: int) -> list[int]:
        return [seat for seat in range(self.game.seats) if not self.was_out(seat, step)]

    def _check_early_seal(self, seal: EarlySeal) -> None:
        nonsense = Text("{seat} signed an early seal that makes no sense.", seat=seal.seat)
        others = [seat for seat in range(self.game.seats) if seat != seal.seat]
        if seal.last is not None and seal.last > seal.step:
            raise Foul(nonsense)
        if list(seal.absent) != [seat for seat in others if seat in seal.absent]:
            raise Foul(nonsense)
        if seal.concedes and seal.absent:
            raise Foul(nonsense)
        needs_a_hand = seal.concedes or (seal.absent and not self._has_witnesses)
        if needs_a_hand and self.was_out(seal.seat, seal.step):
            raise Foul(Text("{seat} tried to end the match after going out.", seat=seal.seat))


def out_of_turn(entry: Entry) -> Foul:
    return Foul(Text("{seat} acted out of turn.", seat=entry.seat))
