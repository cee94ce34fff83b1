"""This module keeps a phone's home: the ordinary database in memory, and a journal in IndexedDB.

The journal is a copy of the whole database, followed by the statements that have changed it
since. Each start replays those, and begins a new journal with a new copy. The worker seals each
entry on its way to the disk.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from p2pcards.store.database import Database
from p2pcards.table.writes import AddMatch, AddMessage, Write

_CHANGES = ("INSERT", "REPLACE", "UPDATE", "DELETE")

Statement = tuple[str, Sequence[Any]]


class JournalledDatabase(Database):
    """A `JournalledDatabase` lives in memory, and records each change for the journal."""

    def __init__(self, journal: Sequence[bytes]) -> None:
        self._journal = journal
        self._unsaved: list[Statement] = []
        super().__init__(None, exclusive=False)

    def whole_copy(self) -> bytes:
        """Return the first entry of a new journal."""
        self._unsaved.clear()
        return self._db.serialize()

    def next_entry(self) -> bytes | None:
        """Return all changes since the last entry, if there are any."""
        unsaved, self._unsaved = self._unsaved, []
        return msgspec.msgpack.encode(unsaved) if unsaved else None

    def run(self, statement: str, *values: Any) -> list[Any]:
        rows = super().run(statement, *values)
        if statement.startswith(_CHANGES):
            self._unsaved.append((statement, values))
        return rows

    def run_many(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        super().run_many(statement, rows)
        self._unsaved += [(statement, values) for values in rows]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        before = len(self._unsaved)
        try:
            with super().transaction():
                yield
        except BaseException:
            del self._unsaved[before:]
            raise

    def _open(self, path: Path | str) -> None:
        """Replay the journal before any migration, since it suits the schema that wrote it."""
        self._db = self._connect(path, timeout=0)
        if self._journal:
            self._db.deserialize(self._journal[0])
            self._db.execute("PRAGMA foreign_keys = ON")
        for entry in self._journal[1:]:
            try:
                statements = msgspec.msgpack.decode(entry, type=list[tuple[str, list[Any]]])
            except msgspec.DecodeError:
                raise self.damaged() from None
            for statement, values in statements:
                self._db.execute(statement, values)
        self._journal = ()
        self._migrate()


def claims_of(writes: Iterable[Write]) -> list[str]:
    """Name what may be stored only once, by any tab: a seat's step, its seal, and a deck key.

    Each is added to IndexedDB under this name, with the journal's entry and before it is sent.
    """
    claims = []
    for write in writes:
        if isinstance(write, AddMessage) and write.own_slot:
            step = "seal" if write.own_slot.step is None else write.own_slot.step
            claims.append(f"{write.match.hex()} {write.own_slot.seat} {step}")
        elif isinstance(write, AddMatch):
            claims.append(f"{write.setup.id.hex()} deck key")
    return claims
