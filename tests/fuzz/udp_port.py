"""A real program's UDP port for the app, at each layer: checks, DTLS, SCTP and the handshake.

It runs on a namespace LAN, and so needs Linux and root. The program must report no fault, must send
no stranger more than it was sent, and must still serve a sound caller afterwards.
"""

import asyncio
import math
import random
import re
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import msgpack
from aiortc import rtcsctptransport as sctp

from tests.fuzz.mutating import ODD_BYTES, with_odd_bytes
from tests.phones.by_hand import PEER, Closed, HandLink
from tests.phones.support import A_FAULT
from tests.webrtc.by_hand import Caller, Channel, client_hello, laptop_on_a_lan, until_it_answers


def tables_by_channel(host):
    with Channel(host) as channel:
        link = HandLink(channel, PEER)
        link.send(msgpack.packb(["browse", b""]))
        return msgpack.unpackb(link.receive())[1]


class Junk:
    def __init__(self, host, rng):
        self.host, self.rng, self.hello = host, rng, client_hello()
        self.credit = Counter()
        """It goes by address, since a new socket may get an earlier one's port, and its answers."""

    def channel(self):
        channel = Channel(self.host)
        self.credit[channel.caller.raw.getsockname()] = math.inf  # It is no stranger now.
        return channel

    def spoilt(self, data):
        return with_odd_bytes(data, self.rng, ODD_BYTES)[:1400]

    def from_a_stranger(self, datagrams):
        caller = Caller(self.host)
        for datagram in datagrams(caller):
            caller.send(datagram)
        caller.all_that_comes(0.005)
        address = caller.raw.getsockname()
        self.credit[address] += caller.sent - caller.received
        assert self.credit[address] >= 0

    def noise(self):
        sizes = 0, 1, 13, 20, 100, 1400
        self.from_a_stranger(
            lambda caller: [caller.check(), *map(self.rng.randbytes, self.rng.choices(sizes, k=8))]
        )

    def check(self):
        """A check has a checksum at its end, so half of these are cut before it."""

        def unsummed(check):
            return check[:2] + (len(check) - 28).to_bytes(2) + check[4:-8]

        self.from_a_stranger(lambda c: map(self.spoilt, [c.check(), unsummed(c.check())] * 4))

    def dtls(self):
        self.from_a_stranger(lambda c: [c.check(), self.spoilt(self.hello), self.hello])

    def sctp(self):
        """Spoilt chunks of every type, with the right tag and checksum, inside sound DTLS."""

        async def send(channel):
            data = sctp.DataChunk(flags=self.rng.randrange(8))
            data.tsn, data.protocol, data.user_data = channel.sctp._local_tsn, 53, b"\x01" * 33
            for _ in range(8):
                kind = self.rng.choice(list(sctp.CHUNK_TYPES))
                other = sctp.Chunk(body=self.rng.randbytes(self.rng.choice([0, 4, 12, 16, 40])))
                other.type = kind
                chunk = self.spoilt(bytes(self.rng.choice([data, other])))[:1100]
                tag = channel.sctp._remote_verification_tag
                with suppress(ConnectionError):
                    await channel.dtls._send_data(sctp.serialize_packet(5000, 5000, tag, chunk))
            await asyncio.sleep(0.005)

        with self.channel() as channel:
            channel.run(send(channel))

    def handshake(self):
        greeting = self.spoilt(b"\x01" + bytes(range(32)))
        with self.channel() as channel, suppress(Closed):
            channel.send(self.rng.choice([greeting, greeting, "text", b"", bytes(40_000)]))
            channel.send(self.rng.randbytes(113))
            while True:
                channel.receive()


def fuzz(rounds, seed=0):
    with tempfile.TemporaryDirectory() as folder, laptop_on_a_lan(Path(folder)) as host:
        until_it_answers(host)
        return fuzz_at(host, rounds, seed)


def fuzz_at(host, rounds, seed=0):
    rng, count = random.Random(seed), Counter()
    junk = Junk(host, rng)
    for _ in range(rounds):
        layer = rng.choice([*[junk.noise, junk.check, junk.dtls] * 3, junk.sctp, junk.handshake])
        layer()
        count[layer.__name__] += 1
        assert not re.search(A_FAULT, host.output), (count, host.output[-2000:])
    assert tables_by_channel(host)
    assert not re.search(A_FAULT, host.output), host.output[-2000:]
    return count
