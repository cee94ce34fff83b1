"""The report, in a real browser."""

import pytest

from p2pcards.audit.replay import replay
from p2pcards.audit.verdict import judge_file
from p2pcards.report import render_damaged, render_report
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from p2pcards.translator import Translator
from tests.audit.support import HOSTILE_NAMES, finished, under_way
from tests.support import needs
from tests.table import Table
from tests.web.support import CHROMIUM, chromium

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    needs(CHROMIUM, "Chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page on a narrow screen. It must fit, log no error and fetch nothing."""
    page = browser.new_page(viewport={"width": 360, "height": 700})
    path, complaints, fetched = tmp_path / "report.html", [], set()
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)
    page.on("request", lambda request: fetched.add(request.url))

    def opened(html):
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        return page

    yield opened
    page.close()
    assert (complaints, fetched) == ([], {path.as_uri()})


def report(table, language="en"):
    with Home.temporary() as home:
        return render_report(table.transcript(), home, language)


def hands(page):
    return [
        [card.get_attribute("aria-label") for card in hand.locator(".card").all()]
        for hand in page.locator(".hand").all()
    ]


def test_names_stay_text(show):
    page = show(report(finished(seats=3, names=HOSTILE_NAMES)))
    assert page.locator(".players .name").all_inner_texts() == list(HOSTILE_NAMES)
    assert page.locator(".seat bdi").all_inner_texts() == list(HOSTILE_NAMES)
    assert page.title() == f"Fair: {', '.join(HOSTILE_NAMES)}"
    assert page.locator("img, b").count() == 0


def test_keys_and_buttons_step_through_the_opened_hands(show):
    frames = replay(finished().transcript()).frames
    page = show(report(finished()))

    def assert_at(place):
        assert hands(page) == [list(map(Translator().card, h.cards)) for h in frames[place].hands]
        assert page.locator("#position").inner_text().startswith(f"Move {frames[place].moves} ")

    assert_at(0)
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert_at(2)
    page.get_by_label("To the end").click()
    assert_at(-1)
    page.keyboard.press("Home")
    assert_at(0)
    page.locator("#moves li").nth(5).click()
    assert_at(5)


def test_the_policy_runs_no_other_script(browser):
    page = browser.new_page()
    smuggled = "<script>document.title = 'ran'</script></main>"
    page.set_content(report(finished()).replace("</main>", smuggled))
    page.wait_for_selector(".hand .card")
    assert page.title() == "Fair: West, South"
    page.close()


def test_unopened_hands_are_backs_and_the_page_says_why(show):
    page = show(report(finished(reveal="never")))
    assert page.locator(".hand .card-back").count() >= 11
    assert "never to open its hands" in page.locator("#replay").inner_text()
    assert page.locator("svg.chart").count() == 0


def test_a_cheat_is_named(show):
    table = under_way()
    cheat = table.mover.number
    table.send(table.entry(cheat, b"not a move"))
    page = show(report(table))
    assert page.locator("h1").inner_text() == "Cheated"
    assert page.locator("li:has(.culprit) .name").inner_text() == table.charter.names[cheat]


def test_each_deal_of_a_long_match_unfolds_in_russian(show):
    page = show(report(finished("daupun", 2, ante=10, cap=10), "ru"))
    assert page.locator("h1").inner_text() == "Честно"
    second = page.locator("details").nth(1)
    second.locator("summary").click()
    second.locator(".card").first.wait_for()
    assert second.locator(".card").count() == 10 + 40
    assert page.locator("svg.chart").count() == 2


def test_a_plug_in_game_is_drawn(show, misere):
    page = show(report(Table(misere, 3).run()))
    page.keyboard.press("ArrowRight")
    assert sorted(map(len, hands(page))) == [5, 6, 6]
    assert page.locator(".piles .card").count() == 1


def test_a_file_with_no_deal_and_a_missing_file_get_a_page_too(show, tmp_path):
    unsigned = render_report(Transcript(finished().charter, ()), None, "en")
    assert "West signed nothing here" in show(unsigned).locator("header").inner_text()
    missing = render_damaged(judge_file(tmp_path / "missing"), "en")
    assert "no such file" in show(missing).locator("header").inner_text()
