"""This module does the work of ``audit``. With --json, it imports nothing that draws."""

import json
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

from p2pcards.audit.batch import Source, by_match, files_in, judge_all, read
from p2pcards.audit.keys import Signer, home_if_readable, signers
from p2pcards.audit.verdict import Findings, Verdict, worst
from p2pcards.cli.commands import sources
from p2pcards.cli.language import language
from p2pcards.cli.terminal.progress import progress
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.store.home import Home
from p2pcards.store.transcript import SUFFIX

Teller = Callable[[Source, Findings, Sequence[Signer]], None]


def run_audit(
    named: Sequence[str], folder: Path | None, as_json: bool, html: Path | None, luck: bool
) -> Verdict:
    sources.spare_transcripts(html)
    found = [source for word in named for source in _expand(word, folder)]
    found = _without_club_files(found) if named else [sources.stored_transcript(None, folder)]
    if (html or luck) and len(by_match(found)) > 1:
        raise BadInput("--html and --luck tell of one match. Name only its files.")
    with home_if_readable(folder) or nullcontext() as home:
        tell = _in_json if as_json else _in_words
        first, verdict = tell(found, home, luck)
        if html:
            _write_report(found[0], first, home, html)
    return verdict


def _expand(word: str, folder: Path | None) -> Sequence[Source]:
    if not word:  # It would stand for the current folder.
        raise BadInput("A file's name is empty. Name a .p2pcards file.")
    if sources.names_a_match(word):
        # An id that isn't found is reported as a missing file, and the rest are still judged.
        with suppress(P2PCardsError):
            return [sources.stored_transcript(word, folder)]
    return [file for path in sources.paths_named(word) for file in files_in(path)]


def _without_club_files(found: list[Source]) -> list[Source]:
    """Pass over the links and nights' records that ``FOLDER/*`` names beside the transcripts."""
    if not (others := [each for each in found if isinstance(each, Path) and each.suffix != SUFFIX]):
        return found
    from p2pcards.club.season import is_filed_beside_transcripts

    passed_over = set(filter(is_filed_beside_transcripts, others))
    if rest := [each for each in found if not isinstance(each, Path) or each not in passed_over]:
        return rest
    raise BadInput(
        "That is a link between keys or a night's record, and holds no match.",
        in_terminal="It is checked by: {p2pcards} standings FOLDER",
    )


def _judge_each(
    found: Sequence[Source], home: Home | None, tell: Teller
) -> tuple[Findings, Verdict]:
    """Judge and tell of each source. Return the first one's findings, and the worst verdict."""
    by_verdict: dict[Verdict, Findings] = {}
    with progress(len(found)) as meter:
        for source, findings in zip(found, judge_all(found, meter.advance), strict=True):
            with meter.aside():
                tell(source, findings, signers(findings, home))
            by_verdict.setdefault(findings.verdict, findings)
    return next(iter(by_verdict.values())), worst(by_verdict)


def _in_json(found: Sequence[Source], home: Home | None, luck: bool) -> tuple[Findings, Verdict]:
    def tell(source: Source, findings: Findings, keys: Sequence[Signer]) -> None:
        more: dict[str, object] = {
            "file": str(source) if isinstance(source, Path) else None,
            "standing": [signer.standing for signer in keys],
            "signed": [signer.signed for signer in keys],
            "checked": dict(findings.checked),
        }
        if luck:
            more["luck"] = _luck_in_json(source, len(keys))
        print(json.dumps(findings.to_json() | more))

    return _judge_each(found, home, tell)


def _luck_in_json(source: Source, seats: int) -> list[object]:
    from p2pcards.audit.luck import luck
    from p2pcards.audit.replay import replay

    deals = replay(read(source)).deals if seats else ()
    return [[measure.to_json() for measure in luck(deals, seat)] for seat in range(seats)]


def _in_words(found: Sequence[Source], home: Home | None, luck: bool) -> tuple[Findings, Verdict]:
    from p2pcards.audit.replay import replay
    from p2pcards.cli.terminal.findings import AuditListing, tell_in_full
    from p2pcards.cli.terminal.luck_charts import tell_match_luck
    from p2pcards.cli.terminal.screen import Screen

    screen = Screen()
    listing = AuditListing(screen)

    def tell(source: Source, findings: Findings, keys: Sequence[Signer]) -> None:
        if len(found) == 1 and findings.charter:
            tell_in_full(findings, keys, screen)
        elif isinstance(source, Path):
            listing.add(sources.shown(source), findings, keys)
        else:
            listing.add(source.charter.id.hex()[:8], findings, keys)

    first, verdict = _judge_each(found, home, tell)
    if len(found) > 1:
        listing.sum_up()
    if luck and first.charter:
        tell_match_luck(replay(read(found[0])), screen)
    return first, verdict


def _write_report(source: Source, findings: Findings, home: Home | None, out: Path) -> None:
    from p2pcards.report import render_damaged, render_report

    if findings.charter:
        page = render_report(read(source), home, language(), findings)
    else:
        page = render_damaged(findings, language())
    sources.write_text(page, out)
