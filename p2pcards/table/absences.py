"""Going on without a seat: when that is offered, who has agreed, and when to seal the claim.

A seal can't be taken back, and a claim counts only if every other seat signs it. So the seats
first agree in asides, which bind nobody, and each peer seals once it has heard them all. Until
then the absent seat may come back, and play goes on. It is "What a peer does" in
``protocol/endings.md``.
"""

from typing import TYPE_CHECKING

from p2pcards.match.steps import Turn
from p2pcards.table.clock import Clock, Timer

if TYPE_CHECKING:
    from p2pcards.table.match import Match

NO_LINK_SECONDS = 30.0
"""A phone gets twice as long, since it may only be asleep."""
PAST_THE_CLOCK_SECONDS = 30.0
NO_CLOCK_SECONDS = 600.0
NO_DECISION_SECONDS = 60.0
SEALED_SECONDS = 10.0
"""For the rest of a claim's seals to arrive, before its first signer is named in turn."""


class Absences:
    def __init__(self, match: "Match") -> None:
        self.offer: tuple[int, ...] = ()
        """The seats that our user may now agree to go on without."""
        self.phones_are_cut_off = False
        """The table is between keepers, which is no fault of theirs."""
        self._match = match
        self._unlinked = {seat: Timer() for seat in match.remote}
        self._sealed = {seat: Timer() for seat in match.remote}
        self._step = Timer()

    @property
    def voters(self) -> list[int]:
        """Our own seats that a claim needs."""
        referee = self._match.referee
        still_in = referee.still_in_at(referee.step)
        return [s for s in still_in if s not in self._match.remote and s not in referee.seals]

    @property
    def yet_to_agree(self) -> list[int]:
        """To the `offer`."""
        referee, heard = self._match.referee, self._match.conversation.agreements
        needed = [seat for seat in referee.still_in_at(referee.step) if seat not in self.offer]
        return [seat for seat in needed if (seat, referee.step, self.offer) not in heard]

    @property
    def we_have_agreed(self) -> bool:
        return bool(self.offer) and set(self.voters).isdisjoint(self.yet_to_agree)

    def advance(self, forfeit_after: float | None, clock: Clock) -> None:
        """With `forfeit_after`, our user has agreed beforehand."""
        match = self._match
        if not (match.may_end_early and self.voters):
            self.offer = ()
            return
        self.offer = self._find_offer(forfeit_after, clock)
        is_open = self.offer and not self.we_have_agreed
        if is_open and (forfeit_after is not None or self._bots_follow_the_others()):
            match.go_on_without(self.offer)
        claim = self._claim_already_sealed()
        if not claim and not self.yet_to_agree:
            claim = self.offer
        if claim:
            match.claim_forfeit(claim)
            self.offer = ()
            clock.come_back_at_once()

    def _find_offer(self, forfeit_after: float | None, clock: Clock) -> tuple[int, ...]:
        match, referee = self._match, self._match.referee
        needed = {*referee.still_in_at(referee.step), *match.awaited} & match.remote
        reachable = match.mesh.reachable
        for seat in match.remote:
            is_excused = self.phones_are_cut_off and self._is_a_phone(seat)
            if seat in reachable or is_excused:
                self._unlinked[seat].reset()

        sealed = needed & referee.early_seals.keys()
        unlinked = needed - reachable - sealed
        stopped = {seat for seat in sealed if self._sealed[seat].has_run(SEALED_SECONDS, clock)}
        gone = {seat for seat in unlinked if self._is_gone(seat, forfeit_after, clock)}
        late = set(match.awaited) & needed & reachable if self._is_overdue(clock) else set()

        holds_us_up = stopped or late or not gone.isdisjoint(match.awaited)
        # Whoever is away can't agree, so a claim must wait until it can name them too.
        if holds_us_up and stopped == sealed and gone == unlinked:
            return tuple(sorted(stopped | gone | late))
        return ()

    def _is_a_phone(self, seat: int) -> bool:
        return not self._match.mesh.contacts[seat]

    def _is_gone(self, seat: int, forfeit_after: float | None, clock: Clock) -> bool:
        if seat in self._match.mesh.done_by_own_word:
            return True
        seconds = NO_LINK_SECONDS if forfeit_after is None else forfeit_after
        if self._is_a_phone(seat):
            if self.phones_are_cut_off:
                return False
            seconds *= 2
        return self._unlinked[seat].has_run(seconds, clock)

    def _is_overdue(self, clock: Clock) -> bool:
        """A seat that has only just come back gets its whole time again."""
        match = self._match
        self._step.follow((match.referee.step, match.mesh.reachable & set(match.awaited)))
        if not isinstance(match.referee.current, Turn):
            return self._step.has_run(NO_DECISION_SECONDS, clock)
        if match.turn_clock.seconds is None:
            return self._step.has_run(NO_CLOCK_SECONDS, clock)
        return self._step.has_run(match.turn_clock.seconds + PAST_THE_CLOCK_SECONDS, clock)

    def _bots_follow_the_others(self) -> bool:
        """When our user is out, or has no seat, and every other peer has agreed."""
        match, referee = self._match, self._match.referee
        others = match.remote.intersection(referee.still_in_at(referee.step)) - set(self.offer)
        is_unanimous = bool(others) and others.isdisjoint(self.yet_to_agree)
        return match.seat not in self.voters and is_unanimous

    def _claim_already_sealed(self) -> tuple[int, ...]:
        """One that another seat sealed on our word. We keep that, even if the absent are back.

        A seal at a later step could be an old agreement, kept until the game went badly.
        """
        for seal in self._match.referee.early_seals.values():
            for step, absent in self._match.setup.agreed:
                if seal.absent == absent and seal.step <= step:
                    return absent
        return ()
