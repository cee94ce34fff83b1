"""Phones at a table whose host has gone: for a while, for good, or until the next day."""

import signal

import pytest
from playwright.sync_api import expect

from tests.lan.conftest import ANY_INTERFACE
from tests.phones.support import THIRD
from tests.web.support import look

A_DAY_LATER = "void (Date.now = ((now) => () => now() + 24 * 3600 * 1000)(Date.now))"


def resign_a_match(number, loser, *others):
    for phone in (loser, *others):
        phone.until(lambda p=phone: p.read("evening?.deals") == number)
        phone.dealt_in()
    loser.resign()
    for phone in (loser, *others):
        phone.ends_fairly()


def matches_of(phone):
    return {row["name"]: row["counts"][0] for row in phone.read("evening.score.rows")}


@pytest.mark.long
@pytest.mark.parametrize(
    "successor",
    [("node", "--join", "any"), ("join",)],
    ids=["a node", "a command"],
)
def test_a_successor_serves_the_phones_and_the_old_code_still_seats_one(successor, evening):
    north = evening.host("durak", "--evening", "--seats", 3, "--bot", "greedy", name="North")
    ann = evening.phone(north.link).sit("Ann").seated()
    east = evening.start(
        "East", *successor, "--bot", "greedy", env=ANY_INTERFACE, prefix=evening.on(THIRD)
    )
    resign_a_match(1, ann)

    north.kill()
    ann.sees("East becomes the host")
    look([ann], "successor 1")
    ann.until(lambda: ann.read("room.table.host_name") == "East" and not ann.read("room.lost"))
    east.expect("http://10.77.0.3:25235/?")
    newcomer = evening.phone("http://10.77.0.3:25235")
    expect(newcomer.page.locator(".offer")).to_contain_text("Ann")
    newcomer.page.close()
    ann.tap("Next match")
    resign_a_match(2, ann)
    look([ann], "successor 2")

    evening.laptop("resume", name="North")
    ann.until(lambda: len([p for p in ann.read("evening.people") if p["status"] != "away"]) == 3)
    bo = evening.phone(north.link)
    bo.sees("Durak")
    look([bo], "successor 3")
    bo.sit("Bo").seated()
    look([ann, bo], "successor 4")
    ann.tap("Next match")
    resign_a_match(3, bo, ann)
    for phone in (ann, bo):
        phone.until(lambda p=phone: matches_of(p) == {"North": 2, "Ann": 3, "East": 3, "Bo": 1})
    look([ann, bo], "successor 5")


def come_back_a_day_later(phone, link):
    """The engine runs in a worker, which a page's own clock doesn't reach."""
    phone.context.add_init_script(A_DAY_LATER)
    phone.page.goto(link)
    phone.until(lambda: phone.page.workers)[0].evaluate(A_DAY_LATER)
    phone.until(lambda: phone.read("lobby"))


@pytest.mark.long
def test_nothing_is_unfinished_the_day_after_an_evening_whose_deals_all_ended(evening):
    arguments = "durak", "--evening", "--seats", 3, "--bot", "greedy"
    host = evening.host(*arguments)
    phones = ann, bo = [evening.phone(host.link).sit(name).seated() for name in ("Ann", "Bo")]
    resign_a_match(1, ann, bo)
    ann.tap("Next match")
    bo.sees("Ready: Ann")
    bo.page.goto("about:blank")
    ann.until(lambda: "away" in (each["status"] for each in ann.read("evening.people")))
    host.popen.send_signal(signal.SIGINT)
    host.wait()
    ann.until(lambda: ann.read("room.lost") or ann.read("evening.closed"))
    look([ann], "next day 1")
    ann.page.goto("about:blank")

    host = evening.host(*arguments)
    for phone in phones:
        come_back_a_day_later(phone, host.link)
        expect(phone.button("Sit down")).to_be_enabled()
        assert phone.read("lobby.interrupted") == []
        expect(phone.page.get_by_text("Unfinished")).to_have_count(0)
    look(phones, "next day 2")
    for phone in phones:
        phone.tap("Sit down")
    resign_a_match(1, bo, ann)
