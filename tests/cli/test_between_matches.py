"""What the screens of an evening say to people who are slow, gone, or back under a new key."""

from urllib.parse import urlsplit

import pytest
import trio

from p2pcards.cli.terminal.interpreter import Interpreter
from p2pcards.cli.terminal.narrator import Narrator
from p2pcards.cli.terminal.screen import Screen
from p2pcards.errors import BadInput
from p2pcards.page.view_models import evening_model, match_model
from p2pcards.page.view_models.shapes import json_values
from p2pcards.peer import interrupted
from p2pcards.translator import Translator
from tests.cli.processes import Processes, unique_name
from tests.peer.steps import QUICK, again, evening, lose, score
from tests.peer.world import AT_A_PAGE, killed, open_room, restarted
from tests.phones.by_hand import fetch


class Terminal:
    def __init__(self, seat, capsys, language="en"):
        screen, self._capsys = Screen(Translator(language)), capsys
        self.narrator = Narrator(seat.driver, screen, typing=True)
        self.type = Interpreter(seat.driver, screen, self.narrator)._obey
        seat.driver.on_played = self.narrator.tell_result

    def news(self):
        self.narrator.catch_up()
        return " ".join(self._capsys.readouterr().out.split())


def page(seat):
    tr = Translator(names=seat.match.names, screen="page", game="durak")
    shown = json_values(match_model.view_model(seat.match, seat.table, tr))
    return shown | {"evening": json_values(evening_model.view_model(seat.table, tr))}


async def test_the_slow_are_warned_and_then_see_who_is_still_here(autojump_clock, capsys):
    async with open_room() as room:
        north, east, south = await evening(room, 3)
        terminal = Terminal(north, capsys)
        await lose(east)
        assert page(north)["evening"]["hurry"] is None
        await again(east, south)
        warning = "Ready: East, South. If you take long, the next match may begin without you."
        assert page(north)["evening"]["hurry"] == warning
        assert page(east)["evening"]["hurry"] is None
        assert warning in terminal.news() and warning not in terminal.news()


async def test_whoever_plays_on_without_us_has_not_left(autojump_clock):
    async with open_room() as room:
        north, east, south = await evening(room, 3)
        await lose(east)
        await again(north, east)
        await trio.sleep(100)
        shown = page(south)
        assert shown["ending"] and shown["evening"]["in_play"]
        assert [seat["presence"] for seat in shown["seats"]] == ["here"] * 3
        await killed(east)
        await trio.sleep(20)
        assert page(south)["seats"][1]["presence"] != "here"


@pytest.mark.parametrize(("language", "word"), [("en", "link"), ("ru", "связать")])
async def test_a_host_at_a_terminal_is_offered_to_join_two_scores(
    language, word, autojump_clock, capsys
):
    async with open_room() as room:
        north, east = await evening(room)
        terminal = Terminal(north, capsys, language)
        await lose(east)
        await killed(east)
        await trio.sleep(10)
        anew = await room.join(peer=await room.peer("East"), **AT_A_PAGE)
        assert f": {word}" in terminal.news()
        terminal.type(f"{word} East")
        await again(north)
        await lose(anew)
        assert score(anew)["East"] == (2, 2, 0)


async def test_the_hosts_words_work_in_russian(autojump_clock, capsys):
    async with open_room() as room:
        north, east, _ = await evening(room, 3)
        terminal = Terminal(north, capsys, "ru")
        await lose(east)
        terminal.news()
        for line in ("пересадить 1 2", "мест 4", "правило variant=perevodnoy", "счёт", "счет"):
            terminal.type(line)
        now = north.session.lobby
        assert [person.name for person in now.people] == ["North", "South", "East"]
        assert (now.most_seats, now.info.options["variant"]) == (4, "perevodnoy")
        terminal.type("игра daupun")
        assert north.session.info.game == "daupun"
        terminal.type("распустить")
        assert north.session.has_closed


async def test_the_result_comes_before_the_score_and_the_question(autojump_clock, capsys):
    async with open_room() as room:
        north, east = await evening(room)
        terminal = Terminal(north, capsys)
        room.nursery.start_soon(terminal.narrator.run)
        await lose(east)
        told = terminal.news()
        assert told.index("Fair:") < told.index("Tonight") < told.index("Again?")


async def test_the_tables_own_options_outlast_its_game(autojump_clock, capsys):
    kept = {"reveal": "never", "spectators": "yes", "clock": 60}
    async with open_room() as room:
        north, east = await evening(room, options={"deck": 24} | kept)
        host = Terminal(north, capsys)
        await lose(east)
        host.type("game daupun long")
        await trio.sleep(1)
        assert east.session.info.options.items() >= (kept | {"ante": 5}).items()


async def test_a_guest_can_read_the_new_rules_before_agreeing(autojump_clock, capsys):
    async with open_room() as room:
        north, east = await evening(room)
        host, guest = Terminal(north, capsys), Terminal(east, capsys)
        await lose(east)
        host.type("game daupun")
        host.type("seats 2")
        await trio.sleep(1)
        told = guest.news()
        assert told.index("They are now: Daupun") < told.rindex("Again?")
        assert "The table now seats 2 at most." in told
        guest.type("rules")
        rules = guest.news()
        assert "field" in rules and "trump" not in rules
        with pytest.raises(BadInput, match="Again"):
            guest.type("help")
        assert "rules The rules in brief." in guest.news()
        guest.type("yes")
        await trio.sleep(1)
        assert "Not ready yet: North" in guest.news()


async def test_a_guest_who_was_ready_still_is_when_the_rules_change_back(autojump_clock, capsys):
    async with open_room() as room:
        north, east = await evening(room)
        host = Terminal(north, capsys)
        await lose(east)
        await again(east)
        for variant in ("perevodnoy", "podkidnoy"):
            host.type(f"rule variant={variant}")
            await trio.sleep(1)
        await again(north)
        await trio.sleep(5)
        assert north.session.info.matches == 2


async def test_a_guest_who_was_turned_away_can_be_allowed_back(autojump_clock, capsys):
    async with open_room() as room:
        north, east = await evening(room)
        host = Terminal(north, capsys)
        await lose(east)
        host.type("kick 1")
        assert "until you type: allow East" in host.news()
        await east.ended.wait()
        assert "turned you away" in str(east.error)
        with pytest.raises(BadInput, match="Nobody of that name"):
            host.type("allow West")
        host.type("allow east")
        back = await room.join(peer=east.peer, **AT_A_PAGE)
        await trio.sleep(1)
        assert score(back)["East"] == (1, 1, 0)
        assert "Seated (2 of 2): 0 North, 1 East" in host.news()


async def with_east_gone_at_its_turn(room, **of_the_others):
    """North is at a page, and South is a bot on a machine of its own."""
    north = await room.host(3, QUICK, AT_A_PAGE | of_the_others, evening="play on")
    east, _ = await room.join(**AT_A_PAGE), await room.join(**of_the_others)
    await north.changed.until(lambda: north.match and north.match.view.due is not None)
    await trio.sleep(1)
    while not east.match.my_turn:
        if north.match.my_turn:
            north.match.play(north.match.view.legal[0])
        await trio.sleep(1)
    await killed(east)
    return north, east


async def test_people_are_told_why_a_bot_does_not_agree(autojump_clock):
    async with open_room() as room:
        north, _ = await with_east_gone_at_its_turn(room)
        await trio.sleep(45)
        north.match.go_on_without((1,))
        assert page(north)["going_on"]["so_far"].startswith("Only South has yet to agree")


async def test_a_terminal_tells_of_a_dispute(autojump_clock, capsys):
    async with open_room() as room:
        north, east = await with_east_gone_at_its_turn(room, forfeit_after=5)
        terminal = Terminal(north, capsys)
        await trio.sleep(25)
        told = terminal.news()
        assert "without East" in told and "dispute" not in told
        peer = await restarted(room, east)
        east = room.sit(peer, peer.resume, interrupted(peer.home, None), **AT_A_PAGE)
        await trio.sleep(10)
        east.match.dispute()
        await trio.sleep(5)
        assert "dispute" in terminal.news()


def test_a_host_can_call_for_the_phones_code(tmp_path):
    with Processes(tmp_path) as processes:
        host = processes.start(unique_name(), "host", "--evening", "--confirm")
        host.expect("Invite")
        host.type("phones")
        link = urlsplit(host.expect("http://"))
        assert fetch((link.hostname, link.port), "/")[0] == 200
