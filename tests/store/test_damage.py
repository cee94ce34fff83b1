"""One flipped bit in a home costs at most the match that it is in."""

import random
import shutil
import sqlite3
import struct
from contextlib import closing

import pytest
import trio

from p2pcards.audit.head_to_head import head_to_head
from p2pcards.audit.history import past_matches
from p2pcards.errors import DamagedMatch
from p2pcards.peer import interrupted, list_unfinished
from p2pcards.store.database import FILE_NAME, StoreError
from p2pcards.store.home import Home
from tests.node.test_service import start_node
from tests.peer.world import BY_HAND, open_room
from tests.support import ROOT

OPEN_MATCH = "(SELECT number FROM matches WHERE open)"


@pytest.fixture
def folder(tmp_path):
    """Two finished matches, and one that is open."""
    return shutil.copytree(ROOT / "tests" / "releases" / "1.0" / "host", tmp_path / "home")


def flip(folder, table, column, where, rng):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        key = "name" if table == "settings" else "rowid"
        rows = database.execute(f"SELECT {key}, {column} FROM {table} WHERE {where}").fetchall()
        row, value = rng.choice(rows)
        kind = type(value)
        data = bytearray(
            {str: str.encode, float: struct.Struct("d").pack, bytes: bytes}[kind](value)
        )
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        new = struct.unpack("d", data)[0] if kind is float else bytes(data)
        cast = "CAST(? AS TEXT)" if kind is str else "?"
        database.execute(f"UPDATE {table} SET {column} = {cast} WHERE {key} = ?", (new, row))


async def resumes(room, home):
    """Whether the open match loads, and shows a hand. If not, it must have been named."""
    named = []
    home.on_damage = named.append
    [match] = home._db.run("SELECT id FROM matches WHERE open")[0]
    if not list_unfinished(home):
        assert [damage.match for damage in named] == [match]
        return False
    peer = await room.peer("North", home)
    seat = room.sit(peer, peer.resume, interrupted(home, None), **BY_HAND)
    await trio.sleep(1)
    if "bot" in str(seat.error):
        return False  # Its name has changed, and the advice is to give another.
    if seat.error:
        assert (type(seat.error), seat.error.match) == (DamagedMatch, match)
        assert list_unfinished(home) == []
        return False
    assert seat.match.view.hand
    seat.leave()
    await seat.ended.wait()
    return True


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "column", "where", "fates"),
    [
        ("matches", "id", "open", {False}),
        ("matches", "charter", "open", {False}),
        ("matches", "plan", "open", {True, False}),
        ("seats", "deck_key", f"match = {OPEN_MATCH}", {False}),
        ("messages", "payload", f"match = {OPEN_MATCH}", {False}),
        ("messages", "signature", f"match = {OPEN_MATCH}", {False}),
        ("matches", "losers", "1", {True}),
        ("matches", "verdict", "1", {True}),
        ("matches", "started", "1", {True}),
        ("players", "name", "1", {True}),
        ("settings", "value", "name = 'name'", {True}),
    ],
)
async def test_a_flipped_bit_spares_the_other_matches(
    table, column, where, fates, folder, autojump_clock
):
    sound, rng, seen = (folder / FILE_NAME).read_bytes(), random.Random(column), set()
    for _ in range(30 if column == "plan" else 6):
        (folder / FILE_NAME).write_bytes(sound)
        flip(folder, table, column, where, rng)
        async with open_room() as room:
            room.homes.append(home := Home.open(folder))
            seen.add(await resumes(room, home))
            past = [match.to_json() for match in past_matches(home)]
            assert [match["verdict"] for match in past].count("fair") == 2
            assert head_to_head(home)
    assert seen == fates


def test_a_damaged_identity_is_never_taken_for_a_new_one(folder):
    flip(folder, "settings", "value", "name = 'identity'", random.Random(0))
    with pytest.raises(StoreError, match=r"Your key in .* is damaged"):
        Home.open(folder)


@pytest.mark.parametrize("junk", [b"junk", b"SQLite format 3\0" + b"\xff" * 5000, bytes(9000)])
def test_junk_in_the_lock_file_is_ignored_and_it_still_locks(junk, folder):
    (folder / "lock").write_bytes(junk)
    with Home.open(folder), pytest.raises(StoreError, match="Another p2pcards"):
        Home.open(folder)


async def test_a_node_names_a_damaged_match_and_goes_on(autojump_clock, tmp_path, caplog):
    async with open_room() as room:
        node = await start_node(room, tmp_path)
        guest = await room.join(**BY_HAND)
        await trio.sleep(5)
        node.scope.cancel()
        await node.stopped.wait()
        flip(tmp_path, "messages", "signature", "1", random.Random(0))
        node = await start_node(room, tmp_path)
        await trio.sleep(15)
        assert f"match {guest.match.id.hex()[:8]} is damaged" in caplog.text
        assert [table["match"] for table in node._status()["tables"]] == [None]
        assert "Node gave this match up" in str(guest.error)
