"""Carries out the machine's writes on a home, and reads back what they left there."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.bots.spec import anchored
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.match.messages import Signed
from p2pcards.store.home import SEAL_STEP, Home, StoredMatch, StoredMessage
from p2pcards.table.evening.score import PastEvening
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.ticket import OwnBot, Ticket
from p2pcards.table.writes import (
    AddMatch,
    AddMessage,
    AmendSetup,
    AmendTicket,
    CloseMatch,
    DropTicket,
    KeepScore,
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
        case KeepScore(table, evening):
            home.keep_score(table, wire.encode(evening))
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
            home.set_result(match, standing.verdict, standing.losers, standing.forfeit)
        case CloseMatch(match):
            home.close_match(match)
        case RememberKey(member):
            home.meet([member])


def _anchored(bot: str | None) -> str | None:
    """Whoever resumes may do so from another folder."""
    return bot and anchored(bot, Path())


def _encoded_ticket(ticket: Ticket) -> bytes:
    bots = tuple(OwnBot(sibling, anchored(bot, Path())) for sibling, bot in ticket.keeping.bots)
    keeping = replace(ticket.keeping, bots=bots)
    return wire.encode(replace(ticket, bot=_anchored(ticket.bot), keeping=keeping))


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


def load(
    home: Home, match: bytes
) -> tuple[Mapping[int, SecretKey], list[Signed], MatchSetup | None]:
    """The answer to `Load`."""
    stored = home.match(match)
    return home.deck_keys(match), home.messages(match), stored and setup_of(stored, home)


def past_evenings(home: Home) -> list[tuple[PastEvening, float]]:
    """Each with the time of its first result, newest first. A damaged one is left out."""
    evenings = []
    for _, score, started in home.scores():
        with suppress(wire.Malformed):
            evenings.append((wire.decode_stored(score, PastEvening), started))
    return evenings


def tickets_in(home: Home) -> list[tuple[Ticket, float]]:
    """Each with the time of its issue, newest first. A damaged one is as good as none."""
    tickets = []
    for ticket, issued in home.tickets():
        with suppress(wire.Malformed):
            tickets.append((Ticket.decode(ticket), issued))
    return tickets
