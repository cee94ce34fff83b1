"""Five play an evening on a LAN that splits, loses its host and restarts, and no match is lost."""

import json
import random
import re

import pytest

from p2pcards.browser.journal import JournalledDatabase
from p2pcards.persistence.storage import past_evenings
from p2pcards.store.home import Home
from tests.lan.conftest import ANY_INTERFACE
from tests.phones import storage
from tests.phones.support import LAPTOP, PHONES
from tests.support import p2pcards

HOSTS = {"North": LAPTOP, "Ann": PHONES, "East": 3, "South": 4, "West": 5}
EVERYBODY = tuple(HOSTS)


def last_score_in(output):
    table = output.rpartition("\nTonight")[2]
    rows = re.findall(r"(?m)^(\w+) +(\d+) +(\d+) +(\d+)$", table)
    return {name: tuple(map(int, counts)) for name, *counts in rows}


def by_name(rows, columns=("deals", "losses", "forfeits")):
    return {row["name"]: tuple(row[each] for each in columns) for row in rows}


class Players:
    """Ann has a phone, and the others a terminal each. The test keeps its own list of matches."""

    def __init__(self, lan):
        self.lan, self.terminals, self.phone, self.matches = lan, {}, None, []

    def start(self, name, *arguments):
        prefix = self.lan.on(HOSTS[name])
        process = self.lan.start_at_terminal(name, *arguments, env=ANY_INTERFACE, prefix=prefix)
        self.terminals[name] = process
        return process

    def among(self, names):
        return [self.terminals[name] for name in names if name != "Ann"]

    def ask_for_a_match(self, names):
        for terminal in self.among(names):
            terminal.expect("Again?")
            terminal.type("yes")
        if "Ann" in names:
            self.phone.tap("Next match")

    def play(self, names, loser):
        for terminal in self.among(names):
            seated = terminal.expect(", with ").partition(", with ")[2]
            assert sorted(re.findall(r"[A-Z]\w+", seated)) == sorted(names)
            terminal.expect("Match code")
        if "Ann" in names:
            self.phone.until(lambda: self.phone.read("match?.hand.length && !s.model.match.ending"))
        if loser == "Ann":
            self.phone.resign()
        else:
            self.terminals[loser].type("resign")
            self.terminals[loser].expect("Type yes to confirm")
            self.terminals[loser].type("yes")
        for terminal in self.among(names):
            terminal.expect("Fair: every proof checked")
        if "Ann" in names:
            self.phone.ends_fairly()
        self.matches.append((names, loser))

    def score(self, matches=None):
        matches = self.matches if matches is None else matches
        return {
            name: (
                sum(name in seats for seats, _ in matches),
                sum(name == by for _, by in matches),
                0,
            )
            for name in EVERYBODY
        }

    def all_see(self, score, names=EVERYBODY):
        for terminal in self.among(names):
            terminal.until(lambda output: last_score_in(output) == score)
        if "Ann" in names:
            self.phone.until(lambda: self.score_on_the_phone() == score)

    def score_on_the_phone(self):
        rows = self.phone.page.locator("table.score:visible tbody tr").all_inner_texts()
        return {name: tuple(map(int, rest[-3:])) for name, *rest in map(str.split, rows)}

    def until_all_sit_with_the_phone(self):
        script = "evening?.people.filter(each => each.status != 'away').length"
        self.phone.until(lambda: self.phone.read(script) == len(EVERYBODY))


@pytest.mark.long
@pytest.mark.hosts(5)
def test_every_score_is_that_of_the_standings_after_a_split_a_dead_host_and_restarts(evening):
    players = Players(evening)
    north = players.start("North", "host", "durak", "--evening", "--seats", 5, "--phones")
    link = north.expect("http://")
    for name in ("East", "South", "West"):
        players.start(name, "join")
    players.phone = phone = evening.phone(link).sit("Ann").seated()
    players.play(EVERYBODY, loser="Ann")
    players.all_see(players.score())

    near, far = ("North", "Ann"), ("East", "South", "West")
    for one in near:
        for other in far:
            evening.tool("cut", HOSTS[one], HOSTS[other])
    for side in (near, far):
        players.ask_for_a_match(side)
    players.play(far, loser="South")
    players.play(near, loser="North")
    first, of_the_far, of_the_near = players.matches
    players.all_see(players.score([first, of_the_far]), far)
    players.all_see(players.score([first, of_the_near]), near)
    evening.tool("heal")
    players.all_see(players.score())
    players.until_all_sit_with_the_phone()

    north.kill()
    without_north = EVERYBODY[1:]
    players.ask_for_a_match(without_north)
    players.play(without_north, loser="West")
    players.all_see(players.score(), without_north)

    for terminal in players.among(far):
        terminal.kill()
    order = random.Random(2).sample(list(players.terminals), k=4)  # The stalest home is first.
    for name in order:
        players.start(name, "resume").expect("Tonight")
    players.all_see(players.score())
    players.until_all_sit_with_the_phone()
    players.ask_for_a_match(EVERYBODY)
    players.play(EVERYBODY, loser="East")

    lines = p2pcards("standings", "--json", *evening.folder.glob("out/*")).stdout.splitlines()
    standings = by_name(map(json.loads, lines), ("played", "lost", "forfeited"))
    assert standings == players.score()
    players.all_see(standings)
    for name in players.terminals:
        past = json.loads(p2pcards("history", "--json", "--home", evening.home(name)).stdout)
        assert [(each["deals"], by_name(each["score"])) for each in past["evenings"]] == [
            (len(players.matches), standings)
        ]
    with Home(JournalledDatabase(storage.journal(phone))) as home:
        [(kept, _)] = past_evenings(home)
    assert {row.name: (row.matches, row.losses, row.forfeits) for row in kept.score} == standings
