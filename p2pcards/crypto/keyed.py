"""Proofs that a key was used honestly: possession, decryption shares, shown cards, the coin.

Each ``verify_`` raises `BadProof`, or returns the points that the proof vouches for.
"""

from collections.abc import Sequence
from random import Random

from p2pcards.crypto import sigma
from p2pcards.crypto.elgamal import Ciphertext, SecretKey, points_of
from p2pcards.crypto.fiat_shamir import Prover, Verifier
from p2pcards.crypto.group import G, Point, powers, public_sum, secret_times
from p2pcards.crypto.sigma import Equation, Relation


def prove_key(context: bytes, key: SecretKey, rng: Random) -> bytes:
    """Announce a key. The proof stops a seat from choosing one that cancels the others'."""
    prover = Prover("key", context, rng)
    prover.send(key.public)
    sigma.prove(prover, [Equation(key.public, {0: G})], [key.scalar])
    return prover.finish()


def verify_key(context: bytes, proof: bytes) -> Point:
    verifier = Verifier("key", context, proof)
    [key] = verifier.points(1)
    sigma.verify(verifier, [Equation(key, {0: G})])
    verifier.finish()
    return key


def prove_coin(context: bytes, key: SecretKey, base: Point, rng: Random) -> bytes:
    """The key fixes a seat's part of the coin, so there is nothing left to choose."""
    prover = Prover("coin", context, rng)
    part = secret_times(key.scalar, base)
    prover.absorb(key.public, base)
    prover.send(part)
    sigma.prove(prover, _same_logarithm(key.public, base, part), [key.scalar])
    return prover.finish()


def verify_coin(context: bytes, key: Point, base: Point, proof: bytes) -> Point:
    verifier = Verifier("coin", context, proof)
    verifier.absorb(key, base)
    [part] = verifier.points(1)
    sigma.verify(verifier, _same_logarithm(key, base, part))
    verifier.finish()
    return part


def prove_shares(context: bytes, key: SecretKey, cards: Sequence[Ciphertext], rng: Random) -> bytes:
    """Give up one's layer of each of these cards."""
    prover = Prover("shares", context, rng)
    prover.absorb(key.public, *points_of(cards))
    prover.send(*map(key.share, cards))
    _prove_batch(prover, key, cards)
    return prover.finish()


def verify_shares(
    context: bytes, key: Point, cards: Sequence[Ciphertext], proof: bytes
) -> list[Point]:
    verifier = Verifier("shares", context, proof)
    verifier.absorb(key, *points_of(cards))
    shares = verifier.points(len(cards))
    _verify_batch(verifier, key, cards, shares)
    verifier.finish()
    return shares


def prove_shown(
    context: bytes,
    key: SecretKey,
    cards: Sequence[Ciphertext],
    messages: Sequence[Point],
    rng: Random,
) -> bytes:
    """Prove that cards under one's own key alone decrypt to these messages."""
    prover = Prover("shown", context, rng)
    prover.absorb(key.public, *points_of(cards), *messages)
    _prove_batch(prover, key, cards)
    return prover.finish()


def verify_shown(
    context: bytes, key: Point, cards: Sequence[Ciphertext], messages: Sequence[Point], proof: bytes
) -> None:
    verifier = Verifier("shown", context, proof)
    verifier.absorb(key, *points_of(cards), *messages)
    shares = [card.b - message for card, message in zip(cards, messages, strict=True)]
    _verify_batch(verifier, key, cards, shares)
    verifier.finish()


def _same_logarithm(key: Point, base: Point, result: Point) -> Relation:
    """Chaum and Pedersen's relation: ``key = x·G`` and ``result = x·base``."""
    return [Equation(key, {0: G}), Equation(result, {0: base})]


# One proof covers many shares, under weights drawn once all of them are fixed. Errors in
# different shares then cancel only by chance.


def _prove_batch(prover: Prover, key: SecretKey, cards: Sequence[Ciphertext]) -> None:
    weights = powers(prover.challenge(), len(cards))
    base = public_sum(zip(weights, (card.a for card in cards), strict=True))
    result = secret_times(key.scalar, base)
    sigma.prove(prover, _same_logarithm(key.public, base, result), [key.scalar])


def _verify_batch(
    verifier: Verifier, key: Point, cards: Sequence[Ciphertext], shares: Sequence[Point]
) -> None:
    weights = powers(verifier.challenge(), len(cards))
    base = public_sum(zip(weights, (card.a for card in cards), strict=True))
    result = public_sum(zip(weights, shares, strict=True))
    sigma.verify(verifier, _same_logarithm(key, base, result))
