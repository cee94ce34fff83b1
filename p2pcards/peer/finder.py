"""This module finds tables: all that are nearby, or the one that somebody named."""

import re
import socket
from contextlib import suppress

import trio

from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.names import visible
from p2pcards.net.addresses import Address, merged, split_host_port
from p2pcards.net.errors import LinkError, Refused
from p2pcards.net.handshake import NEWER, OLDER, WrongKey
from p2pcards.net.lan import Unreachable
from p2pcards.net.link import Link
from p2pcards.net.network import Network
from p2pcards.net.tasks import Signal, background
from p2pcards.table.frames import Browse, TableInfo, TableRefused, Tables
from p2pcards.table.invite import Found, Invite
from p2pcards.text import Text

SEARCH_SECONDS = 10.0
_GUESTS_SECONDS = 3.0
_SETTLE_SECONDS = 0.4
"""We wait so long after the first table for others, so that we don't pick one of several."""
_ADDRESS_AMONG_WORDS = re.compile(r"\b\d{1,3}(?:\.\d{1,3}){3}:\d+")


class Finder:
    """A `Finder` lists the public tables nearby.

    It holds a link to each peer in sight, so a table shows as it opens and goes as it dies.
    """

    NO_ANSWER = Text(
        "A peer is in sight but doesn't answer, perhaps behind a firewall.",
        in_terminal="Run: {p2pcards} doctor",
        in_page="To find the cause, run in a terminal: {p2pcards} doctor",
    )

    def __init__(self, network: Network, changed: Signal | None = None) -> None:
        self.changed = Signal(changed)
        self.unreachable: set[bytes] = set()
        """Discovery sees these peers, but we can't link to them, most likely for a firewall."""
        self.of_another_version: dict[bytes, str] = {}
        """Each of these peers is `OLDER` or `NEWER`."""
        self._network = network
        self._tables: dict[bytes, list[Found]] = {}
        self._followed: set[bytes] = set()

    @property
    def tables(self) -> list[Found]:
        """These tables are in sight, the open ones first.

        An evening is listed by its guests too, which matters while it has lost its host.
        """
        listed = [(key, table) for key, tables in self._tables.items() for table in tables]
        hosted = [table for key, table in listed if key == table.invite.host]
        others = {t.info.id: t for _, t in listed if all(t.info.id != h.info.id for h in hosted)}
        found = [*hosted, *others.values()]
        return sorted(found, key=lambda t: (not t.info.is_open, t.info.host.name, t.info.id))

    def has_met(self, key: bytes) -> bool:
        """Say whether a peer with this key answers now."""
        return key in self._tables

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            while True:
                change = self._network.changed.next()
                for key in sorted(self._network.sightings.keys() - self._followed):
                    self._followed.add(key)
                    nursery.start_soon(self._follow, key)
                await change.wait()

    async def _follow(self, key: bytes) -> None:
        while addresses := self._network.sightings.get(key):
            try:
                async with await self._network.dial(addresses, key) as link:
                    self.unreachable.discard(key)
                    self.of_another_version.pop(key, None)
                    await link.send(Browse(b""))
                    while True:
                        self._tables[key] = await _next_tables(link, b"")
                        self.changed.notify()
            except LinkError as error:
                if (reason := _refusal_in(error)) and reason in (OLDER, NEWER):
                    self.of_another_version[key] = reason
                elif self._tables.pop(key, None) is None and isinstance(error, Unreachable):
                    self.unreachable.add(key)
                self.changed.notify()
            await trio.sleep(1)
        self._followed.discard(key)
        self.unreachable.discard(key)
        self.of_another_version.pop(key, None)
        self.changed.notify()


async def _next_tables(link: Link, secret: bytes) -> list[Found]:
    tables: Tables = await link.receive(Tables)
    return [
        Found.listed(info, secret, link.key, (link.address,))
        for info in tables.tables
        if info.host.key == link.key or info.is_evening
    ]


async def locate(
    network: Network, wanted: str | None, watching: bool = False, seconds: float = SEARCH_SECONDS
) -> Found:
    """Find the table meant by an invite, HOST:PORT, a table's id, its host's name, or nothing."""
    wanted = (wanted or "").strip()
    if invite := Invite.find_in(wanted):
        try:
            return await _by_invite(network, invite, watching)
        except P2PCardsError:
            if found := await _without_its_host(network, invite):
                return found
            raise
    if place := _address_in(wanted):
        tables = await _ask(network, await resolve(*place), None, b"")
        if not tables:
            raise P2PCardsError("That peer has no public table. A private one needs its invite.")
        # One peer's open tables are much alike, and there is no other way to choose by address.
        chosen = _choose(_suitable(tables, watching)[:1] or tables, watching)
        return chosen._replace(or_alike=True)

    def named() -> list[Found]:
        return [table for table in finder.tables if _is_called(table.info, wanted)]

    finder = Finder(network)
    async with background() as nursery:
        nursery.start_soon(finder.run)
        with trio.move_on_after(seconds):
            await finder.changed.until(
                lambda: any(wanted or _suits(table, watching) for table in named())
            )
            if all(table.info.id.hex() != wanted.lower() for table in named()):
                await trio.sleep(_SETTLE_SECONDS)
        tables = named()
    if tables:
        chosen = _choose(tables, watching)
        return chosen._replace(or_alike=not _has_the_id(chosen.info, wanted))
    if finder.of_another_version:
        raise TableRefused(NEWER if NEWER in finder.of_another_version.values() else OLDER)
    if wanted and finder.unreachable:  # That peer may be its host, or just one that has closed.
        raise P2PCardsError(
            "No table {name} was found, and a peer in sight doesn't answer, perhaps behind a "
            "firewall.",
            in_terminal="See what is open with {p2pcards} tables, or run: {p2pcards} doctor",
            in_page="To find the cause, run in a terminal: {p2pcards} doctor",
            name=repr(wanted),
        )
    if wanted:
        raise P2PCardsError(
            "No table {name} was found.",
            in_terminal="See what is open with: {p2pcards} tables",
            in_page="Choose one from Tables nearby, or ask its host for the invite.",
            name=repr(wanted),
        )
    if finder.unreachable:
        raise P2PCardsError(Finder.NO_ANSWER)
    raise P2PCardsError(
        "No open table was found.",
        in_terminal="Have someone run {p2pcards} host, join by HOST:PORT, or run: "
        "{p2pcards} doctor",
        in_page="To find the cause, run in a terminal: {p2pcards} doctor",
    )


async def resolve(host: str, port: int) -> tuple[Address, ...]:
    try:
        found = await trio.socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        return merged(Address.of(str(each[4][0]), port) for each in found)
    except (OSError, ValueError):
        raise BadInput(
            "There is no machine {name}. Use the address that the host's screen shows.",
            name=repr(host),
        ) from None


async def _by_invite(network: Network, invite: Invite, watching: bool) -> Found:
    def addresses() -> tuple[Address, ...]:
        return merged(network.sightings.get(invite.host, ()), invite.addresses)

    try:
        tables = await _ask(network, addresses(), invite.host, invite.secret)
    except P2PCardsError:
        with trio.move_on_after(2):  # The host may have moved since writing the invite.
            await network.changed.until(lambda: invite.host in network.sightings)
        if invite.host not in network.sightings:
            raise
        tables = await _ask(network, addresses(), invite.host, invite.secret)
    if not (named := [table for table in tables if table.info.id == invite.table]):
        raise TableRefused("gone")
    return _choose(named, watching)


async def _without_its_host(network: Network, invite: Invite) -> Found | None:
    """Find a public evening through its guests. A private one's secret is not for strangers."""

    def listed() -> Found | None:
        evenings = (table for table in finder.tables if table.info.is_evening)
        return next((table for table in evenings if table.info.id == invite.table), None)

    if invite.secret:
        return None
    finder = Finder(network)
    async with background() as nursery:
        nursery.start_soon(finder.run)
        with trio.move_on_after(_GUESTS_SECONDS):
            await finder.changed.until(listed)
        return listed()


async def _ask(
    network: Network, addresses: tuple[Address, ...], key: bytes | None, secret: bytes
) -> list[Found]:
    try:
        with suppress(trio.TooSlowError), trio.fail_after(SEARCH_SECONDS):
            async with await network.dial(addresses, key) as link:
                await link.send(Browse(secret))
                return await _next_tables(link, secret)
    except LinkError as error:
        if reason := _refusal_in(error):
            raise TableRefused(reason) from None
        for cause in error.causes if isinstance(error, Unreachable) else [error]:
            if isinstance(cause, WrongKey):
                raise P2PCardsError(
                    "Someone other than the invite's host answers there. Ask for a new invite."
                ) from None
    raise P2PCardsError(
        "No p2pcards answers at {address}. Check the address, and that the host is running.",
        in_terminal="Or run: {p2pcards} doctor {address}",
        in_page="To find the cause, run in a terminal: {p2pcards} doctor {address}",
        address=str(addresses[0]) if addresses else "?",
    )


def _refusal_in(error: LinkError) -> str | None:
    causes = error.causes if isinstance(error, Unreachable) else [error]
    return next((cause.reason for cause in causes if isinstance(cause, Refused)), None)


def _address_in(pasted: str) -> tuple[str, int] | None:
    found = _ADDRESS_AMONG_WORDS.search(pasted)
    return split_host_port(found[0] if found else pasted)


def _has_the_id(info: TableInfo, wanted: str) -> bool:
    return len(wanted) >= 3 and info.id.hex().startswith(wanted.lower())


def _is_called(info: TableInfo, wanted: str) -> bool:
    return _has_the_id(info, wanted) or wanted.casefold() in ("", info.host.name.casefold())


def _suits(table: Found, watching: bool) -> bool:
    if watching:
        return table.info.allows_spectators
    return table.info.is_open or table.info.is_evening


def _suitable(tables: list[Found], watching: bool) -> list[Found]:
    """A free seat now is better than one at an evening's next match."""
    suitable = [table for table in tables if _suits(table, watching)]
    return [table for table in suitable if watching or table.info.is_open] or suitable


def _choose(tables: list[Found], watching: bool) -> Found:
    """An unsuitable table is returned if there is no other: its host will say what is wrong."""
    suitable = _suitable(tables, watching)
    # A node may keep several tables just alike, and then any will do.
    kinds = {(t.invite.host, t.info.game, t.info.seats, str(t.info.options)) for t in suitable}
    if len(kinds) > 1:
        raise BadInput(
            "There are several tables: {choices}.",
            in_terminal="Name one by its id.",
            in_page="Choose one from Tables nearby.",
            choices=_listed(suitable),
        )
    return (suitable or tables)[0]


def _listed(tables: list[Found]) -> Text:
    """List tables in one `Text`, so that each game's title is still translated."""
    items = {}
    for place, (info, _, _) in enumerate(tables):
        try:
            game: Text | str = Text(find_game(info.game).title)
        except BadInput:
            game = info.game
        host = visible(info.host.name)
        items[f"table{place}"] = Text(
            "{id} ({game}, {host})", id=info.id.hex(), game=game, host=host
        )
    return Text(", ".join(f"{{{name}}}" for name in items), **items)
