"""This module carries one data channel's messages between aiortc's thread and trio."""

import asyncio
from collections import deque
from collections.abc import Callable

import trio

from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError, Violation
from p2pcards.net.tasks import Signal

_UNSENT_BYTES = 64 * 1024
"""A sender waits while so much has not yet gone out, as it would for a socket's buffer."""


class DataChannel:
    """A `DataChannel` is the laptop's end of a channel that carries short binary messages.

    It is made on aiortc's thread. Each field is written by one thread only.
    """

    def __init__(
        self,
        address: Address,
        token: trio.lowlevel.TrioToken,
        send: Callable[[bytes], None],
        close: Callable[[], None],
    ) -> None:
        """`send` and `close` are called on aiortc's thread."""
        self.address = address
        self._loop, self._token = asyncio.get_running_loop(), token
        self._send, self._close = send, close
        self._changed = Signal()
        self._is_open = self._has_ended = False
        self._unread: deque[bytes] = deque()
        self._bytes_came = self._bytes_read = self._bytes_given = self._bytes_sent = 0

    # For trio.

    async def until_open(self) -> None:
        await self._until(lambda: self._is_open)

    async def send(self, message: bytes) -> None:
        await self._until(lambda: self._bytes_given - self._bytes_sent < _UNSENT_BYTES)
        self._bytes_given += len(message)
        self._loop.call_soon_threadsafe(self._send, message)

    async def receive(self) -> bytes:
        """Return the next message. Nothing is lost if this is cancelled."""
        await self._until(lambda: self._unread)
        message = self._unread.popleft()
        self._bytes_read += len(message)
        if len(message) > limits.MESSAGE_BYTES:
            raise Violation("a record is too long")
        return message

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._close)

    async def aclose(self) -> None:
        self.close()

    async def _until(self, condition: Callable[[], object]) -> None:
        await self._changed.until(lambda: condition() or self._has_ended)
        if not condition():
            raise LinkError("the connection was closed")

    # For aiortc's thread.

    def note_open(self) -> None:
        self._is_open = True
        self._wake()

    def note_message(self, message: object) -> None:
        """aiortc can't make a sender wait, so one who runs too far ahead is dropped."""
        if not (message and isinstance(message, bytes)):
            return self._close()
        self._bytes_came += len(message)
        is_too_much = self._bytes_came - self._bytes_read > limits.UNREAD_BYTES
        if is_too_much or len(self._unread) >= limits.FRAME_BURST:
            return self._close()
        self._unread.append(message)
        return self._wake()

    def note_sent(self, total: int) -> None:
        self._bytes_sent = total
        self._wake()

    def note_end(self) -> None:
        self._has_ended = True
        self._wake()

    def _wake(self) -> None:
        self._token.run_sync_soon(self._changed.notify, idempotent=True)
