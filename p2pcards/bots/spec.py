"""This module reads a bot's *spec*, which is what ``--bot`` was given.

Nothing is imported or run here.

Paths and modules in a spec count from the working folder, unless it starts with ``cd FOLDER &&``.
`anchored` writes that form, for a spec that will be read again somewhere else.
"""

import os
import re
import shlex
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from p2pcards.bots.ladder import LADDER, Level, level_called
from p2pcards.bots.scripts import check_script
from p2pcards.errors import BadInput

_FILE = re.compile(r"(.+\.py)(?::(\w+))?", re.IGNORECASE)
_MODULE = re.compile(r"(\w+(?:\.\w+)*):(\w+)")
_ANCHOR = re.compile(r"""cd +((?:'[^']*'|"[^"]*"|[^\s'"])+) +&& +(.+)""", re.DOTALL)
# An apostrophe is a letter too, as in C:\Users\O'Brien, unless two enclose a whole word.
_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|[^\s"])+)|(")""")


@dataclass(frozen=True)
class BuiltIn:
    """A `BuiltIn` spec names one of the bots that come with the program."""

    level: Level


@dataclass(frozen=True)
class Python:
    """A `Python` spec names a bot to import from a file or a module."""

    source: Path | str
    """This is a file, or a module's name."""
    attribute: str | None
    folder: Path
    """The bot runs in this folder."""


@dataclass(frozen=True)
class Command:
    """A `Command` spec names a program that speaks the line protocol."""

    words: tuple[str, ...]
    folder: Path
    """The program runs in this folder."""


def parse(spec: str) -> BuiltIn | Python | Command:
    folder, spec = _unanchored(spec)
    if level := level_called(spec):
        return BuiltIn(level)
    if not os.path.isdir(folder):
        raise BadInput(
            "The bot's folder {path} is gone.",
            in_terminal="Put it back, or name a bot with --bot.",
            in_page="Put it back, or give the match up.",
            path=_quoted(str(folder)),
        )
    file = _FILE.fullmatch(spec)
    if file and os.path.isfile(path := _from(folder, file[1])):
        return Python(path.resolve(), file[2], folder)
    if not file and (module := _MODULE.fullmatch(spec)):
        return Python(module[1], module[2], folder)
    if os.path.dirname(spec) and (program := _program(spec, folder)):
        return Command((program,), folder)  # A path alone needs no quotes.
    if file and len(spec.split()) == 1:
        raise BadInput("There is no file {name}. Check the bot's path.", name=_quoted(file[1]))
    words = _split(spec)
    # One bare word is a misspelt bot far more often than a program to run.
    if len(words) < 2 and not any(os.path.dirname(word) for word in words):
        raise BadInput(
            "There is no bot {name}. From the weakest, the built-in ones are: {levels}. Or give "
            "a Python file, module:name or a command.",
            name=_quoted(spec[:40]),
            levels=", ".join(level.listed for level in LADDER),
        )
    if program := _program(words[0], folder):
        return Command((program, *words[1:]), folder)
    raise BadInput(
        "There is no program {name} to run as a bot. Check its path, and that it may be run.",
        name=_quoted(words[0]),
    )


def anchored(spec: str, folder: Path) -> str:
    """Return a spec that means, from any working folder, what this one means from `folder`."""
    own_folder, bare = _unanchored(spec)
    file = _FILE.fullmatch(bare)
    if level_called(bare) or (file and os.path.isabs(file[1]) and os.path.isfile(file[1])):
        return bare
    # A command can hide a path in any word, or in none, so the folder itself has to go with it.
    whole = os.path.abspath(folder / own_folder)
    if re.search("[\ud800-\udfff]", whole):
        return spec  # The folder's name is not Unicode, so it couldn't be stored.
    word = f'"{whole}"' if _on_windows() else shlex.quote(whole)
    return f"cd {word} && {bare}"


def lies_in(spec: str, folder: Path) -> bool:
    """Say whether the spec names, by a relative path, anything that is in this folder."""
    own_folder, bare = _unanchored(spec)
    if own_folder != Path():
        return os.path.isdir(folder / own_folder)
    file = _FILE.fullmatch(bare)
    if os.path.isfile(folder / (file[1] if file else bare)):
        return True
    names = []
    if module := _MODULE.fullmatch(bare):
        names.append(module[1].partition(".")[0])
    with suppress(BadInput):
        names += [word.rpartition("=")[2] for word in _split(bare)]
    relative = [name for name in names if name and not os.path.isabs(name)]
    return any(os.path.exists(folder / (name + end)) for name in relative for end in ("", ".py"))


def label(spec: str) -> str:
    """Name a bot for a log, without its flags, where a password might be."""
    return _quoted(_unanchored(spec)[1].partition(" --")[0])


def _unanchored(spec: str) -> tuple[Path, str]:
    """Return the spec's folder, and the rest of it."""
    anchor = _ANCHOR.fullmatch(spec.strip())
    if anchor is None or "\0" in spec:
        return Path(), spec.strip()
    return _from(Path(), _split(anchor[1])[0]), anchor[2]


def _from(folder: Path, path: str) -> Path:
    if "\0" in path:
        return Path(path)
    return folder / os.path.expanduser(path)


def _program(word: str, folder: Path) -> str | None:
    """Return the whole path of a program that may be run."""
    places = [word]
    if os.path.dirname(word):
        places = [os.path.join(os.curdir, _from(folder, word))]
    elif _on_windows():  # There a bare name is first looked for in the working folder.
        places.insert(0, os.path.join(os.curdir, folder, word))
    for place in places:
        if found := shutil.which(place):
            if not _on_windows():
                check_script(found, _quoted(word))
            return os.path.abspath(found)
    return None


def _split(command: str) -> list[str]:
    """Split a command into words as a shell would, with nothing expanded."""
    if "\0" in command:
        return []
    try:
        return _windows_words(command) if _on_windows() else shlex.split(command)
    except ValueError:
        raise BadInput(
            "The bot's command {name} has a quote left open. Close it.", name=_quoted(command)
        ) from None


def _windows_words(command: str) -> list[str]:
    """Split a command as on Windows, where a backslash escapes nothing."""
    words = []
    for in_apostrophes, plain, stray_quote in _WINDOWS_WORD.findall(command):
        if stray_quote:
            raise ValueError("no closing quote")
        words.append(in_apostrophes or plain.replace('"', ""))
    return words


def _on_windows() -> bool:
    return os.name == "nt"


def _quoted(text: str) -> str:
    """Quote text as it was typed, unless that could steer a terminal."""
    return f"'{text}'" if text.isprintable() else ascii(text)
