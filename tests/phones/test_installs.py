"""Each way of installing serves phones. One that can fetch nothing still plays, and says so.

INSTALL_PYTHON names the Python to install into, if not the one that runs the tests.
"""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import distributions, requires

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from p2pcards.server.phones import runtime
from tests.cli.processes import Processes
from tests.phones.support import play_out
from tests.support import ROOT, needs

PYTHON = os.environ.get("INSTALL_PYTHON", sys.executable)
NOT_IN_A_CHECKOUT = shutil.ignore_patterns(".*", "node_modules", "fetched", "__pycache__", "tests")


def run(*command, env=None):
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def tools_without(unwanted, folder):
    """An environment whose PATH has all the programs that it has now, but for these."""
    folder.mkdir()
    for place in reversed(os.environ["PATH"].split(os.pathsep)):
        for entry in os.scandir(place) if os.path.isdir(place) else ():
            if entry.name not in unwanted:
                (folder / entry.name).unlink(missing_ok=True)
                (folder / entry.name).symlink_to(entry.path)
    return os.environ | {"PATH": str(folder)}


def plays_a_match(evening):
    host = evening.host("durak", "-o", "deck=24", "--bot", "greedy")
    assert "doctor --fetch" not in host.output
    phone = evening.phone(host.link).sit("Ann")
    assert phone.turn()["terms"]["players"][1]["held_by"] is None
    play_out([phone])
    evening.keep(phone)
    assert host.wait() == 0
    evening.assert_all_fair(2)


@pytest.mark.long
def test_run_py_on_a_machine_with_only_python(evening, tmp_path):
    checkout = shutil.copytree(ROOT, tmp_path / "checkout", ignore=NOT_IN_A_CHECKOUT)
    env = tools_without({"npm", "node", "nodejs", "npx"}, tmp_path / "bin")
    assert "Could not fetch" not in run(PYTHON, checkout / "run.py", "--version", env=env)
    evening.command = [PYTHON, checkout / "run.py"]
    plays_a_match(evening)


def package_from(source, folder):
    if source == "git":
        needs(shutil.which("git") and (ROOT / ".git").exists(), "a git checkout")
        return f"git+{ROOT.as_uri()}"
    if source == "folder":
        return shutil.copytree(ROOT, folder, ignore=NOT_IN_A_CHECKOUT)
    run(sys.executable, "-m", "build", f"--{source}", "-o", folder, ROOT)
    [package] = folder.iterdir()
    if source == "sdist":
        with tarfile.open(package) as sdist:
            assert not [name for name in sdist.getnames() if "/fetched/" in name]
    return package


def install_by_pip(package, folder):
    run(PYTHON, "-m", "venv", folder)
    run(folder / "bin" / "python", "-m", "pip", "install", package)


def install_by_uv(package, folder, *flags):
    needs(shutil.which("uv"), "uv")
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    run("uv", "tool", "install", "--python", PYTHON, *flags, package, env=os.environ | places)


def install_the_lowest_versions(package, folder):
    """It takes no extra, since what those bring in would raise the versions."""
    install_by_uv(package, folder, "--resolution", "lowest-direct")
    [site] = folder.glob("tools/*/lib/*/site-packages")
    installed = {each.name.lower(): each.version for each in distributions(path=[str(site)])}
    for need in map(Requirement, requires("p2pcards")):
        if need.marker is None:
            [floor] = (Version(each.version) for each in need.specifier if each.operator == ">=")
            assert Version(installed[need.name]).release[:2] == (*floor.release, 0)[:2], need


@pytest.mark.long
@pytest.mark.parametrize(
    ("source", "install"),
    [
        *((each, install_by_pip) for each in ("wheel", "sdist", "git")),
        ("folder", install_by_uv),
        ("folder", install_the_lowest_versions),
    ],
)
def test_an_installed_package(source, install, evening, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    install(package_from(source, tmp_path / "built"), tmp_path / "env")
    [fetched] = tmp_path.glob("env/**/lib/*/site-packages/p2pcards/server/phones/fetched")
    licensed = {path.stem for path in fetched.glob("licences/*")}
    assert {"mcl", "noble-curves", "nosleep", "pyodide", "python"} <= licensed
    assert all(any(fetched.glob(f"python/{name}-*/licenses/*")) for name in runtime.WHEELS)
    evening.command = [tmp_path / "env" / "bin" / "p2pcards"]
    plays_a_match(evening)


@pytest.mark.long
def test_a_build_that_can_fetch_nothing_plays_and_says_what_phones_lack(evening, tmp_path):
    checkout = shutil.copytree(ROOT, tmp_path / "checkout", ignore=NOT_IN_A_CHECKOUT)
    offline = map(str, evening.on(3))
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", checkout]
    said = run(*offline, *build, env=os.environ | {"npm_config_cache": str(tmp_path / "empty")})
    assert "doctor --fetch" in said and "npm ci" in said
    [wheel] = checkout.glob("dist/*.whl")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")

    start = f"import sys; sys.path.insert(0, {str(tmp_path / 'site')!r})"
    command = [sys.executable, "-c", f"{start}; import p2pcards.__main__ as m; m.main()"]
    with Processes(tmp_path / "players", command) as players:
        host = players.start("Ann", "host", "durak", "--bot", "greedy", "--delay", 0, "--phones")
        invite = host.expect("Invite: ").split()[1]
        assert players.start("Bo", "join", invite, "--bot", "greedy", "--delay", 0).wait() == 0
        assert host.wait() == 0
        assert "Pyodide" in host.output and "doctor --fetch" in host.output
        assert "http://" not in host.output
        players.assert_all_fair(2)
    assert "All that phones need is here" in run(*command, "doctor", "--fetch")
    evening.command = command
    plays_a_match(evening)


@pytest.mark.parametrize(
    ("pins", "opening", "cause"),
    [
        ("package-lock.json", '"integrity": "sha512-', "npm ci: .*EINTEGRITY"),
        ("wheels.txt", "--hash=sha256:", "pip: .*DO NOT MATCH THE HASHES"),
    ],
)
@pytest.mark.long
def test_a_package_with_another_hash_is_never_used(pins, opening, cause, tmp_path, monkeypatch):
    recipe = shutil.copytree(runtime.RECIPE, tmp_path / "recipe")
    spoilt = re.sub(f"{opening}....", f"{opening}0000", (recipe / pins).read_text())
    (recipe / pins).write_text(spoilt)
    monkeypatch.setattr(runtime, "RECIPE", recipe)
    monkeypatch.setattr(runtime, "FOLDER", tmp_path / "fetched")
    with pytest.raises(runtime.NotFetched, match=cause):
        runtime.fetch()
    assert not runtime.FOLDER.exists()
