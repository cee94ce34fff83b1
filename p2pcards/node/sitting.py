"""A stay at one table: the lobby, a match, and its rematches.

The terminal, the page, headless nodes and the Python API all drive this one object.
"""

import math
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import trio
from msgspec.structs import replace

from p2pcards.errors import P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.match.hands import warm_up
from p2pcards.net.tasks import Signal, background
from p2pcards.node.bots import check_bot, seated_bot
from p2pcards.node.finder import Found
from p2pcards.node.frames import TableInfo
from p2pcards.node.guest import Ticket, await_start, issue_ticket
from p2pcards.node.lobby import Lobby, Terms
from p2pcards.node.peer import Peer
from p2pcards.node.plan import Fixture
from p2pcards.node.players import Player
from p2pcards.node.session import Session
from p2pcards.store.database import StoreError
from p2pcards.store.transcript import check_folder

SEAL_SECONDS = 60.0
"""How long a finished game waits for missing seals. The match stays resumable after that."""
LINGER_SECONDS = 15.0
"""How long a sealed match waits to hear that everyone has the seals and openings."""
REMATCH_SECONDS = 120.0
"""How long a bot waits for people to ask for a rematch."""


@dataclass(frozen=True)
class Habits:
    """How our own seat behaves."""

    bot: str | None = None
    """Who plays it. With none, a person does, through `Session.play`."""
    delay: float = 0
    patience: float = math.inf
    """Seconds to wait for others before giving up."""
    out: Path | None = None
    """A folder for transcripts."""
    stay_for_rematch: bool = False
    waits_in_lobby: bool = False
    """For as long as it takes, whatever the `patience`."""
    player: Player | None = None
    """Plays our seat, in place of a `bot` that has a name."""


class Played(NamedTuple):
    """How one match went, as far as this peer saw."""

    match: bytes
    names: list[str]
    seat: int | None
    verdict: str
    losers: tuple[int, ...] | None
    transcript: Path | None


class OutOfPatience(P2PCardsError):
    pass


class Sitting:
    def __init__(self, peer: Peer, habits: Habits, changed: Signal | None = None) -> None:
        """Follow this with one of `host`, `join`, `watch` or `resume`, then `run`."""
        if habits.bot is not None:
            check_bot(habits.bot)
        if habits.out is not None:
            check_folder(habits.out)
        self.changed = Signal(changed)
        self.lobby: Lobby | None = None
        """Only the host has one, and only until the match starts."""
        self.session: Session | None = None
        self.namesakes: list[str] = []
        """Names at this table that our home knows under another key."""
        self.on_played: Callable[[Played], None] = lambda played: None
        self.can_spare_the_seat: Callable[[], bool] = lambda: True
        """If not, a bot doesn't wait to be asked for a rematch."""
        self._peer, self.habits = peer, habits
        self._shown: TableInfo | None = None
        self._entrance: Callable[[], Awaitable[Fixture]]

    @property
    def table(self) -> TableInfo | None:
        if self.session:
            return self.session.table_info()
        return self.lobby.info if self.lobby else self._shown

    # Ways in.

    def host(self, terms: Terms) -> "Sitting":
        peer = self._peer
        lobby = Lobby(terms, peer.home, peer.network, peer.name, self.habits.bot, peer.changed)
        self.lobby, self._entrance = lobby, lambda: self._keep_lobby(lobby)
        return self

    def join(self, found: Found) -> "Sitting":
        peer, bot = self._peer, self.habits.bot
        return self.resume(issue_ticket(peer.home, found.invite, found.info, peer.name, bot))

    def watch(self, found: Found) -> "Sitting":
        find_game(found.info.game, found.info.rules)
        return self.resume(Ticket(found.invite, found.info, None))

    def resume(self, place: Fixture | Ticket) -> "Sitting":
        """Take up a seat that we hold, in a match or still in a lobby."""

        async def enter() -> Fixture:
            if isinstance(place, Fixture):
                return place
            return await await_start(place, self._peer.home, self._peer.network, self._show)

        if isinstance(place, Ticket):
            self._show(place.shown)
        self._entrance = enter
        return self

    # Running.

    async def run(self) -> None:
        """Play every match. Cancel it to leave: an unfinished match stays resumable."""
        fixture: Fixture | None = None
        habits = self.habits
        warm_up()
        try:
            with trio.move_on_after(math.inf if habits.waits_in_lobby else habits.patience):
                fixture = await self._entrance()
            if fixture is None:
                raise OutOfPatience("The table did not fill in time. Try a longer --patience.")
            async with background() as nursery:
                earlier = trio.CancelScope()
                while fixture:
                    session = Session(fixture, self._peer.home, Signal(self.changed))
                    await session.load()
                    nursery.start_soon(self._keep_running, session, scope := trio.CancelScope())
                    nursery.start_soon(self._retire, earlier, session)
                    fixture, earlier = await self._see_out(session), scope
        finally:
            self._close_lobby()

    async def _keep_lobby(self, lobby: Lobby) -> Fixture:
        async def follow() -> None:
            while True:
                change = self._peer.changed.next()
                self._show(lobby.info)
                await change.wait()

        self._peer.lobbies[lobby.id] = lobby
        self._peer.changed.notify()
        async with background() as nursery:
            nursery.start_soon(follow)
            return await lobby.until_started()

    def _close_lobby(self) -> None:
        if self.lobby:
            self._peer.lobbies.pop(self.lobby.id, None)
            self.lobby = None
        self._peer.changed.notify()
        self.changed.notify()

    def _show(self, info: TableInfo) -> None:
        if info == self._shown:
            return
        self._shown = info
        for player in info.players:
            namesake = self._peer.home.standing(player.name, player.key) == "namesake"
            if namesake and player.name not in self.namesakes:
                self.namesakes.append(player.name)
        self.changed.notify()

    async def _keep_running(self, session: Session, scope: trio.CancelScope) -> None:
        peer, habits = self._peer, self.habits
        bots = {local.seat: local.bot for local in session.plan.local}
        if session.seat is not None and habits.bot:
            bots[session.seat] = habits.bot
        peer.sessions[session.referee.match] = self.session = session
        self._close_lobby()
        try:
            self._show(session.table_info())
            if session.seat is not None:
                peer.home.meet(session.charter.members)
            with scope:
                async with AsyncExitStack() as stack:
                    players = {
                        seat: await stack.enter_async_context(seated_bot(bot, habits.delay))
                        for seat, bot in bots.items()
                        if bot
                    }
                    if session.seat is not None and habits.player:
                        players[session.seat] = habits.player
                    await session.run(peer.network, players)
        finally:
            del peer.sessions[session.referee.match]
            peer.changed.notify()
            if session.seat in session.left_early and session.ledger.is_stored:
                with suppress(StoreError):
                    peer.home.close_match(session.referee.match)

    async def _retire(self, earlier: trio.CancelScope, session: Session) -> None:
        """A match stays up until every seat has entered the next, and so has all of it."""
        await session.changed.until(lambda: session.referee.step > 0)
        earlier.cancel()

    async def _see_out(self, session: Session) -> Fixture | None:
        """Wait for a match to end. Return the next one, if there is to be one."""
        home, referee, plan = self._peer.home, session.referee, session.plan
        more_planned = plan.number < plan.games
        try:
            await self._until_over(session, more_planned)
            if session.is_over:
                await self._linger(session, briefly=more_planned and not referee.evidence)
        finally:
            self._report(session)
        if not session.is_over:
            return None
        goes_on = session.ledger.verdict == "fair" and not session.left_early
        if not (goes_on and more_planned):
            home.close_match(referee.match)
            if not (self.habits.stay_for_rematch and await self._rematch_agreed(session, goes_on)):
                return None
        contacts = tuple(session.mesh.contacts)
        plan = replace(plan, number=plan.number + 1, losses=session.losses, contacts=contacts)
        fixture = Fixture(session.charter.rematch(referee.game, referee.head), plan)
        with home.transaction():
            home.close_match(referee.match)
            if plan.local and home.match(fixture.charter.id) is None:
                fixture.store(home)
        return fixture

    async def _until_over(self, session: Session, more_planned: bool) -> None:
        referee = session.referee
        while not session.is_over:
            limit = self.habits.patience if session.remote & set(session.awaited) else math.inf
            only_seals_left = referee.current is None and not more_planned
            if only_seals_left:
                limit = min(limit, SEAL_SECONDS)
            state = len(referee.record), session.awaited
            with trio.move_on_after(limit) as wait:
                await session.changed.until(
                    lambda: state != (len(referee.record), session.awaited)  # noqa: B023
                )
            if wait.cancelled_caught:
                if only_seals_left:
                    return
                raise OutOfPatience(
                    "Stopped waiting for {names}. Go on later with: p2pcards resume",
                    names=", ".join(session.names[seat] for seat in session.awaited),
                )

    async def _linger(self, session: Session, briefly: bool) -> None:
        def settled() -> bool:
            owed = session.remote - session.left_early - session.referee.evidence.keys()
            needless = briefly or session.seat is None
            return session.ledger.is_complete and (needless or session.mesh.has_delivered_to(owed))

        with trio.move_on_after(LINGER_SECONDS):
            await session.changed.until(settled)

    async def _rematch_agreed(self, session: Session, possible: bool) -> bool:
        want, everyone = session.ledger.want_rematch, set(range(len(session.names)))
        if self.habits.bot:
            with trio.move_on_after(REMATCH_SECONDS if possible else 0):
                await session.changed.until(
                    lambda: (
                        want or session.mesh.reachable != everyone or not self.can_spare_the_seat()
                    )
                )
                if want:
                    session.ask_rematch()
                    await session.changed.until(lambda: want == everyone)
        else:
            await session.changed.until(lambda: possible and want == everyone)
        return possible and want == everyone

    def _report(self, session: Session) -> None:
        path, verdict = None, session.ledger.verdict
        with suppress(StoreError):  # If the disk is failing, that error is already on its way.
            session.ledger.commit()
        if self.habits.out:
            transcript = session.transcript()
            path = transcript.write(self.habits.out / transcript.file_name)
        match, result = session.referee.match, session.referee.result
        self.on_played(Played(match, session.names, session.seat, verdict, result, path))
