"""The rules in words follow a table's options, and agree with the rules in code."""

import pytest

from p2pcards import Simulator
from p2pcards.errors import BadInput
from p2pcards.games.parts import rules_in_words
from p2pcards.games.registry import built_in_games, find_game
from p2pcards.testing import check_game
from p2pcards.translator import Translator
from tests import plugins


def told(game, **options):
    return " ".join(rules_in_words(find_game(game), options, Translator()))


@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: game.name)
def test_each_value_of_each_house_rule_is_told_differently(game):
    for option in game.house_rules:
        if not option.numbers_are_seats:
            # Some have a meaning only under one of the presets.
            counts = [
                len({told(game.name, **preset | {option.name: value}) for value in option.values})
                for preset in game.presets.values()
            ]
            assert max(counts) == len(option.values), option.name


@pytest.mark.parametrize(
    ("game", "options", "said", "unsaid"),
    [
        ("daupun", {"cantros": 3}, "first to 150 stones", " 50"),
        ("daupun", {"tricks": "low"}, "The lower value wins", "higher value"),
        ("daupun", {}, "The long game lasts several rounds", "The cap is"),
        ("daupun", {"ante": 5, "cap": 10}, "This is the long game", "designer's rules"),
        ("daupun", {"ante": 3}, "The ante is 3", "long game"),
        ("daupun", {}, "five cards in a round at most", "="),
        ("daupun", {}, "Whoever did not deal leads the first", "="),
        ("durak", {}, "36 cards, from the 6 to", "Perevodnoy"),
        ("durak", {"deck": 24, "variant": "perevodnoy"}, "from the 9 to", "Podkidnoy"),
        ("durak", {"limit": "hand"}, "as many attacks as the defender held", "six attacks"),
    ],
)
def test_what_is_told(game, options, said, unsaid):
    text = told(game, **options)
    assert said in text and unsaid not in text


def test_the_example_of_a_fold_is_what_the_game_pays():
    game = Simulator("daupun", 2, {"ante": 5}, seed=1)
    for move in ("bet 20", "raise 21", "fold"):
        game.play(move)
    example = f"stake of 5, a bet of 20 and a raise to 21, your fold gives them {sum(game.scores)}."
    assert example in told("daupun", ante=5)


def test_a_1_0_plug_in_keeps_its_summary_and_so_does_a_broken_rulebook(tmp_path, caplog):
    plugins.install_1_0(tmp_path)
    package = plugins.install(tmp_path, "torn")
    plugins.edit(package / "rules.py", 'page="page"', 'page="page", rulebook=".bot:choose"')
    with plugins.found_in(tmp_path):
        for name in ("misere", "torn"):
            assert told(name, cards=8) == " ".join(find_game(name).summary)
        with pytest.raises(AttributeError):
            check_game("torn")
    assert [record.args[:2] for record in caplog.records] == [("torn", "rulebook")]


def test_a_plug_ins_own_refusal_of_its_options_is_a_clear_error(tmp_path):
    refusal = 'if self.seats == 4: raise ValueError("no room")\n        self.scores = [0]'
    plugins.edit(plugins.install(tmp_path) / "rules.py", "self.scores = [0]", refusal)
    with plugins.found_in(tmp_path), pytest.raises(BadInput, match="and options: no room"):
        find_game("misere")(4)
