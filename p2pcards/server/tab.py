"""This module keeps one open page up to date, and carries out its commands."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import trio
from starlette.websockets import WebSocket, WebSocketDisconnect

from p2pcards.net.tasks import first_of
from p2pcards.page.viewer import Viewer
from p2pcards.server.laptop import Laptop

_FRAME_SECONDS = 0.02
"""Changes come in bursts, and one view model does for a burst."""


async def keep_showing(
    viewer: Viewer, laptop: Laptop, send: Callable[[dict[str, Any]], Awaitable[None]]
) -> None:
    while True:
        change = laptop.changed.next()
        if news := viewer.news():
            await send(news)
        await trio.sleep(_FRAME_SECONDS)
        with trio.move_on_after(1):  # The time waited grows without any signal.
            await change.wait()


async def attend_tab(laptop: Laptop, socket: WebSocket) -> None:
    viewer, sending = Viewer(laptop, socket.query_params.get("languages", "")), trio.Lock()

    async def send(message: dict[str, Any]) -> None:
        async with sending:
            await socket.send_json(message)

    async def keep_obeying() -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            reply = await viewer.obey(message.get("text") or "")
            laptop.changed.notify()
            if reply:
                await send(reply)

    await socket.accept()
    with suppress(WebSocketDisconnect):
        await first_of(lambda: keep_showing(viewer, laptop, send), keep_obeying)
