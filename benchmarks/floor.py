"""The library's own speed, and how many of its operations a piece of work calls for."""

import secrets
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest import mock

from btclib_secp256k1 import ecdh, keys

from p2pcards.crypto import signing
from p2pcards.crypto.group import ORDER
from p2pcards.match import messages


def fastest(work, times=1, tries=5):
    """CPU seconds for one call. The best try is the one least disturbed."""
    best = float("inf")
    for _ in range(tries):
        start = time.process_time()
        for _ in range(times):
            work()
        best = min(best, (time.process_time() - start) / times)
    return best


@cache
def costs():
    scalar = secrets.randbelow(ORDER - 2**255) + 2**255
    point, short = (keys.pubkey_from_prvkey(scalar, compressed) for compressed in (False, True))
    identity = signing.Identity(bytes(32))
    signature = identity.sign(point)
    operations = {
        "mul": lambda: keys.pubkey_tweak_mul(point, scalar, False),
        "secret mul": lambda: ecdh.shared_point(point, scalar, False),
        "base mul": lambda: keys.pubkey_from_prvkey(scalar, False),
        "decode": lambda: keys.reserialize(short, False),
        "add": lambda: keys.pubkey_sum([point, point], False),
        "sign": lambda: identity.sign(point),
        "verify": lambda: signing.is_signed(identity.key, point, signature),
    }
    return {name: fastest(operation, 300) for name, operation in operations.items()}


@contextmanager
def counting():
    count = Counter()

    def counted(owner, function, name, many=lambda *arguments: 1):
        real = getattr(owner, function)

        def call(*arguments, **keywords):
            count[name] += many(*arguments)
            return real(*arguments, **keywords)

        return mock.patch.object(owner, function, call)

    with ExitStack() as stack:
        for patch in (
            counted(keys, "pubkey_tweak_mul_sum", "mul", lambda points, _: len(points)),
            counted(ecdh, "shared_point", "secret mul"),
            counted(keys, "pubkey_from_prvkey", "base mul"),
            counted(keys, "reserialize", "decode"),
            counted(keys, "pubkey_sum", "add"),
            counted(signing.Identity, "sign", "sign"),
            counted(messages, "is_signed", "verify"),
        ):
            stack.enter_context(patch)
        yield count


def floor(work):
    """Seconds that the work's group and signature operations take, and nothing else."""
    costs()
    with counting() as count:
        work()
    return sum(costs()[name] * times for name, times in count.items())
