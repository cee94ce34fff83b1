"""This module finds the transcript that a command means, and writes the command's output files."""

import glob
import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards.cli.language import language
from p2pcards.errors import BadInput
from p2pcards.files import writing
from p2pcards.text import Text
from p2pcards.text.safety import made_plain

if TYPE_CHECKING:
    from p2pcards.store.transcript import Transcript

Match = Annotated[
    str | None,
    typer.Argument(
        metavar="MATCH", help="A transcript file, or an id from history.  [default: the last]"
    ),
]
AnyHome = Annotated[
    Path | None,
    typer.Option(
        "--home",
        metavar="DIR",
        envvar="P2PCARDS_HOME",
        readable=False,  # A file can be audited without it.
        help="Where your matches and the keys that you know are kept.",
    ),
]
Html = Annotated[Path | None, typer.Option(metavar="OUT", help="Write a page to open offline.")]

_MATCH_ID = re.compile(r"[0-9a-fA-F]{4,64}")
_OUR_SUFFIXES = (".html", ".htm", ".txt", ".csv")


def names_a_match(word: str) -> bool:
    return bool(_MATCH_ID.fullmatch(word)) and not os.path.lexists(word)


def paths_named(word: str) -> list[Path]:
    """Expand ``~``, ``*`` and ``?``, which Windows' shells leave to the program."""
    if os.path.lexists(word):
        return [Path(word)]
    pattern = os.path.expanduser(word).replace("[", "[[]")
    return [Path(found) for found in sorted(glob.glob(pattern))] or [Path(word)]


def stored_transcript(prefix: str | None, folder: Path | None) -> "Transcript":
    """Return the transcript of the match whose id starts so, or else of the last one."""
    from p2pcards.store.home import Home

    with Home.peek(folder) as home:
        if prefix is not None:
            return home.transcript(home.find_match(prefix).charter)
        for match in home.matches():
            return home.transcript(match.charter)
    raise BadInput("No match was played from this home yet. Name a .p2pcards file.")


def find_transcript(word: str | None, folder: Path | None) -> "Transcript":
    """Read a file or a stored match. Raise `Unreadable` for a file that is no transcript."""
    from p2pcards.store.transcript import Transcript

    if word is None or names_a_match(word):
        return stored_transcript(word, folder)
    paths = paths_named(word)
    if len(paths) > 1:
        raise BadInput("Several files fit {path}. Name one.", path=shown(Path(word)))
    return Transcript.read(paths[0])


def spare_transcripts(out: Path | None) -> None:
    """Refuse an output path that would destroy evidence or work, like ``--html m.p2pcards``."""
    from p2pcards.store.transcript import SUFFIX

    if out is not None and out.suffix.lower() == SUFFIX:
        raise BadInput("{path} is a transcript's name. Write to another file.", path=shown(out))
    if out is not None and os.path.isfile(out) and out.suffix.lower() not in _OUR_SUFFIXES:
        raise BadInput("{path} exists, and is no page or text. Write elsewhere.", path=shown(out))


def write_text(text: str, out: Path) -> None:
    with writing(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(text, encoding="utf-8", newline="" if "\r\n" in text else None)
    tell_written(out)


def tell_written(path: Path) -> None:
    """Name a written file on standard error, since standard output may be JSON."""
    from p2pcards.translator import Translator

    print(Translator(language())("Written: {path}", path=shown(path)), file=sys.stderr)


def complain(path: Path, why: Text) -> None:
    """Say on standard error why a file was passed over."""
    from p2pcards.translator import Translator

    print(f"{shown(path)}: {Translator(language())(why)}", file=sys.stderr)


def shown(path: Path) -> str:
    """Make a path safe to print, since a file's name is somebody else's text too."""
    return made_plain(str(path))
