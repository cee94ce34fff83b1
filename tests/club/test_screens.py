"""The room's screen and the organiser's, in a browser, from a club that the lobby has started."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.phones.support import A_PHONE, NO_WEBASSEMBLY, PHONES
from tests.web.support import look

A_TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
A_LAPTOP = {"viewport": {"width": 1280, "height": 800}}
NAME = "<b>Ann</b>"


def send(screen, command, **details):
    link = "import(new URL('core/link.js', document.baseURI))"
    screen.page.evaluate(f"{link}.then(l => l.send({command!r}, {json.dumps(details)}))")


@pytest.mark.long
def test_a_night_from_the_lobby_with_a_lent_seat_a_bot_and_a_table_on_show(evening):
    _, laptop = evening.laptop_page(name=NAME, **A_LAPTOP)
    laptop.tap("Run a club night")
    laptop.page.get_by_label("The club's name").fill("Tuesday Fools")
    laptop.page.get_by_text("House rules").click()
    laptop.page.locator("select[name=spectators]").select_option("yes")
    look([laptop], "lobby-form")
    laptop.tap("Open the doors")
    laptop.until(lambda: laptop.read("own_club.desk"))
    links = laptop.read("own_club")
    desk = evening._open(laptop.context.browser, links["desk"], None, A_LAPTOP)
    room = evening._open(evening.browser(PHONES), links["room"], None, A_TELEVISION)
    laptop.sees("Club night · Durak")
    look([laptop], "lobby-running")
    laptop.page.locator(".tables button.primary").click()
    room.until(lambda: room.read("night?.way"))
    phone = evening.phone(room.read("night.way.link"), NO_WEBASSEMBLY)
    phone.tap("I agree: let the laptop hold my cards")
    phone.faults.clear()  # Its engine did stop.
    phone.page.get_by_label("Your name").fill("Boris")
    phone.tap("Join the night")
    room.sees("Checked in: 2")
    room.sees(NAME)

    send(room, "pair", round=0)
    room.sees("makes no sense")
    assert (room.read("night.round"), room.read("desk")) == (0, None)
    desk.tap("Organise from a phone")
    secret_link = desk.page.locator("dialog .qr").get_attribute("aria-label")
    look([desk], "secret")
    desk.tap("Close")
    page, code = secret_link.split("#")
    wrong = f"{page}#{code[:50]}{'A' if code[50] != 'A' else 'B'}{code[51:]}"
    evening.phone(wrong).sees("This link is not for tonight")
    organiser = evening._open(
        evening.browser(PHONES), secret_link, None, A_PHONE | {"locale": "ru"}
    )

    organiser.tap("Объявить тур 1")
    for member in (laptop, phone):
        member.sees("Round 1, table 1")
    organiser.tap("Boris")
    look([organiser, desk, laptop], "called")
    organiser.tap("Закрыть")
    organiser.tap("Посадить бота")
    look([organiser], "bots")
    organiser.press(organiser.page.locator(".targets button").first)
    room.sees("Tuesday Fools bot 1")
    desk.tap("Start round 1")
    hands = [member.dealt_in().match["hand"] for member in (laptop, phone)]
    desk.tap("Show to the room")
    expect(room.page.locator(".featured .table .card").first).to_be_visible()
    shown = json.dumps([room.match["hand"], room.match["seats"]])
    known = {card for seat in laptop.match["seats"] for card in seat["known"]}
    assert [card for hand in hands for card in hand if card in shown and card not in known] == []
    look([room, laptop, organiser], "featured")

    phone.resign()
    room.sees("Finished")
    laptop.sees(re.compile(r"Place 1 of 2"))
    look([room, laptop, phone], "played")
    phone.tap("Leave the table")
    phone.sees("Leave the club night?")
    phone.tap("Cancel")
    desk.tap("End the night")
    desk.tap("End the night")
    phone.sees(f"Champion: {NAME}")
    look([laptop, desk, organiser], "over")
    desk.tap("Close the club")
    laptop.tap("Leave the table")
    laptop.sees("Run a club night")
