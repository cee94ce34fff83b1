"""Follows our own log of a deal: when it can be counted, and when we are through with it."""

from p2pcards.table.clock import Clock, Timer
from p2pcards.table.evening.frames import DealOutcome
from p2pcards.table.match import Match

SETTLING_SECONDS = 5.0
"""For a deal's last seals to arrive, and for our own log to catch up with the keeper's word."""
CLAIM_SECONDS = 30.0
"""A claim that the other seats have not signed by then leaves the deal with no result."""


class DealWatch:
    def __init__(self, match: bytes | None = None) -> None:
        self.match = match
        """The latest deal that we have taken up."""
        self.is_through = False
        """Nothing more is worth waiting for in it."""
        self._settling, self._moving_on = Timer(), Timer()

    def follow(
        self, match: Match, is_finished: bool, table_has_moved_on: bool, clock: Clock
    ) -> DealOutcome | None:
        """How it ended, once that is worth counting."""
        if not table_has_moved_on:
            self._moving_on.reset()
        elif is_finished or self._moving_on.has_run(SETTLING_SECONDS, clock):
            self.is_through = True

        losers = match.standing.losers
        self._settling.follow((losers, match.is_sealing))
        seconds = CLAIM_SECONDS if losers is None else SETTLING_SECONDS
        if match.is_over or (match.is_sealing and self._settling.has_run(seconds, clock)):
            return outcome_of(match)
        return None


def outcome_of(match: Match) -> DealOutcome:
    standing = match.standing
    return DealOutcome(standing.losers, standing.forfeit.seats if standing.forfeit else ())
