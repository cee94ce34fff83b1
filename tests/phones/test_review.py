"""Reviews on a phone's own engine and at a lent seat, between an evening's matches."""

import pytest
from playwright.sync_api import expect

from tests.phones.support import play_out
from tests.phones.test_lent_seats import AGREE, LOCKDOWN_MODE
from tests.web.support import look

ASK = """match => import(new URL("core/link.js", document.baseURI))
  .then(({ request }) => request(`review/${match}`))
  .then(() => "", (error) => error.message)"""


@pytest.mark.long
def test_each_phone_reviews_with_its_own_key_until_the_next_match(evening):
    options = "-o", "deck=24", "-o", "reveal=never"
    host = evening.host("durak", "--evening", "--seats", 3, *options, "--bot", "greedy")
    own, lent = evening.phone(host.link), evening.phone(host.link, script=LOCKDOWN_MODE)
    lent.tap(AGREE)
    phones = [own.sit("Ann"), lent.sit("Bo")]
    for phone in phones:
        phone.dealt_in()
    first = own.read("match.id")
    play_out(phones)

    for phone in phones:
        phone.ends_fairly()
        phone.tap("Review")
        dialog = phone.page.get_by_role("dialog")
        expect(dialog.locator(".curve")).to_be_visible()
        if phone is own:
            expect(dialog.get_by_role("progressbar")).to_be_visible()
        expect(dialog.locator(".shares")).to_contain_text("The deal")
        expect(dialog).not_to_contain_text("rough")
    look(phones, "review")

    own.tap("Close")
    own.tap("Next match")
    own.tap("Review")
    lent.tap("Close")
    lent.tap("Next match")
    for phone in phones:
        phone.dealt_in()
        expect(phone.page.get_by_role("dialog")).to_have_count(0)
        assert "The coach is off" in phone.page.evaluate(ASK, first)
