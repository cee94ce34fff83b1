"""A seat that a home holds and is not sitting in, and whether it needs its player."""

from typing import NamedTuple

from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.ticket import Ticket


class Unfinished(NamedTuple):
    place: MatchSetup | Ticket
    since: float
    """When we sat down, by the calendar."""
    verdict: str = "unfinished"
    has_result: bool = False
    user_has_sealed: bool = False

    @property
    def can_finish_unattended(self) -> bool:
        """All that is left takes no decision of the user's: seals, a resignation, bots' moves."""
        place = self.place
        if isinstance(place, Ticket):
            return False
        if self.verdict == "fair" and not place.is_last_planned:
            return False  # The next match is due.
        is_over = self.has_result or self.verdict in ("fair", "cheated")
        return is_over or place.seat is None or self.user_has_sealed or place.resigning

    @property
    def needs_its_player(self) -> bool:
        if isinstance(self.place, Ticket):
            return self.place.status != "withdrawn"
        return not self.can_finish_unattended
