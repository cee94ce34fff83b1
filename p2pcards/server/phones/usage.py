"""This module counts who is using something, so that it can be let go a while after the last."""

from collections.abc import Iterator
from contextlib import contextmanager

import trio

from p2pcards.net.tasks import Signal


class Usage:
    """A `Usage` counts the present users of one thing."""

    def __init__(self) -> None:
        self._users = 0
        self._changed = Signal()

    @contextmanager
    def counted(self) -> Iterator[None]:
        self._users += 1
        self._changed.notify()
        try:
            yield
        finally:
            self._users -= 1
            self._changed.notify()

    async def until_used(self) -> None:
        await self._changed.until(lambda: self._users)

    async def until_idle_for(self, seconds: float) -> None:
        while True:
            await self._changed.until(lambda: not self._users)
            with trio.move_on_after(seconds) as waiting:
                await self._changed.next().wait()
            if waiting.cancelled_caught:
                return
