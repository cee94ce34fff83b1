"""The two frames that either end of any link may send, and how any frame is read."""

import functools
from typing import Any

from p2pcards import wire
from p2pcards.net.errors import Refused, Violation
from p2pcards.wire import Record, Word


class Ping(Record, frozen=True, tag="ping"):
    pass


class Refusal(Record, frozen=True, tag="refusal"):
    reason: Word


PING = wire.encode(Ping())


@functools.cache
def _or_refusal(kind: Any) -> Any:
    return kind | Refusal


def read_frame(body: bytes, kind: Any) -> Any:
    """It must be of this type or union of types. Raises `Violation`, or `Refused`."""
    try:
        frame = wire.decode(body, _or_refusal(kind))
    except wire.Malformed:
        raise Violation("a frame is malformed") from None
    if isinstance(frame, Refusal):
        raise Refused(frame.reason)
    return frame
