"""This module warns of peers that must upgrade. Their screens blame a firewall or a lost link."""

from contextlib import suppress

import trio

from p2pcards.cli.terminal.screen import Screen
from p2pcards.names import visible
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError
from p2pcards.net.lan import Lan
from p2pcards.peer import Peer, TableDriver
from p2pcards.table import Table


async def warn_of_old_peers(peer: Peer, driver: TableDriver, screen: Screen) -> None:
    lan = peer.network
    assert isinstance(lan, Lan)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(_warn_of_seats, driver, lan, screen)
        nursery.start_soon(_warn_of_comers, driver.table, lan, screen)


async def _warn_of_seats(driver: TableDriver, lan: Lan, screen: Screen) -> None:
    """Name each outdated seat: a match from an earlier release waits until all have upgraded."""
    told: set[bytes] = set()
    while True:
        change, match = driver.changed.next(), driver.table.match
        for member in match.charter.members if match else ():
            if member.key in lan.outdated - told:
                told.add(member.key)
                screen.say(
                    "{name} runs an older version of p2pcards, and must upgrade and then resume.",
                    style="yellow",
                    name=visible(member.name),
                )
        await change.wait()


async def _warn_of_comers(table: Table, lan: Lan, screen: Screen) -> None:
    """Dial each peer once, as it comes into sight of a table that could seat it."""
    dialled: set[bytes] = set()

    async def greet(key: bytes, addresses: tuple[Address, ...]) -> None:
        with suppress(LinkError):
            await (await lan.dial(addresses, key)).close()
        if key in lan.outdated:
            screen.say(
                "The computer at {address} runs an older version of p2pcards, and must upgrade "
                "to see this table.",
                style="yellow",
                address=addresses[0].host,
            )

    async with trio.open_nursery() as nursery:
        while True:
            change = lan.changed.next()
            dialled &= lan.sightings.keys()
            if (host := table.hosted) and (host.info.is_open or host.info.is_evening):
                for key in lan.sightings.keys() - dialled:
                    dialled.add(key)
                    nursery.start_soon(greet, key, lan.sightings[key])
            await change.wait()
