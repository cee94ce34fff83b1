"""This module joins the player's own `Laptop` to the phone server."""

import time

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.page.invitation import Invitation
from p2pcards.peer import Peer, TableDriver
from p2pcards.persistence.returning import EVENING_SECONDS, place_to_return_to, table_of
from p2pcards.server.laptop import Laptop
from p2pcards.server.phones.invited import was_invited
from p2pcards.server.phones.server import PhoneServer
from p2pcards.table import MatchSetup, SavedSeat


class InvitingLaptop(Laptop):
    """An `InvitingLaptop` can invite phones, and returns to a recent evening when it starts."""

    def __init__(self, phone_server: PhoneServer, peer: Peer, nursery: trio.Nursery) -> None:
        super().__init__(peer, nursery)
        self._phone_server = phone_server
        phone_server.changed.parent = self.changed
        try:
            self._take_up_the_evening()
        except P2PCardsError as error:
            self.note_trouble(error)

    def invitation(self) -> Invitation | None:
        room = self.table and self.table.hosted
        if room and was_invited(self.home, room.id):
            return self._phone_server.invitation(room.id, room.secret)
        return None

    def invite_phones(self, table: bytes) -> None:
        self._phone_server.invite_to(table)
        if self.table and self.table.hosted:
            self.table.hosted.invite_phones()

    def resume(self, place: MatchSetup | SavedSeat) -> None:
        self._reopen_for(place)
        super().resume(place)

    def give_up(self, place: MatchSetup | SavedSeat) -> None:
        self._reopen_for(place)  # A phone hears of it only by calling.
        super().give_up(place)

    def _sit(self, driver: TableDriver, table: bytes) -> None:
        super()._sit(driver, table)
        if was_invited(self.home, table):  # Its old code may be scanned, whoever hosts it now.
            self._phone_server.open(as_last_time=True)
        self._nursery.start_soon(self._inherit_phones, driver)

    async def _inherit_phones(self, driver: TableDriver) -> None:
        try:
            await self._phone_server.inherit_phones(driver)
        except P2PCardsError as error:
            self.note_trouble(error)
        self.changed.notify()

    def _take_up_the_evening(self) -> None:
        """Resume without a click an evening, or a match with phones: they meet only through us."""
        for each in self.unfinished():
            if time.time() - each.since < EVENING_SECONDS:
                self._reopen_for(each.place)
        place = place_to_return_to(self.home)
        waiting = [each.place for each in self.unfinished() if each.needs_its_player]
        has_phones = place and place in waiting and was_invited(self.home, table_of(place))
        if place and (has_phones or _is_an_evening(place)):
            self.resume(place)

    def _reopen_for(self, place: MatchSetup | SavedSeat) -> None:
        if was_invited(self.home, table_of(place)):
            self._phone_server.welcomes_other_pages |= _is_an_evening(place)
            self._phone_server.open(as_last_time=True)


def _is_an_evening(place: MatchSetup | SavedSeat) -> bool:
    return isinstance(place, SavedSeat) and place.shown.is_evening
