"""Real sockets on loopback, and the limits on what they may do."""

from contextlib import asynccontextmanager, closing

import pytest
import trio
import trio.testing

from p2pcards import wire
from p2pcards.crypto.signing import Identity
from p2pcards.net import handshake, limits
from p2pcards.net.addresses import Address, split_host_port
from p2pcards.net.errors import LinkError, Violation
from p2pcards.net.lan import Lan, Unreachable
from p2pcards.net.link import Link, Ping
from p2pcards.net.tasks import background
from p2pcards.table.frames import Bye, Messages
from p2pcards.table.play.outbox import in_batches

MATCH = bytes(32)
LISTENER, DIALLER, OTHER = (Identity(bytes([n]) * 32) for n in (1, 2, 3))
HERE = Address("127.0.0.1", 1)


@asynccontextmanager
async def listening():
    """A listener that seats everyone, and answers each Bye with another."""
    callers = []

    async def handler(link, holds_a_seat):
        callers.append(link.key)
        holds_a_seat()
        while True:
            await link.send(await link.receive(Bye))

    with closing(Lan(LISTENER, "127.0.0.1")) as lan, trio.fail_after(60):
        lan.listen(0)
        async with background() as nursery:
            nursery.start_soon(lan._accept, lan._listener, handler)
            yield lan.addresses[0], callers


async def echoes(link):
    await link.send(Bye(MATCH))
    return await link.receive(Bye) == Bye(MATCH)


def dial(addresses, key=LISTENER.key):
    return Lan(DIALLER, "127.0.0.1").dial(addresses, key)


async def test_each_end_learns_the_others_key_over_tls_13():
    async with listening() as (address, callers), await dial([address], None) as link:
        assert await echoes(link)
        assert (link.key, callers, link._stream.version()) == (
            LISTENER.key,
            [DIALLER.key],
            "TLSv1.3",
        )


@pytest.mark.parametrize(("ahead", "reason"), [(-1, handshake.OLDER), (1, handshake.NEWER)])
async def test_a_dialler_signs_nothing_for_another_version(ahead, reason, monkeypatch):
    async def welcome(stream, address, identity, context):
        link = Link(trio.SSLStream(stream, context, server_side=True), address)
        await link.send(handshake.Challenge(handshake.VERSION + ahead, bytes(32)))
        answers.append(await link.receive(handshake.Response))

    answers, dialler = [], Lan(DIALLER, "127.0.0.1")
    async with listening() as (address, _):
        with monkeypatch.context() as patch, pytest.raises(Unreachable) as failure:
            patch.setattr(handshake, "welcome", welcome)
            await dialler.dial([address], LISTENER.key)
        assert ([cause.reason for cause in failure.value.causes], answers) == ([reason], [])
        assert dialler.outdated == ({LISTENER.key} if ahead < 0 else set())
        async with await dialler.dial([address], LISTENER.key):
            assert dialler.outdated == set()


async def test_a_dialler_signs_nothing_for_the_wrong_listener():
    async with listening() as (address, callers):
        with pytest.raises(Unreachable) as failure:
            await dial([address], OTHER.key)
        assert (list(map(type, failure.value.causes)), callers) == ([handshake.WrongKey], [])


@pytest.mark.parametrize("forgery", ["another listener", "another key", "another nonce"])
async def test_a_response_made_for_something_else_is_refused(forgery):
    async with listening() as (address, callers):
        stream = await trio.open_tcp_stream(address.host, address.port)
        async with Link(trio.SSLStream(stream, handshake.dialler_context()), address) as link:
            nonce = (await link.receive(handshake.Challenge)).nonce
            claim = handshake._claim(
                (OTHER if forgery == "another listener" else LISTENER).key,
                DIALLER.key,
                bytes(32) if forgery == "another nonce" else nonce,
            )
            signer = OTHER if forgery == "another key" else DIALLER
            await link.send(handshake.Response(DIALLER.key, signer.sign(claim)))
            with pytest.raises(LinkError):
                await echoes(link)
        assert callers == []


async def test_an_address_that_hangs_does_not_hold_up_one_that_answers():
    [mute] = await trio.open_tcp_listeners(0, host="127.0.0.1")
    async with mute, listening() as (address, _):
        link = await dial([HERE, Address.of(*mute.socket.getsockname()), address])
        await link.close()
        assert link.address == address


async def test_idle_connections_crowd_out_only_each_other(monkeypatch):
    monkeypatch.setattr(limits, "STRANGERS", 10)
    async with listening() as (address, _), await dial([address]) as seat:
        assert await echoes(seat)
        idle = [await trio.open_tcp_stream(address.host, address.port) for _ in range(30)]
        assert await idle[0].receive_some() == b""
        async with await dial([address]) as latecomer:
            assert await echoes(seat) and await echoes(latecomer)
        for stream in idle:
            await stream.aclose()


async def test_a_handshake_that_never_ends_is_dropped(monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_SECONDS", 0.1)
    async with listening() as (address, _):
        stream = await trio.open_tcp_stream(address.host, address.port)
        async with stream:
            assert await stream.receive_some() == b""


def test_a_peer_on_loopback_dials_nothing_else():
    addresses = [Address("198.51.100.1", 1), Address("fe80::1", 1), HERE]
    assert list(Lan(DIALLER, "127.0.0.1")._routes(addresses)) == [(HERE, 0)]


def test_when_the_usual_port_is_taken_another_is_used():
    with closing(Lan(LISTENER, "127.0.0.1")) as first, closing(Lan(OTHER, "127.0.0.1")) as second:
        first.listen()
        second.listen(preferred=first.port)
        assert second.port not in (None, first.port)


def framed(body):
    return len(body).to_bytes(4) + body


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ((limits.GREETING_BYTES + 1).to_bytes(4), "too long"),
        (framed(b""), "malformed"),
        (framed(b"\x91" * 2000), "malformed"),
        (framed(b"\x92\xd9\x03bye" + wire.encode(MATCH)), "malformed"),
        (framed(b"\x93\xa3bye" + wire.encode(MATCH) + b"\x00"), "malformed"),
        (framed(wire.encode(Messages(MATCH, ()))), "malformed"),
        (framed(wire.encode(Ping())) * (limits.FRAME_BURST + 1), "too many"),
    ],
    ids=["long", "empty", "deep", "second spelling", "extra field", "unexpected", "flood"],
)
async def test_past_a_limit_the_link_ends(data, complaint, autojump_clock):
    near, far = trio.testing.memory_stream_pair()
    await far.send_all(data)
    with pytest.raises(Violation, match=complaint):
        await Link(near, HERE).receive(Bye)


async def test_heartbeats_keep_a_quiet_link_and_silence_ends_one(autojump_clock):
    near, far = (Link(stream, HERE) for stream in trio.testing.memory_stream_pair())
    with trio.move_on_after(600):
        async with background() as nursery:
            nursery.start_soon(far.idle)
            await near.idle()
    with pytest.raises(LinkError, match="silent"), trio.fail_after(10):
        await near.idle()


def test_batches_fit_in_a_frame():
    messages = [bytes(size) for size in [10] * 200 + [262_300] * 3 + [100_000] * 9]
    batches = [Messages(MATCH, batch) for batch in in_batches(messages)]
    assert [message for batch in batches for message in batch.messages] == messages
    for batch in batches:
        assert len(encoded := wire.encode(batch)) <= limits.FRAME_BYTES
        assert wire.decode(encoded, Messages) == batch


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ("10.0.0.5:81", ("10.0.0.5", 81)),
        ("10.0.0.5", ("10.0.0.5", 25236)),
        ("[fd00::5]:81", ("fd00::5", 81)),
        ("fd00::5", ("fd00::5", 25236)),
        ("den.local:81", ("den.local", 81)),
        ("North", None),
    ],
)
def test_addresses_as_typed(typed, place):
    assert split_host_port(typed) == place


@pytest.mark.parametrize("host", ["example.org", "224.0.0.251", "0.0.0.0", "fe80::1%\x1b[2J"])
def test_a_peer_can_only_name_one_machine_by_number(host):
    with pytest.raises(wire.Malformed):
        wire.decode(wire.encode([host, 80]), Address)
