"""This module runs each `Table` on trio, and keeps track of those that are running."""

import os
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import trio

from p2pcards.bots.bench import Bench
from p2pcards.bots.wants import final_view
from p2pcards.errors import P2PCardsError
from p2pcards.match.charter import Charter
from p2pcards.match.hands import warm_up
from p2pcards.match.standing import Standing
from p2pcards.net.network import Network
from p2pcards.net.tasks import Signal, background
from p2pcards.peer.bots import Learner, Player, seated_bot, table_bench
from p2pcards.peer.links import Links
from p2pcards.peer.second_core import use_a_second_core
from p2pcards.persistence.storage import load, store
from p2pcards.store.home import Home
from p2pcards.store.link_files import write_link
from p2pcards.store.transcript import Transcript
from p2pcards.table import Match, Role, State, Table, TableInfo
from p2pcards.table.outputs import (
    Action,
    Dial,
    Fetched,
    HangUp,
    Linked,
    Load,
    LoadResults,
    Report,
    Send,
    Store,
)

_GOODBYE_SECONDS = 1.5


class TableDriver:
    """A `TableDriver` gives one `Table` the time, its links and the home, and plays its bots."""

    def __init__(
        self, table: Table, home: Home, network: Network, out: Path | None, running: "RunningTables"
    ) -> None:
        self.table = table
        self.changed = Signal()
        """This tells screens that anything about the table may have changed."""
        self.player: Player | None = None
        """This plays the user's seat, in place of a bot that has a name."""
        self.unwritten: P2PCardsError | None = None
        """This error kept a transcript from the folder `out`. The home has it, so play goes on."""
        self.on_played: Callable[[Match, Path | None], None] = lambda match, transcript: None
        self.on_fetched: Callable[[Charter, Standing, Path | None], None] = lambda *_: None
        """This is called for a match of ours that we missed, once we have its transcript."""
        self.links = Links(table, network, self._after_input)
        self._home, self._network, self._running = home, network, running
        self._out = out
        self._woken = Signal()
        table.on_command(self._woken.notify)

    @property
    def home(self) -> Home:
        return self._home

    async def run(self) -> None:
        """Play every match. Cancel it to leave: an unfinished match stays resumable."""
        warm_up()
        use_a_second_core()
        self._announce()
        try:
            async with background() as self._nursery:
                self._nursery.start_soon(self._follow_network)
                self._nursery.start_soon(self._seat_players)
                try:
                    await self._drive()
                finally:
                    await self._wind_up()
        finally:
            self._running.remove(self)
            self.changed.notify()
        if self.table.error:
            raise self.table.error

    def leave_at_once(self) -> None:
        """When this returns, the table has stored all that it ever will."""
        self.table.leave()
        while not self.table.is_done:
            self._step()
        self._announce()

    async def _drive(self) -> None:
        table = self.table
        while not table.is_done:
            woken = self._woken.next()
            actions = self._step()
            if table.has_held_back:
                continue  # What waited for the store goes out at once.
            self._announce()
            if actions:
                await self.links.flush()
            else:
                with trio.move_on_at(table.wake_at):
                    await woken.wait()
                await trio.lowlevel.checkpoint()  # Screens that the same input woke go first.

    async def _wind_up(self) -> None:
        """Even when cancelled, store what is left to store, and say goodbye."""
        try:
            self.leave_at_once()
            with trio.move_on_after(_GOODBYE_SECONDS, shield=True):
                await self.links.until_none_left()
        finally:
            self.links.cut_all()

    def _step(self) -> list[Action]:
        try:
            actions = self.table.advance(trio.current_time())
            for action in actions:
                self._carry_out(action)
        except BaseException as error:  # Whatever cut a write short, `run` raises it in the end.
            self._fail(error)
            return []
        return actions

    def _carry_out(self, action: Action) -> None:
        match action:
            case Store(writes):
                store(self._home, *writes)
                self.table.stored()
            case Load() | LoadResults():
                if isinstance(action, Load) and action.in_order_to_run:
                    self._running.claim(action.match, self)
                load(self._home, action)
            case Dial():
                self.links.dial(action, self._nursery)
            case Send():
                self.links.send(action)
            case HangUp():
                self.links.hang_up(action)
            case Report():
                played = self.table.reported(action)
                self.on_played(played, self._write(played.transcript()))
            case Fetched(transcript, standing):
                self.on_fetched(transcript.charter, standing, self._write(transcript))
            case Linked(link) if self._out:
                with suppress(P2PCardsError):  # The home has it, and the next transcript will tell.
                    write_link(link, self._out)

    def _write(self, transcript: Transcript) -> Path | None:
        path = self._out and self._out / transcript.file_name
        # A background match is not the one that the folder was named for, unless it is there.
        if path and (os.path.exists(path) or self.table.options.role is not Role.BACKGROUND):
            try:
                return transcript.write(path)
            except P2PCardsError as error:
                self.unwritten = error
        return None

    def _after_input(self, fault: Exception | None) -> None:
        if fault:
            self._fail(fault)
        self._woken.notify()
        if self.table.match and not self.table.match.log.is_committed:
            self.changed.notify()  # What has come is checked, so screens needn't wait for the disk.

    def _fail(self, error: BaseException) -> None:
        self.table.fail(error)
        self.links.cut_all()
        self._woken.notify()

    def _announce(self) -> None:
        self.changed.notify()
        self._running.note(self)

    async def _follow_network(self) -> None:
        change = self._network.changed.next()
        while True:
            await change.wait()
            change = self._network.changed.next()
            self.table.network_changed(self._network.addresses)
            self._woken.notify()

    async def _seat_players(self) -> None:
        """Each match gets fresh bots, but for those that have asked to be kept."""
        async with table_bench() as bench:
            while True:
                await self.changed.until(lambda: self.table.match)
                assert self.table.match is not None
                await self._seat_players_of(self.table.match, bench)

    async def _seat_players_of(self, match: Match, bench: Bench) -> None:
        async with AsyncExitStack() as stack, background() as playing:
            players = {
                seat: await stack.enter_async_context(seated_bot(bot, bench))
                for seat, bot in self._bots_of(match).items()
            }
            if self.player and match.seat is not None:
                players[match.seat] = self.player
            for seat, player in players.items():
                playing.start_soon(self._play_for, match, seat, player, player is not self.player)
                if isinstance(player, Learner):
                    playing.start_soon(self._tell_ending, match, seat, player)
            await self._until_replaced(match)

    async def _tell_ending(self, match: Match, seat: int, player: Learner) -> None:
        try:
            await self.changed.until(lambda: match.is_over)
        finally:
            if match.is_over:  # The table may have closed, or dealt again, in the same instant.
                with trio.CancelScope(shield=True):
                    await player.ended(final_view(match.view_of(seat), match.standing.losers))

    async def _until_replaced(self, match: Match) -> None:
        await self.changed.until(lambda: self.table.match is not match)

    def _bots_of(self, match: Match) -> dict[int, str]:
        bots = {own.seat: own.bot for own in match.setup.own_seats if own.bot}
        if match.seat is not None and self.table.options.bot:
            bots[match.seat] = self.table.options.bot
        if match.seat is not None and self.player:
            bots.pop(match.seat, None)
        return bots

    async def _play_for(self, match: Match, seat: int, player: Player, paced: bool) -> None:
        while True:
            await self.changed.until(lambda: match.must_move(seat))
            step = match.referee.step
            if paced:
                await trio.sleep(self.table.options.bot_delay)
            if step != match.referee.step or not match.must_move(seat):
                continue  # The user has moved meanwhile, or resigned.
            move = await player.choose(match.view_of(seat))
            if step == match.referee.step and match.must_move(seat):
                match.play(move, seat)


class RunningTables:
    """`RunningTables` holds the tables that one peer runs. No two may ever run the same match."""

    def __init__(self) -> None:
        self.changed = Signal()
        """Something that other peers can see of our tables has changed."""
        self.one_closed = Signal()
        """A table has closed, or has put a match away."""
        self._seen: dict[TableDriver, tuple[State, TableInfo | None, list[Match]]] = {}

    def __iter__(self) -> Iterator[TableDriver]:
        return iter(list(self._seen))

    def note(self, driver: TableDriver) -> None:
        """Note how a table stands. Its driver calls this when it starts, and after each step."""
        table = driver.table
        seen = table.state, table.session.info if table.session else None, table.live_matches
        if (before := self._seen.get(driver)) != seen:
            self._seen[driver] = seen
            if before and any(match not in table.live_matches for match in before[2]):
                self.one_closed.notify()
            self.changed.notify()

    def remove(self, driver: TableDriver) -> None:
        del self._seen[driver]
        self.changed.notify()
        self.one_closed.notify()

    def is_in_play(self, match: bytes) -> bool:
        return any(driver.table.holds(match) for driver in self)

    def claim(self, match: bytes, newcomer: TableDriver) -> None:
        """Claim a match before reading it from the home.

        A table that runs it in the background gives way, having stored all that it has.
        """
        for other in self:
            if other is not newcomer and other.table.holds(match):
                if other.table.options.role is not Role.BACKGROUND:
                    raise P2PCardsError("That match is already being played here.")
                other.leave_at_once()
