"""One real peer in a process of its own, which prints when things happen. `speed` runs it."""

import json
import sys
import time
from pathlib import Path

import trio

from p2pcards.bots import load
from p2pcards.net.tasks import first_of
from p2pcards.peer import PeerOptions, hosting, joining
from p2pcards.table import SeatOptions, Terms


def mark(event, **facts):
    print(json.dumps({"event": event, "at": time.time(), **facts}), flush=True)


class Unhurried:
    """Pauses like a person, so that each move finds the other peers idle."""

    def __init__(self, resigns):
        self.bot, self.resigns = load("greedy"), resigns

    async def choose(self, view):
        mark("asked")
        move = view.checked("resign" if self.resigns else self.bot.choose(view))
        await trio.sleep(0.04)
        mark("chosen", move=len(view.moves))
        return move


async def main(home, seats, resigns, invite=None):
    terms = Terms("durak", int(seats), start_when_full=False)
    opener = joining(invite) if invite else hosting(terms)

    async def watch():
        if room := driver.table.hosted:
            mark("invite", invite=room.invite.spelled(), table=room.id.hex())
            await driver.changed.until(lambda: not room.info.is_open)
            await trio.sleep(1.5)  # The last guest's start-up is not part of the deal.
            mark("full")
            room.start()
        await driver.changed.until(lambda: driver.table.match)
        checked, moves = driver.table.match.referee.dealer.checked, 0
        while True:
            await driver.changed.until(lambda: checked["moves"] > moves)  # noqa: B023
            mark("verified", move=moves)
            moves += 1

    mark("opening")
    who = PeerOptions(Path(home), None, "127.0.0.1", 0)
    async with opener(who, SeatOptions(patience=60)) as (_, driver):
        driver.player = Unhurried(resigns == "resign")
        await first_of(driver.run, watch)


if __name__ == "__main__":
    trio.run(main, *sys.argv[1:])
