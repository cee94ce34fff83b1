"""This module defines the shape of what a page is told about past matches and dropped files.

`npm run types` writes these classes, with their docstrings, into ``frontend/types.d.ts``.
"""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType

from p2pcards.audit import verdict as audit
from p2pcards.audit.history import OwnOutcome
from p2pcards.page.view_models.shapes import ScoreTable


class PastMatch(Struct):
    """A `PastMatch` is one row of the player's history."""

    match: str
    title: str
    rules: list[str]
    started: float
    seats: Sequence[str]
    line_up: str | None
    """This names the players by team, if the match had teams."""
    verdict: str
    outcome: OwnOutcome | None
    forfeit: str | None
    is_claim: bool
    """The forfeit is only one side's word."""
    is_void: bool
    got_out: bool
    has_scores: bool
    scores: list[int] | UnsetType | None = UNSET
    """The page asks for these once the row is in sight."""


class PastEvening(Struct):
    """A `PastEvening` is the score that an evening ended with."""

    started: float
    score: ScoreTable


class Standing(Struct):
    """A `Standing` is the player's record with one other player, at one game."""

    title: str
    name: str
    key: str
    counts: list[int]
    """The counts are of wins, losses and even results."""


class Past(Struct):
    """`Past` is the player's history."""

    language: str
    matches: list[PastMatch]
    evenings: list[PastEvening]
    standings: list[Standing]


class Verdict(Struct):
    """A `Verdict` is about one of the files that were dropped."""

    place: int
    address: str
    verdict: audit.Verdict
    label: str
    """This is the verdict in words."""
    doubted: bool


class CheckedFile(Struct):
    """A `CheckedFile` is the static checker's verdict on one of the files that were dropped."""

    place: int
    verdict: audit.Verdict
    label: str
    """This is the verdict in words."""
    reason: str


class CheckedUpload(Struct):
    """A `CheckedUpload` has the static checker's verdicts, or else what went wrong."""

    verdicts: list[CheckedFile] | UnsetType = UNSET
    """The worst comes first."""
    trouble: str | UnsetType = UNSET
