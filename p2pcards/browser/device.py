"""This module has the `Device` of a phone, a guest of the laptop that served its page."""

import math
import secrets
import time
from collections.abc import Callable
from typing import TypeVar

from p2pcards.browser.addresses import PhonePorts, Places
from p2pcards.browser.driver import Driver, LinkUser, Save, Sockets
from p2pcards.browser.offer import read_offer
from p2pcards.errors import P2PCardsError
from p2pcards.match.hands import warm_up
from p2pcards.names import checked_name
from p2pcards.page.device import Device
from p2pcards.page.settings import Settings
from p2pcards.persistence.practice import PracticeInHome
from p2pcards.persistence.returning import note_leaving, note_sitting, place_to_return_to, table_of
from p2pcards.persistence.storage import saved_seats_in
from p2pcards.persistence.unfinished import give_up, list_unfinished
from p2pcards.store.home import Home
from p2pcards.table import (
    BackgroundPolicy,
    Found,
    HostUnreachable,
    LocalPeer,
    MatchSetup,
    SavedSeat,
    SeatOptions,
    Table,
    Terms,
    Unfinished,
)

T = TypeVar("T")


class PhoneDevice(Device):
    """A `PhoneDevice` runs the player's table and any background matches, a step at a time."""

    screen = "phone"

    def __init__(
        self, home: Home, sockets: Sockets, save: Save, clock: Callable[[], float]
    ) -> None:
        settings = Settings.decode(home.setting("page"))
        super().__init__(home.identity.key, settings, PracticeInHome(home))
        self.link_signer = home.link_signer
        self.drivers: list[Driver] = []
        """These run the player's table and any background matches."""
        self._home, self._sockets, self._save, self._clock = home, sockets, save, clock
        self._sitting: tuple[Table, bytes] | None = None
        self._approached: list[Found] = []
        self.places: Places = PhonePorts()
        self._background = BackgroundPolicy()
        self._deadlines: dict[Table, tuple[bytes, float]] = {}
        """Each table that the policy has started has its match here, and when to close that."""
        home.on_damage = self.note_trouble

    def come_back(self, scanned_table: bytes) -> None:
        """Return the player to where they were, unless they have scanned another table's code."""
        place = place_to_return_to(self._home)
        if place and scanned_table in (b"", table_of(place)):
            self.resume(place)
        self._start_background_matches()

    def step(self) -> float:
        """Do one piece of work at each table. Returns the seconds until the next is due."""
        now, wake_at = self._clock(), math.inf
        for table, (_, deadline) in self._deadlines.items():
            if now >= deadline:
                table.leave()
            else:
                wake_at = min(wake_at, deadline)
        for driver in list(self.drivers):
            has_more = driver.step(now)
            if driver.table.is_done:
                self._after_closing(driver, now)
                has_more = True
            wake_at = min(wake_at, now if has_more else driver.table.wake_at)
        return max(0, wake_at - self._clock())

    def use_spare_time(self) -> bool:
        """Do what can wait until the page is up to date. Say whether to `step` again at once."""
        if self.table:
            warm_up()
        return False

    def user_of(self, link: int) -> LinkUser | None:
        return next((each for each in self.drivers if link in each.links), None)

    def woke(self) -> None:
        for driver in self.drivers:
            driver.table.network_changed(())

    @property
    def name(self) -> str | None:
        name: str | None = self._home.setting("name")
        return name

    @property
    def now(self) -> float:
        return self._clock()

    # A phone sees no network. Its first screen gets the tables from the laptop, and from here only
    # whether the latest that it asked for has turned it away.

    @property
    def is_offline(self) -> bool:
        return False

    @property
    def nearby(self) -> list[Found]:
        return self._approached

    @property
    def unreachable(self) -> int:
        return 0

    @property
    def has_a_twin(self) -> bool:
        return False

    def unfinished(self) -> list[Unfinished]:
        return list_unfinished(self._home)

    def rename(self, name: str) -> None:
        self._home.set("name", checked_name(name))

    def store_settings(self) -> None:
        self._home.set("page", self.settings.encode())

    def host(self, terms: Terms) -> None:
        raise P2PCardsError("Only a computer can open a table.")

    def approach(self, found: Found, watching: bool) -> None:
        self._approached = [found]
        if watching:
            self._sit(Table.watch(self._as_local(), self.seat_options, found), found.info.id)
        else:
            held = [saved_seat for saved_seat, _ in saved_seats_in(self._home)]
            self._sit(Table.join(self._as_local(), self.seat_options, found, held), found.info.id)

    def seek(self, wanted: str, watching: bool) -> None:
        if not watching:
            checked_name(self.name or "")
        self.approach(read_offer(wanted), watching)

    def resume(self, place: MatchSetup | SavedSeat) -> None:
        self._require_not_running(place)
        self._sit(Table.resume(self._as_local(), self.seat_options, place), table_of(place))

    def give_up(self, place: MatchSetup | SavedSeat) -> None:
        self._require_not_running(place)
        give_up(self._home, place)
        self._run_in_background(place).give_up()

    async def work_out(self, job: Callable[[], T]) -> T:
        return job()

    def _as_local(self) -> LocalPeer:
        home = self._home
        return LocalPeer(
            home.identity, self.name or "", home.known_keys, secrets.SystemRandom(), time.time
        )

    def _is_in_play(self, match: bytes) -> bool:
        return any(driver.table.holds(match) for driver in self.drivers)

    def _require_not_running(self, place: MatchSetup | SavedSeat) -> None:
        if self._is_in_play(place.id):
            raise P2PCardsError("That match is already being played here.")

    def _sit(self, table: Table, table_id: bytes) -> None:
        self.sit_at(table)
        self._sitting = table, table_id
        note_sitting(self._home, table_id)
        self._drive(table)

    def _drive(self, table: Table) -> None:
        self.drivers.append(
            Driver(table, self._home, self._sockets, self._save, self.places, self._claim)
        )

    def _claim(self, match: bytes, newcomer: Driver) -> None:
        for driver in self.drivers:
            if driver is not newcomer and driver.table.holds(match):
                driver.give_way()

    def _after_closing(self, driver: Driver, now: float) -> None:
        table = driver.table
        self.drivers.remove(driver)
        driver.cut_links()
        if table in self._deadlines:
            match, deadline = self._deadlines.pop(table)
            self._background.note_ended()
            if now >= deadline:
                self._home.close_match(match)
        if self._sitting and self._sitting[0] is table:
            note_leaving(self._home, self._sitting[1])
            self._sitting = None
            if isinstance(table.error, HostUnreachable) and table.session:
                self.resume(table.session.saved_seat)  # Wi-Fi comes back, and the player can leave.
            elif isinstance(table.error, Exception):
                self.note_trouble(table.error, table)
        self._start_background_matches()

    def _start_background_matches(self) -> None:
        for attempt in self._background.take_up(self.unfinished(), self._is_in_play, time.time()):
            table = self._run_in_background(attempt.setup)
            self._deadlines[table] = attempt.setup.id, self._clock() + attempt.seconds

    def _run_in_background(self, place: MatchSetup | SavedSeat) -> Table:
        table = Table.resume(self._as_local(), SeatOptions.in_the_background(), place)
        self._drive(table)
        return table
