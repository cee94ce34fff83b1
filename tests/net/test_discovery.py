"""Multicast DNS on loopback, against a peer that announces itself once and dies."""

import ipaddress
import secrets
import signal
import socket
from contextlib import suppress

import pytest
import trio
from zeroconf import DNSIncoming, DNSOutgoing

from p2pcards.crypto.signing import Identity
from p2pcards.errors import P2PCardsError
from p2pcards.net import discovery
from p2pcards.net.addresses import Address
from p2pcards.net.interfaces import Interface
from p2pcards.net.lan import Lan
from p2pcards.net.tasks import background
from tests.support import on_windows

LOOPBACK = Interface("lo", 1, ipaddress.ip_address("127.0.0.1"), "loopback")
MULTICAST_DNS = ("224.0.0.251", 5353)
DEAD = bytes(range(32))


@pytest.fixture
async def wire(monkeypatch):
    """A socket that hears discovery, which is hurried and kept apart from other tests' peers."""
    monkeypatch.setattr(discovery, "SERVICE", f"_t{secrets.token_hex(4)}._tcp.local.")
    monkeypatch.setattr(discovery, "_TTL_SECONDS", 1)
    monkeypatch.setattr(discovery, "_RESOLVE_SECONDS", 0.12)
    monkeypatch.setattr(discovery, "_ANSWER_SECONDS", 0.3)
    group, own = map(socket.inet_aton, (MULTICAST_DNS[0], "127.0.0.1"))
    with trio.socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with suppress(AttributeError):
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        await sock.bind(("", MULTICAST_DNS[1]))
        sock.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group + own)
        sock.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, own)
        yield sock


async def next_query(wire):
    while True:
        packet = DNSIncoming((await wire.recvfrom(9000))[0])
        if packet.is_query() and any(discovery.SERVICE in q.name for q in packet.questions):
            return packet


async def announce(wire, info):
    packet = DNSOutgoing(0x8400)
    for record in (info.dns_pointer(), info.dns_service(), info.dns_text(), *info.dns_addresses()):
        packet.add_answer_at_time(record, 0)
    await wire.sendto(packet.packets()[0], MULTICAST_DNS)


async def test_a_dead_peer_is_asked_after_once_and_seen_again_when_it_is_back(wire):
    info = discovery._advertisement(DEAD, [Address("127.0.0.1", 1)])
    sender, reports = trio.open_memory_channel(1000)

    async def until(seen):
        while (DEAD in await reports.receive()) != seen:
            pass

    with trio.fail_after(60):
        async with background() as nursery:
            nursery.start_soon(discovery.discover, bytes(32), (), [LOOPBACK], sender.send_nowait)
            await next_query(wire)
            await announce(wire, info)
            await until(seen=True)
            await until(seen=False)
            with trio.move_on_after(0.2):  # The queries of that one look-up.
                while True:
                    await next_query(wire)
            for _ in range(3):
                query = await next_query(wire)
                assert [question.name for question in query.questions] == [discovery.SERVICE]
                assert query.answers() == []
            await announce(wire, info)
            await until(seen=True)


async def test_discovery_leaves_trio_its_wake_up_for_signals(wire):
    def wake_up():
        socket_number = signal.set_wakeup_fd(-1)
        signal.set_wakeup_fd(socket_number)
        return socket_number

    before = wake_up()
    async with background() as nursery:
        nursery.start_soon(discovery.discover, bytes(32), (), [LOOPBACK], lambda _: None)
        await next_query(wire)
        assert wake_up() == before


@on_windows
def test_a_winsock_error_is_told_in_words():
    lan = Lan(Identity(bytes(32)), "127.0.0.1")
    lan.interfaces = [LOOPBACK._replace(ip=ipaddress.ip_address("203.0.113.9"))]
    with pytest.raises(P2PCardsError, match="Can't listen on port") as refusal:
        lan.listen(0)
    assert "Unknown error" not in str(refusal.value)
