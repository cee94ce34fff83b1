"""Reactions and bots' levels reach every seat, and the ladder is climbed at one table."""

import trio

from p2pcards import wire
from p2pcards.table.frames import ChatMessage
from p2pcards.table.lobby.reactions import Reacted
from tests.peer.steps import QUICK, again, evening, lose, resumed
from tests.peer.world import AT_A_PAGE, killed, open_room


def reactions(seat):
    return [(each.reacted.name, each.reacted.kind) for each in seat.reactions_since(0)]


def levels(seat):
    return [player.level for player in seat.info.players]


async def test_every_seat_sees_the_same_reactions_at_the_hosts_pace(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        for kind in ("wow", "laugh", "oops"):
            east.react(kind)
            await trio.sleep(0.3)
        north.react("nice")
        await trio.sleep(2)
        east.react("oops")
        await trio.sleep(1)
        seen = [("East", "wow"), ("North", "nice"), ("East", "oops")]
        assert (reactions(north), reactions(east), list(east.chat)) == (seen, seen, [])

        forged = wire.encode(Reacted(north.id, east.own_key, "North", 1, "oops"))
        east.session.role.ask(ChatMessage(forged, east.peer.home.identity.sign(forged)))
        east.change_options(east.options)
        latecomer = await room.join(**AT_A_PAGE)
        await trio.sleep(3)
        assert (reactions(north), reactions(latecomer)) == (seen, [])


async def test_a_guest_is_told_the_level_of_each_built_in_bot(autojump_clock):
    async with open_room() as room:
        north = await room.host(4, QUICK, AT_A_PAGE, bots=("Frog",), evening="play on")
        east = await room.join(peer=await room.peer("Frog"), **AT_A_PAGE)
        await trio.sleep(1)
        assert levels(east) == [None, "frog", None]
        await room.join(player=None, bot="greedy")
        await trio.sleep(5)
        assert east.match
        assert levels(east) == levels(north) == [None, "frog", None, "normal"]
        await killed(east)
        east = await resumed(room, east)
        await trio.sleep(1)
        assert levels(east) == [None, "frog", None, "normal"]


async def test_a_win_suggests_the_next_level_and_three_losses_the_one_below(autojump_clock):
    async with open_room() as room:
        north = await room.host(2, QUICK, AT_A_PAGE | {"bot_delay": 999}, bots=("frog",))
        await trio.sleep(5)
        if north.match.my_turn:
            north.match.play(north.match.view.legal[0])
            await trio.sleep(1)
        north.match.play("resign", 1)
        await trio.sleep(2)
        assert north.suggested_level.name == "cat"
        north.play_level("cat")
        await trio.sleep(5)
        assert (levels(north), north.match.setup.own_seats[1].bot) == ([None, "cat"], "cat")

        for _ in range(2):
            await lose(north)
            assert north.suggested_level is None
            await again(north)
        await lose(north)
        assert north.suggested_level.name == "frog"
        north.play_level("frog")
        await trio.sleep(5)
        await lose(north)
        assert north.suggested_level is None
