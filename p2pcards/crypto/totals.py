"""Proof that the weights of some encrypted messages sum to at least a bound.

For each card the owner publishes two Pedersen commitments: ``face = message + s·G`` and
``load = weight·H + r·G``. Three kinds of proof tie them up:

1. each face hides what its ciphertext does: ``key = x·G`` and ``b - face = x·a - s·G``;
2. each face and load hide one row of the public table of messages and weights;
3. the loads sum to a commitment to one of the totals that are high enough.

The branches are fixed by the statement, so neither size nor order depends on the hand.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from p2pcards.crypto import sigma
from p2pcards.crypto.elgamal import Ciphertext, SecretKey, points_of
from p2pcards.crypto.fiat_shamir import Prover, Verifier
from p2pcards.crypto.group import G, Point, hash_to_point, public_sum, secret_times, total
from p2pcards.crypto.sigma import Equation, Relation


def prove_totals(
    context: bytes,
    key: SecretKey,
    hand: Sequence[Ciphertext],
    weights: Mapping[Point, int],
    least: int,
    rng: Random,
) -> bytes:
    prover = Prover("totals", context, rng)
    table, enough = _tabulate(prover, key.public, hand, weights, least)
    held = [key.decrypt(card) for card in hand]
    s, r = prover.random(len(hand)), prover.random(len(hand))
    faces = [message + secret_times(s[i], G) for i, message in enumerate(held)]
    loads = [table[message] + secret_times(r[i], G) for i, message in enumerate(held)]
    prover.send(*faces, *loads)

    sigma.prove(prover, _faces_match(key.public, hand, faces), [key.scalar, *s])
    for i, message in enumerate(held):
        row = list(table).index(message)
        sigma.prove_one_of(prover, _rows(table, faces[i], loads[i]), row, [s[i], r[i]])
    excess = sum(weights[message] for message in held) - least
    sigma.prove_one_of(prover, _sums(loads, enough), excess, [sum(r)])
    return prover.finish()


def verify_totals(
    context: bytes,
    key: Point,
    hand: Sequence[Ciphertext],
    weights: Mapping[Point, int],
    least: int,
    proof: bytes,
) -> None:
    verifier = Verifier("totals", context, proof)
    table, enough = _tabulate(verifier, key, hand, weights, least)
    commitments = verifier.points(2 * len(hand))
    faces, loads = commitments[: len(hand)], commitments[len(hand) :]

    sigma.verify(verifier, _faces_match(key, hand, faces))
    for face, load in zip(faces, loads, strict=True):
        sigma.verify_one_of(verifier, _rows(table, face, load))
    sigma.verify_one_of(verifier, _sums(loads, enough))
    verifier.finish()


def _tabulate(
    side: Prover | Verifier,
    key: Point,
    hand: Sequence[Ciphertext],
    weights: Mapping[Point, int],
    least: int,
) -> tuple[dict[Point, Point], list[Point]]:
    """Hash the statement. Return each message's weight, and each sufficient total, times H."""
    most = sum(sorted(weights.values(), reverse=True)[: len(hand)])
    sufficient = range(least, most + 1)
    h = hash_to_point(b"weight")
    times_h = {n: public_sum([(n, h)]) for n in {*weights.values(), *sufficient}}
    table = {message: times_h[weight] for message, weight in weights.items()}
    enough = [times_h[n] for n in sufficient]
    side.absorb(key, *points_of(hand))
    side.absorb(*table, *table.values())
    side.absorb(*enough)
    return table, enough


def _faces_match(key: Point, hand: Sequence[Ciphertext], faces: Sequence[Point]) -> Relation:
    return [Equation(key, {0: G})] + [
        Equation(card.b - face, {0: card.a, i: -G})
        for i, (card, face) in enumerate(zip(hand, faces, strict=True), start=1)
    ]


def _rows(table: Mapping[Point, Point], face: Point, load: Point) -> list[Relation]:
    unloaded = {weight: load - weight for weight in set(table.values())}
    return [
        [Equation(face - message, {0: G}), Equation(unloaded[weight], {1: G})]
        for message, weight in table.items()
    ]


def _sums(loads: Sequence[Point], enough: Iterable[Point]) -> list[Relation]:
    whole = total(loads)
    return [[Equation(whole - sufficient, {0: G})] for sufficient in enough]
