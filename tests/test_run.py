"""run.py where it used to fail. tests/tools/wine runs all of it on Windows Python."""

import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.support import ROOT, on_posix


@pytest.fixture
def checkout(tmp_path):
    """Set up already, around a stand-in for the package. Returns it, and its .pth file."""
    root = tmp_path / "Игры"
    (root / "p2pcards").mkdir(parents=True)
    (root / "p2pcards" / "__main__.py").write_text("print('started')")
    shutil.copyfile(ROOT / "run.py", root / "run.py")
    venv.create(root / ".venv")
    for stamped in (root / "pyproject.toml", root / ".venv" / "installed."):
        stamped.touch()
    site = sysconfig.get_path("purelib", "venv", {"base": root / ".venv"})
    pointer = Path(site, "_editable_impl_p2pcards.pth")
    pointer.write_text(str(root), encoding="utf-8")
    return root, pointer


def output_of(*arguments, cwd):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env |= {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}
    return subprocess.check_output([sys.executable, *arguments], cwd=cwd, env=env).strip()


def test_it_starts_from_a_folder_whose_name_is_not_in_the_code_page(checkout, tmp_path):
    root, _ = checkout
    assert output_of(root / "run.py", cwd=tmp_path) == b"started"


@on_posix("part in what macOS does")
def test_on_a_mac_it_starts_though_python_skips_the_pth_file(checkout, tmp_path):
    root, pointer = checkout
    pointer.unlink()
    as_a_mac = "import runpy, sys, venv; sys.platform = 'darwin'; "
    as_a_mac += "runpy.run_path(sys.argv.pop(), run_name='__main__')"
    assert output_of("-c", as_a_mac, root / "run.py", cwd=tmp_path) == b"started"


@pytest.mark.parametrize(("bits", "advice"), [(32, "64-bit Python"), (64, "Check the connection")])
def test_a_failed_install_names_its_likely_cause(bits, advice, checkout, monkeypatch, capsys):
    root, _ = checkout
    install = runpy.run_path(root / "run.py")["install"]
    monkeypatch.setattr(venv, "create", lambda *_, **__: None)  # So pip is missing, and fails.
    monkeypatch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
    with pytest.raises(SystemExit) as stopped:
        install(".[test]")
    assert (stopped.value.code, advice in capsys.readouterr().err) == (2, True)


def test_an_update_sets_up_while_the_old_code_still_runs(checkout):
    root, pointer = checkout
    (pointer.parent / "pip.py").touch()  # It succeeds at everything.
    (root / "pyproject.toml").write_text("# The dependencies have changed.")
    runtime = root / "p2pcards" / "server" / "phones" / "runtime.py"
    runtime.parent.mkdir(parents=True)
    runtime.write_text("is_fetched = lambda: True")
    script = runpy.run_path(root / "run.py")
    with subprocess.Popen([script["PYTHON"], "-c", "input()"], stdin=subprocess.PIPE) as running:
        script["install"](".")
        running.communicate(b"\n")
    assert (root / ".venv" / "installed.").read_bytes() == (root / "pyproject.toml").read_bytes()
