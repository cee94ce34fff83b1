"""The levels between the steady bots. Their strength is measured by ``benchmarks/ladder.py``."""

import random
from typing import get_args

import pytest

from p2pcards import Simulator
from p2pcards.bots import load
from p2pcards.bots.built_in import Expert, Greedy, Lapsing, RandomBot, Search, Slipping
from p2pcards.bots.ladder import LADDER, LevelName, level_called
from p2pcards.games.timeout_move import timeout_move
from p2pcards.page.settings import Settings
from tests import plugins
from tests.bots.support import first_view, played, turns


@pytest.mark.parametrize(
    ("names", "kind"),
    [
        ("easy random chick", RandomBot),
        ("normal greedy pig", Greedy),
        ("hard search wolf", Search),
        ("expert owl", Expert),
    ],
)
def test_the_steady_bots_have_all_their_names_and_no_lapses(names, kind):
    assert {type(load(f" {name.title()} ")) for name in names.split()} == {kind}


def test_every_level_can_be_stored_and_is_found_by_its_animal():
    assert tuple(level.name for level in LADDER) == get_args(LevelName)
    for level in LADDER:
        assert Settings.decode(f'{{"level": "{level.name}"}}').level == level.name
        assert level_called(level.animal) is level


def test_a_slip_is_giving_in_or_the_same_move_at_a_slightly_higher_price():
    slipping, greedy, kinds = Slipping(random.Random(1)), load("greedy"), set()
    for seed in range(5):
        for view, plain in turns(Simulator("durak", seed=seed), [greedy, greedy]):
            move = slipping.choose(view)
            if move not in (plain, timeout_move(view)):
                [spent], [enough] = move.others or move.cards, plain.others or plain.cards
                assert move.verb == plain.verb
                assert view.worth(spent) > view.worth(enough)
            if move != plain:
                kinds.add(move.verb)
    assert kinds == {"attack", "beat", "take", "pass"}


def test_a_level_lapses_for_its_share_of_moves():
    class Always:
        def __init__(self, answer):
            self.choose = lambda view: answer

    bot, view = Lapsing(Always(0), Always(1), 0.3, random.Random(1)), first_view()
    assert sum(bot.choose(view) for _ in range(2000)) == pytest.approx(600, abs=60)


def test_the_levels_between_play_any_game(tmp_path):
    plugins.install_example(tmp_path, "eights")
    with plugins.found_in(tmp_path):
        assert played("eights", ["mouse", "fox", "tiger"]).losers is not None
    assert played("daupun", ["mouse", "cat"], {"ante": 10}).losers is not None
