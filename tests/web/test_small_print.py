"""What the page says of hands, lent seats and rules, and that a phone has room for it."""

import pytest
from playwright.sync_api import expect

from p2pcards.names import as_lent
from p2pcards.page.view_models.app_model import translator
from p2pcards.report.pages import Framing, render_report
from tests.web import positions
from tests.web.support import look
from tests.web.test_layout import SMALLEST, assert_it_fits

PHONES = SMALLEST[:2]
LOWEST_CARD = """() => Math.max(...[...document.querySelectorAll("#board .hand .card")].map(
  card => card.getBoundingClientRect().bottom)) - innerHeight"""


def test_daupuns_hands_are_shown_by_a_button(table):
    player = positions.raised(table).show().player
    table.match.resign()
    assert_it_fits(table, PHONES)
    look([player], "ending")
    assert table.match.openings.opened == [1]
    player.button("Показать карты").click()
    expect(player.button("Показать карты")).to_be_hidden()
    assert table.match.openings.opened == [0, 1]


def test_a_lent_seat_is_told_who_holds_its_hand(table, monkeypatch):
    monkeypatch.setattr(table, "name", as_lent("Ann"))
    player = positions.kings_to_beat(table).show().player
    expect(table.page.get_by_role("alert")).to_contain_text("laptop holds your hand")
    assert_it_fits(table, PHONES)
    look([player], "lent")
    table.configure({"language": "en"})
    table.show().page.locator(".badge").click()
    said = table.page.get_by_role("dialog").inner_text()
    assert "laptop holds your hand" in said and "Only you" not in said
    table.page.keyboard.press("Escape")
    player.button("Got it").click()
    expect(table.page.get_by_role("alert")).to_be_hidden()


def test_the_rules_and_the_question_before_resigning_follow_the_table(table):
    player = table.deal("durak", "", "", "", "", teams="yes").show().player
    player.button("Rules").click()
    listed = table.page.get_by_role("dialog").locator("dt").all_inner_texts()
    assert listed[:4] == ["attack", "beat", "take", "pass"] and "T, P" in listed
    table.page.keyboard.press("Escape")
    player.button("Resign").click()
    partner = translator(table, "en").names[2]
    expect(table.page.get_by_role("dialog")).to_contain_text(f"your partner {partner} loses too")


@pytest.mark.parametrize("seats", [3, 4])
def test_large_hands_stay_on_a_phones_screen(table, seats):
    def retouch(whole):
        whole["match"]["terms"]["game"] = "plain"
        whole["games"].append(whole["games"][0] | {"name": "plain", "has_board": False})
        whole["match"] |= {"table": {"trick": ["2C"]}, "tricks": {"trick": [[1, "2C"]]}}
        for seat in whole["match"]["seats"]:
            seat |= {"hidden": 18, "known": []}

    table.deal("durak", *[""] * seats).retouch = retouch
    assert_it_fits(table, PHONES)
    assert table.page.locator(".played-by .name").inner_text().endswith("1")
    table.resize(*PHONES[0])
    look([table.show().player], f"backs-{seats}")
    boxes = [each.bounding_box() for each in table.page.locator(".opponents .count").all()]
    assert max(box["x"] + box["width"] for box in boxes) <= PHONES[0][0]


def last_trick(table):
    table.deal("daupun", *positions.STRONG_FIELDS).play("stay, stay")
    for _ in range(8):
        table.play_any()
    return table


@pytest.mark.parametrize(
    "position", [last_trick, pytest.param(positions.fullest_bout, marks=pytest.mark.long)]
)
def test_a_phone_shows_every_hand_of_a_replay(table, position):
    position(table).match.resign()
    table.configure({"language": "ru"})
    page = table.show().page
    report = render_report(table.match.transcript(), None, "ru", None, Framing(True, False, False))
    page.route("**/replay/*", lambda route: route.fulfill(body=report, content_type="text/html"))
    table.player.button("Повтор").click()
    frame = page.locator("iframe.ready").element_handle().content_frame()
    below = {}
    for size in PHONES:
        table.resize(*size)
        for button in ("first", "last"):
            frame.locator(f"#{button}").dispatch_event("click")
            look([table.player], f"replay-{position.__name__}-{size[0]}-{button}")
            below[size, button] = frame.evaluate(LOWEST_CARD)
    page.unroute("**/replay/*")
    assert {where: by for where, by in below.items() if by > 0} == {}
