"""This module reads any frame, and defines the two that either end of any link may send."""

import functools
from typing import Any

from p2pcards import wire
from p2pcards.net.errors import Refused, Violation
from p2pcards.wire import Record, Word

VERSION = 3
"""The version rises with any change to the frames. A dialler refuses any other."""


class Ping(Record, frozen=True, tag="ping"):
    """A `Ping` is the heartbeat that a quiet link sends. It gets no answer."""


class Refusal(Record, frozen=True, tag="refusal"):
    """A `Refusal` ends a link with a reason, and is raised as `Refused` at the other end."""

    reason: Word


PING = wire.encode(Ping())


@functools.cache
def _or_refusal(kind: Any) -> Any:
    return kind | Refusal


def read_frame(body: bytes, kind: Any) -> Any:
    """Decode a frame of this type or union of types, or raise `Violation` or `Refused`."""
    try:
        frame = wire.decode(body, _or_refusal(kind))
    except wire.Malformed:
        raise Violation("a frame is malformed") from None
    if isinstance(frame, Refusal):
        raise Refused(frame.reason)
    return frame
