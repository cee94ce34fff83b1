"""What an altered host, guest or stranger says in a lobby ends no match and forges no score."""

import pytest
import trio
from msgspec.structs import replace

from p2pcards import wire
from p2pcards.errors import P2PCardsError
from p2pcards.games.durak import Durak
from p2pcards.match.charter import draw_up
from p2pcards.net.frames import Refusal
from p2pcards.table.frames import Closed, ResultPart, ScheduledMatch
from p2pcards.table.lobby.results import LARGEST_BYTES
from tests.peer.steps import QUICK, again, audit, evening, lose, score, standings
from tests.peer.world import AT_A_PAGE, ended, killed, open_room


def tell(host, guest, frame):
    link = host.hosted.roster[guest.own_key].link
    host.table._out.send(link, frame)
    host.table._out.wake_driver()


def another_match(host, members, options=QUICK):
    lobby = host.hosted.lobby
    game = Durak(len(members), options)
    charter = draw_up(game, members, host.id, 2, [member.key for member in members], ())
    return ScheduledMatch(wire.encode(charter), lobby.scheduled.contacts, lobby.info.terms, None)


def closing(seat):
    words = wire.encode(("p2pcards/closed", seat.id))
    return Closed(seat.own_key, seat.peer.home.identity.sign(words))


LIES = {
    "it is over": lambda h: replace(
        h.hosted.lobby, scheduled=replace(h.hosted.lobby.scheduled, is_over=True)
    ),
    "there was none": lambda host: replace(host.hosted.lobby, scheduled=None),
    "here is the next": lambda host: replace(
        host.hosted.lobby, scheduled=another_match(host, host.match.charter.members)
    ),
    "the table is closed": closing,
    "you are turned away": lambda host: Refusal("turned away"),
    "I hand over": lambda host: Refusal("handed over"),
}


@pytest.mark.parametrize("lie", LIES)
async def test_nothing_that_a_host_says_ends_a_running_match(lie, autojump_clock):
    async with open_room() as room:
        seats = north, east, south = await evening(room, 3)
        match = east.match
        tell(north, east, LIES[lie](north))
        await trio.sleep(200)
        assert east.match is match and match.holds_a_hand
        assert all(seat.match.absences.offer == () for seat in seats)
        await lose(south)
        assert (audit(east)["verdict"], audit(east)["losers"]) == ("fair", [2])


async def test_a_stranger_who_claims_the_table_gets_neither_it_nor_the_score(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        await lose(east)
        await again(north, east)
        match, before = north.match, score(north)

        # It sits, drops its link and takes over. Then it plays against an accomplice.
        strangers = [await room.join(**AT_A_PAGE) for _ in range(2)]
        for stranger in strangers:
            for name in ("North", "East"):
                room.world.cut(name, stranger.peer.name)
        await trio.sleep(120)
        for _ in range(3):
            await again(*strangers)
            await trio.sleep(15)
            await lose(strangers[0])
        [rival] = [each.hosted for each in strangers if each.hosted]
        rival.lobby = replace(rival.lobby, term=99, info=replace(rival.info, matches=99))
        for stranger in strangers:
            stranger.session.ending = None
            stranger.session._hands_over = lambda links, clock: False

        room.world.heal()
        await trio.sleep(30)
        assert north.match is match and match.holds_a_hand
        assert score(north) == score(east) == before
        await lose(north)
        await trio.sleep(30)
        assert north.hosted and east.session.info.host.name == "North"
        assert score(north) == score(east) == {"North": (2, 1, 0), "East": (2, 1, 0)}


async def test_a_guest_cannot_close_the_table_with_the_key_of_one_who_never_sat(autojump_clock):
    async with open_room() as room:
        north, east, south = await evening(room, 3)
        await lose(east)
        await killed(north)
        await trio.sleep(20)
        south.session.role.ask(closing(north))
        await trio.sleep(1)
        assert east.hosted and not east.session.has_closed


async def test_empty_messages_count_towards_a_results_size(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        for _ in range(LARGEST_BYTES // 64 // wire.MAX_ITEMS + 2):
            east.session.role.ask(ResultPart(b"", (b"",) * wire.MAX_ITEMS, False, False))
        await again(east)
        held = [len(link.exchange._arriving) for link in north.session.shared._links.values()]
        assert held and max(held) <= LARGEST_BYTES // 64


async def test_a_guest_cannot_close_the_table(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        await lose(east)
        east.session.role.ask(closing(east))
        await again(north, east)
        assert not north.session.has_closed and north.match.setup.number == 2


@pytest.mark.parametrize("is_ready", [False, True])
async def test_a_nonce_that_has_been_used_is_good_for_no_other_charter(is_ready, autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        members = north.match.charter.members
        await lose(east)
        await again(*[east][:is_ready])
        scheduled = another_match(north, members, {"deck": 52})
        tell(north, east, replace(north.hosted.lobby, scheduled=scheduled))
        await trio.sleep(30)
        assert len(east.peer.home.matches()) == 1


async def test_a_fresh_nonce_is_good_only_for_the_rules_that_were_shown(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        await lose(east)
        await again(east)
        members = north.session.saved_seat.member, east.session.saved_seat.member
        scheduled = another_match(north, members, {"deck": 52})
        tell(north, east, replace(north.hosted.lobby, scheduled=scheduled))
        with pytest.raises(P2PCardsError, match="other than the one shown"):
            await ended(east)
        assert len(east.peer.home.matches()) == 1


async def test_a_loser_who_withholds_their_seal_has_still_lost(autojump_clock):
    async with open_room() as room:
        seats = await room.table(3, options=QUICK, evening="play on")
        await seats[0].changed.until(lambda: seats[0].match)
        for seat in seats:
            await seat.changed.until(lambda seat=seat: seat.match)
            own = seat.match.own.seats[seat.match.seat]

            def act(own=own, honestly=own.act_automatically):
                losers = own.view().losers
                return None if losers and own.number in losers else honestly()

            own.act_automatically = act
        game = seats[0].match.referee.game
        await seats[0].changed.until(lambda: game.losers is not None)
        [loser] = [seats[seat] for seat in game.losers]
        await trio.sleep(1)
        await killed(loser)
        await trio.sleep(7)
        for seat in {*seats} - {loser}:
            assert score(seat)[loser.peer.name] == standings(seat)[loser.peer.name] == (1, 1, 0)
