"""This module proves that a seat used the x of its deck key ``X = x·G``, and tells nothing of x.

    key      It knows x. Else it could announce a key that cancels the others' in their sum.
    coin     ``D = x·P``. So its key fixes its part of the coin, and it has nothing to choose.
    shares   ``D[i] = x·A[i]``. So it took its own layer off each card, and changed none.
    shown    ``B[i] - M[i] = x·A[i]``. So cards under its key alone decrypt to the faces M[i].

The first is Schnorr's protocol, and the rest Chaum and Pedersen's, that two logarithms are equal.
The last two make one proof do for many cards: they *batch* the equations into one, under the
powers of a challenge z. All D[i] are fixed before z, so their errors cancel only by chance.

Each ``verify_`` raises `BadProof`, or returns the points that the proof vouches for. The letters
are those of "Proofs about a deck key" in ``protocol/proofs.md``.
"""

from collections.abc import Sequence
from random import Random

from p2pcards.crypto import sigma
from p2pcards.crypto.elgamal import Ciphertext, SecretKey, points_of
from p2pcards.crypto.fiat_shamir import Prover, Verifier
from p2pcards.crypto.group import G, Point, powers, public_sum, secret_times
from p2pcards.crypto.sigma import Equation, Relation


def prove_key(context: bytes, key: SecretKey, rng: Random) -> bytes:
    x, X = key.scalar, key.public
    prover = Prover("key", context, rng)
    prover.send(X)
    sigma.prove(prover, [Equation(X, {0: G})], [x])
    return prover.finish()


def verify_key(context: bytes, proof: bytes) -> Point:
    verifier = Verifier("key", context, proof)
    [X] = verifier.points(1)
    sigma.verify(verifier, [Equation(X, {0: G})])
    verifier.finish()
    return X


def prove_coin(context: bytes, key: SecretKey, P: Point, rng: Random) -> bytes:
    x, X = key.scalar, key.public
    D = secret_times(x, P)
    prover = Prover("coin", context, rng)
    prover.absorb(X, P)
    prover.send(D)
    sigma.prove(prover, _same(X, P, D), [x])
    return prover.finish()


def verify_coin(context: bytes, X: Point, P: Point, proof: bytes) -> Point:
    verifier = Verifier("coin", context, proof)
    verifier.absorb(X, P)
    [D] = verifier.points(1)
    sigma.verify(verifier, _same(X, P, D))
    verifier.finish()
    return D


def prove_shares(context: bytes, key: SecretKey, cards: Sequence[Ciphertext], rng: Random) -> bytes:
    D = [key.share(card) for card in cards]
    prover = Prover("shares", context, rng)
    prover.absorb(key.public, *points_of(cards))
    prover.send(*D)
    _prove_batch(prover, key, cards)
    return prover.finish()


def verify_shares(
    context: bytes, X: Point, cards: Sequence[Ciphertext], proof: bytes
) -> list[Point]:
    verifier = Verifier("shares", context, proof)
    verifier.absorb(X, *points_of(cards))
    D = verifier.points(len(cards))
    _verify_batch(verifier, X, cards, D)
    verifier.finish()
    return D


def prove_shown(
    context: bytes, key: SecretKey, cards: Sequence[Ciphertext], M: Sequence[Point], rng: Random
) -> bytes:
    prover = Prover("shown", context, rng)
    prover.absorb(key.public, *points_of(cards), *M)
    _prove_batch(prover, key, cards)
    return prover.finish()


def verify_shown(
    context: bytes, X: Point, cards: Sequence[Ciphertext], M: Sequence[Point], proof: bytes
) -> None:
    verifier = Verifier("shown", context, proof)
    verifier.absorb(X, *points_of(cards), *M)
    D = [card.b - face for card, face in zip(cards, M, strict=True)]
    _verify_batch(verifier, X, cards, D)
    verifier.finish()


def _same(X: Point, P: Point, R: Point) -> Relation:
    """One scalar takes G to X, and P to R."""
    return [Equation(X, {0: G}), Equation(R, {0: P})]


def _prove_batch(prover: Prover, key: SecretKey, cards: Sequence[Ciphertext]) -> None:
    x, X = key.scalar, key.public
    z = prover.challenge()
    P = _batched(z, [card.a for card in cards])
    R = secret_times(x, P)  # The verifier's Σ zⁱ·D[i], in one multiplication.
    sigma.prove(prover, _same(X, P, R), [x])


def _verify_batch(
    verifier: Verifier, X: Point, cards: Sequence[Ciphertext], D: Sequence[Point]
) -> None:
    z = verifier.challenge()
    P = _batched(z, [card.a for card in cards])
    R = _batched(z, D)
    sigma.verify(verifier, _same(X, P, R))


def _batched(z: int, points: Sequence[Point]) -> Point:
    """Return ``Σ zⁱ·points[i]``."""
    return public_sum(zip(powers(z, len(points)), points, strict=True))
