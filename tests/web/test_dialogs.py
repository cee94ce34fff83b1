"""The lobby's dialogs. One peer serves them all, from a home with three past matches."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from p2pcards.archive.dropped import MAX_UPLOAD
from tests.audit.support import under_way
from tests.support import ROOT
from tests.web.past import drop, fill_home
from tests.web.support import Player, Program

FAIR = ROOT / "protocol" / "vectors" / "fair-durak.p2pcards"
CHEATED = FAIR.with_name("cheated-illegal-move.p2pcards")


@pytest.fixture(scope="module")
def peer(tmp_path_factory):
    home = tmp_path_factory.mktemp("dialogs") / "home"
    tables = fill_home(home)
    with Program(home, "--no-browser", "--name=South") as program:
        yield SimpleNamespace(link=program.read_link(), tables=tables)


@pytest.fixture(scope="module")
def one_tab(browser, peer):
    context = browser.new_context(reduced_motion="reduce", viewport={"width": 1024, "height": 640})
    yield Player(context, peer.link)
    context.close()


@pytest.fixture
def player(one_tab):
    yield one_tab
    assert one_tab.complaints == []
    if one_tab.page.get_by_role("dialog").count():
        one_tab.page.reload()


def report(player):
    expect(player.page.locator("iframe.ready")).to_be_visible()
    return player.page.frame_locator("iframe")


def assert_verdicts(player, *verdicts):
    expect(player.page.locator(".verdicts .tag:first-child")).to_have_text(list(verdicts))
    expect(report(player).locator("h1")).to_have_text(verdicts[0])


def test_every_dropped_file_is_judged_even_on_an_open_report(player, tmp_path):
    page = player.page
    drop(page, page.locator("h1"), FAIR)
    expect(report(player).locator("h1")).to_have_text("Fair")
    drop(page, page.locator("iframe"), CHEATED)
    assert_verdicts(player, "Cheated", "Fair")
    expect(page.get_by_role("button", name=CHEATED.name)).to_contain_text("Doubt")  # Another South.
    page.get_by_role("button", name=FAIR.name).click()
    expect(report(player).locator("h1")).to_have_text("Fair")
    page.keyboard.press("Escape")

    with (tmp_path / "film").open("wb") as film:
        film.truncate(MAX_UPLOAD + 1)
    expect(page.get_by_role("dialog")).to_have_count(0)
    drop(page, page.locator("h1"), FAIR, tmp_path, tmp_path / "film")
    assert_verdicts(player, "Damaged", "Damaged", "Fair")
    expect(report(player).locator(".reason")).to_contain_text("If it is a folder")
    drop(page, page.locator("iframe"), CHEATED)  # A damaged file's report passes drops on too.
    assert_verdicts(player, "Cheated", "Damaged", "Damaged", "Fair")
    page.get_by_role("button", name="film").click()
    expect(report(player).locator(".reason")).to_contain_text("too large")


def test_chosen_files_are_judged_against_each_other(player, tmp_path):
    one, other = under_way(), under_way()
    one.mover.play("resign")
    other.advance()
    paths = [
        table.transcript().write(tmp_path / str(n) / "match.p2pcards")
        for n, table in enumerate([one, other])
    ]
    with player.page.expect_file_chooser() as choosing:
        player.button("Audit a transcript").click()
    assert choosing.value.element.evaluate("input => input.isConnected")  # Safari needs that.
    choosing.value.set_files(paths)
    expect(player.page.locator(".verdicts .tag.bad")).to_have_text(["Cheated"] * 2)
    expect(report(player).locator(".reason")).to_contain_text("with the match's other files")


def test_past_matches_keep_games_and_levels_apart_and_show_scores_and_rules(player, peer):
    page = player.page
    player.button("Past matches").click()
    for game, levels in [("Durak", ["hard", "easy"]), ("Daupun", ["easy"])]:
        names = page.get_by_role("table", name=game).locator("td:first-child")
        expect(names).to_contain_text([f"South bot 1 ({level})" for level in levels])
    expect(page.locator(".past .house-rules")).to_have_text(
        ["tricks: low, ante: 10", "deck: 24, dealer: South bot 1", "deck: 24"]
    )
    scores = peer.tables[-1].referee.game.scores
    expect(page.locator(".past .score")).to_have_text([f"{scores[0]} : {scores[1]}"])


def test_a_replay_is_in_sight_takes_keys_at_once_and_closes_to_where_it_came_from(player, peer):
    page = player.page
    player.set("Four-colour", "Daupun: show J")
    player.button("Past matches").click()
    player.button("Replay").first.click()
    replay = report(player)
    expect(replay.locator(".seat").first).to_be_in_viewport(ratio=1)
    page.keyboard.press("ArrowRight")
    expect(replay.locator("#position")).to_contain_text("Move 1 ")
    page.get_by_role("heading", name="Replay").click()
    page.keyboard.press("ArrowRight")
    expect(replay.locator("#position")).to_contain_text("Move 2 ")

    replay.get_by_label("To the end").click()
    tricks = peer.tables[-1].referee.game.last_round.tricks
    labels = replay.locator(".piles h3").all_inner_texts()
    assert len(labels) == len(tricks) == 5
    for label, trick in zip(labels, tricks, strict=True):
        if trick.winner is not None:
            assert f"weight {trick.weight}" in label
            assert ("annulled" in label) == trick.annulled
    faces = replay.locator("details .card .index").all_text_contents()
    assert {"8", "9", "10"} <= set(faces) and not {"J", "Q", "K"} & set(faces)
    expect(replay.locator(".suit-D .index").first).to_have_css("fill", "rgb(21, 96, 200)")

    drop(page, page.locator("iframe"), CHEATED)
    assert_verdicts(player, "Cheated", "Fair")
    expect(page.locator(".verdicts button").last).to_contain_text("Your own copy")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog", name="Past matches")).to_be_visible()
    expect(player.button("Replay").first).to_be_focused()


def test_the_set_up_offers_only_what_the_rules_allow(player):
    page = player.page
    seats = page.get_by_role("radiogroup", name="Seats").locator("label")
    dealers = page.locator("select[name=dealer] option:enabled")
    player.button("Open a table").first.click()
    page.get_by_text("House rules", exact=True).click()
    expect(dealers).to_have_text(["random", "the host", "the first guest"])
    page.locator("select[name=deck]").select_option("24")
    expect(seats).to_have_text(["2", "3", "4"])
    expect(page.locator(".barred")).to_contain_text("four seats at most")
    page.locator("select[name=deck]").select_option("52")
    seats.get_by_text("5").click()
    expect(page.locator("select[name=deck] option:enabled")).to_have_text(["36", "52"])
    page.locator("select[name=dealer]").select_option(label="the second guest")
    page.get_by_label("Private").check()
    player.button("Open the table").click()

    player.button("Chick").click()
    expect(player.button("Start with 2 players")).to_be_visible()
    player.button("Wolf").click()
    expect(player.button("Start with 3 players")).to_be_visible()
    expect(page.locator(".tags")).to_contain_text("dealer: South bot 2")
    player.button("Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("52 cards, from the 2 to the ace")
    player.button("Close").click()
    player.button("Close the table").click()


def test_a_bot_plays_by_the_chosen_preset_and_the_rules_follow_it_in_russian_too(player):
    page, rules = player.page, player.page.get_by_role("dialog")
    page.get_by_label("Long game").click()
    expect(page.get_by_label("Long game")).to_be_checked()
    player.until(lambda: player.view_model["settings"]["presets"])
    page.reload()
    player.play_a_bot("Daupun")
    options = player.until(lambda: player.match)["options"]
    assert (options["ante"], options["cap"]) == (5, 10)
    player.button("Русский").click()
    expect(page.locator(".opponents .name")).to_have_text("South бот 1")
    player.button("Правила").click()
    expect(rules).to_contain_text("Начальный кон — 5")
    latin = set(re.findall("[A-Za-zï]{2,}", rules.inner_text()))
    assert latin == {"Saïd", "Galdseid", "Enter", "Esc"}
    player.button("Закрыть").click()
    player.button("English").click()
    player.button("Leave the table").click()
    player.button("Resign and leave").click()
