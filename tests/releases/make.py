"""Plays the matches that a new release keeps for ever: python -m tests.releases.make 2.1

It needs Linux, root and Chromium.
"""

import base64
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from p2pcards import api
from p2pcards.store.database import FILE_NAME
from p2pcards.store.home import Home
from tests.app.host import served
from tests.app.support import App, build, chromium_with
from tests.lan.conftest import ANY_INTERFACE
from tests.phones import storage
from tests.phones.support import LAPTOP, PHONES, THIRD, eagerly, evening_in, play_out
from tests.support import ROOT, p2pcards

SHORT = "-o", "deck=24"
LEAVE_FOR_NOW = """async (table) => {
  (await import(new URL("core/link.js", document.baseURI))).send("leave", { table });
}"""


class Maker:
    def __init__(self, lan, release):
        self.lan, self.release, self.audits = lan, release, {}

    def start(self, name, *arguments):
        host = {"North": LAPTOP, "East": PHONES}.get(name, THIRD)
        return self.lan.start(name, *arguments, env=ANY_INTERFACE, prefix=self.lan.on(host))

    def bot(self, name, *arguments):
        return self.start(name, *arguments, "--bot", "greedy")

    def keep_last(self, name):
        path = self.release / f"{name}.p2pcards"
        assert p2pcards("export", "--out", path, "--home", self.lan.home("North")).returncode == 0
        [self.audits[path.name]] = api.audit(path)

    def finish(self, name, *players):
        assert [player.wait() for player in players] == [0] * len(players)
        self.keep_last(name)

    def play(self, name, *table):
        self.finish(name, self.bot("North", "host", *table), self.bot("East", "join", "North"))

    def keep_home(self, name, folder):
        Home.open(self.lan.home(name)).close()  # A killed peer's last moves are still in its log.
        folder.mkdir(parents=True)
        shutil.copy(self.lan.home(name) / FILE_NAME, folder)


def between_laptops(maker):
    maker.play("durak-evening", "durak", *SHORT, "--evening", "--games", 1)
    maker.play("durak-rules-2", "durak", *SHORT, "--preset", "two", "--bots", 2, "-o", "clock=60")
    maker.play("daupun-fair", "daupun")

    node = maker.start("House", "node", "--bot", "none", *SHORT)
    maker.finish("durak-relayed", *(maker.bot(name, "join", "House") for name in ("North", "East")))
    node.kill()

    patient = "--forfeit-after", 2
    players = (
        maker.bot("North", "host", "--seats", 3, *patient),
        maker.bot("East", "join", *patient),
    )
    gone = maker.bot("South", "join", "North", "--delay", 0.2)
    gone.expect("attacks with")
    gone.kill()
    for player in players:
        player.wait()
    maker.keep_last("durak-forfeit")

    slowly = "--delay", 1
    players = maker.bot("North", "host", *SHORT, *slowly), maker.bot("East", "join", *slowly)
    players[0].expect("attacks with")
    for player in players:
        player.kill()
    maker.keep_home("North", maker.release / "host")
    maker.keep_home("East", maker.release / "guest")
    maker.keep_last("durak-unfinished")
    write_json(maker.release / "audits.json", maker.audits)


def with_a_phone(maker):
    """One match played out, and its rematch left after the phone's first move."""
    lan = maker.lan
    host = lan.host("durak", *SHORT, "--games", 2, "--bot", "greedy", "--delay", 0.5)
    phone = lan.phone(host.link).sit("South")
    first = phone.turn()["id"]
    while match := phone.until(lambda: phone.read("match?.legal.length") and phone.match):
        phone.make(match, eagerly(match))
        if match["id"] != first:
            break
    phone.page.evaluate(LEAVE_FOR_NOW, match["terms"]["id"])
    phone.until(lambda: phone.read("lobby?.interrupted.length"))
    host.kill()
    maker.keep_home("Laptop", maker.release / "phone" / "laptop")
    keep_storage(phone, host.link.strip(), maker.release / "phone")


def keep_storage(phone, link, folder):
    """The journal is kept unsealed too, for the tests that have no browser."""
    unsealed = [base64.b64encode(entry).decode() for entry in storage.journal(phone)]
    write_json(folder / "storage.json", storage.take(phone, link) | {"unsealed": unsealed})


def write_json(path, value):
    path.write_text(json.dumps(value) + "\n", encoding="utf-8")


def in_the_app(folder, scratch):
    """One match played out and exported, and another left after the first move."""
    folder.mkdir()
    with (
        sync_playwright() as playwright,
        served(build(scratch / "app")) as host,
        chromium_with(playwright, scratch / "profile") as context,
    ):
        app = App(context, host.address).come_in("West").play_a_bot()
        play_out([app])
        app.ends_fairly()
        app.back_in_the_lobby().tap("This app")
        app.saves("Export", folder / "history.zip")
        app.tap("Close")
        match = app.play_a_bot().turn()
        app.make(match, eagerly(match))
        app.turn()
        keep_storage(app, host.address, folder)


def at_a_club(maker):
    """A night of two rounds, after which one member moves to another device."""
    folder, home = maker.release / "club", maker.lan.home
    season = folder / "season"
    night = "--players", 4, "--seats", 2, "--rounds", 2, "--json", "--no-phones"
    club = maker.start("Fools", "club", *SHORT, *night)
    members = [maker.bot(name, "join", "Fools", "--wait") for name in ("Ann", "Bo", "Cy", "Di")]
    assert [each.wait() for each in (club, *members)] == [0] * 5
    maker.keep_home("Fools", folder / "home")
    shutil.copytree(maker.lan.folder / "out" / "Fools", season)

    code = re.search(r"device-\S+", p2pcards("move", "--home", home("New")).stdout)[0]
    moving = home("Ann") / "moving"
    assert p2pcards("move", "--to", code, "--out", moving, "--home", home("Ann")).returncode == 0
    assert p2pcards("move", "--from", moving, "--home", home("New")).returncode == 0
    assert p2pcards("links", "--out", season, "--home", home("New")).returncode == 0
    standings = p2pcards("standings", season, "--json", "--home", home("Nobody")).stdout
    (folder / "standings.jsonl").write_text(standings, encoding="utf-8")


def other_files(release):
    shutil.copy(ROOT / "examples" / "node" / "node.toml", release)
    report = "audit", release / "durak-evening.p2pcards", "--html", release / "report.html"
    arena = "arena", "durak", "greedy", "random", *SHORT, "--games", 2, "--out", release / "arena"
    assert [p2pcards(*command).returncode for command in (report, arena)] == [0, 0]


if __name__ == "__main__":
    (release := Path(__file__).parent / sys.argv[1]).mkdir()
    with tempfile.TemporaryDirectory() as folder:
        with evening_in(Path(folder)) as lan:
            between_laptops(maker := Maker(lan, release))
            with_a_phone(maker)
            at_a_club(maker)
        in_the_app(release / "app", Path(folder))
    other_files(release)
