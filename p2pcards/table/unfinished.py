"""This module describes a stored place where we are not sitting, and whether it needs us."""

from typing import NamedTuple

from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.saved_seat import SavedSeat


class Unfinished(NamedTuple):
    """An `Unfinished` is a stored place at a table, or a match that has outlasted its table."""

    place: MatchSetup | SavedSeat
    since: float
    """We last sat there at this time, by the calendar."""
    holds_a_hand: bool
    """Its match still takes decisions of the user's."""
    people_wait_in: bytes | None = None
    """This is that match's id, if it has other devices' seats and began too lately to be dead."""

    @property
    def can_finish_unattended(self) -> bool:
        """Only seals or our bots' moves are left."""
        return isinstance(self.place, MatchSetup) and not self.holds_a_hand

    @property
    def needs_its_player(self) -> bool:
        """Somebody may be waiting for our user. Between an evening's matches, nobody is."""
        place = self.place
        if isinstance(place, MatchSetup) or self.holds_a_hand:
            return self.holds_a_hand
        if place.status != "seated":
            return place.status == "dealt in"
        has_more_to_play = place.is_ready or place.info.matches < place.info.games
        return has_more_to_play and not place.info.is_evening
