"""This module frames a byte stream, whether it comes from a laptop or from a phone."""

from contextlib import suppress
from typing import Any

import trio

from p2pcards import wire
from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError, Violation
from p2pcards.net.frames import PING, Ping, Refusal, read_frame
from p2pcards.wire import Record


class Link:
    """A `Link` carries typed frames over a byte stream, with heartbeats and limits.

    Somebody must always be in `receive`, which also keeps the heartbeat.
    """

    def __init__(self, stream: trio.abc.Stream, address: Address, key: bytes = b"") -> None:
        self.address = address
        self.key = key
        """The other end has proved that it holds this key."""
        self.frame_limit = limits.GREETING_BYTES
        self._stream = stream
        self._buffer = bytearray()
        self._sending = trio.StrictFIFOLock()
        self._last_sent = self._last_received = trio.current_time()
        self._allowance = float(limits.FRAME_BURST)

    async def send(self, *frames: Record) -> None:
        await self.send_body(*map(wire.encode, frames))

    async def send_body(self, *bodies: bytes) -> None:
        data = b"".join(len(body).to_bytes(4) + body for body in bodies)
        try:
            with trio.fail_after(limits.SEND_SECONDS):
                async with self._sending:
                    await self._stream.send_all(data)
        except (trio.BrokenResourceError, trio.ClosedResourceError, trio.TooSlowError):
            raise LinkError("the connection broke") from None
        self._last_sent = trio.current_time()

    async def receive(self, kind: Any) -> Any:
        """Return the next frame, which must be of this type or union of types."""
        return read_frame(await self.receive_body(), kind)

    async def receive_body(self) -> bytes:
        """Return the next frame that is no heartbeat, still encoded."""
        while True:
            await self._fill(4)
            end = 4 + int.from_bytes(self._buffer[:4])
            if end - 4 > self.frame_limit:
                raise Violation("a frame is too long")
            await self._fill(end)
            body = bytes(self._buffer[4:end])
            del self._buffer[:end]
            self._count_frame()
            if body != PING:
                return body

    async def idle(self) -> None:
        """Expect nothing but heartbeats, until the link ends with `LinkError`."""
        await self.receive(Ping)

    async def last_word(self, frame: Record) -> None:
        """Send a frame and let the other end hang up: closing first could destroy it unread."""
        with trio.move_on_after(1), suppress(LinkError):
            await self.send(frame)
            while True:
                self._buffer.clear()
                await self._fill(1)

    async def refuse(self, reason: str) -> None:
        await self.last_word(Refusal(reason))

    async def __aenter__(self) -> "Link":
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await trio.aclose_forcefully(self._stream)

    async def _fill(self, size: int) -> None:
        silences = 0
        while len(self._buffer) < size:
            quiet_for = trio.current_time() - self._last_sent
            if quiet_for >= limits.HEARTBEAT_SECONDS * 0.9 and not self._sending.locked():
                await self.send(Ping())
            # Silence is counted in waits, not seconds, so that a pause of our own isn't theirs.
            with trio.move_on_after(limits.HEARTBEAT_SECONDS) as wait:
                try:
                    data = await self._stream.receive_some(65536)
                except (trio.BrokenResourceError, trio.ClosedResourceError):
                    raise LinkError("the connection broke") from None
                if not data:
                    raise LinkError("the connection was closed")
                self._buffer += data
            silences = silences + 1 if wait.cancelled_caught else 0
            if silences == limits.MISSED_HEARTBEATS:
                raise LinkError("the other end fell silent")

    def _count_frame(self) -> None:
        now = trio.current_time()
        earned = (now - self._last_received) * limits.FRAMES_PER_SECOND
        self._allowance = min(self._allowance + earned, limits.FRAME_BURST) - 1
        self._last_received = now
        if self._allowance < 0:
            raise Violation("too many frames")
