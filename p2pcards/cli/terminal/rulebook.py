"""This module prints a game's rules, moves and options."""

import textwrap

from p2pcards.cli.terminal.screen import Screen
from p2pcards.games.contract import Game
from p2pcards.games.forms import as_typed
from p2pcards.games.options import Option, Options
from p2pcards.games.parts import forms_at, rules_in_words
from p2pcards.translator import Translator
from p2pcards.wording.rule_words import all_options


def tell_rules(game: type[Game], screen: Screen, options: Options | None = None) -> None:
    """Print the rules as they hold under a table's `options`, or else under the defaults."""
    for paragraph in rules_in_words(game, options or {}, screen.tr):
        screen.write(_wrapped(paragraph, screen))
        screen.write()


def tell_moves(game: type[Game], screen: Screen, options: Options | None = None) -> None:
    """Print the moves that a table with these `options` has, or else those of any table."""
    forms = game.forms if options is None else forms_at(game, options)
    _columns({screen.tr(as_typed(form)): screen.tr(what) for form, what in forms.items()}, screen)


def tell_options(game: type[Game], screen: Screen) -> None:
    tr = screen.tr
    screen.say("Options, as -o KEY=VALUE. The first value is the default.", style="bold")
    _columns({option.name: _about(option, tr) for option in all_options(game)}, screen)
    if game.presets:
        screen.write()
        screen.say("Presets, as --preset NAME. The first word is enough.", style="bold")
        rows = {
            _glossed(name, tr): " ".join(f"{key}={value}" for key, value in options.items())
            for name, options in game.presets.items()
        }
        _columns(rows, screen)


def _about(option: Option, tr: Translator) -> str:
    choices = [_glossed(choice, tr) for choice in tr(option.choices).split(", ")]
    return f"{', '.join(choices)}. {tr(option.about)}"


def _glossed(typed: str, tr: Translator) -> str:
    """Give what must be typed in English, with its meaning for a reader of another language."""
    if tr.word(typed) == typed:
        return typed
    return f"{typed} ({tr.word(typed)})"


def _columns(rows: dict[str, str], screen: Screen) -> None:
    width = max(map(len, rows))
    for name, about in rows.items():
        screen.write(_wrapped(f"  {name:<{width}}  {about}", screen, indent=width + 4))


def _wrapped(text: str, screen: Screen, indent: int = 0) -> str:
    return textwrap.fill(text, min(screen.console.width, 100), subsequent_indent=" " * indent)
