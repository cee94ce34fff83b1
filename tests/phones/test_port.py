"""When the phones' port closes, and when the laptop may sleep, on a virtual clock."""

import sys
import threading
import time
from contextlib import asynccontextmanager, contextmanager

import msgpack
import pytest
import trio

from p2pcards.net.lan import Lan
from p2pcards.net.tasks import background
from p2pcards.peer import Peer
from p2pcards.server.phones.awake import stay_awake_for
from p2pcards.server.phones.inviter import Inviter
from p2pcards.server.phones.server import phone_server_of
from p2pcards.server.phones.usage import Usage
from tests.cli.processes import Processes
from tests.peer.world import AT_A_PAGE, at_move, ended, open_room
from tests.phones.by_hand import PEER, HandLink
from tests.phones.test_server import open_phone_server
from tests.support import is_taken

MINUTE, HOUR = 60, 3600
TELLING_OF_WAKEPY = """
import os, wakepy
from p2pcards.__main__ import main

os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"
enter = wakepy.Mode.__enter__
wakepy.Mode.__enter__ = lambda mode: print("awake:", enter(mode).active, flush=True)
main()
"""


@pytest.fixture
def laptop(monkeypatch):
    """Its tables are on the pretend network, and its phone server is on loopback."""
    monkeypatch.setattr("p2pcards.server.phones.runtime.is_fetched", lambda: False)

    @asynccontextmanager
    async def opened():
        async with open_room(limit=48 * HOUR) as room:
            peer = await room.peer()
            on_loopback = Peer(peer.home, Lan(peer.home.identity, "127.0.0.1"))
            async with phone_server_of(on_loopback) as server, background() as nursery:
                yield room, peer, server, Inviter(peer.home, server, nursery)

    return opened


async def test_the_port_closes_ten_minutes_after_the_last_invited_table(laptop, autojump_clock):
    async with laptop() as (room, peer, server, inviter):
        uninvited = await room.host(peer=peer, how=AT_A_PAGE)
        inviter.attend(uninvited.driver)
        for _ in range(2):
            host = await room.host(peer=peer, how=AT_A_PAGE)
            inviter.attend(host.driver, asked=True)
            await trio.sleep(HOUR)
            assert is_taken(server.port)
            host.close_for_everybody()
            await trio.sleep(9 * MINUTE)
            assert is_taken(server.port)
            await trio.sleep(2 * MINUTE)
            assert not is_taken(server.port)


async def test_a_node_that_invites_phones_keeps_it_open_with_no_table(laptop, autojump_clock):
    async with laptop() as (_, _, server, inviter):
        inviter.invite_to_every_table()
        await trio.sleep(HOUR)
        assert is_taken(server.port)


async def test_an_unfinished_match_keeps_it_open(laptop, autojump_clock):
    async with laptop() as (room, peer, server, inviter):
        host = await room.host(peer=peer, how=AT_A_PAGE)
        inviter.attend(host.driver, asked=True)
        guest = await room.join(**AT_A_PAGE)
        await at_move(host)
        host.leave()
        guest.leave()
        await trio.sleep(HOUR)
        assert is_taken(server.port)


async def test_an_evening_that_goes_on_without_us_keeps_it_open_for_the_night(
    laptop, autojump_clock, monkeypatch
):
    async with laptop() as (room, peer, server, inviter):
        host = await room.host(3, peer=peer, how=AT_A_PAGE, evening="play on")
        inviter.attend(host.driver, asked=True)
        guest = await room.join(**AT_A_PAGE)
        host.go_home()
        await ended(host)
        await guest.changed.until(lambda: guest.hosted)
        await trio.sleep(HOUR)
        assert is_taken(server.port)
        next_morning = time.time() + 13 * HOUR
        monkeypatch.setattr("time.time", lambda: next_morning)
        await trio.sleep(11 * MINUTE)
        assert not is_taken(server.port)


async def test_the_laptop_stays_awake_until_ten_minutes_after_the_last_phone(
    autojump_clock, monkeypatch
):
    taken, released, seated = threading.Event(), threading.Event(), Usage()

    @contextmanager
    def running(on_fail):
        assert on_fail == "pass"
        taken.set()
        yield
        released.set()

    monkeypatch.setattr("wakepy.keep.running", running)
    async with background() as nursery:
        nursery.start_soon(stay_awake_for, seated)
        await trio.sleep(HOUR)
        assert not taken.is_set()
        for _ in range(2):
            with seated.counted():
                await trio.sleep(HOUR)
            await trio.sleep(9 * MINUTE)
            assert taken.wait(60) and not released.is_set()
        await trio.sleep(2 * MINUTE)
        assert released.wait(60)


def test_a_phone_that_sits_down_keeps_the_laptop_awake(tmp_path):
    with Processes(tmp_path, [sys.executable, "-c", TELLING_OF_WAKEPY]) as processes:
        host = open_phone_server(processes, "--seats", 3)
        link = HandLink(host.address, PEER)
        assert "awake" not in host.output
        who = "Ann", "person", bytes(32), [], None, b"", False
        link.send(msgpack.packb(["sit", host.table, b"", *who]))
        host.expect("awake: True")


async def test_a_failure_to_stay_awake_is_silent(autojump_clock, monkeypatch, caplog):
    threads, faults, seated = [], [], Usage()
    asked = threading.Event()

    def running(on_fail):
        threads.append(threading.current_thread())
        asked.set()
        raise OSError("no bus")

    monkeypatch.setattr("wakepy.keep.running", running)
    monkeypatch.setattr("threading.excepthook", faults.append)
    async with background() as nursery:
        nursery.start_soon(stay_awake_for, seated)
        with seated.counted():
            await trio.sleep(HOUR)
    assert asked.wait(60)
    threads[0].join(60)
    assert (faults, caplog.records) == ([], [])
