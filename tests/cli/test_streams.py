"""Output that is redirected, full or closed, and terminals that don't speak Unicode."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from tests.cli.processes import TIMEOUT, Processes, unique_name
from tests.support import COMMAND, ROOT, on_posix, p2pcards

pytestmark = pytest.mark.slow

FAIR = ROOT / "protocol" / "vectors" / "fair-resigned.p2pcards"
CODE_PAGES = ["cp1251", "cp866", "cp1252"]
has_a_full_device = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /dev/full")


@contextmanager
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        yield pipe


def printing_to(stdout, *arguments, stderr=subprocess.PIPE, cwd=None):
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, cwd=cwd, timeout=TIMEOUT
    )
    return done.returncode, (done.stderr or b"").decode()


# One for each way of printing: typer, print, rich, and from inside trio.
PRINTERS = {
    "help": ["--help"],
    "json": ["audit", "--json", FAIR],
    "words": ["audit", FAIR],
    "table": ["play", "--bot", "greedy", "--home", "home"],
    "page": ["--no-browser", "--port", 0, "--home", "home"],
}


@has_a_full_device
@pytest.mark.parametrize("printer", PRINTERS)
def test_a_full_device_gets_one_line_and_never_the_exit_of_a_cheat(printer, tmp_path):
    with open("/dev/full", "wb") as full:
        assert printing_to(full, *PRINTERS[printer], cwd=tmp_path) == (
            2,
            "Can't write the output: No space left on device. Send it somewhere else.\n",
        )


@pytest.mark.parametrize("printer", PRINTERS)
def test_a_closed_pipe_ends_a_command_quietly(printer, tmp_path):
    with closed_pipe() as pipe:
        assert printing_to(pipe, *PRINTERS[printer], cwd=tmp_path) == (141, "")


def test_with_nowhere_to_tell_of_a_mistake_the_exit_code_still_does():
    with closed_pipe() as pipe:
        assert printing_to(pipe, "rules", "chess", stderr=pipe)[0] == 2


@on_posix("way to start with a stream closed")
def test_streams_closed_beforehand_leave_the_verdict_as_the_exit_code():
    shell = ["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh", *COMMAND]
    assert subprocess.call([*shell, "replay", FAIR]) == 0
    assert subprocess.call([*shell, "audit", FAIR, "missing"]) == 4


def test_a_fault_of_our_own_is_not_taken_for_a_cheat():
    broken = "import p2pcards.audit.batch as b, p2pcards.__main__ as m; del b.judge_file; m.main()"
    done = subprocess.run([sys.executable, "-c", broken, "audit", FAIR], capture_output=True)
    assert (done.returncode, b"NameError" in done.stderr) == (2, True)


def test_a_node_plays_on_without_its_log(tmp_path):
    name = unique_name()
    command = [*COMMAND, "node", "--bot", "greedy", "--name", name, "--home", tmp_path / "node"]
    with closed_pipe() as pipe, Processes(tmp_path) as processes:
        node = subprocess.Popen(command, stdout=pipe, stderr=subprocess.PIPE)
        try:
            warning = node.stderr.readline()
            assert processes.start("Guest", "join", name, "--bot", "greedy").wait() == 0
        finally:
            node.kill()
        assert b"The node goes on without its log." in warning
        assert node.communicate()[1] == b""


def test_redirected_output_is_utf_8_whatever_the_code_page():
    shown = p2pcards("replay", FAIR, "--lang", "ru", env={"PYTHONIOENCODING": "cp1252"}).stdout
    assert all(sign in shown for sign in "♠♥♦♣→ы")


@pytest.mark.parametrize("saved_as", ["utf-8-sig", "cp1251"])
def test_piped_moves_are_read_as_utf_8_or_else_in_the_code_page(saved_as, tmp_path):
    done = subprocess.run(
        [*COMMAND, "play", "--lang", "ru", "--home", tmp_path],
        input="сдаться\r\nда\r\n".encode(saved_as),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1251"},
        timeout=TIMEOUT,
    )
    assert (done.returncode, "сдаётся" in done.stdout.decode()) == (0, True)


def on_a_terminal(encoding, *arguments):
    ours, theirs = os.openpty()
    env = os.environ | {"PYTHONIOENCODING": encoding, "TERM": "dumb"}
    shown = b""
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, env=env), open(ours, "rb") as tty:
        os.close(theirs)
        with suppress(OSError):  # How Linux says that the other end is closed.
            for line in tty:
                shown += line
    return shown.decode(encoding)


@on_posix("pseudo-terminals")
@pytest.mark.parametrize("code_page", CODE_PAGES)
def test_a_terminal_that_lacks_the_suits_gets_letters(code_page):
    deck = json.loads(p2pcards("audit", "--json", FAIR).stdout)["deals"][0]["deck"]
    shown = on_a_terminal(code_page, "replay", "--all", FAIR)
    assert set(deck[:12]) <= set(shown.split())
    assert "?" not in shown
