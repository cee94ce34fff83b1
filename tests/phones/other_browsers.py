"""A phone's match in Firefox or WebKit: python -m tests.phones.other_browsers NAME LINK

Run it on a host of a namespace LAN, since both browsers call their makers when they start.
"""

import socket
import sys
import tempfile
from pathlib import Path

from tests.web.other_browsers import firefox, make_a_move, webkit


def play(browser, link):
    browser.go(link)
    assert browser.driver.execute_script("return isSecureContext") is False
    browser.see(".offer h2", "Durak")
    browser.see(".sitting input").send_keys("Ann")
    browser.click("button", "Sit down")
    make_a_move(browser)
    browser.driver.refresh()
    while browser.see(".table.due, .ending") and not browser.find(".ending"):
        make_a_move(browser)
    browser.see(".ending", "every seat sealed it")
    browser.click(".ending button", "Replay")
    browser.enter_report()
    browser.see("h1", "Fair")


def main(name, link):
    if "void" not in [device for _, device in socket.if_nameindex()]:
        sys.exit(__doc__)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        {"firefox": firefox, "webkit": webkit}[name](Path(scratch)) as browser,
    ):
        browser.driver.set_window_rect(width=500, height=850)
        try:
            play(browser, link)
        except AssertionError:
            print("The page says:", browser.see("body").text[-600:], file=sys.stderr)
            raise


if __name__ == "__main__":
    main(*sys.argv[1:])
