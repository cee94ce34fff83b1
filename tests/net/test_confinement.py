"""A peer keeps to the interface that the environment names, and an offline one to none."""

import pytest

from p2pcards import api
from p2pcards.errors import BadInput
from p2pcards.net import interfaces
from p2pcards.peer import PeerOptions, offline_peer, open_peer
from p2pcards.store.home import Home

NOT_OURS = "no-such-adapter"


async def addresses_of(who):
    with Home.temporary() as home:
        async with open_peer(home, who) as peer:
            return [address.host for address in peer.network.addresses]


async def test_a_peer_takes_its_interface_from_the_environment():
    assert await addresses_of(PeerOptions()) == ["127.0.0.1"]


async def test_an_interface_that_is_given_wins(monkeypatch):
    monkeypatch.setenv("P2PCARDS_INTERFACE", NOT_OURS)
    assert await addresses_of(PeerOptions(interface="127.0.0.1")) == ["127.0.0.1"]


async def test_a_program_gets_the_same_default_as_a_command(monkeypatch, tmp_path):
    monkeypatch.setenv("P2PCARDS_INTERFACE", NOT_OURS)
    monkeypatch.setattr(interfaces, "_default_source", lambda: pytest.fail("It was ignored."))
    with pytest.raises(BadInput, match=NOT_OURS):
        await api.host("durak", bot="greedy", home=tmp_path)
    with pytest.raises(BadInput, match=NOT_OURS):
        await api.join(bot="greedy", home=tmp_path)


def test_an_offline_peer_looks_up_no_adapter_and_no_route(monkeypatch):
    for name in ("all_interfaces", "_states", "_default_source"):
        monkeypatch.setattr(interfaces, name, lambda: pytest.fail("That opens a socket."))
    with Home.temporary() as home:
        assert offline_peer(home, PeerOptions()).network.addresses == ()
