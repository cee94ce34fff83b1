"""What holds for every kind of proof."""

from contextlib import suppress

import pytest

from p2pcards.crypto import group
from p2pcards.crypto.elgamal import Ciphertext
from p2pcards.crypto.fiat_shamir import BadProof, Verifier
from p2pcards.crypto.group import IDENTITY, ORDER, G, Point
from p2pcards.match.messages import proof_context
from tests.crypto.proofs import KEY, KINDS, honest, spliced
from tests.crypto.test_group import NOT_POINTS

pytestmark = pytest.mark.parametrize("name", KINDS)


def variations(value):
    """The value with each of its points and numbers changed in turn."""
    if isinstance(value, Point):
        yield value + G
    elif isinstance(value, int):
        yield value - 1
    elif isinstance(value, dict):
        yield from map(dict, variations(list(value.items())))
    else:
        rebuild = Ciphertext._make if isinstance(value, Ciphertext) else list
        for place, part in enumerate(value):
            for other in variations(part):
                yield rebuild([*value[:place], other, *value[place + 1 :]])


def test_the_honest_proof_holds(name):
    kind, proof = honest(name)
    kind.verify(proof)


def test_any_altered_field_is_refused(name):
    kind, proof = honest(name)
    points, scalars = kind.fields(proof)
    changes = [(at, (-Point.decode(proof[at])).encode()) for at in points]
    for at in scalars:
        changes += [(at, (int.from_bytes(proof[at]) + 1).to_bytes(32)), (at, bytes(32))]
    for at, data in changes:
        with pytest.raises(BadProof, match="does not hold"):
            kind.verify(spliced(proof, at, data))


def test_what_is_no_point_or_scalar_is_refused(name):
    kind, proof = honest(name)
    points, scalars = kind.fields(proof)
    for at in points:
        for data in NOT_POINTS.values():
            with pytest.raises(BadProof, match="not on the curve"):
                kind.verify(spliced(proof, at, data))
    for at in (scalars[0], scalars[-1]):
        for scalar in (ORDER, 2**256 - 1):
            with pytest.raises(BadProof, match="not below the order"):
                kind.verify(spliced(proof, at, scalar.to_bytes(32)))


def test_a_proof_of_zeros_is_refused(name):
    """It makes every commitment the identity."""
    kind, proof = honest(name)
    with pytest.raises(BadProof, match="does not hold"):
        kind.verify((G.encode() * kind.points).ljust(len(proof), b"\x00"))


def test_a_proof_of_the_wrong_length_is_refused(name):
    kind, proof = honest(name)
    for longer in (proof + b"\x00", proof + bytes(32), proof * 2):
        with pytest.raises(BadProof, match="too long"):
            kind.verify(longer)
    for shorter in (b"", proof[:-1], proof[:-32]):
        with pytest.raises(BadProof, match="too short"):
            kind.verify(shorter)


def test_a_proof_holds_in_one_match_step_head_and_seat(name):
    kind = KINDS[name]
    here = {"match": bytes(32), "step": 1, "head": bytes(32), "seat": 0}
    proof = kind.prove(context=proof_context(**here))
    kind.verify(proof, context=proof_context(**here))
    for moved in ({"match": b"m" * 32}, {"step": 0}, {"head": b"h" * 32}, {"seat": 1}):
        with pytest.raises(BadProof):
            kind.verify(proof, context=proof_context(**here | moved))


def test_a_proof_is_no_other_kind_of_proof(name):
    for other in KINDS.keys() - {name}:
        with pytest.raises(BadProof):
            KINDS[other].verify(honest(name)[1])


def test_a_proof_holds_for_no_other_statement(name):
    kind, proof = honest(name)
    others = list(variations(kind.statement))
    for place, part in enumerate(kind.statement):
        if isinstance(part, list):
            for resized in (part[:-1], part + part[:1], part[::-1]):
                others.append([*kind.statement[:place], resized, *kind.statement[place + 1 :]])
    if name == "shown":  # Its two lists are of one length.
        others = [other for other in others if len(other[1]) == len(other[2])]
    if kind.statement:
        others.append([IDENTITY, *kind.statement[1:]])
    for statement in others:
        with pytest.raises(BadProof):
            kind.verify(proof, statement)


def test_the_first_challenge_depends_on_the_whole_statement(name, challenges):
    """Else a prover could see the challenge first, and then pick a statement to suit it."""
    kind, proof = honest(name)
    statements = [kind.statement, *variations(kind.statement)]
    firsts = set()
    for statement in statements:
        challenges.clear()
        with suppress(BadProof):
            kind.verify(proof, statement)
        firsts.add(challenges[0])
    assert len(firsts) == len(statements)


def test_every_point_sent_is_hashed_before_the_answers(name, monkeypatch):
    kind, proof = honest(name)
    hashed = []
    absorb, answers = Verifier.absorb_bytes, Verifier.answers

    def checked_answers(verifier, count):
        assert all(proof[at] in b"".join(hashed) for at in kind.fields(proof)[0])
        return answers(verifier, count)

    monkeypatch.setattr(Verifier, "absorb_bytes", lambda v, b: hashed.append(b) or absorb(v, b))
    monkeypatch.setattr(Verifier, "answers", checked_answers)
    kind.verify(proof)


def test_no_secret_reaches_a_variable_time_call(name, monkeypatch):
    """Whatever the prover multiplies in variable time, so does the verifier, who has no secret."""
    scalars = []
    multiply = group.backend.public_products

    def recording(points, factors):
        scalars.extend(factors)
        return multiply(points, factors)

    monkeypatch.setattr(group.backend, "public_products", recording)
    proof = KINDS[name].prove()
    provers = set(scalars)
    scalars.clear()
    KINDS[name].verify(proof)
    assert scalars, "the variable-time call has changed, and this test watches nothing"
    assert provers <= set(scalars)
    assert KEY.scalar.to_bytes(32) not in proof
