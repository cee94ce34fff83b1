"""This module adds matches up by person.

A table's score and a club's standings are both counted here.
"""

from collections.abc import Iterable, Sequence
from typing import Self

import msgspec
from msgspec.structs import astuple

from p2pcards.games.contract import Teams
from p2pcards.games.places import Places, with_last
from p2pcards.match.charter import Charter, TableCharter
from p2pcards.match.outcome import Forfeit
from p2pcards.members.people import Members
from p2pcards.members.trust import Seating
from p2pcards.wire import Bytes32, Count, Record, Word


class Played(msgspec.Struct, frozen=True, array_like=True):
    """`Played` is what a score needs to know of a match: who sat there, and how it ended."""

    game: str
    names: list[str]
    keys: list[bytes]
    teams: Teams
    signers: list[int]
    """Anyone can write a friend's key into a charter, so a match counts only for these."""
    losers: tuple[int, ...] | None
    forfeit: Forfeit | None
    culprits: list[int]
    started: int | None
    """It is None where the seats' clocks give no date, or only the seals were read."""
    match: bytes = b""
    host: bytes = b""
    table: bytes = b""
    number: int = 0
    """A match of an earlier version has neither a table nor a number there."""
    order: Places = ()
    """This ranks the seats by the play alone. A table's results have none, since seals lack it."""

    def __post_init__(self) -> None:
        if len(self.names) != len(self.keys) or not {*self.signers} <= {*range(len(self.keys))}:
            raise ValueError("no such seats")
        if len(self.order) not in (0, len(self.keys)):
            raise ValueError("no such seats")

    @classmethod
    def of(
        cls,
        charter: Charter,
        signers: Iterable[int],
        losers: tuple[int, ...] | None,
        forfeit: Forfeit | None = None,
        culprits: Sequence[int] = (),
        started: int | None = None,
        order: Places = (),
    ) -> Self:
        seats = charter.game, charter.names, charter.keys, charter.teams
        outcome = sorted(signers), losers, forfeit, list(culprits)
        where = (charter.table, charter.number) if isinstance(charter, TableCharter) else (b"", 0)
        return cls(*seats, *outcome, started, charter.id, charter.host_key, *where, order)

    @property
    def forfeited(self) -> tuple[int, ...]:
        """Only a majority can make a seat forfeit."""
        return self.forfeit.seats if self.forfeit and self.forfeit.is_majority else ()

    @property
    def is_scored(self) -> bool:
        return self.losers is not None or bool(self.forfeited or self.culprits)

    @property
    def has_an_outcome(self) -> bool:
        """One side's word is an outcome too, though it is only shown."""
        return self.is_scored or self.forfeit is not None

    @property
    def ranked_last(self) -> set[int] | None:
        """These seats lose rating. It is None if the match is not rated, and empty for a draw."""
        if len(self.signers) < len(self.keys) or not self.is_scored:
            return None
        return {*(self.losers or ()), *self.forfeited, *self.culprits}

    @property
    def places(self) -> Places | None:
        """Return each seat's place. A majority's forfeit and a cheat come after even the losers.

        It is None if the match is not rated, or if its `order` is not known.
        """
        if self.ranked_last is None or not self.order:
            return None
        places = with_last(self.order, self.losers or (), self.teams)
        return with_last(places, {*self.forfeited, *self.culprits}, self.teams)

    @property
    def seating(self) -> Seating:
        return Seating(self.host, [self.keys[seat] for seat in self.signers])

    def seats_by_person(self, members: Members) -> dict[bytes, int]:
        """Return the seat that counts for each person: of two that one person had, the worse."""
        last, places = self.ranked_last or (), self.places or [0] * len(self.keys)
        named = self.forfeit.seats if self.forfeit else ()

        def how_badly(seat: int) -> tuple[bool, bool, bool, int]:
            return seat in self.culprits, seat in last, seat in named, places[seat]

        seats: dict[bytes, int] = {}
        for seat in self.signers:
            person = members.key_of(self.keys[seat])
            seats[person] = max(seats.get(person, seat), seat, key=how_badly)
        return seats


class Tally(Record, frozen=True):
    """A tally is one person's line of a score. It is stored, so a new field goes last."""

    name: Word
    key: Bytes32
    matches: Count = 0
    losses: Count = 0
    forfeits: Count = 0
    claims: Count = 0
    """So often one side said that this key had dropped out. Those matches are not counted."""
    disputed: Count = 0
    """So many of its forfeits and of those claims were disputed."""
    cheats: Count = 0

    def plus(self, other: "Tally") -> "Tally":
        """Add the counts up, under the other's name and key."""
        counts = zip(astuple(self)[2:], astuple(other)[2:], strict=True)
        return Tally(other.name, other.key, *map(sum, counts))


class Score:
    """A score has a tally for each person, under the latest name that they signed with."""

    def __init__(self, earlier: Iterable[Played] = (), members: Members | None = None) -> None:
        self.matches = 0
        self.members = members or Members()
        self.rounds: list[dict[bytes, bool]] = []
        """For each scored match in turn, this says whether each of its people lost or forfeited."""
        self._tallies: dict[bytes, Tally] = {}
        for played in earlier:
            self.count(played)

    @property
    def tallies(self) -> tuple[Tally, ...]:
        return tuple(self._tallies.values())

    def losses_of(self, key: bytes) -> int:
        tally = self._tallies.get(self.members.key_of(key))
        return tally.losses if tally else 0

    def count(self, played: Played) -> list[Tally]:
        """Add the next match, and return the tallies of those for whom it counts."""
        if not played.has_an_outcome:
            return []
        self.matches += played.is_scored
        seats = played.seats_by_person(self.members)
        if played.is_scored:
            last = {*(played.losers or ()), *played.forfeited, *played.culprits}
            self.rounds.append({person: seat in last for person, seat in seats.items()})
        return [self._add(_tally_of(played, seat, person)) for person, seat in seats.items()]

    def _add(self, tally: Tally) -> Tally:
        earlier = self._tallies.get(tally.key)
        self._tallies[tally.key] = earlier.plus(tally) if earlier else tally
        return self._tallies[tally.key]


def _tally_of(played: Played, seat: int, person: bytes) -> Tally:
    claim = played.forfeit if played.forfeit and seat in played.forfeit.seats else None
    return Tally(
        played.names[seat],
        person,
        matches=int(played.is_scored),
        losses=int(seat in (played.losers or ())),
        forfeits=int(seat in played.forfeited),
        claims=int(claim is not None and not claim.is_majority),
        disputed=int(claim is not None and claim.is_disputed),
        cheats=int(seat in played.culprits),
    )


def best_first(tallies: Iterable[Tally]) -> list[Tally]:
    return sorted(tallies, key=lambda tally: (tally.losses + tally.forfeits, -tally.matches))
