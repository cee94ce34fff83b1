"""This module covers what a game may bring besides rules: phrases, bots, boards and translations.

Code is named, as ``".module:function"``, and imported only when it is used, so that loading a
game's rules stays quick. A game's author can get any of it wrong, and that must cost no more than
the part itself: each user of a part has a plain one to fall back on.
"""

import functools
import importlib
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from p2pcards.cards import Card
from p2pcards.games.contract import Game
from p2pcards.games.options import Options


@dataclass(frozen=True, kw_only=True)
class Extras:
    """`Extras` name a game's optional parts.

    Set one as your game's ``extras``, and see ``docs/writing-a-game.md``.

    Modules and folders are relative to the package in which the game's class is defined.
    """

    blurb: str = ""
    """This is one line for the lobby."""
    emblem: Sequence[str] = ()
    """These cards are shown on the game's tile in the lobby."""
    about_presets: Mapping[str, str] = field(default_factory=dict)
    """This gives each of the game's presets a line for the lobby."""
    result: str = ""
    """This says who lost, with ``{seat}`` for their names and ``{n}`` for how many they are."""
    consolations: Sequence[str] = ()
    """One of these kind words for the loser is shown under the result."""
    loss: str = ""
    """This heads the column of losses in an evening's score."""
    synonyms: Mapping[str, str] = field(default_factory=dict)
    """These are other words that a player may type, each with its verb."""
    primary: Sequence[str] = ()
    """These verbs' buttons stand out."""
    mild: Sequence[str] = ()
    """A timeout move uses these verbs, the first for preference."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """This gives verbs the capital letter that plays each in the page."""
    absent: Mapping[str, Options] = field(default_factory=dict)
    """This gives verbs the options under which a table lacks them, so that no help lists them."""
    numbered_courts: bool = False
    """If this is set, a player may have J, Q and K shown as 8, 9 and 10."""

    greedy: str = ""
    """This names ``choose(view, rng)``, the normal bot."""
    search: str = ""
    """This names ``choose(view, rng)``, the hard bot."""
    expert: str = ""
    """This names ``choose(view, rng)``, the strongest bot."""
    values: str = ""
    """This names ``values(view, rng)``: each of ``view.legal`` with its chance of not losing."""
    reasons: str = ""
    """This names ``reason(view, better, worse)``: a `Text` on why one move is better, or None."""
    training: str = ""
    """This names ``Encoding(seats, options)``, the game as numbers for ``p2pcards.rl``."""
    rulebook: str = ""
    """This names ``paragraphs(options, tr)``, a table's own rules in place of the summary."""
    lessons: str = ""
    """This names ``lessons()``, a list of `Lesson`. The first is offered to a newcomer."""
    solver: str = ""
    """This names ``outcomes(view, effort)``, which proves endings. Puzzles are made with it."""
    terminal: str = ""
    """This names ``board(view, tr)``, which gives the lines of the terminal's board."""
    replay: str = ""
    """This names ``scene(frame, tr)``, which gives a replay's `Scene`."""
    ahead: str = ""
    """This names ``chance(game, seat, hand)``, which gives a `Chance` to choose early, or None."""
    details: str = ""
    """This names ``details(game, tr)``: JSON for the page's board, beyond `Game.table`."""

    places: str = ""
    """This names ``places(game)``, a number for each seat at the end. The lowest is the best."""

    page: str = ""
    """This folder has ``board.js``, and perhaps ``board.css``."""
    translations: str = ""
    """This folder has ``ru.json``."""

    def __post_init__(self) -> None:
        """The lobby shows every game at once, so a wrong value must stop here."""
        for card in self.emblem:
            Card(card)
        strings = [getattr(self, each.name) for each in fields(self) if each.type is str]
        strings += [*self.primary, *self.mild, *self.consolations]
        strings += [*self.synonyms.keys(), *self.synonyms.values(), *self.about_presets.values()]
        strings += [*self.keys.keys(), *self.keys.values(), *self.absent.keys()]
        strings += [name for options in self.absent.values() for name in dict(options)]
        for value in strings:
            if not isinstance(value, str):
                raise TypeError(f"its Extras has {value!r} where a string belongs")


PLAIN = Extras(
    synonyms={"бито": "pass", "done": "pass", "throw": "attack", "call": "accept"},
    primary=("stay", "accept"),
    mild=("pass",),
    keys={"take": "T", "pass": "P"},
)
"""A game that declares no extras has these. Plug-ins written for 1.0 rely on it."""


def extras_of(game: type[Game]) -> Extras:
    """An older plug-in may use the name for something else, so only an `Extras` counts.

    It is not inherited, since a parent's bots and boards don't know a subclass's rules.
    """
    declared = vars(game).get("extras")
    if isinstance(declared, Extras):
        return declared
    return PLAIN


def function_of(game: type[Game], reference: str) -> Callable[..., Any]:
    """Import what ``".module:function"`` names."""
    module, _, name = reference.partition(":")
    package = sys.modules[game.__module__].__package__
    function: Callable[..., Any] = getattr(importlib.import_module(module, package), name)
    return function


def folder_of(game: type[Game], name: str) -> Path:
    """Return a folder strictly inside the game's package. Any other raises ValueError."""
    module = sys.modules[game.__module__]
    if not module.__package__ or not module.__file__:
        # Beside a lone module lie all the other installed packages.
        raise ValueError("only a package can have folders, and this game is a lone module")
    package = Path(module.__file__).parent.resolve()
    folder = (package / name).resolve()
    if package not in folder.parents or not folder.is_dir():
        raise ValueError(f"{name} is not a folder inside the game's package")
    return folder


def report_broken(game: type[Game], part: str, error: Exception) -> None:
    """Warn of a broken part by the error's type alone, since its words might name a hidden card."""
    _warn_once(game.name, part, type(error).__name__)


@functools.cache
def _warn_once(game: str, part: str, cause: str) -> None:
    import logging  # Slow to import, and rarely needed.

    logging.getLogger("p2pcards").warning(
        "The game %s goes without its %r, which failed (%s). Its author can see why with "
        "check_game.",
        game,
        part,
        cause,
    )
