"""This module decides how long to wait for the others, during a match and after it."""

import math
from collections.abc import Sequence

from p2pcards.errors import P2PCardsError
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.options import Role, SeatOptions
from p2pcards.table.play.match import Match
from p2pcards.table.states import State

SETTLING_SECONDS = 5.0
"""A result waits so long for its last seals before it is counted, and again for delivery."""
CLAIM_SECONDS = 30.0
"""A claim that the other seats have not signed by then leaves the match with no result."""
DESERTED_SECONDS = 60.0
"""We follow a match in which we have no say so long, with none of its players in reach."""
SEAL_SECONDS = 60.0
"""A finished game waits so long for missing seals. The match stays resumable after that."""
OPENING_SECONDS = 10.0
"""A sealed match waits so long for the deck keys that are due, which its verdict doesn't need."""
DELIVERY_SECONDS = 15.0
"""A sealed match waits so long to hear that everyone has the seals and openings."""
TELLING_SECONDS = 3.0
"""We try so long to tell the others that we give up, and they take so long to believe it."""


class OutOfPatience(P2PCardsError):
    """`OutOfPatience` is raised when we stop waiting at a table for the players in `names`."""

    def __init__(self, template: str, names: Sequence[str] = (), **advice: str) -> None:
        super().__init__(template, names=", ".join(names), **advice)
        self.names = list(names)


def stopped_waiting_for(names: Sequence[str]) -> OutOfPatience:
    return OutOfPatience(
        "Stopped waiting for {names}.",
        names,
        in_terminal="Go on later with: {p2pcards} resume",
        in_page="Resume the match from the lobby.",
    )


def given_up_by(names: Sequence[str]) -> OutOfPatience:
    return OutOfPatience("{names} gave this match up, so it can't be finished.", names)


class Ending:
    """An `Ending` takes one match from CATCHING_UP to FINISHED, by its own log and links."""

    def __init__(self, match: Match, is_at_an_evening: bool, has_a_sequel: bool) -> None:
        """An evening goes on however a match stands. A sequel follows only a fair one."""
        self.match = match
        self.has_ended = False
        """The match's outcome is worth counting, or it will have none."""
        self.is_finished = self.is_through = False
        """A finished match is reported.

        We are through with it then, or once we have waited long enough for an evening to go on.
        """
        self._is_at_an_evening, self._has_a_sequel = is_at_an_evening, has_a_sequel
        self._was_over_at_first = match.is_over
        self._stalled, self._hopeless, self._settling = Timer(), Timer(), Timer()
        self._telling, self._delivering, self._parting, self._deserted = (Timer() for _ in range(4))

    @property
    def has_a_sequel(self) -> bool:
        return self._has_a_sequel and self.match.allows_rematch

    def stage(self) -> State:
        """Return the state that the match itself calls for, until it has been delivered."""
        match = self.match
        if match.is_given_up:
            return State.GIVING_UP
        if match.is_over:
            return State.DELIVERING
        if match.is_sealing:
            return State.SEALING
        if match.given_up_by:
            return State.ABANDONED
        if match.is_catching_up:
            return State.CATCHING_UP
        return State.PLAYING

    def follow(self, clock: Clock) -> None:
        """Bring `has_ended` and `is_through` up to date."""
        match, was = self.match, (self.has_ended, self.is_through)
        self.has_ended = self.has_ended or match.is_over or self._has_settled(clock)
        if self._is_at_an_evening and not self.is_through:
            if match.is_given_up or (not self.has_ended and self._is_deserted(clock)):
                self.has_ended = self.is_through = True
            elif self.has_ended:
                self.is_through = not match.is_over or self._parting.has_run(
                    SETTLING_SECONDS, clock
                )
        if was != (self.has_ended, self.is_through):
            clock.come_back_at_once()

    def next_state(self, state: State, options: SeatOptions, clock: Clock) -> State:
        """Return the state to be in next, or raise `OutOfPatience` to close with a reason."""
        if state is State.FINISHED:
            if not self.match.still_needs_us:
                self.match.close_in_home()
            return state
        stage = self.stage()
        if stage is not state:
            return stage
        if state is State.GIVING_UP:
            return self._giving_up(clock)
        if state is State.DELIVERING:
            self.is_finished = self._is_delivered(options, clock)
            self.is_through |= self.is_finished
            return State.FINISHED if self.is_finished else state
        if state is State.SEALING:
            return self._sealing(options, clock)
        if state is State.ABANDONED:
            self._check_hope(options, clock)
        else:
            self._check_patience(options, clock)
        return state

    def _has_settled(self, clock: Clock) -> bool:
        match = self.match
        if not match.is_sealing:
            return False
        losers = match.standing.losers
        self._settling.follow(losers)
        return self._settling.has_run(CLAIM_SECONDS if losers is None else SETTLING_SECONDS, clock)

    def _is_deserted(self, clock: Clock) -> bool:
        match, referee = self.match, self.match.referee
        players = set(referee.still_in_at(referee.step)) - referee.early_seals.keys()
        if not players.isdisjoint(match.mesh.reachable):
            self._deserted.reset()
            return False
        return self._deserted.has_run(DESERTED_SECONDS, clock)

    def _check_hope(self, options: SeatOptions, clock: Clock) -> None:
        match = self.match
        names = self._names(match.given_up_by)
        will_claim = options.forfeit_after is not None or options.is_by_hand
        may_end = match.may_end_early and (will_claim or self._is_at_an_evening)
        if may_end or (options.role is Role.NODE and not match.is_surely_abandoned):
            self._check_patience(options, clock)  # A rumour is no reason to do the same.
        elif self._is_hopeless(options, clock):
            if match.is_surely_abandoned:
                raise given_up_by(names)
            raise OutOfPatience(
                "Another player's computer says that {names} gave this match up.",
                names,
                in_terminal="If that is not so, go on with: {p2pcards} resume",
                in_page="If that is not so, resume it from the lobby.",
            )

    def _giving_up(self, clock: Clock) -> State:
        if self.match.mesh.has_told_everyone or self._telling.has_run(TELLING_SECONDS, clock):
            return State.CLOSED
        return State.GIVING_UP

    def _sealing(self, options: SeatOptions, clock: Clock) -> State:
        """Wait for the seals.

        The result is known, so a command waits long only if there are more matches to come.
        """
        if self._is_at_an_evening:
            return State.SEALING
        if self._is_hopeless(options, clock):
            return State.CLOSED
        if options.role in (Role.PAGE, Role.BACKGROUND):
            return State.SEALING
        if self._has_a_sequel and self.match.standing.losers is not None:
            self._check_patience(options, clock)
        elif self._has_stalled_for(min(self._patience(options), SEAL_SECONDS), clock):
            return State.CLOSED
        return State.SEALING

    def _is_delivered(self, options: SeatOptions, clock: Clock) -> bool:
        match = self.match
        self._delivering.start(clock)
        if match.openings.awaited and self._delivering.has_run(OPENING_SECONDS, clock):
            match.openings.stop_waiting()
            clock.come_back_at_once()  # To say that we are done.
        # A match stays up beside the next one, which leaves time enough.
        if match.is_complete and (match.is_delivered or self.has_a_sequel):
            return True
        if options.role is Role.BACKGROUND and not match.is_delivered:
            return False
        seconds = DELIVERY_SECONDS
        if self._was_over_at_first and not match.is_delivered:
            seconds = min(options.patience, SEAL_SECONDS)  # It was resumed for this alone.
        return self._delivering.has_run(seconds, clock)

    def _is_hopeless(self, options: SeatOptions, clock: Clock) -> bool:
        """Say whether to stop, since another seat has given up.

        A page stays until its user leaves.
        """
        self._hopeless.follow(self.match.given_up_by)
        if not self.match.given_up_by or options.role is Role.PAGE:
            return False
        return self._hopeless.has_run(TELLING_SECONDS, clock)

    def _check_patience(self, options: SeatOptions, clock: Clock) -> None:
        if self._has_stalled_for(self._patience(options), clock):
            raise stopped_waiting_for(self._names(self.match.given_up_by or self.match.awaited))

    def _patience(self, options: SeatOptions) -> float:
        """Return how long to wait for other peers. Our own seats may take as long as they like."""
        match = self.match
        if self._is_at_an_evening and not match.setup.own_seats:
            return math.inf  # We follow it until it is deserted.
        if match.remote.isdisjoint(match.awaited) and not match.given_up_by:
            return math.inf
        return options.patience

    def _has_stalled_for(self, seconds: float, clock: Clock) -> bool:
        self._stalled.follow((len(self.match.referee.record), self.match.awaited))
        return self._stalled.has_run(seconds, clock)

    def _names(self, seats: list[int]) -> list[str]:
        return [self.match.names[seat] for seat in seats]
