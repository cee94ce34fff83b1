"""Stores an evening's ticket and its score, whenever they have changed."""

from msgspec.structs import replace

from p2pcards.table.evening.score import PastEvening
from p2pcards.table.outputs import Outputs
from p2pcards.table.ticket import Ticket
from p2pcards.table.writes import KeepScore, KeepTicket


class Memory:
    def __init__(self, stored: Ticket, out: Outputs) -> None:
        self._out = out
        self._ticket: Ticket | None = None
        self._score = stored.evening.score if stored.evening else ()

    def keep(self, ticket: Ticket) -> None:
        if (lasting := _without_statuses(ticket)) == self._ticket:
            return
        self._ticket, evening = lasting, ticket.evening
        self._out.write(KeepTicket(ticket))
        if evening and evening.score != self._score:
            self._score = evening.score
            counted = evening.info.deals - (not evening.is_between_deals)
            past = PastEvening(evening.info.game, counted, evening.score)
            self._out.write(KeepScore(ticket.id, past))


def _without_statuses(ticket: Ticket) -> Ticket:
    """Who is ready changes often, and is told again after any restart."""
    if ticket.evening is None:
        return ticket
    people = tuple(replace(person, status="here") for person in ticket.evening.people)
    return replace(ticket, evening=replace(ticket.evening, people=people))
