"""Properties of pairing and points, over nights that are made up from a seed."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from p2pcards.club.pairing import pair, table_sizes
from p2pcards.club.ranking import BYE_POINTS, WIN, points_for
from tests.club.support import Invented

EVERY_COUNT = range(2, 201)


def repeats(tables, met):
    return sum(met[one][other] for table in tables for one, other in combinations(table, 2))


def rounds_of(players, seats, rounds, seed):
    """Yield each pairing with what went before it. The ranking is drawn by lot each time."""
    rng, sizes = random.Random(seed), table_sizes(players, range(2, seats + 1))
    met, byes = [Counter() for _ in range(players)], [0] * players
    for _ in range(rounds):
        order = rng.sample(range(players), players)
        rank = {player: place for place, player in enumerate(order)}
        met = [Counter({rank[other]: n for other, n in met[each].items()}) for each in order]
        byes = [byes[each] for each in order]
        pairing = pair(sizes, met, byes, rng)
        yield pairing, met, byes
        for table in pairing.tables:
            for player in table:
                met[player].update(other for other in table if other != player)
        for player in pairing.byes:
            byes[player] += 1


@pytest.mark.parametrize("seats", range(2, 9))
def test_tables_are_as_few_as_can_be_and_within_one_seat(seats):
    for players in EVERY_COUNT:
        sizes = table_sizes(players, range(2, seats + 1))
        assert sum(sizes) == players - (players % 2 if seats == 2 else 0)
        assert 2 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, seats)
        assert len(sizes) == -(-sum(sizes) // seats)


def test_a_game_that_takes_only_some_counts_gets_byes():
    assert [table_sizes(n, [4]) for n in (3, 4, 11)] == [[], [4], [4, 4]]
    assert table_sizes(5, [3, 4]) == [4]
    assert table_sizes(5, [2, 3], must_be_equal=True) == [2, 2]


@pytest.mark.parametrize("kinds", [1, pytest.param(5, marks=pytest.mark.long)])
def test_from_2_to_200_everybody_is_placed_once_and_nobody_meets_twice_needlessly(kinds):
    for players, kind in product(EVERY_COUNT, range(kinds)):
        seats = 2 + (players + kind) % 5
        for (tables, resting), met, byes in rounds_of(players, seats, 3, seed=players):
            placed = [*resting, *(player for table in tables for player in table)]
            assert sorted(placed) == list(range(players))
            assert all(byes[player] == min(byes) for player in resting)
            if players >= seats * (seats + 3):
                assert repeats(tables, met) == 0, (players, seats)


def test_with_no_history_the_tables_and_the_bye_go_by_rank():
    pairing = pair([2, 2], [Counter()] * 5, [0] * 5, random.Random(0))
    assert pairing == ([[0, 1], [2, 3]], [4])


def splits(players, sizes):
    if not sizes:
        yield []
        return
    for table in combinations(players, sizes[0]):
        for rest in splits([each for each in players if each not in table], sizes[1:]):
            yield [table, *rest]


@pytest.mark.parametrize(("players", "seats"), [(4, 2), (6, 2), (6, 3), (7, 3), (7, 4), (8, 4)])
def test_a_small_night_has_the_fewest_repeats_that_there_can_be(players, seats):
    sizes = table_sizes(players, range(2, seats + 1))
    for (tables, _), met, _ in rounds_of(players, seats, 5, seed=1):
        fewest = min(repeats(each, met) for each in splits(list(range(players)), sizes))
        assert repeats(tables, met) == fewest


def test_leaders_meet_leaders():
    night = Invented(64)
    night.play_round()
    points = {row.key: row.points for row in night.ranking.rows}
    by_table = [{points[key] for key in table} for table in night.pair()]
    assert by_table == [{each} for each in (3, 2, 1, 0) for _ in range(4)]


@pytest.mark.parametrize(("players", "seats"), [(4, 4), (7, 4), (18, 4), (13, 6), (200, 4)])
def test_teams_stay_together_all_night(players, seats):
    night = Invented(players, seats, options={"teams": "yes"}, rounds=2, final=True)
    teams = {frozenset(team) for team in night.night.teams.values()}
    for _ in range(3):
        assert {len(table) for table in night.play_round()} == {seats}
    for played in night.played:
        assert {frozenset(played.keys[seat] for seat in team) for team in played.teams} <= teams


@pytest.mark.parametrize("seats", range(2, 6))
def test_every_finish_gives_the_same_average_at_every_size(seats):
    for keys in product(range(seats), repeat=seats):
        places = [1 + sum(other < key for other in keys) for key in keys]
        assert sum(points_for(places)) / seats == BYE_POINTS


def test_points_go_in_even_steps_and_ties_share():
    assert points_for([2, 1, 4, 3]) == [2, 3, 0, 1]
    assert points_for([1, 2, 3]) == [3, BYE_POINTS, 0]
    assert points_for([1, 1, 3]) == [Fraction(9, 4), Fraction(9, 4), 0]
    assert points_for([2, 1, 2, 1], teams=((0, 2), (1, 3))) == [0, WIN, 0, WIN]
