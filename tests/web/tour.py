"""Photographs every screen, at 1280 and 360 px, in both languages.

    python -m tests.web.tour FOLDER [STOP...]

It expects no other tables on this machine. It fails if a page scrolls sideways or logs an error.
The rest is for eyes to judge. The manual shows `lobby`, `durak` and `daupun-scoring`.
"""

import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import expect

from tests import plugins
from tests.support import ROOT
from tests.web.past import drop, fill_home
from tests.web.support import (
    CHEAT,
    COMMAND,
    Player,
    Program,
    chromium,
    preferring,
    strong_field,
)

SIZES = [(360, 740), (1280, 800)]
FRIENDS = ["West", "North-west", "North", "North-east", "East"]


class Tour:
    def __init__(self, browser, out, stack):
        self.out, self.stack, self.context = out, stack, browser.new_context()
        self.scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))

    def arrive(self, *arguments, env=None):
        program = Program(self.scratch / "own", "--no-browser", *arguments, env=env)
        self.player = Player(self.context, self.stack.enter_context(program).read_link())
        self.stack.callback(self.context.close)
        return self.player

    def friend(self, name, *arguments, command=COMMAND):
        arguments = *arguments, "--name", name, "--bot", "normal"
        return self.stack.enter_context(Program(self.scratch / name, *arguments, command=command))

    def photograph(self, name, in_each_language=lambda: None):
        page = self.player.page
        expect(page.locator("header.bar")).to_be_visible()
        for language in ("ru", "en"):
            page.evaluate(
                "async language => (await import('./core/link.js')).configure({language})", language
            )
            expect(page.locator("html")).to_have_attribute("lang", language)
            if page.locator("iframe").count():
                expect(
                    page.frame_locator("iframe").locator(f"html[lang={language}] h1")
                ).to_be_visible()
            in_each_language()
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                page.mouse.move(0, 0)
                page.wait_for_timeout(200)
                path = self.out / f"{name}-{language}-{width}.png"
                page.screenshot(path=path, animations="disabled")
                assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        assert not self.player.complaints, self.player.complaints

    def photograph_dialog(self, name, opener):
        opener.click()
        expect(self.player.page.get_by_role("dialog")).to_be_visible()
        self.photograph(name)
        self.player.button("Close").click()


def seated(player):
    room = player.view_model.get("room")
    return room and len(room["table"]["players"])


def lobby(tour):
    player = tour.arrive()
    page = player.page
    tour.photograph("welcome")
    page.get_by_label("Your name").fill("South")
    player.button("Come in").click()
    tour.photograph("lobby-empty")
    tour.photograph_dialog("settings", player.button("Settings"))
    tour.photograph_dialog("rules", player.button("Rules").last)
    player.button("Open a table").first.click()
    tour.photograph("setup")
    page.get_by_text("House rules").click()
    page.locator("select[name=deck]").select_option("24")
    tour.photograph("setup-options")
    player.button("Close").click()
    tour.friend("North", "host", "durak", "--seats=4", "-ovariant=perevodnoy", "-ospectators=yes")
    tour.friend("East", "host", "daupun", "--preset=long")
    player.play_a_bot("Durak")
    player.turn()
    player.button("Leave the table").click()
    tour.photograph("leaving")
    player.button("Come back later").click()
    expect(page.locator(".tables li")).to_have_count(2)
    tour.photograph("lobby")
    player.button("Join", player.table_of("North")).click()
    tour.photograph("room-guest")


def looking_back(tour):
    fill_home(tour.scratch / "own")
    player = tour.arrive("--name", "South")
    page = player.page
    player.button("Past matches").click()
    expect(page.locator(".past .score")).to_be_visible()
    tour.photograph("history-scores")
    player.button("Replay").first.click()
    tour.photograph("replay-daupun", page.frame_locator("iframe").locator("#last").click)
    drop(page, page.locator("iframe"), *sorted(ROOT.glob("protocol/vectors/*-wrong-*.p2pcards")))
    expect(page.locator(".verdicts")).to_be_visible()
    tour.photograph("audit")


def six_seats(tour):
    player = tour.arrive("--name", "South")
    page = player.page
    player.open_table("Durak", "Perevodnoy", "6", deck=52)
    for count, name in enumerate(FRIENDS, start=2):
        if count == 5:
            tour.photograph("room")
        if count == 6:
            page.clock.install()
            page.clock.pause_at(time.time() + 5)
        tour.friend(name, "join", "South")
        player.until(lambda n=count: player.match or seated(player) == n)
    player.until(lambda: player.match and player.match["stage"] == "move")
    page.clock.run_for(1000)
    tour.photograph("shuffle")
    page.clock.resume()
    fullest = 0
    while (match := player.turn()) and match["table"]["stock"]:
        size = len(match["table"]["bout"])
        if size > fullest and any(move["cards"] for move in match["legal"]):
            fullest = size
            tour.photograph("durak-six")
        player.make(preferring("beat", "attack", "pass", "take")(match))
    tour.photograph_dialog("fairness", page.locator(".badge"))
    page.get_by_label("Say something").fill("Who is the durak tonight?")
    player.button("Send").click()
    player.resign()
    expect(page.locator(".ending .good").first).to_be_visible()
    tour.photograph("ending")
    player.button("Replay").click()
    expect(page.frame_locator("iframe").locator("h1")).to_be_visible()
    tour.photograph("replay")
    player.button("Close").click()
    player.button("Leave the table").last.click()
    player.button("Close it for everybody").click()
    tour.photograph_dialog("history", player.button("Past matches"))


def four_friends(tour):
    """Four friends, until a bout looks well."""
    player = tour.arrive("--name", "South")
    player.open_table("Durak", "4", dealer=2, lead="after-dealer")
    for count, name in enumerate(["West", "North", "East"], start=2):
        tour.friend(name, "join", "South")
        player.until(lambda n=count: player.match or seated(player) == n)
    player.page.get_by_label("Say something").fill("Good luck, everyone!")
    player.button("Send").click()
    player.page.evaluate("document.activeElement.blur()")
    fullest = 0
    while (match := player.turn()) and match["table"]["stock"] > 1:
        table = match["table"]
        size = len(table["bout"]) + (table["defender"] == 0)
        if size > fullest and any(m["cards"] for m in match["legal"]):
            fullest = size
            tour.photograph("durak")
        player.make(preferring("beat", "attack", "pass", "take")(match))


def between_matches(tour):
    player = tour.arrive("--name", "South")
    page = player.page
    player.open_table("Durak", "3", clock=60)
    for count, name in enumerate(["West", "North"], start=2):
        tour.friend(name, "join", "South")
        player.until(lambda n=count: player.match or seated(player) == n)
    player.turn()
    tour.photograph("clock")
    player.resign()
    expect(page.locator(".ending .good").first).to_be_visible()
    tour.photograph("between")
    player.button("Change the table").click()
    tour.photograph("change-table")
    player.button("Change the rules").click()
    tour.photograph("change-rules")
    while page.get_by_role("dialog").count():
        page.keyboard.press("Escape")
    player.button("Leave the table").last.click()
    tour.photograph("handing-over")
    player.button("Close it for everybody").click()
    tour.photograph_dialog("history-evenings", player.button("Past matches"))


def twenty_cards(tour):
    player = tour.arrive("--name", "South")
    player.set("Instant", "Four-colour")
    player.open_table("Durak", "Perevodnoy", deck=52)
    player.button("Pig").click()
    asked = False
    while len((match := player.turn())["hand"]) < 20:
        covers = {move["others"][0] for move in match["legal"] if move["verb"] == "beat"}
        both = [
            m["cards"][0]
            for m in match["legal"]
            if m["verb"] == "transfer" and m["cards"][0] in covers
        ]
        if both and not asked:
            asked = True
            player.card(both[0]).click()
            tour.photograph("beat-or-transfer")
            player.button("Put them back").click()
        player.make(preferring("take", "pass", "attack")(match))
    tour.photograph("durak-twenty")


def daupun(tour):
    player = tour.arrive("--name", "South")
    player.set("Instant")
    player.open_table("Daupun", "Long game", cantros=3)
    player.button("Pig").click()
    wanted = {"daupun-field", "daupun-exchange", "daupun-tricks"}
    while True:
        match = player.turn()
        table = match["table"]
        tricks, reserve = len(table["tricks"]), table["reserves"][0]
        exchanges = [move for move in match["legal"] if move["verb"] == "exchange"]
        if "daupun-field" in wanted and reserve and not tricks and table["phase"] == "discard":
            wanted.remove("daupun-field")
            tour.photograph("daupun-field")
        if "daupun-exchange" in wanted and exchanges:
            wanted.remove("daupun-exchange")
            for card in (*exchanges[0]["cards"], *exchanges[0]["others"]):
                player.card(card).click()
            tour.photograph("daupun-exchange")
            player.button("Put them back").click()
        if "daupun-tricks" in wanted and tricks == 2:
            wanted.remove("daupun-tricks")
            tour.photograph("daupun-tricks")
        untouched = wanted and table["phase"] == "discard" and not reserve
        player.make((preferring("accept", "discard") if untouched else strong_field)(match))
        if tricks == 4:
            expect(player.button("Continue")).to_be_visible()
            if not wanted:
                return tour.photograph("daupun-scoring")
            player.button("Continue").click()


def plugin(tour):
    plugins.install(tour.scratch / "site")
    player = tour.arrive("--name", "South", env=plugins.environment(tour.scratch / "site"))
    player.set("Instant")
    player.play_a_bot("Misère")
    while not (match := player.turn())["table"]["trick"] and len(match["hand"]) > 1:
        player.make(match["legal"][0])
    tour.photograph("plugin")


def trouble(tour):
    player = tour.arrive("--name", "South")
    player.open_table("Durak")
    tour.friend("East", "join", "South", command=CHEAT)
    expect(player.page.locator(".ending")).to_be_visible()
    tour.photograph("cheat")
    expect(player.page.get_by_text("has left").first).to_be_visible()
    player.button("Leave the table").last.click()
    host = tour.friend("North", "host", "durak", "-ospectators=yes", "--delay=2")
    player.button("Watch", player.table_of("North")).click()
    tour.friend("West", "join", "North", "--delay=2")
    player.until(lambda: player.match and len(player.moves()) > 1)
    host.kill()
    expect(player.page.get_by_text("No link to North")).to_be_visible()
    tour.photograph("watching-disconnected")


STOPS = [
    lobby, looking_back, six_seats, four_friends, between_matches, twenty_cards, daupun, plugin,
    trouble,
]  # fmt: skip

if __name__ == "__main__":
    folder, *names = sys.argv[1:] or sys.exit(__doc__)
    with chromium() as browser:
        for stop in STOPS:
            if not names or stop.__name__ in names:
                with ExitStack() as stack:
                    stop(Tour(browser, Path(folder), stack))
