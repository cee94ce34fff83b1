"""Someone else's bot, kept at arm's length in a process of its own."""

import base64
import json
import pickle
import sys
import threading
import weakref
from contextlib import closing, suppress
from pathlib import Path

from p2pcards.bots.program import GRACE, Program
from p2pcards.bots.spec import Command, Python, label, parse
from p2pcards.errors import BadInput, IllegalMove, P2PCardsError
from p2pcards.games.moves import Move
from p2pcards.games.view import View

TIME_LIMIT: float = 10
"""Seconds for one move, starting up included."""
LONGEST_ANSWER = 4096
LONGEST_TRACEBACK = 8000
CRASHED = "crashed "
"""How our own child starts the line that holds a Python bot's traceback."""
_LONGEST_FROM_CHILD = LONGEST_ANSWER + 12 * LONGEST_TRACEBACK  # JSON can take 12 bytes a letter.


class BotFault(P2PCardsError):
    """A bot gave no legal move. The words name no card, but the attributes may."""

    answer: str | None = None
    refusal: IllegalMove | None = None
    traceback: str | None = None


class Outside:
    """Starts its process at the first move, and afresh after each `BotFault`."""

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
        self._closed = False
        self._one_question = threading.Lock()
        self._starting_or_stopping = threading.Lock()
        weakref.finalize(self, _stop, self._running, 0)

    def choose(self, view: View) -> Move:
        if self._speaks_json:
            question = json.dumps(view.to_json()).encode()
        else:
            question = base64.b64encode(pickle.dumps(view))
        with self._one_question:
            answer = self._ask(question).decode("utf-8-sig", "replace").strip()
            try:
                return self._move(answer, view)
            except BotFault:
                self._halt(grace=0)
                raise

    def close(self) -> None:
        """For good. Another thread may be in `choose`, which then fails."""
        self._closed = True
        self._halt(grace=0 if self._one_question.locked() else GRACE)

    def _move(self, answer: str, view: View) -> Move:
        if not self._speaks_json and answer.startswith(CRASHED):
            fault = self._crashed()
            fault.traceback = json.loads(answer.removeprefix(CRASHED))
            raise fault
        notation = _notation(answer)
        try:
            return view.checked(notation)
        except IllegalMove as refusal:
            fault = BotFault("The bot {name} answered with no legal move.", name=self._name)
            fault.answer, fault.refusal = notation, refusal
            raise fault from refusal

    def _crashed(self) -> BotFault:
        return BotFault("The bot {name} crashed, or ended too soon.", name=self._name)

    def _ask(self, question: bytes) -> bytes:
        try:
            with self._starting_or_stopping:
                if self._closed:
                    raise EOFError
                if not self._running:
                    self._running.append(Program(*self._program, quiet=self._quiet))
                program = self._running[0]
            return program.ask(question, TIME_LIMIT)
        except TimeoutError:
            fault = BotFault(
                "The bot {name} gave no answer in {n} {n|second|seconds}.",
                name=self._name,
                n=round(TIME_LIMIT),
            )
        except EOFError:
            fault = self._crashed()
            if not self._quiet:
                self._halt(GRACE)  # It may still be saying why.
        except OSError as error:
            fault = BotFault(
                "The bot {name} can't be started ({cause}).", name=self._name, cause=error.strerror
            )
        self._halt(grace=0)
        raise fault

    def _halt(self, grace: float) -> None:
        with self._starting_or_stopping:
            _stop(self._running, grace)


def check(spec: str) -> None:
    """Raise a clear error if `spec` names no bot. A Python one is loaded in a child, to see."""
    if isinstance(parse(spec), Python):
        with closing(Outside(spec, quiet=True)) as bot:
            complaint = json.loads(bot._ask(b""))
        if complaint:
            template, values = complaint
            raise BadInput(template, **values)


def _stop(running: list[Program], grace: float) -> None:
    if running:
        running.pop().close(grace)


def _notation(text: str) -> str:
    """From ``{"move": "take"}``, ``"take"`` or a bare ``take``."""
    with suppress(ValueError, RecursionError):
        said = json.loads(text)
        return str(said.get("move", text) if isinstance(said, dict) else said)
    return text
