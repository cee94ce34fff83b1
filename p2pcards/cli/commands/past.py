"""This module has the commands that list and save past matches: ``history`` and ``export``."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards.cli.commands import sources
from p2pcards.cli.language import language
from p2pcards.cli.parameters import HomeFolder
from p2pcards.defaults import DEFAULT_GAME
from p2pcards.errors import BadInput, P2PCardsError

if TYPE_CHECKING:
    from p2pcards.audit.head_to_head import HeadToHead
    from p2pcards.audit.history import PastMatch
    from p2pcards.audit.luck import Record
    from p2pcards.store.home import Home
    from p2pcards.store.transcript import Transcript
    from p2pcards.table import SavedEvening

LISTED = 20
_EVENINGS_LISTED = 3


def history(
    every: Annotated[bool, typer.Option("--all", help=f"List more than {LISTED} matches.")] = False,
    luck: Annotated[
        bool, typer.Option("--luck", help="Set your cards against chance. Replays every match.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One object, with every match.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write your luck as a page with charts.")
    ] = None,
    home: HomeFolder = None,
) -> None:
    """List past matches, and your score against each player."""
    from p2pcards.audit.head_to_head import head_to_head
    from p2pcards.audit.history import past_matches
    from p2pcards.persistence.storage import past_evenings
    from p2pcards.store.home import Home

    sources.spare_transcripts(html)
    with Home.peek(home) as opened:
        matches = past_matches(opened)
        scores = head_to_head(opened, matches)
        evenings = past_evenings(opened)
        records = _luck_over(matches, opened) if luck or html else None
    if as_json:
        told = {
            "matches": [match.to_json() for match in matches],
            "scores": [score.to_json() for score in scores],
            "evenings": [_evening_as_json(*each) for each in evenings],
            "luck": None if records is None else [record.to_json() for record in records],
        }
        print(json.dumps(told))
    else:
        _tell_history(matches, len(matches) if every else LISTED, scores, evenings, records)
    if html:
        from p2pcards.report import render_luck

        sources.write_text(render_luck(records or (), language()), html)


def _evening_as_json(evening: "SavedEvening", started: float) -> dict[str, object]:
    from p2pcards.audit.verdict import iso_date
    from p2pcards.crypto.signing import fingerprint

    score = [
        {
            "key": fingerprint(tally.key),
            "name": tally.name,
            "deals": tally.matches,
            "losses": tally.losses,
            "forfeits": tally.forfeits,
            "claims": tally.claims,
        }
        for tally in evening.score
    ]
    return {
        "started": iso_date(started),
        "game": evening.game,
        "deals": evening.matches,
        "score": score,
    }


def export(
    match: sources.Match = None,
    text: Annotated[bool, typer.Option("--text", help="Print the moves, to read.")] = False,
    out: Annotated[
        str | None, typer.Option(metavar="PATH", help="The file to write, or a folder for it.")
    ] = None,
    home: HomeFolder = None,
) -> None:
    """Save a match as a transcript that anyone can audit, or its moves as text."""
    transcript = sources.find_transcript(match, home)
    if not text:
        path = _destination(out or ".", transcript.file_name)
        _spare_other_evidence(path, transcript)
        sources.tell_written(transcript.write(path))
    elif out is None:
        print(*_as_text(transcript), sep="\n")
    else:
        path = _destination(out, f"{transcript.charter.id.hex()}.txt")
        sources.spare_transcripts(path)
        sources.write_text("".join(f"{line}\n" for line in _as_text(transcript)), path)


def _destination(out: str, file_name: str) -> Path:
    """Choose the file to write. As for ``host --out``, a name with no ending is a folder."""
    is_folder = os.path.isdir(out) or not (Path(out).suffix or os.path.exists(out))
    return Path(out, file_name) if is_folder else Path(out)


def _spare_other_evidence(path: Path, transcript: "Transcript") -> None:
    """Refuse to overwrite a file that holds what ours lacks, as a friend's copy may."""
    from p2pcards.store.transcript import Transcript, Unreadable

    if not os.path.lexists(path):
        return
    with suppress(Unreadable):
        there = Transcript.read(path)
        if there.charter == transcript.charter and set(there.messages) <= set(transcript.messages):
            return
    raise BadInput(
        "{path} exists, and holds something else. Choose another place with --out.",
        path=sources.shown(path),
    )


def _as_text(transcript: "Transcript") -> Iterator[str]:
    from p2pcards.audit.replay import replay
    from p2pcards.audit.verdict import judge
    from p2pcards.cli.terminal.replay import moves_as_text
    from p2pcards.wording import audit_words

    findings, tr = judge(transcript), audit_words.translator_for(transcript.charter, language())
    if findings.charter is None:
        raise P2PCardsError(findings.reason)
    yield " ".join(audit_words.about_match(findings, tr))
    yield tr(audit_words.verdict_line(findings))
    yield from moves_as_text(replay(transcript), tr)


def _luck_over(matches: Sequence["PastMatch"], home: "Home") -> list["Record"]:
    from p2pcards.audit.luck import records, sample_match
    from p2pcards.cli.terminal.progress import progress
    from p2pcards.workers import on_all_cores

    own = [(match.charter, match.seat) for match in matches if match.seat is not None]
    played = ((home.transcript(charter), seat) for charter, seat in own)
    sampled = []
    with progress(len(own)) as meter:
        for (charter, _), samples in zip(own, on_all_cores(sample_match, played), strict=True):
            sampled.append((charter.game, samples))
            meter.advance()
    return records(sampled)


def _tell_history(
    matches: Sequence["PastMatch"],
    most: int,
    scores: Sequence["HeadToHead"],
    evenings: Sequence[tuple["SavedEvening", float]],
    records: Sequence["Record"] | None,
) -> None:
    from p2pcards.cli.terminal.history import tell_evenings, tell_matches, tell_scores
    from p2pcards.cli.terminal.luck_charts import tell_records
    from p2pcards.cli.terminal.screen import Screen

    screen = Screen()
    if not matches:
        screen.say(
            "No match was played from this home yet. Try: {p2pcards} play {game}", game=DEFAULT_GAME
        )
        return
    tell_matches(matches[:most], screen)
    if len(matches) > most:
        screen.say("And {n} more: {p2pcards} history --all", style="dim", n=len(matches) - most)
    tell_evenings(evenings if most >= len(matches) else evenings[:_EVENINGS_LISTED], screen)
    if scores:
        tell_scores(scores, screen)
    if records is not None:
        tell_records(records, screen)
    else:
        screen.write()
        screen.say(
            "Give a match's id to audit, review, replay or export. Luck: history --luck", "dim"
        )
