"""This module calls the code that a game's `Extras` name, and holds its answers to their shapes.

Whatever goes wrong is raised. The screens catch it and show their plain boards, and `check_game`
lets the game's author see it. The rules alone have their own fallback, the game's summary.
"""

import json
from typing import Any

from p2pcards.cards import Card
from p2pcards.games import engine
from p2pcards.games.boards import Frame, Picture, Scene, Words
from p2pcards.games.contract import Game
from p2pcards.games.extras import extras_of, function_of, report_broken
from p2pcards.games.moves import Move
from p2pcards.games.options import Options, settle, with_table_options
from p2pcards.games.view import View
from p2pcards.text import Text, placeholders


def terminal_board(view: View, tr: Words) -> list[str] | None:
    """Draw the game's own board, or return None if it has none."""
    reference = extras_of(view.rules).terminal
    if not reference:
        return None
    return _strings(function_of(view.rules, reference)(view, tr))


def replay_scene(game: type[Game], frame: Frame, tr: Words) -> Scene | None:
    """Draw the game's own scene, or return None if it has none."""
    reference = extras_of(game).replay
    if not reference:
        return None
    facts, piles, notes = function_of(game, reference)(frame, tr)
    if len(notes) != len(frame.hands):
        raise ValueError("a scene needs one note for each seat")
    piles = [(str(label), [list(map(Card, stack)) for stack in stacks]) for label, stacks in piles]
    return Scene(_strings(facts), piles, _strings(notes))


def page_details(game: Game, tr: Words) -> Any:
    """Return the game's details as JSON values.

    Its function is given a copy, so that it can't disturb the match.
    """
    reference = extras_of(type(game)).details
    if not reference:
        return None
    details = function_of(type(game), reference)(engine.snapshot(game), tr)
    return json.loads(json.dumps(details, allow_nan=False))


def own_reason(view: View, better: Move, worse: Move) -> Text | None:
    """Return the game's reason why one legal move is better than another, if it has one."""
    reference = extras_of(view.rules).reasons
    reason = function_of(view.rules, reference)(view, better, worse) if reference else None
    if reason is None:
        return None
    if not isinstance(reason, Text) or placeholders(reason.template) - reason.values.keys():
        raise TypeError("a reason must be None, or a Text with a value for each placeholder")
    return reason


def rules_in_words(game: type[Game], options: Options, tr: Words) -> list[str]:
    return [part for part in illustrated_rules(game, options, tr) if isinstance(part, str)]


def illustrated_rules(game: type[Game], options: Options, tr: Words) -> list[str | Picture]:
    """Return the game's own rulebook, or else its summary. Bad options raise `BadInput`."""
    settled = settle(with_table_options(game.house_rules), options)
    try:
        paragraphs = read_rulebook(game, settled, tr)
    except Exception as error:
        report_broken(game, "rulebook", error)
        paragraphs = []
    return paragraphs or [tr(paragraph) for paragraph in game.summary]


def forms_at(game: type[Game], options: Options) -> dict[str, str]:
    """Return the forms of the moves that a table with these options has, each with its help."""
    settled = settle(with_table_options(game.house_rules), options)
    absent = [
        verb
        for verb, under in extras_of(game).absent.items()
        if all(settled.get(name) == value for name, value in dict(under).items())
    ]
    return {form: what for form, what in game.forms.items() if form.split(" ")[0] not in absent}


def read_rulebook(game: type[Game], settled: Options, tr: Words) -> list[str | Picture]:
    """Return the game's own paragraphs and pictures, if any. Raise whatever is wrong with them."""
    reference = extras_of(game).rulebook
    if not reference:
        return []
    given = function_of(game, reference)(dict(settled), tr)
    parts: list[Any] = _strings(given) if isinstance(given, str) else list(given)
    _strings(part.caption if isinstance(part, Picture) else part for part in parts)
    for picture in (part for part in parts if isinstance(part, Picture)):
        _strings(label for label, _ in piles_in(picture))
    return parts


def piles_in(picture: Picture) -> list[tuple[str, list[list[Card]]]]:
    """Return each label of a picture, with its stacks of cards."""
    return [
        (label, [list(map(Card, stack.split("/"))) for stack in cards.split()])
        for label, cards in picture.piles
    ]


def _strings(given: Any) -> list[str]:
    lines = list(given)
    if isinstance(given, str) or not all(isinstance(line, str) for line in lines):
        raise TypeError("expected a list of strings")
    return lines
