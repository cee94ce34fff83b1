"""The seats that a home holds and is not sitting in: in a match, or still in a waiting room."""

from p2pcards.errors import P2PCardsError
from p2pcards.peer.storage import setup_of, tickets_in
from p2pcards.store.home import Home
from p2pcards.table import MatchSetup, Ticket, Unfinished


def list_unfinished(home: Home) -> list[Unfinished]:
    """Newest first."""
    found = [Unfinished(ticket, issued) for ticket, issued in tickets_in(home)]
    for stored in home.matches(only_open=True):
        found.append(Unfinished(setup_of(stored, home), stored.started))
    return sorted(found, key=lambda each: -each.since)


def interrupted(home: Home, match: str | None) -> MatchSetup | Ticket:
    """The match whose id starts so, or else whatever we sat down to last and didn't finish."""
    if match:
        return setup_of(home.find_match(match), home)
    for latest in list_unfinished(home):
        return latest.place
    raise P2PCardsError("No match was interrupted. See past ones with: p2pcards history")


def give_up(home: Home, place: MatchSetup | Ticket) -> None:
    if isinstance(place, Ticket):
        home.drop_ticket(place.id)
    else:
        home.close_match(place.id)
