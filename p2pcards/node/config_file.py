"""This module reads a node's TOML file, and reports every mistake with its key and line."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from p2pcards.bots.spec import anchored, lies_in
from p2pcards.defaults import DEFAULT_GAME
from p2pcards.errors import BadInput
from p2pcards.games.options import settle, with_table_options
from p2pcards.games.registry import fewest_seats, find_game, working_games
from p2pcards.match.charter import MAX_SEATS
from p2pcards.names import checked_name
from p2pcards.net.interfaces import check_interface
from p2pcards.node.config import DEFAULT_BOT, NO_BOT, Hosting, Joining, NodeConfig, table_terms
from p2pcards.node.toml_file import Kind, Section, read_toml, spelling
from p2pcards.peer import check_bot
from p2pcards.text import Text
from p2pcards.text.safety import MAX_NAME, made_plain


def _whole(least: int, most: int) -> Kind:
    wanted = Text("a whole number from {a} to {b}", a=least, b=most)
    return Annotated[int, msgspec.Meta(ge=least, le=most)], wanted


def _words(longest: int = 4096) -> Kind:
    wanted = Text("text in quotes, of up to {n} characters", n=longest)
    return Annotated[str, msgspec.Meta(min_length=1, max_length=longest)], wanted


_NUMBER: Kind = Annotated[float, msgspec.Meta(ge=0)], Text("a number, 0 or more")
_OPTIONS: Kind = dict[str, bool | int | str], Text('like { variant = "perevodnoy" }')
_SECTIONS: Kind = list[dict[str, Any]] | dict[str, Any], Text("a section in double brackets")

_NODE = {
    **dict.fromkeys(("home", "out", "interface"), _words()),
    **dict.fromkeys(("delay", "patience", "forfeit_after", "keep_days"), _NUMBER),
    **dict.fromkeys(("table", "join"), _SECTIONS),
    "name": _words(MAX_NAME),
    "port": _whole(0, 65535),
    "log": (Literal["text", "json"], Text('"text" or "json"')),
    **dict.fromkeys(("phones", "standings"), (bool, Text("true or false"))),
    "max_tables": _whole(1, 1000),
}
_SHARED = {"game": _words(), "bot": _words(), "seats": _whole(2, MAX_SEATS), "options": _OPTIONS}
_JOIN = _SHARED | {"host": _words()}
_TABLE = _SHARED | {
    "preset": _words(),
    "bots": _whole(0, MAX_SEATS - 2),
    "games": _whole(1, 10**6),
    "open": _whole(1, 64),
}

_BELONGS_AT_THE_TOP = Text(
    "It is a setting of the whole node. Move it above the first [[table]] or [[join]]."
)
_BELONGS_IN_A_SECTION = Text("It describes a table. Put it below a [[table]] or [[join]] line.")


def read_config(path: Path) -> NodeConfig:
    top, document = read_toml(path)
    of_a_table = [*_TABLE, *_JOIN, *_option_names()]
    values = top.read(document, _NODE, dict.fromkeys(of_a_table, _BELONGS_IN_A_SECTION))
    for key in ("home", "out"):
        if key in values:
            with top.blaming(key):
                values[key] = path.parent / _expanded(values[key])
    if "name" in values:
        with top.blaming("name"):
            values["name"] = checked_name(values["name"])
    if "interface" in values:
        with top.blaming("interface"):
            check_interface(values["interface"])
    tables = tuple(_hosting(*each, path.parent) for each in top.sections("table", values))
    joins = tuple(_joining(*each, path.parent) for each in top.sections("join", values))
    return NodeConfig(tables, joins, **values)


def _expanded(path: str) -> Path:
    try:
        os.fsencode(path)
        return Path(path).expanduser()
    except UnicodeError:
        raise BadInput(
            "This system's locale can't spell that path. Set LANG=C.UTF-8, or choose another."
        ) from None
    except RuntimeError:
        raise BadInput(
            "There is no home folder for {user}. Write the whole path.",
            user=made_plain(Path(path).parts[0], 40),
        ) from None


def _hosting(section: Section, given: Mapping[str, Any], folder: Path) -> Hosting:
    values = section.read(given, _TABLE, _misplaced_in_a_section())
    with section.blaming("game"):
        game = find_game(values.get("game", DEFAULT_GAME))
    with section.blaming("bot"):
        bot = NO_BOT if values.get("bot") == NO_BOT else _bot(values, folder)
    with section.blaming("seats"):
        game(values.get("seats", game.seat_counts[0]))
    with section.blaming("preset"):
        options = dict(game.preset(values["preset"])) if "preset" in values else {}
    with section.blaming("options"):
        options |= _options(values)
        seats = values.get("seats", fewest_seats(game, options))
        game(seats, options)
    with section.blaming("bots"):
        terms = table_terms(
            game.name, seats, options, values.get("games", 1), values.get("bots", 0), bot
        )
    return Hosting(terms, bot, values.get("open", 1))


def _joining(section: Section, given: Mapping[str, Any], folder: Path) -> Joining:
    values = section.read(given, _JOIN, _misplaced_in_a_section())
    with section.blaming("options"):
        values["options"] = _options(values)
    with section.blaming("bot"):
        values["bot"] = _bot(values, folder)
    if "game" in values:
        with section.blaming("game"):
            game = find_game(values["game"])
        with section.blaming("options"):
            settle(with_table_options(game.house_rules), values["options"])
    return Joining(**values)


def _bot(values: Mapping[str, Any], folder: Path) -> str:
    """Return a section's bot, looked for beside the file and then in the working folder."""
    bot: str = values.get("bot", DEFAULT_BOT)
    if lies_in(bot, folder):
        bot = anchored(bot, folder)
    check_bot(bot)
    return bot


def _options(values: Mapping[str, Any]) -> dict[str, int | str]:
    options = {}
    for name, value in values.get("options", {}).items():
        if spelling(name) in _NODE and name.lower() not in _option_names():
            raise BadInput("{key}: {advice}", key=spelling(name), advice=_BELONGS_AT_THE_TOP)
        if isinstance(value, bool):
            value = "yes" if value else "no"
        options[name.lower()] = value
    return options


def _misplaced_in_a_section() -> dict[str, Text]:
    advice = dict.fromkeys(_NODE, _BELONGS_AT_THE_TOP)
    for name in _option_names():
        advice[spelling(name)] = Text(
            "It is one of the options. Write: options = { {option} = ... }", option=name
        )
    return advice


def _option_names() -> set[str]:
    house_rules = [option for game in working_games() for option in game.house_rules]
    return {option.name for option in with_table_options(house_rules)}
