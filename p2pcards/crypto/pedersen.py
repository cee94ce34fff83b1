"""This module makes Pedersen commitments to lists of scalars: ``com(v; r) = r·G + Σ v[i]·G[i]``.

A random r makes the commitment a uniform point, so it *hides* v. The generators come from a hash,
so nobody knows a relation between them, and it *binds*: a second opening would be such a relation.
Commitments add, as their values and their r do.
"""

import functools
from collections.abc import Sequence
from itertools import accumulate

from p2pcards.crypto.group import G, Point, Term, hash_to_point, secret_sum, secret_times, total


@functools.cache
def generators(count: int) -> tuple[Point, ...]:
    """Return G[0], G[1] and so on."""
    return tuple(hash_to_point(b"generator" + i.to_bytes(4)) for i in range(count))


def com_terms(v: Sequence[int], r: int) -> list[Term]:
    """Return ``com(v; r)`` not yet multiplied out, for a verifier to add to a longer sum."""
    return [(r, G), *zip(v, generators(len(v)), strict=True)]


def com(v: Sequence[int], r: int) -> Point:
    return secret_sum(com_terms(v, r))


def com_small(v: Sequence[int], r: int) -> Point:
    """Compute `com` of n values from 1 to n, with additions in place of n multiplications.

    ``Σ v[i]·G[i]`` is the sum, over k from n down to 1, of all the G[i] whose v[i] is k or more.
    """
    n = len(v)
    by_falling_value: list[list[Point]] = [[] for _ in range(n)]
    for value, generator in zip(v, generators(n), strict=True):
        by_falling_value[n - value].append(generator)
    with_k_or_more = accumulate(map(total, by_falling_value))
    return total([secret_times(r, G), *with_k_or_more])
