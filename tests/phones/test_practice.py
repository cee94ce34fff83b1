"""A phone practises in its own worker while its table fills."""

import pytest

from tests.web.support import look


@pytest.mark.long
def test_a_lesson_survives_a_reload_and_a_puzzle_gives_way_to_the_match(evening):
    laptop = evening.host("durak", "--seats", 3, "--bot", "greedy")
    phone = evening.phone(laptop.link)
    phone.sees("New to Durak?")
    look([phone], "practice-arrival")
    phone.sit("Ann").seated()
    look([phone], "practice-room")
    phone.tap("Teach me")
    phone.tap("Next")
    phone.sees("makes hearts trumps")
    phone.page.reload()
    phone.sees("makes hearts trumps")

    phone.page.go_back()
    phone.tap("Lessons and puzzles")
    assert not phone.page.get_by_text("New to Durak?").count()
    phone.press(phone.page.get_by_role("button", name="Endings in which"))
    phone.sees("just one move wins. Find it")
    look([phone], "practice-puzzle")

    evening.phone(laptop.link).sit("Bob")
    phone.sees("the practice is put away")
    assert phone.dealt_in().read("practice") is None
