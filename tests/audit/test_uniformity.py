"""The benchmark's statistic is sound, and its lazy seats really don't shuffle."""

import random
from statistics import fmean

import pytest

from benchmarks.uniformity import chi_square, dealt_deck


def test_uniform_decks_give_uniform_p_values():
    rng = random.Random(1)
    trials = [chi_square([rng.sample(range(8), 8) for _ in range(80)]) for _ in range(400)]
    assert fmean(trial.statistic for trial in trials) == pytest.approx(49, abs=1.5)
    assert fmean(trial.p < 0.1 for trial in trials) == pytest.approx(0.1, abs=0.04)


def test_a_shuffle_that_never_leaves_a_card_in_place_is_rejected():
    rng = random.Random(1)
    decks = (rng.sample(range(36), 36) for _ in range(3000))
    deranged = [deck for deck in decks if all(place != card for place, card in enumerate(deck))]
    assert chi_square(deranged).p < 0.001


def test_only_the_honest_seat_moves_any_card():
    untouched = dealt_deck(honest=None)
    assert untouched == sorted(untouched)
    assert dealt_deck(honest=1) != untouched
