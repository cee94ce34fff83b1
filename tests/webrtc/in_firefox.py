"""The app's match at a laptop's table, in Firefox: python -m tests.webrtc.in_firefox firefox LINK

Run it on the phones' host of a namespace LAN, since Firefox calls its maker when it starts.
"""

import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.phones.support import PHONES
from tests.web.other_browsers import firefox, make_a_move
from tests.webrtc.support import ADDRESS, SITE


def play(browser, link):
    browser.driver.delete_session()
    browser.driver.start_session({"acceptInsecureCerts": True})
    browser.go(ADDRESS)
    browser.see(".welcome input").send_keys("Ann")
    browser.click("button", "Come in")
    browser.see(".join-a-table")
    subprocess.run(["ip", "route", "replace", f"10.77.0.{SITE}", "dev", "void"], check=True)
    # Firefox finds its own address by the default route. This one leads nowhere.
    own = f"10.77.0.{PHONES}"
    subprocess.run(["ip", "route", "add", "default", "dev", "void", "src", own], check=True)
    browser.click(".join-a-table")
    browser.see(".pasting input").send_keys(link)
    browser.click(".pasting button")
    browser.click("button", "Sit down")
    make_a_move(browser)
    browser.go("about:blank")  # The driver's own reload would bypass the service worker.
    browser.go(ADDRESS)
    while browser.see(".table.due, .ending") and not browser.find(".ending"):
        make_a_move(browser)
    browser.see(".ending", "every seat sealed it")


def main(name, link):
    if "void" not in [device for _, device in socket.if_nameindex()]:
        sys.exit(__doc__)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        firefox(Path(scratch)) as browser,
    ):
        browser.driver.set_window_rect(width=500, height=850)
        try:
            play(browser, link)
        except AssertionError:
            print("The page says:", browser.see("body").text[-600:], file=sys.stderr)
            raise


if __name__ == "__main__":
    main(*sys.argv[1:])
