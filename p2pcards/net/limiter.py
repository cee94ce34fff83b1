"""This module keeps idle or hostile connections from crowding out a seat."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import trio

from p2pcards.net import limits


class ConnectionLimiter:
    """A `ConnectionLimiter` bounds the incoming connections that hold no seat.

    Nobody is kept out. Past the limit, the oldest stranger from the busiest address goes.
    """

    def __init__(self) -> None:
        self._strangers: dict[trio.CancelScope, str] = {}

    @contextmanager
    def admit(self, host: str) -> Iterator[trio.CancelScope]:
        with trio.CancelScope() as visit:
            self._strangers[visit] = host
            if len(self._strangers) > limits.STRANGERS:
                [(busiest, _)] = Counter(self._strangers.values()).most_common(1)
                oldest = next(each for each, at in self._strangers.items() if at == busiest)
                del self._strangers[oldest]
                oldest.cancel()
            try:
                yield visit
            finally:
                self.exempt(visit)

    def exempt(self, visit: trio.CancelScope) -> None:
        """Stop counting a connection, as when it holds a seat. Seats are few."""
        self._strangers.pop(visit, None)
