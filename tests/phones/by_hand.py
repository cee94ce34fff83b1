"""A phone's link and requests, written from protocol/network.md and sharing no code with ours."""

import contextlib
import http.client
import socket

import wsproto
from cryptography.hazmat.primitives.asymmetric import ed25519, x25519
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA512
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from wsproto.events import AcceptConnection, BytesMessage, Request

LABEL = b"p2pcards/phone link/"
PEER, PREVIEW, LENT, STORAGE = range(4)
SECONDS = 60


class Closed(Exception):
    pass


def fetch(address, path, method="GET", **headers):
    with contextlib.closing(http.client.HTTPConnection(*address, timeout=SECONDS)) as connection:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, dict(response.getheaders()), response.read()


class Socket:
    def __init__(self, address, origin=None):
        host = "{}:{}".format(*address)
        self.raw = socket.create_connection(address, SECONDS)
        self._ws = wsproto.WSConnection(wsproto.ConnectionType.CLIENT)
        headers = [(b"origin", (origin or f"http://{host}").encode())]
        self.raw.sendall(self._ws.send(Request(host, "/link", extra_headers=headers)))
        if not isinstance(self._event(), AcceptConnection):
            raise Closed

    def _event(self):
        while (event := next(self._ws.events(), None)) is None:
            try:
                data = self.raw.recv(65536)
            except ConnectionError:
                raise Closed from None
            if not data:
                raise Closed
            self._ws.receive_data(data)
        return event

    def send(self, message):
        try:
            self.raw.sendall(self._ws.send(BytesMessage(message)))
        except ConnectionError:
            raise Closed from None

    def receive(self):
        message = b""
        while True:
            message += (event := self._event()).data
            if event.message_finished:
                return message


class HandLink:
    def __init__(self, address, use, seed=bytes(32), signed_use=None, signed_laptop=None):
        """In place of an address it takes a data channel that is open."""
        self.socket = Socket(address) if isinstance(address, tuple) else address
        self._counts, self._unread = [0, 0], b""
        ephemeral = x25519.X25519PrivateKey.generate()
        ours = ephemeral.public_key().public_bytes_raw()
        self.socket.send(b"\x01" + ours)
        answer = self.socket.receive()
        shares = ours + answer[:32]
        shared = ephemeral.exchange(x25519.X25519PublicKey.from_public_bytes(answer[:32]))
        keys = HKDF(SHA512(), 64, shares, LABEL + b"keys").derive(shared)
        self._ciphers = ChaCha20Poly1305(keys[:32]), ChaCha20Poly1305(keys[32:])
        proof = self._open(answer[32:])
        self.laptop = proof[:32]
        laptop = ed25519.Ed25519PublicKey.from_public_bytes(self.laptop)
        laptop.verify(proof[32:], LABEL + b"laptop" + shares + self.laptop)

        identity = ed25519.Ed25519PrivateKey.from_private_bytes(seed)
        key = identity.public_key().public_bytes_raw()
        claim = LABEL + b"phone" + shares + (signed_laptop or self.laptop) + key
        signature = identity.sign(claim + bytes([use if signed_use is None else signed_use]))
        self.socket.send(self.sealed(key + signature + bytes([use])))

    def _nonce(self, way):
        self._counts[way] += 1
        return self._counts[way].to_bytes(12)

    def sealed(self, record):
        return self._ciphers[0].encrypt(self._nonce(0), record, None)

    def _open(self, sealed):
        return self._ciphers[1].decrypt(self._nonce(1), sealed, None)

    def send(self, frame):
        self.socket.send(self.sealed(len(frame).to_bytes(4) + frame))

    def receive(self):
        """The next frame that is no heartbeat."""
        while True:
            while len(self._unread) < (end := 4 + int.from_bytes(self._unread[:4])):
                self._unread += self._open(self.socket.receive())
            frame, self._unread = self._unread[4:end], self._unread[end:]
            if frame != b"\x91\xa4ping":
                return frame
