"""A headless node: it keeps tables open, joins others, and goes on for as long as it is left."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.net.tasks import Signal, background
from p2pcards.node import status
from p2pcards.node.config import Hosting, NodeConfig
from p2pcards.node.finder import Finder, Found
from p2pcards.node.guest import stored_tickets
from p2pcards.node.peer import Peer
from p2pcards.node.plan import Fixture
from p2pcards.node.sitting import Habits, OutOfPatience, Played, Sitting
from p2pcards.store.database import StoreError

_PRUNE_SECONDS = 3600
_RETRY_SECONDS = 5

log = logging.getLogger("p2pcards")


def note(event: str, **fields: object) -> None:
    """Log an event. Fields are public facts: never a key, an invite or a hand."""
    log.info(event, extra={"fields": fields})


class Node:
    def __init__(self, peer: Peer, config: NodeConfig) -> None:
        self._peer, self._config = peer, config
        self._changed = Signal()
        self._sittings: list[Sitting] = []
        self._played = Counter[str]()
        self._started = time.time()

    async def run(self) -> None:
        """Until cancelled. Matches in play then stay resumable, and the next run takes them up."""
        peer = self._peer
        assert peer.home.folder is not None
        note("started", name=peer.name, addresses=list(map(str, peer.network.addresses)))
        try:
            async with background() as self._nursery:
                self._resume_all()
                for hosting in self._config.tables:
                    for _ in range(hosting.open):
                        self._nursery.start_soon(self._keep_open, hosting)
                if self._config.joins:
                    self._nursery.start_soon(self._join_tables)
                if self._config.keep_days is not None:
                    self._nursery.start_soon(self._prune, self._config.keep_days)
                await status.keep_current(peer.home.folder, self._status)
        finally:
            note("stopped")

    def _has_room(self) -> bool:
        return len(self._sittings) < self._config.max_tables

    def _seat(self, bot: str | None, enter: Callable[[Sitting], Sitting]) -> Sitting:
        config = self._config
        habits = Habits(
            bot,
            config.delay,
            config.patience,
            config.out,
            stay_for_rematch=True,
            waits_in_lobby=True,
        )
        sitting = enter(Sitting(self._peer, habits))
        sitting.on_played, sitting.can_spare_the_seat = self._note_result, self._has_room
        self._sittings.append(sitting)
        for other in self._sittings:
            if other.session:
                other.session.changed.notify()  # It may be holding the last of the room.
        self._nursery.start_soon(self._see_through, sitting)
        return sitting

    async def _see_through(self, sitting: Sitting) -> None:
        """Trouble at one table ends that table alone. Only a failing disk stops the node."""
        try:
            await sitting.run()
        except StoreError:
            raise
        except OutOfPatience:
            assert sitting.session is not None
            session = sitting.session
            awaited = [session.names[seat] for seat in session.awaited]
            note("abandoned", match=session.referee.match.hex(), by=awaited)
        except P2PCardsError as error:
            log.warning("%s", error)
        except Exception as error:  # Only its type: its words might name a hidden card.
            log.error("A table failed with %s.", type(error).__name__)
        if sitting.session:
            self._peer.home.close_match(sitting.session.referee.match)
        self._sittings.remove(sitting)
        sitting.changed.notify()
        self._changed.notify()

    def _resume_all(self) -> None:
        home = self._peer.home
        for stored in home.matches(only_open=True):
            fixture = Fixture.recall(home, stored)
            if bot := fixture.plan.local[0].bot:  # A person's match is theirs to resume.
                note("resumed", match=stored.charter.id.hex())
                self._try_seat(bot, partial(Sitting.resume, place=fixture))
        for ticket, _ in stored_tickets(home):
            if ticket.bot:
                self._try_seat(ticket.bot, partial(Sitting.resume, place=ticket))

    def _try_seat(self, bot: str, enter: Callable[[Sitting], Sitting]) -> Sitting | None:
        try:
            return self._seat(bot, enter)
        except StoreError:
            raise
        except P2PCardsError as error:
            log.warning("%s", error)
            return None

    async def _keep_open(self, hosting: Hosting) -> None:
        while True:
            await self._changed.until(self._has_room)
            sitting = self._try_seat(hosting.bot, partial(Sitting.host, terms=hosting.terms))
            if sitting and sitting.lobby:
                note("opened", table=sitting.lobby.id.hex(), game=hosting.terms.game)
                await sitting.changed.until(lambda: sitting.lobby is None)  # noqa: B023
            if sitting and sitting.session:
                session = sitting.session
                note("playing", match=session.referee.match.hex(), seats=session.charter.names)
            else:
                await trio.sleep(_RETRY_SECONDS)

    async def _join_tables(self) -> None:
        finder = Finder(self._peer.network, self._changed)
        self._nursery.start_soon(finder.run)
        tried: set[bytes] = set()
        while True:
            change = self._changed.next()
            tables = finder.tables
            tried &= {table.info.id for table in tables if table.info.is_open}
            for table in tables:
                if (
                    self._has_room()
                    and table.info.id not in tried
                    and (bot := self._bot_for(table))
                ):
                    tried.add(table.info.id)
                    note("joining", table=table.info.id.hex(), host=table.info.players[0].name)
                    self._try_seat(bot, partial(Sitting.join, found=table))
            await change.wait()

    def _bot_for(self, table: Found) -> str | None:
        seated = any(s.table and s.table.id == table.info.id for s in self._sittings)
        if seated or not table.info.is_open:
            return None
        return next((join.bot for join in self._config.joins if join.matches(table.info)), None)

    async def _prune(self, days: float) -> None:
        while True:
            if count := self._peer.home.prune(before=time.time() - days * 86400):
                note("pruned", matches=count)
            await trio.sleep(_PRUNE_SECONDS)

    def _note_result(self, played: Played) -> None:
        self._played[played.verdict] += 1
        losers = played.losers and [played.names[seat] for seat in played.losers]
        note("played", match=played.match.hex(), verdict=played.verdict, losers=losers)

    def _status(self) -> dict[str, Any]:
        return {
            "name": self._peer.name,
            "started": self._started,
            "addresses": list(map(str, self._peer.network.addresses)),
            "played": dict(self._played),
            "tasks": trio.lowlevel.current_statistics().tasks_living,
            "tables": [
                {
                    "table": table.id.hex(),
                    "game": table.game,
                    "seats": table.seats,
                    "players": [player.name for player in table.players],
                    "match": sitting.session and sitting.session.referee.match.hex(),
                }
                for sitting in self._sittings
                if (table := sitting.table)
            ],
        }
