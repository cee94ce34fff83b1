"""Reads a node's TOML file. Every mistake is reported with its key and line."""

import codecs
import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games.options import TABLE_OPTIONS, settle
from p2pcards.games.registry import DEFAULT_GAME, find_game
from p2pcards.match.charter import MAX_SEATS
from p2pcards.net.interfaces import check_interface
from p2pcards.node.config import DEFAULT_BOT, Hosting, Joining, NodeConfig, table_terms
from p2pcards.peer import check_bot
from p2pcards.text import Text
from p2pcards.text.safety import MAX_NAME, made_plain

_MAX_BYTES = 1 << 20

_Kind = tuple[Any, Text]
"""A type to convert to, and how to ask for it."""


def _whole(least: int, most: int) -> _Kind:
    wanted = Text("a whole number from {a} to {b}", a=least, b=most)
    return Annotated[int, msgspec.Meta(ge=least, le=most)], wanted


def _words(longest: int = 4096) -> _Kind:
    wanted = Text("text in quotes, of up to {n} characters", n=longest)
    return Annotated[str, msgspec.Meta(min_length=1, max_length=longest)], wanted


_NUMBER: _Kind = Annotated[float, msgspec.Meta(ge=0)], Text("a number, 0 or more")
_OPTIONS: _Kind = dict[str, int | str], Text('like { variant = "perevodnoy" }')
_SECTIONS: _Kind = list[dict[str, Any]] | dict[str, Any], Text("a section in double brackets")

_NODE = {
    **dict.fromkeys(("home", "out", "interface"), _words()),
    **dict.fromkeys(("delay", "patience", "keep_days"), _NUMBER),
    **dict.fromkeys(("table", "join"), _SECTIONS),
    "name": _words(MAX_NAME),
    "port": _whole(0, 65535),
    "log": (Literal["text", "json"], Text('"text" or "json"')),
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


def read_config(path: Path) -> NodeConfig:
    text = _read_text(path)
    try:
        document = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadInput(
            "{path} is not valid TOML: {cause}. Text needs straight quotes, and a Windows path "
            "single ones.",
            path=str(path),
            cause=made_plain(str(error)),
        ) from None
    top = _Section(path, text.split("\n"), "", 0)
    values = top.read(document, _NODE)
    for key in {"home", "out"} & values.keys():
        values[key] = path.parent / Path(values[key]).expanduser()
    if "interface" in values:
        with top.blaming("interface"):
            check_interface(values["interface"])
    tables = tuple(_hosting(*each) for each in top.sections("table", values))
    joins = tuple(_joining(*each) for each in top.sections("join", values))
    return NodeConfig(tables, joins, **values)


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            raise BadInput("{path} is too large to be a node's settings.", path=str(path))
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return re.sub(r"\r\n?", "\n", data.decode("utf-16" if wide else "utf-8-sig"))
    except OSError as error:
        raise BadInput(
            "Can't read {path}: {cause}.", path=str(path), cause=error.strerror
        ) from None
    except UnicodeError:
        raise BadInput("{path} is not UTF-8 text. Save it as UTF-8.", path=str(path)) from None


def _spelling(key: str) -> str:
    return key.strip(" \t\"'").lower().replace("-", "_")


class _Section:
    """The top of the file, or one ``[[table]]`` or ``[[join]]``. tomllib keeps no line numbers."""

    def __init__(self, path: Path, lines: list[str], name: str, index: int) -> None:
        self._path, self._lines, self._name, self._index = path, lines, name, index

    def read(self, given: Mapping[str, Any], kinds: Mapping[str, _Kind]) -> dict[str, Any]:
        values = {}
        for typed, value in given.items():
            key = _spelling(typed)
            with self.blaming(key):
                if key not in kinds:
                    close = difflib.get_close_matches(key, kinds, n=1) or sorted(kinds)
                    raise BadInput("No such key here. Try: {choices}.", choices=", ".join(close))
                if key in values:
                    raise BadInput("It is given twice, in different spellings. Keep one.")
                kind, wanted = kinds[key]
                try:
                    folded = (
                        value.lower() if key in ("log", "game") and type(value) is str else value
                    )
                    values[key] = msgspec.convert(folded, kind, strict=False)
                except msgspec.ValidationError:
                    raise BadInput("It must be {wanted}.", wanted=wanted) from None
        return values

    def sections(self, name: str, values: dict[str, Any]) -> Iterator[tuple["_Section", Any]]:
        found = values.pop(name, [])
        for index, given in enumerate(found if isinstance(found, list) else [found]):
            yield _Section(self._path, self._lines, name, index), given

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except P2PCardsError as error:
            raise BadInput(
                "{path}, line {line}, {key}: {cause}",
                path=str(self._path),
                line=self._line_of(key),
                key=made_plain(key, 40),
                cause=error.text,
            ) from None

    def _line_of(self, key: str) -> int:
        """Where the key stands in this section, or else where the section starts."""
        inside, met, start = not self._name, 0, 1
        for number, line in enumerate(self._lines, start=1):
            if header := re.match(r"\s*\[+([^\]]*)\]", line):
                name, _, nested = _spelling(header[1]).partition(".")
                if key == (nested if inside and self._name else name) and (
                    inside or not self._name
                ):
                    return number
                if not nested:
                    met += name == self._name
                    inside = name == self._name and met == self._index + 1
                    start = number if inside else start
            elif inside and _spelling(re.split("[=.]", line)[0]) == key:
                return number
        return start


def _hosting(section: _Section, given: Mapping[str, Any]) -> Hosting:
    values = section.read(given, _TABLE)
    with section.blaming("game"):
        game = find_game(values.get("game", DEFAULT_GAME))
    with section.blaming("bot"):
        check_bot(bot := values.get("bot", DEFAULT_BOT))
    with section.blaming("seats"):
        game(seats := values.get("seats", game.seat_counts[0]))
    with section.blaming("preset"):
        options = dict(game.preset(values["preset"])) if "preset" in values else {}
    with section.blaming("options"):
        options |= {key.lower(): value for key, value in values.get("options", {}).items()}
        game(seats, options)
    with section.blaming("bots"):
        terms = table_terms(
            game.name, seats, options, values.get("games", 1), values.get("bots", 0), bot
        )
    return Hosting(terms, bot, values.get("open", 1))


def _joining(section: _Section, given: Mapping[str, Any]) -> Joining:
    values = section.read(given, _JOIN)
    values["options"] = {key.lower(): value for key, value in values.get("options", {}).items()}
    with section.blaming("bot"):
        check_bot(values.get("bot", DEFAULT_BOT))
    if "game" in values:
        with section.blaming("game"):
            game = find_game(values["game"])
        with section.blaming("options"):
            settle([*game.house_rules, *TABLE_OPTIONS], values["options"])
    return Joining(**values)
