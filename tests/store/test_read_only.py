"""The commands that only read a home, on a home that can't be written."""

import json
import os
import shutil
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from p2pcards.store import database
from p2pcards.store.database import FILE_NAME, StoreError
from p2pcards.store.home import Home
from tests.audit.support import finished, remember
from tests.support import needs, p2pcards

IS_ROOT = sys.platform == "linux" and os.geteuid() == 0


# What lies beside the database. A killed peer's last writes are only in SQLite's log.
CLOSED, KILLED, LOG_ALONE = (), ("-wal", "-shm"), ("-wal",)


def make_home(folder, leftovers):
    """With one match."""
    with Home.open(folder.with_name("live")) as home:
        remember(home, finished())
        if not leftovers:
            home.close()
        folder.mkdir()
        for name in (FILE_NAME + ending for ending in ("", *leftovers)):
            shutil.copyfile(home.folder / name, folder / name)
    return folder


def mounting(script, folder):
    needs(IS_ROOT, "Linux and root, to mount a disk")
    return ["unshare", "--mount", "sh", "-ec", f'{script}; exec "$@"', folder]


def read_only_disk(folder):
    return mounting('mount --bind -o ro "$0" "$0"', folder)


def full_disk(folder):
    copy = 'cd "$0"; mount -t tmpfs -o size=1m none "$0"; cp ./* "$0"'
    return mounting(copy + '; ! cat /dev/zero >"$0/filler" 2>/dev/null', folder)


def read_only_files(folder):
    for file in folder.iterdir():
        file.chmod(stat.S_IREAD)
    if IS_ROOT:  # Take away root's right to write anywhere.
        return ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    return []


def read_only_folder(folder):
    prefix = read_only_files(folder)
    folder.chmod(stat.S_IREAD | stat.S_IEXEC)
    return prefix


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "leftovers"),
    [
        (read_only_disk, CLOSED),
        (read_only_disk, KILLED),
        (full_disk, CLOSED),
        (full_disk, LOG_ALONE),
        (read_only_files, CLOSED),
        (read_only_folder, LOG_ALONE),
    ],
)
def test_a_home_that_refuses_play_is_still_read_and_left_as_it_was(spoil, leftovers, tmp_path):
    home = make_home(tmp_path / "дом #1%", leftovers)
    before = {file.name: file.read_bytes() for file in home.iterdir()}
    prefix = spoil(home)

    def run(*arguments):
        return p2pcards(*arguments, "--home", home, prefix=prefix)

    transcript = finished().transcript()
    [listed] = json.loads(run("history", "--json").stdout)["matches"]
    assert listed["match"] == transcript.charter.id.hex()
    audited = json.loads(run("audit", "--json").stdout)
    assert (audited["verdict"], audited["standing"]) == ("fair", ["known", "known"])
    assert run("export", "--out", tmp_path).returncode == 0
    assert (tmp_path / transcript.file_name).read_bytes() == transcript.encode()
    assert {file.name: file.read_bytes() for file in home.iterdir()} == before
    assert run("play", "--bot", "greedy").returncode == 2
    home.chmod(stat.S_IRWXU)  # Or else pytest can't clear it away.


@pytest.fixture
def unwritable(tmp_path, monkeypatch):
    monkeypatch.setattr(database.os, "access", lambda *_: False)
    return make_home(tmp_path / "home", CLOSED)


def test_an_older_schema_is_brought_up_to_date_in_memory(unwritable, monkeypatch):
    before = (unwritable / FILE_NAME).read_bytes()
    later = "INSERT INTO settings VALUES ('migrated', 1)"
    monkeypatch.setattr(database, "_MIGRATIONS", (*database._MIGRATIONS, later))
    with Home.peek(unwritable) as home:
        assert (len(home.matches()), home.setting("migrated")) == (1, 1)
    assert (unwritable / FILE_NAME).read_bytes() == before


def test_a_newer_schema_is_still_refused(unwritable):
    with closing(sqlite3.connect(unwritable / FILE_NAME)) as newer:
        newer.execute("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer p2pcards"):
        Home.peek(unwritable)
