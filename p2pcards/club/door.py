"""This module keeps a night's list of players in step with who comes and goes."""

from collections.abc import Callable

from p2pcards.club import record
from p2pcards.club.night import Night
from p2pcards.errors import BadInput
from p2pcards.members.people import Members
from p2pcards.table import Hall
from p2pcards.table.lobby.roster import Attendee

_MOST_ENTRIES = record.MOST_ENTRIES // 4
"""Past this nobody is checked in unasked, so comings and goings can't use the record up."""


class Door:
    """The `Door` checks guests in and out, and follows a member to a new key."""

    def __init__(self, night: Night, hall: Hall, add: Callable[[record.Event], None]) -> None:
        self.is_open = True
        """Newcomers are checked in without the organiser."""
        self._night, self._hall, self._add = night, hall, add

    @property
    def waiting(self) -> list[Attendee]:
        """These are here, and have never been checked in."""
        return [each for each in self._hall.guests if each.key not in self._night.entrants]

    def check_in(self, key: bytes) -> None:
        night, guest = self._night, self._hall.roster.get(key)
        if night.is_in(key):
            return
        if guest is None or not guest.link or key in night.successors:
            raise BadInput("That player is not here now. Ask them to scan the code again.")
        self._add(record.CheckedIn(key, guest.name))

    def advance(self, members: Members) -> None:
        """`members` says which keys are one person's."""
        night, hall = self._night, self._hall
        here = {each.key: each for each in hall.guests}
        if len(night.entries) < _MOST_ENTRIES:
            self._follow_links(members, set(here))
            for guest in here.values():
                if self._lets_in(guest):
                    self.check_in(guest.key)
        for key in sorted(hall.leavers - here.keys()):
            if night.is_in(key):
                self._add(record.CheckedOut(key, "left"))
        hall.leavers.clear()
        hall.expected = {each.key for each in night.players}

    def _lets_in(self, guest: Attendee) -> bool:
        entrant = self._night.entrants.get(guest.key)
        if entrant is None:
            return self.is_open
        # Whoever is here and not ready would only keep the next table waiting too.
        is_back = entrant.out in ("left", "absent") and guest.is_ready
        return is_back and guest.key not in self._night.successors

    def _follow_links(self, members: Members, here: set[bytes]) -> None:
        night = self._night
        for old, new in list(night.successors.items()):
            has_gone_back = old in here and night.latest_key(old) not in here
            if has_gone_back or new not in members.keys_of(old):
                self._add(record.Relinked(old, None))
        for new in sorted(here - night.successors.keys()):
            for old in sorted(members.keys_of(new) - here):
                if old in night.entrants and old not in night.successors:
                    was_dropped = night.entrants[old].out == "dropped"
                    self.check_in(new)
                    self._add(record.Relinked(old, new))
                    if was_dropped:
                        self._add(record.CheckedOut(new, "dropped"))
