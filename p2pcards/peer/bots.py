"""This module seats a bot as a `Player` that never holds up the loop or moves illegally."""

import functools
import logging
import random
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Protocol, runtime_checkable

import trio

from p2pcards.bots import Bot, load
from p2pcards.bots.bench import Bench
from p2pcards.bots.built_in import bot_of, stand_in
from p2pcards.bots.outside import START_LIMIT, BotFault, Outside, StartTimeout, check
from p2pcards.bots.spec import BuiltIn, label, parse
from p2pcards.errors import P2PCardsError
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.peer.experts import Experts
from p2pcards.text import Text

MOST_FAULTS = 3
"""A bot may fail so often in one match.

One that hangs on every move would otherwise try the table's patience.
"""
SEARCHES_AT_ONCE = 2
"""More searches would be no faster, and would take the interpreter away from the network."""
LONGEST_STALL: float = 10
"""A check of a bot may hold the event loop up for so many seconds."""

_log = logging.getLogger("p2pcards")
_searches = trio.lowlevel.RunVar[trio.CapacityLimiter]("searches")
_experts = trio.lowlevel.RunVar[Experts | None]("experts", None)


class Player(Protocol):
    """A `Player` chooses a seat's moves without holding up the event loop."""

    async def choose(self, view: View) -> Move:
        """Return a legal move for the seat that is due.

        Calls come one at a time, and may be cancelled.
        """


@runtime_checkable
class Learner(Protocol):
    """A `Learner` is a player that may care how its match ended."""

    async def ended(self, view: View) -> None:
        """Take the final view. This is called once."""


@functools.cache
def check_bot(spec: str) -> None:
    """Raise a clear error now if `spec`, as given to ``--bot``, names no bot.

    For a Python bot the first call blocks while a child process loads it. On the event loop, one
    that loads slowly gets the benefit of the doubt, so a command checks before it starts the loop.
    """
    if trio.lowlevel.in_trio_run():
        with suppress(StartTimeout):
            check(spec, LONGEST_STALL)
    else:
        check(spec, START_LIMIT)


@asynccontextmanager
async def table_bench() -> AsyncIterator[Bench]:
    """Open the bench on which a table's bots wait between its matches."""
    bench = Bench(quiet=True)
    try:
        yield bench
    finally:
        if bench.has_bots:
            await _see_through(bench.close)


@asynccontextmanager
async def seated_bot(spec: str, bench: Bench | None = None) -> AsyncIterator[Player]:
    """Yield a player for one match. Only with a `bench` can its process outlive the match."""
    found = parse(spec)
    if isinstance(found, BuiltIn) and found.level.plays_as == "expert":
        async with _shared_experts() as experts:
            yield _BotPlayer(spec, bot_of(found.level, random.Random(), experts), experts.threads)
        return
    if isinstance(found, BuiltIn):
        threads = _search_threads() if found.level.plays_as == "search" else None
        yield _BotPlayer(spec, load(spec), threads)
        return
    bot = bench.take(spec) if bench else Outside(spec, quiet=True)
    try:
        yield _OutsidePlayer(spec, bot)
    finally:
        if not (bench and bench.keep(bot)):
            await _see_through(bot.close)


@asynccontextmanager
async def _shared_experts() -> AsyncIterator[Experts]:
    experts = _experts.get() or Experts()
    _experts.set(experts)
    experts.seats += 1
    try:
        yield experts
    finally:
        experts.seats -= 1
        if not experts.seats:
            _experts.set(None)
            await _see_through(experts.close)


async def _see_through(job: Callable[[], None]) -> None:
    # Limiters of its own, so that bots hanging at other tables can't keep it waiting.
    with trio.CancelScope(shield=True):
        await trio.to_thread.run_sync(job, limiter=trio.CapacityLimiter(1))


def _search_threads() -> trio.CapacityLimiter:
    try:
        return _searches.get()
    except LookupError:
        _searches.set(trio.CapacityLimiter(SEARCHES_AT_ONCE))
        return _searches.get()


class _BotPlayer:
    """A `_BotPlayer` asks a bot for each move, and has the greedy bot stand in when it fails."""

    def __init__(self, spec: str, bot: Bot, threads: trio.CapacityLimiter | None) -> None:
        self._name, self._bot, self._threads = label(spec), bot, threads
        self._faults = 0

    async def choose(self, view: View) -> Move:
        if self._faults < MOST_FAULTS:
            try:
                return view.checked(await self._ask(view))
            except StartTimeout as fault:
                self._faults = MOST_FAULTS  # The table must not wait so long again.
                self._report(fault.text)
            except BotFault as fault:
                self._report(fault.text)
            except Exception as error:  # Only its type: its words might name a hidden card.
                cause = type(error).__name__
                self._report(Text("The bot {name} failed ({cause}).", name=self._name, cause=cause))
        return stand_in(view, random.Random())

    async def _ask(self, view: View) -> Move | str:
        if self._threads is None:
            return self._bot.choose(view)
        return await trio.to_thread.run_sync(
            self._bot.choose, view, abandon_on_cancel=True, limiter=self._threads
        )

    def _report(self, fault: Text) -> None:
        self._faults += 1
        if self._faults < MOST_FAULTS:
            remedy = Text(
                "The greedy bot makes this move.",
                in_terminal="Run yours in {p2pcards} arena to see why.",
            )
        else:
            remedy = Text("The greedy bot plays the rest of this match.")
        _log.warning("%s %s", fault, remedy)


class _OutsidePlayer(_BotPlayer):
    """An `_OutsidePlayer` runs a bot in a child process, and can tell it how its match ended."""

    _bot: Outside

    def __init__(self, spec: str, bot: Outside) -> None:
        super().__init__(spec, bot, trio.CapacityLimiter(1))

    async def ended(self, view: View) -> None:
        if self._faults < MOST_FAULTS and self._bot.may_want_ending:
            try:
                await _see_through(functools.partial(self._bot.ended, view))
            except P2PCardsError as fault:
                _log.warning("%s %s", fault.text, Text("The match was over, so its result stands."))
