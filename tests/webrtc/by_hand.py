"""A browser's end of the app's channel, written from protocol/network.md, on a namespace LAN."""

import asyncio
import base64
import ctypes
import os
import socket
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from aioice import stun
from aiortc import RTCCertificate, RTCDtlsFingerprint, RTCDtlsParameters, RTCDtlsTransport
from aiortc.rtcdatachannel import RTCDataChannel, RTCDataChannelParameters
from aiortc.rtcsctptransport import RTCSctpTransport
from OpenSSL import SSL

from tests.cli.processes import TIMEOUT
from tests.lan.conftest import ANY_INTERFACE, Lan
from tests.phones.by_hand import Closed
from tests.support import COMMAND

LAPTOP, CALLER = 1, 2
SECONDS = 20


@contextmanager
def laptop_on_a_lan(folder, command=COMMAND, env=None):
    """Give a host that has invited phones. This thread is meanwhile on another host of its LAN."""
    with Lan(folder) as lan:
        lan.command, env = command, ANY_INTERFACE | (env or {})
        lan.tool("up", 2)
        try:
            arguments = "host", "--phones", "--seats", 6
            host = lan.start("Laptop", *arguments, env=env, prefix=lan.on(LAPTOP))
            link = urlsplit(host.expect("http://"))
            code = base64.urlsafe_b64decode(link.fragment + "==")
            host.address = link.hostname, link.port
            host.key, host.table, host.fingerprint = code[:32], code[32:36], code[-32:]
            with _inside(f"/run/netns/lan.{lan.name}.{CALLER}"):
                yield host
        finally:
            lan.tool("down")


def until_it_answers(host):
    """A laptop loads aiortc at the first datagram, and may have to fetch it before."""
    deadline = time.monotonic() + TIMEOUT
    while not Caller(host).is_answered():
        assert time.monotonic() < deadline, host.output
        time.sleep(0.1)


@contextmanager
def _inside(namespace):
    def enter(file):
        assert ctypes.CDLL(None).setns(file.fileno(), 0) == 0

    with open("/proc/thread-self/ns/net") as outside, open(namespace) as inside:
        enter(inside)
        try:
            yield
        finally:
            enter(outside)


def client_hello():
    context = SSL.Context(SSL.DTLS_METHOD)
    context.set_max_proto_version(0xFEFD)  # That of DTLS 1.2 is the shortest.
    context.set_tlsext_use_srtp(b"SRTP_AES128_CM_SHA1_80")
    client = SSL.Connection(context)
    client.set_connect_state()
    with suppress(SSL.WantReadError):
        client.do_handshake()
    return client.bio_read(4096)


class Caller:
    """One UDP socket, which counts the bytes that go each way."""

    def __init__(self, host, username=None):
        self.host, self.username = host, username or f"{os.urandom(4).hex()}:abcd"
        self.sent = self.received = 0
        self.raw = socket.socket(type=socket.SOCK_DGRAM)
        self.raw.connect(host.address)

    def __del__(self):
        self.raw.close()

    def check(self, password=None):
        check = stun.Message(stun.Method.BINDING, stun.Class.REQUEST)
        check.attributes |= {"USERNAME": self.username, "PRIORITY": 1, "USE-CANDIDATE": None}
        check.attributes["ICE-CONTROLLING"] = 1
        check.add_message_integrity(password or self.host.key.hex().encode())
        return bytes(check)

    def send(self, datagram):
        with suppress(ConnectionRefusedError):
            self.sent += self.raw.send(datagram)

    def receive(self, seconds):
        self.raw.settimeout(seconds)
        try:
            datagram = self.raw.recv(2048)
        except (TimeoutError, BlockingIOError, ConnectionRefusedError):
            return None
        self.received += len(datagram)
        return datagram

    def all_that_comes(self, quiet_seconds):
        return list(iter(lambda: self.receive(quiet_seconds), None))

    def is_answered(self, password=None, seconds=0.5):
        self.send(self.check(password))
        return self.receive(seconds) is not None


class Channel:
    """A data channel with the methods of `phones.by_hand.Socket`. It runs only while it waits."""

    def __init__(self, host):
        # One that gets the port of an earlier caller is ignored until that has timed out.
        callers = (Caller(host, f"{os.urandom(120).hex()}:abcd") for _ in range(SECONDS))
        self.host, self.caller = host, next(c for c in callers if c.is_answered(seconds=1))
        assert self.caller.is_answered(seconds=SECONDS)
        self.caller.raw.setblocking(False)
        self._runner, self._messages = asyncio.Runner(), asyncio.Queue()
        self.run(self._open())
        [self.version] = self.receive()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.run(self.sctp.stop())
        self._runner.close()

    def run(self, job):
        return self._runner.run(asyncio.wait_for(job, SECONDS))

    async def _open(self):
        self.dtls = RTCDtlsTransport(self, [RTCCertificate.generateCertificate()])
        self.dtls._set_role("client")
        fingerprint = RTCDtlsFingerprint("sha-256", self.host.fingerprint.hex(":"))
        await self.dtls.start(RTCDtlsParameters([fingerprint]))
        assert self.dtls.state == "connected"
        self.sctp = RTCSctpTransport(self.dtls)
        self.channel = RTCDataChannel(self.sctp, RTCDataChannelParameters(negotiated=True, id=0))
        self.channel.on("message", self._messages.put_nowait)
        self.channel.on("close", lambda: self._messages.put_nowait(None))
        await self.sctp.start(None, 5000)

    async def _recv(self):
        return await asyncio.get_running_loop().sock_recv(self.caller.raw, 2048)

    async def _send(self, datagram):
        self.caller.send(datagram)

    def send(self, message):
        async def send():
            if self.channel.readyState != "open":
                raise Closed
            self.channel.send(message)
            await asyncio.sleep(0)

        self.run(send())

    def receive(self):
        if (message := self.run(self._messages.get())) is None:
            raise Closed
        return message
