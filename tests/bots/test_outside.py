"""Other people's bots: naming them, loading them, and seating them when they misbehave."""

import os
import subprocess
import sys
import threading
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import psutil
import pytest
import trio

from p2pcards import P2PCardsError, Simulator
from p2pcards.bots import load, outside
from p2pcards.bots.built_in import Search
from p2pcards.peer.bots import MOST_FAULTS, check_bot, seated_bot
from tests.bots.support import EXAMPLES, command, first_view, played, python_bot
from tests.support import COMMAND

LAST_MOVE = """
    def choose(view):
        print("thinking about", view.hand)
        return view.legal[-1]

    class Clever:
        def choose(self, view):
            return str(view.legal[-1])

    ready_made = Clever()
"""
HANGS = """
    import os, pathlib, time

    def choose(view):
        pathlib.Path(__file__).with_suffix(".pid").write_text(str(os.getpid()))
        time.sleep(600)
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="looks into /proc")


async def pid_of(bot):
    path = Path(bot).with_suffix(".pid")
    while not (path.exists() and path.read_text()):
        await trio.sleep(0.02)
    return int(path.read_text())


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_examples_play_whole_games():
    lines = command(EXAMPLES / "lines.py")
    assert played("durak", [str(EXAMPLES / "thrifty.py"), lines]).losers is not None
    assert played("daupun", [lines, "greedy"]).losers is not None


@pytest.mark.parametrize(
    "spec", ["my bots/a.py", "my bots/a.py:Clever", "b:choose", "b:ready_made"]
)
async def test_every_way_to_name_a_python_bot(spec, tmp_path, monkeypatch, caplog):
    (tmp_path / "my bots").mkdir()
    python_bot(tmp_path, LAST_MOVE, "my bots/a.py")
    python_bot(tmp_path, LAST_MOVE, "b.py")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    view = first_view()
    check_bot(spec)
    assert str(load(spec).choose(view)) == str(view.legal[-1])
    async with seated_bot(spec) as player:
        assert await player.choose(view) == view.legal[-1]
    assert not caplog.records


@pytest.mark.parametrize("answer", ['{"move": "leave"}', '"leave"', "LEAVE\r"])
def test_a_command_may_answer_in_three_ways(answer, tmp_path):
    bot = load(command(python_bot(tmp_path, f"input(); print({answer!r})")))
    assert str(bot.choose(first_view("daupun"))) == "leave"


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("greddy", "There is no bot 'greddy'"),
        ("", "There is no bot ''"),
        ("missing.py", "There is no file 'missing.py'"),
        ("./missing --fast", "There is no program './missing'"),
        ('node "bot.js', "quote left open"),
        ("no_such_module:bot", "No module named 'no_such_module'"),
        ("broken.py", "SyntaxError"),
        ("fails.py", "fails.py:2: ZeroDivisionError"),
        ("o'clock/бот.py", "There is no file 'o'clock/бот.py'"),
        ("cd nowhere && mine.py", "folder 'nowhere' is gone"),
        ("empty.py", "no bot called choose"),
        ("empty.py:Mine", "no bot called Mine"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(spec, words, tmp_path, monkeypatch):
    python_bot(tmp_path, "def choose(view)", "broken.py")
    python_bot(tmp_path, "", "empty.py")
    python_bot(tmp_path, "import os\n1 / 0", "fails.py")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(P2PCardsError, match=words):
        check_bot(spec)


def test_a_command_goes_through_no_shell(tmp_path):
    script = python_bot(tmp_path, "import sys; input(); print(sys.argv[1] == '$HOME;' and 'leave')")
    assert str(load(command(script) + " $HOME;").choose(first_view("daupun"))) == "leave"


@pytest.mark.parametrize(
    ("source", "speaks_lines", "words"),
    [
        ("def choose(view): raise ValueError(view.hand)", False, "crashed"),
        ("def choose(view): return 'attack ' + ' '.join(view.hand)", False, "no legal move"),
        ("def choose(view): pass", False, "no legal move"),
        ("print(input())", True, "no legal move"),
        ("print('[' * 100_000)", True, "no legal move"),
        ("import os; os.write(1, bytes(range(128, 256)))", True, "no legal move"),
        ("", True, "crashed"),
    ],
)
async def test_a_faulty_bot_costs_a_log_line_that_names_no_card(
    source, speaks_lines, words, tmp_path, monkeypatch, caplog, capfd
):
    monkeypatch.chdir(tmp_path)
    python_bot(tmp_path, source)
    view = first_view()
    async with seated_bot(command("mine.py") if speaks_lines else "mine.py") as player:
        assert await player.choose(view) == load("greedy").choose(view)
    [record] = caplog.records
    assert record.name == "p2pcards"
    assert words in record.getMessage()
    said = caplog.text + "".join(capfd.readouterr())
    assert not [card for card in view.hand if card in said]


async def test_a_bot_gets_fresh_starts_until_it_has_failed_too_often(tmp_path, caplog):
    simulator = Simulator("durak", seed=1)
    async with seated_bot(
        command(python_bot(tmp_path, "print('nonsense')")) + " --key=hush"
    ) as player:
        while simulator.due is not None:
            simulator.play(await player.choose(simulator.view(simulator.due)))
    assert len(caplog.records) == MOST_FAULTS
    assert "the rest of this match" in caplog.messages[-1]
    assert "hush" not in caplog.text


async def test_a_bot_that_hangs_runs_out_of_time(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(outside, "TIME_LIMIT", 0.2)
    view = first_view()
    source = "import time\npauses = [600, 0]\ndef choose(view):\n"
    source += "    time.sleep(pauses.pop())\n    return view.legal[0]"
    async with seated_bot(python_bot(tmp_path, source)) as player:
        for _ in range(2):
            assert await player.choose(view) in view.legal
    assert "gave no answer" in caplog.text


async def test_a_hanging_bot_holds_up_no_other_table_and_dies_with_its_own(tmp_path, caplog):
    hangs, view = python_bot(tmp_path, HANGS), first_view()
    wrapper = f"import subprocess, sys; subprocess.run([sys.executable, {hangs!r}])"
    with open(hangs, "a") as file:
        file.write("choose(None)")

    async def table():
        async with seated_bot(command(python_bot(tmp_path, wrapper, "wrapper.py"))) as player:
            await player.choose(view)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(table)
        grandchild = await pid_of(hangs)
        async with seated_bot("search") as player:
            assert await player.choose(view) in view.legal
        assert is_running(grandchild)
        nursery.cancel_scope.cancel()
    with trio.fail_after(30):
        while is_running(grandchild):
            await trio.sleep(0.02)
    assert not caplog.records


@pytest.mark.parametrize(
    ("words", "speaks_lines"),
    [
        ("play --home home --bot {}", False),
        ("arena durak {} --jobs 1", True),
        ("arena durak {} --jobs 2", False),
    ],
)
async def test_a_stuck_bot_dies_with_a_parent_that_is_killed(words, speaks_lines, tmp_path):
    hangs = python_bot(tmp_path, HANGS + "    choose(None)" * speaks_lines)
    spec = command(hangs) if speaks_lines else hangs
    arguments = [word.format(spec) for word in words.split()]
    with subprocess.Popen([*COMMAND, *arguments], cwd=tmp_path) as parent, trio.fail_after(60):
        try:
            bot = await pid_of(hangs)
            family = [bot, *(child.pid for child in psutil.Process(parent.pid).children(True))]
        finally:
            parent.kill()
        while any(map(is_running, family)):
            await trio.sleep(0.02)


@on_linux
async def test_matches_leave_no_descriptor_thread_or_process_behind(tmp_path):
    def held():
        talkers = [thread for thread in threading.enumerate() if thread.name == "p2pcards bot"]
        tasks = Path("/proc/self/task").glob("*/children")
        children = {pid for task in tasks for pid in task.read_text().split()}
        return {*os.listdir("/proc/self/fd"), *talkers, *children}

    before = held()
    for script in (EXAMPLES / "lines.py", python_bot(tmp_path, "")) * 2:
        async with seated_bot(command(script)) as player:
            await player.choose(first_view())
    assert held() <= before


async def test_experts_share_two_processes_which_end_with_the_last_seat(monkeypatch, caplog):
    def children():
        return [each for each in psutil.Process().children(True) if "expert" in each.cmdline()]

    async def play(player):
        assert await player.choose(view) in view.legal

    monkeypatch.setattr(Search, "choose", None)  # Nothing may think in this process.
    view = first_view()
    async with seated_bot("expert") as last:
        async with AsyncExitStack() as seats, trio.open_nursery() as nursery:
            for _ in range(5):
                nursery.start_soon(play, await seats.enter_async_context(seated_bot("Expert")))
        # On Windows, a virtual environment's Python starts the real one.
        assert len([each for each in children() if each.parent() == psutil.Process()]) == 2
        assert not caplog.records
        for child in children():
            with suppress(psutil.NoSuchProcess):  # The real Python ends with its starter.
                child.kill()
        await play(last)  # The greedy bot stands in once.
        await play(last)
        assert len(caplog.records) == 1
    assert not children()


async def test_search_thinks_off_the_loop_and_is_covered_for_if_it_fails(monkeypatch, caplog):
    threads, view = [], first_view()

    def fail(self, view):
        threads.append(threading.current_thread())
        raise KeyError(view.hand[0])

    monkeypatch.setattr(Search, "choose", fail)
    async with seated_bot("hard") as player:
        assert await player.choose(view) in view.legal
    assert threads != [threading.current_thread()]
    assert "KeyError" in caplog.text
    assert view.hand[0] not in caplog.text


@pytest.mark.parametrize("name", ["random", "greedy"])
async def test_simple_bots_keep_to_a_virtual_clock(name, autojump_clock):
    view = first_view()
    with trio.fail_after(4):
        async with seated_bot(name) as player:
            assert await player.choose(view) in view.legal
    assert trio.current_time() == 0
