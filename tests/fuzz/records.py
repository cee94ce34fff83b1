"""Frames, signed messages and transcripts.

A decoder may only return a value that encodes to the same bytes, or raise our own error.
"""

import random
from collections import Counter

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.match.charter import RelayedCharter, TableCharter
from p2pcards.match.hands import Disclosure
from p2pcards.match.messages import EarlySeal, Logged, Signed, Without
from p2pcards.members.links import KeyLink, Moved, MoveOffer, Undoing, Vouched
from p2pcards.net import handshake
from p2pcards.net.addresses import Address
from p2pcards.net.frames import Ping, Refusal
from p2pcards.store.transcript import Transcript, Unreadable
from p2pcards.table import ClubNotice, RankedName, frames
from p2pcards.table.lobby.chat import Said
from p2pcards.table.lobby.reactions import Reacted
from tests.fuzz.mutating import mutated
from tests.support import ROOT

FRAMES = (
    frames.Request
    | frames.AnyFrame
    | frames.CalledBack
    | Ping
    | Refusal
    | handshake.Challenge
    | handshake.Response
)
AT = Address("10.0.0.1", 80), Address("fe80::1", 81)


def vector(name):
    return Transcript.read(ROOT / "protocol" / "vectors" / f"{name}.p2pcards")


def lobby_after(charter):
    """Return the lobby of an evening that has dealt this match, with every field in use."""
    players = tuple(frames.SeatInfo(each.name, each.key, False) for each in charter.members)
    host, laptops = players[0], (frames.Laptop(players[0].key, AT, bytes(32)),)
    offer = charter.table, *charter.terms, len(players), 3
    info = frames.TableInfo(*offer, players, True, host, "open", "close", 1, laptops)
    people = tuple(
        frames.Person(each.name, each.key, "person", AT, chair, "ready", None, bytes(32), True)
        for chair, each in enumerate(players)
    )
    contacts = (AT,) * (len(players) + len(charter.relays))
    scheduled = frames.ScheduledMatch(wire.encode(charter), contacts, info.terms, charter.id)
    return frames.Lobby(info, host.key, 1, people, 2, 6, True, scheduled)


_LEADER = RankedName(1, "Ann", 450, True)
A_NOTICE = ClubNotice(3, 2, False, False, 12, (_LEADER,), "seated", 3, _LEADER)


def sample_frames():
    """Return at least one frame of each kind."""
    charter, messages = vector("fair-at-a-table")
    lobby, key, match, table = lobby_after(charter), charter.keys[0], charter.id, charter.table
    fixed = replace(lobby.info, line_up="fixed", after="play on", players=(), laptops=())
    seals = tuple(map(wire.encode, messages[-2:]))
    about_keys = *charter.keys[:2], "East", 2**31, bytes(8)
    moved, vouched = KeyLink(Moved(*about_keys), (bytes(64),) * 2), Vouched(*about_keys, key)
    return [
        handshake.Challenge(handshake.VERSION, key),
        handshake.Response(key, bytes(64)),
        Ping(),
        Refusal("full"),
        frames.Browse(b""),
        frames.Sit(table, bytes(16), "East", "person", key, AT, None, bytes(32), True),
        frames.Watch(table, b""),
        frames.Meet(table, b"", AT),
        frames.Attach(table, match, b"", AT),
        frames.CallBack(80),
        frames.CalledBack(True),
        lobby.info,
        frames.Tables((lobby.info, fixed)),
        frames.Lobby(fixed, key),
        replace(lobby, info=replace(lobby.info, line_up="club"), club=A_NOTICE),
        *[lobby] * 4,
        frames.Ready(lobby.info.terms, bytes(32)),
        frames.ChooseSeat(1, key),
        frames.DrawLots(),
        frames.Leave(True),
        frames.ChatMessage(b"payload", bytes(64)),
        frames.Holds((frames.Held(match, key, True),)),
        frames.Want(match, False),
        frames.ResultPart(wire.encode(charter), seals, False, True),
        frames.Closed(key, bytes(64)),
        frames.Links((moved, KeyLink(vouched, (bytes(64),), Undoing(key, bytes(64))))),
        MoveOffer(moved.statement, bytes(64)),
        frames.Past((match, key)),
        frames.Have(match, 3, key),
        frames.Messages(match, (b"a", b"b")),
        frames.Status(match, (0, 1), (1,)),
        frames.Bye(match),
    ]


def samples():
    """Each is a type, or None for a transcript, and a valid encoding of it."""
    first, relayed, latest = map(vector, ("fair-resigned", "fair-relayed", "fair-at-a-table"))
    key, messages = first.charter.keys[0], first.messages
    yield from ((FRAMES, wire.encode(frame)) for frame in sample_frames())
    for payload in (
        *(messages[n].payload for n in (0, -3, -1)),
        wire.encode(EarlySeal(key, 0, 7, key, None, True, ())),
        wire.encode(EarlySeal(key, 0, 7, key, 6, False, (1, 2))),
        wire.encode(Without(key, 0, 7, (1, 2))),
    ):
        yield Logged | Without, payload
    yield Said | Reacted, wire.encode(Said(b"abcd", key, "North", 1, "hi"))
    yield Said | Reacted, wire.encode(Reacted(b"abcd", key, "North", 1, "wow"))
    yield RelayedCharter, wire.encode(relayed.charter)
    yield TableCharter, wire.encode(latest.charter)
    yield Signed, wire.encode(messages[0])
    yield Disclosure, wire.encode(Disclosure("attack 6S", b"m", (1,), b"s", (b"c",)))
    for charter, messages in (first, relayed, latest):
        yield from [(None, Transcript(charter, messages[:3]).encode())] * 6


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
