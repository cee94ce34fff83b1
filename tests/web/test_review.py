"""The review's dialog, from past matches and from an ending."""

from playwright.sync_api import expect

from p2pcards.store.home import Home
from tests.audit.support import remember, with_identities
from tests.table import Table
from tests.web.support import look


def test_a_review_from_its_graph_to_trying_again(arrive, tmp_path):
    with Home.open(tmp_path / "South") as home:
        remember(home, with_identities(Table(options={"deck": 24}, seed=1), [home.identity]).run())
    player = arrive("South", viewport={"width": 360, "height": 740})
    page, asked = player.page, []
    page.on("request", lambda request: "/review/" in request.url and asked.append(request))
    dialog = page.get_by_role("dialog", name="Review")

    # Closing it stops the work, and leads back to the list.
    player.button("Past matches").click()
    player.button("Review").click()
    expect(dialog.get_by_role("slider")).to_be_visible()
    player.button("Close").click()
    expect(page.get_by_role("dialog", name="Past matches")).to_be_visible()
    so_far = len(asked)
    page.wait_for_timeout(300)
    assert len(asked) == so_far

    player.button("Review").click()
    expect(dialog.get_by_role("status")).to_contain_text("Good moves:")
    expect(dialog).to_contain_text("The cards that you were first dealt")
    worst = dialog.locator(".costliest article").first
    expect(worst).to_contain_text("Better move")
    assert dialog.locator(".content").evaluate("e => e.scrollWidth <= e.clientWidth")
    look([player], "review")

    dialog.locator(".plot .rank", has_text="1").dispatch_event("pointerdown")
    chosen = dialog.locator(".chosen article")
    assert chosen.inner_text() == worst.inner_text()
    dialog.get_by_role("slider").press("Home")
    hand = [card.get_attribute("aria-label") for card in chosen.locator(".own .card").all()]
    player.button("Try again from here", chosen).click()
    player.turn()
    cards = page.locator(".hand .card").all()
    assert [card.get_attribute("aria-label") for card in cards] == hand
