"""The process in which someone's Python bot runs, so that it can be killed.

Each line in is a pickled `View` in base64, and each line out a move. An empty line asks whether
the bot loaded. Pickles only ever travel this way: the parent reads nothing but text.
"""

import base64
import json
import os
import pickle
import random
import sys

from p2pcards.bots import load
from p2pcards.errors import P2PCardsError


def serve(spec: str, seed: int | None) -> None:
    # Keep the real output to ourselves, so that the bot is free to print.
    with os.fdopen(os.dup(1), "w", encoding="utf-8", buffering=1) as answers:
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        random.seed(seed)
        try:
            bot = load(spec)
        except P2PCardsError as error:
            print(json.dumps([error.text.template, error.text.values]), file=answers)
            return
        for line in sys.stdin.buffer:
            if question := base64.b64decode(line):
                print(json.dumps(str(bot.choose(pickle.loads(question)))), file=answers)
            else:
                print("null", file=answers)


if __name__ == "__main__":
    serve(sys.argv[1], json.loads(sys.argv[2]))
