"""A table before its match, as its host keeps it."""

from dataclasses import dataclass

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.match.charter import MAX_SEATS, Member, draw_up
from p2pcards.net.addresses import Address
from p2pcards.net.errors import Violation
from p2pcards.table.frames import SeatInfo, Sit, Start, TableInfo
from p2pcards.table.invite import Invite
from p2pcards.table.match_setup import MatchSetup, OwnSeat
from p2pcards.table.options import LocalPeer, Terms
from p2pcards.table.outputs import LinkEnd, Outputs
from p2pcards.text.safety import MAX_NAME
from p2pcards.wire import Record


@dataclass(eq=False)
class _TakenSeat:
    member: Member
    addresses: tuple[Address, ...] = ()
    link: LinkEnd | None = None
    """A guest's. It holds the seat for as long as this lasts."""
    sibling: int | None = None
    """As in `OwnSeat`. None for a guest."""
    bot: str | None = None


class WaitingRoom:
    def __init__(self, terms: Terms, me: LocalPeer, own_bot: str | None, out: Outputs) -> None:
        terms.check()
        self.terms = terms
        self.id = me.rng.randbytes(4)
        self.secret = me.rng.randbytes(16) if terms.private else b""
        self.setup: MatchSetup | None = None
        """The match, from the moment of `start`."""
        self._me, self._out = me, out
        self._rules = find_game(terms.game)
        self._options = self._rules(terms.seats, terms.options).options
        host = Member(me.name, me.identity.key, me.rng.randbytes(32))
        self._seats = [_TakenSeat(host, sibling=0, bot=own_bot)]
        self._told: dict[LinkEnd, TableInfo | None] = {}
        """Every guest's and spectator's link, and what it was last sent."""
        self._turned_away: set[bytes] = set()
        for bot in terms.bots:
            self.add_bot(bot)

    @property
    def info(self) -> TableInfo:
        return TableInfo(
            self.id,
            self._rules.name,
            self._rules.version,
            self._options,
            self.terms.seats,
            self.terms.games,
            tuple(SeatInfo(s.member.name, s.member.key, bool(s.sibling)) for s in self._seats),
            started=self.setup is not None,
        )

    @property
    def invite(self) -> Invite:
        return Invite(self._me.identity.key, self.id, self.secret, self._me.addresses[:4])

    # The host's orders.

    def add_bot(self, bot: str) -> None:
        if not self.info.is_open:
            raise P2PCardsError("There is no free seat.")
        sibling = min(set(range(1, MAX_SEATS)) - {seat.sibling for seat in self._seats})
        name = f"{self._seats[0].member.name[: MAX_NAME - 6].rstrip()} bot {sibling}"
        member = Member(name, self._me.identity_for(sibling).key, self._me.rng.randbytes(32))
        self._seats.append(_TakenSeat(member, sibling=sibling, bot=bot))
        self._out.wake_driver()

    def turn_away(self, seat: int) -> None:
        """Free a seat. The guest who had it can't come back to this table."""
        if self.setup or not 0 < seat < len(self._seats):
            raise BadInput("No guest or bot sits in seat {n}.", n=seat)
        freed = self._seats.pop(seat)
        self._turned_away.add(freed.member.key)
        if freed.link:
            del self._told[freed.link]
            self._out.refuse(freed.link, "turned away")
        self._out.wake_driver()

    def start(self) -> None:
        """With whoever sits here now."""
        if self.setup:
            return
        seats = self._seats
        game = self._rules(len(seats), self._options)
        own_seats = tuple(
            OwnSeat(number, seat.sibling, seat.bot)
            for number, seat in enumerate(seats)
            if seat.sibling is not None
        )
        self.setup = MatchSetup(
            draw_up(game, tuple(seat.member for seat in seats)),
            self.id,
            self.secret,
            own_seats,
            contacts=(self._me.addresses, *(seat.addresses for seat in seats[1:])),
            games=self.terms.games,
            losses=(0,) * len(seats),
        )
        self._out.wake_driver()

    # The machine's side.

    def seat_guest(self, link: LinkEnd, sit: Sit, addresses: tuple[Address, ...]) -> None:
        if link.key in self._turned_away:
            return self._out.refuse(link, "turned away")
        for seat in self._seats:
            if seat.member.key != link.key:
                continue
            if seat.link is None:
                return self._out.refuse(link, "shared key")
            # It has dialled again, so its earlier link is dead. If not, that is its twin's.
            if seat.member.nonce == sit.nonce:
                self._out.hang_up(seat.link)
            else:
                self._out.refuse(seat.link, "shared key")
            self.link_lost(seat.link, None)
        if not self.info.is_open:
            return self._out.refuse(link, "full")
        link.holds_a_seat = True
        self._seats.append(_TakenSeat(Member(sit.name, link.key, sit.nonce), addresses, link))
        self._told[link] = None
        return None

    def admit_spectator(self, link: LinkEnd) -> None:
        self._told[link] = None

    def advance(self) -> MatchSetup | None:
        """The match, once it has started. Until then, everybody is told of each change."""
        if self.terms.start_when_full and len(self._seats) == self.terms.seats:
            self.start()
        if self.setup:
            start = Start(self.setup.charter, self.setup.contacts, 1)
            for link in self._told:
                self._out.hang_up(link, start)
            self._told.clear()
            return self.setup
        info = self.info
        for link, told in self._told.items():
            if told != info:
                self._told[link] = info
                self._out.send(link, info)
        return None

    def close(self) -> None:
        for link in self._told:
            self._out.refuse(link, "gone")
        self._told.clear()

    def link_made(self, link: LinkEnd) -> None:
        raise AssertionError("a waiting room dials nobody")

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        raise Violation("a frame is out of place")

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        del self._told[link]
        if not self.setup:
            self._seats = [seat for seat in self._seats if seat.link is not link]
