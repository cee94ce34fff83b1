"""What the page is told about each installed game."""

import functools
from typing import Any

from p2pcards.cards import Card
from p2pcards.games.contract import Game
from p2pcards.games.extras import extras_of
from p2pcards.games.options import TABLE_OPTIONS
from p2pcards.games.page_files import BOARD, STYLES, page_files
from p2pcards.games.registry import DEFAULT_GAME, working_games
from p2pcards.translator import Translator


@functools.cache
def games(language: str) -> list[dict[str, Any]]:
    default_first = sorted(working_games(), key=lambda game: game.name != DEFAULT_GAME)
    return [_game(game, Translator(language, game=game.name)) for game in default_first]


def _game(game: type[Game], tr: Translator) -> dict[str, Any]:
    extras, files = extras_of(game), page_files(game)
    options = (*game.house_rules, *TABLE_OPTIONS)
    verbs = {form.split()[0] for form in game.forms if form}
    terms = [*game.presets]
    for option in options:
        terms += [option.name, *(value for value in option.values if isinstance(value, str))]
    return {
        "name": game.name,
        "title": tr.word(game.title),
        "blurb": tr(extras.blurb),
        "emblem": [Card(card) for card in extras.emblem],
        "seats": list(game.seat_counts),
        "summary": [tr(paragraph) for paragraph in game.summary],
        "moves": [[tr(form), tr(what)] for form, what in game.forms.items()],
        "presets": {name: dict(values) for name, values in game.presets.items()},
        "options": [
            {"name": option.name, "values": list(option.values), "about": tr(option.about)}
            for option in options
        ],
        "words": {term: tr.word(term) for term in terms},
        "primary": list(extras.primary),
        "keys": [
            {"verb": verb, "word": tr.word(verb), "key": key}
            for verb, key in extras.keys.items()
            if verb in verbs
        ],
        "numbered_courts": bool(extras.numbered_courts),
        "has_board": BOARD in files,
        "has_styles": STYLES in files,
    }
