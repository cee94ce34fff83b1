"""A game is one package, and the rest of the program knows it only by its entry point."""

import json
import re
import subprocess
import sys
import tomllib
import zipfile

import pytest

from p2pcards.games.registry import built_in_games
from tests.support import ROOT

PACKAGE = ROOT / "p2pcards"
GAMES = [game.name for game in built_in_games()]
FOLDERS = [PACKAGE / "games" / name for name in GAMES]


def files_in(folder):
    return [p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts]


def modules_after(script):
    script += "\nimport sys; print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    return set(printed.splitlines()[-1].split())


def test_the_import_contract_covers_every_game():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    [contract] = [each for each in contracts["contracts"] if each["type"] == "protected"]
    assert set(contract["protected_modules"]) == {f"p2pcards.games.{name}" for name in GAMES}


def test_the_command_line_loads_no_game():
    assert not {f"p2pcards.games.{name}" for name in GAMES} & modules_after(
        "import p2pcards.cli.main"
    )


@pytest.mark.parametrize("name", GAMES)
def test_rules_load_without_bots_and_boards(name):
    modules = modules_after(f"import p2pcards; p2pcards.Simulator({name!r})")
    own = {m.split(".")[3] for m in modules if m.startswith(f"p2pcards.games.{name}.")}
    assert {"rules"} <= own <= {"rules", "scoring"}


def test_a_whole_game_needs_only_the_standard_library():
    paths = [path for folder in FOLDERS for path in folder.rglob("*.py")]
    names = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths]
    script = "\n".join(f"import {name.removesuffix('.__init__')}" for name in names)
    added = {module.split(".")[0] for module in modules_after(script) - modules_after("")}
    assert added - sys.stdlib_module_names == {"p2pcards"}


def test_boards_import_only_the_toolkit_and_their_own_files():
    scripts = [*PACKAGE.glob("games/*/page/*.js"), *ROOT.glob("examples/plugin/*/page/*.js")]
    sources = "".join(path.read_text("utf-8") for path in scripts)
    imported = set(map(json.loads, re.findall(r'\bfrom (".*?")', sources)))
    assert {each for each in imported if not re.fullmatch(r"\./\w+\.js", each)} == {
        "../../toolkit.js"
    }


def test_the_wheel_has_every_file_of_every_game(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, cwd=tmp_path, stdout=subprocess.DEVNULL)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = set(wheel.namelist())
    wanted = {path.relative_to(ROOT).as_posix() for each in FOLDERS for path in files_in(each)}
    assert "p2pcards/games/daupun/page/board.css" in wanted
    assert wanted - packed == set()
