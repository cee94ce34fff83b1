"""This module decides when a match may go on without a seat, and when to seal that claim.

A seal can't be taken back, and a claim counts only if every other seat signs it. So the seats
first agree in asides, which bind nobody, and each peer seals once it has heard them all. Until
then the absent seat may come back, and play goes on. If somebody never agrees, the rest may call
the match off. It is "What a peer does" in ``protocol/endings.md``.
"""

from collections import defaultdict
from collections.abc import Collection

from p2pcards.games.versions import clock_of
from p2pcards.match.outcome import is_majority, left_early
from p2pcards.match.referee import Referee
from p2pcards.match.steps import Turn
from p2pcards.table.clock import Clock, Stopwatch, Timer
from p2pcards.table.options import LocalPeer
from p2pcards.table.play.mesh import Mesh
from p2pcards.table.play.own_seats import OwnSeats

NO_LINK_SECONDS = 30.0
"""A phone gets twice as long, since it may only be asleep."""
PAST_THE_CLOCK_SECONDS = 30.0
NO_CLOCK_SECONDS = 600.0
NO_DECISION_SECONDS = 60.0
SEALED_SECONDS = 10.0
"""A claim's other seals have so long to arrive, before its first signer is named in turn."""
HOLDOUT_SECONDS = 120.0
"""The others have so long to agree, before the match may be called off."""


class Absences:
    """`Absences` times the other seats, and makes our seats' part of a claim against them."""

    def __init__(self, referee: Referee, own: OwnSeats, mesh: Mesh, me: LocalPeer) -> None:
        self.offer: tuple[int, ...] = ()
        """Our user may now agree to go on without these seats."""
        self.may_call_off = False
        self.phones_are_cut_off = False
        """The table is between hosts, so phones are out of reach through no fault of theirs."""
        self._referee, self._own, self._mesh, self._me = referee, own, mesh, me
        self._remote = set(range(referee.game.seats)) - own.seats.keys()
        self._step = referee.step
        self._away = defaultdict[int, Stopwatch](Stopwatch)
        self._due = defaultdict[int, Stopwatch](Stopwatch)
        self._sealed = defaultdict[int, Timer](Timer)
        self._holdout = Timer()
        self._missed: dict[int, tuple[int, ...]] = {}
        """For each step at which we missed some seats, these are the latest."""
        self._was_away = False
        """We have lost everybody, and have not yet heard what happened meanwhile."""

    @property
    def voters(self) -> list[int]:
        """A claim needs these seats of our own."""
        return [seat for seat in self._own.unsealed if seat not in self._referee.game.out]

    @property
    def yet_to_agree(self) -> list[int]:
        """The `offer` waits for the seats that are still in, and for witnesses that it needs."""
        referee, agreed = self._referee, self._own.agreeing_to(self.offer)
        needed = set(referee.still_in_at(referee.step)).difference(self.offer)
        left = left_early(referee.seals.values())
        charter = referee.charter
        if charter.has_witnesses and not is_majority(charter, needed | agreed, self.offer, left):
            needed |= self._mesh.reachable.difference(referee.seals, self.offer)
        return sorted(needed - agreed)

    @property
    def we_have_agreed(self) -> bool:
        return bool(self.offer) and self._own.agreeing_to(self.offer) >= set(self._own.unsealed)

    def withdraw_offer(self) -> None:
        self.offer, self.may_call_off = (), False

    def keep_our_word(self, clock: Clock) -> None:
        """Follow a seal that another seat made on our word, even if the absent are back.

        A seal at a later step could be an old agreement, kept until the game went badly.
        """
        referee, own = self._referee, self._own
        if not referee.early_seals or referee.is_conceded or referee.current is None:
            return
        for seal in list(referee.early_seals.values()):
            is_our_claim = any(seal.absent == who and seal.step <= s for s, who in own.setup.agreed)
            was_held_up = self._was_away or seal.seat not in self._missed.get(
                seal.step, [seal.seat]
            )
            calls_off = not seal.absent and was_held_up and referee.charter.has_witnesses
            if own.unsealed and (is_our_claim or calls_off):
                own.seal_early(own.unsealed, absent=seal.absent)
                clock.come_back_at_once()

    def advance(
        self,
        awaited: Collection[int],
        is_catching_up: bool,
        forfeit_after: float | None,
        clock: Clock,
    ) -> bool:
        """Update the `offer`, and return whether to call the match off.

        With `forfeit_after`, our user has agreed beforehand.
        """
        self.withdraw_offer()
        missed = self._find_missed(awaited, forfeit_after, clock) if self._own.unsealed else ()
        if missed:
            self._missed[self._step] = missed
        if is_catching_up or self._remote.intersection(self._mesh.reachable):
            self._was_away = is_catching_up
        elif missed:
            self._was_away = True
        self.offer = missed
        if missed and not self.voters and self._sees_for_itself(missed):
            if not (self.we_have_agreed or is_catching_up):
                self._own.agree_to(missed)  # A witness has nothing to decide.
            self.offer = ()
        if not self.offer:
            self._holdout.follow(None)
            return False

        is_automatic = forfeit_after is not None or self._bots_follow_the_others()
        if is_automatic and not (self.we_have_agreed or is_catching_up):
            self._own.agree_to(self.offer)
        if self.voters and self.we_have_agreed and not self.yet_to_agree:
            self._own.seal_early(self._own.unsealed, absent=self.offer)
            self.withdraw_offer()
            clock.come_back_at_once()
            return False

        self._holdout.follow((self._step, self.offer, self.we_have_agreed))
        may_void = self._referee.charter.has_witnesses and bool(self.voters)
        is_waiting = is_catching_up or (self.we_have_agreed and may_void)
        has_waited = is_waiting and self._holdout.has_run(HOLDOUT_SECONDS, clock)
        self.may_call_off = has_waited or is_catching_up
        return has_waited and is_automatic

    def _find_missed(
        self, awaited: Collection[int], forfeit_after: float | None, clock: Clock
    ) -> tuple[int, ...]:
        referee, reachable = self._referee, self._mesh.reachable
        self._time_everybody(awaited, reachable, clock)
        needed = {*referee.still_in_at(referee.step), *awaited} & self._remote
        sealed = needed & referee.early_seals.keys()
        unlinked = needed - reachable - sealed
        stopped = {seat for seat in sealed if self._sealed[seat].has_run(SEALED_SECONDS, clock)}
        gone = {seat for seat in unlinked if self._is_gone(seat, forfeit_after, clock)}
        due = needed.intersection(awaited, reachable)
        late = {seat for seat in due if self._due[seat].has_run(self._allowance, clock)}

        holds_us_up = stopped or late or not gone.isdisjoint({*awaited, *self._mesh.done})
        # Whoever is away can't agree, so a claim must wait until it can name them too.
        if holds_us_up and stopped == sealed and gone == unlinked:
            return tuple(sorted(stopped | gone | late))
        return ()

    def _time_everybody(self, awaited: Collection[int], reachable: set[int], clock: Clock) -> None:
        """Only a new step gives a seat its time back."""
        if self._step != self._referee.step:
            self._step = self._referee.step
            self._due.clear()
            for seat in reachable:
                self._away.pop(seat, None)
        for seat in self._remote:
            is_excused = self.phones_are_cut_off and self._is_a_phone(seat)
            self._away[seat].run_if(seat not in reachable and not is_excused, clock)
            self._due[seat].run_if(seat in reachable and seat in awaited, clock)

    @property
    def _allowance(self) -> float:
        """A seat that is in reach has so many seconds for the present step."""
        if not isinstance(self._referee.current, Turn):
            return NO_DECISION_SECONDS
        seconds = clock_of(self._referee.game)
        return NO_CLOCK_SECONDS if seconds is None else seconds + PAST_THE_CLOCK_SECONDS

    def _sees_for_itself(self, seats: Collection[int]) -> bool:
        """Say whether we can tell first-hand that these seats are away.

        Phones reach others only through the host, which could be hiding a seat from us.
        """
        setup = self._own.setup
        can_dial_them = bool(self._me.addresses) and not any(map(self._is_a_phone, seats))
        return can_dial_them or setup.place_of(self._me.identity.key) == setup.host_place

    def _is_a_phone(self, seat: int) -> bool:
        return not self._mesh.contacts[seat]

    def _is_gone(self, seat: int, forfeit_after: float | None, clock: Clock) -> bool:
        if seat in self._mesh.done_by_own_word:
            return True
        seconds = NO_LINK_SECONDS if forfeit_after is None else forfeit_after
        return self._away[seat].has_run(seconds * (2 if self._is_a_phone(seat) else 1), clock)

    def _bots_follow_the_others(self) -> bool:
        """Our bots agree when our user is out or has no seat, and every other peer has agreed."""
        referee = self._referee
        others = self._remote.intersection(referee.still_in_at(referee.step)) - set(self.offer)
        is_unanimous = bool(others) and others <= self._own.agreeing_to(self.offer)
        return bool(self.voters) and self._own.setup.seat not in self.voters and is_unanimous
