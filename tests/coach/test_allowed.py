"""The peer itself refuses the coach during a match with people, whatever a page asks."""

import json
import time

import pytest
import trio

from p2pcards.archive.answers import Archive
from p2pcards.errors import P2PCardsError
from p2pcards.page.viewer import Viewer
from p2pcards.server.laptop import open_laptop
from p2pcards.table import Terms
from tests.peer.world import open_room


async def aside(job):
    await trio.sleep(0.01)
    return job()


async def test_the_coach_is_off_from_the_deal_to_the_end_even_away_from_the_table(
    autojump_clock, monkeypatch
):
    async with open_room(limit=200) as room, open_laptop(await room.peer()) as laptop:
        tab, archive = Viewer(laptop, "en"), Archive(laptop, laptop.home, aside)

        async def until(condition):
            await laptop.changed.until(lambda: condition(laptop.table and laptop.table.match))

        async def leave():
            laptop.table.leave()
            await laptop.changed.until(lambda: not laptop.table)

        async def review(match):
            return json.loads((await archive.answer(f"review/{match.id.hex()}", {})).content)

        async def assert_refused(words):
            try_again = {"do": "tryagain", "match": first.id.hex(), "move": 0}
            for command in ({"do": "hint"}, try_again):
                assert words in (await tab.obey(json.dumps(command)))["refusal"]
            for match in (first, second):
                with pytest.raises(P2PCardsError, match=words):
                    await review(match)

        laptop.host(Terms("durak", 2, {"deck": 24}, bots=("easy",)))
        await until(lambda match: match and match.my_turn)
        first = laptop.match
        laptop.require_coach()
        first.resign()
        await until(lambda match: match.is_complete)
        assert (await review(first))["progress"] > 0
        await leave()

        # The other seat says that it is a bot, and is one. But anybody could say so.
        laptop.host(Terms("durak", 2, {"deck": 24}))
        await room.join(bot="greedy", player=None)
        await until(lambda match: match and match.my_turn)
        second = laptop.match
        await assert_refused("The coach is off while you play")
        await leave()
        await assert_refused("The coach is off while you have an unfinished")

        with monkeypatch.context() as later:
            tomorrow = time.time() + 20 * 3600
            later.setattr(time, "time", lambda: tomorrow)
            await review(first)
            with pytest.raises(P2PCardsError, match="unfinished, and only"):
                while True:
                    await review(second)

        laptop.resume(laptop.unfinished()[0].place)
        await until(lambda match: match and match.may_resign)
        laptop.match.resign()
        await until(lambda match: match.is_complete)
        while not (await review(second))["summary"]:
            pass
