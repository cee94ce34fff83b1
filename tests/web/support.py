"""Real peer processes, real Chromium, and a player who only ever clicks."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from p2pcards.translator import SUIT_SIGNS
from tests.support import COMMAND, ROOT

# The headless shell is Chromium without its own windows, and takes a third less time.
_NAMES = "chromium-headless-shell", "chromium", "chromium-browser"
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PATIENCE_MS = 60_000

CHEAT = [
    sys.executable,
    "-c",
    f"import runpy; cheat = runpy.run_path({str(ROOT / 'examples' / 'cheat.py')!r}); "
    "cheat['Seat'].act_automatically = cheat['stacked_shuffle']; "
    "from p2pcards.__main__ import main; main()",
]
"""The p2pcards command, but it stacks the deck."""

IMPATIENT = [
    sys.executable,
    "-c",
    "from p2pcards.table.play import absences; "
    "absences.NO_LINK_SECONDS = absences.HOLDOUT_SECONDS = 1; "
    "from p2pcards.__main__ import main; main()",
]
"""The p2pcards command, but it waits only a second for a player who is gone or won't agree."""

OWN_PACE = """{
  let now = 0;
  window.msBetweenInputs = 1000;
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (now += window.msBetweenInputs), true);
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
}"""
"""A virtual clock for inputs. By the real one, a test's clicks would pass for double clicks."""

SKIP_LESSONS = """new MutationObserver(() => {
  if (!window.isNewcomer) document.querySelector(".first-lesson[open] .skip")?.click();
}).observe(document, { subtree: true, childList: true });"""
"""Each test's home is new, so its player would be offered a first lesson."""

expect.set_options(timeout=PATIENCE_MS)


def unique(name):
    """Other tests' tables are on the same loopback."""
    return f"{name}-{secrets.token_hex(3)}"


def look(screens, name):
    """With SHOTS set to a folder, save each screen there for a person to look at."""
    for number, screen in enumerate(screens if "SHOTS" in os.environ else ()):
        screen.page.screenshot(path=Path(os.environ["SHOTS"], f"{name}-{number}.png"))


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


class Program:
    """One p2pcards process, with a home of its own."""

    def __init__(self, home, *arguments, command=COMMAND, env=None):
        self._errors = home.with_suffix(".errors")
        where = ["--home", str(home), "--interface", "127.0.0.1", "--port", "0"]
        with self._errors.open("a") as errors:
            self._process = subprocess.Popen(
                [*command, *arguments, *where],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE if "--no-browser" in arguments else subprocess.DEVNULL,
                stderr=errors,
                encoding="utf-8",
                env=os.environ | (env or {}),
            )

    def read_link(self):
        found = re.search(r"http://\S+", self._process.stdout.readline())
        assert found, self._errors.read_text()
        return found[0]

    def kill(self):
        self._process.kill()
        self._process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._process.terminate()
        try:
            self._process.communicate(timeout=30)
        finally:
            self.kill()
        assert "Traceback" not in self._errors.read_text(), self._errors.read_text()


class Player:
    """Somebody at a page. It keeps every message that the page gets, and every complaint."""

    def __init__(self, context, link):
        self.link, self.page = link, context.new_page()
        self.messages, self.complaints, self.view_model = [], [], {}
        page = self.page
        page.set_default_timeout(PATIENCE_MS)
        page.on("websocket", lambda socket: socket.on("framereceived", self._hear))
        page.on("pageerror", lambda error: self.complaints.append(error.stack))
        page.on("console", lambda m: m.type == "error" and self.complaints.append(m.text))
        page.add_init_script(OWN_PACE + SKIP_LESSONS)
        page.goto(link)

    def _hear(self, frame):
        self.messages.append(message := json.loads(frame))
        self.view_model |= message

    @property
    def match(self):
        return self.view_model.get("match")

    def until(self, condition):
        for _ in range(PATIENCE_MS // 10):
            if found := condition():
                return found
            self.page.wait_for_timeout(10)
        raise AssertionError(f"gave up waiting; the page says: {self.page.inner_text('body')}")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def set(self, *labels):
        """Choose these radio buttons and switches in the settings."""
        self.button("Settings").click()
        for label in labels:
            control = self.page.get_by_role("dialog").get_by_label(re.compile(f"^{label}"))
            control.click()
        self.button("Close").click()

    def play_a_bot(self, game):
        self.button("Play a bot", self.page.get_by_role("article", name=game)).click()

    def open_table(self, game, *choices, **options):
        page = self.page
        self.button("Open a table", page.get_by_role("article", name=game)).click()
        for label in choices:
            page.get_by_role("dialog").get_by_label(re.compile(f"^{label}")).check()
        if options:
            page.get_by_text("House rules", exact=True).click()
        for name, value in options.items():
            page.locator(f"select[name={name}]").select_option(str(value))
        self.button("Open the table").click()

    def table_of(self, host):
        return self.page.locator(".tables li", has_text=host)

    def card(self, card):
        """Its corner, which is all that shows of a fanned card."""
        return self.page.locator(f'button[data-card="{card}"] .index').first

    def turn(self):
        """Waits until the page offers our move. None if the match ends first."""
        self.until(lambda: self.match and (self.match["legal"] or self.match["ending"]))
        if self.match["ending"]:
            return None
        expect(self.page.locator(f'.table.due[data-step="{self.match["step"]}"]')).to_be_visible()
        return self.match

    def make(self, move):
        """Click the move's cards, and then its button unless the cards alone played it."""
        match, step = self.match, self.match["step"]
        own = {*match["hand"], *match["table"].get("reserves", [[]] * 8)[match["seat"]]}
        cards = [card for card in (*move["cards"], *move["others"]) if card in own]
        for card in cards:
            self.card(card).click()
        if not cards or self.page.locator("[aria-pressed=true]").count():
            self.page.locator(f'[data-move="{move["notation"]}"]').click()
        self.until(lambda: self.match["step"] > step)
        assert self.moves()[len(self.moves(match))]["verb"] == move["verb"]

    def moves(self, match=None):
        return [event["move"] for event in (match or self.match)["log"] if event["move"]]

    def resign(self):
        self.button("Resign").click()
        self.button("Resign", self.page.get_by_role("dialog")).click()


def cards_named_in(message):
    text = json.dumps(message, ensure_ascii=False)
    for suit, sign in SUIT_SIGNS.items():
        text = text.replace(sign, suit)
    return set(re.findall(r"\b(?:10|[2-9JQKA])[SHDC]\b", text))


def preferring(*verbs):
    """Chooses the first legal move with the earliest of these verbs."""

    def choose(match):
        return next(move for verb in verbs for move in match["legal"] if move["verb"] == verb)

    return choose


def strong_field(match):
    """Daupun, played for a showdown."""
    legal = {move["notation"]: move for move in match["legal"]}
    weakest = f"discard {match['hand'][0]}"
    for wanted in ("accept", "stay", weakest, "leave"):
        if wanted in legal:
            return legal[wanted]
    return preferring("play")(match)
