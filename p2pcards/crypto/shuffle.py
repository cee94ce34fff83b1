"""Bayer and Groth's argument of a correct shuffle (Eurocrypt 2012), with one row (m = 1).

The prover commits to the permutation, ``a[i] = π(i)``, and after a challenge x to its powers,
``b[i] = x^π(i)``. Two arguments then answer one last challenge, e:

- *Product.* ``Π (y·a[i] + b[i] - z) = Π (y·i + x^i - z)`` for random y and z, so the pairs
  ``(a[i], b[i])`` are the pairs ``(i, x^i)`` in some order.
- *Multi-exponentiation.* ``Σ b[i]·new[i] - Σ x^i·old[i]`` encrypts nothing, so, x being random,
  ``new[i]`` hides the same message as ``old[π(i)]``.

``protocol/proofs.md`` uses the same letters.
"""

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random

from p2pcards.crypto.elgamal import Ciphertext, points_of
from p2pcards.crypto.fiat_shamir import Prover, Verifier, require
from p2pcards.crypto.group import (
    IDENTITY,
    ORDER,
    G,
    Point,
    Term,
    hash_to_point,
    powers,
    public_sum,
    random_scalar,
    secret_sum,
    secret_times,
    total,
)


def shuffle(
    context: bytes, key: Point, old: Sequence[Ciphertext], rng: Random
) -> tuple[list[Ciphertext], bytes]:
    """Permute and mask two or more ciphertexts. The proof carries the new ones too."""
    order = rng.sample(range(len(old)), len(old))
    masks = [random_scalar(rng) for _ in old]
    new = [old[source].masked(key, mask) for source, mask in zip(order, masks, strict=True)]
    return new, prove_shuffle(context, key, old, new, order, masks, rng)


def prove_shuffle(
    context: bytes,
    key: Point,
    old: Sequence[Ciphertext],
    new: Sequence[Ciphertext],
    order: Sequence[int],
    masks: Sequence[int],
    rng: Random,
) -> bytes:
    """Prove that ``new[i]`` is ``old[order[i]]`` masked by ``masks[i]``."""
    n = len(old)
    prover = Prover("shuffle", context, rng)
    r_a, r_b, r_u, r_low, r_mid, r_v, tau = prover.random(7)
    prover.absorb(key, *points_of(old))
    prover.send(*points_of(new))

    a = [source + 1 for source in order]
    prover.send(_commit_small(a, r_a))
    x_to = powers(prover.challenge(), n + 1)
    b = [x_to[exponent] for exponent in a]
    prover.send(_commit(b, r_b))
    y, z = prover.challenge(), prover.challenge()

    # Product: p runs through the partial products of d. Masked by u and δ, each step
    # e·p̃[i+1] - p̃[i]·d̃[i+1] is a polynomial in e whose square term vanishes.
    d = [(y * a_i + b_i - z) % ORDER for a_i, b_i in zip(a, b, strict=True)]
    p = _partial_products(d)
    u = prover.random(n)
    delta = [u[0], *prover.random(n - 2), 0]
    low = [-delta[i] * u[i + 1] for i in range(n - 1)]
    mid = [delta[i + 1] - delta[i] * d[i + 1] - p[i] * u[i + 1] for i in range(n - 1)]

    # Multi-exponentiation: Schnorr's protocol for b and for the sum of the masks.
    v = prover.random(n)
    rho = sum(b_i * mask for b_i, mask in zip(b, masks, strict=True))
    prover.send(
        _commit(u, r_u),
        _commit(low, r_low),
        _commit(mid, r_mid),
        _commit(v, r_v),
        secret_sum([(-tau, G), *zip(v, (card.a for card in new), strict=True)]),
        secret_sum([(-tau, key), *zip(v, (card.b for card in new), strict=True)]),
    )
    e = prover.challenge()

    def veiled(secrets: Sequence[int], veils: Sequence[int]) -> list[int]:
        return [e * secret + veil for secret, veil in zip(secrets, veils, strict=True)]

    prover.answer(*veiled(d, u), *veiled(p, delta)[1:-1], *veiled(b, v))
    prover.answer(*veiled([y * r_a + r_b, r_mid, r_b, rho], [r_u, r_low, r_v, tau]))
    return prover.finish()


def verify_shuffle(
    context: bytes, key: Point, old: Sequence[Ciphertext], proof: bytes
) -> list[Ciphertext]:
    """Return the new ciphertexts, which hide the old messages in an order unknown to us."""
    n = len(old)
    verifier = Verifier("shuffle", context, proof)
    verifier.absorb(key, *points_of(old))
    points = verifier.points(2 * n)
    new = list(map(Ciphertext, points[0::2], points[1::2]))

    [c_a] = verifier.points(1)
    x_to = powers(verifier.challenge(), n + 1)
    [c_b] = verifier.points(1)
    y, z = verifier.challenge(), verifier.challenge()
    c_u, c_low, c_mid, c_v, e_a, e_b = verifier.points(6)
    e = verifier.challenge()
    d, inner_p, b = verifier.answers(n), verifier.answers(n - 2), verifier.answers(n)
    r_d, r_p, r_b, tau = verifier.answers(4)
    verifier.finish()

    # The first and last partial products are not sent: they are what they have to be.
    product = _partial_products(y * i + x_to[i] - z for i in range(1, n + 1))[-1]
    p = [d[0], *inner_p, e * product]
    steps = [e * p[i + 1] - p[i] * d[i + 1] for i in range(n - 1)]
    weights = [e * x_to[i] for i in range(1, n + 1)]

    def balance(commitment: Point, base: Point, half: int) -> list[Term]:
        before = zip(weights, (card[half] for card in old), strict=True)
        after = zip(b, (card[half] for card in new), strict=True)
        return [(1, commitment), (tau, base), *before, *_minus(after)]

    # Each of these sums is the identity if the shuffle is right.
    equations = [
        [(e * y, c_a), (e, c_b), (1, c_u), *_minus(_opening([d_i + e * z for d_i in d], r_d))],
        [(e, c_mid), (1, c_low), *_minus(_opening(steps, r_p))],
        [(e, c_b), (1, c_v), *_minus(_opening(b, r_b))],
        balance(e_a, G, 0),
        balance(e_b, key, 1),
    ]
    verifier.absorb_bytes(proof)
    require(_fold(equations, verifier.challenge()) == IDENTITY, "the proof does not hold")
    return new


@functools.cache
def generators(count: int) -> tuple[Point, ...]:
    return tuple(hash_to_point(b"generator" + i.to_bytes(4)) for i in range(count))


def _opening(values: Sequence[int], blinding: int) -> list[Term]:
    """The terms of a Pedersen commitment to a vector."""
    return [(blinding, G), *zip(values, generators(len(values)), strict=True)]


def _commit(values: Sequence[int], blinding: int) -> Point:
    return secret_sum(_opening(values, blinding))


def _commit_small(values: Sequence[int], blinding: int) -> Point:
    """`_commit` to values from 1 to n, by additions alone.

    Gathered by falling value, each generator is in as many running sums as its value.
    """
    by_value: list[list[Point]] = [[] for _ in values]
    for value, generator in zip(values, generators(len(values)), strict=True):
        by_value[-value].append(generator)
    return total([secret_times(blinding, G), *accumulate(map(total, by_value))])


def _partial_products(factors: Iterable[int]) -> list[int]:
    return list(accumulate(factors, lambda product, factor: product * factor % ORDER))


def _minus(terms: Iterable[Term]) -> list[Term]:
    return [(-scalar, point) for scalar, point in terms]


def _fold(equations: Sequence[Sequence[Term]], w: int) -> Point:
    """Sum equations under the powers of w, so that each point is multiplied only once.

    w hashes the whole proof, so a false equation survives this with negligible probability.
    """
    folded: dict[Point, int] = defaultdict(int)
    for weight, terms in zip(powers(w, len(equations)), equations, strict=True):
        for scalar, point in terms:
            folded[point] += weight * scalar
    return public_sum((scalar, point) for point, scalar in folded.items())
