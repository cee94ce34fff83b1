"""This module is an ICE-lite agent (RFC 8445): it answers browsers' checks, and sends none itself.

Anybody can put another's address on a datagram. So until a caller has finished the DTLS handshake,
which it can't without receiving, it is never sent more bytes than have come from it.
"""

import asyncio
import socket
import struct
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import trio
from aioice import stun

from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.certificate import Certificate
from p2pcards.net.webrtc.association import Association
from p2pcards.net.webrtc.channel import DataChannel

_HEADER_BYTES = 28
"""IP and UDP add so much to each datagram. We count it in what we send, and not in what comes."""
_MOST_HELD = 8


class _Path(NamedTuple):
    """A `_Path` is one of our sockets, and the address and port of a caller at it."""

    ours: socket.socket
    theirs: tuple[str, int]


class _Caller:
    """A `_Caller` is one browser's connection, from its first check on."""

    def __init__(
        self, path: _Path, username: str, certificate: Certificate, token: trio.lowlevel.TrioToken
    ) -> None:
        self.username = username
        self._path, self._allowance = path, 0
        self._held: deque[bytes] = deque()
        """These parts of our handshake wait until enough has come to pay for them."""
        self._association = Association(certificate, self._send_or_hold)
        self._has_spoken = asyncio.Event()
        self.task = asyncio.create_task(self._run())
        self.channel = DataChannel(Address(*path.theirs), token, self._association.send, self.close)

    def take_check(self, size: int, answer: bytes) -> None:
        self._allowance += size
        self._send_if_allowed(answer)
        self._send_held()

    def take_records(self, datagram: bytes) -> None:
        self._allowance += len(datagram)
        self._association.receive(datagram)
        self._has_spoken.set()
        self._send_held()

    def close(self) -> None:
        if not self.task.cancelling():
            self.task.cancel()

    async def _run(self) -> None:
        await self._has_spoken.wait()  # A check alone is not worth setting DTLS up for.
        await self._association.run(self.channel)

    def _send_or_hold(self, datagram: bytes) -> None:
        self._send_held()
        if len(self._held) < _MOST_HELD:
            self._held.append(datagram)
            self._send_held()

    def _send_held(self) -> None:
        while self._held and self._send_if_allowed(self._held[0]):
            self._held.popleft()

    def _send_if_allowed(self, datagram: bytes) -> bool:
        if not self._association.has_shaken_hands:
            if self._allowance < len(datagram) + _HEADER_BYTES:
                return False
            self._allowance -= len(datagram) + _HEADER_BYTES
        with suppress(OSError):  # It is then lost, as it could be anywhere on its way.
            self._path.ours.sendto(datagram, self._path.theirs)
        return True


class IceAgent:
    """An `IceAgent` reads the UDP sockets on a thread of its own, and sorts what comes."""

    def __init__(
        self,
        sockets: Sequence[socket.socket],
        password: bytes,
        certificate: Certificate,
        token: trio.lowlevel.TrioToken,
        offer: Callable[[DataChannel], bool],
    ) -> None:
        """`offer` is given each new caller's channel, and says whether there is room for it."""
        self._sockets, self._password, self._certificate = sockets, password, certificate
        self._token, self._offer = token, offer
        self._callers: dict[_Path, _Caller] = {}
        self._usernames: set[str] = set()

    async def run(self, until: asyncio.Event) -> None:
        loop = asyncio.get_running_loop()
        for each in self._sockets:
            loop.add_reader(each, self._read, each)
        await until.wait()
        for each in self._sockets:
            loop.remove_reader(each)
        callers = list(self._callers.values())
        for caller in callers:
            caller.close()
        await asyncio.gather(*(caller.task for caller in callers), return_exceptions=True)

    def _read(self, ours: socket.socket) -> None:
        try:
            datagram, theirs = ours.recvfrom(limits.DATAGRAM_BYTES)
        except OSError:  # Windows reports here that an earlier datagram found nobody.
            return
        path = _Path(ours, theirs)
        if datagram.startswith(b"\0"):
            with suppress(ValueError, struct.error):
                self._answer_check(path, datagram)
        elif caller := self._callers.get(path):
            caller.take_records(datagram)

    def _answer_check(self, path: _Path, datagram: bytes) -> None:
        """Raise `ValueError` for junk."""
        check = stun.parse_message(datagram)
        username = check.attributes.get("USERNAME")
        is_a_check = (check.message_method, check.message_class) == (
            stun.Method.BINDING,
            stun.Class.REQUEST,
        )
        if not (is_a_check and username and check.check_message_integrity(self._password)):
            return
        caller = self._callers.get(path) or self._new_caller(path, username)
        if caller and caller.username == username:
            answer = stun.Message(stun.Method.BINDING, stun.Class.RESPONSE, check.transaction_id)
            answer.attributes["XOR-MAPPED-ADDRESS"] = path.theirs
            answer.add_message_integrity(self._password)
            caller.take_check(len(datagram), bytes(answer))

    def _new_caller(self, path: _Path, username: str) -> _Caller | None:
        """A browser tries every path at once. Only its first is answered, so it keeps to that."""
        if username in self._usernames:
            return None
        Address(*path.theirs)  # It must be one machine's.
        caller = self._callers[path] = _Caller(path, username, self._certificate, self._token)
        self._usernames.add(username)
        caller.task.add_done_callback(lambda _: self._forget(path))
        if not self._offer(caller.channel):
            caller.close()
            return None
        return caller

    def _forget(self, path: _Path) -> None:
        caller = self._callers.pop(path)
        self._usernames.remove(caller.username)
        caller.channel.note_end()
