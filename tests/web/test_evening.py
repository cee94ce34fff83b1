"""An evening on several pages: other rules, turning away, and matches that are cut short."""

import sys

import pytest
from playwright.sync_api import expect

from tests.web.support import IMPATIENT, look

NARROW = {"viewport": {"width": 360, "height": 640}}
NEVER_SHUFFLES = [
    sys.executable,
    "-c",
    "from p2pcards.match.seat import Seat; act = Seat.act_automatically; "
    "Seat.act_automatically = lambda s: act(s) if s.referee.step < 3 or s.referee.seals else None; "
    "from p2pcards.__main__ import main; main()",
]


def sit_down(host, *guests):
    for guest in guests:
        guest.button("Join", guest.table_of(host.name)).click()
        guest.until(lambda g=guest: g.view_model.get("room") and g.view_model["room"]["seat"])


def until_dealt(players, number):
    for player in players:
        player.until(lambda p=player: (p.view_model.get("evening") or {}).get("deals") == number)
        player.until(lambda p=player: p.match and p.match["stage"] == "move")
        expect(player.page.locator(".ending")).to_have_count(0)


def dialog(player, name=None):
    return player.page.get_by_role("dialog", name=name).last


def close_dialogs(player):
    while player.page.get_by_role("dialog").count():
        player.page.keyboard.press("Escape")


def open_the_rules_form(host):
    close_dialogs(host)
    host.button("Change the table").click()
    host.button("Change the rules").click()


def seats_at_most(host):
    return dialog(host).get_by_role("radiogroup", name="Seats at most")


def counts_of(name, player):
    return player.page.locator("table.score tr", has_text=name).locator("td")


def test_other_rules_and_another_game_are_shown_before_anybody_agrees(arrive):
    players = north, east = arrive("North"), arrive("East", **NARROW)
    north.open_table("Durak")
    sit_down(north, east)
    until_dealt(players, 1)
    north.resign()
    east.button("Next match").click()
    expect(north.page.locator(".score tr", has_text=east.name)).to_contain_text("ready")

    open_the_rules_form(north)
    dialog(north).get_by_role("radio", name="Perevodnoy").check()
    north.button("Use these rules").click()
    change = east.page.get_by_role("status").filter(has_text="The rules have changed")
    expect(change).to_contain_text("They were: Durak. They are now: Durak (variant: perevodnoy).")
    expect(north.page.locator(".score tr", has_text=east.name)).not_to_contain_text("ready")
    expect(east.button("Next match")).to_have_count(0)
    look(players, "rules 1")
    east.button("Rules", change).click()
    expect(dialog(east, "Durak")).to_contain_text("variant: perevodnoy")
    close_dialogs(east)

    seen = east.view_model["evening"]
    open_the_rules_form(north)
    dialog(north).get_by_role("radio", name="Daupun").check()
    north.button("Use these rules").click()
    expect(change).to_contain_text("They were: Durak. They are now: Daupun.")
    east.button("Rules", east.page.locator("header")).click()
    expect(dialog(east, "Daupun")).to_contain_text(east.view_model["rules"]["paragraphs"][0])
    expect(dialog(east)).not_to_contain_text("trump")
    look(players, "rules 2")
    close_dialogs(east)

    # A tap that was on its way when the rules changed agrees to nothing.
    late_tap = "seen => import('./core/link.js').then(link => link.send('ready', seen))"
    east.page.evaluate(late_tap, {"deals": seen["deals"], "terms": seen["terms"]})
    expect(east.page.locator(".toast")).to_contain_text("The rules have just changed.")
    north.button("Play by the new rules").click()
    expect(east.page.get_by_text(f"Ready: {north.name}")).to_be_visible()
    assert (east.view_model["evening"]["ready"], east.view_model["evening"]["deals"]) == (False, 1)
    look(players, "rules 3")

    east.button("Play by the new rules").click()
    until_dealt(players, 2)
    assert east.match["terms"]["game"] == "daupun"
    north.resign()
    expect(east.button("Next match")).to_be_visible()
    expect(change).to_have_count(0)
    look(players, "rules 4")


def test_a_guest_who_sat_down_to_other_rules_is_not_dealt_in_unasked(arrive):
    players = north, east = arrive("North"), arrive("East", **NARROW)
    north.open_table("Durak", "3")
    sit_down(north, east)
    north.button("Change the rules").click()
    expect(dialog(north).get_by_role("radiogroup", name="Seats", exact=True)).to_be_visible()
    dialog(north).get_by_role("radio", name="Daupun").check()
    north.button("Use these rules").click()
    expect(east.page.get_by_text("They were: Durak. They are now: Daupun")).to_be_visible()
    look(players, "first 1")
    expect(north.page.get_by_text(f"Not ready yet: {east.name}")).to_be_visible()
    expect(north.button("Play by the new rules")).to_have_count(0)
    assert east.match is None
    east.button("Play by the new rules").click()
    until_dealt(players, 1)
    assert east.match["terms"]["game"] == "daupun"


def test_turning_away_asks_first_and_can_be_undone(arrive):
    players = north, east = arrive("North"), arrive("East", **NARROW)
    north.open_table("Durak", "3")
    sit_down(north, east)
    remove = north.button(f"Remove {east.name}")
    remove.click()
    expect(dialog(north, f"Turn {east.name} away?")).to_be_visible()
    look(players, "away 1")
    north.button("Cancel").click()
    east.page.get_by_label("Say something").fill("Still here")
    east.button("Send").click()
    expect(north.page.get_by_role("log", name="Chat")).to_contain_text("Still here")

    remove.click()
    north.button("Turn away").click()
    expect(east.table_of(north.name)).to_contain_text("The host turned you away")
    expect(remove).to_have_count(0)
    look(players, "away 2")
    east.button("Dismiss").click()
    east.button("Try again").click()
    expect(east.page.get_by_role("alert")).to_contain_text("turned you away")

    north.button("Let back in").click()
    expect(north.button("Let back in")).to_have_count(0)
    east.button("Try again").click()
    north.button("Start with 2 players").click()
    until_dealt(players, 1)


@pytest.mark.long
def test_the_one_who_was_asked_about_is_turned_away_though_the_queue_moves_up(arrive, run):
    def waiting():
        people = north.view_model["evening"]["people"]
        return [each["name"] for each in people if each["waits"] and each["status"] != "away"]

    players = north, east = arrive("North"), arrive("East")
    north.open_table("Daupun")
    sit_down(north, east)
    until_dealt(players, 1)
    east.resign()
    east.button("Leave the table", east.page.locator(".ending")).click()
    address, guests = north.view_model["room"]["hosting"]["address"], {}
    for name in ("South", "West", "Next", "Last"):
        guests[name] = run(name, "join", address, "--wait", f"--name={name}", "--bot=easy")
    north.until(lambda: len(waiting()) == 3)
    first, second, third = waiting()
    north.button("Change the table").click()
    north.button(f"Remove {second}").click()
    guests[first].kill()
    north.until(lambda: first not in waiting())
    north.button("Turn away").click()
    expect(dialog(north, "Daupun")).to_contain_text(f"You turned {second} away.")
    north.until(lambda: waiting() == [third])
    look([north], "queue")


def test_after_a_deal_the_seats_are_any_until_the_host_sets_a_number(arrive):
    north = arrive("North")
    north.open_table("Durak")
    north.button("Chick").click()
    until_dealt([north], 1)
    north.resign()
    open_the_rules_form(north)
    expect(seats_at_most(north).get_by_label("Any")).to_be_checked()
    north.page.get_by_text("House rules", exact=True).click()
    north.page.locator("select[name=deck]").select_option("24")
    expect(seats_at_most(north).get_by_label("6")).to_have_count(0)
    look([north], "seats 1")
    north.button("Use these rules").click()
    north.button("Play by the new rules").click()
    until_dealt([north], 2)
    assert north.match["options"]["deck"] == 24

    north.resign()
    open_the_rules_form(north)
    expect(seats_at_most(north).get_by_label("Any")).to_be_checked()
    seats_at_most(north).get_by_label("3").check()
    north.button("Use these rules").click()
    north.button("Next match").click()
    until_dealt([north], 3)
    north.resign()
    open_the_rules_form(north)
    expect(seats_at_most(north).get_by_label("3")).to_be_checked()


def play_until_held_up(players):
    """Play on until the match needs a seat that is gone."""

    def is_offered():
        return all(player.match["going_on"] for player in players)

    def mover():
        return next((player for player in players if player.match["legal"]), None)

    while (due := players[0].until(lambda: is_offered() or mover())) is not True:
        due.make(due.turn()["legal"][0])


@pytest.mark.long
def test_a_match_is_called_off_when_one_is_gone_and_another_wont_agree(arrive):
    north, west = arrive("North", command=IMPATIENT), arrive("West")
    east = arrive("East", command=IMPATIENT, **NARROW)
    players = north, east
    north.open_table("Durak", "3")
    sit_down(north, east, west)
    until_dealt([*players, west], 1)
    west.page.close()
    west.program.kill()
    play_until_held_up(players)
    expect(east.button("Call the match off")).to_have_count(0)
    east.button(f"Go on without {west.name}").click()
    east.button("Call the match off").wait_for()
    look(players, "void 1")
    east.button("Call the match off").click()
    expect(dialog(east)).to_contain_text("counts for nobody")
    look(players, "void 2")
    east.button("Call it off").click()
    for player in players:
        heading = "The match was called off, and counts for nobody."
        expect(player.page.get_by_role("heading", name=heading)).to_be_visible()
        assert player.view_model["evening"]["score"]["rows"] == []
    look(players, "void 3")

    for player in players:
        player.button("Next match").click()
    until_dealt(players, 2)
    north.resign()
    expect(counts_of(north.name, east)).to_have_text(["1", "1", "0"])
    east.button("Leave the table", east.page.locator(".ending")).click()
    east.button("Past matches").click()
    expect(east.page.locator(".past .tags .tag")).to_have_text(["Win", "Called off"])
    look(players, "void 4")


@pytest.mark.long
def test_one_sides_word_is_shown_as_a_claim_and_never_as_a_forfeit(arrive):
    north, east = arrive("North", command=IMPATIENT, **NARROW), arrive("East")
    north.open_table("Durak")
    sit_down(north, east)
    until_dealt([north, east], 1)
    east.page.close()
    east.program.kill()
    play_until_held_up([north])
    look([north], "claim 1")
    north.button(f"Go on without {east.name}").click()

    def assert_a_claim(player):
        ending = player.page.locator(".ending")
        expect(ending).to_contain_text("The match ended in a claim, and is not scored.")
        expect(ending).to_contain_text(f"{north.name} says that {east.name} dropped out.")
        expect(ending.locator("thead th")).to_contain_text(["Forfeits", "Claims"])
        expect(counts_of(east.name, player)).to_have_text(["0", "0", "0", "1"])
        expect(counts_of(north.name, player)).to_have_text(["0", "0", "0", "0"])

    assert_a_claim(north)
    look([north], "claim 2")
    east = arrive("East", east.name)
    assert_a_claim(east)
    look([north, east], "claim 3")
    east.button("I was here: dispute it").click()
    expect(north.page.locator(".ending")).to_contain_text("It is disputed.")
    look([north, east], "claim 4")

    east.button("Leave the table", east.page.locator(".ending")).click()
    east.button("Past matches").click()
    expect(east.page.locator(".past .tags .tag")).to_have_text(["Claim"])
    look([north, east], "claim 5")

    north.page.evaluate("import('./core/link.js').then(link => link.configure({language: 'ru'}))")
    expect(north.page.locator(".ending thead")).to_contain_text("Заявлений")
    look([north], "claim 6")
    assert north.page.locator(".ending").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_a_match_resigned_before_its_cards_counts_for_nobody(arrive, run):
    north = arrive("North")
    north.open_table("Durak")
    address = north.until(lambda: north.view_model.get("room"))["hosting"]["address"]
    run("East", "join", address, "--name=East", "--bot=easy", command=NEVER_SHUFFLES)
    north.button("Resign").click()
    expect(dialog(north)).to_contain_text("the match counts for nobody")
    north.button("Resign", dialog(north)).click()
    expect(north.page.locator(".ending h2")).to_contain_text("ended before a card was dealt")
    assert north.view_model["evening"]["score"]["rows"] == []
    look([north], "undealt")


@pytest.mark.long
def test_a_seat_that_comes_back_to_nobody_can_only_give_the_match_up(arrive):
    players = north, east = arrive("North"), arrive("East")
    north.open_table("Durak")
    sit_down(north, east)
    until_dealt(players, 1)
    for player in players:
        player.page.close()
        player.program.kill()
    north = arrive("North", north.name, command=IMPATIENT, **NARROW)
    expect(north.page.locator(".prompt")).to_contain_text("No other player answers")
    expect(north.button(f"Go on without {east.name}")).to_have_count(0)
    look([north], "alone 1")
    north.button("Give it up").click()
    north.button("Give it up", dialog(north)).click()
    expect(north.page.locator("main.match")).to_have_count(0)
    look([north], "alone 2")


def test_the_tables_own_options_outlast_its_game(arrive):
    def offer(player):
        return player.view_model["evening"]["offer"]

    north = arrive("North")
    north.open_table("Durak", reveal="never")
    north.button("Chick").click()
    until_dealt([north], 1)
    north.resign()
    open_the_rules_form(north)
    dialog(north).get_by_role("radio", name="Daupun").check()
    dialog(north).locator("button.primary").click()
    north.until(lambda: offer(north)["game"] == "daupun")
    assert offer(north)["options"]["reveal"] == "never"
