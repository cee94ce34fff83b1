"""This module puts a game's title and house rules in the reader's language, for every screen."""

from collections.abc import Sequence
from dataclasses import replace

from p2pcards.errors import BadInput
from p2pcards.games.contract import Game
from p2pcards.games.options import CLOCK, Option, Options, Value, with_table_options
from p2pcards.games.registry import find_game
from p2pcards.text import Text
from p2pcards.text.safety import made_plain
from p2pcards.translator import Translator

_SHORT_CLOCK = replace(CLOCK, values=("off", 15, 30, 60, 120))
_IN_ORDER_OF_SITTING = (
    Text("the host"),
    Text("the first guest"),
    Text("the second guest"),
    Text("the third guest"),
    Text("the fourth guest"),
    Text("the fifth guest"),
    Text("the sixth guest"),
    Text("the seventh guest"),
)


def all_options(game: type[Game]) -> list[Option]:
    return with_table_options(game.house_rules)


def offered_options(game: type[Game]) -> list[Option]:
    """Return the options for a form, which can't list every number of seconds."""
    return [_SHORT_CLOCK if option is CLOCK else option for option in all_options(game)]


def title(game: str, tr: Translator) -> str:
    try:
        return tr.for_game(game).word(find_game(game).title)
    except BadInput:
        return made_plain(game)


def house_rules(game: str, options: Options, names: Sequence[str], tr: Translator) -> list[str]:
    """List the rules that differ from the defaults. `names` are of the players seated so far."""
    tr = tr.for_game(game)
    try:
        declared = {option.name: option for option in all_options(find_game(game))}
    except BadInput:
        declared = {}
    told = []
    for name, option in declared.items():
        if options.get(name, option.values[0]) != option.values[0]:
            told.append(f"{tr.word(name)}: {value_in_words(option, options[name], names, tr)}")
    for name, value in options.items():
        if name not in declared:  # The game is not installed here, or not in that version.
            told.append(f"{tr.word(name)}: {tr.word(str(value))}")
    return told


def with_house_rules(game_title: str, rules: Sequence[str]) -> str:
    if not rules:
        return game_title
    return f"{game_title} ({', '.join(rules)})"


def value_in_words(option: Option, value: Value, names: Sequence[str], tr: Translator) -> str:
    if option.numbers_are_seats and isinstance(value, int):
        if 0 <= value < len(names):
            return names[value]
        if 0 <= value < len(_IN_ORDER_OF_SITTING):
            return tr(_IN_ORDER_OF_SITTING[value])
    if option in (CLOCK, _SHORT_CLOCK) and isinstance(value, int):
        return tr("{n} s", n=value)
    return tr.word(str(value))
