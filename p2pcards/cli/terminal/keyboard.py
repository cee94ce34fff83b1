"""This module reads lines from standard input without blocking trio."""

import io
import sys
import threading
from contextlib import suppress

import trio

_LONGEST_LINE = 4096


def is_interactive() -> bool:
    """Say whether a person types. A script gives a line for each turn, a forced pass included."""
    return bool(sys.stdin and sys.stdin.isatty())


def typed_lines() -> trio.MemoryReceiveChannel[str]:
    """Return a channel of lines, which closes at the end of input."""
    sender, receiver = trio.open_memory_channel[str](0)
    token = trio.lowlevel.current_trio_token()

    def pump() -> None:
        with suppress(trio.RunFinishedError, trio.Cancelled, trio.BrokenResourceError):
            with suppress(OSError, ValueError):
                # Unbuffered, since a thread that holds the buffer's lock would abort the exit.
                stdin = sys.stdin and sys.stdin.buffer
                while isinstance(stdin, io.BufferedReader) and (
                    line := stdin.raw.readline(_LONGEST_LINE)
                ):
                    text = _decoded(line)
                    trio.from_thread.run(sender.send, text.strip("\ufeff \t\r\n"), trio_token=token)
            trio.from_thread.run_sync(sender.close, trio_token=token)

    threading.Thread(target=pump, name="keyboard", daemon=True).start()
    return receiver


def _decoded(line: bytes) -> str:
    """Decode a line. A file or a pipe most likely holds UTF-8, whatever the system's code page."""
    if not sys.stdin.isatty():
        with suppress(UnicodeDecodeError):
            return line.decode("utf-8")
    return line.decode(sys.stdin.encoding, "replace")
