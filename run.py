"""Sets p2pcards up in .venv beside this file, then runs it.

python run.py [ARGUMENTS]         p2pcards itself
python run.py test [ARGUMENTS]    the quick tests, or with `-m slow` or `-m long` the rest
"""

import os
import platform
import runpy
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENV = ROOT / ".venv"
RUNTIME = ROOT / "p2pcards" / "server" / "phones" / "runtime.py"
PYTHON = str(ENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def fail(reason: str) -> None:
    print(reason, file=sys.stderr)
    sys.exit(2)  # From p2pcards, 1 means "cheated".


def install(package: str) -> None:
    """Only the first time, and when the dependencies change."""
    point_at_the_code()
    pins = [ROOT / "pyproject.toml", *sorted(RUNTIME.parent.glob("libraries/*.*"))]
    stamp, wanted = ENV / f"installed{package}", b"".join(path.read_bytes() for path in pins)
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Setting up. This takes a minute, once.", file=sys.stderr)
    try:
        if not has_pip():  # Made again, it would overwrite a Python that may be running.
            venv.create(ENV, with_pip=True)
    except (subprocess.CalledProcessError, SystemExit):
        fail("This Python can't make a virtual environment. Install python3-venv.")
    except OSError as error:
        fail(f"Can't set up in {ENV}: {error.strerror}. Move the folder to where you may write.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--only-binary=:all:", "--editable", package], cwd=ROOT):
        fail(f"The dependencies could not be installed. {likely_cause()}")
    point_at_the_code()
    stamp.write_bytes(wanted)
    # pip hides what the build hook says.
    if not runpy.run_path(str(RUNTIME))["is_fetched"]():
        print(
            "Could not fetch what phones run. They can't play until this succeeds: "
            "python run.py doctor --fetch",
            file=sys.stderr,
        )


def has_pip() -> bool:
    try:
        return subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode == 0
    except OSError:
        return False


def likely_cause() -> str:
    if sys.maxsize < 2**32:
        return "This Python is 32-bit, and some have no build for it. Install a 64-bit Python."
    if platform.python_implementation() != "CPython":
        return "Some are built only for CPython, the usual Python. Run this with that."
    return "Check the connection, and try again. A Python that is very new may lack some, too."


def point_at_the_code() -> None:
    """Make the path in pip's .pth file a relative one, which is plain ASCII.

    pip writes it in UTF-8. Before 3.12.4 Python on Windows reads it in the system's code page, and
    so misses a folder with a Cyrillic name, or doesn't start at all.
    """
    for pattern in ("Lib/site-packages", "lib/*/site-packages"):
        for pointer in ENV.glob(f"{pattern}/*p2pcards*.pth"):
            if not pointer.read_bytes().isascii():
                pointer.write_text(os.path.relpath(ROOT, pointer.parent), encoding="ascii")


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        fail("p2pcards needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install(".[test]")
        os.chdir(ROOT)
        quick = "-m", "not slow and not long"  # A later -m replaces it.
        workers = "-n", "3", "--dist", "loadfile"  # A file's tests share its browser and fixtures.
        command = [PYTHON, "-m", "pytest", "-q", *workers, *quick, *arguments[1:]]
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each worker would compile every test.
    else:
        install(".")
        command = [PYTHON, "-m", "p2pcards", *arguments]
        os.environ["P2PCARDS_STARTED_THROUGH"] = f"{sys.executable}\n{sys.argv[0]}"  # For advice.
        os.environ["P2PCARDS_OWN_ENVIRONMENT"] = str(ENV)  # It adds the extra `app` when it must.
    if sys.platform == "darwin":
        # iCloud flags all that is in .venv as hidden, and Python skips a hidden .pth file.
        paths = [str(ROOT), os.environ.get("PYTHONPATH", "")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to handle.
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
