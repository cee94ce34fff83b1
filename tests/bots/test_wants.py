"""Bots that ask for endings, and to keep their processes."""

import json
from dataclasses import replace
from functools import partial

import psutil
import pytest
import trio

from p2pcards import P2PCardsError, Simulator, api
from p2pcards.bots import load, pickles
from p2pcards.bots.arena import Arena
from tests.bots.support import LONG_GAME, command, python_bot, turns
from tests.peer.world import at_move, ended, open_room

NOTE = """
    import json, os, sys
    def note(what, view=None):
        seen = view and [view["seat"], view["due"], view["losers"]]
        with open(__file__ + ".log", "a") as log:
            log.write(json.dumps([what, os.getpid(), seen]) + "\\n")
"""
PYTHON = """
    class Bot:
        p2pcards_wants = WANTS
        def choose(self, view):
            if len(view.moves) < 2:
                note("began")
            return view.legal[0]
        def ended(self, view):
            note("ended", view.to_json())
"""
LINES = """
    for line in sys.stdin:
        view = json.loads(line)
        if view["due"] is None:
            note("ended", view)
        elif len(view["moves"]) < 2:
            note("began")
        print(json.dumps({"move": [*view["legal"], None][0], "p2pcards_wants": WANTS}), flush=True)
    note("left")
"""


def noting_bot(folder, source, wants):
    path = python_bot(folder, NOTE + source.replace("WANTS", repr(wants)))
    return command(path) if source is LINES else path


def notes(folder, what):
    lines = map(json.loads, (folder / "mine.py.log").read_text().splitlines())
    return [(pid, seen) for said, pid, seen in lines if said == what]


@pytest.mark.parametrize("source", [PYTHON, LINES], ids=["python", "lines"])
@pytest.mark.parametrize("wants", [[], ["ending"], ["keep"], ["ending", "keep"]], ids=str)
def test_in_the_arena_a_bot_gets_what_it_asks_for_and_no_more(source, wants, tmp_path):
    bot = noting_bot(tmp_path, source, wants)
    row, _ = Arena.set_up("durak", [bot, "greedy"], games=2, seed=1).run(jobs=1)
    pids = {pid for pid, _ in notes(tmp_path, "began")}
    assert len(pids) == (1 if "keep" in wants else 2)
    assert not any(map(psutil.pid_exists, pids))
    endings = [seen for _, seen in notes(tmp_path, "ended")]
    assert [seat for seat, _, _ in endings] == ([0, 1] if "ending" in wants else [])
    assert not endings or sum(seat in losers for seat, _, losers in endings) == row.losses


def test_a_workers_kept_bot_has_time_to_finish(tmp_path):
    bot = noting_bot(tmp_path, LINES, ["keep"])
    Arena.set_up("durak", [bot, "greedy"], games=8, seed=1).run(jobs=2)
    began, left = ({pid for pid, _ in notes(tmp_path, what)} for what in ("began", "left"))
    assert began == left
    assert len(began) <= 2


def test_a_kept_bot_plays_the_games_that_a_fresh_one_would(tmp_path):
    def results(wants):
        source = f"import random\np2pcards_wants = {wants}\n"
        bot = python_bot(tmp_path, source + "def choose(view): return random.choice(view.legal)")
        out = tmp_path / str(len(wants))
        out.mkdir()
        rows = Arena.set_up("daupun", [bot, "greedy"], games=4, seed=3).run(1, out=out)
        games = [path.read_text() for path in sorted(out.iterdir())]
        return [replace(row, ms_per_move=0) for row in rows], games

    assert results([]) == results(["keep"])


@pytest.mark.parametrize("table", [("durak", 3), ("daupun", 2, LONG_GAME)])
def test_steps_alone_bring_a_view_up_to_date(table):
    receiver, last = pickles.Receiver(), None
    for view, _ in turns(Simulator(*table, seed=1), [load("greedy", 1)] * 3):
        if view.seat == 1:
            got = receiver.read(pickles.further(view, last) if last else pickles.whole(view, 0))
            assert got.to_json() == view.to_json()
            assert got._state._deal_clues == view._state._deal_clues
            last = view


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("p2pcards_wants = 'keep'", "a list of"),
        ("p2pcards_wants = ['ending']", "Define it beside choose"),
        ("p2pcards_wants = ['ending']\ndef ended(view): 1 / 0", "told the ending of deal 1"),
    ],
)
def test_mistakes_stop_the_arena_with_advice(source, advice, tmp_path):
    bot = python_bot(tmp_path, f"{source}\ndef choose(view): return view.legal[0]")
    with pytest.raises(P2PCardsError, match=advice):
        Arena.set_up("durak", [bot, "greedy"], games=2, seed=0).run(1)


def test_a_line_bot_may_not_ask_for_just_anything(tmp_path):
    with pytest.raises(P2PCardsError, match="asks for something unknown"):
        Arena.set_up("durak", [noting_bot(tmp_path, LINES, ["aces"])], games=2, seed=0).run(1)


@pytest.mark.slow
@pytest.mark.parametrize("source", [PYTHON, LINES], ids=["python", "lines"])
async def test_at_a_table_one_process_hears_every_ending(source, tmp_path, caplog):
    bot = noting_bot(tmp_path, source, ["ending", "keep"])
    async with open_room(limit=60) as room:
        host = await room.host(games=2, how={"player": None, "bot": bot, "bot_delay": 0})
        results = []
        host.driver.on_played = lambda match, _: results.append(list(match.standing.losers))
        await ended(host, await room.join(player=None, bot="greedy", bot_delay=0))
    [(pid, first), (same_pid, second)] = notes(tmp_path, "ended")
    assert [first, second] == [[0, None, losers] for losers in results]
    assert pid == same_pid
    assert not psutil.pid_exists(pid)
    assert not caplog.records


async def test_a_bot_that_never_moved_hears_of_a_resignation(tmp_path):
    bot = noting_bot(tmp_path, PYTHON, ["ending"])
    options = {"deck": 24, "dealer": 0, "lead": "after-dealer"}
    async with open_room(limit=60) as room:
        host = await room.host(options=options, how={"player": None, "bot": bot})
        guest = await room.join(player=None)
        await at_move(guest)
        guest.match.resign()
        await ended(host, guest)
    assert [seen for _, seen in notes(tmp_path, "ended")] == [[0, None, [1]]]


async def test_an_object_given_to_the_api_hears_the_ending_only_if_it_asks(tmp_path):
    class Older:
        heard = None

        def choose(self, view):
            return view.legal[0]

        def ended(self, view):
            self.heard = view.losers

    class Asking(Older):
        p2pcards_wants = ["ending"]

    older, asking = Older(), Asking()
    host = partial(api.host, "durak", options={"deck": 24}, bot=older, home=tmp_path / "host")
    async with trio.open_nursery() as nursery:
        invite = await nursery.start(partial(host, interface="127.0.0.1", private=True))
        [result] = await api.join(
            invite, bot=asking, home=tmp_path / "guest", interface="127.0.0.1"
        )
    assert result.losers is not None
    assert (older.heard, asking.heard) == (None, result.losers)
