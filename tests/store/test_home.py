import os
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing

import pytest

from p2pcards.match.messages import Signed
from p2pcards.store.database import FILE_NAME, StoreError, is_in_use
from p2pcards.store.home import Home, StoredMessage
from tests.support import COMMAND, needs, p2pcards
from tests.table import Table


def test_a_home_keeps_its_identity_and_keeps_it_private(tmp_path):
    folder = tmp_path / "новый дом"
    with Home.open(folder) as home:
        key = home.identity.key
        assert home._db.run("PRAGMA synchronous") == [(2,)]
    with Home.open(folder) as home:
        assert home.identity.key == key
    if os.name == "posix":
        assert [stat.S_IMODE(p.stat().st_mode) for p in (folder, folder / FILE_NAME)] == [
            0o700,
            0o600,
        ]


def test_one_process_plays_from_a_home_while_others_may_read(tmp_path):
    with Home.open(tmp_path) as home:
        with pytest.raises(StoreError, match=r"Another p2pcards is using .* its own --home"):
            Home.open(tmp_path)
        with Home.peek(tmp_path) as reader:
            assert (reader.identity.key, is_in_use(tmp_path)) == (home.identity.key, True)
    assert not is_in_use(tmp_path)


def test_a_second_look_from_this_process_keeps_the_first_one_safe_from_others(tmp_path):
    with Home.open(tmp_path) as home:
        Home.peek(tmp_path).close()
        assert p2pcards("history", "--home", tmp_path).returncode == 0
        home.set("name", "North")
        read = "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute(sys.argv[2]))"
        query = "SELECT value FROM settings WHERE name = 'name'"
        seen = subprocess.check_output([sys.executable, "-c", read, tmp_path / FILE_NAME, query])
        assert b"North" in seen


def test_the_database_itself_refuses_a_second_entry_for_a_step():
    table = Table()
    with Home.temporary() as home:
        home.add_match(table.charter, b"", {0: table.keys[0]})
        first, other, second = (Signed(bytes([n]), bytes(64)) for n in range(3))
        home.add_messages(table.charter.id, [StoredMessage(first, 0, 7)])
        with pytest.raises(StoreError, match="twice"):
            home.add_messages(table.charter.id, [StoredMessage(other), StoredMessage(second, 0, 7)])
        assert home.messages(table.charter.id) == [first]


def test_pruning_spares_open_matches_and_remembers_nonces():
    old, unfinished = Table(seed=1), Table(seed=2)
    with Home.temporary() as home:
        for table in (old, unfinished):
            home.add_match(table.charter, b"", {0: table.keys[0]})
        home.add_messages(old.charter.id, [StoredMessage(Signed(b"", bytes(64)))])
        home.close_match(old.charter.id)
        assert (home.prune(time.time() - 60), home.prune(time.time() + 60)) == (0, 1)
        assert [stored.charter for stored in home.matches()] == [unfinished.charter]
        assert home._db.run("SELECT count(*) FROM messages") == [(0,)]
        with pytest.raises(StoreError):
            home.add_match(old.charter, b"", {0: old.keys[0]})


def test_a_saved_seat_lasts_for_a_day_or_while_its_match_is_unfinished(monkeypatch):
    table, now = Table(), time.time()
    with Home.temporary() as home:
        home.add_match(table.charter, b"", {0: table.keys[0]})
        home.keep_saved_seat(b"wait", b"waiting")
        home.keep_saved_seat(b"play", b"playing", table.charter.id)
        assert {saved_seat for saved_seat, _ in home.saved_seats()} == {b"waiting", b"playing"}

        monkeypatch.setattr(time, "time", lambda: now + 25 * 3600)
        home.keep_saved_seat(b"next", b"next")
        assert [saved_seat for saved_seat, _ in home.saved_seats()] == [b"next", b"playing"]
        home.close_match(table.charter.id)
        assert [saved_seat for saved_seat, _ in home.saved_seats()] == [b"next"]


def test_a_table_has_one_result_for_each_of_its_matches():
    with Home.temporary() as home:
        for row in ((b"here", b"1", b"claim"), (b"away", b"2", b"other"), (b"here", b"1", b"loss")):
            home.keep_result(*row)
        assert (home.results_at(b"here"), home.results_at(b"none")) == ([b"loss"], [])


def test_pruning_spares_a_table_at_which_we_still_have_a_seat():
    table = Table()
    with Home.temporary() as home:
        home.add_match(table.charter, b"", {0: table.keys[0]})
        home.close_match(table.charter.id)
        for place in (b"here", b"past"):
            home.keep_evening(place, b"evening")
            home.keep_result(place, place, b"result")
        home.keep_saved_seat(b"here", b"seat", table.charter.id)

        assert home.prune(time.time() + 60) == 0
        assert (home.results_at(b"here"), home.evening_at(b"here")) == ([b"result"], b"evening")
        assert (home.results_at(b"past"), home.evening_at(b"past")) == ([], None)
        home.keep_saved_seat(b"here", b"seat")
        assert home.prune(time.time() + 60) == 1


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(statement)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "is damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 0"), "is damaged"),
        (lambda path: run_sql(path, "UPDATE settings SET value = 'short'"), "is damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer p2pcards"),
    ],
    ids=["junk", "cut", "foreign", "bad identity", "newer"],
)
def test_a_database_that_we_cannot_use_is_named_and_left_alone(tmp_path, spoil, message):
    Home.open(tmp_path).close()
    spoil(path := tmp_path / FILE_NAME)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message):
        Home.open(tmp_path)
    assert (path.read_bytes() == before, is_in_use(tmp_path)) == (True, False)


@pytest.mark.parametrize(("mount", "message"), [("ro", "Can't write in"), ("size=200k", "is full")])
def test_a_read_only_or_full_disk_gets_one_clear_line(tmp_path, mount, message):
    needs(sys.platform == "linux" and os.geteuid() == 0, "Linux and root, to mount a small disk")
    script = f'mount -t tmpfs -o {mount} none "$0" && exec "$@"'
    play = ["play", "--bot", "greedy", "--home", tmp_path / "home"]
    done = subprocess.run(
        ["unshare", "--mount", "sh", "-c", script, tmp_path, *COMMAND, *play],
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n"), message in done.stderr) == (2, 1, True), done
