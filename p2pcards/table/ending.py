"""How long to wait for the others, during a match and after it, and whether to play again."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from p2pcards.errors import P2PCardsError
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.match import Match
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import SeatOptions
from p2pcards.table.states import State

SEAL_SECONDS = 60.0
"""How long a finished game waits for missing seals. The match stays resumable after that."""
OPENING_SECONDS = 10.0
"""How long a sealed match waits for the others' deck keys, which its verdict doesn't need."""
DELIVERY_SECONDS = 15.0
"""How long a sealed match waits to hear that everyone has the seals and openings."""
REMATCH_SECONDS = 120.0
"""How long a bot waits for people to ask for a rematch."""
TELLING_SECONDS = 3.0
"""How long we try to tell the others that we give up, and how long they take to believe it."""


class OutOfPatience(P2PCardsError):
    """We stopped waiting at a table, for the players with these `names`."""

    def __init__(self, template: str, names: Sequence[str] = (), **advice: str) -> None:
        super().__init__(template, names=", ".join(names), **advice)
        self.names = list(names)


class Ending:
    """The states of one match, from CATCHING_UP to FINISHED, and the waits that end them."""

    def __init__(self, match: Match, is_in_a_stay: bool = False) -> None:
        """In a stay at an evening's table, it is the stay that says when to go on, or to leave."""
        self._match, self._is_in_a_stay = match, is_in_a_stay
        self._was_over_at_first = match.is_over
        self._called_to_rematch = False
        self._stalled, self._hopeless = Timer(), Timer()
        self._telling, self._delivering, self._idle = Timer(), Timer(), Timer()

    def stage(self) -> State:
        """The state that the match itself calls for, until it has been delivered."""
        match = self._match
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

    def next_state(self, state: State, options: SeatOptions, clock: Clock) -> State:
        """LOADING asks for a `rematch`. Raises `OutOfPatience` to close with a reason."""
        if state is State.FINISHED:
            return self._finished(options, clock)
        stage = self.stage()
        if stage is not state:
            return stage
        if state is State.GIVING_UP:
            return self._giving_up(clock)
        if state is State.DELIVERING:
            return self._deliver(options, clock)
        if state is State.SEALING:
            return self._sealing(options, clock)
        if state is State.ABANDONED:
            return self._abandoned(options, clock)
        self._check_patience(options, clock)
        return state

    def note_call(self, key: bytes, to_match: bytes) -> None:
        """A seat that is in the rematch already has heard everyone ask, even if we haven't."""
        match = self._match
        we_asked = match.allows_rematch and match.seat in match.conversation.want_rematch
        if we_asked and key in match.charter.keys and self.rematch().id == to_match:
            self._called_to_rematch = True

    def rematch(self) -> MatchSetup:
        match = self._match
        return replace(
            match.setup,
            charter=match.rematch(),
            contacts=tuple(match.mesh.contacts),
            losses=match.losses,
            number=match.setup.number + 1,
            resigning=False,
            agreed=(),
        )

    def _abandoned(self, options: SeatOptions, clock: Clock) -> State:
        names = self._names(self._match.given_up_by)
        will_claim = options.forfeit_after is not None or options.asks_again
        may_claim = will_claim and self._match.may_end_early
        if self._is_in_a_stay and not self._match.absences.voters:
            return State.ABANDONED
        if may_claim or (options.gives_up_for_good and not self._match.is_surely_abandoned):
            self._check_patience(options, clock)  # A rumour is no reason to do the same.
        elif self._is_hopeless(options, clock):
            if self._match.is_surely_abandoned:
                raise OutOfPatience("{names} gave this match up, so it can't be finished.", names)
            raise OutOfPatience(
                "Another player's computer says that {names} gave this match up.",
                names,
                in_terminal="If that is not so, go on with: {p2pcards} resume",
                in_page="If that is not so, resume it from the lobby.",
            )
        return State.ABANDONED

    def _giving_up(self, clock: Clock) -> State:
        if self._match.mesh.has_told_everyone or self._telling.has_run(TELLING_SECONDS, clock):
            return State.CLOSED
        return State.GIVING_UP

    def _sealing(self, options: SeatOptions, clock: Clock) -> State:
        """The result is known, so a command waits long only if there are more matches to come."""
        if self._is_in_a_stay:
            return State.SEALING
        if self._is_hopeless(options, clock):
            return State.CLOSED
        if options.has_a_lasting_screen or options.unattended:
            return State.SEALING
        if not self._match.setup.is_last_planned and self._match.standing.losers is not None:
            self._check_patience(options, clock)
        elif self._has_stalled_for(min(self._patience(options), SEAL_SECONDS), clock):
            return State.CLOSED
        return State.SEALING

    def _deliver(self, options: SeatOptions, clock: Clock) -> State:
        match = self._match
        self._delivering.start(clock)
        if match.waits_for_openings and self._delivering.has_run(OPENING_SECONDS, clock):
            match.waits_for_openings = False
            clock.come_back_at_once()  # To say that we are done.
        # A match stays up beside the next one, which leaves time enough.
        if match.is_complete and (match.is_delivered or match.has_a_planned_rematch):
            return State.FINISHED
        if options.unattended and not match.is_delivered:
            return State.DELIVERING
        seconds = DELIVERY_SECONDS
        if self._was_over_at_first and not match.is_delivered:
            seconds = min(options.patience, SEAL_SECONDS)  # It was resumed for this alone.
        if self._delivering.has_run(seconds, clock):
            return State.FINISHED
        return State.DELIVERING

    def _finished(self, options: SeatOptions, clock: Clock) -> State:
        match = self._match
        if not match.still_needs_us:
            match.close_in_home()
        if self._is_in_a_stay:
            return State.FINISHED
        if options.unattended:
            return State.CLOSED
        if match.has_a_planned_rematch or self._rematch_is_agreed():
            return State.LOADING
        if options.has_a_lasting_screen or self._bot_waits_for_rematch(options, clock):
            return State.FINISHED
        if options.asks_again and match.allows_rematch and match.remote <= match.mesh.reachable:
            return State.FINISHED
        return State.CLOSED

    def _rematch_is_agreed(self) -> bool:
        match = self._match
        everyone_asked = len(match.conversation.want_rematch) == len(match.names)
        return match.allows_rematch and (everyone_asked or self._called_to_rematch)

    def _bot_waits_for_rematch(self, options: SeatOptions, clock: Clock) -> bool:
        """A bot agrees to a rematch, but never proposes one."""
        match = self._match
        if not (options.stays_for_rematch and match.allows_rematch):
            return False
        if self._idle.has_run(REMATCH_SECONDS, clock):
            return False
        if match.conversation.want_rematch:
            match.ask_rematch()
            return True
        everyone_is_here = len(match.mesh.reachable) == len(match.names)
        return everyone_is_here and not options.needed_elsewhere

    def _is_hopeless(self, options: SeatOptions, clock: Clock) -> bool:
        """Another seat has given up. A screen that lasts says so until its user leaves."""
        self._hopeless.follow(self._match.given_up_by)
        if not self._match.given_up_by or options.has_a_lasting_screen:
            return False
        return self._hopeless.has_run(TELLING_SECONDS, clock)

    def _check_patience(self, options: SeatOptions, clock: Clock) -> None:
        if self._has_stalled_for(self._patience(options), clock):
            raise OutOfPatience(
                "Stopped waiting for {names}.",
                self._names(self._match.given_up_by or self._match.awaited),
                in_terminal="Go on later with: {p2pcards} resume",
                in_page="Resume the match from the lobby.",
            )

    def _patience(self, options: SeatOptions) -> float:
        """It is for other peers. Our own seats may take as long as they like."""
        match = self._match
        if self._is_in_a_stay and not match.setup.own_seats:
            return math.inf  # The evening's keeper says when a deal is over.
        if match.remote.isdisjoint(match.awaited) and not match.given_up_by:
            return math.inf
        return options.patience

    def _has_stalled_for(self, seconds: float, clock: Clock) -> bool:
        self._stalled.follow((len(self._match.referee.record), self._match.awaited))
        return self._stalled.has_run(seconds, clock)

    def _names(self, seats: list[int]) -> list[str]:
        return [self._match.names[seat] for seat in seats]
