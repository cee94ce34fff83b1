"""This module works out who attacks whom, once for each set of seats that are still in."""

import functools
from typing import NamedTuple


class Bout(NamedTuple):
    """A `Bout` names who attacks, who defends and who may throw in, when one place leads."""

    attacker: int
    defender: int
    defending_place: int
    throwers: tuple[int, ...]


class Circle:
    """A `Circle` is the order of play among the seats that are still in.

    Each list is by place, as the rules use that word.
    """

    def __init__(self, seats: int, playing: tuple[int, ...], teams: bool, throwers: str) -> None:
        places = range(seats)
        self.sides = [tuple(places[p % 2 :: 2]) if teams else (p,) for p in places]
        self.clockwise: list[tuple[int, ...]] = [
            tuple(seat for seat in (*places[p:], *places[:p]) if seat in playing) for p in places
        ]
        self.safe = {p for p in places if not set(self.sides[p]) & set(playing)}
        self.losers: tuple[int, ...] | None = None
        sides_left = {self.sides[seat] for seat in playing}
        if len(sides_left) < 2:
            self.losers = sides_left.pop() if sides_left else ()
            return
        self.after = [(p + 1) % seats for p in places]
        if not teams:
            self.after = [self.clockwise[place][0] for place in self.after]
        self.bouts = {p: self._bout(p, throwers) for p in (places if teams else playing)}
        """The key is the place that attacks."""

    def _player_of(self, place: int) -> int:
        return next(seat for seat in self.clockwise[place] if seat in self.sides[place])

    def _bout(self, place: int, throwers: str) -> Bout:
        defending_place = self.after[place]
        attacker, defender = self._player_of(place), self._player_of(defending_place)
        opponents = [seat for seat in self.clockwise[defender] if seat not in self.sides[defender]]
        asked = {
            "all": [attacker, *opponents],
            "neighbours": [attacker, self._player_of(self.after[defending_place])],
            "attacker": [attacker],
            "none": [],
        }[throwers]
        return Bout(attacker, defender, defending_place, tuple(dict.fromkeys(asked)))


circle_of = functools.cache(Circle)
