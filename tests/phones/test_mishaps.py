"""A phone that is slow, crashes, is cut off from its storage, or loses its laptop's address."""

import contextlib

import pytest
from playwright.sync_api import Error, expect

from tests.phones import cutting_in
from tests.phones.support import LAPTOP, THIRD, eagerly
from tests.web.support import look

OFFER = "can hold your cards for you"
NO_ENGINE_AND_NO_PATIENCE = """if (sessionStorage.isSlow) {
  window.Worker = class { postMessage() {} terminate() {} };
  const { setTimeout: later } = window;
  window.setTimeout = (act, ms) => later(act, ms === 30000 ? 0 : ms);
}"""
NO_SOCKETS = "void (self.WebSocket = undefined)"
LOSE_STORAGE = """void (IDBDatabase.prototype.transaction = () => {
  throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
})"""
HIDE_AND_SHOW = """for (const value of [true, false]) {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


def crash(phone):
    """End the page's process, and open its link again in a new tab."""
    with phone.page.expect_event("crash"), contextlib.suppress(Error):
        phone.page.goto("chrome://crash")
    return phone.second_tab()


@pytest.mark.long
def test_a_phone_follows_its_laptop_to_a_new_address_and_never_abandons_its_hand(evening):
    host = evening.host("durak", "--evening", "--seats", 2, "--bot", "greedy")
    phone = evening.phone(host.link, script=NO_ENGINE_AND_NO_PATIENCE)
    phone.until(lambda: phone.page.workers)[0].evaluate(NO_SOCKETS)  # They freeze older Safaris.
    match = phone.sit("Ann").turn()

    move_to = "ip addr del 10.77.0.{}/24 dev eth0; ip addr add 10.77.0.{}/24 dev eth0".format
    evening.shell(LAPTOP, move_to(1, 9))
    host.expect("tap New address, and type 10.77.0.9:25235")
    phone.sees("New address")
    look([phone], "cut off")
    phone.tap("New address")
    address = phone.page.get_by_label("The laptop's address")
    address.fill("10.77.0.999")
    phone.tap("Connect")
    phone.sees("Type it as the laptop shows it")
    look([phone], "new address")
    address.fill("10.77.0.9")
    phone.tap("Connect")
    phone.until(lambda: not phone.read("room.lost"))
    phone.make(match, eagerly(match))
    phone.turn()

    evening.shell(LAPTOP, move_to(9, 1))
    host.expect("type 10.77.0.1:25235")
    phone.page.evaluate("sessionStorage.isSlow = true")
    phone.page.reload()
    phone.sees("Your cards are safe on this phone")
    expect(phone.page.get_by_text(OFFER)).to_have_count(0)
    look([phone], "slow reload")


def test_after_a_crash_while_loading_the_lent_seat_is_offered(evening):
    host = evening.host("durak")
    phone = evening.phone(
        host.link, script=f"sessionStorage.isSlow = 1;{NO_ENGINE_AND_NO_PATIENCE}"
    )
    phone.sees("This is taking long. You can go on waiting.")
    phone = crash(phone)
    phone.sees("This page crashed the last time.")
    phone.sees(OFFER)
    look([phone], "crashed")
    phone.tap("Try again")
    phone.sees("Sit down")


@pytest.mark.long
def test_after_a_crash_in_mid_match_the_hand_is_kept(evening):
    host = evening.host("durak", "--evening", "--seats", 2, "--bot", "greedy")
    phone = evening.phone(host.link).sit("Ann")
    head = phone.turn()["head"]
    # A crashed tab can't be driven, so this one only fails to tidy up as it goes.
    phone.page.evaluate("void (Storage.prototype.removeItem = () => {})")
    phone.page.reload()
    phone.sees("This page crashed the last time.")
    phone.sees("Your cards in this match are safe on this phone.")
    expect(phone.page.get_by_text(OFFER)).to_have_count(0)
    look([phone], "crashed with a hand")
    phone.tap("Try again")
    assert phone.turn()["head"] == head


@pytest.mark.long
def test_storage_that_is_lost_in_the_background_is_mended_by_a_reload_if_one_can_work(evening):
    host = evening.host("durak", "--bot", "greedy")
    phone = evening.phone(host.link).sit("Ann")
    head = phone.turn()["head"]

    def lose_storage():
        phone.page.evaluate(HIDE_AND_SHOW)
        phone.page.workers[0].evaluate(LOSE_STORAGE)
        phone.page.evaluate(cutting_in.STORE_SOMETHING)

    with phone.page.expect_event("load"):
        lose_storage()
    assert phone.turn()["head"] == head

    host.kill()
    lose_storage()
    phone.sees("This browser has lost touch with its storage.")
    look([phone], "storage cut off")
    phone.tap("Try again")
    assert phone.until(lambda: phone.read("match?.head")) == head


@pytest.mark.long
def test_when_the_laptop_dies_no_other_guest_is_blamed(evening):
    host = evening.host("durak", "--seats", 3, "--bot", "greedy")
    phone = evening.phone(host.link).sit("Ann").seated()
    evening.peer(THIRD, "join", "--bot", "greedy", "--delay", 3600)
    while not phone.read("match?.stage === 'move' && s.model.match.awaited.join() === '2'"):
        phone.until(lambda: phone.read("match?.legal.length || s.model.waited > 2"))
        if (match := phone.match)["legal"]:
            phone.make(match, eagerly(match))
    phone.until(lambda: phone.read("waited") > 10)
    host.kill()
    prompt = phone.page.locator(".prompt")
    expect(prompt.get_by_role("status")).to_have_text("Waiting for a link to the laptop…")
    look([phone], "laptop died")
