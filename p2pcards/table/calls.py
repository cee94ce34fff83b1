"""What a peer makes of an `Attach` for a match that it doesn't know."""

from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from p2pcards.match.charter import Charter
from p2pcards.table.ticket import Ticket


def ticket_dealt_in(
    caller: bytes, tickets: Sequence[Ticket], sitting_at: Collection[bytes]
) -> Ticket | None:
    """The ticket to amend, if the caller hosts a waiting room that we left. Newest come first."""
    for ticket in tickets:
        if ticket.invite.host == caller:
            if ticket.id in sitting_at or ticket.status == "dealt in":
                return None
            return replace(ticket, status="dealt in")
    return None


def refusal_for(caller: bytes, tickets: Sequence[Ticket], unfinished: Iterable[Charter]) -> str:
    """The caller stops waiting at "never sat", so we say that only if we surely never will.

    Any ticket may be for this match, and any unfinished one with the caller may lead to it.
    """
    if tickets or any(caller in charter.keys for charter in unfinished):
        return "gone"
    return "never sat"
