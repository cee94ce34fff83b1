"""A child process that answers a line with a line, and is never waited on for long."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

LONGEST_ANSWER = 4096
GRACE = 1
"""Seconds in which a program may finish by itself once its input has ended."""


class Program:
    def __init__(self, words: Sequence[str], *, quiet: bool) -> None:
        self._process = subprocess.Popen(
            words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            start_new_session=True,
        )
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # Pipes have no portable timeout, so a thread of their own waits on them.
        self._talker = threading.Thread(target=self._talk, name="p2pcards bot", daemon=True)
        self._talker.start()

    def ask(self, line: bytes, seconds: float) -> bytes:
        """The next line of output. Raises `TimeoutError`, or `EOFError` if there will be none."""
        self._questions.put(line + b"\n")
        try:
            answer = self._answers.get(timeout=seconds)
        except Empty:
            raise TimeoutError from None
        if not answer:
            raise EOFError
        return answer

    def close(self, grace: float = GRACE) -> None:
        """End the program, and where the system has process groups, whatever it started."""
        self._questions.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._talker.join(GRACE)

    def _talk(self) -> None:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError), self._process.stdout as output, self._process.stdin as feed:
            while (question := self._questions.get()) is not None:
                with suppress(OSError):  # It may have had its say and ended already.
                    feed.write(question)
                    feed.flush()
                self._answers.put(output.readline(LONGEST_ANSWER))
        self._answers.put(b"")
