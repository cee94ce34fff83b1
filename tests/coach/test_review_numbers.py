"""A move's chance and cost, the costliest moves, and the deal's share of a result."""

import random
from statistics import fmean

import pytest

from p2pcards import Move, Simulator
from p2pcards.bots import values
from p2pcards.coach.review import Decision, costliest, judge, shares
from p2pcards.games import Extras
from p2pcards.games.daupun.scoring import VALUES
from tests.bots.support import first_view
from tests.bots.test_built_in import Race, dealt

WAIT = Move("wait")


def noisy(view, rng):
    """Laying a card is worth 0.6, and waiting 0.3, each give or take 0.1."""
    seed = rng.random(), view.hand
    return {
        move: (0.3 if move == WAIT else 0.6) + random.Random(f"{seed}{move}").uniform(-0.17, 0.17)
        for move in view.legal
    }


class Noisy(Race):
    extras = Extras(values=f"{__name__}:noisy")


def noisy_views():
    matches = (Simulator(Noisy, seed=seed) for seed in range(100))
    return [match.view(match.due) for match in matches]


def test_noise_is_seldom_called_a_mistake_and_does_not_raise_the_chance():
    views = noisy_views()
    decisions = [judge(view, view.legal[1]) for view in views]
    assert len(costliest(decisions, most=100)) <= 5
    assert fmean(max(values(view).values()) for view in views) > 0.66
    assert fmean(decision.chance for decision in decisions) == pytest.approx(0.6, abs=0.015)
    assert all((each.best == each.move) == (each.cost == 0) for each in decisions)


def test_a_real_mistake_shows_through_noise_at_its_true_cost():
    decisions = [judge(view, "wait") for view in noisy_views()]
    assert sum(decision.best != WAIT for decision in decisions) >= 97
    assert fmean(decision.cost for decision in decisions) == pytest.approx(0.3, abs=0.025)


def test_staying_against_a_far_better_field_is_a_mistake_and_the_answer_repeats():
    match = dealt("daupun", VALUES, "KS KH KD QS QH", "4S 5S 5H 5D 6S")
    match.play("stay")
    decision = judge(match.view(1), "stay")
    assert (decision.number, decision.move, decision.best.verb) == (2, Move("stay"), "discard")
    assert decision.after < 0.15 and 0.4 < decision.chance < 0.6
    assert judge(match.view(1), "stay") == decision


def made(*figures):
    return [Decision(n, WAIT, WAIT, chance, cost) for n, (chance, cost) in enumerate(figures, 1)]


def test_the_costliest_come_first_and_trifles_are_left_out():
    decisions = made((0.5, 0.1), (0.5, 0.03), (0.5, 0.4), (0.5, 0.2), (0.5, 0.06))
    assert [decision.number for decision in costliest(decisions)] == [3, 4, 1]
    assert [decision.number for decision in costliest(decisions[:2])] == [1]


@pytest.mark.parametrize(
    ("seats", "options", "losers", "even", "result"),
    [
        (2, {}, [0], 0.5, 0),
        (2, {}, [], 0.5, 1),
        (4, {}, [2], 0.75, 1),
        (4, {"teams": "yes"}, [0, 2], 0.5, 0),
        (4, {"teams": "yes"}, None, 0.5, 0.45),
    ],
)
def test_the_shares_add_up_to_the_result(seats, options, losers, even, result):
    view = Simulator("durak", seats, options, seed=1).view(0)
    found = shares(made((0.4, 0.1), (0.7, 0.25)), view, losers)
    assert (found.even, found.dealt, found.costs) == pytest.approx((even, 0.4, 0.35))
    assert found.even + found.deal - found.costs + found.since == pytest.approx(result)


def test_a_seat_that_had_no_choice_owes_nothing_to_its_moves():
    found = shares([], first_view(), None)
    assert (found.deal, found.costs, found.since) == (0, 0, 0)
