"""This module builds the view model of each installed game: its rules, presets and options."""

import functools
from contextlib import suppress

from p2pcards.cards import Card
from p2pcards.defaults import DEFAULT_GAME
from p2pcards.errors import BadInput
from p2pcards.games.boards import Picture
from p2pcards.games.contract import Game
from p2pcards.games.extras import extras_of
from p2pcards.games.forms import as_typed, by_verb
from p2pcards.games.lessons import lessons_of
from p2pcards.games.options import Option, Options, Value, settle
from p2pcards.games.page_files import BOARD, STYLES, page_files
from p2pcards.games.parts import forms_at, illustrated_rules, piles_in
from p2pcards.games.registry import fewest_seats, working_games
from p2pcards.page.view_models import practice_shapes, shapes
from p2pcards.translator import Translator
from p2pcards.wording.rule_words import all_options, offered_options, value_in_words

_USUAL = "Usual rules"


@functools.cache
def games(language: str) -> list[shapes.Game]:
    default_first = sorted(working_games(), key=lambda game: game.name != DEFAULT_GAME)
    return [
        _game(game, Translator(language, game=game.name, screen="page")) for game in default_first
    ]


def _game(game: type[Game], tr: Translator) -> shapes.Game:
    extras, files = extras_of(game), page_files(game)
    verbs = {form.split()[0] for form in game.forms if form}
    return shapes.Game(
        name=game.name,
        title=tr.word(game.title),
        blurb=tr(extras.blurb or next(iter(game.summary), "")),
        emblem=[Card(card) for card in extras.emblem],
        seats=list(game.seat_counts),
        moves=[_move_form(form, what, tr) for form, what in game.forms.items()],
        presets=[_preset(game, name, values, tr) for name, values in presets_of(game).items()],
        options=[_option(option, tr) for option in offered_options(game)],
        primary=list(extras.primary),
        keys=[
            shapes.Shortcut(verb=verb, word=tr.word(verb), key=key)
            for verb, key in extras.keys.items()
            if verb in verbs
        ],
        numbered_courts=bool(extras.numbered_courts),
        has_board=BOARD in files,
        has_styles=STYLES in files,
        lessons=[
            practice_shapes.LessonListing(each.title, tr(each.title), tr(each.about))
            for each in lessons_of(game)
        ],
        has_puzzles=bool(extras.solver),
    )


def _move_form(form: str, about: str, tr: Translator) -> shapes.MoveForm:
    verb, word = form.partition(" ")[0], tr(as_typed(form)).partition(" ")[0]
    return shapes.MoveForm(verb=verb, word=word, about=tr(about))


def presets_of(game: type[Game]) -> dict[str, dict[str, Value]]:
    """Return a game's presets. The defaults come first, even if the game gives them no preset.

    Each sets every option that any of them sets, so that choosing one undoes the one before.
    """
    declared = all_options(game)
    usual = settle(declared, {})
    whole = {}
    for name, values in game.presets.items():
        with suppress(BadInput):  # A plug-in's slip must not empty the lobby.
            whole[name] = settle(declared, values)
    first = next((name for name, values in whole.items() if values == usual), _USUAL)
    whole = {first: usual} | whole
    varied = [key for key in usual if any(values[key] != usual[key] for values in whole.values())]
    return {name: {key: values[key] for key in varied} for name, values in whole.items()}


def _preset(game: type[Game], name: str, values: Options, tr: Translator) -> shapes.Preset:
    paragraphs, pictures = _rulebook(game, values, tr)
    return shapes.Preset(
        name=name,
        title=tr.word(name),
        options=values,
        seats=fewest_seats(game, values),
        about=tr(extras_of(game).about_presets.get(name, "")),
        rules=paragraphs,
        pictures=pictures,
        verbs=_verbs(game, values),
    )


def rules(game: type[Game], options: Options, terms: shapes.Terms, tr: Translator) -> shapes.Rules:
    return shapes.Rules(terms, *_rulebook(game, options, tr), _verbs(game, options))


def _rulebook(
    game: type[Game], options: Options, tr: Translator
) -> tuple[list[str], list[practice_shapes.Picture]]:
    paragraphs, pictures = list[str](), []
    for part in illustrated_rules(game, options, tr):
        if isinstance(part, Picture):
            piles = [practice_shapes.PicturePile(*pile) for pile in piles_in(part)]
            pictures.append(practice_shapes.Picture(len(paragraphs), part.caption, piles))
        else:
            paragraphs.append(part)
    return paragraphs, pictures


def _verbs(game: type[Game], options: Options) -> list[str]:
    return list(by_verb(tuple(forms_at(game, options))))


def _option(option: Option, tr: Translator) -> shapes.GameOption:
    return shapes.GameOption(
        name=option.name,
        title=tr.word(option.name),
        about=tr(option.about),
        values=list(option.values),
        labels=[value_in_words(option, value, (), tr) for value in option.values],
    )
