"""This module gathers the copies of each match, and has each match audited once.

An audit takes a tenth of a second, so what it found is kept in a cache, under a hash of all the
copies' contents. Every file is hashed on every run, since on Windows or a memory stick one can
change and keep its size and times. Everything that grows with the number of files lies in SQLite,
and not in memory.
"""

import hashlib
import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec

from p2pcards.audit.batch import NOTHING_IN_FOLDER, Source
from p2pcards.audit.score import Played
from p2pcards.audit.verdict import Findings, refused
from p2pcards.club.played import audit_copies
from p2pcards.errors import P2PCardsError
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript, read_undecoded
from p2pcards.workers import on_all_cores

CACHE_NAME = "standings.sqlite3"

_FORMAT = 4
_KEPT_SECONDS = 180 * 24 * 3600

_CACHE = """
CREATE TABLE IF NOT EXISTS files (stamp BLOB PRIMARY KEY, match BLOB, content BLOB, since REAL);
CREATE TABLE IF NOT EXISTS audits (contents BLOB PRIMARY KEY, played BLOB, since REAL);
"""
_THIS_RUN = """
CREATE TEMP TABLE copies (match BLOB, content BLOB, path BLOB, written REAL);
CREATE INDEX temp.copies_by_match ON copies (match);
CREATE TEMP TABLE counted (started REAL, match BLOB, played BLOB);
"""

Complain = Callable[[str, Findings], None]
"""It is given what can't be counted, by a file's path or a match's id, and the findings."""


def default_cache() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("p2pcards", appauthor=False) / CACHE_NAME


class Ledger:
    """A `Ledger` takes in transcripts and a home, and gives out their audited matches in order."""

    def __init__(self, cache: Path | None, complain: Complain) -> None:
        """A `cache` that can't be used only costs time."""
        self._complain = complain
        self._home: Home | None = None
        self._salt = f"{_FORMAT} {version('p2pcards')} ".encode()
        self._db = _open(cache)

    def close(self) -> None:
        self._db.close()

    def add_file(self, path: Path) -> None:
        if os.path.isdir(path):
            return self._complain(str(path), Findings("damaged", NOTHING_IN_FOLDER))
        try:
            known = self._identify_file(read_undecoded(path))
        except P2PCardsError as error:
            return self._complain(str(path), refused(error))
        written = time.time()
        with suppress(OSError):  # If it has just gone, its audit says so.
            written = path.stat().st_mtime
        self._db.execute("INSERT INTO copies VALUES (?, ?, ?, ?)", (*known, bytes(path), written))
        return None

    def add_home(self, home: Home) -> None:
        self._home = home
        for stored in home.matches():
            known = _identify(home.transcript(stored.charter))
            self._db.execute("INSERT INTO copies VALUES (?, ?, NULL, ?)", (*known, stored.started))

    @property
    def matches(self) -> int:
        return int(self._db.execute("SELECT count(DISTINCT match) FROM copies").fetchone()[0])

    def audit(self, on_progress: Callable[[], object] = lambda: None) -> None:
        pending: deque[tuple[bytes, bytes, list[Source]]] = deque()

        def jobs() -> Iterator[list[Source]]:
            for (match,) in self._db.execute("SELECT DISTINCT match FROM copies"):
                contents = self.contents_of(match)
                if played := self._cached(contents):
                    self._count(match, played)
                    on_progress()
                else:
                    pending.append((match, contents, self.copies_of(match)))
                    yield pending[-1][2]

        for played, damaged in on_all_cores(audit_copies, jobs()):
            match, contents, copies = pending.popleft()
            for place, found in damaged.items():
                copy = copies[place]
                self._complain(str(copy) if isinstance(copy, Path) else match.hex()[:8], found)
            if played:
                self._count(match, played)
            if played and not damaged:
                self._remember("audits", contents, msgspec.msgpack.encode(played))
            on_progress()

    def in_order(self) -> Iterator[tuple[float, Played]]:
        """Yield each match with its time.

        Where its players' clocks give none, that is when its oldest copy was written.
        """
        for started, played in self._db.execute(
            "SELECT started, played FROM counted ORDER BY started, match"
        ):
            yield started, msgspec.msgpack.decode(played, type=Played)

    def contents_of(self, match: bytes) -> bytes:
        """Return a hash that changes with any copy of a match, and with the program's version."""
        rows = self._db.execute("SELECT DISTINCT content FROM copies WHERE match = ?", (match,))
        return self._hashed(b"".join(sorted(content for (content,) in rows)))

    def copies_of(self, match: bytes) -> list[Source]:
        rows = self._db.execute("SELECT path FROM copies WHERE match = ?", (match,)).fetchall()
        copies: list[Source] = [Path(os.fsdecode(path)) for (path,) in rows if path]
        stored = self._home and self._home.match(match)
        return [*copies, self._home.transcript(stored.charter)] if self._home and stored else copies

    def _identify_file(self, data: bytes) -> tuple[bytes, ...]:
        stamp = self._hashed(data)
        known = self._one("SELECT match, content FROM files WHERE stamp = ?", stamp)
        if known is None:
            known = _identify(Transcript.decode(data))
            self._remember("files", stamp, *known)
        return known

    def _cached(self, contents: bytes) -> Played | None:
        with suppress(msgspec.DecodeError, TypeError):
            if found := self._one("SELECT played FROM audits WHERE contents = ?", contents):
                return msgspec.msgpack.decode(found[0], type=Played)
        return None

    def _count(self, match: bytes, played: Played) -> None:
        started: float | None = played.started
        if started is None:
            query = "SELECT min(written) FROM copies WHERE match = ?"
            [started] = self._db.execute(query, (match,)).fetchone()
        row = started, match, msgspec.msgpack.encode(played)
        self._db.execute("INSERT INTO counted VALUES (?, ?, ?)", row)

    def _hashed(self, data: bytes) -> bytes:
        """Another version of the program may judge otherwise."""
        return hashlib.sha256(self._salt + data).digest()

    def _one(self, query: str, key: bytes) -> tuple[bytes, ...] | None:
        with suppress(sqlite3.Error):
            row: tuple[bytes, ...] | None = self._db.execute(query, (key,)).fetchone()
            return row
        return None

    def _remember(self, table: str, *values: bytes) -> None:
        places = "?, " * len(values)
        with suppress(sqlite3.Error):
            self._db.execute(f"REPLACE INTO {table} VALUES ({places}?)", (*values, time.time()))


def _identify(transcript: Transcript) -> tuple[bytes, bytes]:
    """Return the transcript's match id, and a hash of its messages in any order."""
    digests = {hashlib.sha256(m.signature + m.payload).digest() for m in transcript.messages}
    match = transcript.charter.id
    return match, hashlib.sha256(match + b"".join(sorted(digests))).digest()


def _open(cache: Path | None) -> sqlite3.Connection:
    if cache is not None:
        try:
            cache.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            return _prepared(str(cache))
        except (OSError, sqlite3.OperationalError):
            pass
        except sqlite3.DatabaseError:  # It is damaged, and the next run starts another.
            with suppress(OSError):
                cache.unlink()
    return _prepared("")


def _prepared(path: str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=1, isolation_level=None)
    try:
        db.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; {_CACHE}")
        for table in ("files", "audits"):
            db.execute(f"DELETE FROM {table} WHERE since < ?", (time.time() - _KEPT_SECONDS,))
        db.executescript(_THIS_RUN)
    except sqlite3.Error:
        db.close()
        raise
    return db
