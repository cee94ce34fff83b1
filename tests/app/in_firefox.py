"""Opens the app once, and uses it after a restart of Firefox, with its host stopped.

tests/tools/lan alone python -m tests.app.in_firefox firefox
"""

import socket
import sys
import tempfile
import time
from pathlib import Path

from p2pcards.server.app_site import hash_of
from tests.app.host import served
from tests.app.support import build, site
from tests.protocol.make_vectors import FOLDER
from tests.web.other_browsers import ESCAPE, firefox, make_a_move, until

FLUSHING_SECONDS = 7
HAS_ENDED = 'return Boolean(document.querySelector(".ending"))'


def close_dialog(browser):
    browser.press(ESCAPE)
    until(lambda: not browser.find("dialog"))


def visit(browser, address):
    browser.go(address)
    browser.see(".welcome input").send_keys("Ann")
    browser.click("button", "Come in")
    browser.click('[aria-label="Settings"]')
    browser.click("dialog label", "Instant")
    browser.see("dialog label:has(:checked)", "Instant")
    # Firefox is then killed. To be no crash, the page must have ended, and its storage be written.
    browser.go("about:blank")
    time.sleep(FLUSHING_SECONDS)


def use(browser, address):
    browser.go(address)
    browser.click("button", "This app")
    shown = until(lambda: browser.find(".hash")[0].get_property("textContent"), "no hash")
    assert shown == hash_of(site())
    close_dialog(browser)

    browser.click("button", "Play a bot")
    browser.click("button", "Skip, and play")
    make_a_move(browser)
    browser.go(address)  # Marionette's own reload would bypass the service worker.
    while browser.see(".table.due, .ending") and not browser.driver.execute_script(HAS_ENDED):
        make_a_move(browser)
    browser.see(".ending", "every seat sealed it")
    browser.click(".ending button", "Review")
    browser.see(".shares", "The deal")
    close_dialog(browser)

    browser.click(".ending button", "Back to the lobby")
    browser.see(".lobby")
    browser.see("input[type=file]").send_keys(str(FOLDER / "cheated-chosen-coin.p2pcards"))
    browser.enter_report()
    browser.see("h1", "Cheated")


def in_a_new_firefox(scratch, act, address):
    with firefox(scratch) as browser:
        browser.driver.set_window_rect(width=500, height=850)
        try:
            act(browser, address)
        except AssertionError:
            print("The page says:", browser.see("body").text[-600:], file=sys.stderr)
            raise


def main():
    if [device for _, device in socket.if_nameindex()] != ["lo"]:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        build(scratch / "www" / "cards")
        with served(scratch / "www") as host:
            in_a_new_firefox(scratch, visit, address := f"{host.address}cards/")
        in_a_new_firefox(scratch, use, address)


if __name__ == "__main__":
    main()
