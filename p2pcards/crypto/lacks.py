"""Proof that none of some ciphertexts decrypts to any of some messages.

For each pair it is Camenisch and Shoup's proof that two logarithms differ. The owner publishes
``gap = β·(plaintext - message)`` for a random β: a uniform point if they differ, and otherwise
the identity, which no verifier decodes. With ``α = -β·x``::

    identity = α·G + β·key
    gap      = α·a + β·(b - message)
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
    context: bytes, key: SecretKey, hand: Sequence[Ciphertext], absent: Sequence[Point], rng: Random
) -> bytes:
    prover = Prover("lacks", context, rng)
    differences = [held - message for held, message in product(map(key.decrypt, hand), absent)]
    betas = prover.random(len(differences))
    gaps = list(map(secret_times, betas, differences))
    prover.absorb(key.public, *points_of(hand))
    prover.absorb(*absent)
    prover.send(*gaps)
    witness = [scalar for beta in betas for scalar in (-beta * key.scalar, beta)]
    sigma.prove(prover, _relation(key.public, hand, absent, gaps), witness)
    return prover.finish()


def verify_lacks(
    context: bytes, key: Point, hand: Sequence[Ciphertext], absent: Sequence[Point], proof: bytes
) -> None:
    verifier = Verifier("lacks", context, proof)
    verifier.absorb(key, *points_of(hand))
    verifier.absorb(*absent)
    gaps = verifier.points(len(hand) * len(absent))
    sigma.verify(verifier, _relation(key, hand, absent, gaps))
    verifier.finish()


def _relation(
    key: Point, hand: Sequence[Ciphertext], absent: Sequence[Point], gaps: Sequence[Point]
) -> Relation:
    equations = []
    for pair, (card, message) in enumerate(product(hand, absent)):
        alpha, beta = 2 * pair, 2 * pair + 1
        equations += [
            Equation(IDENTITY, {alpha: G, beta: key}),
            Equation(gaps[pair], {alpha: card.a, beta: card.b - message}),
        ]
    return equations
