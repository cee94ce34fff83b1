"""A table before its match, as its host keeps it."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.match.charter import MAX_SEATS, Member, draw_up
from p2pcards.net.addresses import Address
from p2pcards.net.link import Link
from p2pcards.net.network import Network
from p2pcards.net.tasks import Signal, first_of
from p2pcards.node.bots import check_bot
from p2pcards.node.frames import SeatInfo, Sit, Start, TableInfo
from p2pcards.node.invite import Invite
from p2pcards.node.plan import Fixture, LocalSeat, Plan
from p2pcards.store.home import Home
from p2pcards.text.safety import MAX_NAME


@dataclass(frozen=True)
class Terms:
    """What a host offers."""

    game: str
    seats: int
    options: Mapping[str, object] = field(default_factory=dict)
    games: int = 1
    bots: tuple[str, ...] = ()
    """Seated from the start, beside the host."""
    private: bool = False
    start_when_full: bool = True

    def check(self) -> None:
        find_game(self.game)(self.seats, self.options)
        if self.seats > MAX_SEATS:
            raise BadInput("A table has {n} seats at most.", n=MAX_SEATS)
        if not 1 <= self.games < 2**31:
            raise BadInput("The number of games must be 1 or more.")
        if len(self.bots) >= self.seats:
            raise BadInput("That is more bots than free seats. Add seats, or take fewer bots.")
        for bot in self.bots:
            check_bot(bot)


@dataclass(eq=False)
class _Chair:
    member: Member
    addresses: tuple[Address, ...] = ()
    bot: str | None = None
    sibling: int | None = None
    """As in `LocalSeat`. None for a guest."""


class Lobby:
    def __init__(
        self,
        terms: Terms,
        home: Home,
        network: Network,
        name: str,
        bot: str | None,
        changed: Signal,
    ) -> None:
        terms.check()
        self.terms = terms
        self.id = secrets.token_bytes(4)
        self.secret = secrets.token_bytes(16) if terms.private else b""
        self.fixture: Fixture | None = None
        self._home, self._network, self._changed = home, network, changed
        self._rules = find_game(terms.game)
        self._options = self._rules(terms.seats, terms.options).options
        self._chairs = [_Chair(Member(name, home.identity.key, _nonce()), bot=bot, sibling=0)]
        self._turned_away: set[bytes] = set()
        self._closed = False
        for each in terms.bots:
            self.add_bot(each)

    @property
    def info(self) -> TableInfo:
        players = tuple(
            SeatInfo(c.member.name, c.member.key, bool(c.sibling)) for c in self._chairs
        )
        game = self._rules.name, self._rules.version, self._options
        started = self.fixture is not None
        return TableInfo(self.id, *game, self.terms.seats, self.terms.games, players, started)

    @property
    def invite(self) -> Invite:
        return Invite(self._home.identity.key, self.id, self.secret, self._network.addresses[:4])

    def add_bot(self, bot: str) -> None:
        check_bot(bot)
        if not self.info.is_open:
            raise P2PCardsError("There is no free seat.")
        sibling = min(set(range(1, MAX_SEATS)) - {chair.sibling for chair in self._chairs})
        name = f"{self._chairs[0].member.name[: MAX_NAME - 6].rstrip()} bot {sibling}"
        member = Member(name, self._home.identity.derive(sibling).key, _nonce())
        self._chairs.append(_Chair(member, bot=bot, sibling=sibling))
        self._changed.notify()

    def turn_away(self, seat: int) -> None:
        """Free a seat. The guest who had it can't come back to this table."""
        if self.fixture or not 0 < seat < len(self._chairs):
            raise BadInput("No guest or bot sits in seat {n}.", n=seat)
        self._turned_away.add(self._chairs.pop(seat).member.key)
        self._changed.notify()

    def start(self) -> None:
        """With whoever sits here now."""
        if self.fixture:
            return
        chairs = self._chairs
        charter = draw_up(self._rules(len(chairs), self._options), tuple(c.member for c in chairs))
        local = tuple(
            LocalSeat(seat, chair.sibling, chair.bot)
            for seat, chair in enumerate(chairs)
            if chair.sibling is not None
        )
        contacts = (self._network.addresses, *(chair.addresses for chair in chairs[1:]))
        plan = Plan(self.id, self.secret, local, contacts, self.terms.games, (0,) * len(chairs))
        self.fixture = Fixture(charter, plan).store(self._home)
        self._changed.notify()

    async def until_started(self) -> Fixture:
        def full() -> bool:
            return self.terms.start_when_full and len(self._chairs) == self.terms.seats

        try:
            await self._changed.until(lambda: self.fixture or full())
            self.start()
        finally:
            self._closed = True
            self._changed.notify()
        assert self.fixture is not None
        return self.fixture

    def seat_guest(self, key: bytes, sit: Sit, addresses: tuple[Address, ...]) -> _Chair | str:
        """A chair, or the reason why not. A guest who dials again gets a new one for the old."""
        if key in self._turned_away:
            return "turned away"
        others = [c for c in self._chairs if c.member.key != key or c.sibling is not None]
        taken = any(chair.member.key == key for chair in others)
        if self.fixture or taken or len(others) == self.terms.seats:
            return "full"
        self._chairs = [*others, _Chair(Member(sit.name, key, sit.nonce), addresses)]
        self._changed.notify()
        return self._chairs[-1]

    async def attend(self, link: Link, chair: _Chair | None) -> None:
        """Keep a guest, or with no `chair` a spectator, informed until the match starts."""

        def unseated() -> bool:
            return chair is not None and chair not in self._chairs

        async def inform() -> None:
            told = None
            while not (self.fixture or self._closed or unseated()):
                change = self._changed.next()
                if self.info != told:
                    await link.send(told := self.info)
                await change.wait()

        try:
            await first_of(link.idle, inform)
            if self.fixture and not unseated():
                await link.last_word(Start(self.fixture.charter, self.fixture.plan.contacts, 1))
            elif link.key in self._turned_away:
                await link.refuse("turned away")
            elif not unseated():  # If it is, another link of the same guest has its seat.
                await link.refuse("gone")
        finally:
            if not self.fixture:
                self._chairs = [other for other in self._chairs if other is not chair]
                self._changed.notify()


def _nonce() -> bytes:
    return secrets.token_bytes(32)
