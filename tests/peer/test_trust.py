"""Which keys a home comes to know, and by which names."""

import pytest
import trio

from p2pcards.audit.head_to_head import head_to_head
from p2pcards.table import Role
from p2pcards.table.lobby.roster import Attendee
from tests.peer.world import BY_HAND, at_move, ended, open_room


async def meeting(room, host, guest):
    """The host's seat, once the two have played as far as the first move."""
    seat = await room.host(peer=host, how=BY_HAND)
    other = await room.join(seat.hosted.invite.spelled(), peer=guest, **BY_HAND)
    await at_move(seat)
    seat.match.resign()
    other.match.resign()
    return seat, other


def doubted(seat):
    return [player.name for player in seat.namesakes]


async def test_a_host_cannot_rename_a_friend_who_never_signed(autojump_clock):
    async with open_room() as room:
        north, east, liar = [await room.peer() for _ in range(3)]
        await ended(*await meeting(room, north, east))

        staged = await room.host(seats=3, peer=liar, how={"role": Role.PAGE})
        staged.hosted.roster.add(Attendee("Zed", east.home.identity.key, "bot", is_ours=True))
        duped = await room.join(peer=north, role=Role.PAGE)
        await trio.sleep(10)
        assert "Zed" in duped.match.names
        staged.give_up()
        duped.give_up()
        await ended(staged, duped)
        assert north.home.known_keys.name_of(east.home.identity.key) == "East"
        assert {score.name for score in head_to_head(north.home)} == {"East", "South"}

        liar.rename("East")
        for guest, warned_of in ((liar, ["East"]), (east, [])):
            seats = await meeting(room, north, guest)
            assert doubted(seats[0]) == warned_of
            await ended(*seats)


@pytest.mark.parametrize("name", ["East", "EAST", "Ea\u200dst", "Ｅａｓｔ"])
async def test_a_namesake_stays_one_until_it_is_accepted(name, autojump_clock):
    async with open_room() as room:
        north, east, other = await room.peer(), await room.peer(), await room.peer()
        other.name = name
        await ended(*await meeting(room, north, east))
        await ended(*await meeting(room, north, other))
        seats = await meeting(room, north, other)
        assert doubted(seats[0]) == [name]
        seats[0].accept_namesake(seats[0].namesakes[0])
        await ended(*seats)
        stored = type(north.home)(north.home._db).known_keys
        keys = east.home.identity.key, other.home.identity.key
        assert [stored.standing("East", key) for key in keys] == ["known", "known"]
