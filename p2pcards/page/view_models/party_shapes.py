"""This module defines the view models of bots' levels, places, reactions and awards."""

from msgspec import Struct

from p2pcards.audit.awards import AwardKind
from p2pcards.bots.ladder import LevelName
from p2pcards.table import ReactionKind


class BotLevel(Struct):
    """A `BotLevel` is one step of the ladder of built-in bots."""

    name: LevelName
    number: int
    title: str
    """This is the name of its animal."""
    about: str


class Place(Struct):
    """A `Place` is where a seat has finished."""

    number: int
    words: str


class ReactionChoice(Struct):
    """A `ReactionChoice` is one of the reactions that a player can send."""

    kind: ReactionKind
    words: str


class Reaction(ReactionChoice):
    """A `Reaction` is one that a seat has just sent."""

    number: int
    seat: int


class Award(Struct):
    """An `Award` says who earned a title at a table, and how."""

    kind: AwardKind
    title: str
    names: list[str]
    why: str


class Awards(Struct):
    """`Awards` are handed out when a table closes, or the player leaves it."""

    heading: str
    awards: list[Award]
