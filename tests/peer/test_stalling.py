"""Nobody can hold a match up for ever, and nobody can win one by cutting their own link."""

import pytest
import trio

from p2pcards.audit.verdict import judge
from p2pcards.errors import IllegalMove
from p2pcards.store.database import Database
from p2pcards.store.home import Home
from tests.peer.steps import (
    QUICK,
    again,
    agree,
    audit,
    evening,
    mover_and_others,
    players,
    resumed,
    score,
    standings,
)
from tests.peer.world import AT_A_PAGE, ended, killed, open_room
from tests.table import first_sensible


async def play_until(seats, is_there):
    while not is_there():
        mover = next(seat for seat in seats if seat.match.my_turn)
        mover.match.play(first_sensible(mover.match.view))
        await trio.sleep(1)


@pytest.mark.parametrize("seats", [2, 3])
async def test_a_seat_that_gives_up_out_of_turn_blocks_nobody(seats, autojump_clock):
    async with open_room() as room:
        mover, *others, quitter = await mover_and_others(room, seats, evening="play on")
        quitter.give_up()
        await ended(quitter)
        await trio.sleep(5)
        assert mover.match.my_turn
        assert {seat.match.absences.offer for seat in (mover, *others)} == {(quitter.match.seat,)}
        await agree(mover, *others)
        found = audit(mover)
        assert (found["forfeit"], found["claim"]["majority"]) == ([quitter.match.seat], seats == 3)


async def test_a_host_and_its_bot_are_no_majority(autojump_clock):
    async with open_room() as room:
        north = await room.host(3, QUICK, AT_A_PAGE, bots=("greedy",), evening="play on")
        east = await room.join(**AT_A_PAGE)
        await trio.sleep(5)
        await play_until([north, east], lambda: east.match.my_turn)
        room.world.cut("North", "East")
        await trio.sleep(45)
        await agree(north)
        assert audit(north)["claim"]["majority"] is False
        assert {(t.matches, t.forfeits) for t in north.results.score.tallies} == {(0, 0)}
        assert set(standings(north, east).values()) == {(0, 0, 0)}


async def test_walking_out_on_the_last_player_is_a_forfeit_if_a_witness_sees_it(autojump_clock):
    async with open_room() as room:
        seats = await evening(room, 3)
        game = seats[0].match.referee.game
        await play_until(seats, lambda: game.out)
        [witness] = [seat for seat in seats if seat.match.seat in game.out]
        [walker] = [seat for seat in seats if seat.match.my_turn]
        [stayer] = {*seats} - {witness, walker}
        await killed(walker)
        await trio.sleep(45)
        await agree(stayer)
        assert audit(stayer)["claim"]["majority"] is True
        await trio.sleep(10)
        assert score(witness)[walker.peer.name] == (1, 0, 1)
        assert score(witness) == score(stayer) == standings(*seats)


async def test_a_phone_that_is_out_is_asked_before_it_bears_witness(autojump_clock):
    """It has only its host's word that the other seat has gone."""
    async with open_room() as room:
        seats = await evening(room, 3)
        game = seats[0].match.referee.game
        await play_until(seats, lambda: game.out)
        [witness] = [seat for seat in seats if seat.match.seat in game.out]
        [walker] = [seat for seat in seats if seat.match.my_turn]
        [stayer] = {*seats} - {witness, walker}
        witness.match.absences._sees_for_itself = lambda seats: False
        await killed(walker)
        await trio.sleep(45)
        await agree(stayer)
        await trio.sleep(10)
        assert stayer.match.referee.seals == {}
        await agree(witness)
        assert audit(stayer)["claim"]["majority"] is True


async def test_when_one_is_gone_and_another_never_agrees_the_match_is_void(autojump_clock):
    async with open_room() as room:
        seats = await mover_and_others(room, 4, evening="play on", options={})
        gone, holdout, *rest = seats
        await killed(gone)
        await trio.sleep(45)
        await agree(*rest)
        with pytest.raises(IllegalMove, match="won't agree"):
            rest[0].match.call_off()
        await trio.sleep(120)
        rest[0].match.call_off()
        await trio.sleep(30)
        for seat in (holdout, *rest):
            assert seat.session.is_free and seat.results.score.tallies == ()
            [stored] = seat.peer.home.matches()
            assert judge(seat.peer.home.transcript(stored.charter)).void
        await again(holdout, *rest)
        assert len(players(holdout)) == 3


async def test_leaving_and_resuming_refills_no_clock(autojump_clock):
    async with open_room() as room:
        staller, *others = await mover_and_others(room, options=QUICK | {"clock": 30})
        began = trio.current_time()
        while not others[0].match.view.moves:
            await trio.sleep(10)
            staller.leave()
            await ended(staller)
            staller = room.sit(
                staller.peer, staller.peer.resume, staller.session.saved_seat, **AT_A_PAGE
            )
            await trio.sleep(1)
        assert trio.current_time() - began < 45


async def test_dropping_the_link_again_and_again_buys_no_time(autojump_clock):
    async with open_room() as room:
        staller, *others = await mover_and_others(room, options=QUICK | {"clock": 30})
        began = trio.current_time()
        while not all(seat.match.absences.offer for seat in others):
            staller.match.turn_clock.seconds = None
            await trio.sleep(5)
            await killed(staller)
            await trio.sleep(20)
            staller = await resumed(room, staller)
            await staller.changed.until(lambda seat=staller: seat.match)
        assert trio.current_time() - began < 100


async def test_a_home_from_a_backup_signs_nothing_before_it_has_caught_up(autojump_clock):
    async with open_room() as room:
        seats = north, east = await evening(room)
        backup = Database(None, exclusive=False)
        east.peer.home._db._db.backup(backup._db)
        await play_until(seats, lambda: len(north.match.view.moves) > 5)
        await killed(east)
        room.world.cut("North", "East")
        room.homes.append(Home(backup))
        east.peer.home = room.homes[-1]
        east = await resumed(room, east)
        await trio.sleep(1)
        with pytest.raises(IllegalMove, match="until another player's device answers"):
            east.match.resign()
        east.go_home()
        room.world.heal()
        await ended(east)
        await trio.sleep(10)
        assert all(tally == (0, 0, 0) for tally in standings(north, east).values())
        assert audit(north)["culprits"] == []
