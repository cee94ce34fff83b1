"""Twelve play a night on a LAN, whose club is killed in mid-round. Two of them have phones."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.phones import PLAY_BY_ITSELF
from tests.lan.conftest import ANY_INTERFACE
from tests.phones.support import PHONES, THIRD
from tests.support import p2pcards
from tests.web.support import look

CLUB = "club", "--rounds", 3, "--final", "--no-browser", "-o", "deck=24", "-o", "spectators=yes"
PROGRAMS = ["Chloe", "Dima", "Eve", "Fyodor", "Greta", "Hugo", "Inna", "Jonas", "Kira", "Lev"]
A_TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


def program(lan, name):
    joining = "join", "--wait", "--bot", "greedy"
    return lan.start(name, *joining, env=ANY_INTERFACE, prefix=lan.on(THIRD))


def checked_in(lan, link, name):
    phone = lan.phone(link)
    phone.page.get_by_label("Your name").fill(name)
    phone.tap("Join the night")
    phone.sees("You are checked in")
    return phone


def wait_for(screen, condition):
    """A round takes longer than any one thing that a page waits for."""
    state = "const { model } = await import(new URL('core/state.js', document.baseURI))"
    poll = f"while (!(model.{condition})) await new Promise((go) => setTimeout(go, 100))"
    late = "setTimeout(() => fail(new Error(document.body.innerText)), 300_000)"
    screen.page.evaluate(
        f"new Promise(async (done, fail) => {{ {late}; {state}; {poll}; done() }})"
    )


def on_the_screen(room):
    rows = (each.split("\n") for each in room.page.locator(".ranking li").all_inner_texts())
    return [(int(place), name, float(points)) for place, name, *_, points in rows]


@pytest.mark.long
def test_the_screen_the_phones_and_the_exported_folder_agree(evening):
    lan, home = evening, evening.home("Club")
    club = lan.laptop(*CLUB, name="Club")
    link = club.expect("Phones: ").split()[-1]
    room = lan._open(
        lan.browser(PHONES), club.expect("room's screen").split()[-1], None, A_TELEVISION
    )
    club.expect("secret links")
    secret_link = (home / "organiser.txt").read_text().split()[-1]
    desk = lan.phone(secret_link)
    programs = {name: program(lan, name) for name in PROGRAMS}
    phones = {name: checked_in(lan, link, name) for name in ("Ann", "Boris")}
    wait_for(room, "night?.checked_in.length === 12")
    screens = [room, desk, phones["Ann"]]
    look(screens, "1-checking-in")

    def play(call, start):
        desk.tap(call)
        desk.tap(start)
        wait_for(desk, "desk.is_started")

    def finish():
        wait_for(desk, "desk.unfinished.length === 0")

    desk.tap("Call round 1")
    for name, phone in phones.items():
        table = room.page.locator(".table-card", has_text=name).get_attribute("aria-label")
        phone.sees(f"Round 1, table {table.split()[-1]}")
    look(screens, "2-called")
    desk.tap("Start round 1")
    phones["Ann"].dealt_in()
    look(screens, "3-playing")
    for phone in phones.values():
        phone.page.evaluate(PLAY_BY_ITSELF)
    programs["Mila"] = program(lan, "Mila")
    desk.sees("Mila is at the door.")
    desk.tap("Check in")
    finish()
    look(screens, "4-played")
    leaver = programs.pop("Lev")
    leaver.popen.terminate()
    leaver.wait()
    wait_for(room, "night.checked_in.length === 12")

    phones["Ann"].page.reload()  # She holds her table up, so that it is in play at the kill.
    play("Call round 2", "Start round 2")
    phones["Ann"].dealt_in()
    wait_for(room, "night.tables.every((table) => table.state !== 'seated')")
    club.kill()
    room.sees("No link to the club")
    again = lan.laptop(*CLUB, name="Club")
    phones["Ann"].page.evaluate(PLAY_BY_ITSELF)
    expect(room.page.get_by_text("No link to the club")).to_have_count(0)
    finish()
    play("Call round 3", "Start round 3")
    finish()
    look(screens, "5-three-rounds")
    play("Call the final", "Start the final")
    wait_for(room, "night.is_over")
    assert {each.wait() for each in programs.values()} == {0}

    ranking = on_the_screen(room)
    champion = ranking[0][1]
    assert [place for place, _, _ in ranking] == list(range(1, 14))
    assert sum(points for _, _, points in ranking) == 9 * 6
    expect(room.page.locator(".champion h2")).to_have_text(champion)
    for place, name, points in ranking:
        if name in phones:
            phones[name].sees(f"Champion: {champion}")
            phones[name].sees(f"Place {place} of 13 · Points: {points:g}")
    desk.tap("Export the site")
    wait_for(desk, "desk.export")
    look(screens, "6-over")
    desk.tap("Close the club")
    assert again.wait() == 0

    audits = p2pcards("audit", "--json", home / "site" / "files").stdout.splitlines()
    assert [json.loads(line)["verdict"] for line in audits] == ["fair"] * 10
    standings = p2pcards("standings", home / "site")
    assert standings.stderr == ""
    [night] = [line for line in standings.stdout.splitlines() if " Club " in line][-1:]
    assert night.endswith(champion)
    secret = secret_link.partition("#")[2]
    assert secret not in club.output + again.output + json.dumps(room.read("night"))
