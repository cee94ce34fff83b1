"""A whole evening on a LAN: pages, a phone and headless peers, who come, go and die."""

import json
import re
import signal
from types import SimpleNamespace

import pytest

from p2pcards.audit.verdict import judge_file
from tests.lan.conftest import ANY_INTERFACE
from tests.phones.support import THIRD, eagerly, play_out
from tests.support import p2pcards
from tests.web.support import look, strong_field

HEADLESS = "--bot", "greedy", "--forfeit-after", 20


def score_on(screen):
    rows = screen.page.locator(".ending table.score tbody tr").all()
    return {
        row.locator(".name").inner_text(): list(map(int, row.locator("td").all_inner_texts()))
        for row in rows
    }


def play_until_held_up(screens):
    """Nobody is offered a way on until the match needs the seat that is gone."""

    def mover():
        return next((each for each in screens if each.read("match.legal.length")), None)

    def is_offered():
        return all(each.read("match.going_on") for each in screens)

    while (due := screens[0].until(lambda: is_offered() or mover())) is not True:
        due.make(match := due.match, eagerly(match))


@pytest.mark.long
@pytest.mark.hosts(6)
def test_six_deals_outlast_a_leaver_a_dead_host_and_a_latecomer(evening):
    def headless(host, name, *arguments):
        return evening.start(
            name, *arguments, *HEADLESS, env=ANY_INTERFACE, prefix=evening.on(host)
        )

    def until_match(number):
        for screen in screens:
            screen.until(lambda s=screen: s.read("evening?.deals") == number)
            screen.dealt_in()

    def next_match(number):
        for screen in screens:
            screen.tap("Next match")
        until_match(number)

    north = evening.host("durak", "--evening", "--seats", 5, *HEADLESS, name="North")
    _, east = evening.laptop_page(THIRD, "East", viewport={"width": 1280, "height": 800})
    east.press(east.page.locator(".tables li", has_text="North").get_by_role("button"))
    east.seated()
    phone = evening.phone(north.link).sit("Ann").seated()
    screens = [east, phone]
    look(screens, "1 room")
    south, west = headless(4, "South", "join"), headless(5, "West", "join")
    until_match(1)
    phone.resign()
    east.ends_fairly()
    west.expect("Tonight")
    west.popen.send_signal(signal.SIGINT)
    assert west.wait() == 0
    look(screens, "2 ending")

    next_match(2)
    north.kill()
    phone.sees("East becomes the host")
    look(screens, "3 lost")
    play_until_held_up(screens)
    phone.sees("South would go on without North")
    look(screens, "4 offer")
    phone.tap("Go on without North")
    east.tap("Go on without North")
    phone.sees("You went on without North")
    look(screens, "5 forfeit")

    next_match(3)
    assert headless(6, "Late", "join").wait() == 2
    late = headless(6, "Late", "join", "--wait")
    late.expect("You wait for the next")
    east.tap("Players and score")
    east.sees("10.77.0.3:25235")
    look(screens, "6 dialog")
    east.tap("Close")
    east.resign()
    for number, loser in ((4, phone), (5, east)):
        phone.ends_fairly()  # Until then its ending grows, and the button moves.
        next_match(number)
        loser.resign()
    next_match(6)
    play_out(screens)
    phone.until(lambda: not phone.read("evening.in_play") and not east.read("evening.in_play"))
    phone.ends_fairly()
    look(screens, "7 last")

    score = score_on(phone)
    assert score == score_on(east)
    matches = {name: counts[0] for name, counts in score.items()}
    assert matches == {"North": 2, "East": 6, "Ann": 6, "South": 6, "West": 1, "Late": 3}
    assert score["North"] == [2, 0, 1] and min(score["Ann"][1], score["East"][1]) >= 2

    east.tap("Leave the table")
    east.tap("Close it for everybody")
    phone.sees("The table has closed.")
    assert (south.wait(), late.wait()) == (0, 0)
    for name in ("East", "South", "Late"):
        [past] = json.loads(p2pcards("history", "--json", "--home", evening.home(name)).stdout)[
            "evenings"
        ]
        kept = {
            row["name"]: [row["deals"], row["losses"], row["forfeits"]] for row in past["score"]
        }
        assert (past["deals"], kept) == (6, score)
    found = [each for each in evening.audit() if each["verdict"] != "fair"]
    assert [(each["verdict"], each["losers"], each["forfeit"]) for each in found] == [
        ("unfinished", None, [0])
    ]


@pytest.mark.long
def test_two_phones_play_daupun_at_a_node_with_no_seat_and_see_its_standings(evening, tmp_path):
    flags = "--game", "daupun", "--bot", "none", "--phones", "--standings"
    node = evening.laptop("node", *flags, name="Club")
    link = re.search(r"http://[\w.:/?#-]+", node.expect("http://"))[0]
    ann = evening.phone(link).sit("Ann")
    ann.sees("Club is the host and has no seat")
    look([ann], "8 seatless")
    phones = [ann, evening.phone(link).sit("Bo")]
    for _ in range(4):
        mover = ann.until(lambda: next((p for p in phones if p.read("match?.legal.length")), None))
        mover.make(match := mover.match, strong_field(match))
    ann.resign()
    evening.keep(*phones)
    node.expect("played")
    evening.assert_all_fair(3)
    look(phones, "9 daupun")

    with ann.page.expect_download() as download:
        ann.press(ann.page.get_by_role("link", name="Save the report"))
    download.value.save_as(tmp_path / "report.html")
    assert judge_file(tmp_path / "report.html").losers == (0,)

    ann.tap("Players and score")
    with ann.context.expect_page() as opened:
        ann.press(ann.page.get_by_role("link", name="Standings"))
    standings = opened.value
    ann.until(lambda: standings.reload() and standings.locator("table").count())
    assert standings.locator("tbody .name").all_inner_texts() == ["Bo", "Ann"]
    look([SimpleNamespace(page=standings)], "10 standings")
