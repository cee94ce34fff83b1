"""This module runs a club night on a peer: its hall, its director and its relays."""

import logging
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import trio
from msgspec.structs import replace

from p2pcards import wire
from p2pcards.audit.score import Played
from p2pcards.club import record, stored
from p2pcards.club.director import NO_SHOW_SECONDS, Director
from p2pcards.club.night import Deal, Night, RoundTable
from p2pcards.club.placements import show_everybody
from p2pcards.club.ranking import has_a_result
from p2pcards.club.relays import Relays
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.net.tasks import Signal, background
from p2pcards.node.service import note
from p2pcards.peer import Peer, TableDriver
from p2pcards.persistence.returning import EVENING_SECONDS
from p2pcards.persistence.storage import saved_seats_in, store
from p2pcards.store.transcript import check_folder
from p2pcards.table import Hall, Role, SavedSeat, SeatInfo, SeatOptions, Session, TableInfo, Terms
from p2pcards.table.clock import Clock
from p2pcards.table.club_notice import MOST_MEMBERS, MOST_ROUNDS
from p2pcards.table.frames import ScheduledMatch
from p2pcards.table.lobby.hall import halls_seat
from p2pcards.table.writes import AddMatch
from p2pcards.text import Text

_PAUSE_SECONDS = 0.1
"""Changes come in bursts, and one look at every guest does for a burst."""
_LAST_NOTICE_SECONDS = 0.5
_GOODBYE_SECONDS = 5.0
_KEEPS_ITS_SETTINGS = Text(
    "An unfinished night is taken up, with the settings that it began with.",
    in_terminal="To end it and start another, add --new.",
)

log = logging.getLogger("p2pcards")


@dataclass(frozen=True)
class ClubSettings:
    """`ClubSettings` describe a new night, and how this run of the club goes about it."""

    game: str
    seats: int
    options: Mapping[str, object] = field(default_factory=dict)
    rounds: int = 3
    has_final: bool = False
    players: int | None = None
    """The night runs by itself once so many have checked in."""
    confirms: bool = False
    """The organiser checks everybody in, and not only latecomers."""
    earlier_night: Literal["take up", "end", "ask if old", "end if old"] = "ask if old"
    """This says what becomes of an unfinished night. An old one began before tonight."""
    patience: float = NO_SHOW_SECONDS
    """A table waits so long for a player, and is then dealt without them."""
    bot_delay: float = 0
    forfeit_after: float | None = None

    def check(self) -> None:
        Terms(self.game, self.seats, self.options).check()
        if not 1 <= self.rounds <= MOST_ROUNDS:
            raise BadInput("A night has from 1 to {n} rounds.", n=MOST_ROUNDS)
        if self.players is not None and not 2 <= self.players <= MOST_MEMBERS:
            raise BadInput("A night takes from 2 to {n} players.", n=MOST_MEMBERS)


class Club:
    """A `Club` takes up its home's unfinished night or opens a new one, and runs it."""

    def __init__(self, peer: Peer, settings: ClubSettings) -> None:
        """The peer's `out`, if it has one, gets the night's record and transcripts."""
        self.peer, self.home = peer, peer.home
        self.changed = Signal()
        """This tells screens that the night has changed."""
        self.featured: int | None = None
        """The room's screen shows this table's play."""
        self._woken, self._rng = Signal(), secrets.SystemRandom()
        self._scheduled: dict[bytes, ScheduledMatch] = {}
        self._nursery: trio.Nursery | None = None
        self._folder_has_failed = False
        if peer.out:
            check_folder(peer.out)
        self.night, self._stored = self._tonight(settings)
        self.driver = peer.resume(self._halls_seat(), SeatOptions(Role.PAGE))
        self.driver.changed.parent = self._woken
        hall = self.driver.table.hosted
        assert isinstance(hall, Hall)
        self.director = Director(
            self.night, hall, self.home.identity, self._rng, settings.players, settings.patience
        )
        self.director.door.is_open &= not settings.confirms
        if (settings.players or MOST_MEMBERS) < (fewest := self.director.shapes.fewest_players):
            raise BadInput("Too few have checked in: a table takes {n}.", n=fewest)
        options = SeatOptions(
            Role.NODE, bot_delay=settings.bot_delay, forfeit_after=settings.forfeit_after
        )
        self.relays = Relays(peer, self.driver.table, options, self._woken, self._note_audit)

    @property
    def session(self) -> Session:
        assert self.driver.table.session is not None
        return self.driver.table.session

    @property
    def featured_table(self) -> RoundTable | None:
        allows = self.director.hall.info.allows_spectators
        return next((t for t in self.director.tables if allows and t.number == self.featured), None)

    @property
    def featured_driver(self) -> TableDriver | None:
        """This runs the featured table's match, while that is in play."""
        table = self.featured_table
        if table is None or self.director.state_of(table) != "playing":
            return None
        return self.relays.drivers.get(table.deals[-1].match)

    def command(self, act: Callable[[], object]) -> None:
        """Carry out an organiser's command, and store it before any screen shows it."""
        try:
            act()
        finally:
            self._publish()
            self._woken.notify()

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Run until cancelled. The next run takes an unfinished night up again."""
        note("started", name=self.night.opened.name, night=self.night.opened.table.hex())
        try:
            async with background() as self._nursery:
                for deal in self.night.deals:
                    self.relays.take_up(deal, self._nursery)
                self.director.note_audits(self.relays.played)
                self.director.in_play = self.relays.in_play
                self._publish()
                self._nursery.start_soon(self._direct)
                task_status.started()
                try:
                    await self.driver.run()
                finally:
                    self.file_everything()
        finally:
            note("stopped")

    async def see_off(self) -> None:
        """Give the last notices time to go out, and programs time to leave."""
        await trio.sleep(_LAST_NOTICE_SECONDS)
        with trio.move_on_after(_GOODBYE_SECONDS):
            await self.changed.until(
                lambda: all(each.kind != "headless" for each in self.director.hall.guests)
            )

    def file_everything(self) -> None:
        self._file(lambda folder: stored.file_record(self.night, folder))
        for deal in self.night.deals:
            self._file_transcript(deal)

    async def _direct(self) -> None:
        await self._woken.until(lambda: self.driver.table.results.is_loaded)
        director, relays = self.director, self.relays
        while True:
            change, clock = self._woken.next(), Clock(trio.current_time())
            dealt = (table for table in director.tables if table.is_dealt)
            relays.advance(self.night.deals, {table.deals[-1].match for table in dealt}, clock)
            director.in_play = relays.in_play
            if not self.night.is_over:
                director.door.advance(self.home.known_keys.members)
                director.advance(clock)
            self._publish()
            await trio.sleep(_PAUSE_SECONDS)
            with trio.move_on_at(clock.wake_at):
                await change.wait()

    def _publish(self) -> None:
        """Store what has been decided, and only then tell anybody."""
        night, director = self.night, self.director
        if self._stored < len(night.entries):
            matches = director.new_matches
            with self.home.transaction():
                stored.store_entries(self.home, night, self._stored)
                store(self.home, *(AddMatch(m, m.fresh_deck_keys(self._rng)) for m in matches))
            for event in night.events[self._stored :]:
                self._log(event)
            self._stored, director.new_matches = len(night.entries), []
            self._file(lambda folder: stored.file_record(night, folder))
            assert self._nursery is not None
            for deal in night.deals[len(night.deals) - len(matches) :]:
                self.relays.take_up(deal, self._nursery)
        director.hall.relayed = list(self.relays.drivers)
        featured = self.featured_driver
        for driver in self.relays.drivers.values():
            driver.changed.parent = self.changed if driver is featured else None
        show_everybody(director, self.featured_table, self._scheduled_match)
        self.changed.notify()

    def _scheduled_match(self, deal: Deal) -> ScheduledMatch | None:
        if deal.match not in self._scheduled:
            setup, terms = self.relays.setup_of(deal.match), self.director.hall.info.terms
            if setup is None:
                return None
            charter = wire.encode(setup.charter)
            self._scheduled[deal.match] = ScheduledMatch(charter, setup.contacts, terms, None)
        match, is_over = self._scheduled[deal.match], deal.match not in self.director.in_play
        if match.is_over != is_over:
            match = self._scheduled[deal.match] = replace(match, is_over=is_over)
        return match

    def _tonight(self, settings: ClubSettings) -> tuple[Night, int]:
        """Return the night to run, and how many of its entries are stored."""
        settings.check()
        identity, earlier = self.home.identity, stored.latest_night(self.home)
        opened = record.Opened(
            *(identity.key, self.peer.name, self._rng.randbytes(4), int(time.time())),
            *Terms(settings.game, settings.seats, settings.options).as_listed(),
            *(settings.seats, settings.rounds, settings.has_final),
        )
        if earlier and not earlier.is_over:
            is_alike = earlier.opened == replace(
                opened, table=earlier.opened.table, started=earlier.opened.started
            )
            if (is_alike or earlier.rounds) and _is_taken_up(earlier, settings):
                if not is_alike:
                    log.warning("%s", _KEEPS_ITS_SETTINGS)
                note("resumed", night=earlier.opened.table.hex(), round=len(earlier.rounds))
                return earlier, len(earlier.entries)
            self._end_unfinished(earlier)
        return Night.open(opened, identity), 0

    def _end_unfinished(self, night: Night) -> None:
        night.add(record.Ended(), self.home.identity)
        stored.store_entries(self.home, night, len(night.entries) - 1)
        self.home.drop_saved_seat(night.opened.table)
        self._file(lambda folder: stored.file_record(night, folder))

    def _halls_seat(self) -> SavedSeat:
        opened = self.night.opened
        for saved_seat, _ in saved_seats_in(self.home):
            if saved_seat.id == opened.table:
                return saved_seat
        terms = opened.table, opened.game, opened.rules, opened.options, opened.seats, 1
        host = SeatInfo(opened.name, opened.club, False)
        info = TableInfo(*terms, (), False, host, "club", "play on", 0, ())
        return halls_seat(info, opened.rounds)

    def _note_audit(self, deal: Deal, played: Played) -> None:
        self.director.note_audits(self.relays.played)
        self._file_transcript(deal)
        places = played.places if has_a_result(played) else None
        where = {"round": deal.round, "table": deal.table, "match": deal.match.hex()}
        note("played", **where, seats=played.names, places=places)

    def _log(self, event: record.Event) -> None:
        entrants, rounds = self.night.entrants, len(self.night.rounds)
        match event:
            case record.CheckedIn(_, name):
                note("checked in", name=name)
            case record.CheckedOut(key, why):
                note("checked out", name=entrants[key].name, why=why)
            case record.Paired(is_final):
                note("paired", round=rounds, final=is_final)
            case record.Dealt(table, match, keys):
                names = [entrants[key].name for key in keys]
                note("playing", round=rounds, table=table, match=match.hex(), seats=names)
            case record.Ended():
                note("ended", champions=[row.name for row in self.director.ranking.champions])

    def _file_transcript(self, deal: Deal) -> None:
        self._file(lambda folder: stored.file_transcript(self.home, deal.match, folder))

    def _file(self, write: Callable[[Path], None]) -> None:
        """The home has everything, so the night goes on whatever becomes of the folder."""
        try:
            if self.peer.out:
                write(self.peer.out)
            self._folder_has_failed = False
        except P2PCardsError as error:
            if not self._folder_has_failed:
                log.warning("%s", error)
            self._folder_has_failed = True


def _is_taken_up(unfinished: Night, settings: ClubSettings) -> bool:
    """Last week's night must not pass for tonight's. One that runs by itself may last for days."""
    is_old = time.time() - unfinished.opened.started > EVENING_SECONDS and not settings.players
    if is_old and unfinished.rounds and settings.earlier_night == "ask if old":
        raise BadInput(
            "An earlier evening's club night is unfinished.",
            in_terminal="Add --new to end it and start another, or --resume to go on with it.",
        )
    return settings.earlier_night == "take up" or not (is_old or settings.earlier_night == "end")
