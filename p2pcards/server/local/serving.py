"""This module serves a page on loopback, behind a secret path."""

import logging
import webbrowser
from typing import NamedTuple

import trio
from hypercorn.config import Config
from hypercorn.trio import serve
from starlette.types import ASGIApp

from p2pcards.page.commands.decoder import MAX_COMMAND
from p2pcards.server.local.guard import Guard


class LocalPage(NamedTuple):
    """A `LocalPage` is one that is being served to this machine alone."""

    origin: str
    guard: Guard

    @property
    def link(self) -> str:
        return self.origin + self.guard.path

    async def open_in_a_browser(self) -> None:
        link = self.origin + self.guard.path_for_one_use()
        await trio.to_thread.run_sync(webbrowser.open, link, abandon_on_cancel=True)


async def serve_locally(app: ASGIApp, nursery: trio.Nursery) -> LocalPage:
    config, guard = Config(), Guard(app)
    config.bind = ["127.0.0.1:0"]
    config.websocket_max_message_size = MAX_COMMAND
    config.errorlog = logging.getLogger("p2pcards.web")
    config.errorlog.setLevel(logging.WARNING)
    [origin] = await nursery.start(serve, guard, config)
    return LocalPage(origin, guard)
