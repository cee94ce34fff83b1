"""A table that outlives its matches, through real peers on a pretended network."""

import pytest
import trio

from p2pcards import wire
from p2pcards.audit.verdict import judge
from p2pcards.errors import P2PCardsError
from p2pcards.games.durak import Durak
from p2pcards.peer import list_unfinished, locate
from p2pcards.persistence.storage import past_evenings
from p2pcards.table import Role, Terms
from p2pcards.table.frames import ChatMessage
from p2pcards.table.lobby.chat import Said
from tests.peer.steps import QUICK, again, evening, lose, players, resumed, score
from tests.peer.world import AT_A_PAGE, ended, killed, open_room, restarted


@pytest.mark.slow
async def test_headless_peers_play_their_matches_and_go_home(autojump_clock):
    async with open_room() as room:
        seats = await room.table(3, options=QUICK, evening="close", games=3)
        await ended(*seats)
        home = seats[1].peer.home
        found = [judge(home.transcript(each.charter)) for each in reversed(home.matches())]
        assert [(each.verdict, len(each.deals)) for each in found] == [("fair", 1)] * 3
        for earlier, later in zip(found, found[1:], strict=False):  # noqa: RUF007
            assert later.deals[0]["dealer"] == (*earlier.losers, earlier.deals[0]["dealer"])[0]
        lost = [sum(seat in each.losers for each in found) for seat in range(3)]
        for seat in seats:
            [(past, _)] = past_evenings(seat.peer.home)
            assert (past.matches, [each.losses for each in past.score]) == (3, lost)
            assert list_unfinished(seat.peer.home) == []


async def test_people_come_and_go_between_matches(autojump_clock):
    async with open_room() as room:
        north, east, south = await evening(room, 3)
        west = await room.join(**AT_A_PAGE)
        assert west.match is None and west.session.is_ready
        west.say("hello")
        south.go_home()
        await ended(south)
        await again(north)
        assert north.match.setup.number == 1
        await again(east)
        assert players(west) == ["North", "East", "West"]
        await lose(west)
        expected = {"North": (2, 0, 0), "East": (2, 0, 0), "South": (1, 1, 0), "West": (1, 1, 0)}
        assert [score(seat) for seat in (north, east, west)] == [expected] * 3

        south = await room.join(peer=south.peer, **AT_A_PAGE)
        await again(north, east, west)
        assert players(south) == ["North", "East", "West", "South"]
        assert [line.text for line in south.chat] == ["hello"]


async def test_one_more_than_the_rules_allow_replaces_the_loser_even_the_host(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room, game="daupun", options={})
        south = await room.join(**AT_A_PAGE)
        await lose(north)
        await again(north, east)
        assert sorted(players(south)) == ["East", "South"]
        assert (north.match.seat, north.match.charter.relays) == (None, (north.own_key,))
        await lose(east)
        assert judge(north.peer.home.transcript(north.match.charter)).verdict == "fair"
        await again(south, east)
        assert sorted(players(north)) == ["North", "South"]
        assert east.match is None
        assert score(east) == {"North": (1, 1, 0), "East": (2, 1, 0), "South": (1, 0, 0)}


async def test_a_latecomer_watches_only_if_that_is_allowed(autojump_clock):
    async with open_room() as room:
        north, _ = await evening(room, options=QUICK | {"spectators": "yes"})
        south = await room.join(**AT_A_PAGE)
        await trio.sleep(2)
        assert (south.match.seat, south.match.referee.head) == (None, north.match.referee.head)
        assert south.peer.home.matches() == []


async def test_new_rules_take_everybodys_word_again(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        with pytest.raises(P2PCardsError, match="until this match is over"):
            north.hosted.add_bot("greedy")
        await lose(east)
        await again(east)
        north.hosted.change_terms(Terms("durak", 3, QUICK | {"variant": "perevodnoy"}), 3)
        north.hosted.add_bot("greedy")
        await again(north)
        assert not east.session.is_ready and east.match.setup.number == 1
        await again(east)
        assert players(east) == ["North", "East", "North bot 1"]
        assert east.match.charter.options["variant"] == "perevodnoy"


async def test_a_seat_refuses_a_match_under_rules_that_it_was_not_shown(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        await lose(east)
        await again(east)
        other = Durak(2, {"deck": 52})
        north.hosted._schedule.rules.after = lambda last, keys: (other, None)
        north.session.next_match = lambda: None
        await again(north)
        with pytest.raises(P2PCardsError, match="other than the one shown"):
            await ended(east)
        assert len(east.peer.home.matches()) == 1


async def test_somebody_who_never_taps_holds_nobody_up_for_long(autojump_clock):
    async with open_room() as room:
        north, east, south = await evening(room, 3)
        await lose(east)
        await again(east, south)
        await trio.sleep(90)
        assert players(east) == ["East", "South"]
        await lose(east)
        await again(north, east, south)
        assert sorted(players(north)) == ["East", "North", "South"]


@pytest.mark.parametrize(("taps", "seconds"), [(False, 300), (True, 90)])
async def test_a_latecomer_gives_the_players_longer(taps, seconds, autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        late, _ = [await room.join("North", **AT_A_PAGE) for _ in range(2)]
        await lose(east)
        await again(*[east][:taps])
        await trio.sleep(seconds - 15)
        assert north.session.info.matches == 1
        await trio.sleep(20)
        assert sorted(players(late)) == ["East"] * taps + ["South", "West"]


async def test_a_forfeited_match_counts_and_its_absentee_can_sit_down_again(autojump_clock):
    async with open_room() as room:
        seats = await room.table(3, how={"forfeit_after": 5}, options=QUICK, evening="play on")
        north, east, south = seats
        await trio.sleep(0.5)
        await killed(south)
        await north.changed.until(lambda: north.match and north.match.setup.number == 3)
        assert players(north) == ["North", "East"]
        south = await resumed(room, south)
        await trio.sleep(20)
        assert south.match.standing.forfeit.seats == (2,)
        assert score(south)["South"] == (1, 0, 1)
        south.play_again()
        await east.changed.until(lambda: "South" in players(east))


@pytest.mark.parametrize("politely", [True, False])
async def test_another_laptop_takes_over_with_the_score_and_the_chat(politely, autojump_clock):
    async with open_room() as room:
        north, east, south = await evening(room, 3)
        north.say("first")
        await lose(south)
        north.leave() if politely else await killed(north)
        await trio.sleep(3 if politely else 22)
        assert east.hosted and south.session.info.host.name == "East"
        west = await room.join("East", **AT_A_PAGE)
        await again(east, south)
        await trio.sleep(15)
        assert players(west) == ["East", "South", "West"]
        assert score(west) == {"North": (1, 0, 0), "East": (1, 0, 0), "South": (1, 1, 0)}
        assert [line.text for line in west.chat] == ["first"]

        north = await resumed(room, north)
        await trio.sleep(20)
        assert (north.hosted, north.session.info.host.name) == (None, "East")
        assert score(north) == score(west)


async def test_a_host_that_restarts_in_time_stays_the_host_and_keeps_its_match(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room, bots=())
        invite, match_id = north.hosted.invite, north.match.id
        await killed(north)
        peer = await restarted(room, north)
        [unfinished] = list_unfinished(peer.home)
        north = room.sit(peer, peer.resume, unfinished.place, **AT_A_PAGE)
        await trio.sleep(30)
        assert (north.match.id, east.hosted) == (match_id, None)
        assert (await locate((await room.peer()).network, invite.spelled())).info.started
        await lose(north)
        assert score(east) == {"North": (1, 1, 0), "East": (1, 0, 0)}


async def test_a_laptop_that_was_cut_off_does_not_steal_the_table(autojump_clock):
    async with open_room() as room:
        north, east, south = await evening(room, 3)
        await lose(north)
        room.world.cut("East", "North")
        room.world.cut("East", "South")
        await trio.sleep(40)
        assert north.hosted and east.hosted
        room.world.heal()
        await trio.sleep(15)
        assert (bool(north.hosted), east.hosted, south.hosted) == (True, None, None)
        await again(north, east, south)
        assert len(players(east)) == 3


async def test_a_host_with_no_seat_relays_and_files_the_match(autojump_clock):
    async with open_room() as room:
        how = {"role": Role.NODE, "player": None}
        host = await room.host(how=how, evening="bots leave", host_plays=False)
        room.world.cut("East", "South")
        guests = [await room.join(), await room.join()]
        await ended(*guests, host)
        home = host.peer.home
        [stored] = home.matches()
        assert (stored.charter.names, stored.open) == (["East", "South"], False)
        assert judge(home.transcript(stored.charter)).verdict == "fair"
        assert home.deck_keys(stored.charter.id) == {}


async def test_a_bot_that_has_played_enough_does_not_ask_for_the_next_match(autojump_clock):
    """Or the host may deal it in before its goodbye arrives."""
    async with open_room() as room:
        await room.host(how={"player": None}, evening="bots leave", host_plays=False)
        guests = [await room.join(), await room.join()]
        await ended(*guests)
        assert [guest.session.is_ready for guest in guests] == [False, False]


async def test_the_durak_deals_after_a_resignation_that_is_heard_late(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        for pipe in north.peer.network.pipes:
            pipe.lag = 0.5
        await lose(north)
        await again(north, east)
        assert (north.match.setup.number, north.match.charter.options["dealer"]) == (2, 0)


async def test_the_host_can_give_an_old_score_to_a_new_key(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        await lose(east)
        await killed(east)
        await trio.sleep(10)
        anew = await room.join(peer=await room.peer("East"), **AT_A_PAGE)
        north.members.vouch(east.own_key, anew.own_key)
        await again(north)
        await lose(anew)
        assert score(anew) == {"North": (2, 0, 0), "East": (2, 2, 0)}


async def test_nobody_can_speak_in_anothers_name(autojump_clock):
    async with open_room() as room:
        north, east, south = await evening(room, 3)
        for key, name in ((south.own_key, "South"), (east.own_key, "South")):
            payload = wire.encode(Said(north.id, key, name, 1, "I cheat"))
            east.session.role.ask(ChatMessage(payload, east.peer.home.identity.sign(payload)))
            east.change_options(east.options)
            await trio.sleep(3)
        east.say("true")
        await trio.sleep(1)
        assert [line[2:] for line in south.chat] == [("East", "true")]


async def test_closing_the_table_sends_everybody_home(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        await lose(east)
        north.close_for_everybody()
        await trio.sleep(1)
        assert east.session.has_closed
        east.leave()
        await ended(north, east)
        assert [list_unfinished(seat.peer.home) for seat in (north, east)] == [[], []]


async def test_new_rules_are_shown_before_anybody_can_agree_to_them(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        await lose(east)
        seen = east.session.info.terms
        north.hosted.change_terms(Terms("daupun", 2), 2)
        await again(north)
        assert (east.session.agreed_before.game, east.session.info.game) == ("durak", "daupun")
        for terms in (seen, None):
            with pytest.raises(P2PCardsError, match="rules have just changed"):
                east.play_again(terms)
        await trio.sleep(200)
        assert east.session.info.matches == 1
        await again(east)
        assert (east.match.charter.game, east.session.agreed_before) == ("daupun", None)


async def test_two_can_still_change_to_a_short_deck_after_the_first_match(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room, options={})
        await lose(east)
        north.hosted.change_terms(Terms("durak", 2, QUICK), None)
        await again(north)
        await again(east)
        assert east.match.charter.options["deck"] == 24


@pytest.mark.parametrize("line_up", [{"evening": "play on"}, {}])
async def test_all_that_a_game_asks_for_in_a_rematch_is_carried(
    line_up, autojump_clock, monkeypatch
):
    def rematch(game):
        return game.options | {"variant": "perevodnoy", "dealer": 1}

    monkeypatch.setattr(Durak, "rematch", rematch)
    async with open_room() as room:
        north, east = await room.table(how=AT_A_PAGE, options=QUICK, **line_up)
        await trio.sleep(5)
        await lose(north)
        await again(north, east)
        options = east.match.charter.options
        assert (east.match.setup.number, options["variant"], options["dealer"]) == (
            2,
            "perevodnoy",
            1,
        )


@pytest.mark.parametrize("after", ["bots leave", "play on"])
async def test_a_bot_that_joins_again_plays_again_and_reports_only_that(after, autojump_clock):
    async with open_room() as room:
        north = await room.host(2, QUICK, AT_A_PAGE, evening=after)
        east = await room.join()
        await trio.sleep(5)
        await lose(north)
        east.leave()
        await ended(east)
        east = await room.join(peer=east.peer)
        await again(north)
        await lose(north)
        assert [match.setup.number for match in east.played] == [2]
