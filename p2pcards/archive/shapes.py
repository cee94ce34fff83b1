"""This module defines the shape of what a page is told about past matches, reviews and files.

`npm run types` writes these classes, with their docstrings, into ``frontend/types.d.ts``.
"""

from collections.abc import Sequence

from msgspec import UNSET, Struct, UnsetType

from p2pcards.audit import verdict as audit
from p2pcards.audit.history import OwnOutcome
from p2pcards.cards import Card
from p2pcards.page.view_models.shapes import ScoreTable
from p2pcards.wording.review_words import Grade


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
    can_be_reviewed: bool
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


class TablePile(Struct):
    """A `TablePile` is some labelled stacks of cards on the table."""

    label: str
    stacks: Sequence[Sequence[Card]]


class HeldCards(Struct):
    """`HeldCards` are one seat's hand, as far as the player knew it."""

    name: str
    note: str
    cards: Sequence[Card]
    unknown: int


class Position(Struct):
    """A `Position` is all that the player could see before a move."""

    facts: Sequence[str]
    piles: list[TablePile]
    others: list[HeldCards]
    own: HeldCards


class NamedMove(Struct):
    """A `NamedMove` is a move in words, with the cards that it names."""

    words: str
    cards: list[Card]


class ReviewedMove(Struct):
    """A `ReviewedMove` is one of the player's choices, judged."""

    number: int
    """This counts all seats' moves, from 1."""
    position: Position
    played: NamedMove
    better: NamedMove | None
    reason: str | None
    chance: float
    after: float
    figures: str
    grade: Grade
    label: str
    """This is the grade in words."""


class ResultShare(Struct):
    """A `ResultShare` is how many points of the player's chance came from one source."""

    label: str
    points: int


class ReviewSummary(Struct):
    """A `ReviewSummary` is what can be said once every choice is judged."""

    headline: str
    result: int | None
    """This is 0 for a loss and otherwise 1, if the match was played to its end."""
    deal: str | None
    shares: list[ResultShare]
    notes: list[str]


class Review(Struct):
    """A `Review` is a match's review, as far as it has got."""

    about: str
    ranks: dict[str, str]
    progress: float
    choices: int | None
    """This is null while the match is being read."""
    moves: list[ReviewedMove]
    """The peer leaves out those that the page already has."""
    costliest: list[int]
    """These are places among all the moves, the worst first."""
    summary: ReviewSummary | None
