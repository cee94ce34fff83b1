"""This module describes the club night that a laptop can run beside its own peer."""

from typing import Protocol

from msgspec import Struct

from p2pcards.table import Terms


class OwnClub(Struct):
    """An `OwnClub` is the club night that this laptop can run, or is running."""

    name: str
    is_starting: bool = False
    desk: str | None = None
    """This is the link to the organiser's screen, once the club is up."""
    room: str | None = None


class ClubOpener(Protocol):
    """A `ClubOpener` starts that night, and says how it stands."""

    view: OwnClub

    def open(self, name: str, terms: Terms, rounds: int, has_final: bool) -> None: ...
