"""This module makes the certificate that a laptop shows to the app's browser.

WebRTC insists on one, and a browser must know its fingerprint beforehand. It proves nothing else:
the handshake inside the channel says who each end is.
"""

import datetime
from typing import NamedTuple, Self

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


class Certificate(NamedTuple):
    """A `Certificate` is a laptop's self-signed one for DTLS, with its private key."""

    key: ec.EllipticCurvePrivateKey
    signed: x509.Certificate

    @classmethod
    def generate(cls) -> Self:
        """Make one on P-256, which every browser takes, and small, since strangers are sent it."""
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "p2pcards")])
        builder = x509.CertificateBuilder(
            issuer_name=name,
            subject_name=name,
            public_key=key.public_key(),
            # Firefox refuses a certificate that has the issuer and the number of another.
            serial_number=x509.random_serial_number(),
            not_valid_before=datetime.datetime(2020, 1, 1),
            not_valid_after=datetime.datetime(9999, 1, 1),
        )
        return cls(key, builder.sign(key, hashes.SHA256()))

    @classmethod
    def decode(cls, stored: bytes) -> Self:
        """Read what `encode` gave, or raise `ValueError`."""
        key = serialization.load_pem_private_key(stored, None)
        signed = x509.load_pem_x509_certificate(stored)
        if not (
            isinstance(key, ec.EllipticCurvePrivateKey) and signed.public_key() == key.public_key()
        ):
            raise ValueError("the key is not the certificate's")
        return cls(key, signed)

    def encode(self) -> bytes:
        pem = serialization.Encoding.PEM
        return self.signed.public_bytes(pem) + self.key.private_bytes(
            pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )

    @property
    def fingerprint(self) -> bytes:
        return self.signed.fingerprint(hashes.SHA256())
