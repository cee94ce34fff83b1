"""This module proves that cards were encrypted afresh under another seat's key, and not changed.

The giver's key is ``X = x·G`` and the receiver's is Y. For each card (A, B) the giver picks a new r
and sends

    (A', B') = (r·G, plaintext + r·Y)

It then shows that it knows x and every r with

    X      = x·G
    A'     = r·G
    B' - B = r·Y - x·A

The first two fix x and r. The third then says ``B' - r·Y = B - x·A``: both decrypt to one face.

No two cards share an r, or the difference of their B' would be that of their faces. The giver knows
which new ciphertext is which card, so the receiver must mix its hand before it points at any.

The letters and steps are those of "give" in ``protocol/proofs.md``.
"""

from collections.abc import Sequence
from random import Random

from p2pcards.crypto import sigma
from p2pcards.crypto.elgamal import Ciphertext, SecretKey, points_of
from p2pcards.crypto.fiat_shamir import Prover, Verifier
from p2pcards.crypto.group import G, Point, secret_times
from p2pcards.crypto.sigma import Equation, Relation


def prove_given(
    context: bytes, key: SecretKey, Y: Point, old: Sequence[Ciphertext], rng: Random
) -> bytes:
    x, X = key.scalar, key.public
    prover = Prover("give", context, rng)

    # 1. The statement.
    prover.absorb(X, Y, *points_of(old))

    # 2. The same faces, under Y.
    r = prover.random(len(old))
    new = [
        Ciphertext(secret_times(r_i, G), key.decrypt(card) + secret_times(r_i, Y))
        for card, r_i in zip(old, r, strict=True)
    ]
    prover.send(*points_of(new))

    # 3. That they were made so.
    sigma.prove(prover, _relation(X, Y, old, new), [x, *r])
    return prover.finish()


def verify_given(
    context: bytes, X: Point, Y: Point, old: Sequence[Ciphertext], proof: bytes
) -> list[Ciphertext]:
    """Return the cards under Y, or raise `BadProof`."""
    verifier = Verifier("give", context, proof)

    # 1. The statement.
    verifier.absorb(X, Y, *points_of(old))

    # 2. The new ciphertexts.
    points = verifier.points(2 * len(old))
    new = list(map(Ciphertext, points[0::2], points[1::2]))

    # 3. That they were made so.
    sigma.verify(verifier, _relation(X, Y, old, new))
    verifier.finish()
    return new


def _relation(X: Point, Y: Point, old: Sequence[Ciphertext], new: Sequence[Ciphertext]) -> Relation:
    x = 0  # Its place in w. Each card's r follows.
    equations = [Equation(X, {x: G})]
    for r, (before, after) in enumerate(zip(old, new, strict=True), start=1):
        equations += [Equation(after.a, {r: G}), Equation(after.b - before.b, {x: -before.a, r: Y})]
    return equations
