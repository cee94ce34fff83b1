"""This module is the process that runs someone's Python bot or the expert, so it can be killed.

Each line in gives a `View`, as in `pickles.py`. Each line out is an answer as in the line
protocol, or else `CRASHED` and a traceback. An empty line asks whether the bot loaded. Pickles only
ever travel this way: the parent reads nothing but text.
"""

import json
import os
import random
import sys
import traceback
from dataclasses import replace
from pathlib import Path

from p2pcards.bots import load
from p2pcards.bots.imported import Imported, own_frames
from p2pcards.bots.pickles import CRASHED, LONGEST_TRACEBACK, Receiver
from p2pcards.bots.spec import BuiltIn, Python, parse
from p2pcards.bots.wants import KEEP, WANTS
from p2pcards.errors import P2PCardsError
from p2pcards.games.view import View


def serve(spec: str, seed: int | None) -> None:
    # Keep the real output to ourselves, so that the bot is free to print.
    with os.fdopen(os.dup(1), "w", encoding="utf-8", buffering=1) as answers:
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        random.seed(seed)
        try:
            bot = _load(spec)
        except P2PCardsError as error:
            print(json.dumps([error.text.template, error.text.values]), file=answers)
            return
        answerer = _Answerer(bot)
        for line in sys.stdin.buffer:
            print(answerer.answer(line.strip()), file=answers)


class _Own:
    """An `_Own` gives a built-in bot the interface of `Imported`. It asks for nothing."""

    wants = frozenset[str]()

    def __init__(self, name: str) -> None:
        self.choose = load(name).choose

    def ended(self, view: View) -> None:
        pass


def _load(spec: str) -> Imported | _Own:
    found = parse(spec)
    if isinstance(found, BuiltIn):
        return _Own(found.level.name)
    assert isinstance(found, Python)
    os.chdir(found.folder)
    return Imported(replace(found, folder=Path()))


class _Answerer:
    """An `_Answerer` turns each line from the parent into the bot's answer, or its traceback."""

    def __init__(self, bot: Imported | _Own) -> None:
        self._bot, self._receiver = bot, Receiver()
        self._seed: int | None = None

    def answer(self, line: bytes) -> str:
        if not line:
            return "null"
        try:
            return json.dumps({"move": self._move(line), WANTS: sorted(self._bot.wants)})
        except (Exception, SystemExit) as error:
            lines = traceback.format_exception(type(error), error, own_frames(error))
            return CRASHED + json.dumps("".join(lines).rstrip()[-LONGEST_TRACEBACK:])

    def _move(self, line: bytes) -> str | None:
        view = self._receiver.read(line)
        seed = self._receiver.seed
        if KEEP in self._bot.wants and seed != self._seed:
            # Or else a match would depend on which others this process had played.
            random.seed(seed)
            self._seed = seed
        if view.due is None:
            self._bot.ended(view)
            return None
        return str(self._bot.choose(view))


if __name__ == "__main__":
    serve(sys.argv[1], json.loads(sys.argv[2]))
