import random

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from p2pcards.crypto.elgamal import Ciphertext, SecretKey
from p2pcards.crypto.group import (
    IDENTITY,
    ORDER,
    G,
    Point,
    hash_to_point,
    public_sum,
    secret_sum,
    secret_times,
    total,
)
from p2pcards.crypto.signing import Identity, is_signed, is_sound_key

SCALARS = [1, 2, ORDER - 1, *(random.Random(seed).randrange(ORDER) for seed in range(3))]
FIELD = 2**256 - 2**32 - 977

NOT_POINTS = {
    "identity": bytes(33),
    "off the curve": b"\x02" + (5).to_bytes(32),
    "x past the field": b"\x02" + (FIELD + 1).to_bytes(32),  # 1 itself is on the curve.
    "unknown prefix": b"\x04" + G.encode()[1:],
}


def openssl_key(scalar):
    return ec.derive_private_key(scalar % ORDER, ec.SECP256K1())


def openssl_point(scalar, form=PublicFormat.CompressedPoint):
    return openssl_key(scalar).public_key().public_bytes(Encoding.X962, form)


@pytest.mark.parametrize("x", SCALARS)
def test_arithmetic_agrees_with_openssl(x):
    y = random.Random(x).randrange(ORDER)
    p, q = secret_times(x, G), Point.decode(openssl_point(y))
    assert p.encode() == openssl_point(x)
    assert (-p).encode() == openssl_point(-x)
    assert (p + p).encode() == openssl_point(2 * x)
    assert (p + q).encode() == openssl_point(x + y)
    assert (p - q).encode() == openssl_point(x - y)
    shared = openssl_key(x).exchange(ec.ECDH(), openssl_key(y).public_key())
    assert secret_times(x, q).encode()[1:] == shared
    for add_up in (secret_sum, public_sum):
        terms = [(x, q), (y, G), (1, p), (-3, q)]
        assert add_up(terms).encode() == openssl_point(x * y + y + x - 3 * y)


@pytest.mark.parametrize("add_up", [secret_sum, public_sum])
def test_zero_and_the_identity_are_ordinary_values(add_up):
    p = hash_to_point(b"p")
    for terms in ([], [(0, p)], [(ORDER, G)], [(5, IDENTITY)], [(5, p), (-5, p)], [(1, IDENTITY)]):
        assert add_up(terms) == IDENTITY
        assert add_up([*terms, (2, p)]) == p + p
    assert p - p == -IDENTITY == total([]) == IDENTITY
    assert p + IDENTITY == total([p, -p, p]) == p


@pytest.mark.parametrize(
    "data", [*NOT_POINTS.values(), b"", b"\x00", openssl_point(1, PublicFormat.UncompressedPoint)]
)
def test_a_point_has_one_spelling_and_the_identity_none(data):
    with pytest.raises(ValueError):
        Point.decode(data)


def test_layers_come_off_in_any_order():
    keys, message = [SecretKey(x) for x in SCALARS[-3:]], hash_to_point(b"message")
    joint = total(key.public for key in keys)
    card = Ciphertext.face_up(message, joint).masked(joint, 99)
    for owner in keys:
        assert owner.decrypt(card) != message
        shares = [key.share(card) for key in keys if key is not owner]
        assert owner.decrypt(card.stripped(shares)) == message


@pytest.mark.parametrize("seed", [bytes(31), "x" * 32, None])
def test_a_seed_of_another_size_or_type_is_refused(seed):
    with pytest.raises(ValueError, match="a seed takes 32 bytes"):
        Identity(seed)


def test_a_signature_holds_for_its_key_and_payload_alone():
    signer = Identity(bytes(32))
    signature = signer.sign(b"said")
    assert is_signed(signer.key, b"said", signature)
    assert not is_signed(signer.key, b"unsaid", signature)
    assert not is_signed(signer.derive(1).key, b"said", signature)
    assert not is_signed(signer.key[:31], b"said", signature)


Y_OF_ORDER_8 = 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
P = 2**255 - 19


@pytest.mark.parametrize("sign_bit", [0, 1])
@pytest.mark.parametrize("y", [0, 1, P - 1, P, P + 1, Y_OF_ORDER_8, P - Y_OF_ORDER_8])
def test_keys_of_small_order_are_refused(y, sign_bit):
    key = (y | sign_bit << 255).to_bytes(32, "little")
    forgery = (1).to_bytes(32, "little") + bytes(32)
    assert not is_sound_key(key)
    assert not any(is_signed(key, bytes([n]), forgery) for n in range(64))
