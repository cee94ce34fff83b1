"""Bots as their authors keep them: beside helpers, slow to start, and saved by any editor."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from p2pcards import P2PCardsError
from p2pcards.bots import load, outside
from p2pcards.bots.program import Program
from p2pcards.peer import bots as seating
from tests.bots.support import EXAMPLES, command, first_view, python_bot
from tests.support import on_posix

USES_A_HELPER = """
    import pickle
    import helper
    from parts import inner

    def choose(view):
        import late
        model = pickle.loads(pickle.dumps((helper.Model(), choose)))[0]
        return f"{model.version} {inner.version} {late.version}"
"""
COMPARES_VERSIONS = """
import helper
from p2pcards.bots import load

bots = [load(name) for name in ("v1/bot.py", "v2/bot.py", "cd v3 && bot:choose", "bot.py")]
print(*(bot.choose(None) for bot in bots * 2), sep="\\n")
import helper as again
print(again is helper)
"""


def test_each_bot_gets_the_modules_beside_it_and_the_caller_keeps_its_own(tmp_path):
    for version, name in enumerate([".", "v1", "v2", "v3"]):
        (tmp_path / name / "parts").mkdir(parents=True)
        python_bot(tmp_path / name, USES_A_HELPER, "bot.py")
        python_bot(tmp_path / name, f"class Model: version = {version}", "helper.py")
        for module in ("late.py", "parts/inner.py"):
            python_bot(tmp_path / name, f"version = {version}", module)
    python_bot(tmp_path / "v2", "raise SystemExit('not the library')", "pickle.py")
    script = python_bot(tmp_path, COMPARES_VERSIONS, "compare.py")
    printed = subprocess.check_output([sys.executable, script], cwd=tmp_path, text=True)
    assert printed.splitlines() == [*["1 1 1", "2 2 2", "3 3 3", "0 0 0"] * 2, "True"]


def test_a_python_files_name_may_be_in_capitals(tmp_path):
    bot = python_bot(tmp_path, "def choose(view): return view.legal[0]", "MINE.PY")
    assert load(bot).choose(view := first_view()) == view.legal[0]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1251"])
def test_a_python_file_that_is_not_utf_8_is_told_so(encoding, tmp_path):
    (tmp_path / "mine.py").write_text("import os\n\nNAME = 'бот'", encoding)
    with pytest.raises(P2PCardsError, match=r"mine\.py' is not UTF-8 text\. Save it as UTF-8"):
        load(str(tmp_path / "mine.py"))


@pytest.fixture
def loads_for(monkeypatch):
    """Have each new process need so many seconds for its first answer, with no real wait."""

    def set_to(needed):
        ask, started, limits = Program.ask, set(), []

        def slowly(program, line, seconds):
            limits.append(seconds)
            if program not in started and seconds < needed:
                raise TimeoutError
            started.add(program)
            return ask(program, line, 60)

        monkeypatch.setattr(Program, "ask", slowly)
        return limits

    return set_to


@pytest.mark.parametrize("spec", [str(EXAMPLES / "thrifty.py"), command(EXAMPLES / "lines.py")])
async def test_starting_has_a_limit_of_its_own(spec, loads_for, caplog):
    limits, view = loads_for(12), first_view()
    async with seating.seated_bot(spec) as player:
        for _ in range(2):
            assert await player.choose(view) in view.legal
    assert (limits, caplog.messages) == ([120, 10], [])


def test_a_check_waits_for_a_slow_bot_and_finds_its_mistake(loads_for, tmp_path):
    loads_for(12)
    with pytest.raises(P2PCardsError, match="ZeroDivisionError"):
        seating.check_bot(python_bot(tmp_path, "1 / 0"))


async def test_a_check_on_the_event_loop_is_short_and_lets_a_slow_bot_by(loads_for, tmp_path):
    limits = loads_for(12)
    seating.check_bot(python_bot(tmp_path, "def choose(view): return view.legal[0]"))
    assert limits == [seating.LONGEST_STALL]


async def test_a_table_waits_only_once_for_a_bot_that_never_starts(loads_for, caplog):
    limits, view = loads_for(1000), first_view()
    async with seating.seated_bot(command(EXAMPLES / "lines.py")) as player:
        for _ in range(2):
            assert await player.choose(view) in view.legal
    [warning] = caplog.messages
    assert limits == [outside.START_LIMIT]
    assert warning.endswith("120 seconds. The greedy bot plays the rest of this match.")


@on_posix("#! lines")
@pytest.mark.parametrize(
    ("script", "words"),
    [
        (b"#!/bin/sh\r\necho leave\r\n", r"'./bot' has Windows line ends \(CRLF\)"),
        (b"#!/usr/bin/env sh\r\necho leave\r\n", "Windows line ends"),
        ("#!/bin/sh\necho leave\n".encode("utf-8-sig"), "starts with a byte-order mark"),
        ("#!/bin/sh\necho leave\n".encode("utf-16"), "starts with a byte-order mark"),
        (b"#!/no/such/python -u\n", "names /no/such/python, which is not on this machine"),
        (b"\n#!/bin/sh\necho leave\n", "A script needs #! at the very start"),
    ],
)
def test_a_script_that_cannot_start_is_told_why(script, words, tmp_path):
    with pytest.raises(P2PCardsError, match=words):
        run_script(script, tmp_path)


@on_posix("#! lines")
def test_a_script_whose_line_ends_do_no_harm_still_runs(tmp_path):
    script = b"#!/usr/bin/env -S sh -e\r\nread view; echo leave\r\n"
    assert str(run_script(script, tmp_path)) == "leave"


def run_script(script: bytes, folder: Path):
    (folder / "bot").write_bytes(script)
    os.chmod(folder / "bot", 0o755)
    return load(f"cd {folder} && ./bot").choose(first_view("daupun"))
