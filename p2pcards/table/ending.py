"""How long to wait for the others, during a match and after it, and whether to play again."""

import math

from msgspec.structs import replace

from p2pcards.errors import P2PCardsError
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.match import Match
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import SeatOptions

SEAL_SECONDS = 60.0
"""How long a finished game waits for missing seals. The match stays resumable after that."""
DELIVERY_SECONDS = 15.0
"""How long a sealed match waits to hear that everyone has the seals and openings."""
REMATCH_SECONDS = 120.0
"""How long a bot waits for people to ask for a rematch."""


class OutOfPatience(P2PCardsError):
    pass


class Ending:
    """The waits of one match. Each method is asked at every `advance` in its state."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._stalled, self._delivering, self._idle = Timer(), Timer(), Timer()

    def check_patience(self, options: SeatOptions, clock: Clock) -> None:
        match = self._match
        if self._has_stalled_for(self._patience(options), clock):
            raise OutOfPatience(
                "Stopped waiting for {names}. Go on later with: p2pcards resume",
                names=", ".join(match.names[seat] for seat in match.awaited),
            )

    def gives_up_on_seals(self, options: SeatOptions, clock: Clock) -> bool:
        """The result is known, so only a match that has more to follow is worth a long wait."""
        if not self._match.setup.is_last_planned:
            self.check_patience(options, clock)
            return False
        return self._has_stalled_for(min(self._patience(options), SEAL_SECONDS), clock)

    def has_delivered(self, clock: Clock) -> bool:
        match = self._match
        if self._delivering.has_run(DELIVERY_SECONDS, clock):
            return True
        if not match.is_complete:
            return False
        # A match stays up beside the next one, which leaves time enough.
        goes_on = not match.setup.is_last_planned and not match.referee.evidence
        if goes_on or match.seat is None:
            return True
        owed = match.remote - match.left_early - match.referee.evidence.keys()
        return match.mesh.has_delivered_to(owed)

    def is_rematch_on(self) -> bool:
        match = self._match
        everyone_asked = len(match.conversation.want_rematch) == len(match.names)
        return match.allows_rematch and (everyone_asked or not match.setup.is_last_planned)

    def waits_for_rematch(self, options: SeatOptions, clock: Clock) -> bool:
        """A person stays until they leave. A bot agrees to a rematch, but never proposes one."""
        match = self._match
        if not options.stays_for_rematch:
            return False
        if options.bot is None:
            return True
        if not match.allows_rematch or self._idle.has_run(REMATCH_SECONDS, clock):
            return False
        if match.conversation.want_rematch:
            match.ask_rematch()
            return True
        everyone_is_here = len(match.mesh.reachable) == len(match.names)
        return everyone_is_here and not options.needed_elsewhere

    def rematch(self) -> MatchSetup:
        match, referee = self._match, self._match.referee
        return replace(
            match.setup,
            charter=match.charter.rematch(referee.game, referee.head),
            contacts=tuple(match.mesh.contacts),
            losses=match.losses,
            number=match.setup.number + 1,
        )

    def _patience(self, options: SeatOptions) -> float:
        """It is for other peers. Our own seats may take as long as they like."""
        if self._match.remote.isdisjoint(self._match.awaited):
            return math.inf
        return options.patience

    def _has_stalled_for(self, seconds: float, clock: Clock) -> bool:
        self._stalled.follow((len(self._match.referee.record), self._match.awaited))
        return self._stalled.has_run(seconds, clock)
