"""People at pages, who leave, resign, give up and crash: python -m tests.peer.screens 500

They see only their view model, and act only by its commands. Once the faults stop, every screen
must move on, or truly say why not. Then everybody takes a way out that their screen offers, and
nothing may be left unfinished.
"""

import json
from collections import Counter
from contextlib import suppress

import trio

from p2pcards.audit.history import past_matches
from p2pcards.audit.verdict import judge
from p2pcards.errors import P2PCardsError
from p2pcards.net.tasks import background
from p2pcards.page.commands.decoder import read_command
from p2pcards.page.view_models.app_model import translator, view_model
from p2pcards.page.view_models.shapes import json_values
from p2pcards.server.laptop import open_laptop
from p2pcards.store.home import Home
from p2pcards.table import Terms
from tests.peer.simulation.faults import Run, Storm, main, run_seeded
from tests.table import NAMES

QUIET_SECONDS = 100
"""Longer than any wait after which a peer gives up."""


class Person:
    def __init__(self, storm, name):
        self.storm, self.name, self.rng = storm, name, storm.rng
        self.disk = storm.disks[name]
        self.laptop = None
        self.switch = trio.CancelScope()
        self.is_away = False
        self.way_out = None

    @property
    def home(self):
        return Home(self.disk)

    def look(self):
        return json_values(view_model(self.laptop, translator(self.laptop, "en")))

    async def command(self, do, **details):
        self.storm.count[do + " for good" * (details.get("how") == "give up")] += 1
        with suppress(P2PCardsError):
            await read_command(json.dumps({"do": do, **details})).carry_out(self.laptop)

    async def live(self):
        while True:
            async with Run(self.storm, self.name).peer() as peer:
                with trio.CancelScope() as self.switch:
                    async with open_laptop(peer) as self.laptop:
                        await self.use_the_page()
            self.laptop = None
            self.is_away = self.storm.is_raging and self.rng.random() < 0.2
            await trio.sleep(self.rng.choice([0.1, 1, 5, 20, 70]))
            while self.is_away:
                await trio.sleep(5)

    async def use_the_page(self):
        await self.command("configure", changes={"pace": "brisk"})
        while True:
            await trio.sleep(self.rng.uniform(0.05, 1.5) if self.storm.is_raging else 0.5)
            seen = self.look()
            if self.storm.is_raging and self.rng.random() < self.storm.restlessness:
                await self.act_on_a_whim(seen)
            elif seen["match"]:
                await self.at_the_table(seen["match"])
            elif seen["room"] and self.way_out:
                await self.command("leave", table=seen["room"]["table"]["id"])
            elif seen["lobby"]:
                await self.in_the_lobby(seen["lobby"])

    async def act_on_a_whim(self, seen):
        whim, match = self.rng.random(), seen["match"]
        table = match["terms"] if match else seen["room"] and seen["room"]["table"]
        if whim < 0.15:
            self.storm.count["Ctrl-C"] += 1
            self.switch.cancel()
        elif whim < 0.55 and table:
            await self.command(
                "leave", table=table["id"], how="give up" if whim > 0.5 else "for now"
            )
        elif whim < 0.7 and match:
            await self.command("resign", match=match["id"])
        elif whim < 0.25 and seen["lobby"]["interrupted"]:
            await self.command("abandon", id=seen["lobby"]["interrupted"][0]["id"])

    async def at_the_table(self, match):
        wait_reason = match["wait_reason"] and match["wait_reason"]["reason"]
        if match["legal"]:
            self.storm.last_move = trio.current_time()
            await self.command("play", move=match["legal"][0]["notation"], head=match["head"])
        elif self.way_out and (wait_reason == "gave up" or (match["ending"] and not wait_reason)):
            await self.command("leave", table=match["terms"]["id"])
        elif self.way_out == "abandon" or (self.way_out and wait_reason == "rumour"):
            await self.command("leave", table=match["terms"]["id"], how="give up")
        elif self.storm.is_raging and match["verdict"] == "fair" and match["ending"]["number"] < 2:
            await self.command("rematch", match=match["id"])

    async def in_the_lobby(self, lobby):
        storm = self.storm
        if self.way_out and lobby["interrupted"]:
            await self.command(self.way_out, id=lobby["interrupted"][0]["id"])
        elif not storm.is_raging or self.rng.random() < 0.5:
            pass
        elif lobby["interrupted"]:
            await self.command("resume", id=lobby["interrupted"][0]["id"])
        elif self.home.matches():
            pass
        elif self.name == NAMES[0]:
            # The page's own order would open an evening, and this is about fixed line-ups.
            storm.count["host"] += 1
            self.laptop.host(Terms(**storm.table))
        elif tables := [table for table in lobby["tables"] if table["open"]]:
            await self.command("join", table=tables[0]["id"], host=tables[0]["host"])


class RestlessTable(Storm):
    def __init__(self, seed):
        super().__init__(seed)
        rng = self.rng
        people, bots = rng.choice([(2, 0), (2, 0), (2, 1), (3, 0), (3, 1)])
        self.set_up(people, danger=rng.choice([0.3, 1, 3]))
        self.table = {"game": "durak", "seats": people + bots, "options": {"deck": 24}}
        self.table["bots"] = ("normal",) * bots
        self.restlessness = rng.choice([0.02, 0.1, 0.3])
        self.calm_at, self.last_move = rng.uniform(3, 90), 0
        self.people = [Person(self, name) for name in self.disks]

    async def play(self):
        with trio.fail_after(3600):
            async with background() as nursery:
                for person in self.people:
                    nursery.start_soon(person.live)
                await self.weather()
                await self.until_quiet()
                for person in self.people:
                    if person.laptop:
                        self.check_screen(person, person.look())
                for person in self.people:
                    person.is_away = False
                    person.way_out = self.rng.choice(["resume"] * 5 + ["abandon"])
                await self.until_quiet()
                for person in self.people:
                    seen = person.look()
                    assert seen["lobby"], (
                        f"{person.name} is still at {seen['match']['wait_reason']}"
                    )
                    assert seen["lobby"]["interrupted"] == []

    async def until_quiet(self):
        self.last_move = trio.current_time()
        while trio.current_time() < self.last_move + QUIET_SECONDS:
            await trio.sleep(10)

    def check_screen(self, person, seen):
        host = self.people[0]
        if room := seen["room"]:
            self.count["screens in a waiting room"] += 1
            assert not room["lost"] and room["table"] == host.look()["room"]["table"]
        elif lobby := seen["lobby"]:
            for each in lobby["interrupted"]:
                assert not each["started"] or host.home.matches(), "a match that never began"
        elif not person.laptop.match.is_over:
            self.check_wait_reason(person.laptop.match, seen["match"])

    def check_wait_reason(self, match, shown):
        reason = shown["wait_reason"] and shown["wait_reason"]["reason"]
        self.count[f"screens that say {reason}"] += 1
        assert reason in ("left", "disconnected", "gave up", "rumour"), (
            f"waiting with no cause: {reason}"
        )
        for seat, seat_shown in enumerate(shown["seats"]):
            blamed = seat_shown["name"] in shown["wait_reason"]["text"].replace(" bot", "_")
            [other] = [p for p in self.people if seat_shown["name"].startswith(p.name)]
            if blamed or (seat in match.awaited and seat_shown["presence"] == reason):
                self.check_absence(other, reason, match)

    def check_absence(self, other, reason, match):
        stored = other.home.match(match.id)
        if reason in ("gave up", "rumour"):
            assert not (stored and stored.open), f"{other.name} has not given up"
        elif other.laptop:
            # Its program runs and is in reach, so all that we lack is a click of its user's.
            lobby = other.look()["lobby"]
            assert lobby, f"{other.name} is said to be away, and is at a table"
            is_in_doubt = stored is None and other.home.saved_seats()
            assert lobby["interrupted"] or is_in_doubt, f"{other.name} is offered no way back"

    def check(self):
        verdicts = Counter()
        for person in self.people:
            for past in past_matches(person.home):
                assert not past.open, f"{person.name} is left with an open match"
                verdicts["got out" if past.got_out else past.verdict] += 1
        for stored in self.people[0].home.matches():
            is_void = judge(self.people[0].home.transcript(stored.charter)).void
            verdicts["void"] += len(self.people) * bool(is_void)
        gave_up = self.count["abandon"] or self.count["leave for good"]
        began_a_rematch = any(len(person.home.matches()) > 1 for person in self.people)
        assert gave_up or began_a_rematch or verdicts["unfinished"] <= verdicts["void"]
        assert not verdicts["cheated"]
        self.count.update({f"copies {verdict}": n for verdict, n in verdicts.items()})


def simulate(seed):
    return run_seeded(RestlessTable, seed)


if __name__ == "__main__":
    main(simulate)
