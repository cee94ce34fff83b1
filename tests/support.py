"""Running the real command, and skipping what a machine can't do."""

import io
import os
import shutil
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FIRST_RELEASE = "37ff590"
COMMAND = [sys.executable, "-m", "p2pcards"]


def p2pcards(*arguments, stdin="", timeout=120, env=None, prefix=(), cwd=None):
    done = subprocess.run(
        [*map(str, prefix), *COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        cwd=cwd,
        env=os.environ | (env or {}),
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def flip_last_bit(data):
    """Always a change, which writing a fixed byte over a random one is not."""
    return data[:-1] + bytes([data[-1] ^ 1])


def on_posix(reason):
    """Marks a test that can't apply on Windows."""
    return pytest.mark.skipif(os.name != "posix", reason=f"Windows has no {reason}")


on_windows = pytest.mark.skipif(os.name != "nt", reason="is about Windows alone")


def needs(available, reason):
    """Skip a test on a machine that lacks something. CI must lack nothing, so there it fails."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {reason}")


def is_taken(port, kind=socket.SOCK_STREAM):
    """On loopback. Wine can't list a process's sockets, so this tries to bind."""
    with socket.socket(type=kind) as probe:
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            return True
    return False


def unpack(commit, folder):
    """The checkout as it was at a commit. False if its history doesn't have that."""
    if not shutil.which("git"):
        return False
    command = ["git", "archive", "--format=zip", commit]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode == 0:
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return archive.returncode == 0
