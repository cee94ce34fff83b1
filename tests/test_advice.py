"""Advice suits the screen that shows it, and names the command as it was started."""

import ast
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from p2pcards.page.view_models.app_model import translator, view_model
from p2pcards.peer import PeerOptions, offline_peer
from p2pcards.server.laptop import open_laptop
from p2pcards.store.home import Home
from p2pcards.table import TableRefused
from p2pcards.text import Text, has_words
from p2pcards.translator import Translator
from tests.support import ROOT, needs, on_posix
from tests.test_catalogues import ADVICE, PACKAGE, literals, templates_in
from tests.test_run import checkout  # noqa: F401

NEVER_IN_THE_PAGE = (
    *("cli/main.py", "cli/parameters.py", "cli/node_phones.py", "cli/commands/", "cli/terminal/"),
    *("node/", "peer/doctor.py"),
)
"""Every other sentence, in whatever new file, is taken to be one that the page can show."""

COMMANDS = "play host join watch resume tables rules replay history export demo arena doctor node"
A_FIXED_COMMAND = re.compile(rf"(?<![.{{\w])p2pcards ({COMMANDS.replace(' ', '|')}|audit \w)")
FOR_A_TERMINAL = re.compile(
    r"\{p2pcards\}|(?<![\w-])--?[a-z]|\w=\w|HOST:PORT|\b[Nn]ame (a|one|the) |\bType (?!it )"
)
SENDS_THERE_OPENLY = re.compile(r"in a terminal: \{p2pcards\}[^:]*$")

RUSSIAN = Translator("ru").catalogue


def sentences_in(path):
    """Each with the advice that it is, if any. All that has a translation counts, however said."""
    if path.suffix == ".js":
        return [(template, None) for template in templates_in(path)]
    tree = ast.parse(path.read_text(encoding="utf-8"))
    advice = {
        id(part): node.arg
        for node in ast.walk(tree)
        if isinstance(node, ast.keyword) and node.arg in ADVICE
        for part in ast.walk(node.value)
    }
    known = RUSSIAN.keys() | templates_in(path)
    strings = [node for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return [(each, advice.get(id(node))) for node in strings for each in literals(node) & known]


def faults_in(path, page_can_show):
    for template, advice in sentences_in(path):
        both = template + "\n" + RUSSIAN.get(template, "")
        if A_FIXED_COMMAND.search(both):
            yield template
        elif page_can_show and advice != "in_terminal" and has_words(template):
            is_open = advice == "in_page" and SENDS_THERE_OPENLY.search(template)
            if FOR_A_TERMINAL.search(both) and not is_open:
                yield template


def test_nothing_that_the_page_can_show_is_advice_for_a_terminal():
    faults = []
    for path in [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js")]:
        name = path.relative_to(PACKAGE).as_posix()
        faults += [(name, f) for f in faults_in(path, not name.startswith(NEVER_IN_THE_PAGE))]
    assert faults == []


@pytest.mark.parametrize(
    ("source", "is_fault"),
    [
        ('BadInput("Gone. See: {p2pcards} tables")', True),
        ('Text("No spectators. Add -o spectators=yes")', True),
        ('P2PCardsError("No good. Name a .p2pcards file.")', True),
        ('Text("Full.", in_page="Use another --home.")', True),
        ('Text("Gone.", in_terminal="See: p2pcards tables")', True),
        ('Text("Gone.", in_terminal="See: {p2pcards} tables")', False),
        ('Text("Silent.", in_page="Run in a terminal: {p2pcards} doctor")', False),
    ],
)
def test_a_new_error_would_be_caught(source, is_fault, tmp_path):
    (tmp_path / "new.py").write_text(source)
    assert any(faults_in(tmp_path / "new.py", page_can_show=True)) == is_fault


def test_the_page_imports_no_sentence_that_is_excused():
    """But the doctor's, which come with the peer's package and only its command calls."""
    listing = "import sys, p2pcards.cli.launch; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", listing], text=True, cwd=ROOT).split()
    paths = [f"{name.removeprefix('p2pcards.').replace('.', '/')}.py" for name in modules]
    assert {path for path in paths if path.startswith(NEVER_IN_THE_PAGE)} <= {"peer/doctor.py"}


def test_each_screen_adds_only_its_own_advice_at_any_depth():
    inner = Text("No {what}.", what="table", in_terminal="Use --{what}.")
    text = Text("{why}", why=inner, in_page="Click {n} times.", n=2)
    assert Translator()(text) == str(text) == "No table. Use --table."
    assert Translator(screen="page")(text) == "No table. Click 2 times."


async def test_the_lobby_gives_the_pages_advice(autojump_clock):
    with Home.temporary() as home:
        async with open_laptop(offline_peer(home, PeerOptions(name="South"))) as laptop:
            laptop.note_trouble(TableRefused("no spectators"))
            said = [view_model(laptop, translator(laptop, each)) for each in ("en", "ru")]
    assert said[0].lobby.trouble.endswith("allow them in a new table's house rules.")
    assert said[1].lobby.trouble.endswith("в домашних правилах нового стола.")


def advised_after(typed, path, cwd=ROOT):
    printed = subprocess.check_output(
        [*shlex.split(typed), "rules"], cwd=cwd, env=os.environ | {"PATH": path}, text=True
    )
    return re.search("For the rules and options: (.*) rules GAME", printed)[1]


@on_posix("shell that splits words so")
def test_advice_names_the_command_that_was_typed(checkout):  # noqa: F811
    scripts = Path(sys.executable).parent
    needs((scripts / "p2pcards").exists() and (scripts / "python").exists(), "a venv")
    for typed in ("p2pcards", "python -m p2pcards"):
        assert advised_after(typed, str(scripts)) == typed
    in_full = shlex.quote(str(scripts / "p2pcards"))
    assert advised_after(in_full, os.defpath) == in_full

    root, _ = checkout  # Its venv is empty, so its stand-in hands over to ours.
    ours = [sys.executable, "-P", "-m", "p2pcards", "rules"]
    (root / "p2pcards" / "__main__.py").write_text(f"import os; os.execv({ours[0]!r}, {ours})")
    assert advised_after("python run.py", str(scripts), cwd=root) == "python run.py"
