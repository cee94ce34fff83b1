"""Carries out the machine's writes on a home, and reads back what they left there."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.bots.spec import anchored
from p2pcards.store.home import SEAL_STEP, Home, StoredMatch, StoredMessage
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.ticket import Ticket
from p2pcards.table.writes import (
    AddMatch,
    AddMessage,
    AmendSetup,
    AmendTicket,
    CloseMatch,
    DropTicket,
    KeepTicket,
    RememberKey,
    SetStanding,
    Write,
)


def store(home: Home, *writes: Write) -> None:
    """All or nothing, and on the disk when this returns."""
    with home.transaction():
        for write in writes:
            _carry_out(write, home)


def _carry_out(write: Write, home: Home) -> None:
    match write:
        case KeepTicket(ticket):
            home.keep_ticket(ticket.id, _encoded_ticket(ticket))
        case AmendTicket(ticket):
            home.amend_ticket(ticket.id, _encoded_ticket(ticket))
        case DropTicket(table):
            home.drop_ticket(table)
        case AddMatch(setup, deck_keys, is_rematch):
            if not (is_rematch and home.match(setup.charter.id)):
                home.add_match(setup.charter, _encoded_setup(setup), deck_keys)
        case AmendSetup(setup):
            home.amend_setup(setup.id, _encoded_setup(setup))
        case AddMessage(match, signed, None):
            home.add_messages(match, [StoredMessage(signed)])
        case AddMessage(match, signed, (seat, step)):
            own_step = SEAL_STEP if step is None else step
            home.add_messages(match, [StoredMessage(signed, seat, own_step)])
        case SetStanding(match, standing):
            home.set_result(match, standing.verdict, standing.losers)
        case CloseMatch(match):
            home.close_match(match)
        case RememberKey(member):
            home.meet([member])


def _anchored(bot: str | None) -> str | None:
    """Whoever resumes may do so from another folder."""
    return bot and anchored(bot, Path())


def _encoded_ticket(ticket: Ticket) -> bytes:
    return wire.encode(replace(ticket, bot=_anchored(ticket.bot)))


def _encoded_setup(setup: MatchSetup) -> bytes:
    own_seats = tuple(replace(own, bot=_anchored(own.bot)) for own in setup.own_seats)
    return replace(setup, own_seats=own_seats).encode()


def setup_of(stored: StoredMatch, home: Home) -> MatchSetup | None:
    """None if it is damaged."""
    try:
        return MatchSetup.decode(stored.charter, stored.setup)
    except wire.Malformed:
        home.set_aside(stored.charter.id)
        return None


def tickets_in(home: Home) -> list[tuple[Ticket, float]]:
    """Each with the time of its issue, newest first. A damaged one is as good as none."""
    tickets = []
    for ticket, issued in home.tickets():
        with suppress(wire.Malformed):
            tickets.append((Ticket.decode(ticket), issued))
    return tickets
