"""The last guard against signing twice, and homes of earlier schemas."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from p2pcards.match.outcome import Forfeit
from p2pcards.store.database import FILE_NAME, SigningTwice, StoreError
from p2pcards.store.home import SEAL_STEP, Home, StoredMessage
from tests.match.support import QUICK, audit, seal
from tests.support import ROOT
from tests.table import Table

TABLE, OTHER = Table(seed=1), Table(seed=2)
HEAD = bytes(32)


def entry(step, seat=0):
    return StoredMessage(TABLE.entry(seat, b"", step, HEAD), seat, step)


def early(last, seat=0, concedes=False):
    signed = TABLE.early_seal(seat, concedes, step=9, head=HEAD, last=last)
    return StoredMessage(signed, seat, SEAL_STEP)


def final(step, losers=(1,)):
    return StoredMessage(seal(TABLE, 0, losers, step, HEAD), 0, SEAL_STEP)


def theirs(message):
    return StoredMessage(message.signed)


@pytest.fixture
def home():
    with Home.temporary() as home:
        for table in (TABLE, OTHER):
            home.add_match(table.charter, b"", {0: table.keys[0]})
        yield home


REFUSED = {
    "a second early seal": (early(3), early(3, concedes=True)),
    "a seal after an early one": (early(3), final(9)),
    "an early seal after a seal": (final(9), early(3)),
    "an entry after an early seal": (early(3), entry(4)),
    "an entry that the seal allows, but after it": (early(3), entry(3)),
    "an entry after a seal": (final(9), entry(9)),
    "an early seal behind an entry": (entry(4), early(3)),
    "an early seal that denies the first entry": (entry(0), early(None)),
    "a seal behind an entry": (entry(10), final(9)),
    "leaving behind an entry": (entry(10), final(9, None)),
    "an entry in the step of leaving, but after it": (final(9, None), entry(9)),
}
ALLOWED = {
    "an early seal at the last entry": (entry(3), early(3)),
    "an early seal at the first entry": (entry(0), early(0)),
    "an early seal with no entry": (theirs(entry(0)), early(None)),
    "a seal after the last entry": (entry(8), final(9)),
    "leaving in the step of the last entry": (entry(9), final(9, None)),
    "an entry after another": (entry(3), entry(4)),
    "an entry after our bot's seal": (early(3, seat=1), entry(4)),
    "a seal behind our bot's entry": (entry(4, seat=1), early(3)),
    "evidence against another": (theirs(early(3, seat=1)), theirs(entry(4, seat=1))),
}


@pytest.mark.parametrize("name", REFUSED)
def test_it_refuses_and_stores_nothing_of_that_write(home, name):
    (first, second), match = REFUSED[name], TABLE.charter.id
    with pytest.raises(SigningTwice):
        home.add_messages(match, [first, second])
    assert home.messages(match) == []

    home.add_messages(match, [first])
    with pytest.raises(SigningTwice):
        home.add_messages(match, [theirs(entry(1, seat=1)), second])
    assert home.messages(match) == [first.signed]

    home.add_messages(OTHER.charter.id, [second])
    assert home.messages(OTHER.charter.id) == [second.signed]


@pytest.mark.parametrize("name", ALLOWED)
def test_it_allows(home, name):
    for message in ALLOWED[name]:
        home.add_messages(TABLE.charter.id, [message])
    assert home.messages(TABLE.charter.id) == [message.signed for message in ALLOWED[name]]


def test_a_seat_that_is_out_may_leave_in_the_draw_that_took_its_last_shares():
    table = Table(seats=3, options=QUICK, seed=13).run(lambda table: table.referee.game.out)
    referee, leaver, step = table.referee, table.seats[0], table.referee.step
    shares = leaver.act_automatically()
    leaving = leaver.leave()
    assert (referee.current.kind, referee.seals[0].step) == ("shares", step)

    with Home.temporary() as home:
        home.add_match(table.charter, b"", {0: table.keys[0]})
        home.add_messages(referee.match, [StoredMessage(shares, 0, step)])
        home.add_messages(referee.match, [StoredMessage(leaving, 0, SEAL_STEP)])
        assert home.messages(referee.match) == [shares, leaving]
    assert audit(table.run()).verdict == "fair"


def read(folder, query):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        return database.execute(query).fetchall()


def test_a_home_of_schema_1_migrates_and_keeps_its_guard(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "releases" / "1.0" / "host", tmp_path / "home")
    kept = (
        "SELECT * FROM messages",
        "SELECT * FROM seats",
        "SELECT id, verdict, losers FROM matches",
    )
    before = [read(folder, query) for query in kept]
    assert read(folder, "PRAGMA user_version") == [(1,)]

    claim = Forfeit((1,), (0,), False, True)
    with Home.open(folder) as home:
        assert [stored.forfeit for stored in home.matches()] == [None] * 3
        [match] = [stored.charter.id for stored in home.matches(only_open=True)]
        [seat] = home.deck_keys(match)
        with pytest.raises(SigningTwice):
            home.add_messages(match, [early(None, seat)])
        home.set_result(match, "unfinished", None, claim)
        home.keep_evening(b"abcd", b"score")

    assert read(folder, "PRAGMA user_version") == [(3,)]
    assert [read(folder, query) for query in kept] == before
    with Home.open(folder) as home:
        assert home.match(match).forfeit == claim
        assert [row[:2] for row in home.evenings()] == [(b"abcd", b"score")]


@pytest.mark.parametrize("opening", [Home.open, Home.peek])
@pytest.mark.parametrize("who", ["host", "guest"])
def test_a_home_of_schema_2_loses_only_its_saved_seats(who, opening, tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "releases" / "1.1" / who, tmp_path / "home")
    tables = "settings", "players", "matches", "seats", "nonces", "messages", "evenings"
    before = [read(folder, f"SELECT * FROM {table}") for table in tables]
    assert all(before) and read(folder, "SELECT * FROM tickets")
    assert read(folder, "PRAGMA user_version") == [(2,)]

    opening(folder).close()
    assert read(folder, "PRAGMA user_version") == [(3,)]
    assert [read(folder, f"SELECT * FROM {table}") for table in tables] == before
    assert read(folder, "SELECT * FROM tickets") == read(folder, "SELECT * FROM results") == []

    with Home.open(folder) as home:
        [match] = [stored.charter.id for stored in home.matches(only_open=True)]
        home.keep_saved_seat(b"abcd", b"seat", match)
        home.keep_result(b"abcd", match, b"result")
    with Home.open(folder) as home:
        assert [saved_seat for saved_seat, _ in home.saved_seats()] == [b"seat"]
        assert (home.results_at(b"abcd"), len(home.evenings())) == ([b"result"], 2)


def test_a_migration_that_fails_halfway_leaves_the_home_as_it_was(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "releases" / "1.1" / "host", tmp_path / "home")
    read(folder, "CREATE TABLE results (in_the_way)")
    saved_seats = read(folder, "SELECT * FROM tickets")
    with pytest.raises(StoreError, match="nothing in it was changed"):
        Home.open(folder)
    assert read(folder, "PRAGMA user_version") == [(2,)]
    assert read(folder, "SELECT * FROM tickets") == saved_seats != []
