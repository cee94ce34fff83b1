"""Finds games, ours and other packages', through the ``p2pcards.games`` entry points."""

import functools
from typing import TYPE_CHECKING

from p2pcards.errors import BadInput
from p2pcards.games.contract import Game

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

DEFAULT_GAME = "durak"


@functools.cache
def _entry_points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # Slow to import, and --help needs no game.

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
    except Exception as error:
        raise BadInput(
            "The game {name} is installed but broken ({cause}). Reinstall or remove its package.",
            name=name,
            cause=str(error),
        ) from error
    return game


def find_game(name: str, version: int | None = None) -> type[Game]:
    """The game of this name, with exactly this version of its rules if one is given."""
    if name.lower() not in _entry_points():
        raise BadInput(
            "The game {name} is not installed. Install its package, or choose from: {choices}.",
            name=repr(name[:40]),
            choices=", ".join(game_names()),
        )
    game = _load(name.lower())
    if version not in (None, game.version):
        raise BadInput(
            "That needs version {theirs} of the rules of {name}, and this program has version "
            "{ours}. Upgrade whichever is older.",
            name=game.name,
            theirs=version,
            ours=game.version,
        )
    return game


def seat_count(game: str, seats: int | None) -> int:
    """As many as were asked for, or else the game's fewest."""
    return find_game(game).seat_counts[0] if seats is None else seats


def built_in_games() -> list[type[Game]]:
    return [_load(name) for name, point in _entry_points().items() if _is_ours(point)]


def working_games() -> list[type[Game]]:
    """Every game that loads. A broken plug-in must not hide the others."""
    games = []
    for name in game_names():
        try:
            games.append(find_game(name))
        except BadInput:
            continue
    return games
