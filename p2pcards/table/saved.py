"""This module defines what a home keeps of a table for good: its results and its record."""

from collections.abc import Iterable

from p2pcards.audit.score import Played, Score, Tally
from p2pcards.members.people import Members
from p2pcards.table.frames import Closed, Secret
from p2pcards.wire import Bytes32, Count, Record, Word


class SavedResult(Record, frozen=True):
    """A `SavedResult` is one match's result as it is stored.

    `played` saves auditing the proof at every start.
    """

    match: Bytes32
    number: Count
    played: Played
    is_whole: bool
    """The home also has the match's transcript, up to this ending."""
    proof: bytes
    """The proof is an encoded transcript."""


class SavedEvening(Record, frozen=True):
    """A `SavedEvening` is the stored record of a table with an open line-up.

    A new field goes last.
    """

    game: Word
    matches: Count = 0
    score: tuple[Tally, ...] = ()
    """Only records from release 1.1 store these two. Others get them from the results."""
    secret: Secret = b""
    vouchers: tuple[Bytes32, ...] = ()
    """These hosts' word that two keys are one person's counts at this table."""
    closed: Closed | None = None


def score_of(results: Iterable[SavedResult], members: Members) -> Score:
    in_order = sorted(results, key=lambda result: (result.number, result.match))
    return Score((result.played for result in in_order), members)
