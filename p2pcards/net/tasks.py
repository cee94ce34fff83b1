"""This module has small tools for waiting and for running tasks with trio."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

import trio


class Signal:
    """A `Signal` wakes all who wait for some state to change, and all who wait on its parent."""

    def __init__(self, parent: "Signal | None" = None) -> None:
        self.parent = parent
        self._event = trio.Event()

    def notify(self) -> None:
        self._event.set()
        self._event = trio.Event()
        if self.parent:
            self.parent.notify()

    def next(self) -> trio.Event:
        """Return the event that the next change sets.

        Take it before reading the state, and no change is missed.
        """
        return self._event

    async def until(self, condition: Callable[[], object]) -> None:
        await trio.lowlevel.checkpoint()
        while not condition():
            await self._event.wait()


@asynccontextmanager
async def background() -> AsyncIterator[trio.Nursery]:
    """Open a nursery whose tasks end with its block, and whose first error comes out bare."""
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
            nursery.cancel_scope.cancel()
        return
    except BaseExceptionGroup as group:
        error: BaseException = group.split(trio.Cancelled)[1] or group
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
    raise error


async def first_of(*jobs: Callable[[], Awaitable[object]]) -> None:
    """Run jobs together until one of them ends."""

    async def run(job: Callable[[], Awaitable[object]]) -> None:
        await job()
        nursery.cancel_scope.cancel()

    async with background() as nursery:
        for job in jobs:
            nursery.start_soon(run, job)
        await trio.sleep_forever()
