"""What the peer does for the page, on a virtual clock."""

import json

import trio

from p2pcards.page.commands.decoder import read_command
from p2pcards.page.commands.table import Host
from p2pcards.page.view_models.app_model import translator, view_model
from p2pcards.page.view_models.shapes import json_values
from p2pcards.peer import PeerOptions, offline_peer
from p2pcards.server.laptop import open_laptop
from p2pcards.store.home import Home

STORED_BY_1_0 = (
    '{"language":null,"level":"normal","pace":"instant","sound":true,"auto_pass":false,'
    '"four_colours":false,"numbered_courts":false}'
)


async def test_among_own_bots_a_forced_pass_is_instant_and_no_choice_is_skipped(autojump_clock):
    with Home.temporary() as home:
        home.set("page", STORED_BY_1_0)
        async with open_laptop(offline_peer(home, PeerOptions(name="South"))) as laptop:
            assert laptop.settings.pace == "instant"
            await Host("durak", 2, bots=("normal",), private=True).carry_out(laptop)
            await laptop.changed.until(lambda: laptop.table.match)
            match, start, chosen = laptop.match, trio.current_time(), []
            while True:
                await laptop.changed.until(lambda: match.is_asked or match.is_over)
                if match.is_over:
                    break
                assert list(map(str, match.view.legal)) != ["pass"]
                chosen.append(match.view.legal[0])
                match.choose(chosen[-1])
            assert trio.current_time() - start < 0.8
    own = [move for seat, move in match.view.moves if seat == 0]
    assert [move for move in own if move.verb != "pass"] == chosen


async def twice(laptop, **order):
    """As a double click sends it: both halves name what the page showed before the first."""
    for _ in range(2):
        await read_command(json.dumps(order)).carry_out(laptop)
        await trio.sleep(0.2)
    return json_values(view_model(laptop, translator(laptop, "en")))


async def test_an_order_given_twice_acts_once_and_meets_no_error(autojump_clock):
    def seated(seen):
        return [player["key"] for player in seen["room"]["table"]["players"]]

    with Home.temporary() as home:
        async with open_laptop(offline_peer(home, PeerOptions(name="South"))) as laptop:
            seen = await twice(laptop, do="host", game="durak", seats=5, bots=["easy", "easy"])
            seen = await twice(laptop, do="addbot", level="easy", seated=seated(seen))
            assert len(seated(seen)) == 4
            seen = await twice(laptop, do="turnaway", key=seated(seen)[1], seated=seated(seen))
            assert len(seated(seen)) == 3
            match = (await twice(laptop, do="start", seated=seated(seen)))["match"]
            assert (await twice(laptop, do="leave", table=match["terms"]["id"]))["lobby"]
            await twice(laptop, do="resume", id=match["terms"]["id"])
            await twice(laptop, do="configure", changes={"pace": "instant"})
            await laptop.changed.until(lambda: laptop.match.may_resign)
            await twice(laptop, do="resign", match=match["id"])
            await laptop.changed.until(lambda: laptop.match.is_over)
            await twice(laptop, do="ready", deals=1, terms=laptop.table.session.info.terms.hex())
            await trio.sleep(1)
            assert not laptop.table.session.is_ready
            seen = await twice(laptop, do="resign", match=match["id"])
            assert (seen["match"]["may_resign"], laptop.match.setup.number) == (True, 2)


async def test_a_change_of_pace_applies_to_the_bots_next_move(autojump_clock):
    async def time_for_an_answer(laptop):
        match = laptop.match
        await laptop.changed.until(lambda: match.my_turn)
        while match.my_turn:
            match.play(match.view.legal[0])
            await laptop.changed.until(lambda: match.my_turn or match.must_move(1))
        start, moves = trio.current_time(), len(match.view.moves)
        await laptop.changed.until(lambda: len(match.view.moves) > moves)
        return round(trio.current_time() - start, 1)

    with Home.temporary() as home:
        async with open_laptop(offline_peer(home, PeerOptions(name="South"))) as laptop:
            leading = {"dealer": 1, "lead": "after-dealer"}
            await Host("durak", 2, leading, bots=("easy",), private=True).carry_out(laptop)
            await laptop.changed.until(lambda: laptop.table.match)
            assert await time_for_an_answer(laptop) == 1.2
            laptop.configure({"pace": "brisk"})
            assert await time_for_an_answer(laptop) == 0.6
