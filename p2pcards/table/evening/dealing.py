"""The next deal's charter: how its keeper draws it up, and what each seat checks."""

from collections.abc import Sequence
from contextlib import suppress

from p2pcards.errors import BadInput
from p2pcards.games import running
from p2pcards.games.contract import Game
from p2pcards.games.options import Options
from p2pcards.games.registry import find_game
from p2pcards.match.charter import MAX_SEATS, Charter
from p2pcards.table.frames import TableInfo
from p2pcards.table.match import Match

SeatOptionsByKey = dict[str, bytes]
"""Options whose value is a seat, such as the dealer, each with the key that sat there."""


class Rules:
    """One edition of a table's rules, for however many come to sit."""

    def __init__(self, info: TableInfo) -> None:
        self._game, self._options = find_game(info.game, info.rules), info.options
        self._games: dict[int, Game] = {}
        for seats in self._game.seat_counts:
            for options in (info.options, _without_seats(self._game, info.options)):
                with suppress(BadInput):
                    if seats <= MAX_SEATS and seats not in self._games:
                        self._games[seats] = self._game(seats, options)

    def allows(self, seats: int) -> bool:
        return seats in self._games

    def chairs_for(self, people: int) -> int:
        """As many of them as can play, or else the fewest that it takes."""
        return max((seats for seats in self._games if seats <= people), default=min(self._games))

    def for_seats(self, seats: int) -> Game:
        return self._games[seats]

    def for_deal(self, keys: Sequence[bytes], carried: SeatOptionsByKey) -> Game:
        game = self._games[len(keys)]
        seats = {name: keys.index(key) for name, key in carried.items() if key in keys}
        with suppress(BadInput):
            return self._game(len(keys), game.options | seats)
        return game


def carried_over(match: Match) -> SeatOptionsByKey:
    """What a rematch would change, as when Durak's loser deals."""
    game, losers = running.snapshot(match.referee.game), match.standing.losers
    if losers is None or not match.referee.dealer.deals:
        return {}
    game.losers = list(losers)
    options, keys = game.rematch(), match.charter.keys
    seats = {name: options.get(name) for name in _seat_options(type(game))}
    return {n: keys[s] for n, s in seats.items() if isinstance(s, int) and s < len(keys)}


def is_as_shown(charter: Charter, shown: TableInfo) -> bool:
    """People come and go, so an option whose value is a seat can't be promised."""
    if (charter.game, charter.rules) != (shown.game, shown.rules) or not charter.has_early_seals:
        return False
    game = find_game(shown.game, shown.rules)
    return _without_seats(game, charter.options) == _without_seats(game, shown.options)


def _seat_options(game: type[Game]) -> list[str]:
    return [option.name for option in game.house_rules if option.numbers_are_seats]


def _without_seats(game: type[Game], options: Options) -> Options:
    return {name: value for name, value in options.items() if name not in _seat_options(game)}
