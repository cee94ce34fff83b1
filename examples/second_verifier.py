"""A second verifier of transcripts, written from protocol/*.md and sharing no code with p2pcards.

    python examples/second_verifier.py FILE...

It checks the container, the charter, every signature, the chain of heads, the seals' heads, the
key proofs and every deck shuffle. It says what the seals alone settle, whether a match is void
for want of a deal, and whether a claim's devices are a majority. It knows no rules, so it can
convict a seat but never acquit one.

The exit status is 0 if every file is sealed with a result, has proven shuffles, and shows no
culprit and no claim of a forfeit.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from hashlib import sha256, sha512
from io import BytesIO, TextIOWrapper
from itertools import product
from math import prod
from typing import Any, NamedTuple

ADDED_TO_DURAK = {"teams": "no", "transfers": "always", "showing": "no", "swap": "no"}
UNCHECKED = "shares, hand mixes, claims, coins, openings or the rules (options, turns, losers)"

Point = tuple[int, ...]
Terms = Iterable[tuple[int, Point]]


class Invalid(Exception):
    """Bytes that the specification refuses."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Invalid(otherwise)


def take(stream: BytesIO, size: int) -> bytes:
    data = stream.read(size)
    require(len(data) == size, "bytes are missing")
    return data


def u32(number: int) -> bytes:
    return number.to_bytes(4)


def straus(terms: Terms, add: Callable[[Point, Point], Point], zero: Point) -> Point:
    """The sum of scalar·point in any group, four bits of every scalar at a time."""
    tables = []
    for scalar, point in terms:
        multiples = [zero, point]
        while len(multiples) <= min(scalar, 15):
            multiples.append(add(multiples[-1], point))
        tables.append((scalar, multiples))
    total = zero
    for shift in range(252, -1, -4):
        for _ in range(4):
            total = add(total, total)
        for scalar, multiples in tables:
            if digit := scalar >> shift & 15:
                total = add(total, multiples[digit])
    return total


# Ed25519 (RFC 8032), in extended coordinates.

ED_P = 2**255 - 19
ED_ORDER = 2**252 + 27742317777372353535851937790883648493
ED_D = -121665 * pow(121666, -1, ED_P) % ED_P
ED_BASE = b"\x58" + b"\x66" * 31
Y8 = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826


def ed_add(one: Point, other: Point) -> Point:
    (x1, y1, z1, t1), (x2, y2, z2, t2) = one, other
    a, b = (y1 - x1) * (y2 - x2) % ED_P, (y1 + x1) * (y2 + x2) % ED_P
    c, d = 2 * ED_D * t1 * t2 % ED_P, 2 * z1 * z2 % ED_P
    e, f, g, h = b - a, d - c, d + c, b + a
    return e * f % ED_P, g * h % ED_P, f * g % ED_P, e * h % ED_P


@cache
def ed_point(key: bytes, sign: int) -> Point:
    """The point times 1 or -1, or nothing if it is off the curve."""
    odd, y = divmod(int.from_bytes(key, "little"), 2**255)
    square = (y * y - 1) * pow(ED_D * y * y + 1, -1, ED_P) % ED_P
    x = pow(square, (ED_P + 3) // 8, ED_P)
    if x * x % ED_P != square:
        x = x * pow(2, (ED_P - 1) // 4, ED_P) % ED_P
    if x * x % ED_P != square:
        return ()
    x *= sign if x % 2 == odd else -sign
    return x % ED_P, y, 1, x * y % ED_P


def is_sound(key: bytes) -> bool:
    y = int.from_bytes(key, "little") % 2**255
    return y < ED_P and y not in (0, 1, ED_P - 1, Y8, ED_P - Y8)


def is_signed(key: bytes, payload: bytes, signature: bytes) -> bool:
    if not is_sound(key) or not ed_point(key, -1):
        return False
    r, s = signature[:32], int.from_bytes(signature[32:], "little")
    k = int.from_bytes(sha512(r + key + payload).digest(), "little") % ED_ORDER
    x, y, z, _ = straus([(s, ed_point(ED_BASE, 1)), (k, ed_point(key, -1))], ed_add, (0, 1, 1, 0))
    inverse = pow(z, -1, ED_P)
    x, y = x * inverse % ED_P, y * inverse % ED_P
    return s < ED_ORDER and r == (y + x % 2 * 2**255).to_bytes(32, "little")


# secp256k1, in projective coordinates. Outside `combine`, z is 1, or 0 for the identity.

P = 2**256 - 2**32 - 977
Q = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
IDENTITY = (0, 1, 0)


def add(one: Point, other: Point) -> Point:
    """Renes, Costello and Batina's formula, which has no special cases."""
    (x1, y1, z1), (x2, y2, z2) = one, other
    xx, yy, zz = 3 * x1 * x2 % P, y1 * y2 % P, 21 * z1 * z2 % P
    xy, yz, xz = (x1 * y2 + x2 * y1) % P, (y1 * z2 + y2 * z1) % P, 21 * (x1 * z2 + x2 * z1) % P
    less, more = yy - zz, yy + zz
    return (xy * less - yz * xz) % P, (more * less + xx * xz) % P, (yz * more + xx * xy) % P


def normal(point: Point) -> Point:
    if not point[2]:
        return IDENTITY
    inverse = pow(point[2], -1, P)
    return tuple(coordinate * inverse % P for coordinate in point)


def combine(*terms: tuple[int, Point]) -> Point:
    return normal(straus([(scalar % Q, point) for scalar, point in terms], add, IDENTITY))


def decode(data: bytes) -> Point:
    x = int.from_bytes(data[1:])
    y = pow(x**3 + 7, (P + 1) // 4, P)
    require(data[0] in (2, 3) and x < P and (y * y - x**3 - 7) % P == 0, "a point is invalid")
    return x, y if y % 2 == data[0] % 2 else P - y, 1


def encode(point: Point) -> bytes:
    x, y, z = point
    return bytes([2 + y % 2]) + x.to_bytes(32) if z else bytes(33)


@cache
def hashed_point(label: bytes, k: int = 0) -> Point:
    try:
        return decode(b"\x02" + sha256(b"p2pcards/point" + u32(k) + label).digest())
    except Invalid:
        return hashed_point(label, k + 1)


G = decode(bytes.fromhex("0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"))


# Proofs (proofs.md). A deck is a flat tuple: A[0], B[0], A[1], B[1], ...


class Proof:
    """Reads a proof from its start, and hashes what has been read into challenges."""

    def __init__(self, name: bytes, context: bytes, body: bytes) -> None:
        self.stream, self.hash = BytesIO(body), sha512()
        self.absorb_bytes(b"p2pcards/" + name)
        self.absorb_bytes(context)

    def absorb_bytes(self, data: bytes) -> None:
        self.hash.update(u32(len(data)) + data)

    def absorb(self, *points: Point) -> None:
        self.absorb_bytes(b"".join(map(encode, points)))

    def sent(self, number: int) -> tuple[Point, ...]:
        points = tuple(decode(take(self.stream, 33)) for _ in range(number))
        self.absorb(*points)
        return points

    def answers(self, number: int) -> list[int]:
        """The scalars with which the proof ends."""
        scalars = [int.from_bytes(take(self.stream, 32)) for _ in range(number)]
        require(max(scalars) < Q, "a scalar is too big")
        require(not self.stream.read(1), "bytes are left over")
        return scalars

    def challenge(self) -> int:
        self.absorb_bytes(b"challenge")
        return int.from_bytes(self.hash.digest()) % Q


def proven_key(context: bytes, body: bytes) -> Point:
    proof = Proof(b"key", context, body)
    (key,) = proof.sent(1)
    e, s = proof.answers(2)
    proof.absorb(key, G)
    proof.absorb(combine((s, G), (-e, key)))
    require(e == proof.challenge(), "the proof fails")
    return key


def commitment(values: list[int], blind: int) -> Point:
    terms = [(value, hashed_point(b"generator" + u32(i))) for i, value in enumerate(values)]
    return combine((blind, G), *terms)


def proven_deck(
    context: bytes, body: bytes, key: Point, old: tuple[Point, ...]
) -> tuple[Point, ...]:
    n = len(old) // 2
    proof = Proof(b"shuffle", context, body)
    proof.absorb(key, *old)
    new = proof.sent(2 * n)
    (c_a,), x = proof.sent(1), proof.challenge()
    (c_b,), y, z = proof.sent(1), proof.challenge(), proof.challenge()
    c_u, c_low, c_mid, c_v, e_a, e_b = proof.sent(6)
    e = proof.challenge()
    *lists, r_d, r_p, r_b, tau = proof.answers(3 * n + 2)
    d, inner, b = lists[:n], lists[n:-n], lists[-n:]

    powers = [pow(x, k, Q) for k in range(1, n + 1)]
    p = [d[0], *inner, e * prod(y * k + power - z for k, power in enumerate(powers, 1))]
    factors = commitment([value + e * z for value in d], r_d)
    require(combine((e * y, c_a), (e, c_b), (1, c_u)) == factors, "equation 1 fails")
    steps = commitment([e * p[i + 1] - p[i] * d[i + 1] for i in range(n - 1)], r_p)
    require(combine((e, c_mid), (1, c_low)) == steps, "equation 2 fails")
    require(combine((e, c_b), (1, c_v)) == commitment(b, r_b), "equation 3 fails")
    for half, (mask, base) in enumerate([(e_a, G), (e_b, key)]):
        before = [(e * power, point) for power, point in zip(powers, old[half::2], strict=True)]
        after = combine(*zip(b, new[half::2], strict=True))
        require(combine(*before, (1, mask), (tau, base)) == after, f"equation {4 + half} fails")
    return new


# Canonical MessagePack (README.md): lead byte -> type, bytes of its number, least such number.

LONG_FORMS: dict[int, tuple[type, int, int]] = {
    0xC4: (bytes, 1, 0), 0xC5: (bytes, 2, 2**8), 0xC6: (bytes, 4, 2**16),
    0xCC: (int, 1, 128), 0xCD: (int, 2, 2**8), 0xCE: (int, 4, 2**16),
    0xD9: (str, 1, 32), 0xDA: (str, 2, 2**8),
    0xDC: (list, 2, 16), 0xDD: (list, 4, 2**16), 0xDE: (dict, 2, 16),
}  # fmt: skip


class Flag(Enum):
    """Not Python's bool, which would pass for a number wherever a record wants one."""

    FALSE = 0xC2
    TRUE = 0xC3


def read_value(stream: BytesIO, depth: int) -> Any:
    require(depth <= 3, "values nest too deep")
    (lead,) = take(stream, 1)
    if lead < 0x80 or lead == 0xC0:
        return lead if lead < 0x80 else None
    if lead in (0xC2, 0xC3):
        return Flag(lead)
    kind: type
    if lead < 0xC0:
        kind, size = (str, lead % 32) if lead >= 0xA0 else ((dict, list)[lead >= 0x90], lead % 16)
    else:
        require(lead in LONG_FORMS, "a value is of a type that no record has")
        kind, width, least = LONG_FORMS[lead]
        size = int.from_bytes(take(stream, width))
        require(size >= least, "a number is not in its shortest form")
    if kind is int:
        require(size < 2**31, "a number is too big")
        return size
    if kind in (bytes, str):
        return take(stream, size) if kind is bytes else as_word(take(stream, size))
    require(size <= (160_032 if (kind, depth) == (list, 1) else 64), "a list is too long")
    items = [read_value(stream, depth + 1) for _ in range(size if kind is list else 2 * size)]
    if kind is list:
        return items
    keys = items[::2]
    require(all(type(key) is str for key in keys) and keys == sorted(set(keys)), "a map is invalid")
    return dict(zip(keys, items[1::2], strict=True))


def as_word(data: bytes) -> str:
    text = data.decode(errors="replace")
    require(text.encode() == data and len(text) <= 64, "a text is too long, or is not UTF-8")
    return text


def unpack(data: bytes) -> Any:
    stream = BytesIO(data)
    value = read_value(stream, 0)
    require(not stream.read(1), "bytes are left over")
    return value


# The charter and the messages (match.md).

MAGIC, MAX_FILE = "p2pcards\r\n\x1a\n", 64 * 2**20
NOT_PLAIN = [(0, 0x1F), (0x7F, 0x9F), (0x61C, 0x61C), (0x200B, 0x200B), (0x200E, 0x200F)]
NOT_PLAIN += [(0x2028, 0x202E), (0x2060, 0x2069), (0xFEFF, 0xFEFF)]
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


class Charter(NamedTuple):
    match: bytes
    version: int
    keys: list[bytes]
    cards: list[str]  # Empty for a game that the specification doesn't give.
    devices: list[int]


class Early(NamedTuple):
    last: int  # -1 if it says that it signed no entry.
    concedes: bool
    absent: tuple[int, ...]


class Signed(NamedTuple):
    """An entry, or a seal of either kind if `kind` is None."""

    payload: bytes
    seat: int
    step: int
    head: bytes
    kind: str | None
    body: bytes = b""
    losers: tuple[int, ...] | None = None
    early: Early | None = None


def is_bin(value: object, size: int) -> bool:
    return isinstance(value, bytes) and len(value) == size


def member_key(member: object) -> bytes:
    match member:
        case [str(name), bytes(key), nonce] if is_bin(key, 32) and is_bin(nonce, 32):
            hidden = any(low <= ord(c) <= high for c in name for low, high in NOT_PLAIN)
            require(0 < len(name) <= 32 and name == name.strip(" ") and not hidden, "a bad name")
            require(is_sound(key), "a member's key is unsound")
            return key
    raise Invalid("a member is malformed")


def cards_of(game: str, rules: int, options: dict[str, Any]) -> list[str]:
    if game not in ("durak", "daupun"):
        return []
    known = (1, 2) if game == "durak" else (1,)
    require(rules in known, f"version {rules} of the rules is unknown")
    ranks = RANKS[:6] + RANKS[9:]
    if game == "durak":
        require(options.get("deck") in (24, 36, 52), "the deck's size is invalid")
        # A version 2 charter names every option, and has some value that version 1 lacks.
        is_new = options.get("throwers") in ("attacker", "none") or any(
            options.get(name, default) != default for name, default in ADDED_TO_DURAK.items()
        )
        added = ADDED_TO_DURAK.keys() & options.keys()
        wanted = (2, set(ADDED_TO_DURAK)) if is_new else (1, set())
        require((rules, added) == wanted, "the options don't suit the version of the rules")
        ranks = RANKS[-options["deck"] // 4 :]
    return [rank + suit for suit in "SHDC" for rank in ranks]


def devices_and_relays(version: int, seats: int, more: list[Any]) -> tuple[list[int], list[Any]]:
    """From the fields that follow the members."""
    match version, more:
        case (1 | 2, []) | (2, [_]):
            return list(range(seats)), more
        case 3, [table, int(number), list(devices), list(relays)]:
            require(is_bin(table, 4) and number >= 1, "the table or the number is invalid")
            require(len(devices) == seats, "each seat needs a device")
            require(all(device == devices.index(device) for device in devices), "a bad device")
            require(len(relays) <= 2, "there are too many relays")
            return devices, relays
    raise Invalid("the charter's fields are not those of its version")


def read_charter(data: bytes) -> Charter:
    match unpack(data):
        case ["p2pcards/charter", int(version), *_] if version not in (1, 2, 3):
            raise Invalid(f"version {version} of the protocol is unknown")
        case [
            "p2pcards/charter",
            int(version),
            str(game),
            int(rules),
            dict(options),
            list(members),
            *more,
        ]:
            keys = [member_key(member) for member in members]
            require(2 <= len(keys) == len(set(keys)) <= 8, "it needs 2 to 8 distinct members")
            require(
                all(isinstance(value, int | str) for value in options.values())
                and options.get("reveal") in ("after", "never")
                and options.get("spectators") in ("no", "yes"),
                "an option is invalid",
            )
            if "clock" in options:
                require(version >= 2 and options["clock"] in range(1, 601), "the clock is invalid")
            devices, relays = devices_and_relays(version, len(keys), more)
            for relay in relays:
                require(is_bin(relay, 32) and is_sound(relay), "a relay's key is unsound")
                require([*keys, *relays].count(relay) == 1, "a relay's key is not its own")
            cards = cards_of(game, rules, options)
            return Charter(sha256(data).digest(), version, keys, cards, devices)
    raise Invalid("the charter is malformed")


def read_early(fields: list[Any]) -> Early:
    match fields:
        case [None | int() as last, Flag() as concedes, list(absent)]:
            require((last or 0) <= 20_000 and all(type(n) is int for n in absent), "a bad seal")
            return Early(-1 if last is None else last, concedes is Flag.TRUE, tuple(absent))
    raise Invalid("an early seal is malformed")


def read_message(charter: Charter, message: object) -> Signed | None:
    """Checks any message, and gives it back unless it is an opening."""
    match message:
        case [bytes(payload), bytes(signature)] if len(payload) <= 2**18 and len(signature) == 64:
            record = unpack(payload)
        case _:
            raise Invalid("a message is malformed")
    signed: Signed | None
    match record:
        case ["p2pcards/entry", _, int(seat), int(step), bytes(head), str(kind), bytes(body)]:
            signed = Signed(payload, seat, step, head, kind, body)
        case ["p2pcards/seal", _, int(seat), int(step), bytes(head), None]:
            signed = Signed(payload, seat, step, head, None)
        case ["p2pcards/seal", _, int(seat), int(step), bytes(head), list(losers)]:
            require(len(losers) <= 64 and all(type(n) is int for n in losers), "a bad seal")
            signed = Signed(payload, seat, step, head, None, losers=tuple(losers))
        case ["p2pcards/early seal", _, int(seat), int(step), bytes(head), *fields]:
            require(charter.version >= 2, "version 1 has no early seals")
            signed = Signed(payload, seat, step, head, None, early=read_early(fields))
        case ["p2pcards/opening", _, int(seat), key] if is_bin(key, 32):
            signed = None
        case _:
            raise Invalid("a payload is malformed")
    require(not signed or (step <= 20_000 and len(head) == 32), "a step or head is malformed")
    require(record[1] == charter.match, "a message is of another match")
    require(seat < len(charter.keys), "a message names no seat")
    require(is_signed(charter.keys[seat], payload, signature), "a signature is wrong")
    return signed


def read_transcript(data: bytes) -> tuple[Charter, set[Signed]]:
    require(data[1:].startswith(b"\xac" + MAGIC.encode()), "it is not a transcript")
    require(len(data) <= MAX_FILE, "the file is too big")
    match unpack(data):
        case [_, 1, bytes(encoded), list(messages)]:
            charter = read_charter(encoded)
            return charter, {signed for m in messages if (signed := read_message(charter, m))}
        case [_, int(version), *_] if version != 1:
            raise Invalid(f"version {version} of the format is unknown")
    raise Invalid("the container is malformed")


# What the seals alone settle (table.md).


class Settled(NamedTuple):
    seats: tuple[int, ...]
    conceded: bool  # If so, their partners lose too, and only the rules say who those are.


def settled_by_seals(charter: Charter, messages: set[Signed]) -> Settled | None:
    everybody = set(range(len(charter.keys)))
    seals = sorted((signed for signed in messages if signed.kind is None), key=lambda s: s.payload)
    leavers = {seal.seat for seal in seals if seal.losers is None and not seal.early}
    endings = defaultdict(set)
    for seal in seals:
        if seal.losers is not None:
            endings[seal.step, seal.head, seal.losers].add(seal.seat)
    found = []
    for (_, _, losers), sealers in endings.items():
        is_witnessed = sealers == everybody or len({charter.devices[n] for n in sealers}) > 1
        if sealers | leavers == everybody and sealers >= set(losers) and is_witnessed:
            found.append(Settled(losers, conceded=False))
    early = [(s.seat, s.early) for s in seals if s.early and s.step >= len(everybody) + 2]
    stopped = {seat for seat, said in early if not said.absent}
    conceded = {seat for seat, said in early if said.concedes and not said.absent}
    if conceded and stopped == everybody:
        found.append(Settled(tuple(sorted(conceded)), conceded=True))
    return found[0] if len(found) == 1 else None


# The chain.

WAYS_PER_ENTRY = 2048


@dataclass(frozen=True)
class State:
    """What can be known at a head without the rules."""

    head: bytes
    step: int = 0
    key: Point = IDENTITY
    deck: tuple[Point, ...] = ()
    shuffler: int | None = None
    shuffles: int = 0  # How many were proven on the way here.
    left: frozenset[Signed] = frozenset()  # The seals without losers on the way here.
    forked: bool = False


class Claim(NamedTuple):
    """Whether it is complete depends on who was out, which is a matter of the rules."""

    named: tuple[int, ...]
    signers: tuple[int, ...]
    is_majority: bool | None  # If it is complete. None if that too takes the rules.


class Audit:
    """Walks every branch of a transcript. Raises Invalid if the transcript is damaged."""

    def __init__(self, data: bytes) -> None:
        self.charter, messages = read_transcript(data)
        self.seats = range(len(self.charter.keys))
        self.culprits: dict[int, str] = {}
        self.crowded = False  # Whether some head had too many rival entries to follow.
        self.at: dict[tuple[int, bytes], list[Signed]] = defaultdict(list)
        slots = set()
        for signed in sorted(messages, key=lambda signed: signed.payload):
            self.at[signed.step, signed.head].append(signed)
            what = "seals" if signed.kind is None else f"entries for step {signed.step}"
            if (signed.seat, what) in slots:
                self.culprits[signed.seat] = f"signed two {what}"
            slots.add((signed.seat, what))
        entries = (signed for signed in messages if signed.kind is not None)
        latest = {entry.seat: entry.step for entry in sorted(entries, key=lambda s: s.step)}
        for signed in messages:
            if signed.early and latest.get(signed.seat, -1) > signed.early.last:
                self.culprits[signed.seat] = "signed an entry after its early seal"

        reached = [State(self.charter.match)]
        for state in reached:  # It grows as we go.
            reached.extend(self.after(state))
        innocent = set(self.seats) - set(self.culprits)
        self.end = max(reached, key=lambda s: (self.is_sealed(s, innocent), not s.forked, s.step))
        self.sealed = self.is_sealed(self.end, set(self.seats))
        self.absent = {n for s in self.leaving(self.end) if s.early for n in s.early.absent}
        self.settled = settled_by_seals(self.charter, messages)

        # A seal counts on any branch, but a culprit's makes no claim and calls nothing off.
        seals = {seal for state in reached for seal in self.leaving(state) if seal.seat in innocent}
        lists = {seal.early.absent for seal in seals if seal.early}
        self.claims = [self.claim(named, seals) for named in sorted(lists - {()})]
        # Before the deal nobody is out, so no rules are needed. Later, it can only be suspected.
        is_complete = any(len(c.named) + len(c.signers) == len(self.seats) for c in self.claims)
        self.void = self.is_undealt(self.end) and not self.culprits and (() in lists or is_complete)
        is_conceded = any(seal.early and seal.early.concedes for seal in seals)
        has_ended = self.void or self.sealed or is_conceded or bool(self.culprits)
        self.called_off = self.charter.version >= 3 and () in lists and not has_ended

    def is_undealt(self, state: State) -> bool:
        """Whether a match that ends early at this head is void."""
        return self.charter.version >= 3 and state.step < len(self.seats) + 2

    def claim(self, named: tuple[int, ...], seals: set[Signed]) -> Claim:
        signed = [seal for seal in seals if seal.early and seal.early.absent == named]
        signers = tuple(sorted(seal.seat for seal in signed))
        if self.charter.version == 2:
            # Only claimants count, and a signer may have gone out before the latest of these heads.
            outnumber = len(signers) > len(named)
            is_known = not outnumber or len({seal.head for seal in signed}) == 1
            return Claim(named, signers, outnumber if is_known else None)
        devices, left = self.charter.devices, {seal.seat for seal in seals if not seal.early}
        in_favour = {devices[seat] for seat in signers}
        silent = {devices[seat] for seat in self.seats if seat not in left} - in_favour
        against = silent | {devices[seat] for seat in named}
        return Claim(named, signers, len(in_favour) > len(against))

    def named(self, state: State) -> list[Signed]:
        return self.at.get((state.step, state.head), [])

    def is_sealed(self, state: State, seats: set[int]) -> bool:
        """Whether these seats have all sealed by here, with one ending or else a concession."""
        left = self.leaving(state)
        seals = [s for s in self.named(state) if s.losers is not None and s.seat in seats]
        agreed = len({seal.losers for seal in seals}) == 1 and state.shuffler is None
        conceded = not seals and any(s.early and s.early.concedes for s in left if s.seat in seats)
        conceded = conceded and not self.is_undealt(state)
        return (agreed or conceded) and seats <= {s.seat for s in (*left, *seals)}

    def leaving(self, state: State) -> frozenset[Signed]:
        """The seals without losers up to this head, less those that no rules could make valid."""
        seals = (s for s in self.named(state) if s.kind is None and s.losers is None)
        return state.left | {seal for seal in seals if not self.flaw(seal)}

    def flaw(self, seal: Signed) -> str | None:
        if not seal.early:
            return None
        last, concedes, absent = seal.early
        if last > seal.step:
            return "its last entry is still to come"
        if list(absent) != [n for n in self.seats if n in absent and n != seal.seat]:
            return "it must name other seats, in ascending order"
        return "it both concedes and names a seat" if concedes and absent else None

    def proven(self, state: State, entry: Signed) -> tuple[Point, ...]:
        """The key or the deck that an entry proves; nothing for one that isn't checked here."""
        context = self.charter.match + u32(state.step) + state.head + u32(entry.seat)
        if state.step == 0:
            require(entry.kind == "keys", "a key was due")
            more = 4 if self.charter.version >= 2 else 0  # Any four bytes are a time.
            if self.charter.version >= 3 and not self.charter.cards:
                more += 32  # The digest of a plug-in's rules.
            return (proven_key(context, entry.body[: -more or None]),)
        if state.shuffler is None:
            kinds = ["coin", "shares", "seek", "move"]
            if not self.charter.cards:  # Neither game of the specification asks for these.
                kinds += ["give", "expose", "restock"]
            require(entry.kind in kinds, "no such kind was due")
            return ()
        require((entry.kind, entry.seat) == ("shuffle", state.shuffler), "it was not due")
        return proven_deck(context, entry.body, state.key, state.deck) if state.deck else ()

    def after(self, state: State) -> Iterator[State]:
        """The states one step on. Who was due is a matter of the rules, so any set of unchecked
        entries makes a step if some seat signed the head that it leads to."""
        choices: list[list[Signed | None]] = [[None] for _ in self.seats]
        proven = {}
        for entry in (signed for signed in self.named(state) if signed.kind is not None):
            try:
                proven[entry] = self.proven(state, entry)
                choices[entry.seat].append(entry)
            except Invalid as error:
                self.culprits[entry.seat] = f"signed a bad entry at step {state.step}: {error}"
        for seal in self.named(state):
            if flaw := self.flaw(seal):
                self.culprits[seal.seat] = f"signed a bad early seal at step {state.step}: {flaw}"
        left = self.leaving(state)
        forked = state.forked or any(len(choice) > 2 for choice in choices)
        digests = {entry: sha256(entry.payload).digest() for entry in proven}

        if proven and prod(map(len, choices)) > WAYS_PER_ENTRY * len(proven):
            self.crowded = True
            return

        # From each seat: nothing, or one of its entries.
        for choice in product(*choices):
            entries = [entry for entry in choice if entry]
            kinds = {entry.kind for entry in entries}
            if len(kinds) != 1 or (kinds <= {"keys", "coin"} and None in choice):
                continue
            head = sha256(b"p2pcards/head" + state.head + b"".join(digests[e] for e in entries))
            if forked and (state.step + 1, head.digest()) not in self.at:
                continue  # Of a fork's many heads, only those that somebody names can matter.
            new = replace(state, head=head.digest(), step=state.step + 1, forked=forked)
            new = replace(new, left=left)
            if kinds == {"keys"}:
                yield replace(new, key=combine(*((1, proven[entry][0]) for entry in entries)))
            elif kinds == {"shuffle"}:
                deck, seat = proven[entries[0]], entries[0].seat + 1
                new = replace(new, deck=deck, shuffles=state.shuffles + bool(deck))
                yield replace(new, shuffler=seat if seat in self.seats else None)
            elif self.named(new) and kinds == {"coin"}:
                faces = [hashed_point(b"card" + card.encode()) for card in self.charter.cards]
                deck = tuple(half for face in faces for half in (G, normal(add(face, state.key))))
                yield replace(new, deck=deck, shuffler=0)
            elif self.named(new):
                yield new


def how_it_ended(audit: Audit) -> Iterator[str]:
    if audit.void:
        yield "void: it ended before a card was dealt"
    elif not audit.settled:
        yield "the seals alone settle nothing"
    elif audit.settled.conceded:
        yield f"the seals settle it: seats {list(audit.settled.seats)} lose, with any partners"
    else:
        yield f"the seals settle it: the losers are seats {list(audit.settled.seats)}"
    for named, signers, is_majority in audit.claims:
        are = {True: "are", False: "are NOT", None: "may or may not be"}[is_majority]
        yield f"seats {list(signers)} name seats {list(named)}, and their devices {are} a majority"


def report(path: str) -> tuple[bool, list[str]]:
    """Whether everything that can be checked here is there and holds, and the lines to print."""
    try:
        with open(path, "rb") as file:
            audit = Audit(file.read(MAX_FILE + 1))
    except OSError as error:
        return False, [f"can't be read ({error.strerror}). Check the path."]
    except Invalid as error:
        return False, [f"can't be checked: {error}. Nobody is blamed; ask for another copy."]
    end = audit.end
    lines = [f"seat {seat} cheated: it {what}" for seat, what in sorted(audit.culprits.items())]
    lines = lines or ["no cheating found in the parts checked"]
    keys = len(audit.seats) if end.step else 0
    lines.append(f"checked: all signatures, {keys} key proofs, {end.shuffles} deck shuffles")
    sealed = "sealed by every seat" if audit.sealed else "NOT sealed by every seat with a result"
    lines.append(f"head {end.head.hex()} after {end.step} steps, {sealed}")
    lines += how_it_ended(audit)
    if not audit.charter.cards:
        lines.append("NOT checked: any shuffle, as the specification doesn't give this game's deck")
    if audit.crowded:
        lines.append("NOT checked: what follows a step with too many rival entries")
    if audit.absent:
        lines.append(f"NOT checked: whether seats {sorted(audit.absent)}, said to be gone, forfeit")
    if audit.called_off:
        lines.append("NOT checked: whether a seal that names nobody makes the match void")
    lines.append(f"NOT checked: {UNCHECKED}")
    return end.shuffles > 0 and audit.sealed and not (audit.culprits or audit.absent), lines


def main(paths: list[str]) -> int:
    if not paths:
        print("Name a transcript: python second_verifier.py FILE...", file=sys.stderr)
        return 2
    status = 0
    for path in paths:
        holds, lines = report(path)
        print(f"{path if path.isprintable() else ascii(path)}: " + "\n  ".join(lines))
        status |= not holds
    return status


if __name__ == "__main__":
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(main(sys.argv[1:]))
