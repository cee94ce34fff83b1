"""This module remembers where a screen sat, so that a reload or a restart takes it back."""

import time

from p2pcards.persistence.unfinished import list_unfinished
from p2pcards.store.home import Home
from p2pcards.table import MatchSetup, SavedSeat

EVENING_SECONDS = 12 * 3600
_SETTING = "sitting at"


def note_sitting(home: Home, table: bytes) -> None:
    home.set(_SETTING, table)


def note_leaving(home: Home, table: bytes) -> None:
    """Note that the player left or the table closed, but not that the program merely stops."""
    if home.setting(_SETTING) == table:
        home.set(_SETTING, b"")


def place_to_return_to(home: Home) -> MatchSetup | SavedSeat | None:
    """Return the place where the screen was sitting, if that was within `EVENING_SECONDS`."""
    table = home.setting(_SETTING)
    if not table:
        return None
    earliest = time.time() - EVENING_SECONDS
    there = [e for e in list_unfinished(home) if table_of(e.place) == table and e.since > earliest]
    saved_seats = (each.place for each in there if isinstance(each.place, SavedSeat))
    return next(saved_seats, None) or next(
        (each.place for each in there if each.holds_a_hand), None
    )


def table_of(place: MatchSetup | SavedSeat) -> bytes:
    return place.id if isinstance(place, SavedSeat) else place.table
