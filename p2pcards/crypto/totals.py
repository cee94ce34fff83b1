"""This module proves that a hand's weights sum to `least` or more, hiding the cards and the sum.

A public table gives each face M[j] its weight v[j]. For each card (A, B) the owner, whose key is
``X = x·G``, sends two commitments: to its face, and to its weight.

    F = plaintext + s·G
    L = weight·H + r·G

With s and r random, both are uniform points. Three links then lead from the cards to the claim:

    card to face      ``B - F = x·A - s·G``, so F is the plaintext plus a multiple of G that the
                      owner knows.
    face to weight    For some row j, it knows ``F - M[j]`` and ``L - v[j]·H`` as multiples of G.
    weights to sum    For some t that is enough, it knows ``Σ L - t·H`` as a multiple of G.

The faces and H come from a hash, so nobody knows them, or their differences, as multiples of G.
Hence j can only be the card's own row, and t the true sum. Every row and every t is in the proof,
so neither its size nor its order depends on the hand.

The letters and steps are those of "totals" in ``protocol/proofs.md``.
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
    n = len(hand)
    x, X = key.scalar, key.public
    prover = Prover("totals", context, rng)

    # 1. The statement.
    table, enough = _tabulate(prover, X, hand, weights, least)

    # 2. The commitments.
    plaintext = [key.decrypt(card) for card in hand]
    s = prover.random(n)
    r = prover.random(n)
    F = [plaintext[i] + secret_times(s[i], G) for i in range(n)]
    L = [table[plaintext[i]] + secret_times(r[i], G) for i in range(n)]
    prover.send(*F, *L)

    # 3. Card to face.
    sigma.prove(prover, _faces_match(X, hand, F), [x, *s])

    # 4. Face to weight.
    M = list(table)
    for i in range(n):
        j = M.index(plaintext[i])
        sigma.prove_one_of(prover, _rows(table, F[i], L[i]), j, [s[i], r[i]])

    # 5. Weights to sum.
    t = sum(weights[face] for face in plaintext)
    sigma.prove_one_of(prover, _sums(L, enough), t - least, [sum(r)])
    return prover.finish()


def verify_totals(
    context: bytes,
    X: Point,
    hand: Sequence[Ciphertext],
    weights: Mapping[Point, int],
    least: int,
    proof: bytes,
) -> None:
    n = len(hand)
    verifier = Verifier("totals", context, proof)

    # 1. The statement.
    table, enough = _tabulate(verifier, X, hand, weights, least)

    # 2. The commitments.
    sent = verifier.points(2 * n)
    F, L = sent[:n], sent[n:]

    # 3. Card to face.
    sigma.verify(verifier, _faces_match(X, hand, F))

    # 4. Face to weight.
    for i in range(n):
        sigma.verify_one_of(verifier, _rows(table, F[i], L[i]))

    # 5. Weights to sum.
    sigma.verify_one_of(verifier, _sums(L, enough))
    verifier.finish()


def _tabulate(
    side: Prover | Verifier,
    X: Point,
    hand: Sequence[Ciphertext],
    weights: Mapping[Point, int],
    least: int,
) -> tuple[dict[Point, Point], list[Point]]:
    """Hash the statement. Return ``v[j]·H`` by ``M[j]``, and ``t·H`` for each t that is enough."""
    heaviest_first = sorted(weights.values(), reverse=True)
    most = sum(heaviest_first[: len(hand)])
    sums = range(least, most + 1)

    H = hash_to_point(b"weight")
    times_H = {number: public_sum([(number, H)]) for number in {*weights.values(), *sums}}
    table = {M: times_H[v] for M, v in weights.items()}
    enough = [times_H[t] for t in sums]

    side.absorb(X, *points_of(hand))
    side.absorb(*table.keys(), *table.values())
    side.absorb(*enough)
    return table, enough


def _faces_match(X: Point, hand: Sequence[Ciphertext], F: Sequence[Point]) -> Relation:
    """Build the relation that is solved by x, then each s[i]."""
    relation = [Equation(X, {0: G})]
    for i, (A, B) in enumerate(hand):
        relation.append(Equation(B - F[i], {0: A, i + 1: -G}))
    return relation


def _rows(table: Mapping[Point, Point], F: Point, L: Point) -> list[Relation]:
    """Build a relation for each row. One card's s and r solve that of its own face."""
    L_less = {vH: L - vH for vH in set(table.values())}  # Many faces share a weight.
    return [[Equation(F - M, {0: G}), Equation(L_less[vH], {1: G})] for M, vH in table.items()]


def _sums(L: Sequence[Point], enough: Iterable[Point]) -> list[Relation]:
    """Build a relation for each t. The sum of all r[i] solves that of the true one."""
    sum_of_L = total(L)
    return [[Equation(sum_of_L - tH, {0: G})] for tH in enough]
