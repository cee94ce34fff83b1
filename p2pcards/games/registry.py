"""This module finds our games and other packages' through the ``p2pcards.games`` entry points."""

import functools
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

from p2pcards.errors import BadInput, OtherRules
from p2pcards.games.contract import Game
from p2pcards.games.digest import digest_of_rules, is_a_plug_in
from p2pcards.games.versions import versions_of
from p2pcards.text import Text

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_on_trial: ContextVar[type[Game] | None] = ContextVar("on_trial", default=None)


@functools.cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # Slow to import.

    # Ours come first and win a clash of names.
    found: dict[str, EntryPoint] = {}
    points = entry_points(group="p2pcards.games")
    for point in sorted(points, key=lambda p: (not _is_ours(p), p.name)):
        found.setdefault(point.name.lower(), point)
    return found


def _is_ours(point: "EntryPoint") -> bool:
    return point.module.startswith("p2pcards.")


def game_names() -> list[str]:
    return list(_entry_points())


@functools.cache
def _load(name: str) -> type[Game]:
    try:
        game = _entry_points()[name].load()
        if not (isinstance(game, type) and issubclass(game, Game) and game.name == name):
            raise TypeError(f"its entry point is not a Game named {name}")
        if is_a_plug_in(game):
            digest_of_rules(game)  # Now, while its files are still the ones that were imported.
    except Exception as error:
        raise OtherRules(
            "The game {name} is installed but broken ({cause}). Reinstall or remove its package.",
            name=name,
            cause=str(error),
        ) from error
    return game


def find_game(name: str, version: int | None = None) -> type[Game]:
    """Find the game of this name, which must have this version of its rules if one is given."""
    if (on_trial := _on_trial.get()) and on_trial.name == name:
        return on_trial
    if name.lower() not in _entry_points():
        raise OtherRules(
            "The game {name} is not installed. Install its package, or choose from: {choices}.",
            name=repr(name[:40]),
            choices=", ".join(game_names()),
        )
    game = _load(name.lower())
    if version is not None and version not in versions_of(game):
        raise OtherRules(
            "That needs version {theirs} of the rules of {name}, and this program has version "
            "{ours}. Upgrade whichever is older.",
            name=Text(game.title),
            theirs=version,
            ours=versions_of(game)[-1],
        )
    return game


@contextmanager
def as_if_installed(game: type[Game]) -> Iterator[None]:
    """Let `check_game` find this class by its name, which is all that a charter has."""
    token = _on_trial.set(game)
    try:
        yield
    finally:
        _on_trial.reset(token)


def seat_count(game: str, seats: int | None, options: Mapping[str, object] | None) -> int:
    """Return as many seats as were asked for, or else the fewest."""
    return fewest_seats(find_game(game), options) if seats is None else seats


def fewest_seats(game: type[Game], options: Mapping[str, object] | None) -> int:
    """Return the fewest seats that suit these options.

    If none does, making the game will say why.
    """
    # Naming a seat that isn't there is a slip, and no way to ask for a larger table.
    of_seats = {option.name for option in game.house_rules if option.numbers_are_seats}
    rules = {name: value for name, value in (options or {}).items() if name not in of_seats}
    for seats in game.seat_counts if rules else ():
        try:
            game(seats, rules)
        except BadInput:
            continue
        return seats
    return game.seat_counts[0]


def built_in_games() -> list[type[Game]]:
    return [_load(name) for name, point in _entry_points().items() if _is_ours(point)]


def working_entry_points() -> list["EntryPoint"]:
    return [_entry_points()[game.name] for game in working_games()]


def working_games() -> list[type[Game]]:
    """List every game that loads. A broken plug-in must not hide the others."""
    games = []
    for name in game_names():
        try:
            games.append(find_game(name))
        except BadInput:
            continue
    return games
