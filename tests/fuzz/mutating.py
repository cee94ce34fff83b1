"""Spoils a valid input a little: one of its values, or a few of its bytes."""

import json

import msgpack

ODD_VALUES = [None, True, -1, 2**63, 1.5, "", "\x1b", "x" * 70, b"", bytes(32), [], {}, [[[]]]]
ODD_VALUES += [{"a": {}}, {b"a": 1}, {1: 1}, msgpack.ExtType(1, b""), msgpack.Timestamp(0)]
ODD_BYTES = [
    b"\xdd\xff\xff\xff\xff",
    b"\xc6\x7f\xff\xff\xff",
    b"\x91" * 3000,
    b"\xc1",
    b"\xdf\0\xff\0\0",
]
ODD_JSON = [None, True, -1, 0, 7, 2**63, 10**400, 1.5, float("nan"), [], {}, [[[]]], {"a": {}}]
ODD_JSON += ["", " ", "\0", "\x1b[2J", "\ud800", "x" * 70, "٣", "²", "../..", "{seat}", "00" * 32]
ODD_WORDS = [b"\0", b"\n", b"\r\n", b" ", b'"', b"'", b"[", b"]", b"[[", b"{", b"=", b".", b"\\"]
ODD_WORDS += [b":", b"~", b"-1", b"0", b"1e999", b"nan", b"true", b"9" * 5000, b"[" * 3000, b"\xff"]
ODD_WORDS += [word.encode() for word in ("\u00a0", "\u2028", "\ufeff", "²", "٣", "İ", "ß", "♠")]


def with_an_odd_value(value, rng, odd):
    if isinstance(value, list | dict) and value and rng.random() < 0.85:
        where = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[where] = with_an_odd_value(value[where], rng, odd)
        return value
    return rng.choice(odd)


def with_odd_bytes(data, rng, odd=ODD_WORDS):
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        at = rng.randrange(len(data) + 1)
        new = rng.choice([b"", rng.randbytes(1), rng.randbytes(1), rng.choice(odd)])
        data = data[:at] + new + data[at + rng.choice([0, 1, 1, 1, 4, len(data)]) :]
    return data


def mutated(data, rng):
    """Of msgpack."""
    if rng.random() < 0.3:
        return msgpack.packb(with_an_odd_value(msgpack.unpackb(data), rng, ODD_VALUES))
    return with_odd_bytes(data, rng, ODD_BYTES)


def mutated_json(data, rng):
    if rng.random() < 0.7:
        return json.dumps(with_an_odd_value(json.loads(data), rng, ODD_JSON)).encode()
    return with_odd_bytes(data, rng)


def mutated_words(data, rng):
    """Of text. Most changes of a byte would only spoil its encoding."""
    if rng.random() < 0.3:
        return with_odd_bytes(data, rng)
    separator = rng.choice([b" ", b" ", b"\n"])
    words = data.split(separator)
    words[rng.randrange(len(words))] = rng.choice([rng.choice(ODD_WORDS), rng.choice(words), b""])
    return separator.join(words)
