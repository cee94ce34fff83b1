"""This module imports someone's Python bot into this process."""

import importlib
import importlib.util
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType, TracebackType

from p2pcards.bots.neighbours import Neighbours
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
            self._neighbours = _neighbours_of(spec)
            with self._neighbours.swapped_in():
                module = _import(spec.source)
                default = "choose" if hasattr(module, "choose") else "Bot"
                found = getattr(module, spec.attribute or default, None)
                bot = found() if isinstance(found, type) else found
        except (Exception, SystemExit) as error:
            if isinstance(spec.source, Path):
                _check_encoding(spec.source)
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
        with self._neighbours.swapped_in():
            move: Move | str = self._choose(view)
        return move

    def ended(self, view: View) -> None:
        if self._ended:
            with self._neighbours.swapped_in():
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


def _check_encoding(file: Path) -> None:
    """Refuse a file that Python can't decode, whose own words for that are of bytes."""
    try:
        with suppress(OSError):
            importlib.util.decode_source(file.read_bytes())
    except (SyntaxError, UnicodeError):
        raise BadInput(
            "{path} is not UTF-8 text. Save it as UTF-8.", path=label(str(file))
        ) from None


def _described(error: BaseException) -> str:
    """Give the error's type and words, and the line of the bot's code that led to it."""
    said = f"{type(error).__name__}: {error}"
    frames = own_frames(error)
    if frames is None:
        return said
    return f"{Path(frames.tb_frame.f_code.co_filename).name}:{frames.tb_lineno}: {said}"


def _neighbours_of(spec: Python) -> Neighbours:
    """A file may import what lies beside it, and a module may lie in the bot's working folder."""
    if isinstance(spec.source, Path):
        return Neighbours(spec.source.parent, [_module_name(spec.source)])
    return Neighbours(spec.folder.resolve(), [])


def _module_name(file: Path) -> str:
    return f"p2pcards_bot_{file.stem}"


def _import(source: Path | str) -> ModuleType:
    if isinstance(source, str):
        return importlib.import_module(source)
    # Left to choose a loader, Python would have none for MINE.PY.
    loader = SourceFileLoader(_module_name(source), str(source))
    found = importlib.util.spec_from_file_location(loader.name, source, loader=loader)
    assert found is not None
    module = sys.modules[found.name] = importlib.util.module_from_spec(found)
    loader.exec_module(module)
    return module
