"""This module works out who sits where in a game with teams, where seats decide the partners.

Anyone who sits there may change places with any seat, or have all seats drawn by lot. The host is
seat 0 for the rest of the program, so after each change the table is turned until that is so
again. Teams sit alternately, and turning parts no partners.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from p2pcards.errors import BadInput
from p2pcards.games import engine
from p2pcards.games.contract import Teams
from p2pcards.games.registry import find_game
from p2pcards.table.frames import SeatInfo, TableInfo

Sitter = TypeVar("Sitter")


@dataclass(frozen=True)
class SeatingPlan:
    """A `SeatingPlan` shows screens who sits where, and in which team, before a match."""

    teams: Teams
    players: tuple[SeatInfo | None, ...]
    """The players are listed by seat, with None for a free one."""
    lots: int
    """Lots have been drawn so often since anyone chose a seat."""

    @classmethod
    def of(cls, info: TableInfo, seats: Sequence[int], lots: int, teams: Teams) -> "SeatingPlan":
        """`seats` are those of the `info`'s players."""
        by_seat = dict(zip(seats, info.players, strict=True))
        return cls(teams, tuple(by_seat.get(seat) for seat in range(info.seats)), lots)

    def key_at(self, seat: int) -> bytes | None:
        if seat not in range(len(self.players)):
            raise BadInput("There is no seat {number}.", number=seat)
        player = self.players[seat]
        return player.key if player else None

    def seat_of(self, key: bytes) -> int | None:
        for seat, player in enumerate(self.players):
            if player and player.key == key:
                return seat
        return None

    def seat_to_partner(self, partner: int, own: int) -> int:
        """Return the seat in which `own` would partner `partner`.

        It displaces nobody if it can, and else a bot.
        """
        [team] = [team for team in self.teams if partner in team]
        if own in team:
            return own

        def nuisance(seat: int) -> int:
            player = self.players[seat]
            if player is None:
                return 0
            return 1 if player.is_bot else 2

        return min((seat for seat in team if seat != partner), key=nuisance)


def teams_at(info: TableInfo) -> Teams:
    """Return a table's teams. There are none, too, at a table that we couldn't play at."""
    try:
        return engine.teams(find_game(info.game, info.rules)(info.seats, info.options))
    except BadInput:
        return ()


def turned_to(first: Sitter, seats: Sequence[Sitter | None]) -> list[Sitter | None]:
    place = seats.index(first)
    return [*seats[place:], *seats[:place]]


def closed_up(seats: Sequence[Sitter | None], teams: Teams, fewer: Teams) -> list[Sitter]:
    """Take the free seats out, for a game whose teams are `fewer`. Partners stay partners."""
    sitting = [[each for seat in team if (each := seats[seat]) is not None] for team in teams]
    if list(map(len, sitting)) != list(map(len, fewer)):
        raise BadInput("The teams are uneven. Somebody must change seats, or a bot take one.")
    by_seat: dict[int, Sitter] = {}
    for team, members in zip(fewer, sitting, strict=True):
        by_seat.update(zip(team, members, strict=True))
    return [by_seat[seat] for seat in sorted(by_seat)]
