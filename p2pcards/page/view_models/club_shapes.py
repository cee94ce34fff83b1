"""This module defines the view models of a club night that a player's own page has."""

from msgspec import Struct


class ClubLine(Struct):
    """A `ClubLine` is one line of a night's ranking."""

    place: int
    name: str
    points: str
    finalist: bool
    you: bool


class ClubMember(Struct):
    """A `ClubMember` is how a club night stands for one of its members."""

    club: str
    where: str
    """This is the headline, such as "Round 2, table 3"."""
    table: int
    """It is 0 for a member who has no table now."""
    is_over: bool
    standing: str | None
    leaders: list[ClubLine]
    """The member's own line comes last, if it is not among them."""
