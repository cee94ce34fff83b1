"""This module defines the shape of what a page is told about people with several keys.

`npm run types` writes these classes, with their docstrings, into ``frontend/types.d.ts``.
"""

from msgspec import Struct


class EarlierPlayer(Struct):
    """An `EarlierPlayer` is somebody who has played here, and whose new key a newcomer may have."""

    name: str
    key: str
    record: str
    """This says how often they played, and when last."""


class ReturningPlayer(Struct):
    """A `ReturningPlayer` is a question for the host about a known name under a new key."""

    key: str
    question: str
    earlier: list[EarlierPlayer]


class ShownLink(Struct):
    """A `ShownLink` is one link between two keys."""

    id: str
    text: str
    detail: str
    may_undo: bool


class LinkNotice(Struct):
    """A `LinkNotice` is a banner about a link, or about a move that awaits the player's answer."""

    id: str
    text: str
    is_a_warning: bool = False


class OtherDevice(Struct):
    """An `OtherDevice` is another person's place at the table, or the player's own other device."""

    name: str
    key: str


class Members(Struct):
    """`Members` has all that the page shows of links between keys."""

    code: str
    """An old device needs this to name this one as its successor."""
    own_links: list[ShownLink]
    """The player can undo these, at a table or away from one."""
    table_links: list[ShownLink] = []
    returning: list[ReturningPlayer] = []
    notices: list[LinkNotice] = []
    offer: LinkNotice | None = None
    others: list[OtherDevice] = []


class EarlierPlayers(Struct):
    """`EarlierPlayers` answers the host's question of who one key could be, under any name."""

    of: str
    players: list[EarlierPlayer]
