"""This module keeps a node alive while another program has its database locked."""

import logging
from collections.abc import Awaitable, Callable
from pathlib import Path

import trio

from p2pcards.store.database import DatabaseLocked
from p2pcards.store.home import Home
from p2pcards.text import Text

_RETRY_SECONDS = 5

log = logging.getLogger("p2pcards")


async def outlasting_locks(folder: Path | None, serve: Callable[[Home], Awaitable[None]]) -> None:
    """Serve from this home, and start again after each lock, as a backup or a viewer may take.

    Nothing is sent before it is stored, so each start resumes the matches as after any stop.
    """
    has_warned = False
    while True:
        try:
            with Home.open(folder) as home:
                with home.transaction():  # Opening may only read, which a lock can allow.
                    has_warned = False
                return await serve(home)
        except DatabaseLocked as error:
            if not has_warned:
                log.warning("%s %s", error.what, Text("The node goes on once it is free."))
            has_warned = True
        await trio.sleep(_RETRY_SECONDS)
