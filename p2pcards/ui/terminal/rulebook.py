"""A game's rules, moves and options, printed."""

import textwrap

from p2pcards.games.contract import Game
from p2pcards.games.options import TABLE_OPTIONS
from p2pcards.ui.terminal.screen import Screen


def tell_rules(game: type[Game], screen: Screen) -> None:
    for paragraph in game.summary:
        screen.write(_wrapped(screen.tr(paragraph), screen))
        screen.write()


def tell_moves(game: type[Game], screen: Screen) -> None:
    _columns({screen.tr(f): screen.tr(what) for f, what in game.forms.items()}, screen)


def tell_options(game: type[Game], screen: Screen) -> None:
    options = [*game.house_rules, *TABLE_OPTIONS]
    screen.say("Options, as -o KEY=VALUE. The first value is the default.", style="bold")
    _columns({o.name: f"{o.choices}. {screen.tr(o.about)}" for o in options}, screen)
    if game.presets:
        screen.write()
        screen.say("Presets, as --preset NAME. The first word is enough.", style="bold")
        presets = game.presets.items()
        _columns({n: " ".join(f"{k}={v}" for k, v in o.items()) for n, o in presets}, screen)


def _columns(rows: dict[str, str], screen: Screen) -> None:
    width = max(map(len, rows))
    for name, about in rows.items():
        screen.write(_wrapped(f"  {name:<{width}}  {about}", screen, indent=width + 4))


def _wrapped(text: str, screen: Screen, indent: int = 0) -> str:
    return textwrap.fill(text, min(screen.console.width, 100), subsequent_indent=" " * indent)
