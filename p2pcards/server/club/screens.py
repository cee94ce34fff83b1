"""This module serves one open screen of a club, on this machine or over the phone server."""

import hmac
import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import msgspec
import trio
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Route
from starlette.websockets import WebSocket

from p2pcards.errors import P2PCardsError
from p2pcards.names import unmarked
from p2pcards.net import limits
from p2pcards.net.errors import Violation
from p2pcards.net.link import Link
from p2pcards.net.tasks import first_of
from p2pcards.page.settings import Settings
from p2pcards.page.view_models import games_model, match_model
from p2pcards.page.view_models.shapes import ViewModel, json_values
from p2pcards.page.viewer import best_language, changed_parts
from p2pcards.server.assets import page_with
from p2pcards.server.club import models
from p2pcards.server.club.commands import Speak, read_command
from p2pcards.server.club.shapes import NightViewModel
from p2pcards.server.club.venue import Venue
from p2pcards.server.local.routes import page_routes
from p2pcards.server.tab import attend_tab, keep_showing
from p2pcards.translator import Translator
from p2pcards.wording.seat_names import shown_names

_QUIET = Settings(sound=False, pace="brisk")
_COMMAND_SECONDS = 0.1
"""One remote screen's commands are this far apart, since each redraws every screen."""


class ClubViewer:
    """A `ClubViewer` is the club's end of the room's screen, or of the organiser's."""

    def __init__(
        self, venue: Venue, languages: str, is_the_organiser: bool, is_local: bool = False
    ) -> None:
        self._venue, self._is_the_organiser, self._is_local = venue, is_the_organiser, is_local
        self._tr = Translator(best_language(languages), screen="page")
        self._shown: dict[str, Any] = {}

    def news(self) -> dict[str, Any]:
        venue, tr = self._venue, self._tr
        desk = models.desk(venue, self._is_local, tr) if self._is_the_organiser else None
        night = NightViewModel(models.night_view(venue, tr), desk)
        whole, shown = json_values(self._page()) | json_values(night), self._shown
        self._shown = whole
        return changed_parts(whole, shown)

    async def obey(self, message: str | bytes) -> dict[str, Any] | None:
        try:
            command = read_command(message, self._is_the_organiser)
            if isinstance(command, Speak):
                self._tr = replace(self._tr, language=command.language)
            else:
                self._venue.club.command(lambda: command.carry_out(self._venue))
        except P2PCardsError as error:
            return {"refusal": self._tr(error.text)}
        return None

    def _page(self) -> ViewModel:
        """Build what a board needs. The club has no seat, so its view is a spectator's."""
        tr, driver = self._tr, None if self._is_the_organiser else self._venue.club.featured_driver
        match = driver and driver.table.match
        if match:
            names = shown_names([unmarked(name) for name in match.charter.names], tr)
            tr = replace(tr, names=names, game=match.charter.game)
        games = games_model.games(tr.language)
        page = ViewModel(tr.language, tr.catalogue, "", "", None, _QUIET, games, [])
        if driver and match:
            page.match = match_model.view_model(match, driver.table, tr)
            page.match.ending = None
        return page


def local_site(venue: Venue, is_the_organiser: bool) -> Starlette:
    async def open_tab(socket: WebSocket) -> None:
        languages = socket.query_params.get("languages", "")
        with venue.screens.counted():
            viewer = ClubViewer(venue, languages, is_the_organiser, is_local=True)
            await attend_tab(viewer, venue.changed, socket)

    page = Route("/", HTMLResponse(page_with("club/main.js", "club/screens.css")), methods=["GET"])
    return Starlette(routes=page_routes(open_tab, [page]))


class RemoteScreens:
    """`RemoteScreens` serves the screens that come by the phone server. The secret says which."""

    def __init__(self, venue: Venue) -> None:
        self._venue, self._rooms = venue, 0

    async def attend(self, link: Link, holds_a_seat: Callable[[], None]) -> None:
        venue = self._venue
        try:
            with trio.fail_after(limits.HANDSHAKE_SECONDS):
                greeting = await link.receive_body()
            languages, spelled = msgspec.json.decode(greeting, type=tuple[str, str])
            secret = bytes.fromhex(spelled)
        except (ValueError, RecursionError):
            raise Violation("a frame is malformed") from None
        if secret and not hmac.compare_digest(secret, venue.secret):
            return await link.refuse("gone")
        own_hosts = {each.host for each in venue.club.peer.network.addresses}
        is_counted = not secret and link.address.host not in own_hosts
        if is_counted and self._rooms >= limits.SPECTATORS:
            return await link.refuse("full")
        holds_a_seat()
        self._rooms += is_counted
        try:
            with venue.screens.counted():
                return await self._show(ClubViewer(venue, languages, bool(secret)), link)
        finally:
            self._rooms -= is_counted

    async def _show(self, viewer: ClubViewer, link: Link) -> None:
        async def send(message: Mapping[str, Any]) -> None:
            await link.send_body(json.dumps(message).encode())

        async def keep_obeying() -> None:
            while True:
                if reply := await viewer.obey(await link.receive_body()):
                    await send(reply)
                self._venue.changed.notify()
                await trio.sleep(_COMMAND_SECONDS)

        await first_of(lambda: keep_showing(viewer, self._venue.changed, send), keep_obeying)
