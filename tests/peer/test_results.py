"""No result is lost, whoever restarts or is cut off, and every peer works out the same score."""

import itertools

import pytest
import trio

from p2pcards.peer import list_unfinished
from p2pcards.persistence.storage import past_evenings
from p2pcards.table import Role, TableRefused
from tests.peer.steps import (
    QUICK,
    again,
    agree,
    audit,
    evening,
    lose,
    players,
    resumed,
    score,
    standings,
)
from tests.peer.world import AT_A_PAGE, ended, killed, open_room, restarted


async def two_matches_without_the_founder(room):
    """North hosts one match and dies. East takes over, and plays two more with South."""
    north, east, south = await evening(room, 3)
    await lose(north)
    await killed(north)
    await trio.sleep(30)
    for loser in (east, south):
        await again(east, south)
        await lose(loser)
    return north, east, south


THREE_MATCHES = {"North": (1, 1, 0), "East": (3, 1, 0), "South": (3, 1, 0)}


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
async def test_an_old_copy_of_the_table_takes_no_match_from_anybody(order, autojump_clock):
    async with open_room() as room:
        seats = list(await two_matches_without_the_founder(room))
        for seat in seats[1:]:
            await killed(seat)
        for index in order:
            seats[index] = await resumed(room, seats[index])
            await trio.sleep(20)
            assert index == 0 or score(seats[index]) == THREE_MATCHES
        await trio.sleep(10)
        assert [score(seat) for seat in seats] == [THREE_MATCHES] * 3
        assert standings(*seats) == THREE_MATCHES
        assert [past_evenings(seat.peer.home)[0][0].matches for seat in seats] == [3] * 3
        assert sum(bool(seat.hosted) for seat in seats) == 1


async def test_a_closed_table_never_comes_back(autojump_clock):
    async with open_room() as room:
        north, east, south = await two_matches_without_the_founder(room)
        east.close_for_everybody()
        await trio.sleep(1)
        south.leave()
        await ended(east, south)

        north = await resumed(room, north)
        await trio.sleep(10)
        assert north.session.has_closed and north.listing(b"") is None
        assert score(north) == THREE_MATCHES
        north.leave()
        await ended(north)
        assert [list_unfinished(seat.peer.home) for seat in (north, east, south)] == [[]] * 3


async def test_both_sides_of_a_partition_keep_their_matches(autojump_clock):
    async with open_room() as room:
        seats = north, *others = await evening(room, 4, options={"lead": "after-dealer"})
        east, south, west = others
        await lose(west)
        north.hosted.add_bot("greedy")
        for other in others:
            room.world.cut("North", other.peer.name)
        await trio.sleep(40)
        await again(north)
        await lose(north)
        await again(*others)
        await lose(south)
        await again(north, *others)
        live = east.match.id, north.match.id

        room.world.heal()
        await trio.sleep(60)
        assert (east.match.id, north.match.id) == live
        assert all(seat.match.holds_a_hand for seat in seats)
        await lose(east)
        await lose(north)
        await trio.sleep(20)
        assert sum(bool(seat.hosted) for seat in seats) == 1
        expected = {"North": (3, 2, 0), "North bot 1": (2, 0, 0)}
        expected |= dict.fromkeys(["East", "South", "West"], (3, 1, 0))
        assert [score(seat) for seat in seats] == [expected] * 4
        assert standings(*seats) == expected


async def test_a_node_that_restarts_takes_its_table_back_and_files_every_match(autojump_clock):
    async with open_room() as room:
        how = {"role": Role.NODE, "player": None}
        terms = {"evening": "bots leave", "games": 3, "options": QUICK}
        node = await room.host(how=how, host_plays=False, **terms)
        guests = east, south = [await room.join(**AT_A_PAGE) for _ in range(2)]
        await trio.sleep(5)
        await killed(node)
        await trio.sleep(30)
        assert east.hosted
        await lose(east)
        await again(*guests)
        await lose(south)
        await again(*guests)

        node = await resumed(room, node, **how)
        await trio.sleep(20)
        await lose(east)
        await trio.sleep(20)
        assert node.hosted and not east.hosted
        home = node.peer.home
        assert [(each.verdict, each.open) for each in home.matches()] == [("fair", False)] * 3
        assert standings(node) == score(node) == {"East": (3, 2, 0), "South": (3, 1, 0)}


async def test_a_seat_that_was_away_is_given_the_transcript_and_a_bystander_is_not(autojump_clock):
    async with open_room() as room:
        north, east, south = await evening(room, 3)
        west = await room.join(**AT_A_PAGE)
        match = south.match.id
        await killed(south)
        for seat in (north, east):
            if seat.match.my_turn:
                seat.match.play(seat.match.view.legal[0])
        await trio.sleep(1)
        south.peer.home.close_match(match)
        await trio.sleep(700)
        await agree(north, east)
        assert audit(north)["forfeit"] == [2]

        south = await room.join(peer=await restarted(room, south), **AT_A_PAGE)
        await trio.sleep(20)
        assert south.peer.home.match(match).forfeit.seats == (2,)
        assert west.peer.home.match(match) is None
        assert score(west)["South"] == score(south)["South"] == (1, 0, 1)


async def test_somebody_who_was_turned_away_can_be_let_back_in(autojump_clock):
    async with open_room() as room:
        north, east, south = await evening(room, 3)
        await lose(east)
        north.hosted.turn_away(1)
        with pytest.raises(TableRefused, match="turned you away"):
            await ended(east)
        with pytest.raises(TableRefused, match="turned you away"):
            await ended(await room.join(peer=east.peer, **AT_A_PAGE))
        north.hosted.let_back_in(east.own_key)
        east = await room.join(peer=east.peer, **AT_A_PAGE)
        await again(north, south)
        assert sorted(players(east)) == ["East", "North", "South"]
        assert score(east)["East"] == (1, 1, 0)


@pytest.mark.parametrize("is_alone", [True, False])
async def test_a_successor_yields_to_an_earlier_player_who_never_met_it(is_alone, autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        later = [await room.join(**AT_A_PAGE) for _ in range(2)]
        await lose(east)
        north.go_home()
        await trio.sleep(10)
        await killed(east)
        await trio.sleep(40)
        await again(*later)
        await lose(later[0])
        if is_alone:
            await killed(later[1])

        east = await resumed(room, east)
        await trio.sleep(60)
        assert east.hosted and later[0].session.info.host.name == "East"
        await again(east, *later[: 2 - is_alone])
        await trio.sleep(15)
        await lose(east)
        assert score(east) == score(later[0]) == standings(east, *later)


@pytest.mark.slow
async def test_two_hosts_still_meet_after_a_long_evening(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        for _ in range(31):
            await lose(east)
            await again(north, east)
        await lose(east)
        room.world.cut("North", "East")
        await trio.sleep(40)
        assert north.hosted and east.hosted
        room.world.heal()
        await trio.sleep(15)
        assert north.hosted and not east.hosted
