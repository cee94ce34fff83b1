"""This module has aiortc speak DTLS and SCTP to one browser, over datagrams that we carry.

aiortc has no public way to do without its own ICE, or without the other end's fingerprint. So its
version is pinned, and all of its private names that we use are in this file.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from aiortc import rtcdtlstransport as dtls
from aiortc.rtcdatachannel import RTCDataChannel, RTCDataChannelParameters
from aiortc.rtcsctptransport import RTCSctpTransport

from p2pcards.net import limits
from p2pcards.net.certificate import Certificate
from p2pcards.net.webrtc.channel import DataChannel

FIRST_BYTES = range(20, 64)
"""A DTLS record begins with one of these (RFC 7983)."""

_SCTP_PORT = 5000
_UNCHECKED = dtls.RTCDtlsParameters([dtls.RTCDtlsFingerprint("sha-256", "")])

# It logs a traceback for whatever a stranger makes it choke on.
logging.getLogger("aiortc").setLevel(logging.CRITICAL)


class _AnyClient(dtls.RTCDtlsTransport):
    """`_AnyClient` takes any certificate, since the link's own handshake says who has called."""

    def _validate_peer_identity(self, remoteParameters: dtls.RTCDtlsParameters) -> None:
        pass


class Association:
    """An `Association` is one browser's DTLS and SCTP, with their one data channel."""

    def __init__(self, certificate: Certificate, transmit: Callable[[bytes], None]) -> None:
        self.has_shaken_hands = False
        """The browser has answered our handshake, so it does receive at its address."""
        self._certificate, self._transmit = certificate, transmit
        self._records = asyncio.Queue[bytes](limits.WAITING_DATAGRAMS)
        self._sctp: RTCSctpTransport | None = None
        self._channel: RTCDataChannel | None = None
        self._bytes_given = 0
        self._is_over = asyncio.Event()

    def receive(self, datagram: bytes) -> None:
        """Queue its records singly: aiortc reads one at a time, and would let the rest pile up."""
        while datagram and datagram[0] in FIRST_BYTES and not self._records.full():
            size = dtls.dtls_record_length(datagram, 0)
            self._records.put_nowait(datagram[:size])
            datagram = datagram[size:]

    def send(self, message: bytes) -> None:
        if self._channel and self._channel.readyState == "open":
            self._bytes_given += len(message)
            self._channel.send(message)

    async def run(self, user: DataChannel) -> None:
        """Serve the browser until either end closes. Cancel this to hang up."""
        in_place_of_ice: Any = self
        transport = _AnyClient(in_place_of_ice, [dtls.RTCCertificate(*self._certificate)])
        transport._set_role("server")
        try:
            await transport.start(_UNCHECKED)
            if transport.state == "connected":
                self.has_shaken_hands = True
                await self._run_channel(transport, user)
        finally:
            await transport.stop()

    async def _run_channel(self, transport: dtls.RTCDtlsTransport, user: DataChannel) -> None:
        self._sctp = RTCSctpTransport(transport, _SCTP_PORT)
        channel = RTCDataChannel(self._sctp, RTCDataChannelParameters(negotiated=True, id=0))
        channel.on("open", user.note_open)
        channel.on("message", user.note_message)
        channel.on("bufferedamountlow", lambda: user.note_sent(self._bytes_given))
        channel.on("close", self._is_over.set)
        self._channel = channel
        try:
            await self._sctp.start(None, _SCTP_PORT)
            await self._is_over.wait()
        finally:
            await self._sctp.stop()

    def _holds_too_much(self) -> bool:
        """aiortc would keep any number of streams, and of pieces of messages that never end."""
        if self._sctp is None:
            return False
        streams = self._sctp._inbound_streams
        pieces = [self._sctp._sack_misordered, *(each.reassembly for each in streams.values())]
        return len(streams) > 1 or max(map(len, pieces)) > limits.WAITING_DATAGRAMS

    # aiortc calls these two, as it would its own ICE transport's.

    async def _recv(self) -> bytes:
        if self._holds_too_much():
            self._is_over.set()
            await asyncio.Future()  # aiortc cancels this as it stops.
        return await self._records.get()

    async def _send(self, datagram: bytes) -> None:
        self._transmit(datagram)
