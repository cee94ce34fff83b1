"""Lessons, puzzles and the rules' pictures, in the page."""

import pytest
from playwright.sync_api import expect

from p2pcards.games.lessons import lessons_of
from p2pcards.games.registry import built_in_games
from tests.web.test_layout import FAULTS, SMALLEST, assert_it_fits


@pytest.fixture(autouse=True)
def with_no_pauses(monkeypatch):
    monkeypatch.setattr("p2pcards.page.view_models.practice_model._LEAST_PAUSE_IN_A_LESSON", 0)


def tile(table, game):
    return table.page.get_by_role("article", name=game)


def follow_the_lesson(table, at_each_step=lambda: None):
    """Tap only what is pointed at, and Next, until the steps run out."""
    page = table.page
    table.player.until(lambda: table.practice)
    while True:
        table.player.until(lambda: not table.practice.is_automatic)
        if table.show().page.locator(".reckoning").count():
            table.player.button("Continue").tap()
        if table.practice.step is None:
            return
        at_each_step()
        head = table.practice.head
        while table.practice.head == head:
            target = page.locator("[data-pointed=press], .read-on").first
            is_a_card = target.get_attribute("data-card")
            (target.locator(".index").first if is_a_card else target).tap()
            table.show()


def test_a_newcomer_is_offered_daupun_once_and_wins_it_by_what_is_pointed_at(table):
    page, player, faults = table.page, table.player, []
    table.resize(360, 640)
    page.evaluate("window.isNewcomer = true")
    player.play_a_bot("Daupun")
    page.evaluate("window.isNewcomer = false")
    player.button("Teach me").tap()
    follow_the_lesson(table, lambda: faults.extend(page.evaluate(FAULTS)))
    assert faults == []
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    expect(page.locator("header.bar .code")).to_have_count(0)
    assert not table.learner.is_new_to(table.practice.view.rules) and table.table is None

    player.button("Play a bot").tap()
    expect(table.show().page.locator("header.bar .code")).to_be_visible()
    assert table.practice is None and table.match.charter.game == "daupun"


def test_a_wrongly_picked_card_gets_no_arrow_and_no_gold_button(table):
    page, player = table.page, table.player
    player.button("Learn", tile(table, "Daupun")).click()
    page.get_by_role("button", name="Your first game").click()
    for _ in range(2):
        table.show().player.button("Next").tap()
    table.show().player.card("JC").tap()
    expect(page.locator("[data-pointed=wrong]")).to_have_attribute("data-card", "JC")
    expect(page.locator(".actions .primary")).to_have_count(0)
    page.locator("[data-pointed=press]").tap()
    expect(page.locator(".hand [data-pointed=press]")).to_have_count(3)


def test_a_wrong_move_in_a_puzzle_is_told_so_and_another_can_be_tried(table):
    page, player = table.page, table.player
    table.learner.rng.seed(1)
    player.button("Learn", tile(table, "Durak")).click()
    page.get_by_role("button", name="Puzzles").click()
    puzzle = player.until(lambda: table.practice)
    expect(page.locator(".opponents .held.open .index").first).to_be_visible()
    assert_it_fits(table, SMALLEST[:2])
    table.configure({"language": "en"})

    winner = puzzle.hint(puzzle.view).move
    wrong = next(move for move in puzzle.view.legal if move != winner)
    for move, said in (wrong, "Try another move"), (winner, ""):
        for card in {*move.cards, *move.others}.intersection(table.show().practice.view.hand):
            player.card(card).tap()
        page.locator(f'[data-move="{move}"]').tap()
        expect(table.show().page.get_by_role("status")).to_contain_text(said)
    assert puzzle.trail[0].move == str(winner)
    page.keyboard.press("Backspace")
    player.until(lambda: not puzzle.trail)
    player.button("Leave the practice").click()
    expect(tile(table, "Durak")).to_be_visible()


def test_a_preset_is_explained_and_its_rules_have_their_own_pictures(table):
    tile(table, "Durak").get_by_label("Perevodnoy").check()
    expect(tile(table, "Durak")).to_contain_text("A defender may also pass the attack on")
    table.player.button("Rules", tile(table, "Durak")).click()
    rules = table.page.get_by_role("dialog")
    expect(rules).to_contain_text("In a bout one player attacks")
    expect(rules.locator("figure", has_text="must now beat both").locator(".card")).to_have_count(3)
    table.player.button("Close").click()


@pytest.mark.long
@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: game.name)
def test_every_step_of_every_lesson_fits_the_smallest_screens(table, game):
    def check():
        assert_it_fits(table, SMALLEST)
        table.configure({"language": "en"})
        table.show()

    for lesson in lessons_of(game):
        table.player.button("Learn", tile(table, game.title)).click()
        table.page.get_by_role("button", name=lesson.title).click()
        follow_the_lesson(table, check)
        table.player.button("Leave the practice").click()
        table.player.until(lambda: not table.practice)
