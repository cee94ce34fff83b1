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
    """This evening's. A match that is over counts, since a rematch may follow it."""
    table = home.setting(_SETTING)
    if not table:
        return None
    earliest = time.time() - EVENING_SECONDS
    tickets = (ticket for ticket, issued in tickets_in(home) if issued > earliest)
    ticket = next((ticket for ticket in tickets if ticket.id == table), None)
    if ticket and ticket.is_for_an_evening:
        return ticket
    for stored in home.matches():
        if stored.started < earliest:
            break
        setup = setup_of(stored, home)
        if setup and setup.table == table:
            is_worth_it = stored.open or stored.verdict != "unfinished"
            return setup if is_worth_it and not setup.is_evening else None
    return ticket


def table_of(place: MatchSetup | Ticket) -> bytes:
    return place.id if isinstance(place, Ticket) else place.table
