"""A phone is played by touch alone, a slip plays nothing, and nothing lies under the notch."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from p2pcards.page.view_models.app_model import translator
from p2pcards.table import WaitReason
from p2pcards.wording import phrases
from tests.web import positions
from tests.web.past import fill_home
from tests.web.rehearsal import LONG_NAME
from tests.web.test_inputs import centre, on_table, picked, refusal, spades_against_sixes
from tests.web.test_layout import FAULTS
from tests.web.thumb import SIDEWAYS, UPRIGHT, Thumb

AWKWARD = """notch => {
  const faults = [];
  const scope = document.querySelector("dialog") ?? document.body;
  const all = selector => [...scope.querySelectorAll(selector)]
    .filter(each => each.checkVisibility() && !each.closest(".sidebar:not(.open), [inert]"));
  const name = each => `${each.tagName}.${each.className} ${each.textContent}`.slice(0, 60);
  if (document.documentElement.scrollWidth > innerWidth) faults.push("it scrolls sideways");

  for (const control of all("button:not(.pick), a, input, select, summary")) {
    const {width, height} = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`${width} by ${height}: ${name(control)}`);
    if (getComputedStyle(control).touchAction === "auto") faults.push(`zooms: ${name(control)}`);
  }
  for (const field of all("select, input:not([type=radio], [type=checkbox])"))
    if (parseFloat(getComputedStyle(field).fontSize) < 16) faults.push(`zooms: ${name(field)}`);

  // A page that is longer than the screen must be clear at either end of its scrolling.
  const below = document.documentElement.scrollHeight - innerHeight - scrollY;
  const parts = scope.matches("dialog") ? [scope] : all(
    ".bar button, .plate, .tray, .actions, .sidebar section, .cover, main:not(.match) > *");
  for (const part of [...parts, ...all(".hand .pick").map(card => card.querySelector(".index"))]) {
    const {left, top, right, bottom} = part.getBoundingClientRect();
    const [above, under] = part === scope ? [0, 0] : [scrollY, below];
    const gaps = {left, top: top + above, right: innerWidth - right};
    gaps.bottom = innerHeight + under - bottom;
    for (const side in gaps)
      if (gaps[side] < notch[side] - 1) faults.push(`under the ${side} edge: ${name(part)}`);
  }
  return faults;
}"""


@pytest.fixture(params=[UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
def size(request):
    return request.param


@pytest.fixture
def thumb(table, size):
    table.resize(*size)
    return Thumb(table.page)


def test_a_tap_lifts_a_card_and_only_a_second_on_something_else_plays_it(table, thumb):
    player = spades_against_sixes(table).player
    player.card("9S").tap()
    assert picked(table) == ["9S"]
    player.card("9S").tap()
    assert picked(table) == []
    player.card("9S").tap()
    player.card("8S").tap()
    assert (table.show().moves(), picked(table)) == (["attack 6H"], ["8S"])
    player.button("Beat 6♥").tap()
    table.show().play("attack 6D").show()
    player.card("7S").tap()
    table.page.touchscreen.tap(*on_table(table, "6D"))
    assert table.show().moves()[1:] == ["beat 6H with 8S", "attack 6D", "beat 6D with 7S"]


@pytest.mark.parametrize("move", ["transfer KC", "show KC", "swap 6C"])
def test_one_tap_on_a_button_that_names_a_card_only_lifts_it(table, move):
    table.resize(*UPRIGHT)
    hands = "KC 6C 7H 8H 9H 10H", "KH 6D 7D 8D 9D 10D"
    rules = {"variant": "perevodnoy", "showing": "yes", "swap": "yes"}
    table.deal("durak", *hands, stock="AC", first=1, **rules).play("attack KH").show()
    button = table.page.locator(f"[data-move='{move}']")
    button.tap()
    assert (table.show().moves()[1:], picked(table)) == ([], [move.split()[1]])
    button.tap()
    assert table.show().moves()[1:] == [move]


def test_only_a_swipe_that_reaches_the_table_plays(table, thumb):
    page = spades_against_sixes(table).page
    middle = page.locator(".middle-room").bounding_box()
    just_short = middle["y"] + middle["height"] + 2
    for card, right, up in [("7S", 0, 12), ("8S", 9, 30), ("9S", 90, 5), ("10S", 0, None)]:
        x, y = centre(table.player.card(card))
        thumb.swipe((x, y), (x + right, y - up if up else just_short))
        assert (table.show().moves()[1:], picked(table)) == ([], [card])

    start, target = centre(table.player.card("QS")), on_table(table, "6H")
    thumb.carry(start, target)
    expect(page.locator(".arrived")).to_have_count(1)
    thumb.touch("Cancel")  # As when the phone takes the gesture for its own.
    assert table.show().moves()[1:] == []
    thumb.swipe(start, target)
    assert table.show().moves()[1:] == ["beat 6H with QS"]
    assert page.evaluate("[scrollY, visualViewport.scale, String(getSelection())]") == [0, 1, ""]


def test_a_second_finger_on_the_table_drops_nothing(table, thumb):
    x, y = centre(spades_against_sixes(table).player.card("9S"))
    other_x, other_y = on_table(table, "6H")
    thumb.carry((x, y), (x, y - 20))
    thumb.touch("Start", (0, x, y - 20), (1, other_x, other_y))
    thumb.touch("End", (1, other_x, other_y))
    thumb.touch("End")
    assert table.show().moves()[1:] == []


def five_strangers(table, away):
    """Each has the longest name and a lent seat."""

    def retouch(whole):
        match = whole["match"]
        names = [f"{LONG_NAME[:-1]}{seat}" for seat in range(6)]
        for name, seat, player in zip(
            names, match["seats"], match["terms"]["players"], strict=True
        ):
            seat["name"], player["held_by"] = name, "West"
        if away:
            seats = [1, 2, 3, 4, 5]
            tr = replace(translator(table, "en"), names=names)
            why = tr(phrases.why_waiting(WaitReason("disconnected", seats), table.match))
            match |= {"legal": [], "awaited": seats}
            match["wait_reason"], whole["waited"] = {"reason": "disconnected", "text": why}, 75
            for seat in seats:
                match["seats"][seat]["presence"] = "disconnected"

    table.retouch = retouch


def test_the_fullest_table_is_clear_of_the_notch_and_marks_its_lent_seats(table, thumb, size):
    page = positions.fullest_bout(table).page
    table.configure({"language": "ru"})
    with thumb.under_notch(size) as notch:
        for away in (False, True):
            five_strangers(table, away)
            table.show()
            assert page.evaluate(FAULTS) + page.evaluate(AWKWARD, notch) == []

    table.configure({"language": "en"})
    marks = table.show().page.get_by_role("img", name="Held by West's laptop")
    assert marks.count() == 6
    for mark, plate in zip(marks.all(), page.locator(".plate").all(), strict=True):
        inner, outer = mark.bounding_box(), plate.bounding_box()
        assert inner["width"] >= 20
        assert outer["x"] <= inner["x"] <= outer["x"] + outer["width"] - inner["width"]
    page.locator(".plate").first.tap()
    assert refusal(table) == f"{LONG_NAME[:-1]}1 · Chick, level 1 · Held by West's laptop"


def test_daupun_its_dialogs_and_its_ending_suit_a_thumb(table, thumb, size):
    page, button = positions.full_reserves(table).page, table.player.button
    with thumb.under_notch(size) as notch:
        table.show()
        assert page.evaluate(FAULTS) + page.evaluate(AWKWARD, notch) == []
        for opener in button("Rules"), button("Settings"), page.locator(".badge"):
            opener.tap()
            assert page.evaluate(AWKWARD, notch) == []
            button("Close").tap()
        button("Moves and chat").tap()
        assert page.evaluate(AWKWARD, notch) == []
        button("Resign").tap()
        assert page.evaluate(AWKWARD, notch) == []
        button("Resign", page.get_by_role("dialog")).tap()
        expect(table.show().page.locator(".ending")).to_be_visible()
        assert page.evaluate(FAULTS) + page.evaluate(AWKWARD, notch) == []


def test_bubbles_that_would_overlap_give_way_to_the_newest(table):
    table.resize(*UPRIGHT)
    page = positions.fullest_bout(table).show().page
    for seat in (1, 5, 3, 2):
        table.say(seat, f"Seat {seat} has a good deal to say about this").show()
    assert [line[:6] for line in page.locator(".bubble:not(.given-way)").all_inner_texts()] == [
        "Seat 2",
        "Seat 5",
    ]


def test_the_screens_around_a_match_suit_a_thumb(arrive, tmp_path):
    fill_home(tmp_path / "South")
    player = arrive("South", has_touch=True, is_mobile=True)
    page, button, thumb = player.page, player.button, Thumb(player.page)

    def check(sign):
        expect(sign).to_be_visible()
        for width, height in UPRIGHT, SIDEWAYS:
            page.set_viewport_size({"width": width, "height": height})
            with thumb.under_notch((width, height)) as notch:
                assert page.evaluate(AWKWARD, notch) == []

    check(button("Past matches"))
    button("Past matches").tap()
    check(page.locator(".past"))
    button("Replay").first.tap()
    replay = page.frame_locator("iframe.ready")
    check(replay.locator("#next"))
    before = replay.locator("#position").inner_text()
    replay.locator("#next").tap()
    expect(replay.locator("#position")).not_to_have_text(before)
    button("Close").tap()
    expect(page.locator(".past")).to_be_visible()
    button("Close").tap()
    button("Open a table").first.tap()
    page.get_by_text("House rules", exact=True).tap()
    page.get_by_role("dialog").get_by_label("6", exact=True).tap()
    check(button("Open the table"))
    button("Open the table").tap()
    button("Chick").tap()
    check(page.locator(".chairs button").first)
