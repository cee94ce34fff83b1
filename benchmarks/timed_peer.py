"""One real peer in a process of its own, which prints when things happen. `speed` runs it."""

import json
import sys
import time
from pathlib import Path

import trio

from p2pcards.bots import load
from p2pcards.net.tasks import first_of
from p2pcards.node.entrances import Presence, hosting, joining
from p2pcards.node.lobby import Terms
from p2pcards.node.sitting import Habits


def mark(event, **facts):
    print(json.dumps({"event": event, "at": time.time(), **facts}), flush=True)


class Unhurried:
    """Pauses like a person, so that each move finds the other peers idle."""

    def __init__(self, resigns):
        self.bot, self.resigns = load("greedy"), resigns

    async def choose(self, view):
        mark("asked")
        move = view._checked("resign" if self.resigns else self.bot.choose(view))
        await trio.sleep(0.04)
        mark("chosen", move=len(view.moves))
        return move


async def main(home, seats, resigns, invite=None):
    terms = Terms("durak", int(seats), start_when_full=False)
    habits = Habits(player=Unhurried(resigns == "resign"), patience=60)
    entrance = joining(invite) if invite else hosting(terms)

    async def watch():
        if lobby := sitting.lobby:
            mark("invite", invite=lobby.invite.spelled(), table=lobby.id.hex())
            await sitting.changed.until(lambda: not lobby.info.is_open)
            await trio.sleep(1.5)  # The last guest's start-up is not part of the deal.
            mark("full")
            lobby.start()
        await sitting.changed.until(lambda: sitting.session)
        checked, moves = sitting.session.referee.dealer.checked, 0
        while True:
            await sitting.changed.until(lambda: checked["moves"] > moves)  # noqa: B023
            mark("verified", move=moves)
            moves += 1

    mark("opening")
    async with entrance(Presence(Path(home), None, "127.0.0.1", 0), habits) as sitting:
        await first_of(sitting.run, watch)


if __name__ == "__main__":
    trio.run(main, *sys.argv[1:])
