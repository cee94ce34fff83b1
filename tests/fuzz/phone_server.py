"""A real program's port for phones, at each layer: HTTP, WebSocket, handshake, and sealed frames.

The program must report no fault of its own, and must still serve a sound phone afterwards.
"""

import json
import random
import re
import socket
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

import msgpack

from tests.cli.processes import Processes
from tests.fuzz.mutating import mutated, mutated_json, mutated_words, with_odd_bytes
from tests.fuzz.texts import COMMANDS
from tests.phones.by_hand import LENT, PEER, PREVIEW, SECONDS, Closed, HandLink, Socket
from tests.phones.support import A_FAULT
from tests.phones.test_server import open_phone_server, preview

REQUEST = "GET {} HTTP/1.1\r\nHost: {}\r\nAccept-Encoding: gzip\r\n{}\r\n"
UPGRADE = (
    "Origin: http://{}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
)
# Under a mask of zeros: half of a greeting, a ping, and the other half.
GREETING = b"\x02\x81\0\0\0\0\x01" + b"\x89\x80\0\0\0\0" + b"\x80\xa0\0\0\0\0" + bytes(range(32))
PAST = [
    {"number": 1, "path": "history", "query": {"language": "ru"}},
    {"number": 1, "path": "transcript/00", "query": {}},
    {"number": 1, "path": "dropped", "query": {"sizes": "2,1"}, "upload": "AAAA"},
    {"number": 1, "path": "saved/en/replay/00", "query": {}},
]
SITTER = "Bo", "person", bytes(32), [], None, b"", False
LAST = json.dumps({"number": -7, "path": "", "query": {}}).encode()


def hear_out(raw):
    """Say that we have finished, and wait until the server has too."""
    with closing(raw), suppress(ConnectionError):
        with suppress(OSError):
            raw.shutdown(socket.SHUT_WR)
        while raw.recv(65536):
            pass


def send_raw(raw, data):
    with suppress(ConnectionError):
        raw.sendall(data)
    hear_out(raw)


class Caller:
    def __init__(self, phone_server, rng):
        self.phone_server, self.rng, self.lent = phone_server, rng, None
        [table] = preview(phone_server, phone_server.secret)
        self.sitting_down = {"do": "seek", "wanted": table["offer"], "name": "Ann"}

    def http(self):
        host = "{}:{}".format(*self.phone_server.address)
        path, more = self.rng.choice([("/", ""), ("/link", UPGRADE.format(host))])
        request = mutated_words(REQUEST.format(path, host, more).encode(), self.rng)
        send_raw(socket.create_connection(self.phone_server.address, SECONDS), request)

    def websocket(self):
        send_raw(Socket(self.phone_server.address).raw, with_odd_bytes(GREETING, self.rng))

    def handshake(self):
        """The phone's proof of who it is, spoilt before it is sealed."""

        class Spoiling(HandLink):
            def sealed(link, record):
                return super().sealed(with_odd_bytes(record, self.rng))

        with suppress(Closed):
            hear_out(Spoiling(self.phone_server.address, PREVIEW).socket.raw)

    def first_frame(self):
        table, secret = self.phone_server.table, self.phone_server.secret
        use, spoil, valid = self.rng.choice(
            [
                (PEER, mutated, msgpack.packb(["sit", table, secret, *SITTER])),
                (PEER, mutated, msgpack.packb(["meet", table, secret, []])),
                (PEER, mutated, msgpack.packb(["attach", table, bytes(32), secret, []])),
                (PEER, mutated, msgpack.packb(["watch", table, secret])),
                (PEER, mutated, msgpack.packb(["browse", secret])),
                (PREVIEW, mutated_json, json.dumps({"secret": secret.hex(), "language": "en"})),
                (LENT, mutated_json, json.dumps(["ru, en", secret.hex()])),
            ]
        )
        link = HandLink(self.phone_server.address, use)
        with suppress(Closed):
            link.send(spoil(valid if use == PEER else valid.encode(), self.rng)[:16000])
        hear_out(link.socket.raw)

    def lent_command(self):
        """Orders are obeyed in turn, so the answer to the next shows that this one was."""
        if self.lent is None:
            self.lent = HandLink(self.phone_server.address, LENT, b"\x01" * 32)
            self.lent.send(json.dumps(["en", self.phone_server.secret.hex()]).encode())
        order = json.dumps(self.rng.choice([*COMMANDS, *PAST, *[self.sitting_down] * 3])).encode()
        try:
            self.lent.send(mutated_json(order, self.rng)[:16000])
            self.lent.send(LAST)
            while b'"number": -7' not in self.lent.receive():
                pass
        except Closed:  # It had been silent for too long.
            self.lent.socket.raw.close()
            self.lent = None


def fuzz(rounds, seed=0):
    rng, count = random.Random(seed), Counter()
    with tempfile.TemporaryDirectory() as folder, Processes(Path(folder)) as processes:
        phone_server = open_phone_server(
            processes, "--private", "--seats", 6, "--interface", "127.0.0.1"
        )
        caller = Caller(phone_server, rng)
        layers = [caller.http, caller.websocket, caller.handshake, caller.first_frame] * 2
        for _ in range(rounds):
            layer = rng.choice([*layers, caller.lent_command])
            layer()
            count[layer.__name__] += 1
            assert not re.search(A_FAULT, phone_server.output), (count, phone_server.output[-2000:])
        if caller.lent:
            caller.lent.socket.raw.close()
        assert preview(phone_server, phone_server.secret)
        assert not re.search(A_FAULT, phone_server.output), phone_server.output[-2000:]
    return count
