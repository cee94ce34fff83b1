import random

import pytest
import trio
from msgspec.structs import replace

from p2pcards import wire
from p2pcards.errors import P2PCardsError
from p2pcards.match.charter import Member
from p2pcards.net.errors import Refused
from p2pcards.peer.finder import Finder, locate
from p2pcards.persistence.storage import saved_seats_in, store
from p2pcards.store.database import StoreError
from p2pcards.table import Found, SeatOptions
from p2pcards.table.frames import Attach, Lobby, Sit, Watch
from p2pcards.table.invite import Invite
from p2pcards.table.lobby.dealing import is_as_agreed
from p2pcards.table.match_setup import OwnSeat
from p2pcards.table.writes import AddMatch
from tests.peer.world import BY_HAND, at_move, ended, open_room


def seated(seat):
    return [player.name for player in seat.info.players]


async def test_a_joiner_can_be_turned_away_and_the_seat_refilled(autojump_clock):
    async with open_room() as room:
        host = await room.host(start_when_full=False)
        pest = await room.join()
        host.hosted.turn_away(1)
        for attempt in (pest, await room.join(peer=pest.peer)):
            with pytest.raises(P2PCardsError, match="turned you away"):
                await ended(attempt)
        friend = await room.join()
        assert seated(host) == seated(friend) == ["North", "South"]
        host.hosted.start()
        await ended(host, friend)
        assert friend.played[0].standing.verdict == "fair"


async def test_a_guest_who_leaves_frees_the_seat_and_the_host_may_start_early(autojump_clock):
    async with open_room() as room:
        host = await room.host(seats=4)
        fickle, steady = await room.join(), await room.join()
        fickle.scope.cancel()
        await trio.sleep(1)
        host.hosted.add_bot("greedy")
        host.hosted.start()
        await ended(host, steady)
        assert steady.played[0].names == ["North", "South", "North bot 1"]


async def test_a_full_table_and_a_closed_one_say_so(autojump_clock):
    async with open_room() as room:
        host = await room.host(start_when_full=False)
        guest = await room.join()
        with pytest.raises(P2PCardsError, match="table is full"):
            await ended(await room.join("North"))
        host.scope.cancel()
        with pytest.raises(P2PCardsError, match="table is gone"):
            await ended(guest)
        assert guest.peer.home.saved_seats() == []


async def test_several_tables_need_a_choice(autojump_clock):
    async with open_room() as room:
        first, _ = await room.host(), await room.host()
        with pytest.raises(P2PCardsError, match="several tables"):
            await room.join()
        for wanted in ("north", first.info.id.hex()[:4].upper()):
            assert (await locate((await room.peer("Guest")).network, wanted)).info == first.info


async def test_a_private_table_needs_its_invite(autojump_clock):
    async with open_room() as room:
        host = await room.host(private=True, options={"spectators": "yes", "deck": 24})
        invite, stranger = host.hosted.invite, await room.peer()
        with pytest.raises(P2PCardsError, match="No open table"):
            await locate(stranger.network, None)
        for secret in (b"", bytes(16)):
            sit = Sit(invite.table, secret, "Stranger", "person", bytes(32), ())
            for request in (sit, Watch(invite.table, secret)):
                assert await refusal(stranger, host, request) == "gone"
        room.world.multicast = False
        pasted = f' "{invite.spelled()[:40].upper()}\r\n{invite.spelled()[40:]}" '
        guest = await room.join(pasted)
        await at_move(host)
        assert await refusal(stranger, host, Attach(host.id, host.match.id, b"", ())) == "gone"
        await ended(host, guest)


async def refusal(peer, host, request):
    async with await peer.network.dial(host.peer.network.addresses, None) as link:
        await link.send(request)
        with pytest.raises(Refused) as refused:
            await link.receive(Lobby)
    return refused.value.reason


async def test_a_mistyped_invite_is_noticed(autojump_clock):
    async with open_room() as room:
        spelled = (await room.host(private=True)).hosted.invite.spelled()
        wrong = spelled[:20] + ("a" if spelled[20] != "a" else "b") + spelled[21:]
        for pasted in (wrong, spelled[:-4], "p2pcards:"):
            with pytest.raises(P2PCardsError, match="cut short or mistyped"):
                Invite.find_in(pasted)


async def test_a_spectator_checks_everything_and_sees_no_hand(autojump_clock):
    async with open_room() as room:
        host, guest = await room.table(options={"spectators": "yes", "deck": 24}, games=2)
        await at_move(host, 3)
        peer = await room.peer()
        found = await locate(peer.network, None, watching=True)
        watcher = room.sit(peer, peer.watch, found)
        await at_move(watcher, 4)
        assert (watcher.match.view.hand, watcher.match.view.seat) == ((), None)
        await ended(host, guest, watcher)
        stories = [[(p.id, p.standing) for p in s.played] for s in (host, watcher)]
        assert stories[0] == stories[1]
        assert peer.home.matches() == []


async def test_nobody_else_gets_the_log(autojump_clock):
    async with open_room() as room:
        host, guest = await room.table()
        await at_move(host)
        stranger, match = await room.peer(), host.match.id
        assert await refusal(stranger, host, Watch(host.info.id, b"")) == "no spectators"
        assert await refusal(stranger, guest, Attach(host.id, match, b"", ())) == "gone"
        await ended(host, guest)
        assert await refusal(stranger, host, Attach(host.id, match, b"", ())) == "gone"


async def test_another_version_of_the_rules_is_refused_before_sitting(autojump_clock):
    async with open_room() as room:
        host, peer = await room.host(), await room.peer()
        with pytest.raises(P2PCardsError, match="version 99 of the rules"):
            peer.join(Found(replace(host.info, rules=99), host.hosted.invite), SeatOptions())
        assert peer.home.saved_seats() == []


async def test_a_seat_takes_only_the_charter_that_it_was_promised_and_only_once(autojump_clock):
    async with open_room() as room:
        host, peer = await room.host(start_when_full=False), await room.peer()
        room.sit(peer, peer.join, Found(host.info, host.hosted.invite), **BY_HAND)
        await trio.sleep(1)
        [(saved_seat, _)] = saved_seats_in(peer.home)
        host.hosted.start()
        await at_move(host)
        scheduled, charter = host.session.lobby.scheduled, host.match.charter
        north, east = charter.members
        stranger = (await room.peer()).home.identity.key

        def is_taken(each, saved_seat=saved_seat):
            contacts = ((),) * (len(each.members) + len(each.relays))
            offered = replace(scheduled, encoded_charter=wire.encode(each), contacts=contacts)
            return is_as_agreed(offered, saved_seat, None, [north.key], is_lent=False)

        wrong = [
            replace(charter, options={**charter.options, "reveal": "never"}),
            replace(charter, options={**charter.options, "dealer": 1}),
            replace(charter, members=(north, Member("East", east.key, bytes(32)))),
            replace(charter, members=(north, Member("Fool", east.key, east.nonce))),
            replace(charter, members=(north, east, east), devices=(0, 1, 2)),
            replace(charter, devices=(0, 0)),
            replace(charter, relays=(stranger,)),
            replace(charter, table=b"else"),
        ]
        assert [is_taken(each) for each in (charter, *wrong)] == [True, *[False] * len(wrong)]
        [(used, _)] = saved_seats_in(peer.home)
        assert not is_taken(charter, used)
        replayed = replace(charter, members=(Member("North", north.key, bytes(32)), east))
        setup = replace(host.match.setup, charter=replayed, own_seats=(OwnSeat(1, 0, None),))
        with pytest.raises(StoreError, match="signing the same thing twice"):
            store(peer.home, AddMatch(setup, setup.fresh_deck_keys(random.Random(0))))
        assert not host.match.referee.evidence


async def test_a_known_name_under_a_new_key_gets_a_warning(autojump_clock):
    async with open_room() as room:
        host, guest = await room.table()
        await ended(host, guest)
        for peer, warned in ((guest.peer, []), (await room.peer("East"), ["East"])):
            again = await room.host(peer=host.peer)
            await ended(again, await room.join(peer=peer))
            assert [player.name for player in again.namesakes] == warned


async def test_a_dead_table_vanishes_within_ten_seconds(autojump_clock):
    async with open_room() as room:
        host = await room.host()
        finder = Finder((await room.peer()).network)
        room.nursery.start_soon(finder.run)
        await finder.changed.until(lambda: finder.tables)
        await trio.sleep(61)
        assert [table.info for table in finder.tables] == [host.info]
        room.world.cut("North", "East")
        with trio.fail_after(10):
            await finder.changed.until(lambda: not finder.tables)


async def test_a_guest_whose_link_is_refused_for_a_repeated_frame_keeps_its_ticket(autojump_clock):
    async with open_room() as room:
        host, peer = await room.host(start_when_full=False), await room.peer()

        def stutter(pipe, data):
            for _ in range(2 if b"\xa3sit" in data else 1):
                pipe.deliver(data)

        peer.network.on_send = stutter
        guest = await room.join(peer=peer)
        assert (guest.error, len(peer.home.saved_seats())) == (None, 1)
        del peer.network.on_send
        await trio.sleep(2)
        host.hosted.start()
        await ended(guest, host)
        assert guest.played[0].standing.verdict == "fair"


async def test_a_late_copy_of_a_guests_request_does_not_unseat_it(autojump_clock):
    async with open_room() as room:
        host = await room.host(start_when_full=False)
        guest = await room.join()
        [(saved_seat, _)] = saved_seats_in(guest.peer.home)
        async with await guest.peer.network.dial(host.peer.network.addresses, None) as stale:
            await stale.send(Sit(host.info.id, b"", "East", "headless", saved_seat.token, ()))
            await trio.sleep(0.1)
        await trio.sleep(1)
        host.hosted.start()
        await ended(guest, host)
        assert guest.played[0].standing.verdict == "fair"


async def test_a_host_cannot_swap_the_table_under_a_guest(autojump_clock):
    async with open_room() as room:
        host = await room.host(seats=3)
        guest = await room.join()
        shown = guest.info
        lobby = host.hosted.lobby
        host.hosted.lobby = replace(lobby, info=replace(lobby.info, options={"deck": 52}))
        host.hosted.add_bot("greedy")
        host.hosted.turn_away(2)
        await trio.sleep(0.1)
        assert (guest.info, guest.session.has_lost_the_host) == (shown, True)
