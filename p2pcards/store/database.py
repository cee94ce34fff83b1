"""This module opens the home's SQLite database, and turns its failures into advice."""

import errno
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from p2pcards.errors import P2PCardsError
from p2pcards.text import Text

FILE_NAME = "p2pcards.sqlite3"
LOCK_SECONDS: float = 5
"""A statement waits so long for another program to unlock the database."""

_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_DENIED = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)

# One script for each schema version. A released script never changes: add another.
_MIGRATIONS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
    CREATE TABLE players (key BLOB PRIMARY KEY, name TEXT NOT NULL, met REAL NOT NULL);
    CREATE INDEX players_by_name ON players (name);
    CREATE TABLE tickets (id BLOB PRIMARY KEY, ticket BLOB NOT NULL, issued REAL NOT NULL);
    CREATE TABLE matches (
        number INTEGER PRIMARY KEY,
        id BLOB NOT NULL UNIQUE,
        charter BLOB NOT NULL,
        plan BLOB NOT NULL,
        started REAL NOT NULL,
        open INTEGER NOT NULL DEFAULT 1,
        verdict TEXT NOT NULL DEFAULT 'unfinished',
        losers TEXT NOT NULL DEFAULT 'null'
    );
    CREATE TABLE seats (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        deck_key BLOB NOT NULL,
        PRIMARY KEY (match, seat)
    );
    CREATE TABLE nonces (nonce BLOB PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE messages (
        number INTEGER PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        payload BLOB NOT NULL,
        signature BLOB NOT NULL,
        own_seat INTEGER,
        own_step INTEGER,
        UNIQUE (match, own_seat, own_step)
    );
    """,
    """
    ALTER TABLE matches ADD COLUMN forfeit TEXT NOT NULL DEFAULT 'null';
    CREATE TABLE evenings (id BLOB PRIMARY KEY, score BLOB NOT NULL, started REAL NOT NULL)
    """,
    # `tickets` holds saved seats. One lasts a day, and no peer can sit at these tables any more.
    """
    DELETE FROM tickets;
    ALTER TABLE tickets ADD COLUMN match BLOB;
    CREATE TABLE results (
        match BLOB PRIMARY KEY,
        table_id BLOB NOT NULL,
        result BLOB NOT NULL,
        added REAL NOT NULL
    );
    CREATE INDEX results_by_table ON results (table_id);
    CREATE TABLE links (digest BLOB PRIMARY KEY, link BLOB NOT NULL)
    """,
)


class StoreError(P2PCardsError):
    """A `StoreError` means that the home can't be used.

    Whatever was being stored has not been sent.
    """


class SigningTwice(StoreError):
    """`SigningTwice` stops a table that was about to store a rival to its own message.

    It is the last guard, and nothing is wrong with the home.
    """

    def __init__(self) -> None:
        super().__init__(
            "Stopped before signing the same thing twice.",
            in_terminal="Run: {p2pcards} resume",
            in_page="Resume the match from the lobby.",
        )


class DatabaseLocked(StoreError):
    """`DatabaseLocked` means that another program holds the database, and may soon let it go."""

    def __init__(self, path: str) -> None:
        self.what = Text("Another program has locked the database in {path}.", path=path)
        super().__init__(
            "{what}",
            what=self.what,
            in_terminal="Close that program; then {p2pcards} resume goes on with any match.",
            in_page="Close that program; then any match can be resumed from the lobby.",
        )


def is_in_use(folder: Path) -> bool:
    """Say whether some process holds this home's lock."""
    if not (folder / "lock").exists():
        return False
    try:
        with closing(sqlite3.connect(folder / "lock", timeout=0)) as lock:
            lock.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


class Database:
    """A `Database` is one connection to a home's SQLite file, which it locks and migrates."""

    def __init__(self, folder: Path | None, exclusive: bool) -> None:
        """With no `folder`, the database is in memory. Only an `exclusive` one may sign."""
        self.folder = folder
        self.is_exclusive = exclusive or folder is None
        self._connections: list[sqlite3.Connection] = []
        self._was_locked = False
        try:
            with self._explaining():
                if folder is not None:
                    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                    if exclusive:
                        self._lock(folder)
                    # The folder may have looser rights. Only a new file is opened here: closing
                    # one that SQLite has open would drop this process's locks on it.
                    with suppress(FileExistsError):
                        (folder / FILE_NAME).touch(mode=0o600, exist_ok=False)
                if folder is not None and not exclusive:
                    self._open_to_read(folder / FILE_NAME)
                else:
                    self._open(folder / FILE_NAME if folder else ":memory:")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        while self._connections:
            self._connections.pop().close()

    def run(self, statement: str, *values: Any) -> list[Any]:
        with self._explaining():
            return self._db.execute(statement, values).fetchall()

    def run_many(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        with self.transaction(), self._explaining():
            self._db.executemany(statement, rows)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Write all or nothing. It is on the disk when the outermost transaction ends."""
        if self._db.in_transaction:
            yield
            return
        self._begin()
        try:
            yield
            self.run("COMMIT")
        finally:
            self._db.rollback()

    def damaged(self) -> StoreError:
        return StoreError(
            "The database in {path} is damaged; nothing in it was changed.",
            in_terminal="Move that folder aside, or use another with --home.",
            in_page="Stop p2pcards, move that folder aside, and start it again.",
            path=str(self.folder),
        )

    def _begin(self) -> None:
        """Begin to write. A lock is waited for only once, though each table meets it in turn."""
        try:
            self.run("BEGIN IMMEDIATE")
        except DatabaseLocked:
            self.run("PRAGMA busy_timeout = 0")
            self._was_locked = True
            raise
        if self._was_locked:
            self.run(f"PRAGMA busy_timeout = {round(1000 * LOCK_SECONDS)}")
            self._was_locked = False

    def _open(self, path: Path | str) -> None:
        self._db = self._connect(path, timeout=LOCK_SECONDS)
        self._migrate()

    def _open_to_read(self, path: Path) -> None:
        """Even a reader makes files beside the database, which a full or read-only disk refuses."""
        # Those files would copy a read-only database's rights, and stay to block the next writer.
        if os.access(path, os.W_OK) or os.path.exists(f"{path}-shm"):
            try:
                self._open(path)
                return
            except (sqlite3.Error, StoreError) as error:
                if _code(error.__cause__ or error) not in (*_FULL, *_DENIED):
                    raise
                self.close()
        self._open_untouched(path)

    def _open_untouched(self, path: Path) -> None:
        """Read with no lock and no shared index. A running writer would have made both for us."""
        log = Path(f"{path}-wal")
        if log.exists() and log.stat().st_size:
            # A peer was killed, and its last moves are only in the log.
            how = "mode=ro&vfs=win32-none" if os.name == "nt" else "mode=ro&vfs=unix-none"
        else:
            how = "mode=ro&immutable=1"
        escaped = quote(os.fsencode(path), safe="")
        self._db = self._connect(f"file:{escaped}?{how}", timeout=0, uri=True)
        self._db.execute("PRAGMA locking_mode = EXCLUSIVE")  # Keeps the log's index in memory.
        if self._version() < len(_MIGRATIONS):
            on_disk, self._db = self._db, self._connect(":memory:", timeout=0)
            on_disk.backup(self._db)
            self._migrate()

    def _connect(self, path: Path | str, timeout: float, uri: bool = False) -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=timeout, isolation_level=None, uri=uri)
        # One bad byte must not spoil a whole query.
        connection.text_factory = lambda data: data.decode(errors="replace")
        self._connections.append(connection)
        return connection

    def _lock(self, folder: Path) -> None:
        """SQLite's own lock works on every system, and dies with the process."""
        path = folder / "lock"
        try:
            self._take_lock(path)
        except sqlite3.DatabaseError as error:
            if _code(error) not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise
            # What it holds means nothing. It is emptied, not replaced, so that it stays one lock.
            self.close()
            os.truncate(path, 0)
            self._take_lock(path)

    def _take_lock(self, path: Path) -> None:
        lock = self._connect(path, timeout=0.3)
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if _code(error) not in _BUSY:
                raise
            raise StoreError(
                "Another p2pcards is using {path}.",
                in_terminal="Close it, or give this one its own --home.",
                in_page="Close it, and try again.",
                path=str(self.folder),
            ) from error

    def _version(self) -> int:
        [(version,)] = self.run("PRAGMA user_version")
        if version > len(_MIGRATIONS):
            raise StoreError(
                "The database in {path} was written by a newer p2pcards.",
                in_terminal="Upgrade, or use another folder with --home.",
                in_page="Upgrade this one.",
                path=str(self.folder),
            )
        if version <= 0 and self.run("SELECT 1 FROM sqlite_master"):
            raise self.damaged()
        return int(version)

    def _migrate(self) -> None:
        version = self._version()
        # Plain fsync on macOS stops at the drive's cache.
        self._db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        for number, script in enumerate(_MIGRATIONS[version:], start=version + 1):
            self._db.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise self._explain(error) from error

    def _explain(self, error: sqlite3.Error | OSError) -> StoreError:
        path = str(self.folder)
        code = _code(error)
        if code in _BUSY:
            return DatabaseLocked(path)
        if code == sqlite3.SQLITE_CONSTRAINT:
            return SigningTwice()
        no_space = isinstance(error, OSError) and error.errno == errno.ENOSPC
        if no_space or code in _FULL:
            return StoreError(
                "The disk that holds {path} is full or failing.",
                in_terminal="Free some space; then {p2pcards} resume goes on with any match.",
                in_page="Free some space; then any match can be resumed from the lobby.",
                path=path,
            )
        if isinstance(error, OSError) or code in _DENIED:
            return StoreError(
                "Can't write in {path}.",
                in_terminal="Make it a folder that you may write in, or choose another with "
                "--home.",
                in_page="Make it a folder that you may write in.",
                path=path,
            )
        return self.damaged()


def _code(error: BaseException) -> int:
    """Return SQLite's primary result code, or 0 for an error that is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
