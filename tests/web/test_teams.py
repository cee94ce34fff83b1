"""Teams and the newer house rules in the page."""

from playwright.sync_api import expect

from tests.web.test_layout import SMALLEST, assert_it_fits

EVERY_RULE = {"variant": "perevodnoy", "showing": "yes", "swap": "yes", "teams": "yes"}


def a_seven_to_beat(table, seats=4):
    """Hearts are trumps. We can beat, transfer, show, swap or take."""
    hands = ["6H 7H 7C 9S AD KD", "8S 8D 8C 9D 9C 10S", "10D 10C JS JD JC QS"]
    hands += ["2S 2D 2C 3S 3D 3C", "4S 4D 4C 5S 5D 5C"][: seats - 4]
    hands.append("7S 7D 6S 6D 6C QD")
    deck = 36 if seats == 4 else 52
    table.deal("durak", *hands, stock="AH", first=seats - 1, deck=deck, **EVERY_RULE)
    return table.play("attack 7S")


def test_swapping_and_showing_have_buttons_that_say_what_they_do(table):
    page = a_seven_to_beat(table).show().page
    assert_it_fits(table, SMALLEST)
    table.configure({"language": "en"})
    table.show().player.button("Swap 6♥ for A♥").click()
    table.show().player.button("Show 7♥ to transfer, and keep it").click()
    assert table.show().moves() == ["attack 7S", "swap 6H", "show 7H"]
    expect(page.locator(".shown")).to_contain_text("Shown")
    expect(page.locator('.hand [data-card="7H"]')).to_be_visible()


def test_partners_are_marked_and_the_ending_counts_by_team(table):
    page = a_seven_to_beat(table, seats=6).show().page
    marked = page.locator(".opponents .seat").evaluate_all(
        "all => all.map(seat => [seat.matches('.ours'), seat.textContent.includes('partner')])"
    )
    assert marked == [[is_ours] * 2 for is_ours in (False, True, False, True, False)]
    assert_it_fits(table, SMALLEST)
    assert_it_fits(table.play("resign"), SMALLEST)
    table.configure({"language": "en"})
    expect(table.show().page.locator(".outcome h2")).to_contain_text("are the duraks.")
    expect(page.locator(".tally li > strong")).to_have_text(["1 loss", "0 losses"])
    expect(page.locator(".tally li").first).to_contain_text("Your team")


def test_the_ending_shows_epaulettes(table):
    hands = "10S 10D 10C JS JD JC", "9S 9D 9H 10H QS QD", "QC KS KD KC AS AD", "AC 9C JH QH KH AH"
    table.deal("durak", *hands, first=1, deck=24, teams="yes", throwers="none")
    for cards in ("QS", "AC", "QD", "AH", "10H", "KH", "9H", "QH", "9S", "JH", "9D", "9C"):
        table.play(f"attack {cards}, take")
    expect(table.show().page.locator(".epaulettes")).to_contain_text("Epaulettes for North")
    assert table.page.locator(".epaulettes .face").count() == 1
    assert_it_fits(table, SMALLEST)


def test_a_guest_picks_a_partner_and_the_form_remembers_the_table(arrive):
    host, guest = arrive("North"), arrive("East")
    host.open_table("Durak", "Two against two", deck=24)
    guest.button("Join", guest.table_of(host.name)).click()
    opponents = guest.page.get_by_role("group", name="Opponents")
    guest.button("Sit here", opponents.locator(".free")).click()
    expect(host.page.get_by_role("group", name="Your team")).to_contain_text(guest.name)
    for seated in (3, 4):
        host.button("Chick").click()
        expect(host.page.locator(".chairs li:not(.free)")).to_have_count(seated)
    host.button("Start with 4 players").click()
    assert guest.until(lambda: guest.match)["seat"] == 2
    expect(guest.page.locator(".opponents .ours")).to_contain_text(host.name)

    host.button("Leave the table").click()
    host.button("Resign and leave").click()
    expect(host.page.get_by_role("article", name="Durak")).to_be_visible()
    host.page.reload()
    host.button("Open a table").first.click()
    form = host.page.get_by_role("dialog")
    expect(form.get_by_label("Two against two")).to_be_checked()
    expect(form.get_by_label("4", exact=True)).to_be_checked()
    expect(form.locator(".folded")).to_have_text("deck: 24")


def test_choosing_a_preset_sets_back_only_the_rules_that_it_rules_out(arrive):
    player = arrive("North")
    page, form = player.page, player.page.get_by_role("dialog")
    player.button("Open a table").first.click()
    form.get_by_label("Perevodnoy", exact=True).check()
    page.get_by_text("House rules", exact=True).click()
    for name in ("showing", "swap"):
        page.locator(f"select[name={name}]").select_option("yes")
    expect(form.locator(".folded")).to_have_text("showing: yes, swap: yes")
    expect(form).to_contain_text("enough to show the trump")
    form.get_by_label("Two against two").check()
    expect(form.locator(".folded")).to_have_text("swap: yes")
    player.button("Open the table").click()
    expect(page.locator(".tags .tag")).to_have_text(["teams: yes", "swap: yes"])
    expect(page.locator(".chairs li")).to_have_count(4)
