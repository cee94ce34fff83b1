"""This module adds matches up by person, and rates the people."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from p2pcards.audit.score import Played, Score, Tally
from p2pcards.crypto.signing import fingerprint
from p2pcards.members.people import Members

FIRST_RATING = 1000
_POINTS = 20
"""One unit of the model's skill is worth so many points."""
_MOST_STEPS = 256
"""A rating over time keeps so many steps. Past that, every second one is dropped."""

_Skills = list[BradleyTerryFullRating]


@dataclass
class Row:
    """A row is one person's tally and rating."""

    FIELDS: ClassVar = (
        *("key", "name", "played", "lost", "forfeited", "rating"),
        *("cheated", "disputed_forfeits", "one_sided_forfeits", "shares_its_name"),
        *("earlier_keys", "nights_won"),
    )

    tally: Tally
    skill: BradleyTerryFullRating
    earlier_keys: list[bytes]
    shares_its_name: bool = False
    nights_won: int = 0
    over_time: list[tuple[float, int]] = field(default_factory=list)
    _rated: int = 0
    _stride: int = 1

    @property
    def rating(self) -> int:
        """Return what the skill is very likely to be at least, so one lucky match tops no table."""
        return FIRST_RATING + round(_POINTS * self.skill.ordinal())

    def to_json(self) -> dict[str, Any]:
        tally = self.tally
        values = (
            *(fingerprint(tally.key), tally.name, tally.matches, tally.losses, tally.forfeits),
            *(self.rating, tally.cheats, tally.disputed, tally.claims, self.shares_its_name),
            *(list(map(fingerprint, self.earlier_keys)), self.nights_won),
        )
        return dict(zip(self.FIELDS, values, strict=True))

    def rate(self, skill: BradleyTerryFullRating, when: float) -> None:
        self.skill = skill
        if self._rated % self._stride:
            self.over_time.pop()  # The latest always shows.
        self.over_time.append((when, self.rating))
        self._rated += 1
        if len(self.over_time) > _MOST_STEPS:
            self.over_time, self._stride = self.over_time[::2], 2 * self._stride


class League:
    """A `League` counts and rates matches in order of time, with a row for each person."""

    def __init__(
        self,
        matches: Iterable[tuple[float, Played]],
        since: float | None = None,
        members: Members | None = None,
    ) -> None:
        """The matches must come in order of time. Those before `since` are left out."""
        self.counted = self.without_an_outcome = self.undated = self.too_early = 0
        self._model = BradleyTerryFull(limit_sigma=True)
        self._score = Score((), members)
        self._members = self._score.members
        self._rows: dict[bytes, Row] = {}
        for started, played in matches:
            if since is not None and started < since:
                self.too_early += 1
            elif played.has_an_outcome:
                self._count(played)
                self._rate(played, started)
            else:
                self.without_an_outcome += 1
        names = Counter(row.tally.name.casefold() for row in self._rows.values())
        for row in self._rows.values():
            row.shares_its_name = names[row.tally.name.casefold()] > 1

    @property
    def rows(self) -> list[Row]:
        """Return the rows, the best first."""
        rows = self._rows.values()
        return sorted(rows, key=lambda row: (-row.rating, -row.tally.matches, row.tally.key))

    @property
    def placed(self) -> list[tuple[int, Row]]:
        """Return the rows with their places. Equal ratings share one."""
        places: dict[int, int] = {}
        return [(places.setdefault(row.rating, n), row) for n, row in enumerate(self.rows, start=1)]

    def count_nights_won(self, champions: Iterable[bytes]) -> None:
        for key in map(self._members.key_of, champions):
            if key in self._rows:
                self._rows[key].nights_won += 1

    def _count(self, played: Played) -> None:
        self.counted += 1
        self.undated += played.started is None
        for tally in self._score.count(played):
            if tally.key not in self._rows:
                earlier = sorted(self._members.keys_of(tally.key) - {tally.key})
                self._rows[tally.key] = Row(tally, self._model.rating(), earlier)
            self._rows[tally.key].tally = tally
        self._score.rounds.clear()  # Only a table reads them, and they would grow with the season.

    def _rate(self, played: Played, started: float) -> None:
        last = played.ranked_last
        if last is None:
            return
        sides = played.teams or [(seat,) for seat in range(len(played.keys))]
        rows = [self._rows[self._members.key_of(key)] for key in played.keys]
        have_lost = [not last.isdisjoint(side) for side in sides]
        before = [[rows[seat].skill for seat in side] for side in sides]
        counted = played.seats_by_person(self._members).values()
        for number, side in enumerate(sides):
            for seat, skill in zip(side, self._rated(number, before, have_lost), strict=True):
                if seat in counted:
                    rows[seat].rate(skill, started)

    def _rated(self, side: int, skills: list[_Skills], have_lost: list[bool]) -> _Skills:
        """Compare a side only with those that fared otherwise.

        Those who didn't lose have not drawn with each other, so none of them loses rating.
        """
        others = [
            each for each, lost in zip(skills, have_lost, strict=True) if lost != have_lost[side]
        ]
        if not others:
            return skills[side]
        ranks = [float(have_lost[side]), *[float(not have_lost[side])] * len(others)]
        return self._model.rate([skills[side], *others], ranks=ranks)[0]
