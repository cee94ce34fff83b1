"""This module starts a club with all its servers, for the command and for the lobby alike."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple

from p2pcards.club.service import Club, ClubSettings
from p2pcards.net.addresses import DEFAULT_PORT
from p2pcards.net.tasks import background
from p2pcards.peer import PeerOptions, open_peer
from p2pcards.server.club.screens import RemoteScreens, local_site
from p2pcards.server.club.venue import Venue
from p2pcards.server.local.serving import LocalPage, serve_locally
from p2pcards.server.phones.inviter import Inviter
from p2pcards.server.phones.server import phone_server_of
from p2pcards.store.home import Home

_SEASON = "season"
_PORT = "club's port"
_DEFAULT_NAME = "Card club"


class RunningClub(NamedTuple):
    """A `RunningClub` is a venue that is up, with the organiser's page on this machine."""

    venue: Venue
    desk: LocalPage


@asynccontextmanager
async def running_club(
    home: Home, who: PeerOptions, settings: ClubSettings, phones: bool = True
) -> AsyncIterator[RunningClub]:
    """Run a night until the block ends. It gives members a moment to see how it stands then."""
    assert home.folder is not None
    name = who.name or (None if home.setting("name") else _DEFAULT_NAME)
    who = replace(who, name=name, out=who.out or home.folder / _SEASON)
    # Members look for a club that has restarted where they last saw it.
    port = last if isinstance(last := home.setting(_PORT), int) else DEFAULT_PORT
    async with (
        open_peer(home, who, needs_network=False, preferred_port=port) as peer,
        phone_server_of(peer) as server,
        background() as nursery,
    ):
        for address in peer.network.addresses[:1]:
            home.set(_PORT, address.port)
        club = Club(peer, settings)
        await nursery.start(club.run)
        venue = Venue(club, server, nursery)
        server.attend_club_screen, server.changed.parent = RemoteScreens(venue).attend, club.changed
        if phones:
            Inviter(home, server, nursery).attend(club.driver, asked=True)
        venue.local_room_link = (await serve_locally(local_site(venue, False), nursery)).link
        yield RunningClub(venue, await serve_locally(local_site(venue, True), nursery))
        await club.see_off()
        await server.see_off()
