"""An invite or an address, as it really arrives: inside a message."""

import pytest

from p2pcards.errors import P2PCardsError
from p2pcards.net.addresses import Address
from p2pcards.peer.finder import locate
from p2pcards.table.invite import Invite
from tests.peer.world import open_room

MESSAGES = [
    "{} see you there",
    "{} 7pm",
    "Get p2pcards: then paste {}\nand we start",
    "p2pcards join {} --name East",
    "«{}», до встречи",
    "{0} or again {0}",
]


@pytest.mark.parametrize("secret", [bytes(size) for size in range(5)])  # Each length of last group.
def test_an_invite_is_found_among_other_words(secret):
    invite = Invite(bytes(range(32)), b"abcd", secret, (Address("192.168.1.6", 25236),))
    word = invite.spelled()
    broken = [word[:30] + seam + word[30:] for seam in ("\r\n", "\n> ", "\u200b", "\u00ad", "-\n")]
    for message in MESSAGES:
        for spelling in (word, *broken):
            assert Invite.find_in(message.format(spelling)) == invite
    for message in MESSAGES:
        with pytest.raises(P2PCardsError, match="cut short or mistyped"):
            Invite.find_in(message.format(word[:-4]))


async def test_an_address_is_found_among_other_words_and_opens_no_private_table(autojump_clock):
    async with open_room() as room:
        public, private = await room.host(), await room.host(private=True)
        network = (await room.peer("Guest")).network
        room.world.multicast = False
        for message in ("{}.", *MESSAGES[:2], "the address {}, at 19:30"):
            pasted = message.format(public.hosted.invite.addresses[0])
            assert (await locate(network, pasted)).info == public.info
        with pytest.raises(P2PCardsError, match="A private one needs its invite"):
            await locate(network, str(private.hosted.invite.addresses[0]))
