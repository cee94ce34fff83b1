"""This module defines what a club tells each member, and how its charters are numbered."""

from typing import Annotated, Literal

import msgspec

from p2pcards.match.charter import MAX_SEATS
from p2pcards.text.safety import MAX_NAME, is_plain
from p2pcards.wire import Count, Record, Word

MOST_MEMBERS = 200
MOST_ROUNDS = 50
MOST_DEALS = 99
"""One table may be dealt so often in one round."""
LEADERS = MAX_SEATS

Stage = Literal["at the door", "waiting", "bye", "seated", "playing", "played", "void", "dropped"]
"""A member has no table in the first three stages, and in the last."""


def match_number(round_number: int, table: int, deal: int) -> int:
    """Number a charter, so that its players sign which round, table and deal it is."""
    return 100_000 * round_number + 100 * table + deal


def round_of(number: int) -> int:
    return number // 100_000


class RankedName(Record, frozen=True):
    """A `RankedName` is one line of a night's ranking."""

    place: Count
    name: Word
    hundredths: Count
    """These are the points, in hundredths."""
    is_a_finalist: bool = False

    def __post_init__(self) -> None:
        if not is_plain(self.name, MAX_NAME):
            raise ValueError("not plain text")


class ClubNotice(Record, frozen=True):
    """A `ClubNotice` is the part of a lobby in which a club says how the night stands for us."""

    rounds: Count
    round: Count = 0
    is_final: bool = False
    is_over: bool = False
    ranked: Count = 0
    """So many are in the ranking."""
    leaders: Annotated[tuple[RankedName, ...], msgspec.Meta(max_length=LEADERS)] = ()
    stage: Stage = "at the door"
    table: Count = 0
    own: RankedName | None = None

    @property
    def lines(self) -> list[RankedName]:
        """These are the leaders' lines, and then our own if it is not among them."""
        own = [self.own] if self.own and self.leaders and self.own not in self.leaders else []
        return [*self.leaders, *own]

    @property
    def champions(self) -> list[str]:
        """There are several if they won as a team."""
        return [each.name for each in self.leaders if self.is_over and each.place == 1]
