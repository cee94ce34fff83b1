"""One open page: it is sent each part of the picture that changes, and it sends orders."""

from contextlib import suppress
from typing import Any

import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from p2pcards.errors import P2PCardsError
from p2pcards.net.tasks import first_of
from p2pcards.text import LANGUAGES
from p2pcards.translator import Translator
from p2pcards.ui.page.orders import read_order
from p2pcards.ui.page.picture import picture, translator
from p2pcards.ui.web.laptop import Laptop

_FRAME_SECONDS = 0.02
"""Changes come in bursts, and one picture does for a burst."""


class Tab:
    def __init__(self, laptop: Laptop, socket: WebSocket) -> None:
        self._laptop, self._socket = laptop, socket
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
            change = self._laptop.changed.next()
            whole = picture(self._laptop, self._translator())
            if news := {k: part for k, part in whole.items() if shown.get(k, ...) != part}:
                await self._send(news)
            shown = whole
            await trio.sleep(_FRAME_SECONDS)
            with trio.move_on_after(1):  # The time waited grows without any signal.
                await change.wait()

    async def _keep_obeying(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            try:
                reply = await read_order(message.get("text") or "").carry_out(self._laptop)
            except P2PCardsError as error:
                reply = {"refusal": self._translator()(error.text)}
            self._laptop.changed.notify()
            if reply:
                await self._send(reply)

    async def _send(self, message: dict[str, Any]) -> None:
        async with self._sending:
            await self._socket.send_json(message)

    def _translator(self) -> Translator:
        return translator(self._laptop, self._browser_language)
