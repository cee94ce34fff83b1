"""The match fits every screen from a small phone's up, and hides and misstates nothing."""

import pytest
from playwright.sync_api import expect

from p2pcards.page.view_models.app_model import translator
from p2pcards.table import WaitReason
from p2pcards.wording import phrases
from tests.web import positions
from tests.web.rehearsal import LONG_NAME

SMALLEST = [(360, 640), (640, 360), (800, 600)]
SIZES = [*SMALLEST, (412, 915), (915, 412), (701, 541), (1024, 600), (768, 1024), (1024, 768)]
SIZES += [(1280, 720)]

FAULTS = """() => {
  const faults = [];
  const all = selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());
  const box = element => element.getBoundingClientRect();
  const name = element => `${element.className} ${element.textContent.slice(0, 20)}`;
  const root = document.documentElement;
  if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight) faults.push("it scrolls");
  if (all(".overfull").length) faults.push("the middle scrolls");

  const covered = all(".cover").length > 0;
  const parts = covered ? all(".sheet :is(button, a)") : all(
    `.plate, .held, .meter, .middle > *, .prompt p, .actions > *, .hand, .tray, .banner,
     .bar button`);
  const cornerOf = card => card.querySelector(".index");
  for (const part of [...parts, ...all(".hand .pick").map(cornerOf)]) {
    const {left, top, right, bottom} = box(part);
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1)
      faults.push(`off the screen: ${name(part)}`);
  }
  for (const [index, one] of parts.entries()) {
    for (const other of parts.slice(index + 1)) {
      const [a, b] = [box(one), box(other)];
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const isOneSeat = one.closest(".seat")?.contains(other);
      if (across > 1 && down > 1 && !isOneSeat) faults.push(`${name(one)} is under ${name(other)}`);
    }
  }
  for (const card of all(".middle .card")) {
    const [a, b] = [box(card), box(card.closest(".middle > *"))];
    if (a.left < b.left - 9 || a.right > b.right + 9) faults.push("a card is out of its place");
  }

  const corners = all(".pick").map(cornerOf);
  for (const target of covered ? parts : [...corners, ...all(".actions button")]) {
    const {x, y, width, height} = box(target);
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    const control = target.closest("button, a");
    if (!control.contains(hit)) faults.push(`out of reach: ${name(control)}`);
  }
  for (const slot of all(".slot"))
    if (box(slot).width < 25) faults.push(`too narrow for a thumb: ${name(slot)}`);
  for (const tag of all(".name"))
    if (tag.scrollWidth > tag.clientWidth + 1) faults.push(`no room for the number: ${name(tag)}`);
  return faults;
}"""


def assert_it_fits(table, sizes):
    """In Russian, whose words are the longer, and at the smallest sizes in English too."""
    faults = {}
    for size in sizes:
        table.resize(*size)
        for language in ("en", "ru") if size in SMALLEST[:2] else ("ru",):
            table.configure({"language": language})
            faults[language, size] = table.show().page.evaluate(FAULTS)
    assert {where: found for where, found in faults.items() if found} == {}


def kept_waiting(table, seat, reason):
    """By a namesake who is away."""

    def retouch(whole):
        tr, match = translator(table, "en"), whole["match"]
        why = tr(phrases.why_waiting(WaitReason(reason, [seat]), table.match))
        match |= {"legal": [], "awaited": [seat], "wait_reason": {"reason": reason, "text": why}}
        match["seats"][seat]["presence"] = reason
        warning = tr(phrases.namesake_warning("North"))
        whole |= {"waited": 75, "namesakes": [{"name": "North", "key": "", "warning": warning}]}

    table.retouch = retouch


def test_six_seats_the_fullest_bout_and_a_hand_of_twenty(table):
    page = positions.fullest_bout(table).show().page
    assert page.locator(".hand .pick").count() >= 20
    assert page.locator(".bout .card").count() == 11
    assert_it_fits(table, SIZES)
    table.resize(360, 640)
    ends = "names => names.map(name => name.lastChild.textContent)"
    assert page.locator(".opponents .name").evaluate_all(ends) == [" 1", " 2", " 3", " 4", " 5"]

    kept_waiting(table, 2, "disconnected")
    assert_it_fits(table, SMALLEST)
    assert page.locator(".actions button").inner_text() == "Не ждать"

    table.retouch = lambda whole: whole["match"].update(stage="shuffle", legal=[])
    assert_it_fits(table, SMALLEST)
    assert page.locator(".shuffle li").count() == 6

    table.retouch = lambda whole: None
    table.match.resign()
    assert_it_fits(table, SMALLEST)
    assert page.locator(".tally li").count() == 6


def test_two_absent_opponents_keep_their_tags_on_their_plates(table):
    def retouch(whole):
        for seat in whole["match"]["seats"][1:]:
            seat |= {"name": "Bo", "presence": "disconnected"}

    positions.kings_to_beat(table).play("transfer KS").retouch = retouch
    table.resize(360, 740)
    plates = table.show().page.locator(".opponents .plate")
    assert plates.evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)") == [0, 0]


def test_the_most_buttons_that_durak_has(table):
    positions.kings_to_beat(table).show().player.card("KC").click()
    assert table.page.locator(".actions button").count() == 5
    assert_it_fits(table, SMALLEST)


def test_daupun_from_the_reserves_to_the_scoring(table):
    assert_it_fits(positions.full_reserves(table), SIZES)
    kept_waiting(table, 1, "gave up")
    assert_it_fits(table, SMALLEST)
    table.retouch = lambda whole: None
    assert_it_fits(positions.raised(table), SMALLEST)
    assert_it_fits(positions.showdown(table), SMALLEST)
    assert table.page.locator(".reckoning").is_visible()


def test_picking_a_card_moves_no_other(table):
    table.resize(360, 640)
    player = positions.full_reserves(table).show().player
    before = [player.card(card).bounding_box() for card in ("5S", "KS")]
    player.card("QS").click()
    expect(player.button("Put them back")).to_be_visible()
    assert [player.card(card).bounding_box() for card in ("5S", "KS")] == before


@pytest.mark.parametrize("size", SMALLEST[:2])
def test_a_bubble_is_news_only_once_and_is_in_nobodys_way(table, size):
    page = positions.kings_to_beat(table).show().page
    table.resize(*size)
    table.say(0, "My own line." * 9).say(1, "Good luck!" * 9).show()
    bubble = page.locator(".bubble")
    expect(bubble).to_have_text("Good luck!" * 9)
    expect(page.locator(".drawer-button.unread")).to_be_visible()
    expect(bubble).to_have_css("pointer-events", "none")
    said = bubble.bounding_box()
    assert said["y"] + said["height"] <= page.locator(".bout").bounding_box()["y"]
    table.reload()
    assert (bubble.count(), page.locator(".chat li").count()) == (0, 2)


def test_chatting_on_a_small_screen_leaves_the_table_where_it_was(table):
    page = positions.kings_to_beat(table).show().page
    table.resize(800, 600)
    page.keyboard.type("ctake that")
    page.keyboard.press("Enter")
    expect(page.locator(".chat li")).to_be_in_viewport()
    expect(page.locator(".chat li")).to_have_text(f"{LONG_NAME} take that")
    page.keyboard.press("Escape")
    assert page.evaluate(FAULTS) == []
    expect(page.locator(".hand :focus")).to_have_count(1)

    table.player.button("Moves and chat").tap()
    page.keyboard.press("t")
    page.touchscreen.tap(20, 500)
    assert page.evaluate(FAULTS) == []
    assert table.show().moves() == ["attack KH KD"]


def test_a_fold_names_its_cost_and_the_ending_its_stones_and_who_resigned(table):
    page = positions.raised(table).show().page
    table.player.button("Fold opponent gets 25 stones").click()
    told = "gains the stake of 5 and the 20 offered before the raise: 25 stones."
    expect(page.locator(".moves")).to_contain_text(told)

    positions.our_turn(table).play("resign").show()
    expect(page.locator(".outcome p").first).to_have_text(f"{LONG_NAME} resigned.")
    expect(page.locator(".tally .score")).to_have_text(["0 / 150", "25 / 150"])
    expect(page.locator(".tally li").first).to_contain_text("lost the match")
    colours = "all => all.map(each => getComputedStyle(each).color)"
    assert len(set(page.locator(".tally strong").evaluate_all(colours))) == 1


def test_each_bet_reads_differently_beside_the_whole_fields_value(table):
    table.deal("daupun", *positions.STRONG_FIELDS)
    for moves, words in [
        ("stay, stay, play 5S, bet 4", "bets 4. Accepting makes the stake 4."),
        ("accept, play 4H, play 6S, bet 4", "bets 4 more. Accepting makes the stake 8."),
        ("raise 5, raise 6", "raises to 6. Accepting makes the stake 10."),
    ]:
        page = table.play(moves).show().page
        expect(page.locator(".prompt p")).to_contain_text(words)
        expect(page.locator(".meter strong")).to_have_text("35")


def test_a_rounds_scoring_outlives_a_reload_until_the_player_moves_on(table):
    steps = positions.showdown(table).show().page.locator(".reckoning li")
    told = steps.all_text_contents()
    assert len(told) > 3
    table.reload()
    expect(steps).to_have_text(told)
    table.player.button("Continue").click()
    positions.our_turn(table).play(f"discard {table.match.view.hand[0]}").reload()
    assert steps.count() == 0


@pytest.mark.parametrize("only_own_bots", [True, False])
def test_the_instant_pace_skips_the_news_of_a_fold_only_among_own_bots(table, only_own_bots):
    table.retouch = lambda whole: whole["match"].update(hints=only_own_bots)
    positions.raised(table).show().play("fold").show()
    assert table.page.locator(".reckoning").count() == (not only_own_bots)
