"""This module chooses the next match's options for the host, and checks them for each seat."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from p2pcards.errors import BadInput
from p2pcards.games import engine
from p2pcards.games.contract import Game
from p2pcards.games.extras import report_broken
from p2pcards.games.options import Options
from p2pcards.games.registry import find_game
from p2pcards.games.versions import as_chartered
from p2pcards.match.charter import MAX_SEATS
from p2pcards.table.frames import ScheduledMatch, TableInfo
from p2pcards.table.play.match import Match
from p2pcards.table.saved_seat import SavedSeat


class Rules:
    """`Rules` holds a table's game and options for each number of seats that they allow."""

    def __init__(self, info: TableInfo) -> None:
        self._game = find_game(info.game, info.rules)
        self._games: dict[int, Game] = {}
        # Where people come and go, the seat that an option names may not exist.
        loose = [_without_seats(self._game, info.options)] if info.is_evening else []
        for seats in self._game.seat_counts:
            for options in (info.options, *loose):
                with suppress(BadInput):
                    if seats <= MAX_SEATS and seats not in self._games:
                        self._games[seats] = self._game(seats, options)

    def allows(self, seats: int) -> bool:
        return seats in self._games

    def chairs_for(self, people: int) -> int:
        """Return how many of so many people can play, or else the fewest that the game takes."""
        return max((seats for seats in self._games if seats <= people), default=min(self._games))

    def for_seats(self, seats: int) -> Game:
        return self._games[seats]

    def after(self, last: Match | None, keys: Sequence[bytes]) -> tuple[Game, bytes | None]:
        """Return the next game for these seats, and the match whose rematch it is, if any."""
        game = self._games[len(keys)]
        rematch = last and rematch_of(last)
        if not (last and rematch):
            return game, None
        if last.charter.keys == list(keys) and last.standing.verdict == "fair":
            return rematch, last.id
        # Other people sit here now, so only a seat can be carried over: it goes with its player.
        seats = {name: rematch.options.get(name) for name in _seat_options(self._game)}
        holders = {n: last.charter.keys[s] for n, s in seats.items() if isinstance(s, int)}
        carried = {name: keys.index(key) for name, key in holders.items() if key in keys}
        with suppress(BadInput):
            return self._game(len(keys), game.options | carried), None
        return game, None


def rematch_of(match: Match) -> Game | None:
    """Return the game that follows a match between the same seats, if that has a result."""
    game, losers = engine.snapshot(match.referee.game), match.standing.losers
    if losers is None:
        return None
    game.losers = list(losers)  # After a concession, the rules don't know them.
    try:
        return type(game)(game.seats, game.rematch())
    except Exception as error:  # A plug-in's mistake costs only what it would have changed.
        report_broken(type(game), "rematch", error)
        return type(game)(game.seats, game.options)


def is_as_agreed(
    scheduled: ScheduledMatch,
    saved_seat: SavedSeat,
    last: Match | None,
    relays: Collection[bytes],
    is_lent: bool,
) -> bool:
    """Say whether our seat may sign this charter. `last` is our last match, under the same terms.

    Every charter that a seat signs has passed through here.
    """
    charter, shown = scheduled.charter, saved_seat.shown
    if not (
        saved_seat.is_ready and saved_seat.member in charter.members and charter.table == shown.id
    ):
        return False
    device = charter.devices[charter.members.index(saved_seat.member)]
    may_share = is_lent or saved_seat.invite.host == saved_seat.member.key
    if not {*charter.relays} <= {*relays} or (charter.devices.count(device) > 1 and not may_share):
        return False

    follows = scheduled.follows
    is_rematch = last is not None and (follows, charter.keys) == (last.id, last.charter.keys)
    if last and is_rematch and (game := rematch_of(last)):
        return charter.terms == (game.name, *as_chartered(type(game), game.options))
    if (charter.game, charter.rules) != (shown.game, shown.rules):
        return False
    if shown.is_evening:
        rules = find_game(shown.game, shown.rules)
        return _without_seats(rules, charter.options) == _without_seats(rules, shown.options)
    is_the_first = saved_seat.match is None and len(charter.members) <= shown.seats
    return is_the_first and charter.options == shown.options


def _seat_options(game: type[Game]) -> list[str]:
    return [option.name for option in game.house_rules if option.numbers_are_seats]


def _without_seats(game: type[Game], options: Options) -> Options:
    return {name: value for name, value in options.items() if name not in _seat_options(game)}
