"""Carries out the machine's writes on a home, and reads back what they left there."""

from p2pcards import wire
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
            home.keep_ticket(ticket.id, wire.encode(ticket))
        case AmendTicket(ticket):
            home.amend_ticket(ticket.id, wire.encode(ticket))
        case DropTicket(table):
            home.drop_ticket(table)
        case AddMatch(setup, deck_keys, is_rematch):
            if not (is_rematch and home.match(setup.charter.id)):
                home.add_match(setup.charter, setup.encode(), deck_keys)
        case AmendSetup(setup):
            home.amend_setup(setup.id, setup.encode())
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


def setup_of(stored: StoredMatch, home: Home) -> MatchSetup:
    try:
        return MatchSetup.decode(stored.charter, stored.setup)
    except wire.Malformed:
        raise home.damaged() from None


def tickets_in(home: Home) -> list[tuple[Ticket, float]]:
    """Each with the time of its issue, newest first."""
    try:
        return [(Ticket.decode(ticket), issued) for ticket, issued in home.tickets()]
    except wire.Malformed:
        raise home.damaged() from None
