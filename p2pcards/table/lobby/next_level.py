"""This module suggests the level to play next, after a match against the user's own bots."""

from p2pcards.audit.score import Score
from p2pcards.bots.ladder import LADDER, Level, level_called
from p2pcards.table.lobby.host import Host
from p2pcards.table.play.match import Match

RUN_OF_LOSSES = 3


def next_level(match: Match, host: Host, score: Score) -> Level | None:
    """Suggest a step up after a win, and a step down after a run of losses to the same bots."""
    levels = [level_called(own.bot) for own in match.setup.own_seats if own.sibling]
    losers, keys = match.standing.losers, list(map(score.members.key_of, match.charter.keys))
    if match.seat is None or match.remote or not (losers and all(levels)):
        return None
    number = max(level.number for level in levels if level)
    if match.seat not in losers:
        return LADDER[number] if number < len(LADDER) else None
    if number == 1 or score.matches < host.notes.level_since + RUN_OF_LOSSES:
        return None
    latest = score.rounds[-RUN_OF_LOSSES:]
    is_a_run = all(lost.keys() == set(keys) and lost[keys[match.seat]] for lost in latest)
    return LADDER[number - 2] if is_a_run else None
