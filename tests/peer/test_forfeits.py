"""Resigning at once, going on without somebody, and the clock."""

import pytest
import trio

from p2pcards.audit.history import past_matches
from p2pcards.errors import IllegalMove
from p2pcards.games.timeout_move import timeout_move
from p2pcards.peer import interrupted, list_unfinished
from p2pcards.table import wait_reason
from p2pcards.wording import phrases
from tests.peer.steps import agree, audit, mover_and_others
from tests.peer.world import (
    AT_A_PAGE,
    BY_HAND,
    at_move,
    ended,
    killed,
    open_room,
    restarted,
)


async def test_resigning_out_of_turn_ends_the_match_at_once_and_fairly(autojump_clock):
    async with open_room() as room:
        seats = _, _, resigner = await mover_and_others(room, how=BY_HAND)
        began = trio.current_time()
        resigner.match.resign()
        await ended(*seats)
        assert trio.current_time() - began < 2
        for found in map(audit, seats):
            assert (found["verdict"], found["losers"]) == ("fair", [resigner.match.seat])
            assert (found["forfeit"], len(found["deals"])) == (None, 1)


async def test_planned_games_go_on_after_a_resignation_out_of_turn(autojump_clock):
    async with open_room() as room:
        mover, waiter = await mover_and_others(room, 2, BY_HAND, games=2)
        waiter.match.resign()
        await trio.sleep(5)
        assert mover.match.id == waiter.match.id
        assert (mover.match.setup.number, mover.results.score.losses_of(waiter.own_key)) == (2, 1)


async def test_whoever_resigns_and_goes_home_leaves_a_fair_match_behind(autojump_clock):
    async with open_room() as room:
        mover, other, leaver = await mover_and_others(room)
        leaver.go_home()
        await ended(leaver)
        assert [audit(seat)["verdict"] for seat in (mover, other, leaver)] == ["fair"] * 3
        assert list_unfinished(leaver.peer.home) == []


async def test_a_forfeit_takes_thirty_seconds_and_everybody(autojump_clock):
    async with open_room() as room:
        absent, first, second = await mover_and_others(room)
        await killed(absent)
        await trio.sleep(35)  # Eight of them to notice.
        assert first.match.absences.offer == ()
        with pytest.raises(IllegalMove):
            first.match.go_on_without((absent.match.seat,))
        await trio.sleep(10)
        await agree(first)
        await trio.sleep(60)
        assert second.match.referee.seals == {}
        assert second.match.absences.yet_to_agree == [second.match.seat]
        await agree(second)
        for found in map(audit, (first, second)):
            assert (found["verdict"], found["losers"], found["culprits"]) == (
                "unfinished",
                None,
                [],
            )
            assert (found["forfeit"], found["claim"]["majority"]) == ([absent.match.seat], True)
        [past] = past_matches(first.peer.home)
        assert (past.forfeit.seats, past.open) == ((absent.match.seat,), False)

        peer = await restarted(room, absent)
        back = room.sit(peer, peer.resume, interrupted(peer.home, None), **AT_A_PAGE)
        await trio.sleep(10)
        assert str(phrases.ending(back.match)) == "The others went on without you."
        assert audit(first)["claim"]["disputed"] is False
        back.match.dispute()
        await trio.sleep(1)
        found = audit(first)
        assert (found["forfeit"], found["claim"]["disputed"]) == ([absent.match.seat], True)


async def test_a_return_before_any_seal_lets_play_go_on(autojump_clock):
    async with open_room() as room:
        absent, first, second = await mover_and_others(room)
        await killed(absent)
        await trio.sleep(45)
        await agree(first)
        peer = await restarted(room, absent)
        back = room.sit(peer, peer.resume, interrupted(peer.home, None), **AT_A_PAGE)
        await at_move(back)
        await trio.sleep(5)
        assert (first.match.absences.offer, second.match.absences.offer) == ((), ())
        back.match.play(back.match.view.legal[0])
        await trio.sleep(1)
        assert len(first.match.view.moves) == 1 and first.match.referee.seals == {}


async def test_whoever_agreed_keeps_their_word_even_after_a_restart(autojump_clock):
    async with open_room() as room:
        absent, first, second = await mover_and_others(room)
        await killed(absent)
        await trio.sleep(45)
        await agree(first)
        await killed(first)
        await agree(second)
        assert list(second.match.referee.seals) == [second.match.seat]
        peer = await restarted(room, first)
        room.sit(peer, peer.resume, interrupted(peer.home, None), **AT_A_PAGE)
        await trio.sleep(15)
        assert audit(second)["forfeit"] == [absent.match.seat]


async def test_an_old_agreement_cannot_be_cashed_later(autojump_clock):
    async with open_room() as room:
        mover, *others = await mover_and_others(room)
        defender = mover.match.view.table["defender"]
        liar, honest = sorted(others, key=lambda seat: seat.match.seat != defender)
        for other in others:
            room.world.cut(mover.peer.name, other.peer.name)
        await trio.sleep(45)
        await agree(honest)
        room.world.heal()
        await trio.sleep(10)
        mover.match.play(mover.match.view.legal[0])
        await trio.sleep(1)
        liar.match.own.seal_early([liar.match.seat], absent=(mover.match.seat,))
        await trio.sleep(15)
        assert list(honest.match.referee.seals) == [liar.match.seat]

        # It will never move again, so the others may name it in turn.
        assert wait_reason(honest.match) == ("sealed", [liar.match.seat])
        await agree(mover, honest)
        found = audit(honest)
        assert (found["forfeit"], found["claim"]["disputed"]) == ([liar.match.seat], True)


async def test_a_headless_peer_agrees_only_if_it_was_told_to(autojump_clock):
    async with open_room() as room:
        absent, told, untold = await mover_and_others(room, how=BY_HAND | {"forfeit_after": 5})
        untold.change_options(type(untold.options)())
        await killed(absent)
        await trio.sleep(100)
        assert told.match.absences.we_have_agreed and told.match.referee.seals == {}
        untold.change_options(told.options)
        await ended(told, untold)
        assert audit(told)["forfeit"] == [absent.match.seat]


async def test_at_two_seats_a_forfeit_is_one_sides_word(autojump_clock):
    async with open_room() as room:
        absent, other = await mover_and_others(room, 2, BY_HAND | {"forfeit_after": 5})
        await killed(absent)
        await ended(other)
        found = audit(other)
        assert (found["forfeit"], found["claim"]["majority"]) == ([absent.match.seat], False)
        assert "one side's word" in found["reason"]


@pytest.mark.parametrize("game", ["durak", "daupun"])
async def test_the_clock_plays_a_whole_match_for_people_who_never_move(game, autojump_clock):
    async with open_room(limit=36_000) as room:
        options = {"clock": 15} | ({"deck": 24} if game == "durak" else {"ante": 10})
        seats = mover, waiter = await mover_and_others(room, 2, BY_HAND, game=game, options=options)
        assert 9 < waiter.match.turn_clock.left(trio.current_time()) < 11
        expected = timeout_move(mover.match.view)
        await trio.sleep(8)
        assert mover.match.view.moves == []
        await trio.sleep(3)
        assert [move for _, move in waiter.match.view.moves] == [expected]
        assert (expected.amount, len(expected.cards)) == (None, game == "durak")
        await ended(*seats)
        assert audit(waiter)["verdict"] == "fair"


async def test_a_peer_that_ignores_its_clock_can_be_left_behind(autojump_clock):
    async with open_room() as room:
        staller, *others = await mover_and_others(room, options={"clock": 15})
        staller.match.turn_clock.seconds = None
        await trio.sleep(35)
        assert others[0].match.absences.offer == ()
        await trio.sleep(10)
        await agree(*others)
        assert audit(staller)["forfeit"] == [staller.match.seat]
