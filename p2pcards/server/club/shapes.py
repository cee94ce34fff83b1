"""This module defines the view models of the room's screen and the organiser's."""

from typing import Literal

from msgspec import Struct

from p2pcards.club.director import TableState
from p2pcards.page.view_models.shapes import PhoneAddress


class NightPlayer(Struct):
    """A `NightPlayer` is somebody who has checked in, or is waiting to."""

    key: str
    name: str
    bot: bool = False
    away: bool = False
    place: int | None = None
    """This is their place in their table's match, once that has a result."""


class NightTable(Struct):
    """A `NightTable` is one table of the present round."""

    number: int
    state: TableState
    players: list[NightPlayer]


class NightRow(Struct):
    """A `NightRow` is one line of the ranking."""

    key: str
    place: int
    name: str
    points: str
    finalist: bool
    out: bool


class NightView(Struct):
    """A `NightView` is all that the room sees."""

    name: str
    rules: str
    heading: str
    round: int
    is_final: bool
    is_over: bool
    checked_in: list[NightPlayer]
    tables: list[NightTable]
    byes: list[NightPlayer]
    ranking: list[NightRow]
    """This is empty until a match has a result."""
    champions: list[str]
    way: PhoneAddress | None
    """Members scan this."""
    command: str | None
    """A laptop joins with this."""
    featured: int | None


class DeskTable(Struct):
    """A `DeskTable` says what the organiser may do at one of the `NightView`'s tables."""

    deals: int
    is_held: bool
    may_change: bool
    may_replay: bool
    has_room: bool
    can_be_dealt: bool


class DeskPlayer(NightPlayer):
    """A `DeskPlayer` is a player as the organiser's list has them."""

    status: Literal["in", "at the door", "left", "absent", "dropped"] = "in"
    table: int | None = None
    """It is 0 for a bye."""
    may_move: bool = False
    partners: list[str] = []


class DeskReturner(Struct):
    """A `DeskReturner` is a new key under a name that the club knows by another."""

    question: str
    old: str
    new: str


class DeskLink(Struct):
    """A `DeskLink` is a confirmed new key of somebody here, which can be undone."""

    id: str
    name: str


class Desk(Struct):
    """A `Desk` is what only the organiser sees."""

    is_started: bool
    next_round: str | None
    """This labels the button that pairs another round, if there is one."""
    unfinished: list[int]
    """These tables have no result yet."""
    runs_itself: str | None
    door_is_open: bool
    tables: dict[int, DeskTable]
    new_table: int
    """A table that the organiser opens gets this number."""
    players: list[DeskPlayer]
    returning: list[DeskReturner]
    links: list[DeskLink]
    team_size: int
    levels: list[tuple[str, str]]
    """These are the bots' levels, each with its title."""
    may_feature: bool
    changes: list[str]
    scoring: str
    warnings: list[str]
    room: str | None
    """This is the link to the room's screen."""
    phone: PhoneAddress | None
    """This is the organiser's secret link. Only the laptop's own desk has it."""
    export: str | None
    is_exporting: bool


class NightViewModel(Struct):
    """A `NightViewModel` is what a club's screen has besides a page's own `ViewModel`."""

    night: NightView
    desk: Desk | None
