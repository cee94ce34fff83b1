"""This module imports someone's Python bot into this process."""

import importlib
import importlib.util
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType, TracebackType

from p2pcards.bots.spec import Python, label
from p2pcards.bots.wants import ENDING, WANTS, read_wants
from p2pcards.errors import BadInput
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.text.safety import made_plain

_OUR_SIDE = re.compile(r"(p2pcards|importlib|_frozen_importlib\w*|__main__)(\.|$)")


class Imported:
    """An `Imported` bot wraps a function of a view, an object with ``choose``, or its class."""

    def __init__(self, spec: Python) -> None:
        try:
            module = _import(spec.source, spec.folder)
            default = "choose" if hasattr(module, "choose") else "Bot"
            found = getattr(module, spec.attribute or default, None)
            bot = found() if isinstance(found, type) else found
        except (Exception, SystemExit) as error:
            raise BadInput(
                "The bot {name} can't be loaded ({cause}). Mend it or, if it speaks the line "
                "protocol, give its whole command in quotes.",
                name=label(str(spec.source)),
                cause=made_plain(_described(error)),
            ) from error
        choose = getattr(bot, "choose", bot)
        if not callable(choose):
            raise BadInput(
                "{name} has no bot called {word}. Define a function of that name, which takes a "
                "view and returns a move.",
                name=label(str(spec.source)),
                word=spec.attribute or "choose",
            )
        self._choose = choose
        owner = bot if hasattr(bot, WANTS) else module
        self.wants = read_wants(getattr(owner, WANTS, ()))
        self._ended = ending_hook(bot, module) if ENDING in self.wants else None

    def choose(self, view: View) -> Move | str:
        move: Move | str = self._choose(view)
        return move

    def ended(self, view: View) -> None:
        if self._ended:
            self._ended(view)


def ending_hook(*owners: object) -> Callable[[View], object]:
    """Return the first ``ended`` that any of these has."""
    for owner in owners:
        hook: object = getattr(owner, "ended", None)
        if callable(hook):
            return hook
    raise BadInput('The bot wants the "ending", but has no ended(view). Define it beside choose.')


def own_frames(error: BaseException) -> TracebackType | None:
    """Return the error's traceback from where it enters the bot's code."""
    frames = error.__traceback__
    while frames and _OUR_SIDE.match(frames.tb_frame.f_globals.get("__name__", "")):
        frames = frames.tb_next
    return frames


def _described(error: BaseException) -> str:
    """Give the error's type and words, and the line of the bot's code that led to it."""
    said = f"{type(error).__name__}: {error}"
    frames = own_frames(error)
    if frames is None:
        return said
    return f"{Path(frames.tb_frame.f_code.co_filename).name}:{frames.tb_lineno}: {said}"


def _import(source: Path | str, working_folder: Path) -> ModuleType:
    # A file may import its neighbours, and a module may lie in the current folder.
    folder = str(source.parent) if isinstance(source, Path) else os.path.abspath(working_folder)
    if folder not in sys.path:
        sys.path.append(folder)
    if isinstance(source, str):
        return importlib.import_module(source)
    found = importlib.util.spec_from_file_location(f"p2pcards_bot_{source.stem}", source)
    if found is None or found.loader is None:
        raise ImportError("a Python file's name ends in .py")
    module = sys.modules[found.name] = importlib.util.module_from_spec(found)
    found.loader.exec_module(module)
    return module
