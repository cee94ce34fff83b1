"""This module declares the parameters and exit codes that several commands share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from p2pcards.errors import BadInput
from p2pcards.text import Text

EXIT_CHEATED = 1
EXIT_ERROR = 2
EXIT_UNFINISHED = 3
EXIT_INTERRUPTED = 130
EXIT_READER_LEFT = 141
"""This is how a shell reports a program that wrote to a closed pipe."""

A_NUMBER = Text("a number, 0 or more, such as 0.5")


def not_negative(parameter: typer.CallbackParam, value: float | None) -> float | None:
    if value is not None and not value >= 0:  # Also false for nan.
        raise BadInput("{flag} must be {wanted}.", flag=parameter.opts[0], wanted=A_NUMBER)
    return value


Game = Annotated[str, typer.Argument(metavar="GAME", help="durak, daupun, or an installed game.")]
Seats = Annotated[
    int | None, typer.Option(metavar="N", help="How many play.  [default: the fewest that can]")
]
Option = Annotated[
    list[str] | None,
    typer.Option(
        "--option", "-o", metavar="KEY=VALUE", help="A house rule. See the rules command."
    ),
]
Preset = Annotated[
    str | None, typer.Option(metavar="NAME", help="A set of house rules, such as long.")
]
Games = Annotated[int, typer.Option(metavar="N", help="Play this many matches, with a tally.")]
HomeFolder = Annotated[
    Path | None,
    typer.Option(
        "--home", metavar="DIR", envvar="P2PCARDS_HOME", help="Where your key and matches are kept."
    ),
]
Name = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="Your name. It is remembered.")
]
Port = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, max=65535, help="Listen here, instead of on 25236."),
]
Interface = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", envvar="P2PCARDS_INTERFACE", help="Use only this address."),
]
Bot = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="Let a bot play your seat: random, greedy, search, expert or yours."
    ),
]
Delay = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", callback=not_negative, help="A pause before each bot move."),
]
Patience = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS", callback=not_negative, help="Stop after waiting this long for others."
    ),
]
ForfeitAfter = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS",
        callback=not_negative,
        help="Agree to go on without a player who has had no link for this long.",
    ),
]
Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write each match's transcript in this folder.")
]


def game_options(game: str, preset: str | None, pairs: Sequence[str] | None) -> dict[str, object]:
    """Return a preset's options, overridden by those given as KEY=VALUE."""
    from p2pcards.games.registry import find_game

    options: dict[str, object] = dict(find_game(game).preset(preset)) if preset else {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise BadInput(
                "Write an option as KEY=VALUE, not {given}. See: {p2pcards} rules {game}",
                given=repr(pair),
                game=game,
            )
        options[key.strip().lower()] = value
    return options
