"""This module follows a night's record: who has checked in, and who sits where in each round.

The club and whoever checks its files both go through `Night`, so an event that the rules forbid is
never signed, and never believed.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple, Self

from p2pcards.club import record
from p2pcards.club.record import BYE, BadRecord, Event, Opened, WhyOut
from p2pcards.crypto.signing import Identity
from p2pcards.match.charter import MAX_SEATS
from p2pcards.table.club_notice import MOST_DEALS, match_number

Side = tuple[bytes, ...]
"""A side is one player's key, or those of a team."""


@dataclass
class Entrant:
    """An `Entrant` is a key that has checked in tonight."""

    key: bytes
    name: str
    bot: str | None
    out: WhyOut | None = None


class Deal(NamedTuple):
    """A `Deal` is one match that the club dealt."""

    round: int
    table: int
    attempt: int
    """This counts from 1, and is more for a replay."""
    match: bytes
    keys: tuple[bytes, ...]

    @property
    def number(self) -> int:
        """The match's charter has this number."""
        return match_number(self.round, self.table, self.attempt)


@dataclass
class RoundTable:
    """A `RoundTable` is one numbered table of a round."""

    number: int
    keys: list[bytes] = field(default_factory=list)
    deals: list[Deal] = field(default_factory=list)
    is_dealt: bool = False
    """While this is so, the last of its `deals` stands, and its players can't be moved."""


@dataclass
class Round:
    """A `Round` is one pairing, as it stands after any moves."""

    number: int
    is_final: bool
    tables: dict[int, RoundTable] = field(default_factory=dict)
    byes: list[bytes] = field(default_factory=list)
    is_started: bool = False
    _table_numbers: dict[bytes, int] = field(default_factory=dict)

    def table_of(self, key: bytes) -> RoundTable | None:
        return self.tables.get(self._table_numbers.get(key, BYE))

    def keys_at(self, number: int) -> list[bytes]:
        return self.byes if number == BYE else self.tables.get(number, RoundTable(number)).keys

    def has_placed(self, key: bytes) -> bool:
        return key in self._table_numbers

    def may_move(self, key: bytes) -> bool:
        table = self.table_of(key)
        return table is None or not table.is_dealt

    def place(self, key: bytes, number: int | None) -> None:
        """Put a player at a table, on a bye or, with None, nowhere."""
        if (before := self._table_numbers.pop(key, None)) is not None:
            self.keys_at(before).remove(key)
        if number is not None:
            self._table_numbers[key] = number
        if number == BYE:
            self.byes.append(key)
        elif number is not None:
            self.tables.setdefault(number, RoundTable(number)).keys.append(key)


class Override(NamedTuple):
    """An `Override` is an event that changed what the pairing alone would have given."""

    round: int
    event: record.Moved | record.CheckedOut | record.Replayed | record.Relinked


class Night:
    """A `Night` is one tournament, as far as its record goes."""

    def __init__(self, first_entry: bytes) -> None:
        opened = record.event_in(first_entry, None, None)
        assert isinstance(opened, Opened)  # Any other has no signer.
        self.opened = opened
        self.entries = [first_entry]
        self.events: list[Event] = [opened]
        self.entrants: dict[bytes, Entrant] = {}
        """They are in the order in which they first checked in."""
        self.teams: dict[bytes, Side] = {}
        self.rounds: list[Round] = []
        self.deals: list[Deal] = []
        self.overrides: list[Override] = []
        self.is_over = False
        self.successors: dict[bytes, bytes] = {}
        """Each old key has the one under which its player went on."""

    @classmethod
    def open(cls, opened: Opened, club: Identity) -> Self:
        return cls(record.signed_entry(opened, None, club))

    @classmethod
    def of(cls, entries: Iterable[bytes]) -> Self:
        """Check a record from its start, or raise `BadRecord`."""
        rest = iter(entries)
        night = cls(next(rest, b""))
        for entry in rest:
            night._take(record.event_in(entry, night.entries[-1], night.opened.club), entry)
        return night

    @classmethod
    def decode(cls, file: bytes) -> Self:
        return cls.of(record.entries_in(file))

    def encode(self) -> bytes:
        return record.as_file(self.entries)

    @property
    def file_name(self) -> str:
        day = datetime.fromtimestamp(self.opened.started, UTC).date()
        return f"{day}-{self.opened.table.hex()}{record.SUFFIX}"

    @property
    def round(self) -> Round | None:
        """This is the latest round."""
        return self.rounds[-1] if self.rounds else None

    @property
    def next_round_is_final(self) -> bool:
        return self.opened.has_final and len(self.rounds) == self.opened.rounds

    @property
    def has_another_round(self) -> bool:
        return len(self.rounds) < self.opened.rounds + self.opened.has_final and not self.is_over

    @property
    def players(self) -> list[Entrant]:
        """These are checked in now, and are no bots of the club's."""
        return [each for each in self.entrants.values() if not (each.out or each.bot)]

    def is_in(self, key: bytes) -> bool:
        return key in self.entrants and self.entrants[key].out is None

    def latest_key(self, key: bytes) -> bytes:
        while key in self.successors:
            key = self.successors[key]
        return key

    def extends(self, other: "Night") -> bool:
        """Say whether this record is that one, or a later state of it."""
        return self.entries[: len(other.entries)] == other.entries

    def add(self, event: Event, club: Identity) -> None:
        self._take(event, record.signed_entry(event, self.entries[-1], club))

    def _take(self, event: Event, entry: bytes) -> None:
        _require(not self.is_over and len(self.entries) < record.MOST_ENTRIES)
        match event:
            case record.CheckedIn(key, name, bot):
                _require(key not in self.successors and self.entrants.get(key, event).bot == bot)
                self.entrants[key] = Entrant(key, name, bot)
            case record.CheckedOut():
                self._check_out(event)
            case record.Teamed(keys):
                _require(all(map(self.is_in, keys)) and len(set(keys)) == len(keys))
                for key in keys:
                    self._break_up_team_of(key)
                self.teams |= dict.fromkeys(keys, keys)
            case record.Relinked():
                self._relink(event)
            case record.Paired(is_final):
                _require(self.has_another_round and is_final == self.next_round_is_final)
                self.rounds.append(Round(len(self.rounds) + 1, is_final))
            case record.Ended():
                self.is_over = True
            case _:
                self._change_the_round(event)
        self.events.append(event)
        self.entries.append(entry)

    def _change_the_round(self, event: Event) -> None:
        _require(bool(self.rounds))
        latest = self.rounds[-1]
        match event:
            case record.Seated(number, keys):
                _require(isinstance(self.events[-1], record.Paired | record.Seated))
                _require(not any(map(latest.has_placed, keys)))
                self._place(keys, number, latest)
            case record.Moved(key, number, by_hand):
                _require(not (latest.is_final and by_hand and number == BYE))
                self._place((key,), number, latest)
                self._note(event)
            case record.Started():
                latest.is_started = True
            case record.Dealt(number, match, keys):
                table = latest.tables.get(number, RoundTable(number))
                _require(latest.is_started and not table.is_dealt and len(table.deals) < MOST_DEALS)
                _require(sorted(keys) == sorted(table.keys))
                deal = Deal(latest.number, number, len(table.deals) + 1, match, keys)
                table.deals.append(deal)
                self.deals.append(deal)
                table.is_dealt = True
            case record.Replayed(number):
                _require(number in latest.tables and latest.tables[number].is_dealt)
                table = latest.tables[number]
                table.is_dealt = False
                for key in list(table.keys):
                    self._bring_seat_up_to_date(key, latest)
                self._note(event)
            case _:
                raise BadRecord

    def _place(self, keys: Side, number: int, latest: Round) -> None:
        table = latest.tables.get(number, RoundTable(number))
        _require(all(self.is_in(key) and latest.may_move(key) for key in keys))
        _require(not table.is_dealt and len({*table.keys, *keys}) <= MAX_SEATS)
        _require(number <= 1 or not latest.is_final)
        for key in keys:
            latest.place(key, number)

    def _check_out(self, event: record.CheckedOut) -> None:
        key, latest = event.key, self.round
        _require(key in self.entrants)
        self.entrants[key].out = event.why
        if event.why == "dropped":
            self._break_up_team_of(key)
        if latest and not (latest.is_started and key in latest.byes):
            self._bring_seat_up_to_date(key, latest)
        self._note(event)

    def _relink(self, event: record.Relinked) -> None:
        old, new = event.old, event.new
        if new is None:
            _require(self.successors.pop(old, None) is not None)
        else:
            _require(old in self.entrants and old not in self.successors)
            _require(self.is_in(new) and new != old)
            _require(not (self.entrants[old].bot or self.entrants[new].bot))
            self.successors[old] = new
            self.entrants[old].out = "left"
            if team := self.teams.pop(old, None):
                self._break_up_team_of(new)
                keys = tuple(new if key == old else key for key in team if key != new)
                self.teams |= dict.fromkeys(keys, keys)
            if self.round and old not in self.round.byes:
                self._bring_seat_up_to_date(old, self.round)
        self._note(event)

    def _bring_seat_up_to_date(self, key: bytes, latest: Round) -> None:
        """Free the undealt seat of a key that is out, or give it to its player's new key."""
        if self.is_in(key) or not latest.may_move(key):
            return
        table, new = latest.table_of(key), self.latest_key(key)
        latest.place(key, None)
        if table and self.is_in(new) and latest.may_move(new):
            latest.place(new, table.number)

    def _break_up_team_of(self, key: bytes) -> None:
        for partner in self.teams.get(key, ()):
            del self.teams[partner]

    def _note(
        self, event: record.Moved | record.CheckedOut | record.Replayed | record.Relinked
    ) -> None:
        if self.rounds:
            self.overrides.append(Override(len(self.rounds), event))


def _require(condition: bool) -> None:
    if not condition:
        raise BadRecord
