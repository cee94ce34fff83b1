"""This module adds matches up by key, and rates the keys."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from p2pcards.audit.score import Played, Score, Tally
from p2pcards.crypto.signing import fingerprint

FIRST_RATING = 1000
_POINTS = 20
"""One unit of the model's skill is worth so many points."""
_MOST_STEPS = 256
"""A rating over time keeps so many steps. Past that, every second one is dropped."""

_Skills = list[BradleyTerryFullRating]


@dataclass
class Row:
    """A row is one key's tally and rating."""

    FIELDS: ClassVar = (
        *("key", "name", "played", "lost", "forfeited", "rating"),
        *("cheated", "disputed_forfeits", "one_sided_forfeits", "shares_its_name"),
    )

    tally: Tally
    skill: BradleyTerryFullRating
    shares_its_name: bool = False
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
    """A `League` counts and rates matches in order of time, with a row for each key."""

    def __init__(self, matches: Iterable[tuple[float, Played]], since: float | None = None) -> None:
        """The matches must come in order of time. Those before `since` are left out."""
        self.counted = self.without_an_outcome = self.undated = self.too_early = 0
        self._model = BradleyTerryFull(limit_sigma=True)
        self._score = Score()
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

    def _count(self, played: Played) -> None:
        self.counted += 1
        self.undated += played.started is None
        for tally in self._score.count(played):
            row = self._rows.setdefault(tally.key, Row(tally, self._model.rating()))
            row.tally = tally

    def _rate(self, played: Played, started: float) -> None:
        last = played.ranked_last
        if last is None:
            return
        sides = played.teams or [(seat,) for seat in range(len(played.keys))]
        rows = [[self._rows[played.keys[seat]] for seat in side] for side in sides]
        have_lost = [not last.isdisjoint(side) for side in sides]
        before = [[row.skill for row in side] for side in rows]
        skills = [self._rated(side, before, have_lost) for side in range(len(sides))]
        for side, their_skills in zip(rows, skills, strict=True):
            for row, skill in zip(side, their_skills, strict=True):
                row.rate(skill, started)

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
