"""This module keeps a match's messages for sending, and works out which a peer may lack."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2pcards import wire
from p2pcards.match.referee import Referee
from p2pcards.net import limits
from p2pcards.table.frames import Have
from p2pcards.table.outputs import LinkEnd


class _Posted(NamedTuple):
    """`_Posted` is one message in the outbox, with what decides who needs it."""

    message: bytes
    step: int | None
    """Only an entry has a step."""
    source: LinkEnd | None
    """This link brought the message, and so doesn't need it."""


class Outbox:
    """An `Outbox` lists every message of a match that may be sent.

    It only grows, so a number says how much of it a link has been sent.
    """

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._posted: list[_Posted] = []
        self._messages: set[bytes] = set()

    def __len__(self) -> int:
        return len(self._posted)

    def __contains__(self, message: bytes) -> bool:
        return message in self._messages

    def post(self, message: bytes, step: int | None = None, source: LinkEnd | None = None) -> None:
        self._posted.append(_Posted(message, step, source))
        self._messages.add(message)

    def backlog(self, theirs: Have) -> list[bytes]:
        """Return the messages that a peer so far along may lack."""
        referee = self._referee
        on_our_chain = theirs.step > referee.step or referee.has_reached(theirs.step, theirs.head)
        if on_our_chain and not referee.evidence:
            first = min(theirs.step, referee.step)
        else:
            first = 0  # A peer on another branch gets everything, and finds who forked the match.
        return [each.message for each in self._posted if each.step is None or each.step >= first]

    def news(self, sent: int, link: LinkEnd) -> list[bytes]:
        return [each.message for each in self._posted[sent:] if each.source is not link]


def in_batches(messages: Sequence[bytes]) -> Iterator[tuple[bytes, ...]]:
    """Split messages into lots that each fit in a frame."""
    batch: list[bytes] = []
    size = 0
    for message in messages:
        is_full = len(batch) == wire.MAX_ITEMS or size + len(message) > limits.FRAME_BYTES // 2
        if batch and is_full:
            yield tuple(batch)
            batch, size = [], 0
        batch.append(message)
        size += len(message)
    if batch:
        yield tuple(batch)
