"""The pages of a host, and of a player who comes back with a new key and then moves by message."""

from playwright.sync_api import expect

from tests.web.test_evening import NARROW, counts_of, sit_down, until_dealt


def open_devices(player):
    player.button("Settings").click()
    player.button("Change device").click()


def test_a_host_recognises_a_player_who_undoes_that_and_moves_by_message(arrive):
    north, old, new = arrive("North"), arrive("old", "Ann"), arrive("new", "Ann", **NARROW)
    north.open_table("Durak")
    sit_down(north, old)
    until_dealt([north, old], 1)
    old.resign()
    old.button("Leave the table", old.page.locator(".ending")).click()
    old.until(lambda: old.view_model.get("lobby"))
    sit_down(north, new)

    north.button("It is them").click()
    expect(new.page.get_by_text("Past matches that have come back: 1.")).to_be_visible()
    expect(counts_of("Ann", new)).to_have_text(["1", "1", "0"])
    new.button("Undo the link", new.page.locator(".notices")).click()
    expect(north.button("It is them")).to_be_visible()

    open_devices(new)
    new.page.get_by_role("dialog").get_by_text("The new one").click()
    open_devices(old)
    code = new.page.get_by_label("Send this code").input_value()
    old.page.get_by_label("The new device's code").fill(code)
    old.button("Link the two").click()
    answer = old.page.get_by_label("Send this answer").input_value()
    new.page.get_by_label("The old device's answer").fill(answer)
    new.button("Link the two").click()
    expect(new.page.get_by_role("dialog").get_by_text("Ann moved to another")).to_be_visible()
    expect(north.button("It is them")).to_have_count(0)
