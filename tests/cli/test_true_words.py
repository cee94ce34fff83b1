"""What the page and the terminal say of lent seats, namesakes, absences, clocks and resigning."""

import pytest
import trio

from p2pcards.audit.replay import replay
from p2pcards.cli.terminal.replay import moves_as_text
from p2pcards.names import as_lent
from p2pcards.page.view_models import match_model
from p2pcards.table import Role, SeatOptions
from p2pcards.translator import Translator
from tests.cli.test_between_matches import Terminal, page, with_east_gone_at_its_turn
from tests.peer.steps import QUICK, audit, evening, lose, mover_and_others, resumed
from tests.peer.world import AT_A_PAGE, killed, open_room

HOLDS_ANNS = "North's laptop holds the hand of Ann, and its owner could see it."


def notices(seat):
    tr = Translator(names=seat.match.names, screen="page")
    return [notice.text for notice in match_model.notices(seat.match, seat.table, tr)]


async def lent_seat(room, wanted=None):
    peer = await room.peer(as_lent("Ann"))
    peer.is_lent = True
    return await room.join(wanted, peer, **AT_A_PAGE)


@pytest.mark.parametrize("host_plays", [True, False])
async def test_all_are_told_who_holds_a_lent_hand(host_plays, autojump_clock, capsys):
    async with open_room() as room:
        terms = {"evening": "play on", "host_plays": host_plays}
        await room.host(2 + host_plays, QUICK, AT_A_PAGE, **terms)
        east = await room.join(**AT_A_PAGE)
        terminal = Terminal(east, capsys)
        room.nursery.start_soon(terminal.narrator.run)
        ann = await lent_seat(room)
        await trio.sleep(5)
        before_the_deal, _ = terminal.news().split("Match code")
        assert before_the_deal.count(HOLDS_ANNS) == 1
        assert notices(east) == [HOLDS_ANNS]
        assert notices(ann) == ["North's laptop holds your hand, and its owner could see it."]
        assert page(east)["terms"]["players"][ann.match.seat]["held_by"] == "North"


async def test_a_lent_seat_is_marked_while_it_waits(autojump_clock):
    async with open_room() as room:
        north, east = await evening(room)
        await lent_seat(room, north.id.hex())
        [ann] = [each for each in page(east)["evening"]["people"] if each["waits"]]
        assert (ann["name"], ann["held_by"]) == ("Ann", "North")
        await lose(north)
        assert notices(east) == [HOLDS_ANNS]


async def test_two_newcomers_with_one_name_are_not_doubted(autojump_clock):
    async with open_room() as room:
        north = await room.host(3, QUICK, AT_A_PAGE)
        anns = [await room.join(peer=await room.peer("Ann"), **AT_A_PAGE) for _ in range(2)]
        await trio.sleep(5)
        assert north.match.is_dealt
        assert [seat.namesakes for seat in (north, *anns)] == [[], [], []]


async def test_somebody_else_of_a_known_name_never_passes_for_them(autojump_clock):
    async with open_room() as room:
        home = (peer := await room.peer()).home
        home.known_keys.remember("Ann", bytes(32))
        north = await room.host(2, QUICK, AT_A_PAGE, peer=peer)
        ann = await room.join(peer=await room.peer("Ann"), **AT_A_PAGE)
        [doubted] = north.namesakes
        north.dismiss_namesake(doubted)
        await trio.sleep(5)
        assert north.match.is_dealt and north.namesakes == []
        assert home.known_keys.standing("Ann", ann.own_key) == "namesake"


async def test_nobody_is_still_to_agree_once_all_have(autojump_clock):
    async with open_room() as room:
        mover, other = await mover_and_others(room, 2)
        await killed(mover)
        await trio.sleep(45)
        other.match.go_on_without(other.match.absences.offer)
        so_far = page(other)["going_on"]["so_far"]
        assert so_far == f"Everybody has agreed to go on without {mover.peer.name}."


async def test_a_bot_that_will_agree_is_not_said_to_need_a_restart(autojump_clock, capsys):
    async with open_room() as room:
        north, _ = await with_east_gone_at_its_turn(room, forfeit_after=100)
        north.change_options(SeatOptions(Role.TERMINAL))
        terminal = Terminal(north, capsys)
        await trio.sleep(45)
        north.match.go_on_without((1,))
        assert (
            "Only South has yet to agree. A bot does so after a wait that its owner has set, or "
            "else never. That wait is its --forfeit-after."
        ) in terminal.news()


@pytest.mark.parametrize("in_turn", [True, False])
async def test_a_resignation_has_a_line_in_the_moves_and_the_replay(in_turn, autojump_clock):
    async with open_room() as room:
        seats = await mover_and_others(room, 2)
        await lose(loser := seats[not in_turn])
        line = f"{loser.peer.name} resigns."
        for seat in seats:
            assert [each["text"] for each in page(seat)["log"]][-1] == line
            replayed = replay(seat.peer.home.transcript(seat.match.charter))
            told = list(moves_as_text(replayed, Translator(names=seat.match.names)))
            assert told[-1].strip() == "1. " * in_turn + line
            assert replayed.frames[-1].due is None
            assert len(audit(seat)["moves"]) == in_turn


async def test_a_move_by_the_clock_stays_marked(autojump_clock):
    async with open_room() as room:
        mover, other = await mover_and_others(room, 2, options=QUICK | {"clock": 60})
        await trio.sleep(60)
        [notice] = notices(mover)
        assert notice.startswith("Your time ran out") and notices(other) == []
        line = page(other)["log"][-1]["text"]
        assert page(mover)["log"][-1]["text"] == f"{line} (time ran out)"
        other.match.choose("take")
        await trio.sleep(1)
        assert notices(mover) == [notice]
        mover.match.choose("pass")
        assert notices(mover) == []
        await killed(mover)
        mover = await resumed(room, mover)
        await trio.sleep(5)
        assert f"{line} (time ran out)" in [each["text"] for each in page(mover)["log"]]


async def test_resigning_in_a_team_names_the_partner(autojump_clock, capsys):
    async with open_room() as room:
        how = {"player": None, "role": Role.TERMINAL, "bot_delay": 60}
        north = await room.host(4, QUICK | {"teams": "yes"}, how, bots=("easy",) * 3)
        await trio.sleep(2)
        terminal = Terminal(north, capsys)
        terminal.news()
        terminal.type("resign")
        warning = "If you resign, your partner North bot 2 loses too."
        assert warning in terminal.news() and page(north)["partners_lose"] == warning

        terminal.type("no")
        terminal.type("help")
        moves = terminal.news()
        assert "attack CARDS" in moves and "transfer" not in moves


async def test_the_match_code_waits_for_the_deal(autojump_clock):
    async with open_room() as room:
        north = await room.host(2, QUICK, AT_A_PAGE)
        room.nursery.start_soon(lambda: room.join(**AT_A_PAGE))
        await north.changed.until(lambda: north.match and north.match.stage == "shuffle")
        assert north.match.referee.dealer.code and page(north)["code"] is None
        await north.changed.until(lambda: north.match.is_dealt)
        assert page(north)["code"].replace(" ", "") == north.match.referee.dealer.code
