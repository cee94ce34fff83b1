"""A laptop on one host of a namespace LAN, and phones in a Chromium on another.

Loopback would count as a secure origin, and hide all that plain HTTP lacks.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import Error, expect, sync_playwright

from tests.lan.conftest import ANY_INTERFACE, Lan
from tests.web.support import CHROMIUM, OWN_PACE, PATIENCE_MS, QUIET, SKIP_LESSONS, preferring

LAPTOP, PHONES, THIRD = 1, 2, 3
CAN_RUN = sys.platform == "linux" and os.geteuid() == 0 and shutil.which("ip") and CHROMIUM
A_FAULT = "Traceback|fault in the program"
A_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
NO_WEBASSEMBLY = "--js-flags=--wasm-max-mem-pages=1"
"""As on a phone that has no memory to spare."""

eagerly = preferring("beat", "attack", "pass", "take")


class Evening(Lan):
    def __init__(self, folder, playwright):
        super().__init__(folder)
        self._playwright, self._browsers, self.phones = playwright, {}, []

    def browser(self, host, *flags):
        if (host, flags) not in self._browsers:
            script = self.folder / f"chromium-{host}"
            script.write_text(
                f'#!/bin/sh\nexec {shlex.join([*map(str, self.on(host)), CHROMIUM])} "$@"'
            )
            script.chmod(0o755)
            launch = self._playwright.chromium.launch
            self._browsers[host, flags] = launch(executable_path=script, args=[*QUIET, *flags])
        return self._browsers[host, flags]

    def host(self, *arguments, name="Laptop"):
        """`host --phones`. The process gets its `link`."""
        process = self.laptop("host", *arguments, "--phones", name=name)
        process.link = process.expect("http://")
        return process

    def laptop(self, *arguments, name="Laptop"):
        return self.start(name, *arguments, env=ANY_INTERFACE, prefix=self.on(LAPTOP))

    def laptop_page(self, host=LAPTOP, name="Laptop", script=None, **device):
        """`p2pcards` itself, and a browser beside it."""
        own = ["--no-browser", "--name", name, "--home", self.home(name)]
        process = self.run(*self.on(host), *self.command, *own, env=ANY_INTERFACE)
        link = re.search(r"http://\S+", process.expect("http://"))[0]
        return process, self._open(self.browser(host), link, script, device)

    def phone(self, link, *flags, script=None, **device):
        return self._open(self.browser(PHONES, *flags), link, script, A_PHONE | device)

    def _open(self, browser, link, script, device):
        context = browser.new_context(**{"reduced_motion": "reduce"} | device)
        if script:
            context.add_init_script(script)
        self.phones.append(phone := Phone(context, link))
        return phone

    def listening(self, host):
        return subprocess.check_output([*map(str, self.on(host)), "ss", "-ltnH"], text=True)

    def keep(self, *phones):
        """Their transcripts go beside the laptop's, for `assert_all_fair`."""
        for number, phone in enumerate(phones):
            phone.ends_fairly()
            phone.save_transcript(self.folder / "out" / f"phone {number}" / "saved.p2pcards")

    def close_browsers(self):
        for browser in self._browsers.values():
            browser.close()


@contextmanager
def evening_in(folder, hosts=3):
    with sync_playwright() as playwright, Evening(folder, playwright) as evening:
        evening.tool("up", hosts)
        try:
            yield evening
        finally:
            evening.close_browsers()
            evening.tool("down")


class Phone:
    """Somebody at a page, who only ever taps."""

    def __init__(self, context, link):
        self.context, self.link, self.page = context, link, context.new_page()
        self.faults, self.sent, self.received = [], [], []
        page = self.page
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note)
        page.on("websocket", self._listen)
        page.add_init_script(OWN_PACE + SKIP_LESSONS)
        page.goto(link)

    def _note(self, message):
        if "Content Security Policy" in message.text or "engine stopped" in message.text:
            self.faults.append(message.text)

    def _listen(self, socket):
        socket.on("framesent", lambda frame: self.sent.append(frame))
        socket.on("framereceived", lambda frame: self.received.append(frame))

    def second_tab(self):
        return Phone(self.context, self.link)

    def read(self, part):
        # The benchmarks also drive earlier commits, whose pages call the model `picture`.
        state = "import(new URL('core/state.js', document.baseURI))"
        return self.page.evaluate(f"{state}.then(s => (s.model ?? s.picture).{part})")

    @property
    def match(self):
        return self.read("match")

    def until(self, condition):
        for _ in range(PATIENCE_MS // 40):
            try:
                if found := condition():
                    return found
            except Error as error:
                if "navigation" not in error.message:  # A tap may have reloaded the page.
                    raise
            self.page.wait_for_timeout(40)
        raise AssertionError(f"gave up waiting; the page says: {self.page.inner_text('body')}")

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def tap(self, name):
        self.press(self.button(name))

    def press(self, element):
        element.tap() if self.page.evaluate("navigator.maxTouchPoints") else element.click()

    def sit(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.tap("Sit down")
        return self

    def seated(self):
        self.until(lambda: self.read("room?.seat") is not None or self.read("match?.id"))
        return self

    def dealt_in(self):
        """Wait for the cards: a match that ends before them counts for nobody."""
        self.until(lambda: self.read("match?.stage === 'move' && !s.model.match.ending"))
        return self

    def turn(self):
        """Waits for our move. None if the match ends first."""
        self.until(lambda: self.read("match?.legal.length") or self.read("match?.ending"))
        match = self.match
        return None if match["ending"] else match

    def begin(self, match, move):
        """Tap the move's cards, and then its button unless the cards alone played it."""
        table = self.page.locator(f'.table.due[data-step="{match["step"]}"]')
        expect(table).to_be_visible()
        own = {*match["hand"], *match["table"].get("reserves", [[]] * 8)[match["seat"]]}
        cards = [card for card in (*move["cards"], *move["others"]) if card in own]
        for card in cards:
            self.press(self.page.locator(f'button[data-card="{card}"] .index').first)
        if not cards or self.page.locator("[aria-pressed=true]").count():
            self.press(self.page.locator(f'[data-move="{move["notation"]}"]'))

    def make(self, match, move):
        self.begin(match, move)
        self.until(lambda: self.read("match.head") != match["head"])

    def resign(self):
        drawer = self.page.locator("header.bar [aria-expanded=false]")
        if drawer.is_visible():
            self.press(drawer)
        self.tap("Resign")
        self.press(self.page.get_by_role("dialog").get_by_role("button", name="Resign"))

    def ends_fairly(self):
        self.sees("Fair: every proof checked")

    def save_transcript(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with self.page.expect_download() as download:
            self.press(self.page.get_by_role("link", name="Save the transcript").first)
        download.value.save_as(path)
        return path


def play_out(phones, choose=eagerly, after_move=lambda phone: None):
    while not all(phone.read("match?.ending") for phone in phones):

        def movers():
            return [p for p in phones if p.read("match?.legal.length && !s.model.match.ending")]

        phones[0].until(lambda: movers() or all(p.read("match?.ending") for p in phones))
        for phone in movers():
            match = phone.match
            if match["legal"] and not match["ending"]:
                phone.make(match, choose(match))
                after_move(phone)
