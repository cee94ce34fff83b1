"""This module turns Ctrl-C and SIGTERM into an orderly stop."""

import signal
from collections.abc import Awaitable, Callable

import trio

from p2pcards.net.tasks import first_of


async def until_interrupted(job: Callable[[], Awaitable[object]]) -> None:
    """Run a job, and cancel it if we are told to stop."""
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        await first_of(job, signals.__anext__)
