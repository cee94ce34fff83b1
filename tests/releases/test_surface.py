"""Every public name, command and flag is listed in a ``surface_*.toml`` here, and stays.

Each release has a file of what it added. What is not released yet goes in
``surface_unreleased.toml``, which has the same form.
"""

import ast
import importlib
import inspect
import textwrap
import tomllib
from dataclasses import is_dataclass
from pathlib import Path

import pytest
import typer

from p2pcards.cli.main import app

SURFACES = [
    tomllib.loads(path.read_text("utf-8")) for path in Path(__file__).parent.glob("surface_*.toml")
]
PUBLIC_MODULES = (
    "p2pcards",
    "p2pcards.api",
    "p2pcards.bots",
    "p2pcards.games",
    "p2pcards.games.ahead",
    "p2pcards.games.boards",
    "p2pcards.games.lessons",
    "p2pcards.rl",
    "p2pcards.testing",
)


def arguments(function):
    return set(inspect.signature(function).parameters) - {"self", "cls"}


def attributes_set_by(function):
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr


def members(kind):
    """With what ``__init__`` takes and sets. Only the package makes a `View`."""
    names = set()
    for each in kind.__mro__:
        if each.__module__.startswith("p2pcards"):
            names |= {*vars(each), *inspect.get_annotations(each)}
    if getattr(kind.__init__, "__module__", "").startswith("p2pcards"):
        if not is_dataclass(kind):  # Its annotations say it all, and its __init__ has no source.
            names |= set(attributes_set_by(kind.__init__))
        names |= set() if kind.__name__ == "View" else arguments(kind.__init__)
    return {name for name in names if not name.startswith("_")}


def inside(thing, path):
    if inspect.isroutine(thing):
        yield from ((path, name) for name in arguments(thing))
    elif inspect.ismodule(thing) or inspect.isclass(thing):
        for name in thing.__all__ if inspect.ismodule(thing) else members(thing):
            yield path, name
            part = getattr(thing, name, None)
            if inspect.ismodule(thing) or inspect.isfunction(part) or inspect.ismethod(part):
                yield from inside(part, f"{path}.{name}")


def python_names():
    for module in PUBLIC_MODULES:
        yield from inside(importlib.import_module(module), module)


def commands_and_flags(command=None, path="p2pcards"):
    command = command or typer.main.get_command(app)
    for parameter in command.params:
        spellings = *parameter.opts, *parameter.secondary_opts
        yield from ((path, flag) for flag in spellings if flag.startswith("-"))
    for name, each in getattr(command, "commands", {}).items():
        yield path, name
        yield from commands_and_flags(each, f"{path} {name}")


def promised(heading):
    for surface in SURFACES:
        for owner, names in surface.get(heading, {}).items():
            yield from ((owner, name) for name in names.split())


each_part = pytest.mark.parametrize(
    ("heading", "present"), [("Python", python_names), ("Commands", commands_and_flags)]
)


@each_part
def test_whatever_is_new_is_listed(heading, present):
    unlisted = set(present()) - set(promised(heading))
    assert not unlisted, "Add these to surface_unreleased.toml, the manual and CHANGELOG.md."


@each_part
def test_whatever_was_released_is_still_there(heading, present):
    assert not set(promised(heading)) - set(present())
