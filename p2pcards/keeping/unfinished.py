"""The seats that a home holds and is not sitting in: in a match, or still in a waiting room."""

from p2pcards.errors import P2PCardsError
from p2pcards.keeping.storage import setup_of, tickets_in
from p2pcards.store.damage import DamagedMatch
from p2pcards.store.home import Home
from p2pcards.table import MatchSetup, Ticket, Unfinished


def list_unfinished(home: Home) -> list[Unfinished]:
    """Newest first."""
    tickets = tickets_in(home)
    found = [Unfinished(ticket, issued) for ticket, issued in tickets]
    with_a_ticket = {ticket.latest_deal for ticket, _ in tickets if ticket.status != "withdrawn"}
    for stored in home.matches(only_open=True):
        setup = setup_of(stored, home)
        if setup is None or setup.id in with_a_ticket:
            continue
        has_sealed = setup.seat is not None and home.own_seal(setup.id, setup.seat) is not None
        has_result = stored.losers is not None
        found.append(Unfinished(setup, stored.started, stored.verdict, has_result, has_sealed))
    return sorted(found, key=lambda each: -each.since)


def interrupted(home: Home, match: str | None) -> MatchSetup | Ticket:
    """The match or table whose id starts so, or else the latest that most needs its player."""
    if match:
        for ticket, _ in tickets_in(home):
            if ticket.id.hex() == match.lower():
                return ticket
        stored = home.find_match(match)
        for ticket, _ in tickets_in(home):
            if ticket.latest_deal == stored.charter.id:
                return ticket
        if setup := setup_of(stored, home):
            return setup
        raise DamagedMatch(stored.charter.id)
    unfinished = list_unfinished(home)
    if not unfinished:
        raise P2PCardsError(
            "No match was interrupted.", in_terminal="See past ones with: {p2pcards} history"
        )
    return max(unfinished, key=lambda each: (each.needs_its_player, each.since)).place


def give_up(home: Home, place: MatchSetup | Ticket) -> None:
    """Only in the home. `Peer.tell_of_giving_up` tells the others."""
    if isinstance(place, Ticket):
        home.drop_ticket(place.id)
        if place.latest_deal:
            home.close_match(place.latest_deal)
    else:
        home.close_match(place.id)
