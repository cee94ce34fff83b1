"""Setting up a table of bots, and each way of making a move."""

from playwright.sync_api import expect

from tests.web.support import preferring


def against_a_bot(player, *choices, leading, **options):
    player.set("Instant")
    player.open_table(
        "Durak", "Private", *choices, dealer=int(leading), lead="after-dealer", **options
    )
    player.button("Chick").click()
    return player.turn()


def take_until(player, wanted):
    """Our hand grows, and with it the chance of any position. Returns what `wanted` found."""
    while True:
        if not (match := player.turn()):
            player.button("Next match").click()
            player.until(lambda: player.match and not player.match["ending"])
        elif found := wanted(match):
            return found
        else:
            player.make(preferring("take", "pass", "attack")(match))


def with_verb(verb, match):
    return [move for move in match["legal"] if move["verb"] == verb]


def made_next(player, act):
    count = len(player.moves())
    act()
    return player.until(lambda: player.moves()[count:])[0]


def test_a_host_seats_and_removes_bots_starts_early_and_gives_the_match_up(arrive):
    player = arrive("South")
    chairs = player.page.locator(".chairs li:not(.free)")
    player.open_table("Durak", "5", "Private")
    for level in ("Chick", "Pig", "Owl"):
        player.button(level).click()
    expect(chairs).to_have_count(4)
    player.button(f"Remove {player.name} bot 2").click()
    player.button("Start with 3 players").click()
    expect(player.page.locator(".opponents .name")).to_have_text(
        [f"{player.name} bot 1", f"{player.name} bot 3"]
    )
    player.button("Leave the table").click()
    player.button("Come back later").click()
    player.button("Give it up").click()
    player.button("Give it up", player.page.get_by_role("dialog")).click()
    expect(player.button("Resume")).to_have_count(0)


def test_the_keyboard_alone_plays_even_on_a_russian_layout(arrive):
    player = arrive("South")
    keyboard, first = player.page.keyboard, against_a_bot(player, leading=True)["hand"][1]

    def lead_the_second_card():
        for key in ("ArrowRight", "ArrowRight", "Enter", "ArrowUp"):
            keyboard.press(key)

    assert made_next(player, lead_the_second_card)["cards"] == [first]

    take_until(player, lambda match: with_verb("take", match))
    russian_t = {"type": "keyDown", "key": "е", "code": "KeyT"}
    devtools = player.page.context.new_cdp_session(player.page)
    move = made_next(player, lambda: devtools.send("Input.dispatchKeyEvent", russian_t))
    assert move["verb"] == "take"


def test_dragging_refusals_hints_and_beat_or_transfer(arrive):
    player = arrive("South", reduced_motion="no-preference")
    page = player.page
    against_a_bot(player, "Perevodnoy", leading=False, deck=24)

    card, reason = next(iter(take_until(player, lambda match: match["refusals"]).items()))
    player.card(card).click()
    expect(page.locator(".toast")).to_have_text(reason)

    def covers_too(match):
        covers = [move["others"] for move in with_verb("beat", match)]
        return [move for move in with_verb("transfer", match) if move["cards"] in covers]

    [card] = take_until(player, covers_too)[0]["cards"]
    player.card(card).click()
    expect(page.get_by_text("Beat or transfer?")).to_be_visible()
    assert made_next(player, page.locator(f'[data-move="transfer {card}"]').click)["cards"] == [
        card
    ]

    beat = take_until(player, lambda match: with_verb("beat", match))[-1]
    page.keyboard.press("h")
    expect(page.get_by_role("status")).to_contain_text("Hint: ")
    assert player.view_model["hint"]["move"] in [move["notation"] for move in player.match["legal"]]

    target = page.locator(f'[data-target="{beat["cards"][0]}"]')
    cover = player.card(beat["others"][0])
    move = made_next(player, lambda: cover.drag_to(target))
    assert (move["verb"], move["cards"]) == ("beat", beat["cards"])


def test_the_expert_can_be_chosen_on_a_narrow_screen_in_russian(arrive):
    player = arrive("South")
    player.page.set_viewport_size({"width": 320, "height": 640})
    player.button("Русский").click()
    player.page.get_by_label("Сова").check()
    player.until(lambda: player.view_model["settings"]["level"] == "expert")
    assert player.page.evaluate("document.documentElement.scrollWidth") == 320
