"""In a game of bluffs, a person's hands are opened only when they choose to show them."""

import json

import pytest
import trio

from p2pcards.audit.replay import replay
from p2pcards.errors import IllegalMove
from p2pcards.games.contract import has_bluffs
from p2pcards.games.daupun import Daupun
from p2pcards.games.durak import Durak
from p2pcards.store.transcript import Transcript
from p2pcards.table import Role, State
from tests.cli.test_between_matches import Terminal, page
from tests.peer.steps import again, evening, lose, resumed
from tests.peer.world import AT_A_PAGE, BY_HAND, ended, killed, open_room, restarted

DAUPUN = {"game": "daupun", "options": {}}
AT_A_TERMINAL = {"player": None, "role": Role.TERMINAL}


def opened(seat, match=None):
    """Whose hands are in the replay that this home would show."""
    charter = (match or seat.match).charter
    unopened = replay(seat.peer.home.transcript(charter)).unopened
    return [name for number, name in enumerate(charter.names) if number not in unopened]


async def dealt(room, host=AT_A_PAGE, guest=AT_A_PAGE, **terms):
    seats = await room.host(how=host, **DAUPUN, **terms), await room.join(**guest)
    await trio.sleep(2)
    return seats


def test_a_variant_of_a_game_of_bluffs_is_one_too():
    class Variant(Daupun):
        pass

    class Older(Durak):
        def has_bluffs(self):
            pass

    assert [has_bluffs(game(2)) for game in (Variant, Durak, Older)] == [True, False, False]


async def test_people_wait_for_nobody_and_can_show_long_afterwards(autojump_clock, tmp_path):
    async with open_room() as room:
        north, east = await dealt(room)
        east.driver._out = tmp_path
        with pytest.raises(IllegalMove):
            north.match.openings.show()
        await lose(east)
        assert north.state is east.state is State.FINISHED
        await trio.sleep(600)
        assert opened(north) == opened(east) == []
        assert page(north)["ending"]["hidden_hands"]

        north.match.openings.show()
        await trio.sleep(1)
        assert opened(north) == opened(east) == ["North"]
        [file] = tmp_path.iterdir()
        assert replay(Transcript.read(file)).unopened == [1]
        assert page(north)["ending"]["hidden_hands"] is None
        assert page(east)["ending"]["shown_hands"] == "The replay shows the hands of North."
        assert len(east.played) == 1


@pytest.mark.parametrize("program", [BY_HAND, {"player": None, "bot": "easy", "bot_delay": 60}])
async def test_a_program_opens_at_once_and_does_not_wait_for_a_person(program, autojump_clock):
    async with open_room() as room:
        north, east = await dealt(room, guest=program)
        await lose(north)
        assert east.ended.is_set() and north.state is State.FINISHED
        assert opened(north) == opened(east) == ["East"]


async def test_moves_that_are_piped_in_are_a_persons(autojump_clock):
    async with open_room() as room:
        north, east = await dealt(room, guest=BY_HAND | {"is_typed": True})
        await lose(north)
        assert east.ended.is_set() and opened(north) == []


async def test_a_persons_own_bot_opens(autojump_clock):
    async with open_room() as room:
        north = await room.host(how=AT_A_PAGE | {"bot_delay": 60}, bots=("easy",), **DAUPUN)
        await trio.sleep(2)
        await lose(north)
        assert north.state is State.FINISHED and opened(north) == ["North bot 1"]


@pytest.mark.parametrize(("how", "shown"), [(AT_A_PAGE, []), (BY_HAND, ["East"])])
async def test_in_the_background_only_a_programs_match_opens(how, shown, autojump_clock):
    async with open_room() as room:
        north, east = await dealt(room, guest=how)
        room.world.cut("North", "East")
        await lose(east)
        await killed(east)
        room.world.heal()
        await restarted(room, east)
        await trio.sleep(60)
        assert north.match.standing.verdict == "fair"
        assert opened(north) == opened(east) == shown


async def test_a_person_who_takes_up_a_programs_seat_chooses(autojump_clock):
    async with open_room() as room:
        north, east = await dealt(room, guest=BY_HAND)
        await killed(east)
        east = await resumed(room, east)
        await trio.sleep(10)
        await lose(north)
        assert opened(north) == [] and east.match.openings.may_show


async def test_an_ending_that_is_back_after_a_restart_can_still_be_shown(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room, **DAUPUN)
        await lose(east)
        await killed(east)
        east = await resumed(room, east)
        await trio.sleep(30)
        assert opened(north) == []
        east.match.openings.show()
        await trio.sleep(1)
        assert opened(north) == ["East"]


async def test_whoever_has_gone_on_to_the_next_match_still_gets_the_hands(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room, **DAUPUN)
        first = north.match
        await room.join(first.setup.table.hex(), **AT_A_PAGE)
        await lose(east)
        await again(north)
        await trio.sleep(100)
        assert north.match.is_dealt and north.match is not first and east.match.id == first.id
        east.match.openings.show()
        await trio.sleep(1)
        assert opened(north, first) == ["East"]
        assert north.live_matches == [north.match]


async def test_a_match_is_put_away_once_both_play_the_next(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room, **DAUPUN)
        await lose(east)
        await again(north, east)
        assert north.match.setup.number == 2
        assert [len(seat.live_matches) for seat in (north, east)] == [1, 1]


async def test_nothing_can_be_shown_at_a_table_that_never_reveals(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room, game="daupun", options={"reveal": "never"})
        await lose(east)
        assert not north.match.openings.may_show and "hands" not in json.dumps(
            list(page(north)["ending"].values())
        )


@pytest.mark.parametrize(("language", "word"), [("en", "show"), ("ru", "показать")])
async def test_a_terminal_stays_for_its_users_choice(language, word, autojump_clock, capsys):
    async with open_room() as room:
        north, east = await dealt(room, AT_A_TERMINAL, BY_HAND)
        terminal = Terminal(north, capsys, language)
        await lose(north)
        await ended(east)
        await trio.sleep(600)
        assert word in terminal.news() and terminal.narrator.is_asking_to_show
        terminal.type(word)
        await ended(north)
        assert opened(north) == ["North", "East"]
