"""This module splits an upload into the files dropped on the page, and judges them together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from p2pcards.audit.batch import judge_all
from p2pcards.audit.verdict import Findings, refused
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.report import Framing, render_damaged, render_report
from p2pcards.store.embedded import is_a_page
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from p2pcards.text import Text

MAX_UPLOAD = 32 * 1024 * 1024
MOST_FILES = 500

TOO_LARGE = Text(
    "That is too large for the page.", in_page="Run in a terminal: {p2pcards} audit FILE"
)
NOT_WHOLE = Text("The file did not arrive whole. Drop it again.")
_NOT_SENT = {
    "large": TOO_LARGE,
    "unreadable": Text("That can't be read as a file. If it is a folder, drop the files in it."),
}
"""The page sends one of these in place of a size, so that no file is passed over in silence."""


class Dropped(NamedTuple):
    """A `Dropped` is one file's transcript, or else the reason why it is none."""

    content: Transcript | Text
    is_a_page: bool = False


class Judged(NamedTuple):
    """A `Judged` pairs a file's findings with its transcript, if it could be read as one."""

    transcript: Transcript | None
    findings: Findings


def unpack(sizes: Sequence[str], upload: bytes) -> list[Dropped]:
    """Split files that lie end to end."""
    if len(sizes) > MOST_FILES:
        raise BadInput(TOO_LARGE)
    files: list[Dropped] = []
    start = 0
    for size in sizes:
        if size in _NOT_SENT:
            files.append(Dropped(_NOT_SENT[size]))
        elif size.isdecimal() and len(size) < 10:
            files.append(_decoded(upload[start : start + int(size)]))
            start += int(size)
        else:
            raise BadInput(NOT_WHOLE)
    if start != len(upload):
        raise BadInput(NOT_WHOLE)
    return files


def judge_together(files: Sequence[Dropped]) -> list[Judged]:
    transcripts = [content for content, _ in files if isinstance(content, Transcript)]
    findings = iter(list(judge_all(transcripts)))
    judged = []
    for content, was_in_a_page in files:
        if isinstance(content, Transcript):
            judged.append(Judged(content, replace(next(findings), was_in_a_page=was_in_a_page)))
        else:
            judged.append(Judged(None, Findings("damaged", content)))
    return judged


def report_on(file: Judged, home: Home | None, language: str, framing: Framing | None) -> str:
    if file.transcript is None:
        return render_damaged(file.findings, language, framing)
    try:
        return render_report(file.transcript, home, language, file.findings, framing)
    except P2PCardsError as error:
        return render_damaged(refused(error), language, framing)


def _decoded(data: bytes) -> Dropped:
    try:
        return Dropped(Transcript.decode(data), is_a_page(data))
    except P2PCardsError as error:
        return Dropped(error.text)
