"""This module exchanges lines with a program, with a time limit on each exchange.

`ask` gives the next line, cut off after `longest` bytes, or nothing if there will be none. It
raises `TimeoutError`. Another thread may call `end_input` and `close` meanwhile.
"""

import os
import selectors
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

if sys.platform == "win32":

    class Pipes:
        """`Pipes` talk to a program from a thread, since Windows can't time out on a pipe."""

        def __init__(self, feed: IO[bytes], output: IO[bytes], longest: int) -> None:
            self._feed, self._output, self._longest = feed, output, longest
            self._questions: SimpleQueue[bytes | None] = SimpleQueue()
            self._answers: SimpleQueue[bytes] = SimpleQueue()
            self._talker = threading.Thread(target=self._talk, name="p2pcards bot", daemon=True)
            self._talker.start()

        def ask(self, line: bytes, seconds: float) -> bytes:
            self._questions.put(line)
            try:
                return self._answers.get(timeout=seconds)
            except Empty:
                raise TimeoutError from None

        def end_input(self) -> None:
            self._questions.put(None)

        def close(self, seconds: float) -> None:
            self._talker.join(seconds)

        def _talk(self) -> None:
            with suppress(OSError), self._output as output, self._feed as feed:
                while (question := self._questions.get()) is not None:
                    with suppress(OSError):  # It may have had its say and ended already.
                        feed.write(question)
                        feed.flush()
                    self._answers.put(output.readline(self._longest))
            self._answers.put(b"")

else:
    # Unlike the default one, these hold no descriptor of their own.
    _Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)

    class Pipes:
        """`Pipes` talk to a program on the caller's own thread.

        Waking another would cost more than a quick bot's move.
        """

        def __init__(self, feed: IO[bytes], output: IO[bytes], longest: int) -> None:
            self._feed, self._output, self._longest = feed, output, longest
            os.set_blocking(feed.fileno(), False)
            self._writable, self._readable = _Selector(), _Selector()
            self._writable.register(feed, selectors.EVENT_WRITE)
            self._readable.register(output, selectors.EVENT_READ)
            self._unread = b""
            self._in_use = threading.Lock()

        def ask(self, line: bytes, seconds: float) -> bytes:
            deadline = time.monotonic() + seconds
            with self._in_use:
                if self._feed.closed:
                    return b""
                with suppress(BrokenPipeError):  # It may have had its say and ended already.
                    self._write(line, deadline)
                return self._read_line(deadline)

        def end_input(self) -> None:
            self._close([self._feed], 0)

        def close(self, seconds: float) -> None:
            self._close([self._feed, self._output], seconds)

        def _write(self, data: bytes, deadline: float) -> None:
            while data:
                try:
                    data = data[os.write(self._feed.fileno(), data) :]
                except BlockingIOError:
                    _wait(self._writable, deadline)

        def _read_line(self, deadline: float) -> bytes:
            while b"\n" not in self._unread and (room := self._longest - len(self._unread)):
                _wait(self._readable, deadline)
                if not (more := os.read(self._output.fileno(), room)):
                    break
                self._unread += more
            line, end, self._unread = self._unread.partition(b"\n")
            return line + end

        def _close(self, pipes: list[IO[bytes]], seconds: float) -> None:
            """Close pipes, but never while in use: other files could get their numbers."""
            if self._in_use.acquire(timeout=seconds):
                for pipe in pipes:
                    pipe.close()
                self._in_use.release()

    def _wait(selector: selectors.BaseSelector, deadline: float) -> None:
        if not selector.select(deadline - time.monotonic()):
            raise TimeoutError
