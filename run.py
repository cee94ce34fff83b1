"""Sets p2pcards up in .venv beside this file, then runs it.

python run.py [ARGUMENTS]         p2pcards itself
python run.py test [ARGUMENTS]    the tests
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENV = ROOT / ".venv"
PYTHON = str(ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install(package: str) -> None:
    """Only the first time, and when the dependencies change."""
    stamp, wanted = ENV / f"installed{package}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up. This takes a minute, once.", file=sys.stderr)
    try:
        venv.create(ENV, with_pip=True)
    except (subprocess.CalledProcessError, SystemExit):
        sys.exit("This Python can't make a virtual environment. Install python3-venv.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--only-binary=:all:", "--editable", package], cwd=ROOT):
        sys.exit("The dependencies could not be installed. Check the connection, and try again.")
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("p2pcards needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install(".[test]")
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", "-q", "-n", "3", *arguments[1:]]
    else:
        install(".")
        command = [PYTHON, "-m", "p2pcards", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to handle.
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
