"""The library's own speed, and how many of its operations a piece of work calls for."""

import secrets
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from statistics import median
from unittest import mock

from btclib_secp256k1 import ecdh, keys

from p2pcards.crypto import signing
from p2pcards.crypto.group import ORDER
from p2pcards.match import messages

_SCALAR = secrets.randbelow(ORDER - 2**255) + 2**255
_POINT = keys.pubkey_from_prvkey(_SCALAR, False)


def cpu(work, times=1):
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) / times


def one_mul():
    return cpu(lambda: keys.pubkey_tweak_mul(_POINT, _SCALAR, False), 300)


def timed(measure, tries):
    """Median seconds, and median mul. A machine's speed drifts, so mul is timed around each try."""
    results = []
    for _ in range(tries):
        before, seconds, after = one_mul(), measure(), one_mul()
        results.append((seconds, 2 * seconds / (before + after)))
    return tuple(map(median, zip(*results, strict=True)))


@cache
def costs():
    """Of each operation, in mul."""
    short, identity = keys.pubkey_from_prvkey(_SCALAR), signing.Identity(bytes(32))
    signature = identity.sign(_POINT)
    operations = {
        "secret mul": lambda: ecdh.shared_point(_POINT, _SCALAR, False),
        "base mul": lambda: keys.pubkey_from_prvkey(_SCALAR, False),
        "decode": lambda: keys.reserialize(short, False),
        "add": lambda: keys.pubkey_sum([_POINT, _POINT], False),
        "sign": lambda: identity.sign(_POINT),
        "verify": lambda: signing.is_signed(identity.key, _POINT, signature),
    }
    return {"mul": 1} | {
        name: timed(partial(cpu, op, 200), 9)[1] for name, op in operations.items()
    }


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
    """The mul that the work's group and signature operations take, each as one library call."""
    costs()
    with counting() as count:
        work()
    return sum(costs()[name] * times for name, times in count.items())
