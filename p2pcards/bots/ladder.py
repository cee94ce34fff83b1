"""This module lists the built-in bots, weakest first. ``benchmarks/ladder.py`` measures the steps.

Four levels play steadily. Each of the others is the next steady one above it, with lapses.
"""

from dataclasses import dataclass
from typing import Literal

from p2pcards.text import Text

LevelName = Literal[
    "easy",
    "mouse",
    "rabbit",
    "frog",
    "cat",
    "normal",
    "raccoon",
    "fox",
    "hard",
    "bear",
    "tiger",
    "expert",
]


@dataclass(frozen=True)
class Level:
    """A `Level` is one built-in bot, with the animal that stands for it on screens."""

    name: LevelName
    """This is what settings store, and what other peers are told."""
    title: Text
    about: Text
    plays_as: Literal["random", "greedy", "search", "expert"]
    lapses: float = 0
    """It plays this share of its moves in a simpler way."""

    @property
    def animal(self) -> str:
        return self.title.template.lower()

    @property
    def listed(self) -> str:
        """This is its name in a list, with any that bots' authors know it by."""
        has_another = not self.lapses and self.plays_as != self.name
        return f"{self.name} ({self.plays_as})" if has_another else self.name

    @property
    def number(self) -> int:
        return LADDER.index(self) + 1


LADDER = (
    Level("easy", Text("Chick"), Text("Easy. Plays whatever comes to hand."), "random"),
    Level("mouse", Text("Mouse"), Text("Spends good cards, and gives in early."), "greedy", 0.98),
    Level("rabbit", Text("Rabbit"), Text("Hurries, and often pays too much."), "greedy", 0.74),
    Level("frog", Text("Frog"), Text("Leaps before it looks."), "greedy", 0.48),
    Level("cat", Text("Cat"), Text("Knows the basics, and sometimes dozes."), "greedy", 0.22),
    Level("normal", Text("Pig"), Text("Normal. Thrifty, but never plans."), "greedy"),
    Level("raccoon", Text("Raccoon"), Text("Has a plan, but gets distracted."), "search", 0.47),
    Level("fox", Text("Fox"), Text("Cunning, and seldom careless."), "search", 0.2),
    Level("hard", Text("Wolf"), Text("Hard. Counts cards, and looks ahead."), "search"),
    Level("bear", Text("Bear"), Text("Solid, with flashes of brilliance."), "expert", 0.62),
    Level("tiger", Text("Tiger"), Text("Pounces on most mistakes."), "expert", 0.29),
    Level("expert", Text("Owl"), Text("Expert. Reads your hand from your play."), "expert"),
)

_BY_NAME = {
    name: level
    for level in LADDER
    for name in (level.name, level.animal, *([] if level.lapses else [level.plays_as]))
}


def level_called(name: str | None) -> Level | None:
    """Find a level by any of its names, such as ``normal``, ``pig`` and ``greedy``."""
    return _BY_NAME.get((name or "").strip().lower())


def level_name(spec: str | None) -> LevelName | None:
    """Name the level of a built-in bot. Nothing else about a bot is told to other peers."""
    level = level_called(spec)
    return level.name if level else None
