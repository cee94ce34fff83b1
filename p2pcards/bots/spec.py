"""Reads what ``--bot`` was given. Nothing is imported or run here."""

import os
import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

from p2pcards.errors import BadInput

LEVELS = {"easy": "random", "normal": "greedy", "hard": "search"}
"""The built-in bots, by the names that a lobby offers."""

_FILE = re.compile(r"(.+\.py)(?::(\w+))?", re.IGNORECASE)
_MODULE = re.compile(r"(\w+(?:\.\w+)*):(\w+)")


@dataclass(frozen=True)
class BuiltIn:
    name: str


@dataclass(frozen=True)
class Python:
    source: Path | str
    """A file, or a module's name."""
    attribute: str | None


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]


def parse(spec: str) -> BuiltIn | Python | Command:
    spec = spec.strip()
    if (name := LEVELS.get(spec.lower(), spec.lower())) in LEVELS.values():
        return BuiltIn(name)
    file = _FILE.fullmatch(spec)
    if file and os.path.isfile(path := os.path.expanduser(file[1])):
        return Python(Path(path).resolve(), file[2])
    if not file and (module := _MODULE.fullmatch(spec)):
        return Python(module[1], module[2])
    words = _split(spec)
    # One bare word is a misspelt bot far more often than a program to run.
    is_command = len(words) > 1 or any(os.path.dirname(word) for word in words)
    if is_command and (program := shutil.which(os.path.expanduser(words[0]))):
        return Command((program, *words[1:]))
    if file and len(words) == 1:
        raise BadInput("There is no file {name}. Check the bot's path.", name=ascii(file[1]))
    if is_command:
        raise BadInput(
            "There is no program {name} to run as a bot. Check its path, and that it may be run.",
            name=ascii(words[0]),
        )
    raise BadInput(
        "There is no bot {name}. Choose random, greedy or search, or give a Python file, "
        "module:name or a command.",
        name=ascii(spec[:40]),
    )


def label(spec: str) -> str:
    """What to call a bot in a log: without its flags, where a password might be."""
    return ascii(spec.strip().partition(" --")[0])


def _split(command: str) -> list[str]:
    """Into words as a shell would, with nothing expanded. On Windows a backslash is a letter."""
    if "\0" in command:
        return []
    try:
        return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError:
        raise BadInput(
            "The bot's command {name} has a quote left open. Close it.", name=ascii(command)
        ) from None
