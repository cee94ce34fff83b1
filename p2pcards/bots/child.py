"""The process in which someone's Python bot runs, so that it can be killed.

Each line in is a pickled `View` in base64, and each line out a move, or else `CRASHED` and a
traceback. An empty line asks whether the bot loaded. Pickles only ever travel this way: the parent
reads nothing but text.
"""

import base64
import json
import os
import pickle
import random
import sys
import traceback
from dataclasses import replace
from pathlib import Path

from p2pcards.bots.imported import Imported, own_frames
from p2pcards.bots.outside import CRASHED, LONGEST_TRACEBACK
from p2pcards.bots.spec import Python, parse
from p2pcards.errors import P2PCardsError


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
        for line in sys.stdin.buffer:
            print(_answer(bot, base64.b64decode(line)), file=answers)


def _load(spec: str) -> Imported:
    found = parse(spec)
    assert isinstance(found, Python)
    os.chdir(found.folder)
    return Imported(replace(found, folder=Path()))


def _answer(bot: Imported, question: bytes) -> str:
    if not question:
        return "null"
    try:
        return json.dumps(str(bot.choose(pickle.loads(question))))
    except (Exception, SystemExit) as error:
        lines = traceback.format_exception(type(error), error, own_frames(error))
        return CRASHED + json.dumps("".join(lines).rstrip()[-LONGEST_TRACEBACK:])


if __name__ == "__main__":
    serve(sys.argv[1], json.loads(sys.argv[2]))
