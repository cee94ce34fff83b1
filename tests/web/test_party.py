"""The table sounds, reacts, ranks and ends as it should, and its cards fill a phone."""

import pytest
from playwright.sync_api import expect

from p2pcards.cards import PACK
from tests.web import positions
from tests.web.test_layout import FAULTS

LISTEN = """async () => {
  const { VOICES } = await import("./core/voices.js");
  window.heard = [];
  for (const [name, grains] of Object.entries(VOICES))
    Object.defineProperty(VOICES, name, { get: () => (window.heard.push(name), grains) });
  let now = 0;
  Object.defineProperties(AudioContext.prototype, {
    state: { get: () => "running" },
    currentTime: { get: () => now++ },
  });
}"""


def sixes_to_beat(table):
    hands = "7H 8D 9S QD KC AC", "6H 6D 7D 10S JS 9C"
    return table.deal("durak", *hands, stock="6C", first=1, throwers="none").show()


def resigned(table):
    table.match.resign()
    return table.show()


def test_each_move_has_its_sound_unless_it_is_old_news_or_the_switch_is_off(table):
    page = sixes_to_beat(table).page
    page.evaluate(LISTEN)

    def heard_after(moves):
        table.play(moves).show()
        return [name for name in page.evaluate("heard.splice(0)") if name != "turn"]

    assert heard_after("attack 6H") == ["lay"]
    assert heard_after("beat 6H with 7H") == ["discard", "deal"]
    assert heard_after("attack AC") == ["lay"]
    assert heard_after("take") == ["take", "deal"]
    table.retouch = lambda whole: whole["match"].update(catching_up=True)
    assert heard_after("attack 8D") == []
    table.retouch = lambda whole: None
    page.get_by_role("switch", name="Sound").click()
    assert not table.show().settings.sound
    assert heard_after("take") == []
    page.get_by_role("switch", name="Sound").click()
    resigned(table.show())
    assert page.evaluate("heard") == ["loss"]
    table.reload()


def test_one_tap_shows_a_reaction_at_the_seat_for_a_moment(table):
    page = sixes_to_beat(table).page
    table.player.button("Wow!").tap()
    expect(table.show().page.locator(".near .reaction")).to_be_visible()
    table.now += 5
    table.show()
    assert page.locator(".reaction").count() == 0


def test_places_appear_as_seats_go_out_and_the_durak_gets_the_cap(table):
    hands = "6S 6H 6D 7S 7H 7D", "8S 8H 8D 9S 9H 9D", "10S 10H 10D JS JH JD", "QS QH QD KS KH KD"
    hands += ("6C 7C 8C 9C 10C JC", "QC KC AS AH AD AC")
    page = table.deal("durak", *hands, throwers="attacker").page
    table.play("attack 6S 6H 6D, beat 6S with 8S, beat 6H with 8H, beat 6D with 8D, pass")
    table.play("attack 9S 9H 9D, take").show()
    assert page.locator(".seat .place").all_inner_texts() == ["1st"]
    expect(page.locator(".opponents .seat").first).to_contain_text("1st")
    resigned(table)
    assert page.locator(".podium .step").all_inner_texts() == ["1st", *["2nd"] * 4, "6th"]
    expect(page.locator(".podium li").last.locator(".booby-prize")).to_be_visible()
    assert page.locator(".booby-prize").count() == 1


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1280, 720)])
def test_an_ending_that_grows_moves_none_of_its_buttons(table, size):
    table.resize(*size)
    page = resigned(positions.kings_to_beat(table)).page
    controls = "all => all.slice(-6).map(each => each.getBoundingClientRect().toJSON())"
    before = page.locator(".onward :is(button, a)").evaluate_all(controls)

    def grow(whole):
        whole["match"]["ending"] |= {"claim": "A claim. " * 30, "shown_hands": "Shown. " * 9}
        whole["suggested_level"] = whole["ladder"][1]

    table.retouch = grow
    assert table.show().page.evaluate(FAULTS) == []
    assert page.locator(".onward :is(button, a)").evaluate_all(controls) == before


def test_one_tap_climbs_the_ladder_and_leaving_hands_out_the_awards(table):
    page, button = sixes_to_beat(table).play("resign").show().page, table.player.button
    button("Step up: Mouse, level 2").click()
    expect(table.show().page.locator(".opponents .plate")).to_contain_text("Mouse")
    assert table.settings.level == "mouse"
    resigned(table).player.button("Rematch").click()
    resigned(table.show()).player.button("Back to the lobby").click()
    expect(table.show().page.locator(".awards li")).to_contain_text(["Champion"])
    button("Dismiss").click()
    expect(table.show().page.locator(".awards")).to_have_count(0)
    assert page.get_by_role("radio", name="Mouse").is_checked()


@pytest.mark.parametrize(
    ("size", "widths"), [((360, 740), (120, 95, 70)), ((740, 360), (85, 85, 60))]
)
def test_a_hand_of_any_size_is_as_large_as_the_phone_allows(table, size, widths):
    table.resize(*size)
    page = sixes_to_beat(table).play("attack 6H").page
    for count, least in zip((6, 12, 30), widths, strict=True):
        table.retouch = lambda whole, n=count: whole["match"].update(hand=list(PACK)[:n])
        assert table.show().page.evaluate(FAULTS) == []
        assert page.locator(".hand .pick").first.bounding_box()["width"] >= least


def test_nothing_moves_for_a_player_who_asks_for_that(table):
    page = resigned(sixes_to_beat(table)).page
    table.player.button("Oops!").tap()
    expect(table.show().page.locator(".podium .reaction")).to_be_visible()
    assert set(page.evaluate("document.getAnimations().map(each => each.animationName)")) == {
        "speak"
    }
