"""Reloads, tabs, sleep, a lost network, a restarted laptop, and storage that fails."""

import pytest

from tests.phones import cutting_in
from tests.phones.support import LAPTOP, PHONES, eagerly

WATCH_THE_DEVICE = """
window.buzzes = 0;
navigator.vibrate = () => ++window.buzzes;
const { play } = HTMLMediaElement.prototype;
HTMLMediaElement.prototype.play = function () { return play.call((window.video = this)); };
"""
REFUSE_STORAGE = """void (IDBObjectStore.prototype.add = () => {
  throw new DOMException("", "QuotaExceededError");
})"""


def move(phone):
    match = phone.turn()
    phone.make(match, eagerly(match))


@pytest.mark.long
@pytest.mark.parametrize(("offset", "way"), [*enumerate(cutting_in.WAYS)])
def test_the_seat_never_signs_twice(offset, way, evening):
    cutting_in.one_match(evening, way, offset)


def test_play_goes_on_without_a_tap(evening):
    host = evening.host("durak", "--private", "--bot", "greedy")
    phone = evening.phone(host.link, script=WATCH_THE_DEVICE).sit("Ann")
    move(phone)
    move(phone)
    assert phone.page.evaluate("buzzes > 0 && !video.paused")

    def comes_back_to(head):
        phone.until(lambda: phone.read("match?.seats[0].presence") == "here")
        assert phone.turn()["head"] == head
        move(phone)

    head = phone.turn()["head"]
    evening.tool("cut", LAPTOP, PHONES)
    phone.sees("No link to the laptop.")
    host.expect("No link to Ann")
    evening.tool("heal")
    comes_back_to(head)

    head = phone.turn()["head"]
    host.kill()
    phone.sees("No link to the laptop.")
    host = evening.laptop("resume")
    comes_back_to(head)

    head = phone.turn()["head"]
    second = phone.second_tab()
    phone.sees("The game is open in another tab.")
    phone.tap("Play here instead")
    second.sees("The game is open in another tab.")
    comes_back_to(head)

    phone.resign()
    evening.keep(phone)
    assert host.wait() == 0
    evening.assert_all_fair(2)


@pytest.mark.long
def test_the_laptops_page_takes_its_phones_up_again_after_a_restart(evening):
    process, laptop = evening.laptop_page()
    laptop.press(laptop.page.get_by_role("article", name="Durak").get_by_text("Open a table"))
    laptop.tap("Open the table")
    laptop.tap("Invite phones")
    phone = evening.phone(laptop.until(lambda: laptop.read("phones"))["ways"][0]["link"]).sit("Ann")
    code = phone.until(lambda: phone.read("match?.code"))
    process.kill()
    phone.sees("No link to the host.")
    _, laptop = evening.laptop_page()
    phone.until(lambda: phone.read("match.seats[0].presence") == "here")
    assert laptop.until(lambda: laptop.read("match?.code")) == code

    # The browser throws its storage away under a running page.
    phone.context.new_cdp_session(phone.page).send(
        "Storage.clearDataForOrigin",
        {"origin": "http://10.77.0.1:25235", "storageTypes": "indexeddb"},
    )
    phone.page.evaluate(cutting_in.STORE_SOMETHING)
    phone.sees("This browser has lost the keys of your seat")
    phone.page.reload()
    phone.sees("This browser has lost the keys of your seat")


@pytest.mark.long
def test_stale_cut_and_typed_links_say_what_is_wrong(evening):
    first = evening.host("durak")
    first.kill()
    host = evening.host("daupun")
    phone = evening.phone(first.link)
    phone.sees("That table is gone.")
    phone.sees("Daupun")
    phone.page.goto(host.link[:-9])
    phone.sees("This link is cut short.")

    host.kill()
    stranger = evening.host("durak", "--private", name="Stranger")
    phone.page.goto(host.link)
    phone.sees("Ask the host for a new code.")
    phone.page.goto("http://10.77.0.1:25235")
    phone.sees("No table is open here.")
    phone.page.goto(stranger.link)
    phone.faults.clear()  # The laptop was stopped in the middle of a download.
    phone.sit("\u200b")
    phone.sees("A name takes 1 to 32 characters")
    phone.sit("Ann").seated()


@pytest.mark.long
def test_storage_that_is_refused_or_full_is_said_plainly_and_nothing_is_sent(evening):
    host = evening.host("durak", "--bot", "greedy")
    phone = evening.phone(host.link)
    phone.until(lambda: phone.page.workers)[0].evaluate(REFUSE_STORAGE)
    phone.sees("This browser refuses to store anything")
    phone.sees("Laptop's laptop can hold your cards for you")

    phone.tap("Try again")
    match = phone.sit("Ann").turn()
    phone.page.workers[0].evaluate(REFUSE_STORAGE)
    phone.begin(match, eagerly(match))
    phone.sees("This browser could not store your move")
    phone.tap("Try again")
    assert phone.turn()["head"] == match["head"]
