"""Choosing partners and seats in the waiting room of a game with teams."""

import pytest
import trio
from msgspec.structs import astuple

from p2pcards import wire
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.net.errors import Violation
from p2pcards.peer.finder import locate
from p2pcards.table.frames import ChooseSeat, DrawLots, Lobby
from tests.peer.world import ended, open_room

TEAMS = {"teams": "yes", "lead": "after-dealer"}


async def seated(*seats):
    """The names by seat, which must be the same on every screen."""
    await trio.sleep(1)
    [plan] = {seat.plan for seat in seats}
    return [player and player.name for player in plan.players]


async def test_guests_and_the_host_choose_partners_and_play_in_those_teams(autojump_clock):
    async with open_room() as room:
        north = await room.host(4, TEAMS | {"deck": 24}, start_when_full=False, games=2)
        east = await room.join()
        east.choose_seat(2)
        assert await seated(north, east) == ["North", None, "East", None]
        south, west = await room.join(), await room.join()
        table = north, east, south, west
        assert await seated(*table) == ["North", "South", "East", "West"]
        west.choose_seat(2)
        assert await seated(*table) == ["North", "South", "West", "East"]
        north.choose_seat(1)  # The table turns, so that the host keeps seat 0.
        assert await seated(*table) == ["North", "West", "East", "South"]

        north.hosted.start()
        await ended(*table)
        for match in (match for seat in table for match in seat.played):
            assert match.charter.names == ["North", "West", "East", "South"]
            assert match.standing.verdict == "fair"
            assert match.standing.losers in ((), (0, 2), (1, 3))
        assert [seat.match.seat for seat in table] == [0, 2, 3, 1]


async def test_of_two_who_choose_one_seat_the_second_displaces_nobody(autojump_clock):
    async with open_room() as room:
        north = await room.host(4, TEAMS)
        east, south = await room.join(), await room.join()
        await trio.sleep(1)
        east.choose_seat(3)
        south.choose_seat(3)
        outcomes = ["North", None, "South", "East"], ["North", "East", None, "South"]
        assert await seated(north, east, south) in outcomes


async def test_lots_can_give_every_seating_and_a_choice_ends_their_count(autojump_clock):
    async with open_room() as room:
        north = await room.host(4, TEAMS, bots=("easy", "easy"), start_when_full=False)
        east = await room.join()
        drawn = set()
        for drawer in (north, east) * 60:
            drawer.draw_lots()
            drawn.add(tuple(await seated(north, east)))
        assert (len(drawn), {names[0] for names in drawn}, east.plan.lots) == (6, {"North"}, 120)
        north.choose_seat(1)
        await seated(north, east)
        assert east.plan.lots == 0


async def test_four_at_a_table_of_six_cannot_start_in_uneven_teams(autojump_clock):
    async with open_room() as room:
        north = await room.host(6, TEAMS, bots=("easy", "easy"))
        east = await room.join()
        east.choose_seat(4)
        await seated(north, east)
        assert not north.hosted.may_start
        with pytest.raises(BadInput, match="uneven"):
            north.hosted.start()


async def test_closing_up_free_seats_parts_no_partners(autojump_clock):
    async with open_room() as room:
        north = await room.host(6, TEAMS, bots=("easy", "easy", "easy"))
        east = await room.join()
        east.choose_seat(5)
        await trio.sleep(1)
        north.hosted.turn_away(1)
        assert await seated(north, east) == [
            "North",
            None,
            "North bot 2",
            "North bot 3",
            None,
            "East",
        ]
        north.hosted.start()
        await east.changed.until(lambda: east.match)
        assert east.match.names == ["North", "North bot 3", "North bot 2", "East"]


async def test_a_spectator_sees_the_seats_and_chooses_none(autojump_clock):
    async with open_room() as room:
        north = await room.host(4, TEAMS | {"spectators": "yes"})
        peer = await room.peer()
        watcher = room.sit(peer, peer.watch, await locate(peer.network, None, True))
        assert await seated(north, watcher) == ["North", None, None, None]
        with pytest.raises(P2PCardsError, match="only watching"):
            watcher.choose_seat(1)
        [link] = north.session.role._told
        with pytest.raises(Violation):
            north.frame_came(link, DrawLots())


async def test_without_teams_nobody_chooses_a_seat(autojump_clock):
    async with open_room() as room:
        north = await room.host(4)
        east = await room.join()
        for seat in (north, east):
            with pytest.raises(BadInput, match="with teams"):
                seat.draw_lots()
        [link] = north.session.role._told
        north.frame_came(link, ChooseSeat(0, north.own_key))
        assert [player.name for player in north.info.players] == ["North", "East"]


async def test_seats_that_the_table_lacks_are_refused_both_ways(autojump_clock):
    async with open_room() as room:
        north = await room.host(4, TEAMS)
        east = await room.join()
        with pytest.raises(BadInput, match="no seat 4"):
            east.choose_seat(4)
        [link] = north.session.role._told
        north.frame_came(link, ChooseSeat(4, None))
        assert await seated(north, east) == ["North", "East", None, None]

        def with_chairs(*chairs):
            info, founder, term, people, *rest = astuple(north.session.lobby)
            people = [
                [*astuple(p)[:4], c, *astuple(p)[5:]] for p, c in zip(people, chairs, strict=True)
            ]
            return wire.decode(wire.encode(["lobby", info, founder, term, people, *rest]), Lobby)

        for chairs in ([None, None], [0, None], [0, 0], [2, 1], [0, 4]):
            with pytest.raises(wire.Malformed):
                with_chairs(*chairs)
        assert [person.chair for person in with_chairs(0, 3).people] == [0, 3]
