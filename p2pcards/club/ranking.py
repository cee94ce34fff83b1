"""This module ranks a night, from its record and its audited matches.

Every screen, ``--json``, ``standings`` and the published site ask `rank`. It is "The ranking" in
``protocol/club.md``.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Any, Literal, NamedTuple

from p2pcards.audit.score import Played
from p2pcards.club.night import Deal, Night
from p2pcards.crypto.signing import fingerprint
from p2pcards.games.contract import Teams

WIN = Fraction(3)
"""First place gets this and last place nothing, so a table of four scores 3, 2, 1 and 0."""
BYE_POINTS = WIN / 2
"""This is what a seat gets on average, at a table of any size."""


def points_for(places: Sequence[int], teams: Teams = ()) -> list[Fraction]:
    """Score each seat by the share of the other sides that it beat. A tie counts as half."""
    of_sides = [places[team[0]] for team in teams] or places
    return [
        WIN
        * (2 * sum(other > place for other in of_sides) + of_sides.count(place) - 1)
        / (2 * (len(of_sides) - 1))
        for place in places
    ]


@dataclass
class Ranked:
    """A `Ranked` is one player's line of a night's ranking, under their latest key."""

    key: bytes
    name: str
    place: int = 0
    by_round: dict[int, Fraction] = field(default_factory=dict)
    """These are the points of each round. The final gives none."""
    opposition: Fraction = Fraction(0)
    """This is the average of the opponents' points, and the first tie-break."""
    wins: int = 0
    final_place: int | None = None

    @property
    def points(self) -> Fraction:
        return sum(self.by_round.values(), Fraction(0))

    @property
    def hundredths(self) -> int:
        return round(100 * self.points)

    def to_json(self) -> dict[str, Any]:
        key, points = fingerprint(self.key), self.hundredths / 100
        return {"place": self.place, "name": self.name, "key": key, "points": points}


class Fault(NamedTuple):
    """A `Fault` is a match on which the record and the transcripts don't agree.

    missing     The record names it, and no transcript was given.
    other       Its charter is not of the seats, table, round and deal that the record says.
    replayed    Its table already had a result, so it doesn't count.
    unlisted    The night's players played it as one of the night's, and the record leaves it out.
    """

    kind: Literal["missing", "other", "replayed", "unlisted"]
    match: bytes
    deal: Deal | None


class Ranking(NamedTuple):
    """A `Ranking` has a night's players, the best first, and the matches that it rests on."""

    rows: list[Ranked]
    results: dict[Deal, Played]
    faults: list[Fault]
    is_final: bool
    """The night is over, so no two sides share a place."""

    @property
    def champions(self) -> list[Ranked]:
        """There are several if they won as a team, and none until the night is over."""
        has_a_winner = self.is_final and self.results
        return [row for row in self.rows if has_a_winner and row.place == 1]


def rank(night: Night, matches: Iterable[Played]) -> Ranking:
    """Rank a night. The `matches` must have been audited, and may include any others."""
    results, faults = _results(night, matches)
    rows = _rows(night)
    opponents = defaultdict[bytes, list[bytes]](list)
    for deal, played in results.items():
        assert played.places is not None
        keys, places = [night.latest_key(key) for key in deal.keys], played.places
        for seat, points in enumerate(points_for(places, played.teams)):
            row = rows.get(keys[seat])
            if row and night.rounds[deal.round - 1].is_final:
                row.final_place = row.final_place or places[seat]
            elif row and deal.round not in row.by_round:
                row.by_round[deal.round] = points
                row.wins += points == WIN
                side = next((team for team in played.teams if seat in team), (seat,))
                opponents[row.key] += (key for n, key in enumerate(keys) if n not in side)
    _give_byes(night, rows)
    totals = {key: row.points for key, row in rows.items()}
    for key, met in opponents.items():
        if theirs := [totals[each] for each in met if each in totals]:
            rows[key].opposition = sum(theirs, Fraction(0)) / len(theirs)
    return Ranking(_placed(night, rows), results, faults, night.is_over)


def has_a_result(played: Played) -> bool:
    """A claim on one side's word is no result, and nor is a void match."""
    return played.ranked_last is not None and played.places is not None


def _results(night: Night, matches: Iterable[Played]) -> tuple[dict[Deal, Played], list[Fault]]:
    """Find each table's first match with a result."""
    tonight = {each.match: each for each in matches if each.table == night.opened.table}
    results: dict[tuple[int, int], tuple[Deal, Played]] = {}
    faults = []
    for deal in night.deals:
        played = tonight.pop(deal.match, None)
        if played is None:
            faults.append(Fault("missing", deal.match, deal))
        elif (played.game, played.number, *played.keys) != (
            *(night.opened.game, deal.number),
            *deal.keys,
        ):
            faults.append(Fault("other", deal.match, deal))
        elif has_a_result(played) and (deal.round, deal.table) in results:
            faults.append(Fault("replayed", deal.match, deal))
        elif has_a_result(played):
            results[deal.round, deal.table] = deal, played
    for match, played in tonight.items():
        if has_a_result(played) and night.entrants.keys() >= {*played.keys}:
            faults.append(Fault("unlisted", match, None))
    return dict(results.values()), faults


def _rows(night: Night) -> dict[bytes, Ranked]:
    """List, in order of checking in, those who are in now or have had a part in a round."""
    took_part = {key for deal in night.deals for key in deal.keys}
    took_part.update(key for each in night.rounds for key in each.byes)
    listed = {night.latest_key(key) for key in night.entrants if key in took_part}
    listed.update(each.key for each in night.players)
    latest = (night.entrants[night.latest_key(key)] for key in night.entrants)
    return {e.key: Ranked(e.key, e.name) for e in latest if e.key in listed and not e.bot}


def _give_byes(night: Night, rows: dict[bytes, Ranked]) -> None:
    for each in night.rounds:
        for row in filter(None, (rows.get(night.latest_key(key)) for key in each.byes)):
            if each.is_final:
                row.final_place = row.final_place or 1  # Nobody came to play them.
            elif each.is_started:
                row.by_round.setdefault(each.number, BYE_POINTS)


def _placed(night: Night, rows: dict[bytes, Ranked]) -> list[Ranked]:
    """Order the rows. As in a match, a team is one entrant, and its players share a place."""
    arrival = {key: number for number, key in enumerate(rows)}
    merits = {
        key: (row.final_place or math.inf, -row.points, -row.opposition, -row.wins)
        for key, row in rows.items()
    }
    sides = {
        key: min(arrival[each] for each in night.teams.get(key, (key,)) if each in arrival)
        for key in rows
    }
    in_order = sorted(rows, key=lambda key: (merits[key], sides[key]))
    place = 1
    for _, equals in groupby(in_order, lambda key: (merits[key], night.is_over and sides[key])):
        keys = list(equals)
        for key in keys:
            rows[key].place = place
        place += len({sides[key] for key in keys})
    return [rows[key] for key in in_order]
