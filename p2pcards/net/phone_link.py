"""This module is the laptop's end of a phone's link. ``frontend/phone/link.js`` is the other.

A page on a LAN can't have TLS, so this does TLS's job inside a WebSocket, and in the same way
inside the app's data channel. It is the SIGMA pattern: an ephemeral X25519 exchange, which each end
signs and sends under the new keys.

    phone   ->  version ‖ P
    laptop  ->  L ‖ seal(laptop's key ‖ sign("laptop" ‖ P ‖ L ‖ laptop's key))
    phone   ->  seal(phone's key ‖ sign("phone" ‖ P ‖ L ‖ laptop's key ‖ phone's key ‖ use) ‖ use)

The phone says who it is only to the key that it expects. What it signs names that key, so a
laptop can't pass the signature on. From then on each message is one sealed record of an ordinary
link's byte stream. "A phone's link" in ``protocol/network.md`` has the details.
"""

from enum import IntEnum
from typing import Protocol

import trio
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA512
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from p2pcards.crypto.signing import Identity, is_signed
from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import Violation
from p2pcards.net.link import Link

VERSION = 1

_LABEL = b"p2pcards/phone link/"


class MessageSocket(Protocol):
    """A `MessageSocket` carries a link's messages, in order: a WebSocket, or a data channel."""

    async def send(self, message: bytes) -> None: ...

    async def receive(self) -> bytes:
        """Return the next message. Nothing is lost if this is cancelled."""

    async def aclose(self) -> None: ...


class Use(IntEnum):
    """A `Use` says what a phone wants its link to carry. The phone signs it in the handshake."""

    PEER = 0
    """The link carries the ordinary frames."""
    PREVIEW = 1
    """The link carries table previews, for a screen that has no engine yet."""
    LENT = 2
    """The link carries a lent seat's view models and commands."""
    STORAGE = 3
    """The link carries one frame, with the secret that seals this phone's storage."""
    CLUB = 4
    """The link carries the view models and commands of a club's room screen or organiser."""


class _OneWay:
    """A `_OneWay` encrypts or decrypts the records that go in one direction of a phone's link.

    The nonce counts records, so none can be dropped, repeated or moved unnoticed.
    """

    def __init__(self, key: bytes) -> None:
        self._cipher, self._count = ChaCha20Poly1305(key), 0

    def seal(self, record: bytes) -> bytes:
        return self._cipher.encrypt(self._next_nonce(), record, None)

    def open(self, sealed: bytes) -> bytes:
        try:
            return self._cipher.decrypt(self._next_nonce(), sealed, None)
        except InvalidTag:
            raise Violation("a record is forged") from None

    def _next_nonce(self) -> bytes:
        self._count += 1
        return self._count.to_bytes(12)


class _SealedStream(trio.abc.Stream):
    """A `_SealedStream` is a byte stream made of encrypted records, one to a message."""

    def __init__(self, socket: MessageSocket, incoming: _OneWay, outgoing: _OneWay) -> None:
        self._socket, self._incoming, self._outgoing = socket, incoming, outgoing

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        for start in range(0, len(data), limits.RECORD_BYTES):
            record = bytes(data[start : start + limits.RECORD_BYTES])
            await self._socket.send(self._outgoing.seal(record))

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        """Return a whole record, which is always less than a `Link` asks for."""
        return self._incoming.open(await self._socket.receive())

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        await self._socket.aclose()


async def welcome(socket: MessageSocket, address: Address, identity: Identity) -> tuple[Link, Use]:
    hello = await socket.receive()
    if len(hello) != 33 or hello[0] != VERSION:
        raise Violation("that is no phone's greeting")
    ephemeral = X25519PrivateKey.generate()
    theirs, ours = hello[1:], ephemeral.public_key().public_bytes_raw()
    try:
        shared = ephemeral.exchange(X25519PublicKey.from_public_bytes(theirs))
    except ValueError:
        raise Violation("the phone's share has a small order") from None
    keys = HKDF(SHA512(), 64, salt=theirs + ours, info=_LABEL + b"keys").derive(shared)
    incoming, outgoing = _OneWay(keys[:32]), _OneWay(keys[32:])

    exchange = theirs + ours + identity.key
    proof = identity.key + identity.sign(_LABEL + b"laptop" + exchange)
    await socket.send(ours + outgoing.seal(proof))

    answer = incoming.open(await socket.receive())
    key, signature, use = answer[:32], answer[32:96], answer[96:]
    if len(use) != 1 or use[0] not in list(Use):
        raise Violation("the phone's answer is malformed")
    if not is_signed(key, _LABEL + b"phone" + exchange + key + use, signature):
        raise Violation("the phone's signature is wrong")
    return Link(_SealedStream(socket, incoming, outgoing), address, key), Use(use[0])
