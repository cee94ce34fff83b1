"""The two frames that either end of any link may send."""

from p2pcards.wire import Record, Word


class Ping(Record, frozen=True, tag="ping"):
    pass


class Refusal(Record, frozen=True, tag="refusal"):
    reason: Word
