"""Somebody comes back under a new key, or moves to another device, at a table."""

import pytest
import trio

from p2pcards import wire
from p2pcards.audit.head_to_head import head_to_head
from p2pcards.audit.history import past_matches
from p2pcards.audit.keys import signers
from p2pcards.audit.verdict import judge
from p2pcards.cli.terminal import members as typed
from p2pcards.cli.terminal.screen import Screen
from p2pcards.errors import BadInput
from p2pcards.members.links import KeyLink, Vouched
from p2pcards.names import as_lent
from p2pcards.persistence.storage import past_evenings
from p2pcards.store.home import Home
from p2pcards.store.link_files import read_link
from p2pcards.table.frames import Links, Want
from p2pcards.table.lobby import link_exchange
from p2pcards.table.lobby.handover import Handover
from tests.members.support import signer
from tests.peer.steps import QUICK, again, evening, lose, resumed, score
from tests.peer.world import AT_A_PAGE, ended, killed, open_room


async def sit(room, host, name=None, peer=None):
    peer = peer or await room.peer(name)
    seat = await room.join(host.hosted.invite.spelled(), peer=peer, **AT_A_PAGE)
    await trio.sleep(1)
    return seat


async def table_of(room, peer, seats=6):
    """A table that waits, so that nothing is dealt."""
    return await room.host(seats, {}, AT_A_PAGE, peer=peer, evening="play on")


async def last_week(room, seats=2):
    """East has lost one match, and everybody has gone home."""
    everybody = await evening(room, seats)
    await lose(everybody[1])
    everybody[0].close_for_everybody()
    await trio.sleep(5)
    for seat in everybody:
        seat.leave()
    await ended(*everybody)
    return [seat.peer for seat in everybody]


def send(guest, frame):
    guest.session.role.ask(frame)
    guest.change_options(guest.options)  # That wakes its driver.


def outcomes(peer):
    return [match.outcome for match in past_matches(peer.home)]


def record(peer):
    return {each.name: (each.won, each.lost) for each in head_to_head(peer.home)}


async def test_next_week_one_word_gives_a_lent_seat_its_past_and_another_takes_it_back(
    autojump_clock, tmp_path
):
    async with open_room() as room:
        north, east = await last_week(room)
        north.out = tmp_path
        host = await table_of(room, north)
        anew = await sit(room, host, as_lent("east"))
        [(person, [regular])] = host.members.returning
        assert (person.key, regular.key, regular.matches) == (
            anew.own_key,
            east.home.identity.key,
            1,
        )
        send(anew, Want(north.home.matches()[0].charter.id, True))
        await trio.sleep(5)
        assert anew.peer.home.matches() == []

        typed.obey("link", "", host.table, Screen())
        await trio.sleep(5)
        assert (host.members.returning, anew.members.fetched) == ([], 1)
        assert (outcomes(anew.peer), record(anew.peer)) == (["lost"], record(east))
        [match] = past_matches(anew.peer.home)
        assert abs(match.started - past_matches(east.home)[0].started) < 60
        found = judge(anew.peer.home.transcript(match.charter))
        assert (found.verdict, signers(found, anew.peer.home)[1].standing) == ("fair", "you")
        assert [each.seat for each in past_matches(Home(anew.peer.home._db))] == [1]

        typed.obey("unlink", "", host.table, Screen())
        await trio.sleep(5)
        assert (outcomes(anew.peer), host.members.returning, anew.members.links) == ([], [], [])
        assert {bool(read_link(each).undoing) for each in tmp_path.glob("*.p2plink")} == {
            True,
            False,
        }


async def test_a_guest_takes_the_hosts_word_at_that_table_only(autojump_clock):
    async with open_room() as room:
        north, east, south = await last_week(room, 3)
        host = await room.host(3, QUICK, AT_A_PAGE, peer=north, evening="play on")
        friend, anew = await sit(room, host, peer=south), await sit(room, host, "East")
        await trio.sleep(5)
        assert [each.name for each in friend.namesakes] == ["East"]
        host.members.vouch(east.home.identity.key, anew.own_key)  # In mid-match.
        await trio.sleep(5)
        assert friend.namesakes == host.namesakes == []
        await lose(host)
        assert outcomes(anew.peer) == ["won", "lost"]
        assert record(north)["East"] == (1, 1)
        assert south.home.known_keys.standing("East", anew.own_key) == "namesake"
        assert [each.name for each in head_to_head(south.home)].count("East") == 2


async def test_tonights_score_follows_the_link_through_a_restart_and_a_new_host(autojump_clock):
    async with open_room() as room:
        north, east, south = await evening(room, 3)
        await lose(east)
        anew = await sit(room, north, "East")
        assert north.members.returning == []
        with pytest.raises(BadInput, match="at this table right now"):
            north.members.vouch(east.own_key, anew.own_key)
        await killed(east)
        await trio.sleep(10)
        north.members.vouch(east.own_key, anew.own_key)
        await again(north, south)
        await lose(anew)
        expected = {"North": (2, 0, 0), "East": (2, 2, 0), "South": (2, 0, 0)}
        assert score(north) == score(anew) == score(south) == expected

        await killed(south)
        south = await resumed(room, south)
        await trio.sleep(2)
        north.leave()
        await trio.sleep(20)
        late = await sit(room, south if south.hosted else anew, "West")
        assert score(south) == score(late) == expected
        assert [each.losses for each in past_evenings(south.peer.home)[0][0].score] == [0, 2, 0]


async def test_the_true_owner_of_a_key_can_undo_a_wrong_link(autojump_clock):
    async with open_room() as room:
        north, east = await last_week(room)
        host = await table_of(room, north)
        thief = await sit(room, host, "East")
        link = host.members.vouch(east.home.identity.key, thief.own_key)
        owner = await sit(room, host, peer=east)
        assert host.members.contested == owner.members.news == [link]
        owner.members.undo(link.id)
        await trio.sleep(2)
        assert (host.members.contested, outcomes(thief.peer)) == ([], [])
        send(thief, Links((link,)))
        await trio.sleep(2)
        assert north.home.known_keys.members.keys_of(thief.own_key) == {thief.own_key}


async def test_a_guest_gets_nothing_by_its_own_word_or_by_the_hosts_name(autojump_clock):
    async with open_room() as room:
        north, east = await last_week(room)
        host = await table_of(room, north)
        stranger, old = await sit(room, host, "North"), east.home.identity.key
        assert host.members.returning == []
        with pytest.raises(BadInput, match="at this table right now"):
            host.members.vouch(host.own_key, stranger.own_key)

        own_word = signer("thief").vouch(old, stranger.own_key, "East")
        offer = signer("thief").offer_move(stranger.own_key, "East")
        unplayed = stranger.members.signer.accept_move(offer)
        send(stranger, Links((own_word, unplayed)))
        await trio.sleep(5)
        assert (len(north.home.known_keys.links), stranger.peer.home.matches()) == (0, [])

        statement = type(offer.statement)(old, stranger.own_key, "East", 0, bytes(8))
        pipes = set(north.network.pipes)
        send(stranger, Links((KeyLink(statement, unplayed.signatures),)))
        await trio.sleep(5)
        assert len(north.home.known_keys.links) == 0 and set(north.network.pipes) != pipes


async def test_a_hosts_word_opens_none_of_a_guests_past_to_it(autojump_clock, monkeypatch):
    async with open_room() as room:
        north, east = await last_week(room)
        host = await table_of(room, await room.peer("Liar"))
        guest, liar = await sit(room, host, peer=east), host.peer.home.identity
        for old, new in ((liar.key, guest.own_key), (north.home.identity.key, guest.own_key)):
            statement = Vouched(old, new, "East", 0, bytes(8), liar.key)
            host.members.keep(KeyLink(statement, (host.members.signer._sign(statement),)))
        await trio.sleep(2)
        [link] = [each.link for each in host.hosted.roster if each.link]
        host._out.send(link, Want(east.home.matches()[0].charter.id, True))
        monkeypatch.setattr(Handover, "was_offered", lambda *_: pytest.fail("it was sent"))
        host.change_options(host.options)
        await trio.sleep(5)
        assert len(guest.members.news) == 2
        assert (host.peer.home.matches(), host.error, record(east)) == ([], None, {"North": (0, 1)})
        assert north.home.identity.key not in east.home.known_keys.earlier_keys()


async def test_a_move_at_a_table_needs_both_devices_and_counts_for_everybody(autojump_clock):
    async with open_room() as room:
        north, east = await last_week(room)
        host = await table_of(room, north)
        old, new = await sit(room, host, "East"), await sit(room, host, "Tablet")
        host.members.vouch(east.home.identity.key, old.own_key)  # That key has yet to play.
        for is_ours in (False, True):
            assert (len(north.home.known_keys.links), outcomes(new.peer)) == (1, [])
            old.members.offer_move(new.own_key)
            await trio.sleep(1)
            assert host.members.offer is None and new.members.offer.statement.name == "East"
            new.members.answer_offer(is_ours)
            await trio.sleep(2)
        assert outcomes(new.peer) == ["lost"]
        for peer in (north, old.peer, new.peer):
            assert peer.home.known_keys.members.key_of(old.own_key) == new.own_key


async def test_an_old_device_hands_its_past_to_a_successor_that_hosts(autojump_clock):
    async with open_room() as room:
        _, east = await last_week(room)
        laptop = await room.peer("East")
        offer = east.home.link_signer.offer_move(laptop.home.identity.key, "East")
        laptop.home.link_signer.accept_move(offer)
        await sit(room, await table_of(room, laptop), peer=east)
        await trio.sleep(2)
        assert outcomes(laptop) == ["lost"]


async def test_a_player_cannot_flood_a_host_with_moves(autojump_clock, monkeypatch):
    monkeypatch.setattr(link_exchange, "MOST_FROM_A_GUEST", 3)
    monkeypatch.setattr(link_exchange, "MOST_MOVES", 5)
    async with open_room() as room:
        north, east = await last_week(room)
        host = await table_of(room, north)
        for visit, expected in enumerate([3, 5, 5]):
            guest = await sit(room, host, peer=east)
            offers = (signer(f"{visit} {n}").offer_move(guest.own_key, "East") for n in range(6))
            signed = ((o, east.home.identity.sign(wire.encode(o.statement))) for o in offers)
            links = tuple(KeyLink(o.statement, (o.signature, ours)) for o, ours in signed)
            send(guest, Links(links))
            await trio.sleep(2)
            assert len(north.home.known_keys.links) == expected
            guest.leave()
            await ended(guest)
