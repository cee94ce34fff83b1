"""The finishing order of a match."""

import random

import pytest

from p2pcards import Simulator
from p2pcards.games import Extras
from p2pcards.games.daupun import Daupun
from p2pcards.games.places import order_of_play, places_so_far, with_last
from tests import plugins


def played(game, seats=None, options=None, seed=0, until=lambda sim: False):
    sim, rng = Simulator(game, seats, options, seed), random.Random(seed)
    while sim.due is not None and not until(sim):
        sim.play(rng.choice(sim.legal()))
    return sim


def bouts_until_out(game):
    """By seat, read from the move list alone."""
    bouts, out = 0, {}
    for event in game.history:
        bouts += "picks up" in event.text.template or "Beaten" in event.text.template
        if event.text.template == "{seat} is out.":
            out[event.text.values["seat"]] = bouts
    return [out.get(seat, bouts + 1) for seat in range(game.seats)]


def test_durak_goes_by_going_out_and_one_bout_shares_a_place():
    ties = 0
    for seed in range(25):
        game = played("durak", 4, seed=seed)._game
        bouts, places = bouts_until_out(game), places_so_far(game)
        assert places == [1 + sum(other < own for other in bouts) for own in bouts]
        assert all(places[seat] == 4 for seat in game.losers)
        ties += len(set(places)) < 4
    assert 0 < ties < 25


def test_a_place_is_known_as_soon_as_the_seat_is_out():
    game = played("durak", 4, seed=1, until=lambda sim: sim._game.out)._game
    assert places_so_far(game) == [1 if seat in game.out else None for seat in range(4)]


def test_whoever_resigns_is_last_and_the_others_who_are_in_tie():
    sim = played("durak", 4, seed=1, until=lambda sim: sim._game.out)
    [first], resigner = sim._game.out, sim.due
    sim.play("resign")
    assert places_so_far(sim._game) == [{first: 1, resigner: 4}.get(n, 2) for n in range(4)]


def test_a_team_shares_a_place():
    game = played("durak", 4, {"teams": "yes"}, seed=2)._game
    assert places_so_far(game) == [2 if seat in game.losers else 1 for seat in range(4)]
    assert game.losers


def test_a_forfeit_takes_its_team_to_the_last_place():
    assert with_last((1, 2, 1, 2), [2], ((0, 2), (1, 3))) == (2, 1, 2, 1)


@pytest.mark.parametrize(("scores", "losers"), [([3, 26, 0, 3], [1]), ([9, 2, 20, 9], [1])])
def test_scores_count_in_the_direction_that_the_losers_show(scores, losers):
    game = plugins.example("hearts")(4)
    game.scores, game.losers = scores, losers
    assert places_so_far(game) == [2, 4, 1, 2]


def backwards(game):
    return [-seat for seat in range(game.seats)]


def test_a_plug_in_gives_its_own_order_but_its_losers_are_last():
    class Own(plugins.example("hearts")):
        extras = Extras(places=".test_places:backwards")

    game = Own(4)
    game.losers = [2]
    assert order_of_play(game) == (4, 3, 2, 1)
    assert places_so_far(game) == [3, 2, 4, 1]


def test_a_broken_order_gives_way_to_the_usual_one():
    class Broken(Daupun):
        extras = Extras(places=".test_places:played")

    game = played(Broken, seed=3)._game
    assert places_so_far(game) == [2 if seat in game.losers else 1 for seat in range(2)]
