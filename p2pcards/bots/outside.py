"""This module runs a bot in a process of its own: someone else's bot, or the expert."""

import errno
import json
import sys
import threading
import weakref
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from p2pcards.bots.pickles import CRASHED, LONGEST_TRACEBACK, further, whole
from p2pcards.bots.program import GRACE, Program
from p2pcards.bots.spec import Command, Python, label, parse
from p2pcards.bots.wants import ENDING, KEEP, WANTS, read_wants
from p2pcards.errors import BadInput, IllegalMove, P2PCardsError
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.text import Text
from p2pcards.text.causes import cause_of

TIME_LIMIT: float = 10
"""A bot has so many seconds for one move."""
START_LIMIT: float = 120
"""A process has so many seconds for its first answer, since it may load a model before that."""
LONGEST_ANSWER = 4096
_LONGEST_FROM_CHILD = LONGEST_ANSWER + 12 * LONGEST_TRACEBACK  # JSON can take 12 bytes a letter.


class BotFault(P2PCardsError):
    """A `BotFault` means that a bot gave no legal move.

    The words name no card, but the attributes may.
    """

    answer: str | None = None
    refusal: IllegalMove | None = None
    traceback: str | None = None


class StartTimeout(BotFault):
    """A `StartTimeout` means that a bot's new process gave no first answer in time."""

    def __init__(self, name: str, seconds: float) -> None:
        super().__init__(
            Text(
                "The bot {name} gave no first answer in {n} {n|second|seconds}.",
                name=name,
                n=round(seconds),
            )
        )


class Outside:
    """An `Outside` bot runs in a child process, with a time limit on each move.

    The process starts at the first move, and afresh after each `BotFault`.
    """

    def __init__(self, spec: str, seed: int | None = None, *, quiet: bool = False) -> None:
        """With `quiet` the bot's standard error, where it may print its hand, is dropped."""
        found = parse(spec)
        self._name, self._quiet = label(spec), quiet
        self._speaks_json = isinstance(found, Command)
        if isinstance(found, Command):
            self._program = found.words, found.folder, LONGEST_ANSWER
        else:
            # -P, or else a random.py in the current folder would stand in for the library's.
            child = (sys.executable, "-P", "-m", "p2pcards.bots.child", spec, json.dumps(seed))
            self._program = child, Path(), _LONGEST_FROM_CHILD
        self._running: list[Program] = []  # At most one. A list, to share with the finalizer.
        self._seed = seed
        self._wants: frozenset[str] | None = None  # Unknown until it has answered.
        self._last_view: View | None = None
        self._closed = False
        self._one_question = threading.Lock()
        self._starting_or_stopping = threading.Lock()
        weakref.finalize(self, _stop, self._running, 0)

    @property
    def keeps_running(self) -> bool:
        """Say whether it has asked to play further matches in the same process."""
        return KEEP in (self._wants or ())

    @property
    def may_want_ending(self) -> bool:
        if self._wants is None:  # A Python bot can ask without ever having moved.
            return not self._speaks_json and not self._one_question.locked()
        return ENDING in self._wants

    def next_match(self, seed: int | None) -> None:
        """Ready a kept bot for another match. `seed` is for ``random`` in a Python bot."""
        self._seed, self._last_view = seed, None

    def choose(self, view: View) -> Move:
        with self._one_question:
            notation = self._put(view)
            try:
                return view.checked(notation)
            except IllegalMove as refusal:
                self._halt(grace=0)
                fault = BotFault("The bot {name} answered with no legal move.", name=self._name)
                fault.answer, fault.refusal = notation, refusal
                raise fault from refusal

    def ended(self, view: View) -> None:
        """Show it the final view, if it has asked for that, and wait until it has dealt with it."""
        if self.may_want_ending:
            with self._one_question:
                self._put(view)

    def close(self) -> None:
        """End the bot for good. Another thread may be in `choose`, which then fails."""
        self._closed = True
        self._halt(grace=0 if self._one_question.locked() else GRACE)

    def _put(self, view: View) -> str:
        """Put the view to the bot, and return the notation in its answer."""
        if self._speaks_json:
            question = json.dumps(view.to_json()).encode()
        elif self.keeps_running and self._running and self._last_view and view.due is not None:
            question = further(view, since=self._last_view)
        else:
            question = whole(view, self._seed)
        self._last_view = view
        answer = self._ask(question, START_LIMIT).decode("utf-8-sig", "replace").strip()
        try:
            return self._read(answer)
        except P2PCardsError:
            self._halt(grace=0)
            raise

    def _read(self, answer: str) -> str:
        """Read the move from ``{"move": "take"}``, ``"take"`` or a bare ``take``."""
        if not self._speaks_json and answer.startswith(CRASHED):
            fault = self._crashed()
            fault.traceback = json.loads(answer.removeprefix(CRASHED))
            raise fault
        said: object = answer
        with suppress(ValueError, RecursionError):
            said = json.loads(answer)
        if isinstance(said, list) and not self._speaks_json:
            raise _not_loaded(said)
        if not isinstance(said, dict):
            return str(said)
        if WANTS in said:
            self._grant(said[WANTS])
        return str(said.get("move", answer))

    def _grant(self, wanted: object) -> None:
        kept_running = self.keeps_running
        try:
            self._wants = read_wants(wanted)
        except BadInput as error:
            raise BotFault(
                "The bot {name} asks for something unknown. {why}", name=self._name, why=error.text
            ) from None
        if self.keeps_running and not kept_running:
            # An arena's worker keeps it until exit. It has its second to finish then too.
            weakref.finalize(self, _stop, self._running, GRACE)

    def _crashed(self) -> BotFault:
        return BotFault("The bot {name} crashed, or ended too soon.", name=self._name)

    def _too_slow(self) -> BotFault:
        return BotFault(
            "The bot {name} gave no answer in {n} {n|second|seconds}.",
            name=self._name,
            n=round(TIME_LIMIT),
        )

    def _not_started(self, error: OSError) -> BotFault:
        if error.errno == errno.ENOEXEC:
            return BotFault(
                "The bot {name} is no program for this system. A script needs #! at the very "
                "start, or else its interpreter in the bot's command.",
                name=self._name,
            )
        return BotFault(
            "The bot {name} can't be started ({cause}).", name=self._name, cause=cause_of(error)
        )

    def _ask(self, question: bytes, start_limit: float) -> bytes:
        try:
            with self._starting_or_stopping:
                if self._closed:
                    raise EOFError
                if is_starting := not self._running:
                    self._running.append(Program(*self._program, quiet=self._quiet))
                program = self._running[0]
            return program.ask(question, start_limit if is_starting else TIME_LIMIT)
        except TimeoutError:
            fault = StartTimeout(self._name, start_limit) if is_starting else self._too_slow()
        except EOFError:
            fault = self._crashed()
            if not self._quiet:
                self._halt(GRACE)  # It may still be saying why.
        except OSError as error:
            fault = self._not_started(error)
        self._halt(grace=0)
        raise fault

    def _halt(self, grace: float) -> None:
        with self._starting_or_stopping:
            _stop(self._running, grace)


def check(spec: str, seconds: float) -> None:
    """Raise a clear error if `spec` names no bot.

    A Python one is loaded in a child, to see, and raises `StartTimeout` after so many seconds.
    """
    if isinstance(parse(spec), Python):
        with closing(Outside(spec, quiet=True)) as bot:
            complaint = json.loads(bot._ask(b"", seconds))
        if complaint:
            raise _not_loaded(complaint)


def _not_loaded(complaint: list[Any]) -> BadInput:
    template, values = complaint
    return BadInput(template, **values)


def _stop(running: list[Program], grace: float) -> None:
    if running:
        running.pop().close(grace)
