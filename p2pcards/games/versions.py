"""This module says which version of the rules a table plays, and which options its charter names.

A table takes the oldest version that has all of its house rules, and names only the options that
this version had. So a new house rule shuts older programs out of the tables that use it, and of no
others, and the charters that they signed stay valid.
"""

from p2pcards.games.contract import Game
from p2pcards.games.options import CLOCK, Option, Options, Value, with_table_options


def versions_of(game: type[Game]) -> range:
    """Return every version of the game's rules that this program can play and audit."""
    later = [version for option in game.house_rules for version in option.since.values()]
    return range(game.version, max([game.version, *later]) + 1)


def as_chartered(game: type[Game], options: Options) -> tuple[int, dict[str, Value]]:
    """Return the version and the options that a charter, or a table's listing, gives for these."""
    version = game.version
    for option in game.house_rules:
        if option.name in options:
            version = max(version, option.since.get(options[option.name], version))
    too_new = {option.name for option in game.house_rules if _first_version(option) > version}
    if has_table_clock(game) and options.get(CLOCK.name) == "off":
        too_new.add(CLOCK.name)
    return version, {name: value for name, value in options.items() if name not in too_new}


def has_table_clock(game: type[Game]) -> bool:
    return CLOCK in with_table_options(game.house_rules)


def clock_of(game: Game) -> int | None:
    """Return the seconds that a seat has for a move, if the table counts them."""
    seconds = game.options.get(CLOCK.name)
    return seconds if has_table_clock(type(game)) and isinstance(seconds, int) else None


def _first_version(option: Option) -> int:
    """Return the first version in which there was any choice but the default."""
    return min((option.since.get(value, 0) for value in option.values[1:]), default=0)
