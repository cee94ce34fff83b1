"""This module is Bayer and Groth's argument of a correct shuffle (Eurocrypt 2012), with one row.

It must convince everybody that, for some permutation π and masks m,

    new[i] = old[π(i)] + (m[i]·G, m[i]·K)

so that no card was added, lost or changed, and it must tell them nothing of π or m.

The prover commits to ``a[i] = π(i) + 1``, is given x, and commits to ``b[i] = x^a[i]``. Two
arguments then share one last challenge, e.

*The product argument* shows that a is a permutation and b its powers. For challenges y and z,

    Π (y·a[i] + b[i] - z)  =  Π (y·k + x^k - z)    over k = 1, ..., n

As polynomials in z the two sides then have the same roots, and as y is random too, the pairs
(a[i], b[i]) are the pairs (k, x^k) in some order. The prover calls the factors on the left d, and
their running products p, and shows every ``p[i+1] = p[i]·d[i+1]``. It reveals only
``d̃ = e·d + u`` and ``p̃ = e·p + δ``, for random u and δ, and

    e·p̃[i+1] - p̃[i]·d̃[i+1]  =  e²·(p[i+1] - p[i]·d[i+1])  +  e·mid[i]  +  low[i]

It commits to `mid` and `low` before it learns e, so the check passes only if the e² term is zero.

*The multi-exponentiation argument* shows that the cards moved by that same permutation. It is
Schnorr's protocol for the committed b, and a scalar t, such that

    Σ b[i]·new[i]  =  Σ x^(i+1)·old[i]  +  (t·G, t·K)

The cards and π were fixed before x, so the coefficients of each power of x must agree, and those
are the statement.

Nothing leaks, since every commitment is blinded and every answer has a fresh random term. The
letters and steps are those of "shuffle" in ``protocol/proofs.md``, with `d_tilde` for d̃.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random

from p2pcards.crypto.elgamal import Ciphertext, points_of
from p2pcards.crypto.fiat_shamir import Speaker, Verifier, require
from p2pcards.crypto.group import (
    IDENTITY,
    ORDER,
    G,
    Point,
    Term,
    powers,
    public_sum,
    random_scalars,
    secret_sum,
)
from p2pcards.crypto.pedersen import com, com_small, com_terms


class ShufflePrecomputation:
    """A `ShufflePrecomputation` is one shuffle's randomness, and all that follows from it alone.

    That is half of the prover's work, which a seat can do while it waits for them. It is as secret
    as π. Two proofs from one precomputation would give π away, so it can be spent once, and is
    never stored.
    """

    def __init__(self, K: Point, pi: Sequence[int], m: Sequence[int], rng: Random) -> None:
        n = len(pi)
        self.K, self.pi, self.m = K, pi, m
        self.masks = [Ciphertext.mask(K, m[i]) for i in range(n)]
        self.blinds = r_a, _, r_u, r_low, _, r_v, _ = random_scalars(7, rng)
        self.u = u = random_scalars(n, rng)
        # The ends of δ let the verifier work out those of p̃.
        self.delta = delta = [u[0], *random_scalars(n - 2, rng), 0]
        self.v = random_scalars(n, rng)
        low = [-delta[i] * u[i + 1] for i in range(n - 1)]
        self.c_a = com_small([pi[i] + 1 for i in range(n)], r_a)
        self.c_u, self.c_low, self.c_v = com(u, r_u), com(low, r_low), com(self.v, r_v)
        self._is_spent = False

    @classmethod
    def at_random(cls, K: Point, n: int, rng: Random) -> "ShufflePrecomputation":
        return cls(K, rng.sample(range(n), n), random_scalars(n, rng), rng)

    def serves(self, K: Point, n: int) -> bool:
        return not self._is_spent and self.K == K and len(self.pi) == n

    def spend(self) -> None:
        if self._is_spent:
            raise RuntimeError("a shuffle's randomness was about to be used twice")
        self._is_spent = True


def shuffle(
    context: bytes,
    K: Point,
    old: Sequence[Ciphertext],
    rng: Random,
    ready: ShufflePrecomputation | None = None,
) -> tuple[list[Ciphertext], bytes]:
    """Permute and mask two or more ciphertexts. The proof carries the new ones too."""
    n = len(old)
    if ready is None or not ready.serves(K, n):
        ready = ShufflePrecomputation.at_random(K, n, rng)
    new = [old[ready.pi[i]].plus(ready.masks[i]) for i in range(n)]
    return new, prove_shuffle(context, old, new, ready)


def prove_shuffle(
    context: bytes,
    old: Sequence[Ciphertext],
    new: Sequence[Ciphertext],
    ready: ShufflePrecomputation,
) -> bytes:
    """Prove that ``new[i]`` is ``old[pi[i]]`` masked by ``m[i]``."""
    ready.spend()
    K, pi, m, u, delta, v = ready.K, ready.pi, ready.m, ready.u, ready.delta, ready.v
    r_a, r_b, r_u, r_low, r_mid, r_v, tau = ready.blinds
    n = len(old)
    prover = Speaker("shuffle", context)

    # 1. The statement.
    prover.absorb(K, *points_of(old))
    prover.send(*points_of(new))

    # 2. The permutation.
    a = [pi[i] + 1 for i in range(n)]
    prover.send(ready.c_a)
    x = prover.challenge()

    # 3. Its powers.
    x_to = powers(x, n + 1)
    b = [x_to[a[i]] for i in range(n)]
    prover.send(com(b, r_b))
    y = prover.challenge()
    z = prover.challenge()

    # 4. The product argument's commitments.
    d = [(y * a[i] + b[i] - z) % ORDER for i in range(n)]
    p = _running_products(d)
    mid = [delta[i + 1] - delta[i] * d[i + 1] - p[i] * u[i + 1] for i in range(n - 1)]
    c_mid = com(mid, r_mid)

    # And the multi-exponentiation's.
    t = sum(b[i] * m[i] for i in range(n))
    new_A, new_B = _halves(new)
    e_a = secret_sum([*_times(v, new_A), (-tau, G)])
    e_b = secret_sum([*_times(v, new_B), (-tau, K)])
    prover.send(ready.c_u, ready.c_low, c_mid, ready.c_v, e_a, e_b)

    # 5. The answers: each is e times a secret, plus something random.
    e = prover.challenge()
    d_tilde = [e * d[i] + u[i] for i in range(n)]
    p_tilde_inner = [e * p[i] + delta[i] for i in range(1, n - 1)]
    b_tilde = [e * b[i] + v[i] for i in range(n)]
    r_d_tilde = e * (y * r_a + r_b) + r_u
    r_p_tilde = e * r_mid + r_low
    r_b_tilde = e * r_b + r_v
    tau_tilde = e * t + tau
    prover.answer(*d_tilde, *p_tilde_inner, *b_tilde, r_d_tilde, r_p_tilde, r_b_tilde, tau_tilde)
    return prover.finish()


def verify_shuffle(
    context: bytes, K: Point, old: Sequence[Ciphertext], proof: bytes
) -> list[Ciphertext]:
    """Return the new ciphertexts, which hide the old messages in an order unknown to us."""
    n = len(old)
    verifier = Verifier("shuffle", context, proof)

    # 1. The statement.
    verifier.absorb(K, *points_of(old))
    sent = verifier.points(2 * n)
    old_A, old_B = _halves(old)
    new_A, new_B = sent[0::2], sent[1::2]

    # 2 to 4. The commitments.
    [c_a] = verifier.points(1)
    x = verifier.challenge()
    [c_b] = verifier.points(1)
    y = verifier.challenge()
    z = verifier.challenge()
    c_u, c_low, c_mid, c_v, e_a, e_b = verifier.points(6)

    # 5. The answers.
    e = verifier.challenge()
    d_tilde = verifier.answers(n)
    p_tilde_inner = verifier.answers(n - 2)
    b_tilde = verifier.answers(n)
    r_d_tilde, r_p_tilde, r_b_tilde, tau_tilde = verifier.answers(4)
    verifier.finish()

    # The ends of p̃ are ours to set: from the first factor, to the product of a true permutation.
    x_to = powers(x, n + 1)
    product = _running_products(y * k + x_to[k] - z for k in range(1, n + 1))[-1]
    p_tilde = [d_tilde[0], *p_tilde_inner, e * product]

    factors = [d_tilde[i] + e * z for i in range(n)]
    steps = [e * p_tilde[i + 1] - p_tilde[i] * d_tilde[i + 1] for i in range(n - 1)]
    e_x = [e * x_to[i + 1] for i in range(n)]
    equations = [
        # d̃ hides the factors that c_a and c_b fix,
        _equal([(e * y, c_a), (e, c_b), (1, c_u)], com_terms(factors, r_d_tilde)),
        # and p̃ their running products.
        _equal([(e, c_mid), (1, c_low)], com_terms(steps, r_p_tilde)),
        # b̃ hides the b of c_b,
        _equal([(e, c_b), (1, c_v)], com_terms(b_tilde, r_b_tilde)),
        # under which the new cards balance the old, in both halves.
        _equal([*_times(e_x, old_A), (1, e_a), (tau_tilde, G)], _times(b_tilde, new_A)),
        _equal([*_times(e_x, old_B), (1, e_b), (tau_tilde, K)], _times(b_tilde, new_B)),
    ]

    # The answers go into w, or a prover could pick errors that cancel between the equations.
    verifier.absorb_bytes(proof)
    w = verifier.challenge()
    require(_combined(equations, w) == IDENTITY, "the proof does not hold")
    return [Ciphertext(A, B) for A, B in zip(new_A, new_B, strict=True)]


def _halves(cards: Sequence[Ciphertext]) -> tuple[list[Point], list[Point]]:
    return [card.a for card in cards], [card.b for card in cards]


def _running_products(factors: Iterable[int]) -> list[int]:
    return list(accumulate(factors, lambda product, factor: product * factor % ORDER))


def _times(scalars: Sequence[int], points: Sequence[Point]) -> list[Term]:
    """Return the terms of ``Σ scalars[i]·points[i]``."""
    return list(zip(scalars, points, strict=True))


def _equal(left: Sequence[Term], right: Sequence[Term]) -> list[Term]:
    """Write an equation, as terms that sum to the identity if it holds."""
    negated = [(-scalar, point) for scalar, point in right]
    return [*left, *negated]


def _combined(equations: Sequence[Sequence[Term]], w: int) -> Point:
    """Compute ``Σ w^j·equations[j]``, multiplying each point only once.

    If any equation is false, this is a polynomial in w with at most four roots.
    """
    coefficients: dict[Point, int] = defaultdict(int)
    for weight, terms in zip(powers(w, len(equations)), equations, strict=True):
        for scalar, point in terms:
            coefficients[point] += weight * scalar
    return public_sum((scalar, point) for point, scalar in coefficients.items())
