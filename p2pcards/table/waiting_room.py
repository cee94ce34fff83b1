"""A table before its match, as its host keeps it."""

from dataclasses import dataclass

from msgspec.structs import astuple

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games import running
from p2pcards.games.registry import find_game
from p2pcards.games.versions import as_chartered, clock_of
from p2pcards.match.charter import MAX_SEATS, PROTOCOL, Member, draw_up
from p2pcards.net.addresses import Address
from p2pcards.net.errors import Violation
from p2pcards.table.frames import ChooseSeat, DrawLots, SeatInfo, Seating, Sit, Start, TableInfo
from p2pcards.table.invite import Invite
from p2pcards.table.match_setup import MatchSetup, OwnSeat
from p2pcards.table.options import LocalPeer, Terms
from p2pcards.table.outputs import LinkEnd, Outputs
from p2pcards.table.seating import SeatingPlan, closed_up, turned_to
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
        game = self._rules(terms.seats, terms.options)
        self._version, self._options = as_chartered(self._rules, game.options)
        host = Member(me.name, me.identity.key, me.rng.randbytes(32))
        self._host = _TakenSeat(host, sibling=0, bot=own_bot)
        self._teams = running.teams(game)
        self.suits_release_1_0 = clock_of(game) is None
        self._seats: list[_TakenSeat | None] = [self._host, *[None] * (terms.seats - 1)]
        """Only with teams can a free seat lie between taken ones."""
        self._lots = 0
        self._told: dict[LinkEnd, TableInfo | Seating | None] = {}
        """Every guest's and spectator's link, and what it was last sent."""
        self._turned_away: set[bytes] = set()
        for bot in terms.bots:
            self.add_bot(bot)

    @property
    def info(self) -> TableInfo:
        return TableInfo(
            self.id,
            self._rules.name,
            self._version,
            self._options,
            self.terms.seats,
            self.terms.games,
            tuple(SeatInfo(s.member.name, s.member.key, bool(s.sibling)) for s in self._taken),
            started=self.setup is not None,
        )

    @property
    def invite(self) -> Invite:
        return Invite(self._me.identity.key, self.id, self.secret, self._me.addresses[:4])

    @property
    def plan(self) -> SeatingPlan | None:
        """Only with teams."""
        info, seats, lots = astuple(self._seating)
        return SeatingPlan.of(info, seats, lots, self._teams) if self._teams else None

    @property
    def has_a_free_chair(self) -> bool:
        return self.info.is_open

    @property
    def may_start(self) -> bool:
        try:
            self._line_up()
        except BadInput:
            return False
        return True

    # The host's orders.

    def add_bot(self, bot: str) -> None:
        if not self.info.is_open:
            raise P2PCardsError("There is no free seat.")
        sibling = min(set(range(1, MAX_SEATS)) - {seat.sibling for seat in self._taken})
        name = self._me.name_of_bot(sibling)
        member = Member(name, self._me.identity_for(sibling).key, self._me.rng.randbytes(32))
        self._seats[self._seats.index(None)] = _TakenSeat(member, sibling=sibling, bot=bot)
        self._out.wake_driver()

    def turn_away(self, seat: int) -> None:
        """Free a seat. The guest who had it can't come back to this table."""
        freed = self._seats[seat] if 0 < seat < len(self._seats) else None
        if self.setup or freed is None:
            raise BadInput("No guest or bot sits in seat {n}.", n=seat)
        self._free(freed)
        self._turned_away.add(freed.member.key)
        if freed.link:
            del self._told[freed.link]
            self._out.refuse(freed.link, "turned away")
        self._out.wake_driver()

    def choose_seat(self, choice: ChooseSeat) -> None:
        self._change_places(self._host, choice)

    def draw_lots(self) -> None:
        if self.setup:
            return
        self._seats = turned_to(self._host, self._me.rng.sample(self._seats, len(self._seats)))
        self._lots += 1
        self._out.wake_driver()

    def start(self) -> None:
        """With whoever sits here now."""
        if self.setup:
            return
        seats = self._line_up()
        game = self._rules(len(seats), self._options)
        own_seats = tuple(
            OwnSeat(number, seat.sibling, seat.bot)
            for number, seat in enumerate(seats)
            if seat.sibling is not None
        )
        protocol = 1 if any(link.version == 1 for link in self._told) else PROTOCOL
        self.setup = MatchSetup(
            draw_up(game, tuple(seat.member for seat in seats), protocol),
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
        number = None
        for seat in self._taken:
            if seat.member.key != link.key:
                continue
            if seat.link is None:
                return self._out.refuse(link, "shared key")
            # It has dialled again, so its earlier link is dead. If not, that is its twin's.
            if seat.member.nonce == sit.nonce:
                self._out.hang_up(seat.link)
            else:
                self._out.refuse(seat.link, "shared key")
            if self._teams:
                number = self._seats.index(seat)
            self.link_lost(seat.link, None)
        if not self.info.is_open:
            return self._out.refuse(link, "full")
        link.holds_a_seat = True
        if number is None:
            number = self._seats.index(None)
        self._seats[number] = _TakenSeat(Member(sit.name, link.key, sit.nonce), addresses, link)
        self._told[link] = None
        return None

    def admit_spectator(self, link: LinkEnd) -> None:
        self._told[link] = None

    def advance(self) -> MatchSetup | None:
        """The match, once it has started. Until then, everybody is told of each change."""
        if self.terms.start_when_full and None not in self._seats:
            self.start()
        if self.setup:
            start = Start(self.setup.charter, self.setup.contacts, 1)
            for link in self._told:
                self._out.hang_up(link, start)
            self._told.clear()
            return self.setup
        news = self._seating if self._teams else self.info
        for link, told in self._told.items():
            if told != news:
                self._told[link] = news
                self._out.send(link, news)
        return None

    def close(self) -> None:
        for link in self._told:
            self._out.refuse(link, "gone")
        self._told.clear()

    def link_made(self, link: LinkEnd) -> None:
        raise AssertionError("a waiting room dials nobody")

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        guest = self._guest_on(link)
        if not (guest and self._teams and isinstance(frame, ChooseSeat | DrawLots)):
            raise Violation("a frame is out of place")
        if isinstance(frame, DrawLots):
            self.draw_lots()
        elif frame.seat < len(self._seats):
            self._change_places(guest, frame)
        else:
            raise Violation("there is no such seat")

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        del self._told[link]
        if not self.setup and (guest := self._guest_on(link)):
            self._free(guest)

    # The seats.

    @property
    def _taken(self) -> list[_TakenSeat]:
        return [seat for seat in self._seats if seat]

    @property
    def _seating(self) -> Seating:
        return Seating(self.info, tuple(map(self._seats.index, self._taken)), self._lots)

    def _guest_on(self, link: LinkEnd) -> _TakenSeat | None:
        return next((seat for seat in self._taken if seat.link is link), None)

    def _free(self, seat: _TakenSeat) -> None:
        number = self._seats.index(seat)
        if self._teams:
            self._seats[number] = None
        else:
            self._seats = [*self._seats[:number], *self._seats[number + 1 :], None]

    def _change_places(self, mover: _TakenSeat, choice: ChooseSeat) -> None:
        other = self._seats[choice.seat]
        if self.setup or other is mover or choice.holder != (other and other.member.key):
            return  # It was chosen from a picture that is out of date.
        self._seats[self._seats.index(mover)] = other
        self._seats[choice.seat] = mover
        self._seats = turned_to(self._host, self._seats)
        self._lots = 0
        self._out.wake_driver()

    def _line_up(self) -> list[_TakenSeat]:
        """By their seats in the match. Raises `BadInput` if it can't be played so."""
        game = self._rules(len(self._taken), self._options)
        if not self._teams:
            return self._taken
        return closed_up(self._seats, self._teams, running.teams(game))
