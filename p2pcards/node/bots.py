"""Seats a bot as a `Player`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from p2pcards.bots import Bot, load
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.node.players import Player


def check_bot(spec: str) -> None:
    """Raise a clear error now if `spec`, as given to ``--bot``, names no bot."""
    load(spec)


@asynccontextmanager
async def seated_bot(spec: str, delay: float = 0) -> AsyncIterator[Player]:
    """A player for one match. It waits `delay` seconds before each move."""
    yield _BotPlayer(load(spec), delay)


class _BotPlayer:
    def __init__(self, bot: Bot, delay: float) -> None:
        self._bot, self._delay = bot, delay

    async def choose(self, view: View) -> Move:
        await trio.sleep(self._delay)
        return view._checked(self._bot.choose(view))
