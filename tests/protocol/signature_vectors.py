"""Ed25519's edge cases, on which libraries disagree. `make_vectors` writes them.

Each case is built to have its verdict, by arithmetic that shares nothing with either verifier.
With ``A = a·B + T`` and ``R = r·B + U``, for T and U of small order, the answer ``S = r + k·a``
gives ``S·B − k·A = r·B − k·T``. That is R just when ``k·T + U`` is the identity, which a search
over messages can bring about or prevent.
"""

import itertools
from hashlib import sha512

P = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
ZERO = (0, 1)


def add(one, other):
    (x1, y1), (x2, y2) = one, other
    skew = D * x1 * x2 * y1 * y2 % P
    inverse = pow(1 - skew * skew, -1, P)
    x, y = (x1 * y2 + x2 * y1) * (1 - skew), (y1 * y2 + x1 * x2) * (1 + skew)
    return x * inverse % P, y * inverse % P


def times(scalar, point):
    result = ZERO
    for bit in f"{scalar:b}":
        result = add(result, result)
        if bit == "1":
            result = add(result, point)
    return result


def point_at(y, odd=0):
    """None if the curve has none."""
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    root = pow(square, (P + 3) // 8, P)
    for x in (root, root * pow(2, (P - 1) // 4, P) % P):
        if x * x % P == square:
            return x if x % 2 == odd else -x % P, y % P
    return None


def spelt(y, top_bit=0):
    return (y + (top_bit << 255)).to_bytes(32, "little")


def encode(point):
    return spelt(point[1], point[0] % 2)


def challenge(r_bytes, key, message):
    """RFC 8032's k, not yet reduced."""
    return int.from_bytes(sha512(r_bytes + key + message).digest(), "little")


B = point_at(4 * pow(5, -1, P) % P)
EIGHTH = point_at(0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826)
SMALL = [times(n, EIGHTH) for n in range(8)]
"""The points of small order. Below, T and U go by their places here, which add modulo 8."""
OF_ORDER = {2: 4, 4: 2, 8: 1}

SECRET, NONCE = (int.from_bytes(sha512(word).digest()) % L for word in (b"secret", b"nonce"))
PUBLIC, COMMITMENT = times(SECRET, B), times(NONCE, B)


def case(about, valid, key, r_bytes, answer, wanted=lambda k: True):
    """Sign the first message whose unreduced k is `wanted`, with ``S = answer(k mod L)``."""
    messages = (b"message %d" % n for n in itertools.count())
    message = next(each for each in messages if wanted(challenge(r_bytes, key, each)))
    s = answer(challenge(r_bytes, key, message) % L)
    signature = r_bytes + s.to_bytes(32, "little")
    fields = {"key": key, "message": message, "signature": signature}
    return {"about": about, "valid": valid} | {name: data.hex() for name, data in fields.items()}


def honest(k):
    return (NONCE + k * SECRET) % L


def without_nonce(k):
    return k * SECRET % L


def mixed(about, valid, t, u, nonce=True, unreduced=None):
    """With the small parts T and U. `unreduced` is the verdict if k were not reduced."""

    def wanted(k):
        holds, would_hold = ((each * t + u) % 8 == 0 for each in (k % L, k))
        return holds == valid and unreduced in (None, would_hold)

    key = encode(add(PUBLIC, SMALL[t]))
    if nonce:
        return case(about, valid, key, encode(add(COMMITMENT, SMALL[u])), honest, wanted)
    return case(about, valid, key, encode(SMALL[u]), without_nonce, wanted)


def small_parts():
    yield mixed("An ordinary signature.", True, 0, 0)
    for order, n in OF_ORDER.items():
        part = f"a component of order {order}"
        yield mixed(f"R has {part}. It holds only with the cofactor.", False, 0, n)
        yield mixed(f"The key has {part}, which k cancels.", True, n, 0)
        yield mixed(f"The key has {part}. It holds only with the cofactor.", False, n, 0)
        yield mixed(f"The key and R each have {part}, and they cancel.", True, n, n)
        yield mixed(f"The key and R each have {part}, and they don't cancel.", False, n, n)
    yield mixed("It holds only because k is reduced.", True, 1, 1, unreduced=False)
    yield mixed("It would hold if k were not reduced.", False, 1, 1, unreduced=True)


def small_commitments():
    yield mixed("R is the identity.", True, 0, 0, nonce=False)
    for order, n in OF_ORDER.items():
        what = f"R has order {order}"
        yield mixed(f"{what}, and the key's own component cancels it.", True, n, n, nonce=False)
        yield mixed(f"{what}. It holds only with the cofactor.", False, 0, n, nonce=False)


def misspelt_commitments():
    """Each would hold for a verifier that decoded R leniently, and compared points."""
    spellings = {
        "the identity, with y = p + 1": (spelt(P + 1), 0),
        "the identity, with the sign bit set": (spelt(1, 1), 0),
        "the identity, with y = p + 1 and the sign bit set": (spelt(P + 1, 1), 0),
        "of order 2, with the sign bit set": (spelt(P - 1, 1), 4),
        "of order 4, with y = p": (spelt(P), SMALL.index(point_at(0))),
        "of order 4, with y = p and the sign bit set": (spelt(P, 1), SMALL.index(point_at(0, 1))),
    }
    for how, (r_bytes, u) in spellings.items():
        key = encode(add(PUBLIC, SMALL[u]))

        def cancels(k, u=u):
            return (k % L + 1) * u % 8 == 0

        yield case(f"R is {how}.", False, key, r_bytes, without_nonce, cancels)

    # Here k hashes the right spelling, as it would for a verifier that encoded R again.
    right = mixed("", True, 0, 0, nonce=False)
    yield right | {
        "about": "R is the identity, with y = p + 1, and k hashes its right spelling.",
        "valid": False,
        "signature": spelt(P + 1).hex() + right["signature"][64:],
    }


def wrong_numbers():
    key, r_bytes = encode(PUBLIC), encode(COMMITMENT)
    answers = {
        "S has the order added, and is below 2^253.": lambda k: honest(k) + L,
        "S has twice the order added, and is above 2^253.": lambda k: honest(k) + 2 * L,
        "S has eight times the order added, which sets its top bit.": lambda k: honest(k) + 8 * L,
        "S has its top bit set, and would hold without it.": lambda k: honest(k) + 2**255,
        "S is zero.": lambda k: 0,
        "S is the order.": lambda k: L,
    }
    for about, answer in answers.items():
        yield case(about, False, key, r_bytes, answer)

    negated = encode(times(L - 1, COMMITMENT))
    off_curve = spelt(next(y for y in itertools.count() if point_at(y) is None))
    yield case("R has the wrong sign.", False, key, negated, honest)
    yield case("R is off the curve.", False, key, off_curve, honest)
    yield case("The key is off the curve.", False, off_curve, r_bytes, honest)


def unsound_keys():
    """Anyone can sign under these: with k a multiple of 8, the key drops out of the equation."""
    keys = {f"is point {n} of the 8 of small order": encode(SMALL[n]) for n in range(8)}
    keys |= {
        "is the identity, with the sign bit set": spelt(1, 1),
        "has order 2, with the sign bit set": spelt(P - 1, 1),
        "is the identity, with y = p + 1": spelt(P + 1),
        "is the identity, with y = p + 1 and the sign bit set": spelt(P + 1, 1),
        "has order 4, with y = p": spelt(P),
        "has order 4, with y = p and the sign bit set": spelt(P, 1),
    }
    r_bytes = encode(COMMITMENT)
    for how, key in keys.items():
        about = f"The key {how}. The equation holds."
        yield case(about, False, key, r_bytes, lambda k: NONCE, lambda k: k % L % 8 == 0)


def signatures():
    kinds = small_parts, small_commitments, misspelt_commitments, wrong_numbers, unsound_keys
    return [each for kind in kinds for each in kind()]
