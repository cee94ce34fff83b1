"""This module works out what each of a club's guests is shown, from how the night stands."""

from collections.abc import Callable

from msgspec.structs import replace

from p2pcards.club.director import Director
from p2pcards.club.night import Deal, RoundTable
from p2pcards.club.ranking import Ranked
from p2pcards.table import ClubNotice, RankedName
from p2pcards.table.club_notice import LEADERS, Stage
from p2pcards.table.frames import ScheduledMatch
from p2pcards.table.lobby.hall import Placement


def show_everybody(
    director: Director,
    featured: RoundTable | None,
    scheduled: Callable[[Deal], ScheduledMatch | None],
) -> None:
    night, rows = director.night, director.ranking.rows
    latest = night.round
    general = ClubNotice(
        night.opened.rounds,
        len(night.rounds),
        is_final=latest is not None and latest.is_final,
        is_over=night.is_over,
        ranked=len(rows),
        leaders=tuple(map(_line, rows[:LEADERS])) if director.ranking.results else (),
    )
    lines = {row.key: _line(row) for row in rows}
    last_deals = {key: deal for deal in night.deals for key in deal.keys}

    def placement(table: RoundTable | None, notice: ClubNotice, deal: Deal | None) -> Placement:
        match = scheduled(deal) if deal else None
        if table is None:
            return Placement(notice, (), match)
        keys = table.deals[-1].keys if table.is_dealt else table.keys
        notice = replace(notice, stage=director.state_of(table), table=table.number)
        return Placement(notice, tuple(map(director.seat_info, keys)), match)

    placements = {}
    for key in night.entrants:
        notice = replace(general, stage=_stage_without_a_table(director, key), own=lines.get(key))
        table = latest.table_of(key) if latest else None
        placements[key] = placement(table, notice, last_deals.get(key))
    watched = featured.deals[-1] if featured and featured.deals else None
    for_spectators = placement(featured, replace(general, stage="waiting"), watched)
    for_newcomers = replace(general, stage="waiting" if director.door.is_open else "at the door")
    director.hall.show(placements, for_newcomers, for_spectators)


def _line(row: Ranked) -> RankedName:
    return RankedName(row.place, row.name, row.hundredths, row.final_place is not None)


def _stage_without_a_table(director: Director, key: bytes) -> Stage:
    night = director.night
    if night.entrants[key].out == "dropped" or key in night.successors:
        return "dropped"
    return "bye" if night.round and key in night.round.byes else "waiting"
