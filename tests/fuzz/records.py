"""Frames, signed messages and transcripts.

A decoder may only return a value that encodes to the same bytes, or raise our own error.
"""

import random
from collections import Counter

from p2pcards import wire
from p2pcards.match.asides import Aside, Chat, Without
from p2pcards.match.charter import RelayedCharter
from p2pcards.match.hands import Disclosure
from p2pcards.match.messages import EarlySeal, Logged, Signed
from p2pcards.net import handshake
from p2pcards.net.addresses import Address
from p2pcards.net.frames import Ping, Refusal
from p2pcards.store.transcript import Transcript, Unreadable
from p2pcards.table import frames
from p2pcards.table.evening import frames as evening
from p2pcards.table.lobby.chat import Said
from tests.fuzz.mutating import mutated
from tests.support import ROOT

FRAMES = (
    frames.Request
    | evening.AnyFrame
    | frames.CalledBack
    | Ping
    | Refusal
    | handshake.Challenge
    | handshake.Response
)


def samples():
    """Each is a type, or None for a transcript, and a valid encoding of it."""
    whole = Transcript.read(ROOT / "protocol" / "vectors" / "fair-resigned.p2pcards")
    charter, messages = whole
    key, at = charter.keys[0], (Address("10.0.0.1", 80), Address("fe80::1", 81))
    players = (frames.SeatInfo("North", key, False),)
    info = frames.TableInfo(b"abcd", "durak", 1, charter.options, 2, 1, players, False)
    relayed = Transcript.read(ROOT / "protocol" / "vectors" / "fair-relayed.p2pcards")
    for frame in (
        info,
        frames.Tables((info,)),
        frames.Start(charter, (at, ()), 1),
        frames.Browse(b""),
        frames.Sit(b"abcd", bytes(16), "East", key, at),
        frames.Watch(b"abcd", b""),
        frames.Attach(key, b"", at),
        frames.CallBack(80),
        frames.Have(3, key),
        Refusal("full"),
        frames.Status((0, 1), (1,)),
        frames.Messages((b"a", b"b")),
        handshake.Challenge(1, key),
        handshake.Response(key, bytes(64)),
        *evening_frames(relayed.charter, at),
    ):
        yield FRAMES, wire.encode(frame)
    for payload in (
        *(messages[n].payload for n in (0, -3, -1)),
        wire.encode(Chat(key, 0, 1, "hi")),
        wire.encode(EarlySeal(key, 0, 7, key, None, True, ())),
        wire.encode(EarlySeal(key, 0, 7, key, 6, False, (1, 2))),
        wire.encode(Without(key, 0, 7, (1, 2))),
    ):
        yield Logged | Aside, payload
    yield Said, wire.encode(Said(b"abcd", key, "North", 1, "hi"))
    yield RelayedCharter, wire.encode(relayed.charter)
    yield Signed, wire.encode(messages[0])
    yield Disclosure, wire.encode(Disclosure("attack 6S", b"m", (1,), b"s", (b"c",)))
    yield from [(None, Transcript(charter, messages[:3]).encode())] * 10
    yield from [(None, Transcript(relayed.charter, relayed.messages[:3]).encode())] * 5


def evening_frames(charter, at):
    outcome = evening.DealOutcome((1,), (0,))
    players = tuple(frames.SeatInfo(each.name, each.key, False) for each in charter.members)
    keeper = frames.SeatInfo("House", charter.relay, False)
    info = frames.EveningInfo(
        b"abcd", "durak", 1, charter.options, 2, 3, players, True, keeper, 1, "close"
    )
    people = tuple(
        evening.Person(each.name, each.key, "person", at, chair, "ready")
        for chair, each in enumerate(players)
    )
    score = (evening.Tally("North", players[0].key, 2, 1, 1),)
    deal = evening.Deal(wire.encode(charter), (at, (), at), 1, outcome)
    yield frames.Tables((info,))
    yield frames.WhoKeeps(b"abcd", b"")
    yield evening.Evening(info, people=people)
    yield from [evening.Evening(info, 1, 2, people, 1, 6, True, score, deal)] * 4
    yield evening.Ready(2, bytes(32), True)
    yield evening.Ended(charter.id, outcome)
    yield evening.Remark(b"payload", bytes(64))


def fuzz(rounds, seed=0):
    rng, valid, count = random.Random(seed), list(samples()), Counter()
    for _ in range(rounds):
        kind, data = rng.choice(valid)
        data, our_error = mutated(data, rng), wire.Malformed if kind else Unreadable
        try:
            again = (
                wire.encode(wire.decode(data, kind)) if kind else Transcript.decode(data).encode()
            )
        except our_error:
            count["refused"] += 1
        else:
            assert again == data, data.hex()
            count["valid"] += 1
    return count
