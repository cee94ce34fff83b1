"""One open page: it is sent each part of the picture that changes, and it sends orders."""

from contextlib import suppress
from typing import Any

import trio
from msgspec.structs import asdict
from starlette.websockets import WebSocket, WebSocketDisconnect

from p2pcards.errors import P2PCardsError
from p2pcards.net.tasks import first_of
from p2pcards.text import LANGUAGES, catalogue
from p2pcards.translator import Translator
from p2pcards.ui import phrases
from p2pcards.ui.web import lobby_picture, match_picture
from p2pcards.ui.web.desk import Desk
from p2pcards.ui.web.orders import read_order

_FRAME_SECONDS = 0.02
"""Changes come in bursts, and one picture does for a burst."""


class Tab:
    def __init__(self, desk: Desk, socket: WebSocket) -> None:
        self._desk, self._socket = desk, socket
        wanted = (tag[:2].lower() for tag in socket.query_params.get("languages", "").split(","))
        self._browser_language = next((code for code in wanted if code in LANGUAGES), "en")
        self._sending = trio.Lock()

    async def run(self) -> None:
        await self._socket.accept()
        with suppress(WebSocketDisconnect):
            await first_of(self._keep_showing, self._keep_obeying)

    async def _keep_showing(self) -> None:
        shown: dict[str, Any] = {}
        while True:
            change = self._desk.changed.next()
            picture = self._picture()
            if news := {k: part for k, part in picture.items() if shown.get(k, ...) != part}:
                await self._send(news)
            shown = picture
            await trio.sleep(_FRAME_SECONDS)
            with trio.move_on_after(1):  # The time waited grows without any signal.
                await change.wait()

    async def _keep_obeying(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            try:
                reply = await read_order(message.get("text") or "").carry_out(self._desk)
            except P2PCardsError as error:
                reply = {"refusal": self._translator()(error.text)}
            self._desk.changed.notify()
            if reply:
                await self._send(reply)

    async def _send(self, message: dict[str, Any]) -> None:
        async with self._sending:
            await self._socket.send_json(message)

    def _translator(self) -> Translator:
        settings, sitting = self._desk.settings, self._desk.sitting
        language = settings.language or self._browser_language
        if not (sitting and sitting.session):
            return Translator(language)
        numbered = settings.numbered_courts and sitting.session.charter.game == "daupun"
        return Translator(language, sitting.session.names, numbered)

    def _picture(self) -> dict[str, Any]:
        desk, tr = self._desk, self._translator()
        sitting = desk.sitting
        session = sitting and sitting.session
        namesakes = sitting.namesakes if sitting else []
        return {
            "language": tr.language,
            "catalogue": catalogue(tr.language),
            "name": desk.home.setting("name"),
            "settings": asdict(desk.settings),
            "games": lobby_picture.games(tr.language),
            "warnings": [tr(phrases.namesake_warning(name)) for name in namesakes],
            "lobby": None if sitting else lobby_picture.lobby(desk, tr),
            "room": lobby_picture.room(desk, tr) if sitting and not session else None,
            "match": session and match_picture.match(session, tr),
            "waited": int(session.waited) if session and session.awaited else 0,
        }
