"""Choosing before one's turn, and sorting the hand, in the page."""

import pytest
from playwright.sync_api import expect

from tests.web.test_inputs import hurried, picked, refusal
from tests.web.test_layout import SMALLEST, assert_it_fits


def second_to_throw(table, **options):
    """Clubs are trumps. Seat 1 has led 7♠ and holds 7♣, 9♥ and 9♣. Seat 2 has beaten it with 9♠."""
    hands = "7H 7D 9D JS 6C KS", "7S 7C 9H 9C KD AD", "9S 10S 8H 6H 10H 8D"
    table.deal("durak", *hands, stock="AC", first=1, **options)
    return table.play("attack 7S, beat 7S with 9S").show()


def cards_in_hand(table, selector=".pick"):
    cards = table.show().page.locator(f".hand {selector}")
    return cards.evaluate_all("all => all.map(card => card.dataset.card)")


@pytest.mark.parametrize("press", ["click", "tap"])
def test_several_ranks_are_picked_together_wait_in_sight_and_can_be_taken_back(table, press):
    player = second_to_throw(table).player

    def hit(locator):
        getattr(locator, press)()
        table.show()

    for card in ("9D", "7H", "7D"):
        hit(player.card(card))
    hit(player.button("Throw in 7♥ 7♦ 9♦"))
    assert (cards_in_hand(table, ".waiting"), picked(table)) == (["7H", "7D", "9D"], [])
    expect(table.page.get_by_role("status")).to_have_text("Waiting to be played: Throw in 7♥ 7♦ 9♦")
    hit(player.card("7D"))
    assert cards_in_hand(table, ".waiting") == ["7H", "9D"]
    hit(player.button("Undo"))
    assert (cards_in_hand(table, ".waiting"), table.moves()[2:]) == ([], [])

    hit(player.card("7H"))
    hit(player.card("9D"))
    hit(player.button("Throw in 7♥ 9♦"))
    table.play("pass, beat 7H with 10H, pass")
    assert table.moves()[2:] == ["pass", "attack 7H", "beat 7H with 10H", "pass", "attack 9D"]


def test_a_card_that_lapses_stays_in_the_hand_and_the_page_says_so(table):
    player = second_to_throw(table, limit="5-first").player
    for card in ("7H", "7D", "9D"):
        player.card(card).tap()
    player.button("Throw in 7♥ 7♦ 9♦").tap()
    table.show().player.button("Pass").tap()
    assert_it_fits(table, SMALLEST[:2])
    table.configure({"language": "en"})
    table.play("attack 9H 9C, take, attack 7C, pass").show()
    assert table.moves()[-1] == "attack 7H"
    assert {"7D", "9D"} < set(cards_in_hand(table))
    assert refusal(table).startswith("Not played, and seen by nobody: ")


def test_a_pass_that_lands_just_as_a_new_rank_does_is_not_made(table):
    player = second_to_throw(table).play("attack 9H").show().player
    hurried(
        table.page,
        lambda: table.play("beat 9H with 10H").show(),
        player.button("Pass").click,
    )
    assert (table.show().match.choices.waiting, refusal(table)) == (
        [],
        "The game has moved on. Look again.",
    )
    player.button("Pass").click()
    assert table.show().play("pass").moves()[4:] == ["pass", "pass"]


def test_a_defender_readies_a_cover_and_a_lifted_card_stays_up_for_the_attack(table):
    table.deal("durak", "7S 8S 9S 10S JS QS", "6H 6D 6C 7H 8H 9H", stock="AS", first=1)
    player = table.play("attack 6H, beat 6H with 7S").show().player
    player.card("8S").click()
    player.button("Beat the next with 8♠").click()
    table.show().play("attack 6D").show()
    player.card("9S").tap()
    table.play("attack 6C").show()
    assert (table.moves()[3:], picked(table)) == (["beat 6D with 8S", "attack 6C"], ["9S"])


def test_the_hand_is_sorted_by_rank_or_by_suit_with_trumps_last(table):
    assert cards_in_hand(second_to_throw(table)) == ["7H", "7D", "9D", "JS", "KS", "6C"]
    table.player.set("By suit")
    assert cards_in_hand(table) == ["7D", "9D", "JS", "KS", "7H", "6C"]
