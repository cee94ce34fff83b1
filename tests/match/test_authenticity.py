"""Charters and signatures: what is refused before any rule is asked, and blames nobody."""

import hashlib

import pytest
from msgspec.structs import replace

from p2pcards import wire
from p2pcards.audit.verdict import judge
from p2pcards.errors import BadInput
from p2pcards.match.asides import Again, Chat
from p2pcards.match.charter import Member, decode_charter, draw_up
from p2pcards.match.messages import Entry, Junk, Signed, sign
from p2pcards.match.referee import Referee
from p2pcards.store.transcript import Transcript
from tests.match.support import QUICK, audit
from tests.table import Table

ED25519_ORDER = 2**252 + 27742317777372353535851937790883648493


@pytest.fixture
def table():
    return Table(options=QUICK).run_to("coin")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda c: {"protocol": 3}, "version 3 of the protocol"),
        (lambda c: {"protocol": 0}, "version 0 of the protocol"),
        (lambda c: {"protocol": 1, "options": c.options | {"clock": 30}}, "a clock or a relay"),
        (lambda c: {"rules": 3}, "version 3 of the rules"),
        (lambda c: {"rules": 2}, "does not spell out"),
        (lambda c: {"game": "DURAK"}, "does not spell out"),
        (lambda c: {"options": {}}, "does not spell out"),
        (lambda c: {"options": c.options | {"deck": "24"}}, "does not spell out"),
        (lambda c: {"members": c.members[:1] * 2}, "same key"),
    ],
)
def test_a_charter_that_we_cannot_play_by_blames_nobody(table, change, why):
    charter = replace(table.charter, **change(table.charter))
    with pytest.raises(BadInput, match=why):
        Referee(charter)
    nonsense = sign(table.identities[0], Entry(charter.id, 0, 0, charter.id, "keys", b""))
    found = judge(Transcript(charter, (nonsense,)))
    assert (found.verdict, found.culprits) == ("damaged", [])


def test_a_relay_is_a_sound_key_that_holds_no_seat_and_needs_version_2(table):
    game, members, relay = table.referee.game, table.charter.members, table.identities[0].derive(1)
    relayed = draw_up(game, members, 2, relay.key)
    assert Referee(relayed).charter.relay_key == relay.key
    for charter in (relayed, table.charter):
        assert decode_charter(wire.encode(charter)) == charter

    for key in (bytes(32), members[1].key):
        with pytest.raises(BadInput, match="an unsound key, or a seat's"):
            draw_up(game, members, 2, key)
    with pytest.raises(BadInput, match="a clock or a relay"):
        Referee(draw_up(game, members, 1, relay.key))


def test_names_keys_and_chat_are_checked_as_they_are_read(table):
    with pytest.raises(BadInput, match="control characters"):
        Member("\x1b[2J", table.identities[0].key, bytes(32))
    with pytest.raises(BadInput, match="anyone could sign"):
        Member("North", bytes(32), bytes(32))
    with pytest.raises(wire.Malformed):
        wire.decode(wire.encode(("p2pcards/chat", bytes(32), 0, 0, "\x1b[2J")), Chat)


def test_junk_is_refused_and_blames_nobody(table):
    north, east = table.identities
    entry = Entry(table.referee.match, 0, 1, table.referee.head, "coin", b"a lie")
    padded = wire.encode(entry) + b"\x00"
    for junk in (
        Signed(b"", north.sign(b"")),
        Signed(padded, north.sign(padded)),
        Signed(wire.encode(entry), bytes(64)),
        sign(east, entry),
        sign(north, replace(entry, match=bytes(32))),
        sign(north, replace(entry, seat=2)),
        sign(north, replace(entry, step=-1)),
        sign(north, Again(entry.match, 0)),
    ):
        with pytest.raises(Junk):
            table.send(junk)
        found = audit(table, junk)
        assert (found.verdict, found.culprits, table.referee.evidence) == ("damaged", [], {})


def signed_anew(identity, payload):
    """Another valid signature, by RFC 8032's equations with a nonce other than the RFC's."""

    def secret_of(signer):
        digest = hashlib.sha512(signer.seed).digest()
        return int.from_bytes(digest[:32], "little") & (2**254 - 8) | 2**254

    nonce = identity.derive(1)
    k = int.from_bytes(hashlib.sha512(nonce.key + identity.key + payload).digest(), "little")
    s = (secret_of(nonce) + k * secret_of(identity)) % ED25519_ORDER
    return Signed(payload, nonce.key + s.to_bytes(32, "little"))


def test_a_second_signature_makes_no_second_message(table):
    first = table.transcript().messages[0]
    second = signed_anew(table.identities[0], first.payload)
    assert second != first
    before = audit(table)
    table.send(second)
    assert not table.referee.evidence
    assert audit(table, second) == before
    assert judge(Transcript(table.charter, (second, *table.transcript().messages[1:]))) == before
