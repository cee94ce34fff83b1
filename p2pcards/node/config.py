"""This module defines a headless node's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from p2pcards.errors import BadInput
from p2pcards.games.registry import find_game
from p2pcards.table import TableInfo, Terms

DEFAULT_BOT = "search"
NO_BOT = "none"
"""In place of a bot's name, this means that the node hosts the table and holds no seat."""


@dataclass(frozen=True)
class Hosting:
    """A `Hosting` describes a kind of table that a node keeps open."""

    terms: Terms
    bot: str = DEFAULT_BOT
    open: int = 1
    """So many such tables wait for players at any time."""


@dataclass(frozen=True)
class Joining:
    """A `Joining` says at which other peers' tables a node sits down. None matches anything."""

    game: str | None = None
    host: str | None = None
    seats: int | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    bot: str = DEFAULT_BOT

    def matches(self, table: TableInfo) -> bool:
        host = table.host.name.casefold()
        return (
            self.game in (None, table.game)
            and self.seats in (None, table.seats)
            and (self.host is None or self.host.casefold() == host)
            and all(
                str(_value_at(table, key)).lower() == str(value).lower()
                for key, value in self.options.items()
            )
        )


def _value_at(table: TableInfo, option: str) -> object:
    """A table on an older version of the rules leaves later options out: they have the default."""
    if option in table.options:
        return table.options[option]
    try:
        house_rules = find_game(table.game).house_rules
    except BadInput:
        return None
    return next((each.values[0] for each in house_rules if each.name == option), None)


@dataclass(frozen=True)
class NodeConfig:
    """A `NodeConfig` holds all of a node's settings, with its tables to host and to join."""

    tables: tuple[Hosting, ...] = ()
    joins: tuple[Joining, ...] = ()
    home: Path | None = None
    name: str | None = None
    interface: str | None = None
    port: int | None = None
    out: Path | None = None
    log: Literal["text", "json"] = "text"
    delay: float = 0
    patience: float = 600
    forfeit_after: float | None = None
    max_tables: int = 20
    keep_days: float | None = None
    phones: bool = False
    standings: bool = False


def table_terms(
    game: str, seats: int, options: Mapping[str, object], games: int, bots: int, bot: str
) -> Terms:
    """`bots` sit beside the node's own seat, which is a bot too unless it is `NO_BOT`."""
    if bot == NO_BOT:
        others = (DEFAULT_BOT,) * bots
        terms = Terms(game, seats, options, games, others, evening="bots leave", host_plays=False)
        terms.check()
        return terms
    if bots > seats - 2 >= 0:
        raise BadInput("That leaves no seat for a guest. Add seats, or take fewer bots.")
    terms = Terms(game, seats, options, games, (bot,) * bots)
    terms.check()
    return terms
