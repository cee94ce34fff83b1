"""Plays a short match in Firefox or WebKit, and goes through what differs between browsers.

    tests/tools/lan alone python -m tests.web.other_browsers firefox|webkit [FOLDER]

Both browsers call their makers when they start, so it runs only where there is nothing but
loopback. With a folder, it saves screenshots there. Playwright drives only its own builds of these
two, and that is why they have drivers of their own here.
"""

import glob
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support import ROOT
from tests.web.support import PATIENCE_MS, Program

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
MINI_BROWSER = next(iter(glob.glob("/usr/lib*/**/webkit2gtk-4.*/MiniBrowser")), None)
HAS_WEBKIT = MINI_BROWSER and all(map(shutil.which, ["WebKitWebDriver", "xvfb-run"]))

ESCAPE, RIGHT = "\ue00c", "\ue014"
MOVES = 3
DOUBLE_CLICK_SECONDS = 0.55


@contextmanager
def started(command, port):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet) as process:
        try:
            until(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
            yield
        finally:
            process.terminate()


@contextmanager
def firefox(scratch):
    from marionette_driver.marionette import Marionette

    (profile := scratch / "profile").mkdir(exist_ok=True)
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with started(command, 2828):
        driver = Marionette("127.0.0.1", port=2828)
        driver.start_session({"strictFileInteractability": False})
        yield Browser(
            driver,
            go=driver.navigate,
            enter=driver.switch_to_frame,
            press=lambda key: driver.actions.sequence("key", "keys").send_keys(key).perform(),
            photograph=lambda: driver.screenshot(format="binary", full=False),
        )
        driver.delete_session()


@contextmanager
def webkit(scratch):
    from selenium import webdriver
    from selenium.webdriver.remote.file_detector import UselessFileDetector

    options = webdriver.WebKitGTKOptions()
    options.binary_location = MINI_BROWSER
    options.add_argument("--automation")
    with (
        started(["WebKitWebDriver", "--port=4444"], 4444),
        webdriver.Remote("http://127.0.0.1:4444", options=options) as driver,
    ):
        driver.file_detector = UselessFileDetector()  # The files are on this machine already.
        yield Browser(
            driver,
            go=driver.get,
            enter=driver.switch_to.frame,
            press=lambda key: webdriver.ActionChains(driver).send_keys(key).perform(),
            photograph=driver.get_screenshot_as_png,
        )


class Browser:
    """The two drivers speak one protocol, under names that differ in these few places."""

    def __init__(self, driver, go, enter, press, photograph):
        self.driver, self.go, self.press, self.photograph = driver, go, press, photograph
        self._enter, self._clicked_at = enter, 0

    def find(self, selector, text=""):
        return [e for e in self.driver.find_elements("css selector", selector) if text in e.text]

    def see(self, selector, text=""):
        return until(lambda: self.find(selector, text), f"no {selector} says {text!r}")[0]

    def click(self, selector, text=""):
        time.sleep(max(0, self._clicked_at + DOUBLE_CLICK_SECONDS - time.monotonic()))
        until(lambda: self.find(selector, text)[0].click() or True, f"can't click {selector}")
        self._clicked_at = time.monotonic()

    def enter_report(self):
        self._enter(self.see("iframe.ready"))

    def leave_report(self):
        self._enter(None)


def until(condition, failure="gave up waiting"):
    """An error counts as not yet: the page may have been drawn anew between two calls."""
    deadline, last_error = time.monotonic() + PATIENCE_MS / 1000, None
    while time.monotonic() < deadline:
        try:
            if found := condition():
                return found
        except Exception as error:
            last_error = error
        time.sleep(0.05)
    raise AssertionError(failure) from last_error


def make_a_move(browser):
    """With a card wherever one can be played."""
    step = browser.see(".table.due").get_attribute("data-step")

    def has_moved():
        if not browser.find(f'.table.due[data-step="{step}"]'):
            return True
        picked = browser.find(".hand [aria-pressed=true]")
        cards = [] if picked else browser.find(".hand .playable .index")
        (cards or browser.find("[data-move]"))[0].click()
        time.sleep(0.1)
        return False

    until(has_moved, "no click made a move")


def play(browser, peer, keep):
    browser.go(peer.read_link())
    browser.click('[aria-label="Settings"]')
    browser.click("dialog .choice:nth-of-type(2) label:last-child input")
    browser.see("dialog label:has(:checked)", "Instant")
    browser.press(ESCAPE)
    until(lambda: not browser.find("dialog"))
    keep("lobby")

    browser.click("button", "Play a bot")
    browser.click("button", "Skip, and play")
    for _ in range(MOVES):
        make_a_move(browser)
    browser.see(".table.due")
    assert len(browser.find(".moves li:not(.muted)")) >= MOVES
    keep("match")
    browser.click(".sidebar button", "Resign")
    browser.click("dialog button", "Resign")
    browser.see(".ending", "every seat sealed it")
    keep("ending")

    browser.click(".ending button", "Replay")
    browser.see("iframe.ready")
    browser.press(RIGHT)
    browser.enter_report()
    browser.see("#position", "Move 1 ")
    browser.leave_report()
    keep("replay")
    browser.press(ESCAPE)
    until(lambda: not browser.find("dialog"), "Esc left the replay open")

    browser.click(".ending button", "Back to the lobby")
    browser.see(".lobby")
    names = "fair-resigned.p2pcards", "cheated-chosen-coin.p2pcards"
    files = "\n".join(str(ROOT / "protocol" / "vectors" / name) for name in names)
    browser.see("input[type=file]").send_keys(files)
    browser.see(".verdicts", "Fair")
    browser.enter_report()
    browser.see("h1", "Cheated")
    browser.leave_report()
    keep("audit")
    browser.press(ESCAPE)

    peer.kill()
    browser.see(".unlinked", "has stopped")
    keep("stopped")


def main(name, folder=None):
    if [device for _, device in socket.if_nameindex()] != ["lo"]:
        sys.exit(__doc__)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        peer = stack.enter_context(Program(scratch / "home", "--no-browser", "--name=South"))
        browser = stack.enter_context({"firefox": firefox, "webkit": webkit}[name](scratch))
        browser.driver.set_window_rect(width=1100, height=800)

        def keep(screen):
            if folder:
                time.sleep(0.5)  # For the animations.
                Path(folder, f"{name}-{screen}.png").write_bytes(browser.photograph())

        try:
            play(browser, peer, keep)
        except AssertionError:
            keep("failure")
            raise


if __name__ == "__main__":
    main(*sys.argv[1:])
