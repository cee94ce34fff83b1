"""A seat that a home holds and is not sitting in, as a lobby lists it."""

from typing import NamedTuple

from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.ticket import Ticket


class Unfinished(NamedTuple):
    place: MatchSetup | Ticket
    since: float
    """When we sat down, by the calendar."""
