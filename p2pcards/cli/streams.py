"""This module copes with standard streams that are redirected, full, closed, or not Unicode.

Every command prints through these streams, so none has to think of that itself.

- A file or a pipe gets UTF-8, whatever the system's code page.
- A terminal keeps its own encoding, and gets a stand-in for each sign that it lacks.
- A write to standard output that fails raises `OutputLost`. Nothing is kept to be written later,
  so the failure can't come back while Python exits.
- A write to standard error that fails is dropped, since there is nowhere left to tell of it.
"""

import codecs
import errno
import io
import os
import sys
import time
import unicodedata
from typing import Any, TextIO

from p2pcards.text import Text
from p2pcards.text.causes import cause_of

_STAND_INS = {
    "♠": "S",
    "♥": "H",
    "♦": "D",
    "♣": "C",
    "→": ">",
    "←": "<",
    "↑": "^",
    "↓": "v",
    "●": "@",
    "○": "o",
    "█": "#",
    "░": ".",
    "×": "x",
    "·": "-",
    "–": "-",
    "—": "-",
    **dict.fromkeys("“”«»", '"'),
}
_STANDING_IN = "p2pcards.stand-ins"


class OutputLost(Exception):
    """`OutputLost` is raised when standard output takes no more.

    It is no `OSError`, since typer and rich answer a broken pipe with exit 1, which here means
    "cheated". Nor is it a `P2PCardsError`, whose handlers print it and go on.
    """

    def __init__(self, error: OSError) -> None:
        super().__init__(error)
        # Windows calls a closed pipe an invalid argument.
        self.reader_left = error.errno in (errno.EPIPE, errno.EINVAL)
        self.text = Text(
            "Can't write the output: {cause}. Send it somewhere else.", cause=cause_of(error)
        )


def take_over_streams() -> None:
    codecs.register_error(_STANDING_IN, _stand_in)
    sys.stdout = _rewrapped(sys.stdout, must_arrive=True)
    sys.stderr = _rewrapped(sys.stderr, must_arrive=False)


def _rewrapped(stream: TextIO | None, must_arrive: bool) -> TextIO:
    if stream is None:
        # It was closed before we started. Filling its place keeps a socket or the database from
        # getting its number.
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.set_inheritable(nowhere, True)
        stream = os.fdopen(nowhere, "w", encoding="utf-8")
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    stream.flush()
    encoding = "utf-8"
    if stream.isatty():
        encoding = stream.encoding
    outlet: Any = _Outlet(stream, must_arrive)
    return io.TextIOWrapper(outlet, encoding, _STANDING_IN, line_buffering=True)


class _Outlet(io.BufferedIOBase):
    """An `_Outlet` writes past a stream's buffer, straight to the system."""

    def __init__(self, stream: TextIO, must_arrive: bool) -> None:
        self._stream = stream  # Kept, or else it would close the file.
        self._raw: Any = getattr(stream.buffer, "raw", stream.buffer)
        self._must_arrive = must_arrive
        self.name = stream.name

    def write(self, data: Any) -> int:
        rest = memoryview(data)
        try:
            while rest:
                written = self._raw.write(rest)
                if written is None:  # A pipe that was set not to block is full for now.
                    time.sleep(0.01)
                else:
                    rest = rest[written:]
        except OSError as error:
            if self._must_arrive:
                raise OutputLost(error) from None
        return len(data)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
    return _STAND_INS.get(sign, unaccented or "?"), error.start + 1
