"""The app's UDP port, met with callers that are no browsers."""

import asyncio
import re
import time

import msgpack
import pytest
from aiortc import rtcsctptransport as sctp

from p2pcards.net import limits
from tests.fuzz.udp_port import fuzz_at, tables_by_channel
from tests.lan.conftest import CAN_MAKE_A_LAN
from tests.phones.by_hand import PEER, PREVIEW, Closed, HandLink, Socket
from tests.phones.support import A_FAULT
from tests.support import needs
from tests.webrtc.by_hand import Caller, Channel, client_hello, laptop_on_a_lan, until_it_answers

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    needs(CAN_MAKE_A_LAN, "Linux, root and iproute2, for network namespaces")
    with laptop_on_a_lan(tmp_path_factory.mktemp("udp")) as host:
        until_it_answers(host)
        yield host
        assert not re.search(A_FAULT, host.output)


def until_closed(channel):
    with pytest.raises(Closed):
        while True:
            channel.receive()


def test_a_channel_carries_the_phones_link_with_its_uses(host):
    [listing] = tables_by_channel(host)
    assert listing[1] == host.table
    assert [[key, fingerprint] for key, _, fingerprint in listing[13]] == [
        [host.key, host.fingerprint]
    ]
    with Channel(host) as channel:
        assert channel.version == 3
        link = HandLink(channel, PREVIEW)
        link.send(b'{"secret": "", "language": "ru"}')
        assert "Дурак" in link.receive().decode()


def test_only_a_check_with_the_password_is_answered_and_only_on_its_first_path(host):
    caller = Caller(host)
    assert not caller.is_answered(b"0" * 64, seconds=0.2)
    assert caller.is_answered(seconds=5)
    assert not Caller(host, caller.username).is_answered(seconds=0.2)


def test_a_stranger_is_never_sent_more_than_it_has_sent(host):
    """It goes on as an address that was forged would: it never answers the laptop's handshake."""
    caller, hello = Caller(host), client_hello()

    def after(*datagrams, quiet_seconds=0.2):
        for datagram in datagrams:
            caller.send(datagram)
        came = caller.all_that_comes(quiet_seconds)
        assert caller.received <= caller.sent
        return sum(len(each) for each in came if each[0] == 22)

    assert after(caller.check(), hello) == 0
    flight = after(b"\xff" * 700)
    assert flight > len(hello) + len(caller.check())  # So it had to be held back.
    # DTLS sends it again after a second, and that must be paid for too.
    assert after(quiet_seconds=1.3) == 0
    assert after(b"\xff" * 1400) > 0


def test_udp_and_tcp_strangers_count_against_one_limit_and_a_seat_against_none(host):
    with Channel(host) as channel:
        seated = HandLink(channel, PEER, b"\x07" * 32)
        sit = ["sit", host.table, b"", "Ann", "person", bytes(32), [], None, b"", True]
        seated.send(msgpack.packb(sit))
        assert msgpack.unpackb(seated.receive())[0] == "lobby"
        oldest, began = Socket(host.address), time.monotonic()
        # One may be ignored for a while, if it gets the port of an earlier test's caller.
        crowd = [Caller(host) for _ in range(limits.STRANGERS + 4)]
        assert sum(caller.is_answered() for caller in crowd) >= limits.STRANGERS
        with pytest.raises(Closed):
            oldest.receive()
        assert time.monotonic() - began < limits.HANDSHAKE_SECONDS  # It didn't merely time out.
        oldest.raw.close()
        assert channel.receive()  # A heartbeat.


def test_a_message_that_never_ends_closes_the_channel(host):
    async def send_pieces(channel):
        for number in range(limits.WAITING_DATAGRAMS + 200):
            piece = sctp.DataChunk(flags=0 if number else sctp.SCTP_DATA_FIRST_FRAG)
            piece.tsn, piece.protocol, piece.user_data = channel.sctp._local_tsn + number, 53, b"x"
            piece.stream_seq = 2
            if channel.channel.readyState == "open":
                await channel.sctp._send_chunk(piece)
            await asyncio.sleep(0.001)

    with Channel(host) as channel:
        HandLink(channel, PEER)
        channel.sctp._receive_sack_chunk = lambda chunk: asyncio.sleep(0)  # It never sent these.
        began = time.monotonic()
        channel.run(send_pieces(channel))
        until_closed(channel)
        assert time.monotonic() - began < limits.HANDSHAKE_SECONDS


def test_junk_at_every_layer_harms_nobody(host):
    assert len(fuzz_at(host, 60)) == 5
