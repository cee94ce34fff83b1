"""This module stores all that a player keeps: identity, settings, known players, and matches."""

import hashlib
import json
import logging
import os
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec

from p2pcards import wire
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.signing import Identity
from p2pcards.errors import BadInput, DamagedMatch
from p2pcards.match.charter import MAX_SEATS, Charter, Member, stored_charter
from p2pcards.match.messages import AnySeal, EarlySeal, Signed
from p2pcards.match.outcome import Forfeit
from p2pcards.members.links import KeyLink
from p2pcards.members.people import KeyLinks
from p2pcards.members.regulars import Regulars
from p2pcards.members.signer import LinkSigner
from p2pcards.store.database import FILE_NAME, Database, SigningTwice, StoreError
from p2pcards.store.known_keys import KnownKeys
from p2pcards.store.transcript import Transcript
from p2pcards.text.safety import made_plain

_SAVED_SEAT_SECONDS = 24 * 3600
_IS_CURRENT = "(issued >= ? OR ifnull(match IN (SELECT id FROM matches WHERE open), 0))"
_HAS_A_RESULT = "(verdict = 'cheated' OR losers != 'null' OR forfeit != 'null')"
SEAL_STEP = -1
"""This stands for the step of a seal, in `StoredMessage`."""

_VERDICTS = ("fair", "cheated", "unfinished")
_LAST_DATE = 2**34

_log = logging.getLogger("p2pcards")


class StoredMatch(NamedTuple):
    """A `StoredMatch` is one match's row in the home: its charter and result, without its log."""

    charter: Charter
    setup: bytes
    """This says how the peer runs the match, and is opaque here."""
    started: float
    open: bool
    """An open match is neither finished nor given up, so it may be resumed."""
    verdict: str
    """It is "damaged" if the stored result can't be read. Its messages may still give one."""
    losers: list[int] | None
    forfeit: Forfeit | None = None


class StoredMessage(NamedTuple):
    """A `StoredMessage` is a signed message to store, with its slot if we signed it ourselves."""

    signed: Signed
    own_seat: int | None = None
    own_step: int | None = None
    """With `own_seat`, it is unique in a match: that is the last guard against signing twice."""


def default_folder() -> Path:
    import platformdirs  # A phone has no folders, and no such module.

    return platformdirs.user_data_path("p2pcards", appauthor=False)


def _located(folder: Path | None) -> Path:
    # Path.expanduser would raise for a ~user who doesn't exist.
    return Path(os.path.expanduser(folder or default_folder()))


class Home:
    """A `Home` is one player's data folder, read and written through its database."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self.folder = database.folder
        self.transaction = database.transaction
        self.close = database.close
        self.on_damage: Callable[[DamagedMatch], None] = partial(_log.warning, "%s")
        """It is told once of each match that can't be read."""
        self._set_aside: set[bytes] = set()
        try:
            self.identity = self._checked_identity()
        except BaseException:
            database.close()
            raise

    @classmethod
    def open(cls, folder: Path | None = None) -> Self:
        """Open a home to play from.

        It is locked, since two processes on one seat could sign twice.
        """
        return cls(Database(_located(folder), exclusive=True))

    @classmethod
    def peek(cls, folder: Path | None = None) -> Self:
        """Open a home to read, even while it is in use.

        A home that doesn't exist reads as an empty one.
        """
        folder = _located(folder)
        try:
            exists = (folder / FILE_NAME).exists()
        except OSError:  # We may not look. Opening it says so in words.
            exists = True
        return cls(Database(folder if exists else None, exclusive=False))

    @classmethod
    def temporary(cls) -> Self:
        """Make a home in memory, with a fresh identity. It is gone when closed."""
        return cls(Database(None, exclusive=False))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def setting(self, name: str) -> Any:
        rows = self._db.run("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else None

    def set(self, name: str, value: str | int | bytes) -> None:
        self._db.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    def _checked_identity(self) -> Identity:
        """Any 32 bytes make an identity, so only its public key shows that they are still ours."""
        if self.setting("identity") is None and self.setting("key") is None:
            seed = secrets.token_bytes(32)
            self._db.run("INSERT OR IGNORE INTO settings VALUES ('identity', ?)", seed)
        try:
            identity = Identity(self.setting("identity"))
        except (TypeError, ValueError):
            raise self._lost_identity() from None
        if self.setting("key") == identity.key:
            return identity
        # Release 1.0 kept no public key, and that may be what is damaged. A charter has it too.
        charters = self._db.run("SELECT charter FROM matches ORDER BY number DESC LIMIT 3")
        if charters and not any(identity.key in _as_bytes(charter) for [charter] in charters):
            raise self._lost_identity()
        if self._db.is_exclusive:
            self.set("key", identity.key)
        return identity

    def _lost_identity(self) -> StoreError:
        return StoreError(
            "Your key in {path} is damaged, so nothing can be played from there. Put the folder "
            "back from a backup, or move it aside to start with a new key.",
            path=str(self.folder),
        )

    # Players.

    @cached_property
    def known_keys(self) -> KnownKeys:
        """The keys are read once, and kept up to date by `meet`, `keep_link` and `set_result`."""
        own = [self.identity.key, *(self.identity.derive(n).key for n in range(MAX_SEATS))]
        met = self._db.run("SELECT key, name FROM players")
        links = KeyLinks(
            wire.decode(link, KeyLink)
            for digest, link in self._db.run("SELECT digest, link FROM links")
            if hashlib.sha256(_as_bytes(link)).digest() == digest
        )
        self._note_regulars(regulars := Regulars())
        known = KnownKeys(own, ((key, made_plain(str(name))) for key, name in met), links, regulars)
        imported = _as_bytes(self.setting("imported keys"))
        known.imported.update(imported[at : at + 32] for at in range(0, len(imported), 32))
        return known

    def note_imported(self, key: bytes) -> None:
        """Count this key's matches as the user's, on the word of a history that they imported."""
        self.known_keys.imported.add(key)
        self.set("imported keys", b"".join(sorted(self.known_keys.imported)))

    @property
    def link_signer(self) -> LinkSigner:
        links, rng = self.known_keys.links, secrets.SystemRandom()
        return LinkSigner(self.identity, links, self.keep_link, rng, time.time)

    def keep_link(self, link: KeyLink) -> None:
        """Store a genuine link. Its undoing has a row of its own, and the digest shows damage."""
        encoded = wire.encode(link)
        self._db.run("REPLACE INTO links VALUES (?, ?)", hashlib.sha256(encoded).digest(), encoded)
        self.known_keys.links.add(link)

    def _note_regulars(self, regulars: Regulars, where: str = "1", *values: object) -> None:
        query = f"SELECT id, charter, started FROM matches WHERE {_HAS_A_RESULT} AND {where}"
        for match, encoded, started in self._db.run(query, *values):
            if charter := stored_charter(_as_bytes(encoded), match):
                regulars.note(match, charter, _as_date(started))

    def meet(self, members: Sequence[Member]) -> None:
        self._db.run_many(
            "INSERT INTO players VALUES (?, ?, ?) "
            "ON CONFLICT (key) DO UPDATE SET name = excluded.name",
            [(member.key, member.name, time.time()) for member in members],
        )
        for member in members:
            self.known_keys.remember(member.name, member.key)

    # Saved seats, in `tickets`. One lasts for a day, and for as long as its match is unfinished.

    def keep_saved_seat(self, table: bytes, saved_seat: bytes, match: bytes | None = None) -> None:
        now = time.time()
        with self.transaction():
            self._db.run(f"DELETE FROM tickets WHERE NOT {_IS_CURRENT}", now - _SAVED_SEAT_SECONDS)
            self._db.run("REPLACE INTO tickets VALUES (?, ?, ?, ?)", table, saved_seat, now, match)

    def amend_saved_seat(self, table: bytes, saved_seat: bytes) -> None:
        self._db.run("UPDATE tickets SET ticket = ? WHERE id = ?", saved_seat, table)

    def drop_saved_seat(self, table: bytes) -> None:
        self._db.run("DELETE FROM tickets WHERE id = ?", table)

    def saved_seats(self) -> list[tuple[bytes, float]]:
        """List each saved seat with the time when it was saved, newest first."""
        return self._db.run(
            f"SELECT ticket, issued FROM tickets WHERE {_IS_CURRENT} AND issued BETWEEN 0 AND ? "
            "ORDER BY issued DESC",
            *(time.time() - _SAVED_SEAT_SECONDS, _LAST_DATE),
        )

    # Tables: their results, and a record of each evening.

    def keep_result(self, table: bytes, match: bytes, result: bytes) -> None:
        self._db.run("REPLACE INTO results VALUES (?, ?, ?, ?)", match, table, result, time.time())

    def results_at(self, table: bytes) -> list[bytes]:
        rows = self._db.run("SELECT result FROM results WHERE table_id = ?", table)
        return [_as_bytes(result) for [result] in rows]

    def keep_evening(self, table: bytes, evening: bytes) -> None:
        self._db.run(
            "INSERT INTO evenings VALUES (?, ?, ?) "
            "ON CONFLICT (id) DO UPDATE SET score = excluded.score",
            *(table, evening, time.time()),
        )

    def evening_at(self, table: bytes) -> bytes | None:
        rows = self._db.run("SELECT score FROM evenings WHERE id = ?", table)
        return _as_bytes(rows[0][0]) if rows else None

    def evenings(self) -> list[tuple[bytes, bytes, float]]:
        """List each evening's table, its record and the time when we sat down, newest first."""
        rows = self._db.run(
            "SELECT * FROM evenings WHERE started BETWEEN 0 AND ? ORDER BY started DESC", _LAST_DATE
        )
        return [(_as_bytes(table), _as_bytes(kept), started) for table, kept, started in rows]

    # Matches.

    def add_match(self, charter: Charter, setup: bytes, keys: Mapping[int, SecretKey]) -> None:
        """Store a new match.

        Fail if a seat of ours has had its nonce before, even in a match since pruned.
        """
        with self.transaction():
            nonces = {charter.members[seat].nonce for seat in keys}
            self._db.run_many("INSERT INTO nonces VALUES (?)", [(nonce,) for nonce in nonces])
            self._db.run(
                "INSERT INTO matches (id, charter, plan, started) VALUES (?, ?, ?, ?)",
                *(charter.id, wire.encode(charter), setup, time.time()),
            )
            number = self._number(charter.id)
            self._db.run_many(
                "INSERT INTO seats VALUES (?, ?, ?)",
                [(number, seat, key.scalar.to_bytes(32)) for seat, key in keys.items()],
            )

    def add_messages(self, match: bytes, messages: Sequence[StoredMessage]) -> None:
        """Store messages.

        Of our own, refuse a second for one slot, and any entry that our seal rules out.
        """
        number = self._number(match)
        with self.transaction():
            for message in messages:
                if message.own_seat is not None and self._goes_against_a_seal(number, message):
                    raise SigningTwice
                signed, *own = message
                self._db.run(
                    "INSERT INTO messages VALUES (NULL, ?, ?, ?, ?, ?)",
                    *(number, signed.payload, signed.signature, *own),
                )

    def _goes_against_a_seal(self, number: int, message: StoredMessage) -> bool:
        if message.own_step != SEAL_STEP:
            clash = "own_step = ?", SEAL_STEP
        elif isinstance(seal := wire.decode(message.signed.payload, AnySeal), EarlySeal):
            clash = "own_step > ?", SEAL_STEP if seal.last is None else seal.last
        else:
            clash = "own_step > ?", seal.step  # It may leave in the step of its last shares.
        query = f"SELECT 1 FROM messages WHERE match = ? AND own_seat = ? AND {clash[0]}"
        return bool(self._db.run(query, number, message.own_seat, clash[1]))

    def set_result(
        self,
        match: bytes,
        verdict: str,
        losers: Sequence[int] | None,
        forfeit: Forfeit | None = None,
    ) -> None:
        self._db.run(
            "UPDATE matches SET verdict = ?, losers = ?, forfeit = ? WHERE id = ?",
            *(verdict, json.dumps(losers), json.dumps(forfeit), match),
        )
        self._note_regulars(self.known_keys.regulars, "id = ?", match)

    def backdate(self, match: bytes, started: float) -> None:
        """Date a match that was just added, and has no seats or messages yet, before all others."""
        oldest = "(SELECT min(number) FROM matches)"
        query = f"UPDATE matches SET started = ?, number = {oldest} - 1 WHERE id = ?"
        self._db.run(query, float(started), match)

    def amend_setup(self, match: bytes, setup: bytes) -> None:
        self._db.run("UPDATE matches SET plan = ? WHERE id = ?", setup, match)

    def close_match(self, match: bytes) -> None:
        self._db.run("UPDATE matches SET open = 0 WHERE id = ?", match)

    def reopen_match(self, match: bytes) -> None:
        self._db.run("UPDATE matches SET open = 1 WHERE id = ?", match)

    def set_aside(self, match: bytes) -> None:
        """Note that a match's record is damaged.

        It stays as it is, but is not offered for resuming again.
        """
        if match not in self._set_aside:
            self._set_aside.add(match)
            if self._db.is_exclusive:
                self.close_match(match)
            self.on_damage(DamagedMatch(match))

    def prune(self, before: float) -> int:
        """Forget closed matches that started before this time, and return how many."""
        in_use = "(SELECT id FROM tickets)"
        self._db.run(f"DELETE FROM evenings WHERE started < ? AND id NOT IN {in_use}", before)
        self._db.run(f"DELETE FROM results WHERE added < ? AND table_id NOT IN {in_use}", before)
        self._db.run(
            "DELETE FROM matches WHERE NOT open AND started < ? "
            "AND id NOT IN (SELECT match FROM tickets WHERE match NOT NULL)",
            before,
        )
        return int(self._db.run("SELECT changes()")[0][0])

    def latest_results(self) -> list[tuple[object, ...]]:
        """List the latest matches' results, to see quickly whether any has changed."""
        return self._db.run(
            f"SELECT id, verdict, losers, forfeit FROM matches WHERE {_HAS_A_RESULT} "
            "ORDER BY number DESC LIMIT 100"
        )

    def match(self, match: bytes) -> StoredMatch | None:
        return next(iter(self._matches("id = ?", match)), None)

    def find_match(self, prefix: str) -> StoredMatch:
        """Find the one match whose id starts with these digits."""
        found = self._matches("instr(hex(id), ?) = 1", made_plain(prefix).upper())
        if not found:
            raise BadInput(
                "No match has an id that starts with {prefix}.",
                in_terminal="See past ones with: {p2pcards} history",
                prefix=repr(prefix),
            )
        if len(found) > 1:
            raise BadInput(
                "Several matches' ids start with {prefix}.",
                in_terminal="Type more of it.",
                prefix=repr(prefix),
            )
        return found[0]

    def matches(self, only_open: bool = False) -> list[StoredMatch]:
        """List the matches, newest first."""
        return self._matches("open >= ?", only_open)

    def deck_keys(self, match: bytes) -> dict[int, SecretKey]:
        rows = self._db.run("SELECT seat, deck_key FROM seats WHERE match = ?", self._number(match))
        return {seat: SecretKey(int.from_bytes(_as_bytes(key))) for seat, key in rows}

    def messages(self, match: bytes) -> list[Signed]:
        rows = self._db.run(
            "SELECT payload, signature FROM messages WHERE match = ? ORDER BY number",
            self._number(match),
        )
        return [Signed(_as_bytes(payload), _as_bytes(signature)) for payload, signature in rows]

    def own_seal(self, match: bytes, seat: int) -> AnySeal | None:
        rows = self._db.run(
            "SELECT payload FROM messages WHERE match = ? AND own_seat = ? AND own_step = ?",
            *(self._number(match), seat, SEAL_STEP),
        )
        try:
            return wire.decode(_as_bytes(rows[0][0]), AnySeal) if rows else None
        except wire.Malformed:
            return None  # Whoever goes on to read the match finds the damage.

    def transcript(self, charter: Charter) -> Transcript:
        return Transcript.of(charter, self.messages(charter.id))

    def _number(self, match: bytes) -> int:
        rows = self._db.run("SELECT number FROM matches WHERE id = ?", match)
        if not rows:
            raise DamagedMatch(match)
        return int(rows[0][0])

    def _matches(self, where: str, value: object) -> list[StoredMatch]:
        rows = self._db.run(
            # As bytes, the result is decoded once for all the matches that share it.
            "SELECT id, charter, plan, started, open, CAST(verdict AS BLOB), "
            "CAST(losers AS BLOB), CAST(forfeit AS BLOB) FROM matches "
            f"WHERE {where} ORDER BY number DESC",
            value,
        )
        found = []
        for match, encoded, setup, started, is_open, verdict, losers, forfeit in rows:
            charter = stored_charter(_as_bytes(encoded), match)
            if charter is None:
                self.set_aside(_as_bytes(match))
                continue
            started = _as_date(started)
            verdict, lost, forfeit = _result(verdict, losers, forfeit, len(charter.members))
            result = verdict, None if lost is None else list(lost), forfeit
            found.append(StoredMatch(charter, _as_bytes(setup), started, bool(is_open), *result))
        return found


def _as_bytes(stored: object) -> bytes:
    """Damage can change a value's type as well."""
    return stored if isinstance(stored, bytes) else b""


def _as_date(stored: object) -> float:
    return stored if isinstance(stored, float) and 0 <= stored < _LAST_DATE else 0.0


@lru_cache(maxsize=256)  # A long history has only a few different results.
def _result(
    stored_verdict: object, stored_losers: Any, stored_forfeit: Any, seats: int
) -> tuple[str, tuple[int, ...] | None, Forfeit | None]:
    with suppress(ValueError, TypeError):
        verdict, losers = _as_bytes(stored_verdict).decode(), json.loads(stored_losers)
        forfeit = msgspec.json.decode(stored_forfeit, type=Forfeit | None)
        named = [
            *(() if losers is None else losers),
            *(forfeit.seats + forfeit.by if forfeit else ()),
        ]
        if verdict in _VERDICTS and all(seat in range(seats) for seat in named):
            return verdict, None if losers is None else tuple(losers), forfeit
    return "damaged", None, None
