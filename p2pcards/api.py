"""This module lets a program host, join and audit matches. See ``docs/python.md``."""

import logging
import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import trio

from p2pcards.audit.batch import judge_all
from p2pcards.bots import Bot
from p2pcards.bots.imported import ending_hook
from p2pcards.bots.wants import ENDING, WANTS, read_wants
from p2pcards.games.moves import Move
from p2pcards.games.registry import seat_count
from p2pcards.games.view import View
from p2pcards.peer import PeerOptions, TableOpener, hosting, joining, sit_down
from p2pcards.server.phones.inviter import inviter_at
from p2pcards.table import Match, SeatOptions, Table, Terms
from p2pcards.translator import numbered

__all__ = ["Result", "audit", "host", "join"]

_PathLike = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Result:
    """A `Result` says how one match ended, and which seat the caller's bot had in it."""

    match: str
    """This is the match's id, as `audit` gives it."""
    seat: int
    names: list[str]
    verdict: str
    """It is ``fair``, ``cheated``, or ``unfinished`` if a seal never came."""
    losers: list[int] | None
    transcript: Path | None
    """The transcript was written here, if `out` was given and could take it."""
    forfeit: list[int] | None = None
    """The others claim that these seats dropped out."""


async def host(
    game: str,
    *,
    bot: str | Bot,
    seats: int | None = None,
    options: Mapping[str, object] | None = None,
    games: int = 1,
    private: bool = False,
    home: _PathLike | None = None,
    name: str | None = None,
    interface: str | None = None,
    port: int | None = None,
    patience: float = math.inf,
    forfeit_after: float | None = None,
    out: _PathLike | None = None,
    task_status: trio.TaskStatus[str] = trio.TASK_STATUS_IGNORED,
) -> list[Result]:
    """Open a table, and play seat 0. Under ``nursery.start``, this reports the invite."""

    def announce(table: Table) -> None:
        assert table.hosted is not None
        task_status.started(table.hosted.invite.spelled())

    count = seat_count(game, seats, options)
    opener = hosting(Terms(game, count, options or {}, games, private=private))
    who = PeerOptions(_path(home), name, interface, port, _path(out))
    return await _play(opener, who, bot, patience, forfeit_after, announce)


async def join(
    table: str | None = None,
    *,
    bot: str | Bot,
    home: _PathLike | None = None,
    name: str | None = None,
    interface: str | None = None,
    port: int | None = None,
    patience: float = math.inf,
    forfeit_after: float | None = None,
    out: _PathLike | None = None,
) -> list[Result]:
    """Play at a table, named by invite, HOST:PORT, id or host; by default the one that is open."""
    who = PeerOptions(_path(home), name, interface, port, _path(out))
    return await _play(joining(table), who, bot, patience, forfeit_after, lambda _: None)


def audit(*files: _PathLike) -> list[dict[str, Any]]:
    """Return what ``p2pcards audit --json`` prints for these transcripts, in the same order."""
    return [findings.to_json() for findings in judge_all([Path(file) for file in files])]


class _InThread:
    """An `_InThread` runs the caller's bot on a worker thread, so that the table stays live."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._ended = ending_hook(bot) if ENDING in read_wants(getattr(bot, WANTS, ())) else None

    async def choose(self, view: View) -> Move:
        chosen = await trio.to_thread.run_sync(self._bot.choose, view, abandon_on_cancel=True)
        return view.checked(chosen)

    async def ended(self, view: View) -> None:
        if self._ended:
            await trio.to_thread.run_sync(self._ended, view)


def _path(given: _PathLike | None) -> Path | None:
    return None if given is None else Path(given)


async def _play(
    opener: TableOpener,
    who: PeerOptions,
    bot: str | Bot,
    patience: float,
    forfeit_after: float | None,
    seated: Callable[[Table], None],
) -> list[Result]:
    results: list[Result] = []

    def note(match: Match, transcript: Path | None) -> None:
        if match.seat is None:
            return  # We sat this match of the evening out.
        verdict, losers = match.standing[:2]
        if driver.unwritten and transcript is None:
            logging.getLogger("p2pcards").warning("%s", driver.unwritten)
        results.append(
            Result(
                match=match.id.hex(),
                seat=match.seat,
                names=numbered(match.charter.names),
                verdict=verdict,
                losers=None if losers is None else list(losers),
                transcript=transcript,
                forfeit=list(match.standing.forfeit.seats) if match.standing.forfeit else None,
            )
        )

    options = SeatOptions(
        bot=bot if isinstance(bot, str) else None, patience=patience, forfeit_after=forfeit_after
    )
    player = None if isinstance(bot, str) else _InThread(bot)
    async with sit_down(opener, who, options) as (peer, driver):
        driver.player = player
        driver.on_played = note
        seated(driver.table)
        async with inviter_at(peer, driver):
            await driver.run()
    return results
