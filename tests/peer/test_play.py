import pytest
import trio

from p2pcards import Simulator, wire
from p2pcards.audit.verdict import judge
from p2pcards.errors import IllegalMove, P2PCardsError
from p2pcards.match.messages import Entry, sign
from p2pcards.net.errors import Refused, Violation
from p2pcards.peer import interrupted
from p2pcards.store.database import StoreError
from p2pcards.table import OutOfPatience, Role
from p2pcards.table.frames import Attach, Bye, ChatMessage, Have, Messages, Status
from p2pcards.table.lobby.chat import Said
from tests.peer.world import BY_HAND, Sensible, at_move, ended, open_room


def audits(*seats):
    return [judge(seat.match.transcript()) for seat in seats]


def assert_fair(*seats):
    assert {(found.verdict, found.head) for found in audits(*seats)} == {
        ("fair", seats[0].match.referee.head)
    }


def losses(seat):
    return tuple(map(seat.results.score.losses_of, seat.match.charter.keys))


async def resumed(room, seat, **how):
    seat.scope.cancel()
    await seat.ended.wait()
    seat.peer.scope.cancel()
    peer = await room.peer(seat.peer.name, seat.peer.home)
    return room.sit(peer, peer.resume, interrupted(peer.home, None), **how)


async def test_play_goes_on_along_a_chain_of_seats(autojump_clock):
    async with open_room() as room:
        seats = await room.table(4)
        await at_move(seats[0])
        for a, b in (("North", "South"), ("North", "West"), ("East", "West")):
            room.world.cut(a, b)
        await ended(*seats)
        assert_fair(*seats)


async def test_everybody_sees_who_is_disconnected_and_not_who_is_merely_far(autojump_clock):
    async with open_room() as room:
        north, east, _ = await room.table(3, how=BY_HAND)
        room.world.cut("North", "South")
        await trio.sleep(20)
        assert north.match.mesh.reachable == {0, 1, 2}
        room.world.cut("East", "South")
        await trio.sleep(10)
        assert north.match.mesh.reachable == east.match.mesh.reachable == {0, 1}


async def test_all_seats_resume_to_the_same_hand_and_turn(autojump_clock):
    async with open_room() as room:
        seats = await room.table(3, how=BY_HAND)
        await trio.sleep(5)
        mover = next(seat.match for seat in seats if seat.match.my_turn)
        mover.play(mover.view.legal[0])
        await trio.sleep(5)
        before = [seat.match.view.to_json() for seat in seats]
        seats = [await resumed(room, seat, **BY_HAND) for seat in seats]
        await trio.sleep(10)
        assert [seat.match.view.to_json() for seat in seats] == before
        assert sum(seat.match.my_turn for seat in seats) == 1


async def test_a_screen_hears_of_a_checked_move_before_the_disk_does(autojump_clock):
    async with open_room() as room:
        seats = await room.table(how=BY_HAND)
        for _ in range(12):
            await trio.sleep(5)
            other, mover = sorted(seats, key=lambda seat: seat.match.my_turn)
            change, step = other.driver.changed.next(), other.match.referee.step
            mover.match.play(mover.match.view.legal[0])
            while other.match.referee.step == step:
                await change.wait()
                change = other.driver.changed.next()
            assert not other.match.log.is_committed


async def test_a_resumed_seat_signs_nothing_until_it_has_caught_up(autojump_clock):
    async with open_room() as room:
        seats = await room.table(how=BY_HAND)
        await trio.sleep(5)
        mover = next(seat for seat in seats if seat.match.my_turn)
        room.world.cut("North", "East")
        mover = await resumed(room, mover, **BY_HAND)
        await trio.sleep(30)
        with pytest.raises(IllegalMove):
            mover.match.play("resign")
        room.world.heal()
        with trio.fail_after(6):
            await mover.changed.until(lambda: mover.match.my_turn)


async def test_patience_runs_out_and_the_match_stays_resumable(autojump_clock):
    async with open_room() as room:
        host, guest = await room.table(how={"patience": 30})
        await at_move(host, 2)
        guest.scope.cancel()
        with pytest.raises(OutOfPatience, match="East"), trio.fail_after(35):
            await ended(host)
        assert (audits(host)[0].verdict, audits(host)[0].culprits) == ("unfinished", [])
        seats = [await resumed(room, seat) for seat in (host, guest)]
        await ended(*seats)
        assert_fair(*seats)
        with pytest.raises(P2PCardsError, match="No match was interrupted"):
            interrupted(host.peer.home, None)


async def test_a_seat_that_is_out_may_leave_without_stalling_anyone(autojump_clock):
    for _ in range(20):  # Until a deal in which somebody is out well before the end.
        async with open_room() as room:
            seats = await room.table(4)
            await at_move(seats[0])
            game = seats[0].match.referee.game
            await seats[0].changed.until(lambda: game.out)  # noqa: B023
            if len(game.out) > 1:
                continue
            [leaver] = [seat for seat in seats if seat.match.seat in game.out]
            await leaver.changed.until(lambda: leaver.match.referee.game.out)  # noqa: B023
            leaver.scope.cancel()
            stayer = next(seat for seat in seats if seat is not leaver)
            await stayer.changed.until(lambda: stayer.match.referee.current is None)  # noqa: B023
            with trio.fail_after(10):
                await ended(*seats)
            assert_fair(*(seat for seat in seats if seat is not leaver))
            assert leaver.peer.home.matches(only_open=True) == []
            return
    raise AssertionError("no deal suited")


async def test_in_rematches_the_durak_deals_and_losses_are_tallied(autojump_clock):
    async with open_room() as room:
        host, guest = await room.table(games=3)
        await ended(host, guest)
        home = guest.peer.home
        found = [judge(home.transcript(stored.charter)) for stored in reversed(home.matches())]
        assert [each.verdict for each in found] == ["fair"] * 3
        for earlier, later in zip(found, found[1:], strict=False):  # noqa: RUF007
            assert later.deals[0]["dealer"] == (*earlier.losers, earlier.deals[0]["dealer"])[0]
        lost = tuple(sum(seat in each.losers for each in found) for seat in (0, 1))
        assert losses(host) == losses(guest) == lost


async def test_a_rematch_by_request_needs_everybody(autojump_clock):
    async with open_room() as room:
        host = await room.host(how={"role": Role.PAGE})
        guest = await room.join(role=Role.PAGE)
        await guest.changed.until(lambda: guest.played)
        guest.play_again()
        await trio.sleep(30)
        assert [each.status for each in host.session.lobby.people] == ["here", "ready"]
        assert host.match.setup.number == 1
        host.play_again()
        await guest.changed.until(lambda: len(guest.played) == 2)
        assert guest.played[1].standing.verdict == "fair"


@pytest.mark.slow
async def test_daupun_over_several_rounds_replays_to_the_same_scores(autojump_clock):
    async with open_room() as room:
        seats = await room.table(game="daupun", options={"ante": 10, "cap": 10})
        await ended(*seats)
        found = audits(*seats)[1].to_json()
        sim = Simulator("daupun", options=found["options"], deals=found["deals"])
        for move in found["moves"]:
            assert sim.due == move["seat"]
            sim.play(move["move"])
        assert (found["verdict"], len(found["deals"]) >= 3) == ("fair", True)
        assert (sim.scores, sim.losers) == (seats[0].match.view.scores, found["losers"])


async def test_chat_carries_no_escapes(autojump_clock):
    async with open_room() as room:
        north, east, south = await room.table(3, how=BY_HAND)
        for _ in range(2):
            east.say("\x1b[2Jhello\u202e\n there")
        await trio.sleep(1)
        said = Said(north.id, east.own_key, "East", 1, "abc")
        payload = wire.encode(said).replace(b"abc", b"a\x1bc")
        [link] = [each for each in north.session.role._told if each.key == east.own_key]
        with pytest.raises(Violation):
            north.frame_came(link, ChatMessage(payload, east.peer.home.identity.sign(payload)))
        assert [line[2:] for line in south.chat] == [("East", "[2Jhello there")] * 2


async def sending(peer, target, *messages):
    """Attach to a seat as `peer`, send these, and listen until the link ends or goes quiet."""
    network, match = target.peer.network, target.match
    async with await peer.network.dial(network.addresses, network.key) as link:
        await link.send(Attach(target.id, match.id, b"", ()))
        await link.send(Messages(match.id, tuple(map(wire.encode, messages))))
        with trio.move_on_after(1):
            while not isinstance(await link.receive(Have | Messages | Status | Bye), Bye):
                pass


async def frozen_mover(room, seats):
    """The seat to move, taken off the network so that a test can speak for it."""
    await trio.sleep(5)
    cheat = next(seat for seat in seats if seat.match.my_turn)
    cheat.scope.cancel()
    await cheat.ended.wait()
    return cheat, [seat for seat in seats if seat is not cheat]


def signed_move(cheat, move):
    seat, referee = cheat.match._user_seat(), cheat.match.referee
    body = referee.current.play(referee.context(seat.number), seat._key, move, seat._rng)
    return seat.sign(Entry(referee.match, seat.number, referee.step, referee.head, "move", body))


@pytest.mark.parametrize("apart_for", [0, 60])
async def test_two_different_entries_to_two_peers_name_the_cheat_on_both(apart_for, autojump_clock):
    async with open_room() as room:
        cheat, honest = await frozen_mover(room, await room.table(3, how=BY_HAND))
        room.world.cut(*(seat.peer.name for seat in honest))
        for seat, move in zip(honest, cheat.match.view.legal, strict=False):
            await sending(cheat.peer, seat, signed_move(cheat, move))
        for seat in honest:
            if apart_for and seat.match.my_turn:  # The branches grow apart meanwhile.
                seat.match.play("take")
        await trio.sleep(apart_for)
        room.world.heal()
        await ended(*honest)
        for seat, found in zip(honest, audits(*honest), strict=True):
            assert list(seat.match.referee.evidence) == found.culprits == [cheat.match.seat]
            assert seat.peer.home.matches()[0].verdict == "cheated"


async def test_evidence_is_passed_on_and_ends_the_match(autojump_clock):
    async with open_room() as room:
        cheat, honest = await frozen_mover(room, await room.table(3, how=BY_HAND))
        referee = cheat.match.referee
        entry = Entry(referee.match, cheat.match.seat, referee.step, referee.head, "move", b"?")
        await sending(cheat.peer, honest[0], sign(cheat.peer.home.identity, entry))
        await ended(*honest)
        assert [found.culprits for found in audits(*honest)] == [[cheat.match.seat]] * 2


async def test_junk_from_a_relay_ends_its_link_and_blames_nobody(autojump_clock):
    async with open_room() as room:
        seats = await room.table(3, how={"player": Sensible(5)})
        await at_move(seats[0])
        referee, relay = seats[0].match.referee, seats[2].peer
        forged = Entry(referee.match, 1, referee.step, referee.head, "move", b"?")
        elsewhere = Entry(bytes(32), 2, 0, bytes(32), "keys", b"")
        for junk in (forged, elsewhere):
            with pytest.raises(Refused, match="violation"):
                await sending(relay, seats[0], sign(relay.home.identity, junk))
        await ended(*seats)
        assert_fair(*seats)


async def test_when_the_disk_is_full_nothing_is_sent_and_the_match_can_go_on_later(autojump_clock):
    async with open_room() as room:
        host, guest = await room.table()
        await at_move(host, 1)
        database = host.peer.home._db
        database.run("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match="is full"):
            await ended(host)
        await trio.sleep(5)
        stored = set(host.peer.home.messages(guest.match.id))
        assert {s for said, s in guest.match.referee.record if said.seat == 0} <= stored
        database.run("PRAGMA max_page_count = 1000000")
        host = await resumed(room, host)
        await ended(host, guest)
        assert_fair(host, guest)


async def test_a_fault_of_our_own_stops_the_match_and_blames_nobody(monkeypatch, autojump_clock):
    async with open_room() as room:
        host, guest = await room.table()
        await at_move(host, 1)
        monkeypatch.setattr(host.match.referee, "_check_entry", lambda entry: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            await ended(host)
        assert [found.verdict for found in audits(host, guest)] == ["unfinished"] * 2


async def test_bots_wait_their_delay_before_each_move(autojump_clock):
    async with open_room() as room:
        how = {"player": None, "bot": "greedy", "bot_delay": 3}
        host = await room.host(bots=("greedy",), how=how)
        await ended(host)
        assert trio.current_time() // 3 == len(host.match.view.moves)


async def test_a_foul_between_the_last_move_and_our_seal_leaves_no_result_anywhere(autojump_clock):
    async with open_room() as room:
        cheat, [honest] = await frozen_mover(room, await room.table(how=BY_HAND))
        referee, seat = cheat.match.referee, cheat.match._user_seat()
        last_move = seat.play("resign")
        foul = Entry(referee.match, seat.number, referee.step, referee.head, "move", b"?")
        honest.table.frame_came = holding_back_one(honest.table.frame_came)
        await sending(cheat.peer, honest, last_move, seat.sign(foul))
        await ended(honest)
        [stored], [found] = honest.peer.home.matches(), audits(honest)
        assert honest.match.referee.result == (seat.number,)
        for told in (honest.match.standing, stored, found):
            assert (told.verdict, told.losers) == ("cheated", None)


def holding_back_one(frame_came):
    """The first message is handed over with the second, before the peer can act on it."""
    held = []

    def hand_over(link, frame):
        held.append(frame)
        if len(held) > 1 or not isinstance(frame, Messages):
            while held:
                frame_came(link, held.pop(0))

    return hand_over


async def test_a_bot_is_not_asked_once_its_player_has_moved_for_it(autojump_clock, caplog):
    async with open_room() as room:
        how = {"player": None, "bot": "greedy", "bot_delay": 3}
        host, _ = await room.host(how=how), await room.join(player=Sensible(10))
        await host.changed.until(lambda: host.match and host.match.my_turn)
        await trio.sleep(1)
        host.match.play(host.match.view.legal[0])
        await trio.sleep(5)
        assert (host.error, caplog.text) == (None, "")


async def test_guests_dial_each_other_only_after_a_slow_deal(autojump_clock):
    async with open_room() as room:
        host = await room.host(3, start_when_full=False)
        guests = [await room.join(**BY_HAND) for _ in range(2)]
        first, second = (guest.peer.network for guest in guests)

        def are_linked():
            return any(pipe.other.own is second for pipe in first.pipes)

        for pipe in host.peer.network.pipes:
            pipe.lag = 0.3
        began = trio.current_time()
        host.hosted.start()
        await at_move(host)
        assert trio.current_time() - began > 1.5 and not are_linked()
        await trio.sleep(2)
        assert are_linked()
