"""This module keeps a club's nights in its home, and files them in a folder."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path

import msgspec

from p2pcards.audit.score import Played
from p2pcards.club.night import Night
from p2pcards.club.record import BadRecord
from p2pcards.files import write_whole
from p2pcards.store.database import StoreError
from p2pcards.store.home import Home

_NIGHTS = "nights"
_ID_BYTES = 4


class Audit(msgspec.Struct, frozen=True, array_like=True):
    """An `Audit` is what one of a night's matches came to, kept to spare a restart the work."""

    outcome: bytes
    """The table's result had this digest then, or none."""
    played: Played


def store_entries(home: Home, night: Night, start: int) -> None:
    """Store the entries from `start` on. Each is a row of its own, so none is written twice."""
    table = night.opened.table
    with home.transaction():
        if start == 0:
            home.set(_NIGHTS, b"".join([*_tables_in(home), table]))
        for number in range(start, len(night.entries)):
            home.set(_row(table, number), night.entries[number])


def latest_night(home: Home) -> Night | None:
    return next(nights_in(home), None)


def nights_in(home: Home) -> Iterator[Night]:
    """Yield the nights, the latest first."""
    for table in reversed(_tables_in(home)):
        rows = (home.setting(_row(table, number)) for number in count())
        try:
            yield Night.of(takewhile(lambda entry: isinstance(entry, bytes), rows))
        except BadRecord:
            raise StoreError(
                "The record of a club night in {path} is damaged. Put the folder back from a "
                "backup, or move it aside to start afresh.",
                path=str(home.folder),
            ) from None


def store_audit(home: Home, audit: Audit) -> None:
    home.set(f"audit {audit.played.match.hex()}", msgspec.msgpack.encode(audit))


def stored_audit(home: Home, match: bytes) -> Audit | None:
    with suppress(msgspec.DecodeError, TypeError):
        return msgspec.msgpack.decode(home.setting(f"audit {match.hex()}"), type=Audit)
    return None


def file_record(night: Night, folder: Path) -> None:
    write_whole(night.encode(), folder / night.file_name)


def file_transcript(home: Home, match: bytes, folder: Path) -> None:
    if stored := home.match(match):
        transcript = home.transcript(stored.charter)
        transcript.write(folder / transcript.file_name)


def _tables_in(home: Home) -> list[bytes]:
    tables = home.setting(_NIGHTS)
    ids = tables if isinstance(tables, bytes) else b""
    return [ids[at : at + _ID_BYTES] for at in range(0, len(ids), _ID_BYTES)]


def _row(table: bytes, number: int) -> str:
    return f"night {table.hex()} {number}"
