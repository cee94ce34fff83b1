"""This module finds out what the network allows, and what to do about the rest."""

import errno
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import trio

from p2pcards.errors import BadInput
from p2pcards.net.addresses import Address, split_host_port
from p2pcards.net.errors import LinkError, Refused
from p2pcards.net.firewall import firewall_notes
from p2pcards.net.handshake import NEWER, OLDER
from p2pcards.net.interfaces import Interface, all_interfaces
from p2pcards.net.lan import Lan, Unreachable
from p2pcards.peer.finder import resolve
from p2pcards.peer.starting import PeerOptions, open_peer
from p2pcards.store.home import Home
from p2pcards.table.frames import CallBack, CalledBack
from p2pcards.table.invite import Invite
from p2pcards.text import Text

_MULTICAST_DNS = ("224.0.0.251", 5353)
_LISTEN_SECONDS = 3
_LIST_ALL_SERVICES = (
    bytes([0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0])  # One question,
    + b"\x09_services\x07_dns-sd\x04_udp\x05local\x00"
    + bytes([0, 12, 0, 1])  # of type PTR.
)


class LinkAttempt(NamedTuple):
    """A `LinkAttempt` records how an attempt to link to one peer went."""

    address: Address
    seen: bool
    reached: bool = False
    refused: bool = False
    """The peer's machine answered that nothing listens there."""
    called_back: bool = False
    is_another_version: bool = False


@dataclass
class Checkup:
    """A `Checkup` holds all that `examine` saw of the network, for `diagnose` to explain."""

    interfaces: Sequence[Interface]
    """These interfaces are in use."""
    vpns: Sequence[str] = ()
    port: int | None = None
    system: str = sys.platform
    send_error: int | None = None
    """The system refused to send multicast with this errno."""
    neighbours: set[str] = field(default_factory=set)
    """These other devices, of any kind, answered by multicast DNS."""
    attempts: list[LinkAttempt] = field(default_factory=list)


class Finding(NamedTuple):
    """A `Finding` is one line of the doctor's report, and says whether that point is in order."""

    fine: bool | None
    """This is None for a note that is neither good nor bad."""
    text: Text


async def examine(interface: str | None, port: int | None, friend: str | None) -> Checkup:
    named, key = await _where_is(friend)
    with Home.temporary() as nobody:
        async with open_peer(
            nobody, PeerOptions(interface=interface, port=port), needs_network=False
        ) as peer:
            lan = peer.network
            assert isinstance(lan, Lan)
            vpns = sorted(
                {each.name for each in all_interfaces() if each.kind == "vpn" and each.up}
            )
            checkup = Checkup(lan.interfaces, vpns, lan.port)
            if not lan.interfaces:
                return checkup
            with trio.move_on_after(_LISTEN_SECONDS):
                async with trio.open_nursery() as nursery:
                    for each in lan.interfaces:
                        if each.ip.version == 4:
                            nursery.start_soon(_call_out, str(each.ip), checkup)
                    await trio.sleep_forever()
            async with trio.open_nursery() as nursery:
                for other, addresses in lan.sightings.items():
                    if addresses and other != key and not set(addresses) & set(named):
                        nursery.start_soon(_try_to_link, lan, addresses, other, checkup)
                if named:
                    nursery.start_soon(_try_to_link, lan, named, key, checkup)
            return checkup


async def _where_is(friend: str | None) -> tuple[tuple[Address, ...], bytes | None]:
    if friend is None:
        return (), None
    if invite := Invite.find_in(friend):
        return invite.addresses, invite.host
    if place := split_host_port(friend.strip()):
        return await resolve(*place), None
    raise BadInput("Give the doctor an address, HOST:PORT, or an invite.")


async def _call_out(own: str, checkup: Checkup) -> None:
    """Ask every device for its services. Printers and phones answer, if multicast gets through."""
    with trio.socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        try:
            await sock.bind((own, 0))
            sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(own))
            await sock.sendto(_LIST_ALL_SERVICES, _MULTICAST_DNS)
        except OSError as error:
            checkup.send_error = error.errno
            return
        with suppress(OSError):
            while len(checkup.neighbours) < 256:
                _, (sender, _) = await sock.recvfrom(9000)
                checkup.neighbours |= {sender} - {own}


async def _try_to_link(
    lan: Lan, where: Sequence[Address], key: bytes | None, checkup: Checkup
) -> None:
    sighted = {address for addresses in lan.sightings.values() for address in addresses}
    attempt = LinkAttempt(where[0], seen=key in lan.sightings or not sighted.isdisjoint(where))
    try:
        with trio.move_on_after(15):
            async with await lan.dial(where, key) as link:
                attempt = LinkAttempt(link.address, link.key in lan.sightings, reached=True)
                await link.send(CallBack(lan.port or 0))
                attempt = attempt._replace(called_back=(await link.receive(CalledBack)).reached)
    except Unreachable as error:
        refused = any(isinstance(cause, ConnectionRefusedError) for cause in error.causes)
        reasons = {cause.reason for cause in error.causes if isinstance(cause, Refused)}
        attempt = attempt._replace(
            refused=refused, is_another_version=bool(reasons & {OLDER, NEWER})
        )
    except LinkError:
        pass
    checkup.attempts.append(attempt)


def diagnose(checkup: Checkup) -> Iterator[Finding]:
    if not checkup.interfaces:
        yield Finding(False, Text("This machine is on no network. Connect to Wi-Fi or a cable."))
        return
    addresses = ", ".join(f"{each.ip} ({each.name})" for each in checkup.interfaces)
    if any(each.kind in ("lan", "loopback") for each in checkup.interfaces):
        yield Finding(True, Text("On a network: {addresses}.", addresses=addresses))
    else:
        yield Finding(
            False,
            Text(
                "Only VPN or container addresses are up: {addresses}. Connect to Wi-Fi or a cable.",
                addresses=addresses,
            ),
        )
    yield Finding(True, Text("Port {port} is free to listen on.", port=checkup.port))
    if checkup.vpns:
        yield Finding(
            None,
            Text(
                "A VPN is up ({names}). If friends can't be found, allow local network access in "
                "it, or turn it off.",
                names=", ".join(checkup.vpns),
            ),
        )
    yield _about_multicast(checkup)
    for attempt in sorted(checkup.attempts, key=lambda attempt: str(attempt.address)):
        yield _about(attempt, checkup.port)
    if any(attempt.reached and not attempt.called_back for attempt in checkup.attempts):
        yield from (Finding(None, note) for note in firewall_notes(checkup.system))


def _about_multicast(checkup: Checkup) -> Finding:
    if checkup.system == "darwin" and checkup.send_error in (errno.EHOSTUNREACH, errno.EPERM):
        return Finding(
            False,
            Text(
                "macOS is keeping this program off the local network. Allow your terminal in "
                "System Settings, Privacy & Security, Local Network; then start it again."
            ),
        )
    if checkup.send_error is not None:
        return Finding(
            False,
            Text(
                "This machine blocks multicast, so tables can't be found. Allow UDP port 5353 in "
                "its firewall, or join by invite."
            ),
        )
    if any(attempt.seen for attempt in checkup.attempts):
        return Finding(True, Text("Discovery works: another p2pcards is in sight."))
    if checkup.neighbours:
        return Finding(
            None,
            Text(
                "Multicast works, and no other p2pcards is in sight. Have a friend start one, "
                "and run this again."
            ),
        )
    if checkup.attempts:
        return Finding(None, Text("No device answered by multicast."))
    return Finding(
        None,
        Text(
            "No device answered by multicast: nobody is there, or the network blocks "
            "it. To tell which, have a friend host, and run: {p2pcards} doctor "
            "THEIR-ADDRESS"
        ),
    )


def _about(attempt: LinkAttempt, port: int | None) -> Finding:
    at = str(attempt.address)
    if attempt.is_another_version:
        text = Text("{at} runs another version of p2pcards. Upgrade whichever is older.", at=at)
    elif attempt.reached and not attempt.seen:
        text = Text(
            "{at} answers, but discovery can't see it: multicast is blocked between "
            "you. Join by invite, or with: {p2pcards} join {at}",
            at=at,
        )
    elif attempt.reached and not attempt.called_back:
        text = Text(
            "{at} answers, but can't call this machine back. Allow Python, or TCP port {port}, in "
            "this machine's firewall. Until then, let the others host.",
            at=at,
            port=port,
        )
    elif attempt.reached:
        return Finding(True, Text("{at} answers, and can call this machine back.", at=at))
    elif attempt.seen:
        text = Text(
            "{at} is in sight but doesn't answer: its firewall blocks the port. Have them allow "
            "Python there, or host from this machine.",
            at=at,
        )
    elif attempt.refused:
        text = Text("Nothing listens at {at}. Check the port, and that they are hosting.", at=at)
    else:
        text = Text(
            "{at} can be neither seen nor reached. If you are on one network, it keeps its "
            "clients apart (client isolation, as on guest Wi-Fi). Use a phone's hotspot.",
            at=at,
        )
    return Finding(False, text)
