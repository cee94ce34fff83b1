"""People leave at every awkward moment, and nobody is left waiting for what can't come."""

import pytest
import trio

from p2pcards.audit.history import past_matches
from p2pcards.audit.verdict import judge_file
from p2pcards.errors import IllegalMove, P2PCardsError
from p2pcards.peer import give_up, interrupted, list_unfinished, locate
from p2pcards.store.home import Home
from p2pcards.table import OutOfPatience, SavedSeat, State, left_behind, wait_reason
from tests.peer.world import (
    AT_A_PAGE,
    BY_HAND,
    Sensible,
    Socket,
    at_move,
    ended,
    killed,
    open_room,
    restarted,
)


async def mover_and_waiter(room, **how):
    seats = await room.table(**how)
    await trio.sleep(5)
    return sorted(seats, key=lambda seat: not seat.match.my_turn)


def verdicts(*seats):
    return [(m.verdict, m.open) for seat in seats for m in seat.peer.home.matches()]


# Seals.


async def test_a_page_waits_for_a_seal_however_long(autojump_clock):
    async with open_room() as room:
        mover, waiter = await mover_and_waiter(room, how=AT_A_PAGE)
        await killed(waiter)
        mover.match.resign()
        await trio.sleep(600)
        assert wait_reason(mover.match) == ("disconnected", [waiter.match.seat])
        peer = await restarted(room, waiter)
        room.sit(peer, peer.resume, interrupted(peer.home, None), **AT_A_PAGE)
        await trio.sleep(10)
        assert verdicts(mover, waiter) == [("fair", False)] * 2


async def parted_between_the_seals(room):
    """Both have gone home. The waiter has both seals, and the mover only its own."""
    mover, waiter = await mover_and_waiter(room, how=BY_HAND)
    waiter.peer.network.on_send = lambda pipe, data: None
    mover.match.resign()
    await ended(mover, waiter)
    mover.peer.scope.cancel()
    waiter.peer.scope.cancel()
    assert verdicts(mover, waiter) == [("unfinished", True), ("fair", True)]
    return mover, waiter


async def test_running_peers_hand_a_missing_seal_over_whenever_they_meet(autojump_clock):
    async with open_room() as room:
        seats = await parted_between_the_seals(room)
        for seat in seats:
            await restarted(room, seat)
            await trio.sleep(300)
        assert verdicts(*seats) == [("fair", False)] * 2


async def test_resuming_hands_it_over_too(autojump_clock):
    async with open_room() as room:
        seats = await parted_between_the_seals(room)
        peers = [await restarted(room, seat) for seat in seats]
        await ended(*(room.sit(p, p.resume, interrupted(p.home, None)) for p in peers))
        assert verdicts(*seats) == [("fair", False)] * 2


# Resigning.


async def out_with_a_bot_still_in(room):
    """A host who is out, and a guest who is to move."""
    while True:
        host = await room.host(seats=3, bots=("random",), how={"bot_delay": 1})
        guest = await room.join(host.hosted.invite.spelled(), player=Sensible(1))
        await at_move(host)
        game = host.match.referee.game
        await host.changed.until(lambda: game.out and not host.match.my_turn)  # noqa: B023
        await trio.sleep(0.5)
        if game.out == {0} and game.losers is None:
            return host, guest
        await ended(host, guest)
        for seat in (host, guest):
            seat.peer.scope.cancel()


@pytest.mark.slow
async def test_the_bots_of_a_host_who_is_out_play_on_when_the_host_leaves(autojump_clock):
    async with open_room(limit=36_000) as room:
        host, guest = await out_with_a_bot_still_in(room)
        assert (left_behind(host.match), host.match.may_resign) == ("bots", False)
        with pytest.raises(IllegalMove, match="nothing left to resign"):
            host.match.resign()
        host.leave()
        await ended(host)
        assert [each.needs_its_player for each in list_unfinished(host.peer.home)] == [False]
        await ended(guest)
        await trio.sleep(20)
        assert verdicts(host, guest) == [("fair", False)] * 2


class Undiallable(Socket):
    """As a phone is."""

    addresses = ()


@pytest.mark.slow
async def test_a_host_who_is_out_and_leaves_still_relays_for_phones(autojump_clock):
    async with open_room(limit=36_000) as room:
        while True:
            seats = [host := await room.host(seats=3)]
            for _ in range(2):
                (phone := await room.peer()).network.__class__ = Undiallable
                seats.append(
                    await room.join(host.hosted.invite.spelled(), phone, player=Sensible(1))
                )
            await at_move(host)
            game = host.match.referee.game
            await host.changed.until(lambda: game.out)  # noqa: B023
            await trio.sleep(0.5)
            if game.out == {0} and game.losers is None:
                break
            await ended(*seats)
        assert left_behind(host.match) == "phones"
        host.leave()
        with trio.fail_after(600):
            await ended(*seats)
        await trio.sleep(20)
        assert verdicts(*seats) == [("fair", False)] * 3


async def test_a_seat_that_left_when_it_was_out_is_not_called_unfinished(autojump_clock):
    async with open_room(limit=36_000) as room:
        while True:
            seats = await room.table(3, how={"player": Sensible(1)})
            await at_move(seats[0])
            game = seats[0].match.referee.game
            await seats[0].changed.until(lambda: game.out)  # noqa: B023
            await trio.sleep(0.5)
            if len(game.out) == 1 and game.losers is None:
                break
            await ended(*seats)
        [leaver] = [seat for seat in seats if seat.match.seat in game.out]
        assert left_behind(leaver.match) == "a seat that is out"
        leaver.leave()
        await ended(*seats)
        assert [(m.got_out, m.open) for m in past_matches(leaver.peer.home)] == [(True, False)]


# Giving up.


@pytest.mark.parametrize("where", ["at the table", "in the lobby"])
async def test_everybody_is_told_of_a_match_given_up(where, autojump_clock):
    async with open_room() as room:
        seats = await room.table(3, how=AT_A_PAGE, options={"spectators": "yes"})
        peer = await room.peer()
        watcher = room.sit(peer, peer.watch, await locate(peer.network, None, True), **AT_A_PAGE)
        await trio.sleep(5)
        quitter = next(seat for seat in seats if not seat.match.my_turn)
        if where == "at the table":
            quitter.give_up()
            await ended(quitter)
        else:
            await killed(quitter)
            peer = await restarted(room, quitter)
            give_up(peer.home, quitter.match.setup)
            await peer.tell_of_giving_up(quitter.match.setup)
            peer.scope.cancel()
        await trio.sleep(15)
        for seat in {*seats, watcher} - {quitter}:
            # A peer that was started only to give up calls the seats, and knows no spectator.
            reason = "rumour" if (seat, where) == (watcher, "in the lobby") else "gave up"
            assert wait_reason(seat.match) == (reason, [quitter.match.seat])
            assert seat.state is State.ABANDONED
            assert seat.listing(b"") is None


async def test_a_command_ends_when_the_other_seat_gives_up(autojump_clock):
    async with open_room() as room:
        mover, waiter = await mover_and_waiter(room, how=BY_HAND)
        waiter.give_up()
        with pytest.raises(OutOfPatience, match="gave this match up"), trio.fail_after(10):
            await ended(mover)
        assert verdicts(mover, waiter) == [("unfinished", False)] * 2


async def test_a_spectator_who_slept_through_the_end_is_given_it(autojump_clock):
    async with open_room() as room:
        seats = await room.table(how={"player": Sensible(2)}, options={"spectators": "yes"})
        peer = await room.peer()
        watcher = room.sit(peer, peer.watch, await locate(peer.network, None, True), **AT_A_PAGE)
        await at_move(watcher)
        for seat in seats:
            room.world.cut(seat.peer.name, peer.name)
        await ended(*seats)
        assert wait_reason(watcher.match).reason == "cut off"
        room.world.heal()
        await trio.sleep(15)
        assert watcher.match.standing == seats[0].match.standing


async def test_a_rematch_is_not_dealt_to_somebody_who_asked_and_left(autojump_clock):
    async with open_room() as room:
        mover, waiter = await mover_and_waiter(room, how=AT_A_PAGE)
        mover.match.resign()
        await trio.sleep(1)
        waiter.play_again()
        await trio.sleep(1)
        waiter.leave()
        await trio.sleep(1)
        mover.play_again()
        await trio.sleep(15)
        assert mover.match.setup.number == 1
        assert [each.name for each in mover.absentees] == [waiter.peer.name]


# Waiting rooms.


async def test_a_silent_host_is_shown_and_its_ticket_hides_no_match(autojump_clock):
    async with open_room() as room:
        _, player = await room.table(how=BY_HAND)
        await at_move(player)
        player.leave()
        host = await room.host(seats=3)
        guest = await room.join(host.hosted.invite.spelled(), peer=player.peer)
        await killed(host)
        await trio.sleep(10)
        assert (guest.state, guest.session.has_lost_the_host) == (State.LOBBY, True)
        with pytest.raises(P2PCardsError, match="no longer answers"):
            await ended(guest)
        home = guest.peer.home
        offered = [each.place.id for each in list_unfinished(home) if each.needs_its_player]
        assert (offered, interrupted(home, None).match) == ([player.id], player.match.id)


@pytest.mark.parametrize("then", ["resumes", "gives up"])
async def test_a_guest_who_left_as_the_table_filled_is_called_back(then, autojump_clock):
    async with open_room() as room:
        host = await room.host(start_when_full=False, how=AT_A_PAGE)
        guest = await room.join()
        guest.leave()
        host.hosted.start()
        await ended(guest)
        peer = guest.peer
        assert [each.needs_its_player for each in list_unfinished(peer.home)] == [False]
        await trio.sleep(5)
        [called] = list_unfinished(peer.home)
        assert (type(called.place), called.needs_its_player) == (SavedSeat, True)
        if then == "resumes":
            await at_move(room.sit(peer, peer.resume, called.place))
        else:
            give_up(peer.home, called.place)
            await peer.tell_of_giving_up(called.place)
            await trio.sleep(1)
            assert (wait_reason(host.match), list_unfinished(peer.home)) == (("gave up", [1]), [])


async def test_a_finished_table_is_no_longer_listed(autojump_clock):
    async with open_room() as room:
        host, guest = await room.table(how=AT_A_PAGE)
        await at_move(host)
        assert host.listing(b"").started
        for seat in (host, guest):
            seat.match.resign()
        await trio.sleep(5)
        assert (host.state, host.listing(b"")) == (State.FINISHED, None)


async def test_a_copied_home_is_told_that_it_shares_a_key(autojump_clock):
    def copy_of(peer):
        room.homes.append(home := Home.temporary())
        home.identity = peer.home.identity
        return room.peer(f"{peer.name}'s twin", home)

    async with open_room() as room:
        host = await room.host(seats=3)
        invite = host.hosted.invite.spelled()
        first = await room.peer()
        second = await copy_of(first)
        found = await locate(second.network, invite)  # While the room is still empty.
        seated = await room.join(invite, peer=first)
        for twin in (await copy_of(host.peer), second):
            with pytest.raises(P2PCardsError, match="has your key"):
                await room.join(invite, peer=twin)
        room.sit(second, second.join, found)
        with pytest.raises(P2PCardsError, match="has your key"):
            await ended(seated)


async def test_the_chat_outlasts_a_rematch(autojump_clock):
    async with open_room() as room:
        host, guest = await room.table(games=2)
        await at_move(host)
        host.say("first")
        await host.changed.until(lambda: host.match.setup.number == 2)
        host.say("second")
        await ended(host, guest)
        assert [line[2:] for line in guest.chat] == [("North", "first"), ("North", "second")]


async def test_a_rematch_begins_even_if_the_last_wish_for_it_was_lost(autojump_clock):
    async with open_room() as room:
        first, last = await mover_and_waiter(room, how=AT_A_PAGE)
        first.match.resign()
        await trio.sleep(1)
        first.play_again()
        await trio.sleep(1)
        last.peer.network.on_send = lambda pipe, data: None
        last.play_again()
        await trio.sleep(0.4)
        await killed(last)
        assert first.match.setup.number == 1
        peer = await restarted(room, last)
        await at_move(room.sit(peer, peer.resume, interrupted(peer.home, None), **AT_A_PAGE))
        assert first.match.setup.number == 2


async def test_a_withheld_opening_keeps_no_match_open(autojump_clock):
    async with open_room() as room:
        withholder, *others = await room.table(3, how=AT_A_PAGE)
        await at_move(withholder)
        seat = withholder.match._user_seat()
        act = seat.act_automatically
        seat.act_automatically = lambda: None if seat.referee.sealed else act()
        for each in (withholder, *others):
            each.match.resign()
        await trio.sleep(30)
        assert [len(each.match.referee.openings) for each in others] == [2, 2]
        assert verdicts(*others) == [("fair", False)] * 2


async def test_hearsay_that_a_seat_gave_up_closes_no_match(autojump_clock):
    async with open_room() as room:
        north, east, south = await room.table(3, how=BY_HAND)
        await trio.sleep(5)
        await killed(east)
        south.match.mesh.done.add(1)
        with pytest.raises(OutOfPatience, match="says that East gave"), trio.fail_after(30):
            await ended(north)
        assert verdicts(north) == [("unfinished", True)]


async def test_a_seat_that_is_out_does_not_seal_before_it_has_caught_up(autojump_clock):
    async with open_room(limit=36_000) as room:
        host, guest = await out_with_a_bot_still_in(room)
        room.world.cut(host.peer.name, guest.peer.name)
        await killed(host)
        peer = await restarted(room, host)
        again = room.sit(peer, peer.resume, interrupted(peer.home, None))
        await at_move(again)
        assert (again.state, left_behind(again.match)) == (State.CATCHING_UP, "a hand")
        again.leave()
        await ended(again)
        assert peer.home.own_seal(again.match.id, 0) is None


@pytest.mark.slow
async def test_a_background_match_gives_way_to_its_player_and_a_second_table_is_refused(
    autojump_clock,
):
    async with open_room(limit=36_000) as room:
        host, guest = await out_with_a_bot_still_in(room)
        guest.driver.player.pause = 20
        host.leave()
        await trio.sleep(5)
        assert guest.match.mesh.reachable == {0, 1, 2}
        peer, setup = host.peer, host.match.setup
        first = room.sit(peer, peer.resume, setup)
        await trio.sleep(5)
        with pytest.raises(P2PCardsError, match="already being played"):
            await ended(room.sit(peer, peer.resume, setup))
        assert [driver.table for driver in peer._running] == [first.table]
        await ended(guest, first)
        assert verdicts(host, guest) == [("fair", False)] * 2


async def test_an_errand_writes_no_transcript_into_a_folder_meant_for_another(
    autojump_clock, tmp_path
):
    async with open_room() as room:
        mover, waiter = await parted_between_the_seals(room)
        for name, seat in (("other", waiter), ("own", mover)):
            (await restarted(room, seat)).out = tmp_path / name
        path = mover.match.transcript().write(tmp_path / "own" / mover.match.transcript().file_name)
        await trio.sleep(30)
        assert (judge_file(path).verdict, (tmp_path / "other").exists()) == ("fair", False)
