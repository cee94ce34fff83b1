"""This module signs for our seats in a match, and notes what all seats say about absences."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.games.contract import has_bluffs
from p2pcards.match.messages import Signed, Without
from p2pcards.match.referee import Referee
from p2pcards.match.seat import Seat
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Outputs
from p2pcards.table.play.log import Log
from p2pcards.table.play.outbox import Outbox
from p2pcards.table.writes import AmendSetup

_AGREEMENTS_KEPT = 8
_MOST_HEARD = 1000
"""We take at most so many `Without` messages from one seat."""


class OwnSeats:
    """`OwnSeats` holds the user's seat and those of our bots, which agree and seal together."""

    def __init__(
        self,
        setup: MatchSetup,
        referee: Referee,
        deck_keys: Mapping[int, SecretKey],
        log: Log,
        outbox: Outbox,
        me: LocalPeer,
        out: Outputs,
    ) -> None:
        self.setup = setup
        self.seats: dict[int, Seat] = {}
        for seat, sibling in ((own.seat, own.sibling) for own in setup.own_seats):
            identity = me.identity_for(sibling)
            self.seats[seat] = Seat(referee, seat, identity, deck_keys[seat], me.rng, me.calendar())
        self._referee, self._log, self._outbox, self._out = referee, log, outbox, out
        self._heard: dict[tuple[int, tuple[int, ...]], set[int]] = {}
        self._times_heard = Counter[int]()
        self._decide_who_opens()

    @property
    def choosing_seat(self) -> int | None:
        """This is our user's seat, if it is for them to say whether its deck key is opened."""
        is_a_persons = self.setup.bot is None and not self.setup.is_headless
        return self.setup.seat if is_a_persons and has_bluffs(self._referee.game) else None

    @property
    def unsealed(self) -> list[int]:
        """These seats of ours could still sign an early seal."""
        referee = self._referee
        may_sign = (seat for seat in self.seats if self.seats[seat].may_seal)
        if referee.charter.has_witnesses:
            return list(may_sign)
        return [seat for seat in may_sign if seat not in referee.game.out]

    @property
    def have_sealed_early(self) -> bool:
        return not self._referee.early_seals.keys().isdisjoint(self.seats)

    def issue(self, signed: Signed) -> None:
        """Store and send a message that one of our seats has just put before the referee."""
        self._log.note_own(signed)
        self._out.wake_driver()

    def seal_early(
        self, seats: Iterable[int], concedes: bool = False, absent: tuple[int, ...] = ()
    ) -> None:
        """Sign an early seal for each of these seats, if the game is still going.

        Once it has ended, the only seal is of that end, and it follows by itself.
        """
        if self._referee.current is not None:
            for seat in seats:
                self.issue(self.seats[seat].seal_early(concedes, absent))

    def agree_to(self, absent: tuple[int, ...]) -> None:
        """Store our word before we give it, since another seat may seal on it."""
        agreement = self._referee.step, absent
        if agreement not in self.setup.agreed:
            self.amend(agreed=(*self.setup.agreed, agreement)[-_AGREEMENTS_KEPT:])
        for seat in set(self.unsealed) - self.agreeing_to(absent):
            without = Without(self._referee.match, seat, *agreement)
            self.hear(without)
            self._outbox.post(wire.encode(self.seats[seat].sign(without)))
        self._out.wake_driver()

    def hear(self, without: Without) -> bool:
        """Note a seat's agreement. Return whether it was taken, and so is to be passed on."""
        self._times_heard[without.seat] += 1
        if self._times_heard[without.seat] > _MOST_HEARD:
            return False
        self._heard.setdefault((without.step, without.absent), set()).add(without.seat)
        return True

    def agreeing_to(self, absent: tuple[int, ...]) -> set[int]:
        """Return the seats that would go on without these, at the present step."""
        return self._heard.get((self._referee.step, absent), set())

    def note_a_person(self) -> None:
        """A person may take up a seat that a program began, and its hands are then theirs."""
        if self.setup.is_headless:
            self.amend(is_headless=False)
            self._decide_who_opens()

    def amend(self, **changes: object) -> None:
        self.setup = replace(self.setup, **changes)
        self._out.write(AmendSetup(self.setup))

    def _decide_who_opens(self) -> None:
        for number, seat in self.seats.items():
            seat.opens_unasked = number != self.choosing_seat
