"""This module has the player's preferences. The home keeps them: browser storage is per port."""

from collections.abc import Mapping
from typing import Literal

import msgspec

from p2pcards.bots.ladder import LevelName
from p2pcards.defaults import BOT_SECONDS
from p2pcards.errors import BadInput

Language = Literal["en", "ru"]

_BOT_SECONDS_AT = {"calm": 1.2, "brisk": BOT_SECONDS, "instant": 0}


class LastTable(msgspec.Struct, frozen=True):
    """A `LastTable` is how the player last set a table up, to start the next form from."""

    preset: str
    """This preset was chosen then. Choosing another sets this table aside."""
    seats: int
    options: dict[str, str | int]
    private: bool


class Progress(msgspec.Struct, frozen=True):
    """`Progress` is how far the player has come with one game's lessons and puzzles."""

    was_offered: bool = False
    """The first lesson is offered only once."""
    lessons: list[str] = []
    """These were finished."""
    level: int = 1
    solved: int = 0
    """This counts the puzzles that were solved with no wrong move and no hint."""
    streak: int = 0
    best: int = 0
    searched: list[str] = []
    """These lost matches have been looked through for a puzzle."""


class Settings(msgspec.Struct, frozen=True):
    """`Settings` are the page's preferences. Stored ones that can't be read give the defaults."""

    language: Language | None = None
    """With None, the browser's language is used."""
    level: LevelName = "normal"
    presets: dict[str, str] = {}
    """This has the preset last chosen for each game."""
    tables: dict[str, LastTable] = {}
    """This has the table last opened for each game."""
    pace: Literal["calm", "brisk", "instant"] = "calm"
    sound: bool = True
    pass_by_itself: bool = True
    """Release 1.0's ``auto_pass`` is ignored: it was stored as off even if nobody chose that."""
    sort: Literal["rank", "suit"] = "rank"
    four_colours: bool = False
    numbered_courts: bool = False
    progress: dict[str, Progress] = {}
    """This is by game."""

    @classmethod
    def decode(cls, stored: str | None) -> "Settings":
        try:
            return msgspec.json.decode(stored or "{}", type=cls)
        except (msgspec.DecodeError, ValueError, TypeError):
            return cls()

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        try:
            return msgspec.convert({**msgspec.to_builtins(self), **changes}, Settings)
        except msgspec.ValidationError:
            raise BadInput("That setting can't take that value. Reload the page.") from None

    @property
    def bot_delay(self) -> float:
        return _BOT_SECONDS_AT[self.pace]
