"""Specs that mean the same from any folder, and paths as Windows writes them."""

import os
import sys
from pathlib import Path

import pytest

from p2pcards.bots import spec as specs
from p2pcards.bots.outside import Outside
from p2pcards.bots.spec import Command, anchored, label, lies_in, parse
from p2pcards.errors import BadInput
from tests.bots.support import command, first_view, python_bot
from tests.support import on_posix

# Each reads its move from a file in the working folder.
IN_PYTHON = "def choose(view): return open('move.txt').read()"
IN_LINES = "input(); print(open('move.txt').read())"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Full of bots, while the working folder is another."""
    folder = tmp_path / "O'Clock's боты && co"
    (folder / "pack").mkdir(parents=True)
    python_bot(folder, "leave", "move.txt")
    python_bot(folder, IN_PYTHON, "mine.py")
    python_bot(folder, IN_PYTHON, "pack/inner.py")
    python_bot(folder, "from .inner import choose", "pack/outer.py")
    python_bot(folder, IN_LINES, "lines.py")
    Path(python_bot(folder, f"#!{sys.executable}\n{IN_LINES}", "o'bot")).chmod(0o755)
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.mark.parametrize(
    "spec",
    [
        "mine.py",
        "pack/inner.py:choose",
        "mine:choose",
        "pack.outer:choose",
        pytest.param(command("lines.py"), id="a script"),
        pytest.param(command("-m") + " lines", id="a module"),
        pytest.param("./o'bot", marks=on_posix("#! lines")),
    ],
)
def test_an_anchored_spec_plays_from_any_folder(spec, folder):
    assert (lies_in(spec, folder), lies_in(spec, folder.parent)) == (True, False)
    kept = anchored(spec, Path(folder.name))
    os.chdir(folder / "pack")
    assert (anchored(kept, Path()), label(kept)) == (kept, label(spec))
    bot = Outside(kept)
    assert str(bot.choose(first_view("daupun"))) == "leave"
    bot.close()


def test_a_spec_that_needs_no_folder_gets_none(folder):
    for spec in ("hard", "Greedy", f"{folder / 'mine.py'}:choose"):
        assert anchored(spec, folder) == spec


def test_a_bot_whose_folder_is_gone_is_not_taken_for_another(folder):
    kept = anchored("mine.py", folder / "gone")
    os.chdir(folder)
    with pytest.raises(BadInput, match="is gone"):
        parse(kept)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (r"C:\Users\O'Clock\bot.js", [r"C:\Users\O'Clock\bot.js"]),
        (r"O'Clock\a O'Clock\b", [r"O'Clock\a", r"O'Clock\b"]),
        (r'"C:\O Clock\it' "'" r's" --in="a b\"', [r"C:\O Clock\it's", "--in=a b\\"]),
        (r"'C:\my bots\a.js' ''", [r"C:\my bots\a.js", ""]),
    ],
)
def test_on_windows_backslashes_and_apostrophes_are_letters(typed, words, monkeypatch):
    monkeypatch.setattr(specs, "_on_windows", lambda: True)
    found = parse(f'"{sys.executable}" {typed}')
    assert isinstance(found, Command)
    assert list(found.words[1:]) == words
