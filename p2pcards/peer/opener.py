"""This module sets up a whole peer for one table, for host, join, watch and resume."""

import math
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import replace

import trio

from p2pcards.net.addresses import DEFAULT_PORT, Address
from p2pcards.peer.bots import check_bot
from p2pcards.peer.driver import TableDriver
from p2pcards.peer.finder import SEARCH_SECONDS, locate
from p2pcards.peer.peer import Peer
from p2pcards.peer.starting import PeerOptions, offline_peer, open_peer
from p2pcards.persistence.storage import saved_seats_in
from p2pcards.persistence.unfinished import give_up, interrupted
from p2pcards.store.home import Home
from p2pcards.store.transcript import check_folder
from p2pcards.table import MatchSetup, SavedSeat, SeatOptions, TableRefused, Terms

_ONE_REDIAL_SECONDS = 5.0

_Opened = tuple[Peer, TableDriver]
TableOpener = Callable[[PeerOptions, SeatOptions], AbstractAsyncContextManager[_Opened]]


@asynccontextmanager
async def sit_down(
    opener: TableOpener, who: PeerOptions, options: SeatOptions
) -> AsyncIterator[_Opened]:
    """Check the flags and open the table, so that a mistake is told before any search or match."""
    if options.bot is not None:
        check_bot(options.bot)
    if who.out is not None:
        check_folder(who.out)
    async with opener(who, options) as opened:
        yield opened


def hosting(terms: Terms) -> TableOpener:
    @asynccontextmanager
    async def enter(who: PeerOptions, options: SeatOptions) -> AsyncIterator[_Opened]:
        terms.check()
        with Home.open(who.home) as home:
            if len(terms.bots) == terms.seats - 1 and terms.private and not terms.evening:
                peer = offline_peer(home, who)
                yield peer, peer.host(terms, options)
                return
            async with open_peer(home, who) as peer:
                yield peer, peer.host(terms, options)

    return enter


def joining(table: str | None, wait: bool = False) -> TableOpener:
    """With `wait`, an evening's table will do even if it has no seat before its next match."""

    @asynccontextmanager
    async def enter(who: PeerOptions, options: SeatOptions) -> AsyncIterator[_Opened]:
        with Home.open(who.home) as home:
            async with open_peer(home, who) as peer:
                found = await locate(peer.network, table, False, _search_time(options))
                is_ours = any(saved_seat.is_at(found) for saved_seat, _ in saved_seats_in(home))
                is_in_play = found.info.is_evening and not found.info.is_open
                if is_in_play and not (wait or is_ours):
                    raise TableRefused("in play")
                yield peer, peer.join(found, options)

    return enter


def watching(table: str | None) -> TableOpener:
    @asynccontextmanager
    async def enter(who: PeerOptions, options: SeatOptions) -> AsyncIterator[_Opened]:
        with Home.temporary() as home:
            async with open_peer(home, who, listen=False) as peer:
                found = await locate(peer.network, table, True, _search_time(options))
                yield peer, peer.watch(found, options)

    return enter


def resuming(match: str | None) -> TableOpener:
    @asynccontextmanager
    async def enter(who: PeerOptions, options: SeatOptions) -> AsyncIterator[_Opened]:
        with Home.open(who.home) as home:
            place = interrupted(home, match)
            options = replace(options, bot=options.bot or place.bot)
            if isinstance(place, MatchSetup):
                home.reopen_match(place.id)  # One named by its id may have been given up.
            if _is_all_here(place):
                peer = offline_peer(home, who)
                yield peer, peer.resume(place, options)
                return
            async with _back_online(home, who, place) as peer:
                yield peer, peer.resume(place, options)

    return enter


async def abandon(match: str | None, who: PeerOptions) -> bytes:
    """Give up what `resuming` would take up, tell the others, and return its id."""
    with Home.open(who.home) as home:
        place = interrupted(home, match)
        give_up(home, place)
        if not _is_all_here(place):
            async with _back_online(home, who, place) as peer:
                await peer.tell_of_giving_up(place)
                if isinstance(place, SavedSeat):
                    # They may be in a match that we never entered, and hear only by calling.
                    await trio.sleep(_ONE_REDIAL_SECONDS)
        return (isinstance(place, SavedSeat) and place.match) or place.id


def _is_all_here(place: MatchSetup | SavedSeat) -> bool:
    """Say whether every seat is this home's, and nobody else could come."""
    if isinstance(place, MatchSetup):
        return len(place.own_seats) == len(place.charter.members)
    info = place.info
    return not info.is_evening and len(place.notes.bots) == info.seats - 1


def _back_online(
    home: Home, who: PeerOptions, place: MatchSetup | SavedSeat
) -> AbstractAsyncContextManager[Peer]:
    """Open a peer on its earlier port if possible, since the others look for us there first."""
    addresses: tuple[Address, ...] = ()
    if isinstance(place, MatchSetup):
        addresses = place.contacts[place.place_of(home.identity.key) or 0]
    elif place.lobby and (own := place.lobby.person(home.identity.key)):
        addresses = own.addresses
    port = addresses[0].port if addresses else DEFAULT_PORT
    return open_peer(home, who, needs_network=False, preferred_port=port)


def _search_time(options: SeatOptions) -> float:
    """Patience, if one was set, also covers waiting for a table to appear."""
    if options.patience == math.inf:
        return SEARCH_SECONDS
    return max(options.patience, 1)
