"""Whole nights through the real tables, on a virtual clock. Most matches end by a resignation."""

import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
import trio

from p2pcards.audit.batch import files_in
from p2pcards.club import record, service
from p2pcards.club.director import NO_SHOW_SECONDS
from p2pcards.club.night import Night
from p2pcards.club.played import audit_copies
from p2pcards.club.ranking import rank
from p2pcards.club.service import ClubSettings
from p2pcards.errors import BadInput
from p2pcards.peer import locate
from p2pcards.table import TableRefused
from p2pcards.table.lobby import hall
from p2pcards.translator import Translator
from p2pcards.wording import club_words, night_words
from tests.club.support import QUICK, arrive, key_of, notice, open_club
from tests.peer.steps import agree, lose, resumed
from tests.peer.world import AT_A_PAGE, ended, killed, open_room

HEADLESS = {"player": None}
"""Such a member makes no move by itself, so a test can say who loses."""


def where(member):
    return club_words.where(notice(member), Translator())


def at_table(club, members, number):
    keys = club.night.round.tables[number].keys
    return [each for each in members.values() if key_of(each) in keys]


def from_the_folder(folder):
    [file] = folder.glob("*" + record.SUFFIX)
    played = [audit_copies([path]).played for path in files_in(folder)]
    return rank(Night.decode(file.read_bytes()), played)


def lines(ranking):
    return [row.to_json() for row in ranking.rows]


@pytest.mark.slow
async def test_programs_play_a_night_by_themselves_and_its_folder_agrees(autojump_clock, tmp_path):
    async with open_room() as room:
        club = await open_club(room, rounds=1, has_final=True, players=3, out=tmp_path)
        members = await arrive(room, "Ann", "Boris", "Chloe", how={})
        await ended(*members.values())
        ranking = club.director.ranking
        assert sorted(club.points.values()) in ([0, 1.5, 3], [1.5, 1.5, 1.5])
        assert [row.final_place is not None for row in ranking.rows] == [True, True, False]
        for name, member in members.items():
            [row] = [row for row in ranking.rows if row.name == name]
            assert (notice(member).own.place, notice(member).champions) == (
                *(row.place, [ranking.rows[0].name]),
            )
        proved = from_the_folder(tmp_path)
        assert (lines(proved), proved.faults) == (lines(ranking), [])


async def test_an_organiser_seats_people_who_need_no_tap(autojump_clock):
    async with open_room() as room:
        club = await open_club(room, rounds=2)
        members = await arrive(room, "Ann", "Boris", "Chloe")
        assert {where(each) for each in members.values()} == {"You are checked in"}
        for _ in range(2):
            await club.do("pair", 0)
        assert sorted(map(where, members.values())) == [
            *["Round 1, table 1"] * 2,
            "Round 1: you have a bye",
        ]
        assert not any(each.match for each in members.values())

        members |= await arrive(room, "Dima")
        late = members["Dima"]
        assert where(late) == "Waiting to be checked in"
        club.command(lambda: club.director.door.check_in(key_of(late)))
        await club.do("move", 1, key_of(late), 2)
        with pytest.raises(BadInput, match="Table 2 can't play as it is"):
            await club.do("start", 1)
        for _ in range(2):
            await club.do("add_bot", 1, 2, 1, "easy")
        await club.do("start", 1, then=3)
        assert sorted(late.match.charter.names) == ["Club bot 1", "Dima"]
        assert late.match.charter.number == 100_201

        loser, winner = at_table(club, members, 1)
        with pytest.raises(BadInput, match="Table 1 is playing"):
            await club.do("move", 1, key_of(loser), record.BYE)
        await lose(loser)
        await lose(late)
        with pytest.raises(BadInput, match="Table 1 has a result"):
            await club.do("replay", 1, 1, 1)
        assert (notice(winner).own.place, notice(winner).own.hundredths) == (1, 300)
        assert sorted(club.points.values()) == [0, 0, 1.5, 3]
        assert list(late.results.held) == [late.match.id]

        await club.do("drop", key_of(loser))
        await club.do("pair", 1)
        assert where(loser) == "You are out of tonight's rounds"
        assert winner.match is None
        assert night_words.overrides(club.night, Translator()) == [
            "Round 1. The organiser seated Dima at table 2.",
            "Round 1. The organiser seated Club bot 1 at table 2.",
            f"Round 1. The organiser dropped {loser.peer.name}.",
        ]


@pytest.mark.slow
async def test_a_match_that_ends_while_the_club_is_down_is_fetched(autojump_clock, tmp_path):
    async with open_room() as room:
        club = await open_club(room, rounds=1, out=tmp_path)
        members = await arrive(room, "Ann", "Boris", "Chloe", "Dima")
        await club.play_round()
        (early, _), (late, _) = (at_table(club, members, number) for number in (1, 2))
        await club.kill()
        await lose(early)
        await trio.sleep(60)
        assert not any(each.hosted for each in members.values())

        club = await club.restart()
        await club.until(lambda: club.states == ["played", "playing"])
        await lose(late)
        await club.until(lambda: club.night.is_over)
        await trio.sleep(2)
        assert {club.points[each.peer.name] for each in (early, late)} == {0}
        assert len({where(each) for each in members.values()}) == 1
        assert lines(from_the_folder(tmp_path)) == lines(club.director.ranking)

        first = club.night.opened.table
        await club.kill()
        club = await club.restart()
        assert (club.night.opened.table != first, club.night.entrants) == (True, {})


async def test_an_unfinished_night_keeps_its_settings_unless_a_new_one_is_asked_for(autojump_clock):
    async with open_room() as room:
        club = await open_club(room, rounds=2)
        await arrive(room, "Ann", "Boris")
        await club.do("pair", 0)
        await club.kill()
        club = await club.restart(ClubSettings("durak", 2, QUICK, rounds=5))
        assert (club.night.opened.rounds, club.states) == (2, ["seated"])
        await club.kill()
        club = await club.restart(ClubSettings("durak", 2, QUICK, rounds=5, earlier_night="end"))
        assert (club.night.opened.rounds, club.states) == (5, [])


@pytest.mark.parametrize(("choice", "states"), [("take up", ["seated"]), ("end if old", [])])
async def test_last_weeks_night_does_not_pass_for_tonights(
    choice, states, autojump_clock, monkeypatch
):
    async with open_room() as room:
        club = await open_club(room, rounds=2)
        await arrive(room, "Ann", "Boris")
        await club.do("pair", 0)
        await club.kill()
        next_week = time.time() + 7 * 24 * 3600
        monkeypatch.setattr(service, "time", SimpleNamespace(time=lambda: next_week))
        settings = ClubSettings("durak", 2, QUICK, rounds=2)
        with pytest.raises(BadInput, match="earlier evening"):
            await club.restart(settings)
        club = await club.restart(replace(settings, earlier_night=choice))
        assert club.states == states


async def test_a_table_is_dealt_without_one_who_never_comes(autojump_clock):
    async with open_room() as room:
        club = await open_club(room, seats=3, rounds=2)
        members = await arrive(room, "Ann", "Boris", "Chloe")
        await killed(members["Chloe"])
        await trio.sleep(10)
        await club.play_round()
        assert club.states == ["seated"]
        await trio.sleep(NO_SHOW_SECONDS)
        assert sorted(members["Ann"].match.charter.names) == ["Ann", "Boris"]
        back = await resumed(room, members["Chloe"])
        await trio.sleep(2)
        assert (where(back), back.match) == ("You are checked in", None)


@pytest.mark.slow
async def test_programs_go_on_without_one_that_dies_in_mid_match(autojump_clock):
    async with open_room() as room:
        club = await open_club(room, seats=3, rounds=1, players=3)
        members = await arrive(room, "Ann", "Boris", "Chloe", how=HEADLESS)
        await trio.sleep(3)
        [mover] = [each for each in members.values() if each.match.my_turn]
        await killed(mover)
        await club.until(lambda: club.night.is_over)
        assert sorted(club.points.values()) == [0, 2.25, 2.25]
        assert club.points[mover.peer.name] == 0


@pytest.mark.slow
async def test_a_match_with_no_result_is_dealt_again_on_record(autojump_clock):
    async with open_room() as room:
        club = await open_club(room, rounds=1)
        members = await arrive(room, "Ann", "Boris")
        await club.play_round()
        waiter, mover = sorted(members.values(), key=lambda each: each.match.my_turn)
        await killed(mover)
        await trio.sleep(45)
        await agree(waiter)
        await club.until(lambda: club.states == ["void"])
        back = await resumed(room, mover)
        await trio.sleep(20)
        for _ in range(2):
            await club.do("replay", 1, 1, 1, then=10)
        assert [deal.number for deal in club.night.deals] == [100_101, 100_102]
        await lose(back)
        assert club.points == {waiter.peer.name: 3, mover.peer.name: 0}
        assert (club.night.is_over, club.director.ranking.faults) == (True, [])


async def test_a_member_refuses_to_play_a_round_twice(autojump_clock):
    async with open_room() as room:
        club = await open_club(room, rounds=2)
        members = await arrive(room, "Ann", "Boris")
        await club.play_round()
        await lose(members["Ann"])
        club.director.note_audits([])  # A club that didn't like the result forgets it.
        club.director._holds_a_result = lambda table: False
        await club.do("replay", 1, 1, 1, then=10)
        for each in members.values():
            assert "in which you have a result already" in str(each.error)
            assert len(each.peer.home.matches()) == 1


async def test_a_member_keeps_their_points_under_a_new_key(autojump_clock):
    async with open_room() as room:
        club = await open_club(room, rounds=2)
        members = await arrive(room, "Ann", "Boris")
        await club.play_round()
        await lose(members["Boris"])
        await killed(members["Ann"])
        await trio.sleep(10)
        await club.do("pair", 1)
        [new] = (await arrive(room, "Ann")).values()
        assert where(new) == "Waiting to be checked in"
        link = club.session.members.vouch(key_of(members["Ann"]), key_of(new))
        await trio.sleep(2)
        assert (where(new), notice(new).own.hundredths) == ("Round 2, table 1", 300)
        club.session.members.undo(link.id)
        await trio.sleep(2)
        assert notice(new).own.hundredths == 0


async def test_past_the_limit_a_newcomer_is_told_that_the_night_is_full(
    autojump_clock, monkeypatch
):
    monkeypatch.setattr(hall, "MOST_MEMBERS", 2)
    async with open_room() as room:
        club = await open_club(room)
        members = await arrive(room, "Ann", "Boris")
        await killed(members["Ann"])
        await trio.sleep(10)
        [late] = (await arrive(room, "Chloe")).values()
        with pytest.raises(TableRefused, match="That club night is full"):
            await ended(late)
        back = await resumed(room, members["Ann"])
        await trio.sleep(2)
        assert (where(back), list(club.points)) == ("You are checked in", ["Ann", "Boris"])


@pytest.mark.slow
async def test_partners_sit_opposite_and_share_their_points(autojump_clock):
    async with open_room() as room:
        club = await open_club(room, seats=4, options=QUICK | {"teams": "yes"}, rounds=1)
        members = await arrive(room, "Ann", "Boris", "Chloe", "Dima")
        await club.do("team_up", (key_of(members["Ann"]), key_of(members["Dima"])))
        await club.play_round()
        names = members["Ann"].match.charter.names
        assert abs(names.index("Ann") - names.index("Dima")) == 2
        await lose(members["Boris"])
        assert club.points == {"Ann": 3, "Dima": 3, "Boris": 0, "Chloe": 0}
        assert where(members["Chloe"]) == "Champions: Ann, Dima"


@pytest.mark.long
async def test_daupun_is_played_in_pairs_with_a_bye_and_can_be_watched(autojump_clock):
    async with open_room() as room:
        club = await open_club(room, game="daupun", options={"spectators": "yes"}, rounds=1)
        members = await arrive(room, "Ann", "Boris", "Chloe")
        await club.play_round()
        club.club.featured = 1
        club.command(lambda: None)
        peer = await room.peer("Eve")
        watcher = room.sit(peer, peer.watch, await locate(peer.network, "Club", True), **AT_A_PAGE)
        await trio.sleep(5)
        loser, _ = at_table(club, members, 1)
        assert (watcher.match.id, watcher.match.seat) == (loser.match.id, None)
        await lose(loser)
        await club.until(lambda: club.night.is_over)
        assert sorted(club.points.values()) == [0, 1.5, 3]


@pytest.mark.long
async def test_a_club_that_loses_its_network_marks_nobody_absent(autojump_clock):
    async with open_room() as room:
        club = await open_club(room, rounds=1, players=2)
        members = await arrive(room, "Ann", "Boris", how=HEADLESS)
        await trio.sleep(3)
        for name in members:
            room.world.cut("Club", name)
        await trio.sleep(400)
        room.world.heal()
        await trio.sleep(30)
        assert (club.states, club.night.overrides) == (["playing"], [])
        await lose(members["Ann"])
        await ended(*members.values())
        assert club.points == {"Boris": 3, "Ann": 0}


@pytest.mark.long
@pytest.mark.parametrize("is_replayed", [False, True])
async def test_a_match_that_the_club_cannot_follow_counts(autojump_clock, monkeypatch, is_replayed):
    """A club that is overloaded keeps its lobby links, and fails to make a match's."""
    async with open_room() as room:
        club = await open_club(room, rounds=1)
        members = await arrive(room, "Ann", "Boris")
        relay = club.peer.relay

        def deaf_relay(*arguments):
            driver = relay(*arguments)
            driver.links.dial = lambda *_: None
            driver.table.answers = lambda request: False
            return driver

        monkeypatch.setattr(club.peer, "relay", deaf_relay)
        await club.play_round()
        await trio.sleep(100)
        assert club.states == ["playing"]
        if is_replayed:
            club.night.add(record.Replayed(1, True), club.home.identity)
            await trio.sleep(20)
        await lose(members["Ann"])
        await club.until(lambda: club.night.is_over)
        assert (club.points, len(club.night.deals)) == ({"Boris": 3, "Ann": 0}, 1)
