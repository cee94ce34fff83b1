"""This module describes the app's way to a laptop's table, for its screen to show."""

from typing import Literal

from msgspec import Struct


class Joining(Struct):
    """`Joining` says how things stand with a scanned code. Its tables are the lobby's."""

    laptop: str
    """This is the laptop's key."""
    port: int
    page: str
    """This link opens the laptop's own page for phones."""
    state: Literal["calling", "no answer", "listed", "table gone"]
    lacking: list[str]
    """The app can't play these tables' games, or not by their rules."""
