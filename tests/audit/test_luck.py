"""Luck's figures, against plain counting."""

import math
import random
from itertools import combinations, product

import pytest

from p2pcards.audit import luck as lucks
from p2pcards.audit.luck import Measure, Sample, luck
from p2pcards.audit.replay import replay
from p2pcards.audit.verdict import judge
from p2pcards.wording.luck_words import odds
from tests.audit.support import finished

TRUMPS = (0,) * 27 + (1,) * 8


def test_odds_over_two_deals_match_a_count_of_every_pair_of_hands():
    first, second = (1, 2, 2, 5, 7, 9, 9), (-1, 0, 3, 3, 8)
    totals = [sum(a + b) for a, b in product(combinations(first, 3), combinations(second, 2))]
    for got in set(totals):
        measure = Measure("opening", "worth", [Sample(first, 3, got), Sample(second, 2, 0)])
        assert measure.so_poor == pytest.approx(sum(t <= got for t in totals) / len(totals))
        assert measure.expected == pytest.approx(sum(totals) / len(totals))


def test_a_hand_without_trumps_comes_as_often_as_the_formula_says():
    measure = Measure("opening", "trumps", [Sample(TRUMPS, 6, 0)])
    assert measure.so_poor == pytest.approx(math.comb(27, 6) / math.comb(35, 6))
    assert str(odds(measure)) == "18 in 100"


@pytest.mark.parametrize("got", [28, 35, 42, 50])
def test_the_estimate_for_many_hands_is_near_the_exact_odds(got, monkeypatch):
    samples = [Sample(TRUMPS, 6, got), *[Sample(TRUMPS, 6, 0)] * lucks.MOST_COUNTED_EXACTLY]
    estimated = Measure("opening", "trumps", samples)
    assert str(odds(estimated)).startswith("about")
    monkeypatch.setattr(lucks, "MOST_COUNTED_EXACTLY", 100)
    exact = Measure("opening", "trumps", samples)
    assert estimated.so_poor == pytest.approx(exact.so_poor, abs=0.01)


def test_later_draws_get_rough_odds_in_one_deal_and_none_over_several():
    drawn = Sample(TRUMPS, 15, 3)
    assert str(odds(Measure("all", "trumps", [drawn]))).startswith("about")
    assert odds(Measure("all", "trumps", [drawn, drawn])) is None


def test_a_chart_holds_every_hand_and_nearly_all_of_chance():
    rng, pool = random.Random(1), tuple(range(35))
    samples = [Sample(pool, 6, sum(rng.sample(pool, 6))) for _ in range(200)]
    bars = Measure("opening", "worth", samples).hand_by_hand(7)
    assert len(bars) <= 7
    assert sum(bar.seen for bar in bars) == 200
    assert sum(bar.expected for bar in bars) == pytest.approx(200, rel=0.01)


def test_a_match_is_measured_from_its_deck_without_the_card_turned_up():
    transcript = finished().transcript()
    [deal] = judge(transcript).deals
    deck, trump = deal["deck"], deal["deck"][12][-1]
    by_seat = [luck(replay(transcript).deals, seat) for seat in (0, 1)]
    for seat, (opening_trumps, *_) in enumerate(by_seat):
        hand = deck[seat == deal["dealer"] : 12 : 2]
        assert opening_trumps.got == sum(card[-1] == trump for card in hand)
        assert opening_trumps.expected == pytest.approx(6 * 8 / 35)
    all_trumps = [measures[2] for measures in by_seat]
    assert (sum(m.cards for m in all_trumps), sum(m.got for m in all_trumps)) == (35, 8)


def test_a_game_without_trumps_is_measured_by_value_alone():
    deals = replay(finished("daupun", 2, ante=10, cap=10).transcript()).deals
    measures = luck(deals, 0)
    assert {measure.quantity for measure in measures} == {"worth"}
    assert measures[0].expected == pytest.approx(27.5 * len(deals))
