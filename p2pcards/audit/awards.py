"""This module hands out a table's awards. They follow from its score alone, so all peers agree."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from p2pcards.audit.score import Score

AwardKind = Literal["unbeaten", "champion", "streak", "comeback", "good sport", "ever present"]

FEWEST_MATCHES = 3
MOST_SHARING = 3
MOST_AWARDS = 4


class Award(NamedTuple):
    """An `Award` goes to those who hold the record of its kind."""

    kind: AwardKind
    keys: list[bytes]
    record: int


def awards(score: Score) -> list[Award]:
    """Return a few awards. One that everybody, or a crowd, would share is left out."""
    if score.matches < FEWEST_MATCHES:
        return []
    records: dict[bytes, list[bool]] = {}
    for match in score.rounds:
        for key, lost in match.items():
            records.setdefault(key, []).append(lost)
    counts = {key: _counts(losses, score.matches) for key, losses in records.items()}
    given: list[Award] = []
    for kind, least in _LEAST.items():
        best = max((each[kind] for each in counts.values()), default=0)
        keys = [key for key, each in counts.items() if each[kind] == best]
        # Whoever never lost would take these two as well, for the very same matches.
        is_echo = kind in ("champion", "streak") and all(not any(records[key]) for key in keys)
        if best >= least and len(keys) <= min(MOST_SHARING, len(records) - 1) and not is_echo:
            given.append(Award(kind, keys, best))
    return given[:MOST_AWARDS]


_LEAST: Mapping[AwardKind, int] = {
    "unbeaten": 2,
    "champion": 2,
    "good sport": 2,
    "comeback": 2,
    "streak": 3,
    "ever present": FEWEST_MATCHES,
}
"""Each award takes at least this count. They are given in this order."""


def _counts(losses: Sequence[bool], matches: int) -> dict[AwardKind, int]:
    """Count one player's claim to each award, from whether they lost each of their matches."""
    runs = [(lost, len(list(run))) for lost, run in groupby(losses)]
    return {
        "unbeaten": 0 if any(losses) else len(losses),
        "champion": losses.count(False),
        "good sport": sum(losses[:-1]),
        "comeback": max((length for lost, length in runs[:-1] if lost), default=0),
        "streak": max((length for lost, length in runs if not lost), default=0),
        "ever present": matches if len(losses) == matches else 0,
    }
