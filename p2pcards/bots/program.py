"""This module starts, questions and ends a bot's child process."""

import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from p2pcards.bots.pipes import Pipes
from p2pcards.bots.process_guard import APART, ProcessGuard

GRACE = 1
"""A program has so many seconds to finish by itself once its input has ended."""


class Program:
    """A `Program` is a child process that answers a line with a line, within a time limit."""

    def __init__(self, words: Sequence[str], folder: Path, longest: int, *, quiet: bool) -> None:
        """An answer is cut off after `longest` bytes."""
        self._process = subprocess.Popen(
            words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            cwd=folder,
            **APART,
        )
        try:
            self._guard = ProcessGuard(self._process.pid)
        except OSError:
            with self._process:
                self._process.kill()
            raise
        assert self._process.stdin and self._process.stdout
        self._pipes = Pipes(self._process.stdin, self._process.stdout, longest)

    def ask(self, line: bytes, seconds: float) -> bytes:
        """Send a line, and return the answer.

        Raise `TimeoutError`, or `EOFError` if there will be none.
        """
        answer = self._pipes.ask(line + b"\n", seconds)
        if not answer:
            raise EOFError
        return answer

    def close(self, grace: float = GRACE) -> None:
        """End the program, and whatever it started."""
        self._pipes.end_input()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(grace)
        self._guard.end()
        self._process.kill()
        self._process.wait()
        self._pipes.close(GRACE)
