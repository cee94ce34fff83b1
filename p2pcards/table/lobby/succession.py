"""This module decides who takes a table over from its host, and which of two hosts yields."""

import math
from collections.abc import Mapping

from p2pcards.table.frames import Lobby, Person

SILENCE_SECONDS = 10.0
"""A host that has lost its links for less than this stays the host."""
TURN_SECONDS = 5.0
"""Each successor has so long to take over, before the next one does."""


def successors(lobby: Lobby) -> list[Person]:
    """Return those who could take over, in their order.

    A seat of the latest match comes early, since only it can relay that match to the phones.
    """
    if lobby.info.line_up != "open":
        return []
    in_the_match = lobby.scheduled.charter.keys if lobby.scheduled else []

    def place(person: Person) -> tuple[bool, ...]:
        is_new, kind = person.key not in in_the_match, person.kind
        return not person.is_here, kind != "node", is_new, kind != "person"

    laptops = (each for each in lobby.people if each.addresses and each.kind != "bot")
    return sorted((each for each in laptops if each.key != lobby.info.host.key), key=place)


def seconds_before_taking_over(lobby: Lobby, key: bytes, was_handed_over: bool) -> float:
    line = [person.key for person in successors(lobby)]
    place = line.index(key) if key in line else len(line)
    return place * TURN_SECONDS + (0 if was_handed_over else SILENCE_SECONDS)


def has_guests(lobby: Lobby) -> bool:
    guests = (each for each in lobby.people if each.key != lobby.info.host.key)
    return any(each.is_here and each.kind not in ("bot", "lent") for each in guests)


def yields_to(ours: Lobby, theirs: Lobby, players: Mapping[bytes, int], stays_apart: bool) -> bool:
    """Say whether we hand over to a rival. `players` has each known key's first match.

    The earlier player outranks the later, who knows of them and may not be known to them. So the
    later yields, even with guests, to one who `stays_apart`. All that we take from the rival's
    lobby is whether it has guests and a match. No stranger can make a host with guests yield.
    """

    def rank(key: bytes) -> tuple[bool, float, bytes]:
        return key != ours.founder, players.get(key, math.inf), key

    own, rival = ours.info.host.key, theirs.info.host.key
    is_known, outranks_us = rival == ours.founder or rival in players, rank(rival) < rank(own)
    if ours.node and rival == ours.founder:
        return True
    if has_guests(ours):
        return is_known and outranks_us and (has_guests(theirs) or stays_apart)
    if own in players and not is_known:
        return False
    if ours.node and own == ours.founder:
        return theirs.info.started  # We relay that match, and then get the table back.
    return has_guests(theirs) or outranks_us
