"""The values of moves: Durak's, Daupun's, a plug-in's own, and plain playouts."""

import random

import pytest

from p2pcards import Move, Simulator
from p2pcards.bots import load, values
from p2pcards.bots.values import own_values, value
from p2pcards.games import Extras
from p2pcards.games.durak.bots.duel import Duel
from p2pcards.games.durak.bots.lookahead import Lookahead
from p2pcards.games.durak.bots.memory import Recall
from p2pcards.testing import check_game
from tests.bots.support import LONG_GAME, turns
from tests.bots.test_built_in import Race
from tests.bots.test_engines import open_game


def choices(game, seats, options, every):
    """Of a match whose first seat plays at random."""
    bots = [load("random", 2), *[load("greedy")] * 5]
    views = [view for view, _ in turns(Simulator(game, seats, options, seed=2), bots)]
    return [view for view in views if len(view.legal) > 1][::every]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seats", "options", "every"),
    [
        ("durak", 2, {"deck": 24, "variant": "perevodnoy", "showing": "yes", "swap": "yes"}, 7),
        ("durak", 3, {"deck": 24}, 8),
        ("durak", 4, {"deck": 24, "teams": "yes"}, 8),
        ("daupun", 2, LONG_GAME, 7),
        ("daupun", 2, {"tricks": "low"}, 7),
    ],
)
def test_every_move_has_a_value_from_the_view_alone_and_the_experts_is_best(
    game, seats, options, every
):
    for view in choices(game, seats, options, every)[:4]:
        found = values(view, seed=5)
        assert found.keys() == set(view.legal)
        assert list(found.values()) == sorted(found.values(), reverse=True)
        assert next(iter(found)) == load("expert", 5).choose(view)
        elsewhere = Simulator.from_view(view, seed=1).view(view.seat)
        assert own_values(elsewhere, random.Random(5)) == found


def test_a_seat_that_is_not_due_has_no_values():
    match = Simulator("durak", seed=1)
    assert values(match.view(1 - match.due)) == {}


def test_a_small_ending_has_exact_values_and_a_draw_counts_as_not_losing():
    results = set()
    for seed in range(12):
        match, position = open_game(2, {"deck": 24}, seed)
        for view, move in turns(match, [load("greedy")] * 2):
            if not position.left and sum(position.hands).bit_count() <= 5:
                for legal, chance in values(view).items():
                    after, duel = position.copy(), Duel(position.rules)
                    after.play(*position.read(legal))
                    duel.budget = 10**6
                    results.add((duel.result(after, view.seat), chance))
            position.play(*position.read(move))
    assert results == {(-1, 0), (0, 1), (1, 1)}


def test_in_a_crowd_the_guesses_at_every_hand_beat_chance():
    """That is measured on the seats that are in no bout with ours."""
    right = by_chance = 0
    for seed in range(4):
        match, position = open_game(4, {}, seed)
        for view, move in turns(match, [load("greedy")] * 4):
            if len(view.moves) % 4 == 0 and position.left:
                lookahead = Lookahead(Recall(view), random.Random(seed))
                unseen = position.rules.deck.bits(view.unseen)
                for guess in (lookahead.guess() for _ in range(10)):
                    for seat in set(range(4)) - {view.seat, guess.attacker, guess.defender}:
                        hidden = position.hands[seat] & unseen
                        right += (guess.hands[seat] & hidden).bit_count()
                        by_chance += hidden.bit_count() ** 2 / len(view.unseen)
            position.play(*position.read(move))
    assert right > 1.08 * by_chance


def first_view(game):
    match = Simulator(game, seed=1)
    return match.view(match.due)


def test_playouts_value_the_moves_of_a_game_that_has_no_values():
    found = values(first_view(Race))
    assert found == values(first_view(Race))
    assert found.pop(Move("wait")) < 0.1 and min(found.values()) > 0.9


def test_playouts_overrule_a_games_bot_only_where_it_is_clearly_wrong():
    class Idle(Race):
        extras = Extras(expert=f"{__name__}:first")

    class Particular(Race):
        extras = Extras(expert=f"{__name__}:last")

    assert next(iter(values(first_view(Idle)))).verb == "lay"
    assert next(iter(values(view := first_view(Particular)))) == view.legal[-1]


def test_playouts_of_a_match_that_never_ends_stop():
    class Endless(Race):
        def apply(self, move):
            self.turn = 1 - self.turn

    assert set(values(first_view(Endless)).values()) == {0.5}


def test_a_games_own_values_are_used_and_can_be_asked_of_one_move():
    class Valued(Race):
        extras = Extras(values=f"{__name__}:by_length")

    view = first_view(Valued)
    assert values(view) == dict.fromkeys(view.legal, 0.25)
    assert value(view, Move("wait"), seed=0) == 1 and len(view.legal) == 4


@pytest.mark.parametrize("name", ["too_few", "too_high", "not_a_number", "absent"])
def test_broken_values_give_way_to_playouts_and_fail_the_games_check(name, caplog):
    class Broken(Race):
        summary = ("Lay your cards.",)
        extras = Extras(values=f"{__name__}:{name}")

    Broken.name = name
    assert values(first_view(Broken)) == values(first_view(Race))
    assert "goes without its 'values'" in caplog.text
    with pytest.raises((ValueError, AttributeError), match=r"each legal move a chance|absent"):
        check_game(Broken)


def first(view, rng):
    return view.legal[0]


def last(view, rng):
    return view.legal[-1]


def by_length(view, rng):
    return dict.fromkeys(view.legal, 1 / len(view.legal))


def too_few(view, rng):
    return {view.legal[0]: 0.5}


def too_high(view, rng):
    return dict.fromkeys(view.legal, 50)


def not_a_number(view, rng):
    return dict.fromkeys(view.legal, float("nan"))
