"""Tells a host of peers that are too old to see its table, since they take it for a firewall."""

from contextlib import suppress

import trio

from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError
from p2pcards.net.lan import Lan
from p2pcards.peer import TableDriver
from p2pcards.ui.terminal.screen import Screen


async def warn_of_old_peers(driver: TableDriver, screen: Screen) -> None:
    """Dial each peer once, as it comes into sight of a table that could seat it."""
    table, lan = driver.table, driver.peer.network
    assert isinstance(lan, Lan)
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
