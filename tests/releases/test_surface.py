"""Every public name, command and flag was in release 1.0 or is in docs/releases.md, and stays."""

import dis
import importlib
import inspect
import re
import tomllib
from pathlib import Path

import pytest
import typer

from p2pcards.cli.main import app

DOCS = Path(__file__).parents[2] / "docs"
FIRST = tomllib.loads(Path(__file__).with_name("surface_of_1_0.toml").read_text("utf-8"))


def rows(page, heading):
    """The code in the first two cells of each row under this heading."""
    text = (DOCS / page).read_text("utf-8").partition(f"# {heading}\n")[2].partition("\n#")[0]
    found = re.findall(r"^\| (`.*?) \| (.*?) \|", text, re.MULTILINE)
    assert found, f"{page} has no table under {heading}"
    return [[re.findall(r"`(.*?)`", cell) for cell in row] for row in found]


def arguments(function):
    return set(inspect.signature(function).parameters) - {"self", "cls"}


def members(kind):
    """With what ``__init__`` takes and sets. Only the package makes a `View`."""
    names = set()
    for each in kind.__mro__:
        if each.__module__.startswith("p2pcards"):
            names |= {*vars(each), *inspect.get_annotations(each)}
    if getattr(kind.__init__, "__module__", "").startswith("p2pcards"):
        code = dis.get_instructions(kind.__init__)
        names |= {step.argval for step in code if step.opname == "STORE_ATTR"}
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
    for [module], _ in rows("python.md", "Python API"):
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
    for owner, names in FIRST[heading].items():
        yield from ((owner, name) for name in names.split())
    for owners, added in rows("releases.md", heading):
        for owner in owners:
            for name, *its_arguments in (re.findall(r"[\w-]+", each) for each in added):
                yield owner, name
                yield from ((f"{owner}.{name}", argument) for argument in its_arguments)


each_part = pytest.mark.parametrize(
    ("heading", "present"), [("Python", python_names), ("Commands", commands_and_flags)]
)


@each_part
def test_whatever_is_new_is_listed(heading, present):
    assert not set(present()) - set(promised(heading)), "Add these to docs/releases.md."


@each_part
def test_whatever_was_released_is_still_there(heading, present):
    assert not set(promised(heading)) - set(present())


def test_the_python_page_names_all_that_its_modules_export():
    for [module], names in rows("python.md", "Python API"):
        assert set(importlib.import_module(module).__all__) <= set(names), module
