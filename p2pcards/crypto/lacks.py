"""This module proves that no card of a hand has any of the faces M[j], and tells nothing else.

It is Camenisch and Shoup's proof that two logarithms differ, once for each card (A, B) and face M.
The owner, whose key is ``X = x·G``, picks a random β and sends

    C = β·(plaintext - M)

If the two differ, C is a uniform point, which says nothing more. If they don't, it is the identity
O, which no verifier decodes. What is left to prove is that C was made so. The owner shows that it
knows α and β with

    O = α·G + β·X
    C = α·A + β·(B - M)

The first equation forces ``α = -β·x``, and the second is then ``C = β·(B - x·A - M)``.

The letters and steps are those of "lacks" in ``protocol/proofs.md``.
"""

from collections.abc import Sequence
from itertools import product
from random import Random

from p2pcards.crypto import sigma
from p2pcards.crypto.elgamal import Ciphertext, SecretKey, points_of
from p2pcards.crypto.fiat_shamir import Prover, Verifier
from p2pcards.crypto.group import IDENTITY, G, Point, secret_times
from p2pcards.crypto.sigma import Equation, Relation


def prove_lacks(
    context: bytes, key: SecretKey, hand: Sequence[Ciphertext], M: Sequence[Point], rng: Random
) -> bytes:
    x, X = key.scalar, key.public
    prover = Prover("lacks", context, rng)

    # 1. The statement.
    prover.absorb(X, *points_of(hand))
    prover.absorb(*M)

    # 2. Each pair's difference, blinded.
    plaintexts = [key.decrypt(card) for card in hand]
    C, w = [], []
    for plaintext, face in product(plaintexts, M):
        [beta] = prover.random(1)
        alpha = -beta * x
        C.append(secret_times(beta, plaintext - face))
        w += [alpha, beta]
    prover.send(*C)

    # 3. That they were made so.
    sigma.prove(prover, _relation(X, hand, M, C), w)
    return prover.finish()


def verify_lacks(
    context: bytes, X: Point, hand: Sequence[Ciphertext], M: Sequence[Point], proof: bytes
) -> None:
    verifier = Verifier("lacks", context, proof)

    # 1. The statement.
    verifier.absorb(X, *points_of(hand))
    verifier.absorb(*M)

    # 2. A false claim fails here, as the identity can't be read.
    C = verifier.points(len(hand) * len(M))

    # 3. That they were made so.
    sigma.verify(verifier, _relation(X, hand, M, C))
    verifier.finish()


def _relation(
    X: Point, hand: Sequence[Ciphertext], M: Sequence[Point], C: Sequence[Point]
) -> Relation:
    equations = []
    for k, ((A, B), face) in enumerate(product(hand, M)):
        alpha, beta = 2 * k, 2 * k + 1  # Their places in w.
        equations.append(Equation(IDENTITY, {alpha: G, beta: X}))
        equations.append(Equation(C[k], {alpha: A, beta: B - face}))
    return equations
