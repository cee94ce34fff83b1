"""This module is a club's role as host: everybody is its guest, and several matches run at once.

So each guest is sent a lobby of its own, which has only its own table. To the guest that is an
ordinary evening. The tournament, in ``club/``, decides who sits where, and a `Table` of its own
relays each match.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from p2pcards.table.clock import Clock
from p2pcards.table.club_notice import MOST_MEMBERS, ClubNotice
from p2pcards.table.frames import (
    ChooseSeat,
    DrawLots,
    Laptop,
    Lobby,
    ScheduledMatch,
    SeatInfo,
    TableInfo,
)
from p2pcards.table.invite import Invite
from p2pcards.table.lobby.dealing import Rules
from p2pcards.table.lobby.host import Host
from p2pcards.table.lobby.results import Results
from p2pcards.table.lobby.roster import Attendee
from p2pcards.table.match_setup import MatchSetup, OwnSeat
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Outputs
from p2pcards.table.play.match import Match
from p2pcards.table.saved_seat import OwnBot, SavedSeat


class Placement(NamedTuple):
    """A `Placement` is what one guest is shown: its notice, its table, and its latest match."""

    notice: ClubNotice
    players: tuple[SeatInfo, ...] = ()
    scheduled: ScheduledMatch | None = None


def halls_seat(info: TableInfo, rounds: int) -> SavedSeat:
    """Open a club's table, whose listing is `info`."""
    key = info.host.key
    lobby = Lobby(info, key, club=ClubNotice(rounds))
    return SavedSeat(Invite(key, info.id, b"", ()), info, None, lobby=lobby, is_node=True)


class Hall(Host):
    """A `Hall` keeps a club's guests, and shows each the `Placement` that it is given for them."""

    def __init__(
        self, saved_seat: SavedSeat, results: Results, me: LocalPeer, out: Outputs
    ) -> None:
        assert saved_seat.lobby and saved_seat.lobby.club
        self.rules, self.results = Rules(saved_seat.info), results
        self.expected: Collection[bytes] = frozenset()
        """These have checked in, and keep their room while they are away."""
        self.leavers: set[bytes] = set()
        """These have said that they are leaving. Whoever reads this empties it."""
        self._placements: Mapping[bytes, Placement] = {}
        self._for_others = Placement(saved_seat.lobby.club)
        self._for_spectators = saved_seat.lobby
        self._lobbies: dict[bytes, Lobby] = {}
        super().__init__(saved_seat, results, me, out)

    @property
    def guests(self) -> list[Attendee]:
        """These have a link now."""
        return [each for each in self.roster if each.link]

    # The tournament's side.

    def show(
        self, placements: Mapping[bytes, Placement], for_others: ClubNotice, featured: Placement
    ) -> None:
        """Bring every lobby up to date. Spectators are shown the `featured` table."""
        self._placements, self._for_others = placements, Placement(for_others)
        before = self.lobby, self._for_spectators, self._lobbies
        if self.lobby.club != for_others:
            self.lobby = replace(self.lobby, club=for_others)
        self.publish()
        self._for_spectators = _unless_alike(self._lobby_of(None, featured), self._for_spectators)
        self._lobbies = {
            each.key: _unless_alike(self._fresh_lobby(each.key), self._lobbies.get(each.key))
            for each in self.guests
        }
        if before != (self.lobby, self._for_spectators, self._lobbies):
            self._out.wake_driver()

    def draw_up(
        self, players: Sequence[SeatInfo], bots: Mapping[bytes, OwnBot], number: int
    ) -> MatchSetup:
        """Draw up a match for guests who are ready and our `bots`. Nobody is told of it yet."""
        seats = list(map(self._attendee, players))
        charter, contacts = self._charter_for(self.rules.for_seats(len(seats)), seats, number)
        own = tuple(OwnSeat(n, *bots[key]) for n, key in enumerate(charter.keys) if key in bots)
        for attendee in seats:
            attendee.nonce = None
        setup = MatchSetup(charter, self.id, b"", own, contacts, number=number, is_relay=True)
        return replace(setup, is_at_a_club=True, levels=tuple(each.level for each in seats))

    # The machine's side. A club has no chairs of its own, and no next match.

    def lobby_for(self, key: bytes) -> Lobby:
        if self.roster.get(key) is None:
            return self._for_spectators
        if key not in self._lobbies:
            self._lobbies[key] = self._fresh_lobby(key)
        return self._lobbies[key]

    def why_no_room_for(self, key: bytes) -> str | None:
        others = {*self.expected, *(each.key for each in self.guests)}
        if key not in others and len(others) >= MOST_MEMBERS:
            return "club full"
        for each in self.roster.players:
            if each.key not in others and each.key != key:
                self.roster.remove(each.key)
        return None

    def see_off(self, key: bytes) -> None:
        self.roster.remove(key)
        self.leavers.add(key)

    def publish(self) -> None:
        """The hall's own lobby is what it lists and stores. It has nobody but the club."""
        lobby, club = self.lobby, self.roster[self._me.identity.key]
        laptops = (Laptop(club.key, self._me.addresses[:4], self._me.fingerprint),)
        if (lobby.people, lobby.info.laptops) != ((club.described(None),), laptops):
            info = replace(lobby.info, laptops=laptops)
            self.lobby = replace(lobby, info=info, people=(club.described(None),))

    def find_a_chair_for(self, key: bytes) -> None:
        pass

    def arrange_seats(self, wish: ChooseSeat | DrawLots, asker: bytes | None = None) -> None:
        pass

    def follow_the_match(self, has_ended: bool | None, clock: Clock) -> None:
        pass

    def schedule_if_due(self, last: Match | None, clock: Clock) -> None:
        pass

    def _fresh_lobby(self, key: bytes) -> Lobby:
        return self._lobby_of(self.roster[key], self._placements.get(key, self._for_others))

    def _lobby_of(self, guest: Attendee | None, placement: Placement) -> Lobby:
        notice, players, scheduled = placement
        people = [self._attendee(each).described(chair) for chair, each in enumerate(players)]
        if guest and all(player.key != guest.key for player in players):
            people.append(guest.described(None))
        info = replace(
            self.info,
            seats=max(self.info.seats, len(players)),
            players=players,
            started=notice.stage == "playing",
            matches=notice.round,
        )
        everybody = (*people, *self.lobby.people)
        return replace(self.lobby, info=info, people=everybody, scheduled=scheduled, club=notice)

    def _attendee(self, player: SeatInfo) -> Attendee:
        """Our bots are not on the roster, and nor is a guest who has not come since we started."""
        if player.is_bot:
            return Attendee(player.name, player.key, "bot", is_ours=True, level=player.level)
        return self.roster.get(player.key) or Attendee(player.name, player.key)


def _unless_alike(fresh: Lobby, earlier: Lobby | None) -> Lobby:
    """A link is sent a lobby whenever that is another object, so one that is equal must stay."""
    return earlier if earlier is not None and earlier == fresh else fresh
