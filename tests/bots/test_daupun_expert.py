"""Daupun's expert: the fields that it can reach, what it reads into a bet, and its chances."""

import random
from itertools import combinations

import pytest

from p2pcards import Move
from p2pcards.bots import load, values
from p2pcards.games.daupun.bots.greedy import Side, merit
from p2pcards.games.daupun.bots.onlooker import onlooker_of
from p2pcards.games.daupun.bots.reading import best_field
from p2pcards.games.daupun.scoring import VALUES
from tests.bots.support import LONG_GAME
from tests.bots.test_built_in import dealt


def after(first, second, moves, **options):
    match = dealt("daupun", VALUES, first, second, **options)
    for move in filter(None, moves.split(", ")):
        match.play(move)
    return match.view(match.due)


@pytest.mark.parametrize("high", [True, False])
def test_the_best_field_is_the_best_that_the_exchanges_left_can_reach(high):
    rng = random.Random(1)
    for _ in range(60):
        cards, exchanged = rng.sample(list(VALUES.values()), 10), rng.randint(1, 5)
        reachable = [
            sum(cards[place] for place in places)
            for places in combinations(range(10), 5)
            if sum(place >= 5 for place in places) <= 5 - exchanged
        ]
        side = Side(tuple(sorted(cards[:5])), tuple(sorted(cards[5:])), exchanged)
        best = max(merit(total, high) for total in reachable)
        assert merit(sum(best_field(side, (), high)), high) == best


def test_the_size_of_a_bet_changes_the_reading_and_the_answer():
    def faced_with(amount):
        view = after("KS KH KD QS QH", "6S 7S 7H JS JH", f"stay, stay, bet {amount}", **LONG_GAME)
        fields = onlooker_of(view).likely_fields(0, view.unseen, 300, random.Random(1))
        return sum(sum(field) * chance for field, chance in fields.items()), values(view)

    (small, to_small), (large, to_large) = faced_with(2), faced_with(45)
    assert large > small + 0.5
    assert to_small[Move("fold")] == to_large[Move("fold")]
    assert to_small[Move("accept")] > to_large[Move("accept")] + 0.15


def test_a_value_is_the_chance_of_the_match_and_not_of_the_round():
    """Each last trick loses the round, which loses the match only under the designer's rules."""
    tricks = "play 4S, play QS, play QH, play 5S, play KS, play 5H, play KH, play 5D, play KD"
    hands = "4S 5S 5H 5D 6S", "QS QH KS KH KD"
    [outright] = values(after(*hands, f"stay, stay, {tricks}")).values()
    [behind] = values(after(*hands, f"stay, stay, {tricks}", **LONG_GAME)).values()
    assert outright == 0 and 0.25 < behind < 0.42


def test_a_poor_field_leaves_one_that_stayed_and_any_discard_is_as_good_as_another():
    view = after("KS KH KD QS QH", "4S 5S 5H 5D 6S", "stay")
    found = values(view)
    assert found[Move("leave")] > found[Move("stay")] + 0.3
    assert len({chance for move, chance in found.items() if move.verb == "discard"}) == 1


def test_a_long_war_of_small_raises_is_read_in_few_steps():
    raises = ", ".join(f"raise {amount}" for amount in range(3, 140))
    view = after("KS KH KD QS QH", "4S 5S 5H 5D 6S", f"stay, stay, bet 2, {raises}", cantros=3)
    assert [len(tells) for tells in onlooker_of(view).tells] == [2, 2]
    assert load("expert", 1).choose(view) in view.legal
