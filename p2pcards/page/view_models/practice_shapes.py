"""This module defines the view models of lessons, practice and the rules' pictures."""

from typing import Literal

from msgspec import Struct

from p2pcards.cards import Card


class PicturePile(Struct):
    """A `PicturePile` is stacks of cards over a label. The cards of a stack lie on each other."""

    label: str
    stacks: list[list[Card]]


class Picture(Struct):
    """A `Picture` illustrates a game's rules."""

    after: int
    """So many paragraphs come before it."""
    caption: str
    piles: list[PicturePile]


class LessonListing(Struct):
    """A `LessonListing` is one line of a game's list of lessons."""

    name: str
    title: str
    about: str


class Preparing(Struct):
    """`Preparing` says that a practice is being set up. The page asks for each round of work."""

    kind: Literal["puzzle", "game"]
    rounds: int


class Guidance(Struct):
    """`Guidance` is where a lesson stands."""

    name: str
    done: float
    """This share of its steps lies behind."""
    is_reading: bool
    """The player has only to press Next."""
    move: str | None
    """The player is to make this move."""
    points_at: list[str]
    """These are cards, and classes of the board."""


class Practice(Struct):
    """A `Practice` is what the page needs beside the `Match`, when that is only practice."""

    kind: Literal["lesson", "puzzle", "game"]
    title: str
    origin: str | None
    """This says where the cards came from."""
    first_line: int
    """The list of moves starts here, since bots played a generated puzzle up to its start."""
    says: str | None
    slips: int
    """While `says` is about a wrong move, this counts the wrong moves."""
    pause: float | None
    """An automatic move is due, for which the page asks after so many seconds."""
    may_take_back: bool
    guidance: Guidance | None
    recap: str | None
    """This is for the ending."""
    is_solved: bool
