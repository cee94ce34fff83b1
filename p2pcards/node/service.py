"""This module runs a headless node, which keeps tables open and joins others until stopped."""

import logging
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.match.charter import Charter
from p2pcards.match.standing import Standing
from p2pcards.net.tasks import Signal, background
from p2pcards.node import status
from p2pcards.node.config import NO_BOT, Hosting, NodeConfig
from p2pcards.peer import Finder, Peer, TableDriver, give_up, list_unfinished
from p2pcards.store.database import SigningTwice, StoreError
from p2pcards.store.home import Home
from p2pcards.store.transcript import check_folder
from p2pcards.table import Found, MatchSetup, OutOfPatience, Role, SavedSeat, SeatOptions
from p2pcards.translator import numbered

_PRUNE_SECONDS = 3600
_RETRY_SECONDS = 5

log = logging.getLogger("p2pcards")


def note(event: str, **fields: object) -> None:
    """Log an event. Fields are public facts: never a key, an invite or a hand."""
    log.info(event, extra={"fields": fields})


async def see_through(driver: TableDriver, home: Home) -> None:
    """Run one of many tables. Trouble there ends it alone, and only the home's is raised."""
    table, has_ended_well = driver.table, False
    try:
        await driver.run()
        has_ended_well = True
    except SigningTwice as error:
        log.error("%s", error)
    except StoreError:
        raise
    except OutOfPatience as error:
        assert table.match is not None
        note("abandoned", match=table.match.id.hex(), by=error.names)
    except P2PCardsError as error:
        log.warning("%s", error)
    except Exception as error:  # Only its type: its words might name a hidden card.
        log.error("A table failed with %s.", type(error).__name__)
    if table.match and not has_ended_well:
        home.close_match(table.match.id)  # Or each restart would meet it again.


class Node:
    """A node runs many tables on one peer."""

    def __init__(
        self,
        peer: Peer,
        config: NodeConfig,
        attend: Callable[[TableDriver], None] | None = None,
    ) -> None:
        """`attend` is told of each table, so that it can serve its phones."""
        self._peer, self._config, self._attend = peer, config, attend
        self._changed = Signal()
        self._drivers: list[TableDriver] = []
        self._played = Counter[str]()
        self._started = time.time()

    async def run(self) -> None:
        """Run until cancelled. Matches in play stay resumable, and the next run takes them up."""
        peer = self._peer
        assert peer.home.folder is not None
        if peer.out:
            check_folder(peer.out)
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
        return len(self._drivers) < self._config.max_tables

    def _seat(self, bot: str, enter: Callable[[SeatOptions], TableDriver]) -> TableDriver | None:
        config = self._config
        player = None if bot == NO_BOT else bot
        patience, forfeit_after = config.patience, config.forfeit_after
        options = SeatOptions(Role.NODE, player, config.delay, False, patience, forfeit_after)
        try:
            driver = enter(options)
        except StoreError:
            raise
        except P2PCardsError as error:
            log.warning("%s", error)
            return None
        driver.on_fetched = noted = partial(self._note_result, driver, {})
        driver.on_played = lambda match, transcript: noted(
            match.charter, match.standing, transcript
        )
        self._drivers.append(driver)
        self._share_out_the_room()
        self._nursery.start_soon(self._see_through, driver)
        if self._attend:
            self._attend(driver)
        return driver

    def _share_out_the_room(self) -> None:
        """A full node keeps no table idle in the hope of a rematch."""
        seconds = SeatOptions.rematch_seconds if self._has_room() else 0
        for driver in self._drivers:
            driver.table.change_options(replace(driver.table.options, rematch_seconds=seconds))

    async def _see_through(self, driver: TableDriver) -> None:
        await see_through(driver, self._peer.home)
        self._drivers.remove(driver)
        self._share_out_the_room()
        self._changed.notify()

    def _resume_all(self) -> None:
        """Resume the places of our bots and of the node itself.

        A person's seat is theirs to resume. A fresh table replaces one that never began a match.
        """
        places = [each.place for each in list_unfinished(self._peer.home)]
        saved_seats = [place for place in places if isinstance(place, SavedSeat)]
        for place in places:
            match = place.match if isinstance(place, SavedSeat) else place.id
            is_a_host = isinstance(place, SavedSeat) and place.invite.host == self._own_key
            if isinstance(place, MatchSetup) and any(each.match == match for each in saved_seats):
                continue
            if not (place.bot or (isinstance(place, SavedSeat) and place.is_node)):
                continue
            if match is None and is_a_host:
                give_up(self._peer.home, place)
                continue
            if match:
                note("resumed", match=match.hex())
            self._seat(place.bot or NO_BOT, partial(self._peer.resume, place))

    @property
    def _own_key(self) -> bytes:
        return self._peer.home.identity.key

    async def _keep_open(self, hosting: Hosting) -> None:
        while True:
            await self._changed.until(self._has_room)
            terms = replace(hosting.terms, number=self._free_number())
            driver = self._seat(hosting.bot, partial(self._peer.host, terms))
            if not (driver and await self._fills(driver)):
                await trio.sleep(_RETRY_SECONDS)

    def _free_number(self) -> int:
        """Return the lowest number that none of our own tables has."""
        sessions = filter(None, (driver.table.session for driver in self._drivers))
        ours = (each for each in sessions if each.lobby and each.lobby.founder == self._own_key)
        taken = {each.info.number for each in ours}
        return next(number for number in count(1) if number not in taken)

    async def _fills(self, driver: TableDriver) -> bool:
        table = driver.table
        assert table.hosted is not None
        info = table.hosted.info
        note("opened", table=info.id.hex(), game=info.game, number=info.number)
        await self._note_start(driver)
        return table.match is not None

    async def _note_start(self, driver: TableDriver) -> None:
        table, was_ours = driver.table, driver.table.hosted is not None
        await driver.changed.until(
            lambda: table.match or table.is_leaving or (was_ours and table.hosted is None)
        )
        if table.match:
            note("playing", match=table.match.id.hex(), seats=table.match.charter.names)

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
                    note("joining", table=table.info.id.hex(), host=table.info.host.name)
                    if driver := self._seat(bot, partial(self._peer.join, table)):
                        self._nursery.start_soon(self._note_start, driver)
            await change.wait()

    def _bot_for(self, table: Found) -> str | None:
        seated = any(driver.table.id == table.info.id for driver in self._drivers)
        if seated or not table.info.is_open:
            return None
        return next((join.bot for join in self._config.joins if join.matches(table.info)), None)

    async def _prune(self, days: float) -> None:
        while True:
            if pruned := self._peer.home.prune(before=time.time() - days * 86400):
                note("pruned", matches=pruned)
            await trio.sleep(_PRUNE_SECONDS)

    def _note_result(
        self,
        driver: TableDriver,
        noted: dict[bytes, Standing],
        charter: Charter,
        standing: Standing,
        transcript: Path | None,
    ) -> None:
        """A match may be both fetched and followed, so `noted` has how we last said it stood."""
        verdict, losers, forfeit = *standing[:2], standing.forfeit
        if earlier := noted.get(charter.id):
            if earlier[:2] == (verdict, losers):
                return
            self._played -= Counter([earlier.verdict])
        noted[charter.id] = standing
        self._played[verdict] += 1
        names = numbered(charter.names)
        lost = losers and [names[seat] for seat in losers]
        claim = {"forfeit": [names[seat] for seat in forfeit.seats]} if forfeit else {}
        note("played", match=charter.id.hex(), verdict=verdict, losers=lost, **claim)
        if driver.unwritten and transcript is None:
            log.warning("%s", driver.unwritten)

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
                    "number": driver.table.session and driver.table.session.info.number,
                    "game": table.game,
                    "seats": table.seats,
                    "players": [player.name for player in table.players],
                    "match": driver.table.match and driver.table.match.id.hex(),
                }
                for driver in self._drivers
                if (table := driver.table.info)
            ],
        }
