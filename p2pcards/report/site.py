"""This module exports a season as a static site, with the signed files that it rests on.

    index.html    the season, in one language
    en/, ru/      the season, its nights, members and matches, and each match's report
    files/        transcripts, links and the nights' records

No name is ever part of a path, and every address is relative.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from p2pcards import wire
from p2pcards.audit.batch import Source
from p2pcards.audit.score import Played
from p2pcards.audit.verdict import refused
from p2pcards.club.night import Night
from p2pcards.club.played import judge_copies
from p2pcards.club.season import SUFFIXES, Progress, Season, read_night, unshown
from p2pcards.errors import P2PCardsError
from p2pcards.members.links import KeyLink
from p2pcards.report import site_folder
from p2pcards.report.pages import render_damaged, render_report
from p2pcards.report.site_pages import (
    FILES,
    SitePages,
    night_file,
    report_navigation,
    report_page,
    transcript_file,
)
from p2pcards.store import link_files
from p2pcards.store.transcript import Transcript
from p2pcards.text import LANGUAGES, SOURCE_LANGUAGE, Text
from p2pcards.workers import on_all_cores


class Exported(NamedTuple):
    """`Exported` says where a site starts, and what an earlier export has left in it."""

    front_page: Path
    left_over: list[Path]
    """These signed files are not among the season's, and `standings` would count them."""


class _Job(NamedTuple):
    """A `_Job` is one match whose transcript and reports are to be written."""

    folder: Path
    match: bytes
    started: float
    contents: bytes
    copies: list[Source]


def export_site(
    season: Season, folder: Path, language: str = SOURCE_LANGUAGE, progress: Progress = unshown
) -> Exported:
    """Write the site. A match's files are made again only if its transcripts have changed."""
    site_folder.require_ours(index := folder / "index.html")
    dealt = {deal.match for each in season.nights for deal in each.night.deals}
    matches = [
        each for each in season.matches() if each[1].has_an_outcome or each[1].match in dealt
    ]
    jobs = list(_changed(season, matches, folder))
    with progress(len(jobs)) as advance:
        with_copies = (job._replace(copies=season.ledger.copies_of(job.match)) for job in jobs)
        for error in on_all_cores(_publish, with_copies):
            if error:
                raise P2PCardsError(error)
            advance()

    signed = {transcript_file(played.match) for _, played in matches}
    signed.update(_file_night(each.night, folder) for each in season.nights)
    signed.update(_file_link(link, folder) for link in _links_of(season))
    pages = SitePages(season, matches)
    for each in LANGUAGES:
        written = {report_page(played.match) for _, played in matches}
        for name, page in pages.in_language(each):
            site_folder.write_page(folder / each / name, page)
            written.add(name)
        site_folder.remove_pages(folder / each, but=written)
    site_folder.write_page(index, pages.front_page(language))
    return Exported(index, _left_over(folder, signed))


def _changed(season: Season, matches: list[tuple[float, Played]], folder: Path) -> Iterator[_Job]:
    for started, played in matches:
        match, contents = played.match, season.ledger.contents_of(played.match)
        path = folder / FILES / transcript_file(match)
        stamps = {site_folder.stamp_of(folder / each / report_page(match)) for each in LANGUAGES}
        is_there = os.path.isfile(path) and os.access(path, os.R_OK)
        if not (is_there and stamps == {_stamp(contents, path.read_bytes())}):
            yield _Job(folder, match, started, contents, [])


def _stamp(contents: bytes, transcript: bytes) -> str:
    return hashlib.sha256(contents + transcript).hexdigest()[:32]


def _publish(job: _Job) -> Text | None:
    """Write a match's files, or return why not, since an error can't pass between processes."""
    try:
        _write_match(job)
    except P2PCardsError as error:
        return error.text
    return None


def _write_match(job: _Job) -> None:
    judged = judge_copies(job.copies)
    if judged.findings is None:
        raise P2PCardsError("A transcript changed while the site was written. Export it again.")
    whole = judged.merged
    # So many rival entries can hide, in the merged file, a cheat that one copy shows alone.
    apart = judged.sound if judged.culprits != sorted(judged.findings.culprits) else []
    for number, transcript in enumerate([whole, *apart]):
        path = job.folder / FILES / transcript_file(job.match, number)
        _file_transcript(transcript, path)
        with suppress(OSError):  # Its time dates a match whose seats gave none.
            os.utime(path, (job.started, job.started))
    stamp = _stamp(job.contents, whole.encode())
    for language in LANGUAGES:
        above = report_navigation(job.match, language)
        try:
            page = render_report(whole, None, language, judged.findings, above=above)
        except P2PCardsError as error:  # A plug-in's replay must not stop the whole site.
            page = render_damaged(refused(error), language)
        site_folder.write_page(job.folder / language / report_page(job.match), page, stamp)


def _file_transcript(transcript: Transcript, path: Path) -> None:
    def is_covered(there: Path) -> bool:
        return set(Transcript.read(there).messages) <= set(transcript.messages)

    site_folder.write_signed(path, transcript.encode(), is_covered)


def _file_night(night: Night, folder: Path) -> str:
    path = folder / FILES / night_file(night)
    site_folder.write_signed(path, night.encode(), lambda there: night.extends(read_night(there)))
    return path.name


def _file_link(link: KeyLink, folder: Path) -> str:
    def is_covered(there: Path) -> bool:
        return link_files.read_link(there).id == link.id

    path = folder / FILES / link_files.file_name(link)
    site_folder.write_signed(path, wire.encode(link), is_covered)
    return path.name


def _links_of(season: Season) -> list[KeyLink]:
    """Return the links that were honoured, and the undoing of any that an old copy could revive."""
    keys = {key for _, played in season.matches() for key in (played.host, *played.keys)}
    honoured = season.members.links_of(keys)
    keys.update(key for link in honoured for key in link.keys)
    undone = (link for link in season.links if link.undoing and not keys.isdisjoint(link.keys))
    return [*honoured, *undone]


def _left_over(folder: Path, signed: set[str]) -> list[Path]:
    """Leave out a match's further copies, and a link whose undoing lies beside it."""
    counted = {name.partition(".")[0].removesuffix("-undone") for name in signed}
    found = (folder / FILES).glob("*")
    return sorted(
        path
        for path in found
        if path.suffix in SUFFIXES
        and path.name.partition(".")[0].removesuffix("-undone") not in counted
    )
