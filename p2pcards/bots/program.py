"""A child process that answers a line with a line, and is never waited on for long."""

import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from p2pcards.bots.leash import APART, Leash

GRACE = 1
"""Seconds in which a program may finish by itself once its input has ended."""


class Program:
    def __init__(self, words: Sequence[str], folder: Path, longest: int, *, quiet: bool) -> None:
        """An answer is cut off after `longest` bytes."""
        self._longest = longest
        self._process = subprocess.Popen(
            words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            cwd=folder,
            **APART,
        )
        try:
            self._leash = Leash(self._process.pid)
        except OSError:
            with self._process:
                self._process.kill()
            raise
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
        """End the program, and whatever it started."""
        self._questions.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        self._leash.end()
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
                self._answers.put(output.readline(self._longest))
        self._answers.put(b"")
