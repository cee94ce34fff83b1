"""This module serves the app's UDP port, and gives each data channel to a trio task."""

import asyncio
import importlib
import logging
import socket
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from typing import Any

import trio

from p2pcards.net import limits
from p2pcards.net.certificate import Certificate
from p2pcards.net.tasks import Signal, background, first_of
from p2pcards.net.webrtc.channel import DataChannel

ChannelHandler = Callable[[DataChannel], Awaitable[None]]
"""A handler is given a caller's channel at its first check, before the channel is open."""


async def serve_channels(
    hosts: Sequence[str], port: int, key: bytes, certificate: Certificate, handler: ChannelHandler
) -> None:
    """Serve until cancelled. Raise `OSError` if the port is taken, or `ImportError` for aiortc."""
    with ExitStack() as opened:
        sockets = [opened.enter_context(socket.socket(type=socket.SOCK_DGRAM)) for _ in hosts]
        for each, host in zip(sockets, hosts, strict=True):
            each.bind((host, port))
            each.setblocking(False)
        # aiortc is large and slow to import, and most tables have no app.
        await first_of(*(partial(trio.lowlevel.wait_readable, each) for each in sockets))
        await trio.to_thread.run_sync(_load_aiortc, abandon_on_cancel=True)
        await _serve(sockets, key.hex().encode(), certificate, handler)


def _load_aiortc() -> None:
    importlib.invalidate_caches()  # It may have been installed while we ran.
    try:
        importlib.import_module("p2pcards.net.webrtc.ice")
    except Exception as error:  # Packages whose versions don't fit can raise anything.
        raise ImportError("aiortc doesn't load") from error


async def _serve(
    sockets: list[socket.socket], password: bytes, certificate: Certificate, handler: ChannelHandler
) -> None:
    from p2pcards.net.webrtc.ice import IceAgent

    token, arrived = trio.lowlevel.current_trio_token(), Signal()
    arrivals: deque[DataChannel] = deque()

    def offer(channel: DataChannel) -> bool:
        if len(arrivals) >= limits.STRANGERS:
            return False
        arrivals.append(channel)
        token.run_sync_soon(arrived.notify, idempotent=True)
        return True

    async def attend(channel: DataChannel) -> None:
        with closing(channel):
            await handler(channel)

    agent, stopped = IceAgent(sockets, password, certificate, token, offer), asyncio.Event()
    # Windows' default loop can't watch a socket.
    with closing(asyncio.SelectorEventLoop()) as loop:
        loop.set_exception_handler(_log_quietly)
        async with trio.open_nursery() as thread:
            thread.start_soon(
                trio.to_thread.run_sync, lambda: loop.run_until_complete(agent.run(stopped))
            )
            try:
                async with background() as callers:
                    while True:
                        await arrived.until(lambda: arrivals)
                        callers.start_soon(attend, arrivals.popleft())
            finally:
                loop.call_soon_threadsafe(stopped.set)


def _log_quietly(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """aiortc's own tasks fail when a caller hangs up or sends junk. That ends only its channel."""
    cause = type(context.get("exception")).__name__
    logging.getLogger("p2pcards").debug("A data channel ended on %s.", cause)
