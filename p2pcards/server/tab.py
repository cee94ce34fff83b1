"""This module keeps one open page up to date, and carries out its commands."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Protocol

import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from p2pcards.net.tasks import Signal, first_of

_FRAME_SECONDS = 0.02
"""Changes come in bursts, and one view model does for a burst."""


class Viewer(Protocol):
    """A `Viewer` is our end of one open page: a player's, or a club's."""

    def news(self) -> dict[str, Any]: ...

    async def obey(self, message: str | bytes) -> dict[str, Any] | None: ...


async def keep_showing(
    viewer: Viewer, changed: Signal, send: Callable[[dict[str, Any]], Awaitable[None]]
) -> None:
    while True:
        change = changed.next()
        if news := viewer.news():
            await send(news)
        await trio.sleep(_FRAME_SECONDS)
        with trio.move_on_after(1):  # The time waited grows without any signal.
            await change.wait()


async def attend_tab(viewer: Viewer, changed: Signal, socket: WebSocket) -> None:
    sending = trio.Lock()

    async def send(message: dict[str, Any]) -> None:
        async with sending:
            await socket.send_json(message)

    async def keep_obeying() -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            reply = await viewer.obey(message.get("text") or "")
            changed.notify()
            if reply:
                await send(reply)

    await socket.accept()
    with suppress(WebSocketDisconnect):
        await first_of(lambda: keep_showing(viewer, changed, send), keep_obeying)
