"""A click, a drop or a key acts once, and on what the player saw."""

import pytest
from playwright.sync_api import expect

from tests.games.test_daupun import EXCHANGED_FIVE
from tests.web import positions
from tests.web.support import Player


def centre(locator):
    locator.wait_for()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hurried(page, *inputs):
    """By the page's clock, each input comes 200 ms after the one before."""
    for number, make in enumerate(inputs):
        page.evaluate("ms => window.msBetweenInputs = ms", 200 if number else 1000)
        make()
    page.evaluate("window.msBetweenInputs = 1000")


def double_click(page, locator, redrawn, finger=False):
    """The second half comes when the page has been `redrawn`, and a little to one side."""
    x, y = centre(locator)
    press, wobble = (page.touchscreen.tap, 9) if finger else (page.mouse.click, 2)
    hurried(page, lambda: press(x, y), redrawn, lambda: press(x + wobble, y))


def drag(table, card, point):
    mouse = table.page.mouse
    table.page.wait_for_function("() => !document.querySelector('.dragged')")
    mouse.move(*centre(table.player.card(card)))
    mouse.down()
    mouse.move(*point, steps=2)
    mouse.up()
    return table.show()


def on_table(table, card):
    return centre(table.page.locator(f'.middle [data-card="{card}"]'))


def picked(table):
    cards = table.page.locator("[aria-pressed=true]")
    return cards.evaluate_all("all => all.map(card => card.dataset.card)")


def focused(table):
    return table.page.evaluate("document.activeElement.dataset.card")


def refusal(table):
    return table.page.locator(".toast").inner_text()


def test_double_clicks_from_the_lobby_to_the_next_deal(browser, rehearsal):
    player = Player(browser.new_context(reduced_motion="reduce"), rehearsal.player.link)
    page, button = player.page, player.button
    dialog, chairs = page.get_by_role("dialog"), page.locator(".chairs li:not(.free)")
    removers = chairs.get_by_role("button", name="Remove")

    def twice(control, until):
        double_click(page, control, until)
        # A peer carries commands out in turn, so once this one shows, a stray one has too.
        sound = not player.view_model["settings"]["sound"]
        page.evaluate("async sound => (await import('./core/link.js')).configure({sound})", sound)
        player.until(lambda: player.view_model["settings"]["sound"] == sound)

    player.set("Instant")
    twice(button("Open a table").first, dialog.wait_for)
    dialog.get_by_label("6", exact=True).check()
    twice(dialog.get_by_label("Private"), lambda: None)
    expect(dialog.get_by_label("Private")).to_be_checked()
    twice(button("Open the table"), chairs.wait_for)
    for count in (2, 3, 4, 5):
        button("Chick").evaluate("each => each.scrollIntoView({block: 'center'})")
        twice(button("Chick"), lambda n=count: expect(chairs).to_have_count(n))
        assert chairs.count() == count
    page.evaluate("scrollTo(0, 0)")
    twice(removers.first, lambda: expect(chairs).to_have_count(4))
    assert chairs.count() == 4

    # The second guest's button is aimed at, but the third's has slid into its place.
    first, second = (centre(each) for each in removers.all()[:2])
    hurried(
        page,
        lambda: page.mouse.click(*first),
        lambda: expect(chairs).to_have_count(3),
        lambda: page.mouse.click(*second),
    )
    button("Start with 3 players").scroll_into_view_if_needed()
    twice(button("Start with 3 players"), page.locator(".hand").wait_for)
    twice(button("Leave the table"), dialog.wait_for)
    twice(button("Come back later"), button("Resume").wait_for)
    assert dialog.count() == 0
    twice(button("Resume"), page.locator(".hand").wait_for)
    player.turn()
    player.resign()
    twice(button("Next match"), lambda: expect(page.locator(".ending")).to_have_count(0))
    assert [message for message in player.messages if "refusal" in message] == []
    assert player.complaints == []
    page.context.close()


def spades_against_sixes(table):
    """Each of our cards is a trump that beats the 6♥, and the attacker has more sixes."""
    table.deal("durak", "7S 8S 9S 10S JS QS", "6H 6D 6C 7H 8H 9H", stock="AS", first=1)
    return table.play("attack 6H").show()


@pytest.mark.parametrize("finger", [False, True])
def test_a_double_click_on_a_card_plays_no_neighbour(table, finger):
    card = spades_against_sixes(table).player.card("9S")
    if finger:  # It lifts the card, and the second half must not put it back.
        double_click(table.page, card, table.show, finger)
        table.player.button("Beat 6♥").tap()
        table.show().play("attack 6D")
    else:
        double_click(table.page, card, lambda: table.show().play("attack 6D").show())
    assert table.show().moves() == ["attack 6H", "beat 6H with 9S", "attack 6D"]


def test_a_double_click_on_the_last_card_leaves_the_scoring_up(table):
    """Whether Continue appears just there depends on the screen, so it is put there."""
    table.deal("daupun", *positions.STRONG_FIELDS, first=1).play("stay, stay")
    while len(table.match.view.hand) > 1 or not table.match.my_turn:
        table.play_any()
    page, player = table.show().page, table.player
    x, y = centre(page.locator(".hand .card"))

    def scoring_appears_under_the_pointer():
        if table.show().match.view.table["round"] == 1:
            table.play_any().show()
        player.button("Continue").evaluate(
            "(button, [x, y]) => button.style.cssText = `position: fixed; left: ${x - 20}px; "
            "top: ${y - 20}px; height: 44px`",
            [x, y],
        )

    double_click(page, page.locator(".hand .card"), scoring_appears_under_the_pointer)
    assert page.locator(".reckoning").count() == 1
    page.mouse.click(x, y)
    assert page.locator(".reckoning").count() == 0


@pytest.mark.parametrize("finger", [False, True])
def test_quick_clicks_on_things_in_sight_all_count(table, finger):
    table.resize(360, 640)
    page, player = positions.full_reserves(table).show().page, table.player
    press = page.touchscreen.tap if finger else page.mouse.click

    def at(point):
        return lambda: press(*point)

    hurried(page, *[at(centre(player.button("More")))] * 3)
    expect(page.locator("[data-move='bet 5']")).to_be_visible()
    # The first two are on either side of the edge where one card overlaps the other.
    edge = page.locator(".hand .card").nth(2).bounding_box()
    x, y = edge["x"], edge["y"] + 30
    reserve = [at(centre(player.card(card))) for card in ("5S", "6S")]
    hurried(page, at((x - 12, y)), at((x + 12, y)), *reserve)
    hurried(page, lambda: None, page.locator(".actions .primary").click)
    assert table.show().moves()[2:] == ["exchange KS QD for 5S 6S"]


def test_a_key_that_is_held_or_hit_twice_acts_once(table):
    keyboard = spades_against_sixes(table).page.keyboard
    keyboard.press("ArrowRight")
    keyboard.down("Enter")
    table.show().play("attack 6D").show()
    keyboard.down("Enter")
    keyboard.up("Enter")
    assert table.show().moves()[1:] == ["beat 6H with 7S", "attack 6D"]

    def space():
        keyboard.press("Space")

    hurried(table.page, space, lambda: table.show().play("attack 6C").show(), space)
    assert table.show().moves()[3:] == ["beat 6D with 8S", "attack 6C"]

    def take():
        keyboard.press("t")

    hurried(table.page, take, lambda: table.show().play("pass, attack 9H").show(), take)
    assert table.show().moves()[5:] == ["take", "pass", "attack 9H"]

    for _ in range(3):
        keyboard.down("c")
    keyboard.up("c")
    hurried(table.page, lambda: keyboard.type("good"), lambda: keyboard.type("d"))
    expect(table.page.get_by_label("Say something")).to_have_value("goodd")


def test_the_focus_stays_in_the_hand_and_r_transfers(table):
    keyboard = positions.kings_to_beat(table).show().page.keyboard
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        keyboard.press(key)
    assert table.show().moves()[1:] == ["beat KD with AD"]
    assert focused(table) == "8C"
    table.player.button("Take").press("Enter")
    assert table.show().moves()[2:] == ["take"]
    assert focused(table) == "8C"

    positions.kings_to_beat(table).show()
    keyboard.press("r")
    assert picked(table) == ["KS"]
    keyboard.press("r")
    assert table.show().moves()[1:] == ["transfer KS"]


def test_a_half_typed_line_outlives_a_rematch_and_a_scoring(table):
    page = spades_against_sixes(table).say(1, "Good luck").show().page
    field = page.get_by_label("Say something")
    page.keyboard.type("cwell, ")
    table.match.resign()
    first = table.show().match
    table.table.play_again()
    assert table.show().match is not first
    page.keyboard.type("top pt")
    expect(field).to_have_value("well, top pt")
    table.player.button("Send").click()
    page.keyboard.type("t")
    expect(field).to_have_value("t")
    expect(page.locator(".chat li")).to_have_count(2)
    assert table.show().moves() == []

    positions.showdown(table)
    field.fill("a")
    table.show()
    page.keyboard.type(" b")
    expect(field).to_have_value("a b")
    assert page.locator(".reckoning").count() == 1


def test_a_drop_does_what_it_says_or_is_refused_with_the_reason(table):
    positions.kings_to_beat(table).show()
    drag(table, "AD", on_table(table, "KH"))
    assert refusal(table) == "Only a higher card of its suit, or a trump, beats K♥."
    drag(table, "KS", on_table(table, "KD"))
    assert refusal(table) == "K♠ doesn't beat K♦. It can transfer the attack."
    drag(table, "AD", centre(table.page.locator(".moves")))
    assert (table.moves()[1:], picked(table)) == ([], [])

    drag(table, "AD", on_table(table, "KD"))
    drag(table, "8C", on_table(table, "AD"))
    assert refusal(table) == "K♦ is not waiting to be beaten."
    drag(table, "8C", centre(table.page.locator(".discard")))
    assert table.moves()[1:] == ["beat KD with AD", "beat KH with 8C"]


def test_a_thrower_may_drop_on_any_card(table):
    table.deal("durak", "6H 6D 7S 8S 9S 10S", "7H 8H 9H 10H JH QH", stock="AC")
    table.play("attack 6H, take").show()
    assert drag(table, "6D", on_table(table, "6H")).moves()[2:] == ["attack 6D"]


def test_a_transfer_to_a_short_hand_is_refused_as_one(table):
    """With 24 cards for four there is no stock, so the next hand can run down to three."""
    hands = (
        "QD QC 9S 10S JS AD",
        "9H 9D 9C 10H 10D 10C",
        "JH JD JC KH KD KS",
        "QS QH AS AH KC AC",
    )
    table.deal("durak", *hands, first=1, variant="perevodnoy", deck=24)
    player = table.play("attack 9H 9D 9C, take, pass, pass, pass, attack QS QH").show().player
    player.card("QD").click()
    player.card("QC").click()
    assert refusal(table.show()).startswith("You can't transfer: ")
    assert picked(table) == ["QD"]


def test_a_sixth_exchange_is_refused_as_one(table):
    table.deal("daupun", *positions.STRONG_FIELDS, stock="AS 2S 3S").play(EXCHANGED_FIVE).show()
    for card in ("AS", "5S"):
        table.player.card(card).click()
        assert refusal(table.show()) == "You have exchanged five cards, and a round allows no more."
        table.page.evaluate("async () => (await import('./core/state.js')).showToast(null)")
