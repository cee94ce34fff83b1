"""Remembers where a screen was sitting, so that a reload or a restart takes it straight back."""

import time

from p2pcards.keeping.storage import setup_of, tickets_in
from p2pcards.store.home import Home
from p2pcards.table import MatchSetup, Ticket

EVENING_SECONDS = 12 * 3600
_SETTING = "sitting at"


def note_sitting(home: Home, table: bytes) -> None:
    home.set(_SETTING, table)


def note_rising(home: Home, table: bytes) -> None:
    """The player left, or the table closed. Not for a program that is merely stopping."""
    if home.setting(_SETTING) == table:
        home.set(_SETTING, b"")


def place_to_return_to(home: Home) -> MatchSetup | Ticket | None:
    """Return this evening's, if there is one."""
    table = home.setting(_SETTING)
    if not table:
        return None
    earliest = time.time() - EVENING_SECONDS
    tickets = (ticket for ticket, issued in tickets_in(home) if issued > earliest)
    ticket = next((ticket for ticket in tickets if ticket.id == table), None)
    if ticket:
        return ticket
    recent = (stored for stored in home.matches(only_open=True) if stored.started > earliest)
    setups = filter(None, (setup_of(stored, home) for stored in recent))
    return next((setup for setup in setups if setup.table == table), None)


def table_of(place: MatchSetup | Ticket) -> bytes:
    return place.id if isinstance(place, Ticket) else place.table
