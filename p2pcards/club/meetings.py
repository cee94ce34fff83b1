"""This module counts how one member has finished against each of the others."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from p2pcards.audit.score import Played
from p2pcards.members.people import Members


@dataclass
class Meetings:
    """`Meetings` counts the matches in which a member finished ahead of another, and so on."""

    ahead: int = 0
    behind: int = 0
    level: int = 0
    as_partners: int = 0

    @property
    def total(self) -> int:
        return self.ahead + self.behind + self.level + self.as_partners


def meetings_of(
    person: bytes, matches: Iterable[Played], members: Members
) -> dict[bytes, Meetings]:
    """Count a person's rated matches by each other player. They must have sat in all of them."""
    found: dict[bytes, Meetings] = defaultdict(Meetings)
    for played in matches:
        if (places := played.places) is None:
            continue
        seats = played.seats_by_person(members)
        own = seats.pop(person)
        for other, seat in seats.items():
            if any(own in team and seat in team for team in played.teams):
                found[other].as_partners += 1
            else:
                found[other].ahead += places[own] < places[seat]
                found[other].behind += places[own] > places[seat]
                found[other].level += places[own] == places[seat]
    return found
