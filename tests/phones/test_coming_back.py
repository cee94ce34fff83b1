"""A phone comes back with a new key, and then moves to another phone."""

import pytest
from playwright.sync_api import expect

from tests.phones.support import NO_WEBASSEMBLY
from tests.web.support import look

AGREE = "I agree: let the laptop hold my cards"


def open_a_table(laptop, seats):
    laptop.press(laptop.page.get_by_role("article", name="Durak").get_by_text("Open a table"))
    laptop.page.get_by_role("radiogroup", name="Seats").get_by_text(str(seats)).click()
    laptop.tap("Open the table")
    laptop.tap("Invite phones")
    return laptop.until(lambda: laptop.read("phones"))["ways"][0]["link"]


def open_devices(phone):
    phone.tap("Settings")
    phone.tap("Change device")


def sees_its_loss(phone):
    phone.tap("Leave the table")
    phone.until(lambda: phone.read("lobby") or phone.page.get_by_role("dialog").count())
    if not phone.read("lobby"):
        phone.tap("Leave")
    phone.tap("Past matches")
    expect(phone.page.locator(".past li .tag.bad")).to_have_text(["Loss"])


@pytest.mark.long
def test_one_tap_gives_a_phone_its_past_and_it_hands_that_on(evening):
    _, laptop = evening.laptop_page()
    link = open_a_table(laptop, 2)
    first = evening.phone(link).sit("Ann").dealt_in()
    first.resign()
    first.ends_fairly()
    first.context.close()
    laptop.until(lambda: laptop.read("evening.people[1].status") == "away")

    second = evening.phone(link).sit("Ann")  # Its storage is empty, as at another address.
    laptop.sees("Is it the Ann who played earlier?")
    look([laptop], "asked")
    laptop.tap("It is them")
    second.sees("Past matches that have come back: 1.")
    assert [row["counts"] for row in second.read("evening.score.rows")] == [[1, 0, 0], [1, 1, 0]]
    look([laptop, second], "recognised")
    second.tap("Got it")

    lent = evening.phone(link, NO_WEBASSEMBLY)
    lent.tap(AGREE)
    lent.sit("Anna")
    lent.faults.clear()  # Its engine did stop.
    open_devices(second)
    second.sees("Which of these is your new device?")
    second.button("Anna").wait_for()
    look([second], "devices")
    second.tap("Anna")
    lent.sees("Ann says that this device is theirs too.")
    look([lent], "offered")
    lent.tap("That is me")
    lent.sees("Past matches that have come back: 1.")
    sees_its_loss(lent)

    second.page.reload()
    second.until(lambda: second.read("room"))
    sees_its_loss(second)
    look([second], "history")
    second.tap("Replay")
    expect(second.page.frame_locator("iframe").locator("header.fair:not(.doubted)")).to_be_visible()
