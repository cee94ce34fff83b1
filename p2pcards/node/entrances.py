"""A whole peer for the sake of one table: what host, join, watch and resume set up."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from p2pcards.errors import P2PCardsError
from p2pcards.net.addresses import DEFAULT_PORT
from p2pcards.node.finder import SEARCH_SECONDS, locate
from p2pcards.node.guest import Ticket, stored_tickets
from p2pcards.node.lobby import Terms
from p2pcards.node.peer import Peer, offline_peer, open_peer
from p2pcards.node.plan import Fixture
from p2pcards.node.sitting import Habits, Sitting
from p2pcards.store.home import Home


@dataclass(frozen=True)
class Presence:
    """Who we are, and where."""

    home: Path | None = None
    name: str | None = None
    interface: str | None = None
    port: int | None = None

    def online(self, home: Home) -> AbstractAsyncContextManager[Peer]:
        return open_peer(home, self.name, self.interface, self.port)


Entrance = Callable[[Presence, Habits], AbstractAsyncContextManager[Sitting]]


def hosting(terms: Terms) -> Entrance:
    @asynccontextmanager
    async def enter(presence: Presence, habits: Habits) -> AsyncIterator[Sitting]:
        terms.check()
        with Home.open(presence.home) as home:
            if len(terms.bots) == terms.seats - 1 and terms.private:
                yield Sitting(offline_peer(home, presence.name), habits).host(terms)
                return
            async with presence.online(home) as peer:
                yield Sitting(peer, habits).host(terms)

    return enter


def joining(table: str | None) -> Entrance:
    @asynccontextmanager
    async def enter(presence: Presence, habits: Habits) -> AsyncIterator[Sitting]:
        with Home.open(presence.home) as home:
            async with presence.online(home) as peer:
                sitting = Sitting(peer, habits)
                yield sitting.join(await locate(peer.network, table, False, _search_time(habits)))

    return enter


def watching(table: str | None) -> Entrance:
    @asynccontextmanager
    async def enter(presence: Presence, habits: Habits) -> AsyncIterator[Sitting]:
        with Home.temporary() as home:
            async with open_peer(home, interface=presence.interface, listen=False) as peer:
                found = await locate(peer.network, table, True, _search_time(habits))
                yield Sitting(peer, habits).watch(found)

    return enter


def resuming(match: str | None) -> Entrance:
    @asynccontextmanager
    async def enter(presence: Presence, habits: Habits) -> AsyncIterator[Sitting]:
        with Home.open(presence.home) as home:
            what = interrupted(home, match)
            earlier_bot = what.bot if isinstance(what, Ticket) else what.plan.local[0].bot
            habits = replace(habits, bot=habits.bot or earlier_bot)
            port = DEFAULT_PORT
            if isinstance(what, Fixture):
                if len(what.plan.local) == len(what.charter.members):
                    yield Sitting(offline_peer(home, presence.name), habits).resume(what)
                    return
                # The others look for us first where we were.
                port = next((a.port for a in what.plan.contacts[what.plan.local[0].seat]), port)
            where = presence.name, presence.interface, presence.port
            async with open_peer(home, *where, needs_network=False, preferred_port=port) as peer:
                yield Sitting(peer, habits).resume(what)

    return enter


def interrupted(home: Home, match: str | None) -> Fixture | Ticket:
    """The match whose id starts so, or else whatever we sat down to last and didn't finish."""
    if match:
        return Fixture.recall(home, home.find_match(match))
    stored = home.matches(only_open=True)[:1]
    for ticket, issued in stored_tickets(home)[:1]:
        if not stored or issued > stored[0].started:
            return ticket
    if not stored:
        raise P2PCardsError("No match was interrupted. See past ones with: p2pcards history")
    return Fixture.recall(home, stored[0])


def give_up(home: Home, place: Fixture | Ticket) -> bytes:
    """Returns the id of the match, or of the table if it never started."""
    if isinstance(place, Ticket):
        home.drop_ticket(place.invite.table)
        return place.invite.table
    home.close_match(place.charter.id)
    return place.charter.id


def _search_time(habits: Habits) -> float:
    """Patience, if one was set, also covers waiting for a table to appear."""
    return SEARCH_SECONDS if habits.patience == float("inf") else max(habits.patience, 1)
