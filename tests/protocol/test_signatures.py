"""Two engines that disagree on one signature split a table, so every verifier meets these."""

import functools
import json

import pytest

from examples import second_verifier as second
from p2pcards.crypto.signing import is_signed, is_sound_key
from tests.protocol import signature_vectors as curve
from tests.protocol.make_vectors import FOLDER

VECTORS = json.loads((FOLDER / "signatures.json").read_text(encoding="utf-8"))
times = functools.cache(curve.times)


def fields(vector):
    return [bytes.fromhex(vector[name]) for name in ("key", "message", "signature")]


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["about"])
def test_both_verifiers_give_each_signature_its_verdict(vector):
    assert is_signed(*fields(vector)) == vector["valid"]
    assert second.is_signed(*fields(vector)) == vector["valid"]


def verdict(key, message, signature, quirk):
    """The specification's, but for one of the ways in which a library may differ."""

    def decoded(data):
        top_bit, y = divmod(int.from_bytes(data, "little"), 2**255)
        return curve.point_at(y, top_bit)

    r_bytes, s = signature[:32], int.from_bytes(signature[32:], "little")
    a, r = decoded(key), decoded(r_bytes)
    if a is None or r is None:
        return False
    if quirk == "encodes R again":
        r_bytes = curve.encode(r)
    if quirk == "drops the top bit of S":
        s %= 2**255
    k = curve.challenge(r_bytes, key, message)
    k %= 8 * curve.L if quirk == "does not reduce k" else curve.L
    left, right = times(s, curve.B), curve.add(r, times(k, a))
    if quirk == "multiplies by the cofactor":
        left, right = times(8, left), times(8, right)

    s_limit = {"takes any S": 2**256, "tests only the top bits of S": 2**253}.get(quirk, curve.L)
    refusals = [
        left != right,
        s >= s_limit,
        r_bytes != curve.encode(r) and quirk != "decodes R leniently",
        not is_sound_key(key) and quirk != "takes keys of small order",
        quirk == "refuses an R of small order" and r in curve.SMALL,
        quirk == "refuses an R of mixed order" and times(curve.L, r) != curve.ZERO,
        quirk == "refuses keys of mixed order" and times(curve.L, a) != curve.ZERO,
    ]
    return not any(refusals)


def catches(quirk):
    return any(verdict(*fields(vector), quirk) != vector["valid"] for vector in VECTORS)


def test_the_vectors_catch_each_way_in_which_libraries_differ():
    quirks = [
        "multiplies by the cofactor",
        "does not reduce k",
        "decodes R leniently",
        "encodes R again",
        "takes any S",
        "tests only the top bits of S",
        "drops the top bit of S",
        "takes keys of small order",
        "refuses an R of small order",
        "refuses an R of mixed order",
        "refuses keys of mixed order",
    ]
    assert not catches(quirk=None)
    assert [quirk for quirk in quirks if not catches(quirk)] == []
