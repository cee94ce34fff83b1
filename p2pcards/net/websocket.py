"""This module speaks WebSocket over a trio stream, for a phone's link."""

import trio
from wsproto.connection import Connection, ConnectionType
from wsproto.events import BytesMessage, Ping, Pong
from wsproto.utilities import ProtocolError

from p2pcards.net.errors import LinkError, Violation


class WebSocket:
    """A `WebSocket` is the server's end of a connection that carries short binary messages."""

    def __init__(self, stream: trio.abc.Stream, read_ahead: bytes, longest: int) -> None:
        """The HTTP upgrade has been made, and `read_ahead` came after it."""
        self._stream, self._longest = stream, longest
        self._connection = Connection(ConnectionType.SERVER, trailing_data=read_ahead)
        self._message = bytearray()
        self._owed: Pong | None = None

    async def send(self, message: bytes) -> None:
        owed, self._owed = self._owed, None
        try:
            data = self._connection.send(owed) if owed else b""
            data += self._connection.send(BytesMessage(message))
        except ProtocolError:
            raise LinkError("the connection was closed") from None
        await self._stream.send_all(data)

    async def receive(self) -> bytes:
        """Return the next message. Nothing is lost if this is cancelled."""
        while True:
            await trio.lowlevel.checkpoint()
            event = next(self._connection.events(), None)
            if event is None:
                data = await self._stream.receive_some(65536)
                if not data:
                    raise LinkError("the connection was closed")
                self._connection.receive_data(bytes(data))
            elif isinstance(event, BytesMessage):
                self._message += event.data
                if len(self._message) > self._longest:
                    raise Violation("a record is too long")
                if event.message_finished:
                    message, self._message = bytes(self._message), bytearray()
                    return message
            elif isinstance(event, Ping):
                self._owed = event.response()  # It goes with the next heartbeat.
            elif not isinstance(event, Pong):
                raise LinkError("the connection was closed")

    async def aclose(self) -> None:
        await self._stream.aclose()
