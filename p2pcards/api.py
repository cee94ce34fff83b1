"""Host, join and audit from a program. See ``docs/python.md``."""

import math
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import trio

from p2pcards.audit.batch import judge_all
from p2pcards.bots import Bot
from p2pcards.games.moves import Move
from p2pcards.games.registry import seat_count
from p2pcards.games.view import View
from p2pcards.node.entrances import Entrance, Presence, hosting, joining
from p2pcards.node.lobby import Terms
from p2pcards.node.sitting import Habits, Played, Sitting

__all__ = ["Result", "audit", "host", "join"]

_PathLike = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class Result:
    """How one match ended."""

    match: str
    """Its id, as `audit` gives it."""
    seat: int
    names: list[str]
    verdict: str
    """``fair``, ``cheated``, or ``unfinished`` if a seal never came."""
    losers: list[int] | None
    transcript: Path | None
    """Where it was written, if `out` was given."""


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
    out: _PathLike | None = None,
    task_status: trio.TaskStatus[str] = trio.TASK_STATUS_IGNORED,
) -> list[Result]:
    """Open a table, and play seat 0. Under ``nursery.start``, this reports the invite."""

    def announce(sitting: Sitting) -> None:
        assert sitting.lobby is not None
        task_status.started(sitting.lobby.invite.spelled())

    entrance = hosting(Terms(game, seat_count(game, seats), options or {}, games, private=private))
    presence = Presence(_path(home), name, interface, port)
    return await _play(entrance, presence, _habits(bot, patience, out), announce)


async def join(
    table: str | None = None,
    *,
    bot: str | Bot,
    home: _PathLike | None = None,
    name: str | None = None,
    interface: str | None = None,
    port: int | None = None,
    patience: float = math.inf,
    out: _PathLike | None = None,
) -> list[Result]:
    """Play at a table, named by invite, HOST:PORT, id or host; by default the one that is open."""
    presence = Presence(_path(home), name, interface, port)
    return await _play(joining(table), presence, _habits(bot, patience, out), lambda _: None)


def audit(*files: _PathLike) -> list[dict[str, Any]]:
    """What ``p2pcards audit --json`` prints for these transcripts, in the same order."""
    return [findings.to_json() for findings in judge_all([Path(file) for file in files])]


class _InThread:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    async def choose(self, view: View) -> Move:
        chosen = await trio.to_thread.run_sync(self._bot.choose, view, abandon_on_cancel=True)
        return view._checked(chosen)


def _path(given: _PathLike | None) -> Path | None:
    return None if given is None else Path(given)


def _habits(bot: str | Bot, patience: float, out: _PathLike | None) -> Habits:
    if isinstance(bot, str):
        return Habits(bot, patience=patience, out=_path(out))
    return Habits(patience=patience, out=_path(out), player=_InThread(bot))


async def _play(
    entrance: Entrance, presence: Presence, habits: Habits, seated: Callable[[Sitting], None]
) -> list[Result]:
    results = []

    def note(played: Played) -> None:
        assert played.seat is not None
        results.append(
            Result(
                match=played.match.hex(),
                seat=played.seat,
                names=played.names,
                verdict=played.verdict,
                losers=None if played.losers is None else list(played.losers),
                transcript=played.transcript,
            )
        )

    async with entrance(presence, habits) as sitting:
        sitting.on_played = note
        seated(sitting)
        await sitting.run()
    return results
