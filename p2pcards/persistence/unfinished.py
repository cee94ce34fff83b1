"""The places that a home holds and is not sitting in: at a table, or in a match alone."""

from p2pcards.errors import P2PCardsError
from p2pcards.persistence.storage import setup_of, tickets_in
from p2pcards.store.damage import DamagedMatch
from p2pcards.store.home import Home
from p2pcards.table import MatchSetup, Ticket, Unfinished


def list_unfinished(home: Home) -> list[Unfinished]:
    """List them, newest first. A ticket stands for its match, if that needs the player."""
    matches = {}
    for stored in home.matches(only_open=True):
        if setup := setup_of(stored, home):
            has_sealed = setup.seat is None or home.own_seal(setup.id, setup.seat) is not None
            has_ended = stored.losers is not None or stored.verdict in ("fair", "cheated")
            matches[setup.id] = Unfinished(setup, stored.started, not (has_sealed or has_ended))
    found = []
    for ticket, issued in tickets_in(home):
        match = matches.get(ticket.match or b"")
        holds_a_hand = match is not None and match.holds_a_hand
        found.append(Unfinished(ticket, issued, holds_a_hand))
        if match and holds_a_hand:
            del matches[match.place.id]
    return sorted([*found, *matches.values()], key=lambda each: -each.since)


def interrupted(home: Home, match: str | None) -> MatchSetup | Ticket:
    """The match or table whose id starts so, or else the latest that most needs its player."""
    if match:
        for ticket, _ in tickets_in(home):
            if ticket.id.hex() == match.lower():
                return ticket
        stored = home.find_match(match)
        for ticket, _ in tickets_in(home):
            if ticket.match == stored.charter.id:
                return ticket
        if setup := setup_of(stored, home):
            return setup
        raise DamagedMatch(stored.charter.id)
    unfinished = list_unfinished(home)
    if not unfinished:
        raise P2PCardsError(
            "No match was interrupted.", in_terminal="See past ones with: {p2pcards} history"
        )
    place = max(unfinished, key=lambda each: (each.needs_its_player, each.since)).place
    return next((ticket for ticket, _ in tickets_in(home) if ticket.match == place.id), place)


def give_up(home: Home, place: MatchSetup | Ticket) -> None:
    """Only in the home. `Peer.tell_of_giving_up` tells the others."""
    if isinstance(place, Ticket):
        home.drop_ticket(place.id)
        if place.match:
            home.close_match(place.match)
    else:
        home.close_match(place.id)
