"""This module joins the player's own `Laptop` to the `Inviter` of phones."""

import time

import trio

from p2pcards.errors import P2PCardsError
from p2pcards.page.invitation import Invitation
from p2pcards.peer import Peer, TableDriver
from p2pcards.persistence.returning import EVENING_SECONDS, place_to_return_to
from p2pcards.server.laptop import Laptop
from p2pcards.server.phones.inviter import Inviter, has_phones, is_an_evening
from p2pcards.server.phones.server import PhoneServer
from p2pcards.table import Host, MatchSetup, SavedSeat


class InvitingLaptop(Laptop):
    """An `InvitingLaptop` can invite phones, and returns to a recent evening when it starts."""

    def __init__(self, phone_server: PhoneServer, peer: Peer, nursery: trio.Nursery) -> None:
        super().__init__(peer, nursery)
        self._inviter = Inviter(peer.home, phone_server, nursery, self.note_trouble)
        phone_server.changed.parent = self.changed
        try:
            self._take_up_the_evening()
        except P2PCardsError as error:
            self.note_trouble(error)

    def invitation(self) -> Invitation | None:
        room = self.table and self.table.hosted
        return self._inviter.invitation_to(room) if room else None

    def invite_phones(self, room: Host) -> None:
        self._inviter.invite(room)

    def give_up(self, place: MatchSetup | SavedSeat) -> None:
        self._inviter.reopen_for(place)  # A phone hears of it only by calling.
        super().give_up(place)

    def _sit(self, driver: TableDriver, table: bytes) -> None:
        super()._sit(driver, table)
        self._inviter.attend(driver)

    def _take_up_the_evening(self) -> None:
        """Resume without a click an evening, or a match with phones: they meet only through us."""
        for each in self.unfinished():
            if time.time() - each.since < EVENING_SECONDS:
                self._inviter.reopen_for(each.place)
        place = place_to_return_to(self.home)
        waiting = [each.place for each in self.unfinished() if each.needs_its_player]
        if place and (is_an_evening(place) or (place in waiting and has_phones(self.home, place))):
            self.resume(place)
