"""This module reads TOML as people type it, and traces each mistake to its key and line."""

import bisect
import codecs
import difflib
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.node.toml_slips import advice_on
from p2pcards.text import Text
from p2pcards.text.causes import cause_of
from p2pcards.text.safety import made_plain

MAX_BYTES = 128 * 1024
MAX_DOTS = 64
"""This limits a line's dots. tomllib's memory grows with the square of a dotted key's length."""
_LONGEST_STATEMENT = 64
"""If a statement has more lines than this, the line of a mistake may be misjudged."""

Kind = tuple[Any, Text]
"""A kind is a type to convert to, and the words that ask for it."""


def read_toml(path: Path) -> tuple["Section", dict[str, Any]]:
    """Return the top section of the file, and all that the file holds."""
    text = _read_text(path)
    lines = text.split("\n")
    for number, line in enumerate(lines, start=1):
        if line.count(".") > MAX_DOTS and not line.lstrip().startswith("#"):
            raise BadInput(
                "{path}, line {line} has over {most} dots, which no setting needs. Shorten it.",
                path=str(path),
                line=number,
                most=MAX_DOTS,
            )
    try:
        return Section(path, lines, "", 0), tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line_number, column = _place_of(str(error), lines)
        raise BadInput(
            "{path} is not valid TOML at line {line}, column {n}. {advice}",
            path=str(path),
            line=line_number,
            n=column,
            advice=advice_on(lines[line_number - 1], column, str(error)),
        ) from None
    except (ValueError, RecursionError):
        raise BadInput(
            "{path} has a number with too many digits, or too many brackets. Shorten it.",
            path=str(path),
        ) from None


def _place_of(complaint: str, lines: list[str]) -> tuple[int, int]:
    """Return the line and the column of a complaint, each from 1."""
    if place := re.search(r"line (\d+), column (\d+)\)$", complaint):
        return int(place[1]), int(place[2])
    # It reached the end of the file, so the last statement was never finished.
    whole, _ = _whole_statements(lines, len(lines))
    line = min(whole + 1, len(lines))
    return line, len(lines[line - 1]) + 1


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadInput(
                "{path} is over {most} kB, too large to be a node's settings. Check the path.",
                path=str(path),
                most=MAX_BYTES >> 10,
            )
        wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return re.sub(r"\r\n?", "\n", data.decode("utf-16" if wide else "utf-8-sig"))
    except OSError as error:
        raise BadInput(
            "Can't read {path}: {cause}.", path=str(path), cause=cause_of(error)
        ) from None
    except UnicodeError:
        raise BadInput("{path} is not UTF-8 text. Save it as UTF-8.", path=str(path)) from None


def spelling(key: str) -> str:
    return key.strip(" \t\"'").lower().replace("-", "_")


class Section:
    """A `Section` reads the top of the file, or one ``[[table]]`` or ``[[join]]``, key by key."""

    def __init__(self, path: Path, lines: list[str], name: str, index: int) -> None:
        self._path, self._lines, self._name, self._index = path, lines, name, index

    def read(
        self, given: Mapping[str, Any], kinds: Mapping[str, Kind], misplaced: Mapping[str, Text]
    ) -> dict[str, Any]:
        """Check and convert the values. `misplaced` has advice for keys that belong elsewhere."""
        values = {}
        for typed, value in given.items():
            key = spelling(typed)
            with self.blaming(key):
                if key not in kinds and key in misplaced:
                    raise BadInput(misplaced[key])
                if key not in kinds:
                    close = difflib.get_close_matches(key, kinds, n=1) or sorted(kinds)
                    raise BadInput("No such key here. Try: {choices}.", choices=", ".join(close))
                if key in values:
                    raise BadInput("It is given twice, in different spellings. Keep one.")
                if key in ("log", "game") and isinstance(value, str):
                    value = value.lower()
                if key in ("name", "bot") and isinstance(value, str):
                    value = value.strip()
                values[key] = _converted(value, kinds[key])
        return values

    def sections(self, name: str, values: dict[str, Any]) -> Iterator[tuple["Section", Any]]:
        found = values.pop(name, [])
        for index, given in enumerate(found if isinstance(found, list) else [found]):
            yield Section(self._path, self._lines, name, index), given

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
        """Return the key's line in this section, or else the line where the section starts."""
        with_the_key = _first_line(self._lines, lambda top: key in (self._keys_in(top) or ()))
        return with_the_key or _first_line(self._lines, lambda top: self._keys_in(top) is not None)

    def _keys_in(self, top: Mapping[str, Any]) -> list[str] | None:
        """Return this section's keys in a document that may be cut short, or None before it."""
        if not self._name:
            return list(map(spelling, top))
        found: Any = next((top[typed] for typed in top if spelling(typed) == self._name), [])
        sections = found if isinstance(found, list) else [found]
        return list(map(spelling, sections[self._index])) if self._index < len(sections) else None


def _first_line(lines: list[str], has_it: Callable[[Mapping[str, Any]], bool]) -> int:
    """Return the first line of the statement after which `has_it` holds, or 0 if it never does.

    tomllib keeps no line numbers, so it is given longer and shorter starts of the file.
    """
    counts = range(1, len(lines) + 1)
    before = bisect.bisect_left(counts, True, key=lambda n: has_it(_whole_statements(lines, n)[1]))
    return _whole_statements(lines, before)[0] + 1 if before < len(lines) else 0


def _whole_statements(lines: list[str], count: int) -> tuple[int, Mapping[str, Any]]:
    """Return how many of the first `count` lines make whole statements, and what those hold."""
    for fewer in range(count, max(count - _LONGEST_STATEMENT, -1), -1):
        with suppress(tomllib.TOMLDecodeError):
            return fewer, tomllib.loads("\n".join(lines[:fewer]))
    return count, {}


def _converted(value: object, kind: Kind) -> Any:
    if isinstance(value, str) and re.search("[\x00-\x1f]", value):
        raise BadInput(
            "It holds a control character: in double quotes, \\t is a tab and \\n a new line. "
            "Put a Windows path in single quotes."
        )
    try:
        return msgspec.convert(value, kind[0], strict=False)
    except msgspec.ValidationError:
        raise BadInput("It must be {wanted}.", wanted=kind[1]) from None
