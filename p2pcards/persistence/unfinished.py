"""This module lists the tables and matches where a home has a place and is not sitting."""

import time

from p2pcards.errors import DamagedMatch, P2PCardsError
from p2pcards.persistence.storage import saved_seats_in, setup_of
from p2pcards.store.home import Home
from p2pcards.table import MatchSetup, SavedSeat, Unfinished

_LONGEST_MATCH_SECONDS = 3 * 3600


def list_unfinished(home: Home) -> list[Unfinished]:
    """List the places, newest first.

    A saved seat stands for its match, if that needs the player.
    """
    matches = {}
    for stored in home.matches(only_open=True):
        if setup := setup_of(stored, home):
            has_sealed = setup.seat is None or home.own_seal(setup.id, setup.seat) is not None
            has_ended = stored.losers is not None or stored.verdict in ("fair", "cheated")
            holds_a_hand = not (has_sealed or has_ended)
            has_people = len(setup.own_seats) < len(setup.charter.members)
            is_recent = time.time() - stored.started < _LONGEST_MATCH_SECONDS
            people_wait_in = setup.id if holds_a_hand and has_people and is_recent else None
            matches[setup.id] = Unfinished(setup, stored.started, holds_a_hand, people_wait_in)
    found = []
    for saved_seat, issued in saved_seats_in(home):
        match = matches.get(saved_seat.match or b"")
        holds_a_hand = match is not None and match.holds_a_hand
        found.append(Unfinished(saved_seat, issued, holds_a_hand, match and match.people_wait_in))
        if match and holds_a_hand:
            del matches[match.place.id]
    return sorted([*found, *matches.values()], key=lambda each: -each.since)


def interrupted(home: Home, match: str | None) -> MatchSetup | SavedSeat:
    """Return the match or table whose id starts so, or the latest that most needs its player."""
    if match:
        for saved_seat, _ in saved_seats_in(home):
            if saved_seat.id.hex() == match.lower():
                return saved_seat
        stored = home.find_match(match)
        for saved_seat, _ in saved_seats_in(home):
            if saved_seat.match == stored.charter.id:
                return saved_seat
        if setup := setup_of(stored, home):
            return setup
        raise DamagedMatch(stored.charter.id)
    unfinished = list_unfinished(home)
    if not unfinished:
        raise P2PCardsError(
            "No match was interrupted.", in_terminal="See past ones with: {p2pcards} history"
        )
    place = max(unfinished, key=lambda each: (each.needs_its_player, each.since)).place
    return next(
        (saved_seat for saved_seat, _ in saved_seats_in(home) if saved_seat.match == place.id),
        place,
    )


def give_up(home: Home, place: MatchSetup | SavedSeat) -> None:
    """Give a place up in the home alone. `Peer.tell_of_giving_up` tells the others."""
    if isinstance(place, SavedSeat):
        home.drop_saved_seat(place.id)
        if place.match:
            home.close_match(place.match)
    else:
        home.close_match(place.id)
