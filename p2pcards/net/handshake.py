"""This module opens a link between laptops: TLS 1.3, and then proof of who dialled.

The listener's certificate is only a wrapper for its Ed25519 key. The standard library can't
accept unknown client certificates, so the dialler signs a challenge instead. What it signs names
the listener's key, so a listener can't pass the signature on to a third peer.
"""

import datetime
import secrets
import ssl
import tempfile
from pathlib import Path

import trio
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from p2pcards import wire
from p2pcards.crypto.signing import Identity, is_signed, is_sound_key
from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError, Refused, Violation
from p2pcards.net.frames import VERSION
from p2pcards.net.link import Link
from p2pcards.wire import Bytes32, Bytes64, Count, Record

OLDER, NEWER = "older version", "version"
"""A dialler gives itself one of these reasons for not going on."""


class Challenge(Record, frozen=True, tag="challenge"):
    """A `Challenge` is the listener's first frame: its version, and a nonce to sign."""

    version: Count
    nonce: Bytes32


class Response(Record, frozen=True, tag="response"):
    """A `Response` proves the dialler's key, by signing both keys and the challenge's nonce."""

    key: Bytes32
    signature: Bytes64


class WrongKey(LinkError):
    """`WrongKey` means that somebody other than the peer we dialled answers at that address."""


def listener_context(identity: Identity) -> ssl.SSLContext:
    private = Ed25519PrivateKey.from_private_bytes(identity.seed)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "p2pcards")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=private.public_key(),
        serial_number=1,
        not_valid_before=datetime.datetime(2020, 1, 1),
        not_valid_after=datetime.datetime(9999, 1, 1),
    ).sign(private, None)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    # ssl loads keys only from a path, so the key touches the disk, under a throwaway password.
    password = secrets.token_hex(32).encode()
    locked_key = private.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(password),
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "identity.pem")
        path.write_bytes(certificate.public_bytes(serialization.Encoding.PEM) + locked_key)
        context.load_cert_chain(path, password=password)
    return context


def dialler_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    # No authority vouches for a peer. `greet` checks the key that signed the handshake.
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


async def welcome(
    stream: trio.abc.Stream, address: Address, identity: Identity, context: ssl.SSLContext
) -> Link:
    tls = trio.SSLStream(stream, context, server_side=True)
    link = Link(tls, address)
    nonce = secrets.token_bytes(32)
    await link.send(Challenge(VERSION, nonce))
    response: Response = await link.receive(Response)
    if not is_signed(response.key, _claim(identity.key, response.key, nonce), response.signature):
        raise Violation("the dialler's signature is wrong")
    link.key = response.key
    return link


async def greet(
    stream: trio.abc.Stream, address: Address, identity: Identity, expected: bytes | None
) -> Link:
    """Make the dialler's handshake. With no `expected` key, trust the first that we meet."""
    tls = trio.SSLStream(stream, dialler_context())
    link = Link(tls, address)
    challenge: Challenge = await link.receive(Challenge)
    link.key = _key_in(tls.getpeercert(binary_form=True))
    if expected not in (None, link.key):
        raise WrongKey("another key answers there")
    if challenge.version != VERSION:
        raise Refused(OLDER if challenge.version < VERSION else NEWER)
    signature = identity.sign(_claim(link.key, identity.key, challenge.nonce))
    await link.send(Response(identity.key, signature))
    link.frame_limit = limits.FRAME_BYTES
    return link


def _claim(listener: bytes, dialler: bytes, nonce: bytes) -> bytes:
    return wire.encode(("p2pcards/link", listener, dialler, nonce))


def _key_in(certificate: bytes | None) -> bytes:
    try:
        key = x509.load_der_x509_certificate(certificate or b"").public_key()
    except (ValueError, UnsupportedAlgorithm, x509.InvalidVersion):
        raise Violation("the certificate is malformed") from None
    if not isinstance(key, Ed25519PublicKey) or not is_sound_key(key.public_bytes_raw()):
        raise Violation("the certificate holds no identity")
    return key.public_bytes_raw()
