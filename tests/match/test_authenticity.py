"""Charters and signatures: what is refused before any rule is asked, and blames nobody."""

import hashlib

import pytest
from msgspec.structs import asdict, replace

from p2pcards import wire
from p2pcards.audit.verdict import judge
from p2pcards.crypto.signing import Identity
from p2pcards.errors import BadInput, OtherRules
from p2pcards.match.charter import Member, decode_charter, draw_up, stored_charter
from p2pcards.match.messages import Entry, Junk, Signed, Without, sign
from p2pcards.match.referee import Referee
from p2pcards.match.seat import Seat
from p2pcards.store.transcript import Transcript
from tests.match.support import QUICK, audit
from tests.table import Table, chartered

ED25519_ORDER = 2**252 + 27742317777372353535851937790883648493


@pytest.fixture
def table():
    return Table(options=QUICK).run_to("coin")


def test_a_seat_notices_that_the_log_gives_it_another_deck_key(table):
    def with_another_key(referee):
        return Seat(referee, 0, table.identities[0], table.keys[1], table.rng)

    assert table.seats[0].has_its_deck_key
    assert with_another_key(Referee(table.charter)).has_its_deck_key
    assert not with_another_key(table.referee).has_its_deck_key


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda c: {"protocol": 4}, "version 4 of the protocol"),
        (lambda c: {"protocol": 0}, "version 0 of the protocol"),
        (lambda c: {"protocol": 2 if c.protocol == 3 else 3}, "not of the version that it says"),
        (lambda c: {"rules": 99}, "version 99 of the rules"),
        (lambda c: {"rules": 2}, "does not spell out"),
        (lambda c: {"game": "DURAK"}, "does not spell out"),
        (lambda c: {"options": {}}, "does not spell out"),
        (lambda c: {"options": c.options | {"deck": "24"}}, "does not spell out"),
        (lambda c: {"options": c.options | {"deck": 25}}, "options that its game doesn't allow"),
        (lambda c: {"members": c.members[:1] * 2}, "same key"),
    ],
)
@pytest.mark.parametrize("protocol", [1, 2, 3])
def test_a_charter_that_we_cannot_play_by_blames_nobody(protocol, change, why):
    table = Table(options=QUICK, protocol=protocol)
    assert_refused(table, replace(table.charter, **change(table.charter)), why)


def assert_refused(table, charter, why):
    with pytest.raises(BadInput, match=why):
        Referee(charter)
    nonsense = sign(table.identities[0], Entry(charter.id, 0, 0, charter.id, "keys", b""))
    found = judge(Transcript(charter, (nonsense,)))
    assert (found.verdict, found.culprits) == ("damaged", [])


def test_only_a_plug_ins_options_can_have_changed_since(table):
    charter = replace(table.charter, options=table.charter.options | {"deck": 25})
    with pytest.raises(BadInput) as refusal:
        charter.new_game()
    assert not isinstance(refusal.value, OtherRules)


def test_a_clock_needs_version_2():
    table = Table(options=QUICK | {"clock": 30}, protocol=2)
    assert_refused(table, replace(table.charter, protocol=1), "a clock or a relay")


@pytest.mark.parametrize("protocol", [2, 3])
def test_a_relay_is_a_sound_key_that_holds_no_seat_and_needs_version_2(table, protocol):
    game, members, relay = table.referee.game, table.charter.members, table.identities[0].derive(1)
    relayed, plain = (chartered(game, members, protocol, key) for key in (relay.key, None))
    assert (Referee(relayed).charter.relay_keys, plain.relay_keys) == ((relay.key,), ())
    assert (relayed.host_key, plain.host_key) == (relay.key, members[0].key)
    for charter in (relayed, plain):
        encoded = wire.encode(charter)
        assert decode_charter(encoded) == stored_charter(encoded, charter.id) == charter
        assert stored_charter(encoded, bytes(32)) is None

    for key in (bytes(32), members[1].key):
        with pytest.raises(BadInput, match="an unsound key, or a seat's"):
            chartered(game, members, protocol, key)
    assert_refused(table, chartered(game, members, 1, relay.key), "a clock or a relay")


def test_the_shape_of_a_charter_must_be_its_versions(table):
    relayed = Table(options=QUICK, protocol=2, relay=table.identities[0].derive(1).key).charter
    for charter in (replace(relayed, protocol=3), replace(table.charter, protocol=1)):
        assert_refused(table, decode_charter(wire.encode(charter)), "not of the version")


RELAYS = [Identity(bytes([n]) * 32).key for n in range(3)]


def read_back(**changes):
    """A charter of three seats, encoded by hand, since the product won't build some of these."""
    fields = asdict(Table(seats=3).charter) | changes
    return decode_charter(wire.encode(("p2pcards/charter", *fields.values())))


@pytest.mark.parametrize(
    "changes",
    [
        *({"devices": each} for each in [(0, 1, 2), (0, 0, 0), (0, 0, 2), (0, 1, 0), (0, 1, 1)]),
        {"relays": tuple(RELAYS[:2])},
        {"table": b"abcd", "number": 2**31 - 1},
    ],
    ids=str,
)
def test_a_sound_charter_of_version_3_is_read(changes):
    charter = Referee(read_back(**changes)).charter
    assert {field: getattr(charter, field) for field in changes} == changes


@pytest.mark.parametrize(
    "changes",
    [
        *({"devices": each} for each in [(), (0, 1), (0, 1, 2, 3), (0, 1, 3)]),
        *({"devices": each} for each in [(1, 1, 2), (0, 0, 1), (0, 2, 2), (0, 2, 1)]),
        *({"relays": each} for each in [RELAYS, RELAYS[:1] * 2, [RELAYS[0], bytes(32)], None]),
        *({"table": each} for each in [b"abc", b"abcde"]),
        *({"number": each} for each in [0, 2**31]),
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_an_unsound_one_is_not(changes):
    with pytest.raises((wire.Malformed, BadInput)):
        read_back(**changes)


def test_a_new_charter_names_each_device_by_its_lowest_seat():
    table = Table(seats=4)
    game, members = table.referee.game, table.charter.members
    charter = draw_up(game, members, b"abcd", 7, ["host", "Ann", "host", "Bo"])
    assert (charter.protocol, charter.table, charter.number) == (3, b"abcd", 7)
    assert (charter.devices, charter.devices_of([1, 2])) == ((0, 1, 0, 3), {0, 1})
    assert draw_up(game, members).devices == (0, 1, 2, 3)
    assert chartered(game, members, 2).devices_of([0, 2]) == {0, 2}


def test_names_and_keys_are_checked_as_they_are_read(table):
    with pytest.raises(BadInput, match="control characters"):
        Member("\x1b[2J", table.identities[0].key, bytes(32))
    with pytest.raises(BadInput, match="anyone could sign"):
        Member("North", bytes(32), bytes(32))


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
        sign(north, Without(entry.match, 0, 1, (1,))),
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
