"""This module words a mistake in a command line. typer's own words are only English.

Some versions of typer use click and others a copy of it, so its errors are known by their shape.
"""

import difflib
import typing
from collections.abc import Iterable
from typing import Any

import typer

from p2pcards.cli.parameters import A_NUMBER
from p2pcards.errors import BadInput
from p2pcards.text import Text

UsageError: type[Exception] = typer.BadParameter.__mro__[1]
"""This is the base of every such error, which typer doesn't export."""


def refusal(mistake: Text, context: Any) -> BadInput:
    """Follow a mistake with the command's form, and the way to its help."""
    return BadInput(
        "{mistake}\nUsage: {command} {form}\nFor help, run: {command} --help",
        mistake=mistake,
        command=context.command_path,
        form=" ".join(context.command.collect_usage_pieces(context)),
    )


def mistake_in(error: Any, command: Any) -> Text:
    """Say what typer found wrong with this command's flags or arguments."""
    if typed := getattr(error, "option_name", None):
        return _misused_flag(typed, command)
    if (parameter := getattr(error, "param", None)) is None:
        return Text("{cause}", cause=error.format_message())
    is_argument = parameter.param_type_name == "argument"
    name = parameter.metavar if is_argument else max(parameter.opts, key=len)
    if type(error).__name__ == "MissingParameter":
        return Text("{argument} is missing.", argument=name)
    return Text("{flag} must be {wanted}.", flag=name, wanted=_wanted(parameter.name, command))


def unknown_command(typed: str, known: Iterable[str]) -> Text:
    return _with_a_guess(Text("There is no command {given}.", given=_quoted(typed)), typed, known)


def extra_word(typed: str) -> Text:
    return Text(
        "{given} is one word too many. Put quotes round a value that has spaces.",
        given=_quoted(typed),
    )


def _misused_flag(typed: str, command: Any) -> Text:
    flags = {
        flag: parameter
        for parameter in command.params
        for flag in (*parameter.opts, *parameter.secondary_opts)
        if flag.startswith("-")
    }
    if typed in flags and not flags[typed].is_flag:
        return Text("{flag} needs a value.", flag=typed)
    if typed in (*flags, "--help"):
        return Text("{flag} takes no value.", flag=typed)
    shown = [flag for flag, parameter in flags.items() if not parameter.hidden]
    return _with_a_guess(Text("There is no flag {given}.", given=_quoted(typed)), typed, shown)


def _wanted(parameter: str, command: Any) -> Text:
    """Describe a parameter's values, by its annotation in the command's function."""
    annotation = typing.get_type_hints(command.callback, include_extras=True)[parameter]
    kind, declared = typing.get_args(annotation)
    kinds, least, most = {kind, *typing.get_args(kind)}, declared.min, declared.max
    if float in kinds:
        return A_NUMBER
    if int not in kinds:  # Any text is a `str`, so it is a path.
        return Text("a path that you may read")
    if least is None:
        return Text("a whole number")
    if most is None:
        return Text("a whole number, {a} or more", a=least)
    return Text("a whole number from {a} to {b}", a=least, b=most)


def _with_a_guess(mistake: Text, typed: str, known: Iterable[str]) -> Text:
    for guess in difflib.get_close_matches(typed.lower(), list(known), n=1, cutoff=0.7):
        return Text("{mistake} Did you mean {guess}?", mistake=mistake, guess=guess)
    return mistake


def _quoted(typed: str) -> str:
    return repr(typed[:40])
