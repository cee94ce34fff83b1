"""A lent seat's screen, which loads no engine, and so is the cheap place to try the page itself."""

from playwright.sync_api import expect

from tests.web.support import look

LOCKDOWN_MODE = """
for (const name of ["WebAssembly", "indexedDB", "AudioContext"]) delete window[name];
const { play } = HTMLMediaElement.prototype;
HTMLMediaElement.prototype.play = function () { return play.call((window.video = this)); };
navigator.audioSession = { type: "auto" };"""
INSIDE_AN_APP = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 Mobile"
AGREE = "I agree: let the laptop hold my cards"


def back(phone):
    phone.until(lambda: phone.page.evaluate("history.state") == "upper")
    phone.page.evaluate("history.back()")


def test_a_lent_seat_from_its_name_to_its_past_matches(evening):
    _, laptop = evening.laptop_page()
    laptop.press(laptop.page.get_by_role("article", name="Durak").get_by_text("Open a table"))
    laptop.page.get_by_role("radiogroup", name="Seats").get_by_text("3").click()
    laptop.tap("Open the table")
    laptop.tap("Invite phones")
    link = laptop.until(lambda: laptop.read("phones"))["ways"][0]["link"]
    phone = evening.phone(link, script=LOCKDOWN_MODE, user_agent=INSIDE_AN_APP)
    phone.sees("as Lockdown Mode does")
    phone.sees(AGREE)
    look([phone], "lockdown")
    phone.tap(AGREE)
    phone.sees("This page is inside another app")

    choose_a_name(phone)
    be_turned_away_and_let_back_in(phone, laptop)
    laptop.tap("Start with 2 players")
    phone.dealt_in()
    go_back_from_everything(phone)
    play_in_one_tab_at_a_time(phone)

    phone.resign()
    phone.ends_fairly()
    back(phone)
    phone.tap("Leave")
    phone.sees("Past matches")
    laptop.tap("Leave the table")
    phone.sees("That table is gone.")
    phone.page.reload()
    phone.sees("Past matches that the laptop keeps")
    look([phone], "no table")
    phone.tap("Past matches that the laptop keeps")
    phone.tap("Past matches")
    phone.sees("Ann (held by host)")
    look([phone], "lent history")


def choose_a_name(phone):
    phone.sit("Anastasia Petrovna")
    phone.sees("your name has room for 17 characters")
    look([phone], "long name")
    phone.sit("   ")
    phone.sees("A name takes 1 to 32 characters")
    phone.sit("Ann")
    assert phone.page.locator(".toast").count() == 0
    phone.seated()
    look([phone], "no stale error")

    # The clip that keeps the screen on mixes with music, and starts again if it runs out.
    assert phone.page.evaluate("navigator.audioSession.type") == "ambient"
    assert phone.page.evaluate(
        "video.pause(), video.dispatchEvent(new Event('ended')), !video.paused"
    )


def be_turned_away_and_let_back_in(phone, laptop):
    laptop.tap("Remove Ann")
    laptop.tap("Turn away")
    phone.sees("The host turned you away")
    expect(phone.button("Try again")).to_be_enabled()
    expect(phone.button("Sit down")).to_have_count(0)
    look([phone], "turned away")
    laptop.tap("Let back in")
    expect(laptop.button("Let back in")).to_have_count(0)
    phone.tap("Try again")
    phone.seated()


def go_back_from_everything(phone):
    dialog = phone.page.get_by_role("dialog")
    phone.tap("Rules")
    back(phone)
    expect(dialog).to_have_count(0)
    phone.tap("Moves and chat")
    back(phone)
    expect(phone.button("Moves and chat")).to_have_attribute("aria-expanded", "false")
    back(phone)
    expect(dialog).to_contain_text("Leave the table?")
    look([phone], "back")
    back(phone)
    expect(dialog).to_have_count(0)
    assert phone.read("match.stage") == "move"


def play_in_one_tab_at_a_time(phone):
    second = phone.second_tab().dealt_in()
    phone.sees("The game is open in another tab.")
    look([phone], "lent other tab")
    phone.tap("Play here instead")
    second.sees("The game is open in another tab.")
    second.page.close()
    phone.dealt_in()
