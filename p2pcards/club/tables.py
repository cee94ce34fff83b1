"""This module knows which tables a night's rules allow, and pairs its players at them."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from p2pcards.club.night import Night, Side
from p2pcards.club.pairing import pair, table_sizes
from p2pcards.club.ranking import Ranking
from p2pcards.games import engine
from p2pcards.games.contract import Teams
from p2pcards.match.charter import MAX_SEATS
from p2pcards.table.lobby.dealing import Rules


class TableShapes:
    """`TableShapes` has the sizes of table at which a night's game keeps the size of its teams."""

    def __init__(self, rules: Rules, seats: int) -> None:
        """`seats` is the size of a full table."""
        self._rules = rules
        self.team_size = max(map(len, self._sides_at(seats)))
        self.sizes = [
            size
            for size in range(2, MAX_SEATS + 1)
            if size == seats
            or (rules.allows(size) and {*map(len, self._sides_at(size))} == {self.team_size})
        ]
        """The organiser may make a table of any of these sizes."""
        self._sides = [size // self.team_size for size in self.sizes if size <= seats]

    @property
    def fewest_players(self) -> int:
        return self.sizes[0]

    def new_teams(self, night: Night) -> list[Side]:
        """Make teams of those who have none, in the order in which they checked in."""
        size, free = self.team_size, [e.key for e in night.players if e.key not in night.teams]
        starts = range(0, len(free) - size + 1, size) if size > 1 else ()
        return [tuple(free[start : start + size]) for start in starts]

    def pairing(self, night: Night, ranking: Ranking, rng: Random) -> list[Side]:
        """Return the players of each table of the next round. There are none if too few are in."""
        ranked = (night.teams.get(row.key, (row.key,)) for row in ranking.rows)
        whole = (side for side in dict.fromkeys(ranked) if len(side) == self.team_size)
        sides = [side for side in whole if all(map(night.is_in, side))]
        if night.next_round_is_final:
            size = max((each for each in self._sides if each <= len(sides)), default=0)
            return [sum(sides[:size], ())] if size else []
        if not night.rounds:
            rng.shuffle(sides)
        sizes = table_sizes(len(sides), self._sides, must_be_equal=self.team_size > 1)
        tables = pair(sizes, *_history(night, ranking, sides), rng).tables
        return [tuple(key for side in table for key in sides[side]) for table in tables]

    def seating(self, keys: Sequence[bytes], night: Night, rng: Random) -> list[bytes]:
        """Draw a table's seats. Teams stay whole, and anybody else fills what is left."""
        whole = [side for side in dict.fromkeys(map(night.teams.get, keys)) if side]
        whole = [side for side in whole if {*side} <= {*keys}]
        loose = [key for key in keys if not any(key in side for side in whole)]
        players = [*(key for side in whole for key in side), *loose]
        sides = list(self._sides_at(len(keys)))
        rng.shuffle(sides)
        seats = (seat for side in sides for seat in side)
        return [key for _, key in sorted(zip(seats, players, strict=True))]

    def _sides_at(self, seats: int) -> Teams:
        alone = tuple((seat,) for seat in range(seats))
        return engine.teams(self._rules.for_seats(seats)) or alone


def _history(
    night: Night, ranking: Ranking, sides: Sequence[Side]
) -> tuple[list[Counter[int]], list[int]]:
    """Count how often each side has met each other, and its byes."""
    number_of = {key: number for number, side in enumerate(sides) for key in side}

    def numbers(keys: Sequence[bytes]) -> set[int]:
        return {number_of[key] for key in map(night.latest_key, keys) if key in number_of}

    met = [Counter[int]() for _ in sides]
    for deal in ranking.results:
        for side in (there := numbers(deal.keys)):
            met[side].update(there - {side})
    byes = Counter(side for each in night.rounds for side in numbers(each.byes))
    return met, [byes[side] for side in range(len(sides))]
