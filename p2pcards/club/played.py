"""This module decides what one match counts as.

Every copy of it is audited together, as in a dispute.
"""

from collections.abc import Sequence
from typing import NamedTuple

from p2pcards.audit.batch import Source, read
from p2pcards.audit.score import Played
from p2pcards.audit.verdict import Findings, judge, refused
from p2pcards.errors import P2PCardsError
from p2pcards.store.transcript import Transcript


class Audited(NamedTuple):
    """`Audited` is what all the copies of one match come to, and which of them are damaged."""

    played: Played | None
    """It is None if every copy is damaged."""
    damaged: dict[int, Findings]
    """This has the findings on each damaged copy, by its index."""


def audit_copies(copies: Sequence[Source]) -> Audited:
    """Audit a match's copies.

    Most often they hold the same messages, and one audit does for all.
    """
    transcripts, damaged = {}, {}
    for place, copy in enumerate(copies):
        try:
            transcripts[place] = read(copy)
        except P2PCardsError as error:  # It has changed since it was listed.
            damaged[place] = refused(error)
    together = _judge_together(list(transcripts.values()))
    if together and together.verdict in ("fair", "unfinished"):
        return Audited(_played(together, together.culprits), damaged)

    # One bad copy must not spoil the rest, nor a cheat's heap of rivals bury what one shows.
    alone = {place: judge(transcript) for place, transcript in transcripts.items()}
    damaged |= {place: each for place, each in alone.items() if each.verdict == "damaged"}
    sound = [transcripts[place] for place, each in alone.items() if each.cause != "file"]
    if len(sound) < len(transcripts):
        together = _judge_together(sound)
    if together is None or together.charter is None:
        return Audited(None, dict.fromkeys(alone, together) | damaged if together else damaged)
    culprits = {seat for each in (together, *alone.values()) for seat in each.culprits}
    return Audited(_played(together, sorted(culprits)), damaged)


def _judge_together(copies: Sequence[Transcript]) -> Findings | None:
    if not copies:
        return None
    return judge(Transcript.of(copies[0].charter, (m for copy in copies for m in copy.messages)))


def _played(findings: Findings, culprits: list[int]) -> Played:
    assert findings.charter is not None
    outcome = findings.losers, findings.forfeit, culprits
    date = None if findings.rival_date else findings.date
    return Played.of(findings.charter, findings.signers, *outcome, date, findings.order)
