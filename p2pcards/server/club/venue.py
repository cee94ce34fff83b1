"""This module holds what a club's screens share besides the night: their links, and the export."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import trio

from p2pcards.club.service import Club
from p2pcards.errors import P2PCardsError
from p2pcards.page.invitation import Invitation, PhoneAddress
from p2pcards.server.phones import home_secrets
from p2pcards.server.phones.server import PhoneServer
from p2pcards.server.phones.usage import Usage
from p2pcards.store.home import Home
from p2pcards.text import Text

_SITE = "site"
"""The export goes in this folder of the club's home."""


class Venue:
    """A `Venue` is a running club, with the ways in which members and the organiser reach it."""

    def __init__(self, club: Club, phones: PhoneServer, nursery: trio.Nursery) -> None:
        self.club, self.changed = club, club.changed
        self.secret = home_secrets.organisers_secret(club.home.identity, club.night.opened.table)
        """Whoever has this is the organiser. It lasts for the night, through any restart."""
        self.local_room_link = ""
        self.screens = Usage()
        self.export: Text | None = None
        """This says how the last export went."""
        self.is_exporting = False
        self.must_stop = trio.Event()
        self._phones, self._nursery = phones, nursery

    @property
    def invitation(self) -> Invitation:
        if not self._phones.is_open:
            return Invitation([], [], [])
        return self._phones.invitation(self.club.night.opened.table)

    @property
    def organisers_way(self) -> PhoneAddress | None:
        ways = self._phones.invitation(self.club.night.opened.table, self.secret, "/club").ways
        return ways[0] if ways else None

    @property
    def room_link(self) -> str:
        """The phone server's link suits a television too, and outlasts a restart."""
        ways = self.invitation.ways
        return f"http://{ways[0].address}/club" if ways else self.local_room_link

    def start_export(self, language: str) -> None:
        season, home = self.club.peer.out, self.club.home.folder
        if season and home and not self.is_exporting:
            self.is_exporting, self.export = True, None
            self.club.file_everything()
            self._nursery.start_soon(self._export, partial(_write_site, season, home, language))

    async def _export(self, write: Callable[[], Path]) -> None:
        try:
            site = await trio.to_thread.run_sync(write, abandon_on_cancel=True)
            self.export = Text("The site is in {path}.", path=str(site))
        except P2PCardsError as error:
            self.export = error.text
        self.is_exporting = False
        self.changed.notify()


def _write_site(files: Path, folder: Path, language: str) -> Path:
    from p2pcards.club.ledger import CACHE_NAME  # These are slow to import.
    from p2pcards.club.season import read_season
    from p2pcards.report.site import export_site

    cache = folder / CACHE_NAME
    with Home.peek(folder) as home, read_season([files], home, cache=cache) as season:
        return export_site(season, folder / _SITE, language).front_page.parent
