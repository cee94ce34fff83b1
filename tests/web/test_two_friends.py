"""Two pages on two peers meet in the lobby and play by clicking."""

import re

from playwright.sync_api import expect

from p2pcards import Simulator
from p2pcards.audit.verdict import judge_file
from p2pcards.games.registry import find_game
from p2pcards.page.view_models import games_model
from p2pcards.page.view_models.shapes import json_values
from tests.web.support import Player, cards_named_in, strong_field, unique

MARKUP = "<img src=x>"
TEXT_BUT_BUBBLES = """main => {
  const copy = main.cloneNode(true);
  for (const bubble of copy.querySelectorAll(".bubble")) bubble.remove();
  return copy.textContent;
}"""


def next_to_move(players):
    """Waits until both pages are at one step, with a move due. None once the match is over."""

    def settled():
        first, second = (player.match for player in players)
        agree = first and second and first["head"] == second["head"]
        return agree and any(match["legal"] or match["ending"] for match in (first, second))

    players[0].until(settled)
    return next((player for player in players if player.match["legal"]), None)


def saved_findings(player):
    expect(player.page.get_by_text("every seat sealed it")).to_be_visible()

    def opened():
        with player.page.expect_download() as saving:
            player.page.get_by_role("link", name="Save the transcript").click()
        findings = judge_file(saving.value.path())
        return findings.deals and findings

    return player.until(opened)


def without_emblem(game):
    """The cards on its tile in the lobby, which are always the same."""
    assert game["emblem"] == list(find_game(game["name"]).extras.emblem)
    return {**game, "emblem": None, "presets": list(map(without_pictures, game["presets"]))}


def without_pictures(rules):
    """The cards that illustrate the rules, which are always the same too."""
    usual = [
        picture
        for game in json_values(games_model.games("en"))
        for preset in game["presets"]
        for picture in preset["pictures"]
    ]
    assert all(picture in usual for picture in rules["pictures"])
    return {**rules, "pictures": None}


def assert_nothing_leaked(messages, seat, findings, moves):
    """Replays the opened deal, and holds each message to what its seat could know by then."""
    charter = findings.charter
    game = Simulator(charter.game, 2, charter.options, deals=findings.deals)
    secrets = [set(game.view(seat).unseen)]
    for _, move in findings.moves[:moves]:
        game.play(move)
        secrets.append(set(game.view(seat).unseen))
    made, checked = 0, 0
    for message in messages:
        if match := message.get("match"):
            made = sum(bool(event["move"]) for event in match["log"])
        if made <= moves:
            games = [without_emblem(each) for each in message.get("games", [])]
            rules = message.get("rules") and without_pictures(message["rules"])
            named = cards_named_in({**message, "catalogue": None, "games": games, "rules": rules})
            assert not named & secrets[made]
            checked += bool(named and secrets[made])
    assert checked >= 5


def briskly(match):
    """Leads all that it can at once, and beats when it can."""
    with_cards = [move for move in match["legal"] if move["cards"]]
    return max(with_cards or match["legal"], key=lambda move: len(move["cards"]))


def test_a_whole_game_of_durak_with_a_reload_and_a_rematch(arrive):
    players = north, east = arrive("North", ""), arrive("East", unique(MARKUP))
    north.page.get_by_label("Your name").fill(name := unique("North"))
    north.button("Come in").click()
    for player in players:
        player.set("Instant")
    north.open_table("Durak", "Perevodnoy", deck=24)
    expect(east.table_of(name)).to_contain_text("variant: perevodnoy")
    east.button("Join", east.table_of(name)).click()

    next_to_move(players)
    assert north.page.inner_text(".badge .code") == east.page.inner_text(".badge .code")
    east.page.get_by_label("Say something").fill(f"{MARKUP} good luck")
    east.page.keyboard.press("Enter")
    expect(north.page.get_by_role("log", name="Chat")).to_have_text(
        f"{east.name} {MARKUP} good luck"
    )
    assert north.page.locator("main img").count() == 0

    while mover := next_to_move(players):
        if len(mover.moves()) == 5:
            mover.turn()
            before = mover.page.locator("main").evaluate(TEXT_BUT_BUBBLES)
            mover.page.reload()
            expect(mover.page.locator(".hand")).to_be_visible()
            assert mover.page.locator("main").text_content() == before
        if len(mover.moves()) == 6:
            expect(mover.page).to_have_title(re.compile("Your turn"))
        mover.make(briskly(mover.turn()))

    findings = saved_findings(north)
    assert findings.verdict == "fair"
    assert len(findings.moves) > 6
    for seat, player in enumerate(players):
        assert_nothing_leaked(player.messages, seat, findings, len(findings.moves))
    names = findings.charter.names
    result = f"{names[findings.losers[0]]} is the durak." if findings.losers else "It is a draw."
    expect(east.page.get_by_role("heading", name=result)).to_be_visible()

    with east.page.expect_download() as download:
        east.page.get_by_role("link", name="Save the report").click()
    assert judge_file(download.value.path()).head == findings.head

    north.button("Next match").click()
    expect(east.page.locator(".score tr", has_text=name)).to_contain_text("ready")
    east.button("Next match").click()
    north.until(lambda: all(p.match["id"] != findings.charter.id.hex() for p in players))
    next_to_move(players)
    north.resign()
    for seat, losses in enumerate([1 + (0 in findings.losers), int(1 in findings.losers)]):
        row = east.page.locator(".score tr", has_text=names[seat])
        expect(row.locator("td")).to_have_text(["2", str(losses), "0"])


def test_a_round_of_daupun_at_a_private_table(arrive):
    players = north, east = arrive("North"), arrive("East")
    for player in players:
        player.set("Instant")
    north.open_table("Daupun", "Long game", "Private", cantros=3)
    east.page.get_by_label("Invite or address").fill(
        north.page.get_by_label("Invite", exact=True).input_value()
    )
    east.page.keyboard.press("Enter")

    bettor = next_to_move(players)
    bettor.turn()
    bettor.button("More").click()
    bettor.button("Bet then change cards").click()
    other = north if bettor is east else east
    expect(other.page.get_by_text("bets 3. Accepting makes the stake")).to_be_visible()
    other.make(strong_field(other.turn()))
    expect(bettor.page.locator(".stake")).to_have_text("Stake 8")

    first_round = None
    while mover := next_to_move(players):
        if mover.match["details"]["reckoning"]:
            first_round = first_round or len(mover.moves())
            if len(mover.match["table"]["last_round"]["tricks"]) == 5:
                break
        mover.make(strong_field(mover.turn()))
    steps = north.match["details"]["reckoning"]["steps"]
    north.button("Русский").click()
    expect(north.page.locator(".reckoning li").last).to_contain_text(re.compile("получает|вничью"))
    north.button("English").click()
    for player in players:
        expect(player.page.locator(".reckoning li")).to_have_text(steps)
        expect(player.page.locator(".reckoning .card")).to_have_count(10)
        player.button("Continue").click()

    second_tab = Player(mover.page.context, mover.link)
    second_tab.button("Continue").click()
    assert second_tab.turn()["hand"] == mover.match["hand"]
    second_tab.resign()
    for player in players:
        player.button("Show the hands").click()
    findings = saved_findings(mover)
    assert findings.verdict == "fair"
    expect(mover.page.locator(".near .score")).to_have_text(
        f"{findings.scores[mover.match['seat']]} / 150"
    )
    # In later rounds the move list names cards that have since been dealt again.
    for seat, player in enumerate(players):
        assert_nothing_leaked(player.messages, seat, findings, first_round - 1)
