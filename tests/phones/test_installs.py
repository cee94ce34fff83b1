"""Each way of installing serves phones. One that can fetch nothing still lends them seats."""

import os
import shutil
import subprocess
import sys
import tarfile

import pytest

from p2pcards.ui.door import runtime
from tests.support import ROOT, needs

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


def sits_down(evening):
    host = evening.host("durak", "--bot", "greedy")
    assert "lent seats" not in host.output
    assert evening.phone(host.link).sit("Ann").turn()["terms"]["players"][1]["held_by"] is None


@pytest.mark.long
def test_run_py_on_a_machine_with_only_python(evening, tmp_path):
    checkout = shutil.copytree(ROOT, tmp_path / "checkout", ignore=NOT_IN_A_CHECKOUT)
    env = tools_without({"npm", "node", "nodejs", "npx"}, tmp_path / "bin")
    assert "Could not fetch" not in run(sys.executable, checkout / "run.py", "--version", env=env)
    evening.command = [sys.executable, checkout / "run.py"]
    sits_down(evening)


@pytest.mark.long
@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_an_installed_package(source, evening, tmp_path):
    if source == "git":
        needs(shutil.which("git") and (ROOT / ".git").exists(), "a git checkout")
        package = f"git+{ROOT.as_uri()}"
    else:
        run(sys.executable, "-m", "build", f"--{source}", "-o", tmp_path / "built", ROOT)
        [package] = (tmp_path / "built").iterdir()
    if source == "sdist":
        with tarfile.open(package) as sdist:
            assert not [name for name in sdist.getnames() if "/fetched/" in name]
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    run(sys.executable, "-m", "pip", "--python", tmp_path / "env/bin/python", "install", package)
    [fetched] = tmp_path.glob("env/lib/*/site-packages/p2pcards/ui/door/fetched")
    for part in runtime.PARTS:
        licences = [p for p in (fetched / part.folder).rglob("*") if "licen" in str(p).lower()]
        assert licences or part.folder == "pyodide", part.folder  # Its own are a part.
    evening.command = [tmp_path / "env" / "bin" / "p2pcards"]
    sits_down(evening)


def test_a_build_that_can_fetch_nothing_succeeds_and_lends_seats(evening, tmp_path):
    checkout = shutil.copytree(ROOT, tmp_path / "checkout", ignore=NOT_IN_A_CHECKOUT)
    offline = map(str, evening.on(3))
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", checkout]
    said = run(*offline, *build, env=os.environ | {"npm_config_cache": str(tmp_path / "empty")})
    assert "npm could not fetch" in said and "pyodide" in said
    [wheel] = checkout.glob("dist/*.whl")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")

    start = f"import sys; sys.path.insert(0, {str(tmp_path / 'site')!r})"
    evening.command = [sys.executable, "-c", f"{start}; import p2pcards.__main__ as m; m.main()"]
    host = evening.host("durak", "--bot", "greedy")
    assert "Phones can only have lent seats" in host.output
    phone = evening.phone(host.link)
    phone.sees("The host's laptop lacks")
    phone.tap("I agree: let the laptop hold my cards")
    phone.sit("Ann").turn()
    phone.resign()
    phone.ends_fairly()
    assert not any(b"Ann" in frame and b"seats" in frame for frame in phone.received)


def test_an_archive_with_another_hash_is_never_opened(tmp_path, monkeypatch):
    def swapped(parts, scratch):
        with tarfile.open(scratch / "noble-curves-2.5.1.tgz", "w:gz") as package:
            package.add(__file__, "package/ed25519.js")

    monkeypatch.setattr(runtime, "FOLDER", tmp_path / "fetched")
    monkeypatch.setattr(runtime, "PARTS", runtime.CIPHERS[:1])
    monkeypatch.setattr(runtime, "_download_by_npm", swapped)
    assert runtime.fetch() == ["@noble/curves 2.5.1 has the wrong hash, and is not used"]
    assert runtime.missing() == ["@noble/curves"]
    assert not runtime.FOLDER.exists()
