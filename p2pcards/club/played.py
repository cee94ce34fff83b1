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


class Judged(NamedTuple):
    """`Judged` is the audit of a match's sound copies together."""

    sound: list[Transcript]
    findings: Findings | None
    """It is None if every copy is damaged."""
    culprits: list[int]
    """These include any whom only one copy alone shows."""
    damaged: dict[int, Findings]

    @property
    def merged(self) -> Transcript:
        return _merged(self.sound)


def audit_copies(copies: Sequence[Source]) -> Audited:
    _, found, culprits, damaged = judge_copies(copies)
    if found is None or found.charter is None:
        return Audited(None, damaged)
    outcome = found.losers, found.forfeit, culprits
    date = None if found.rival_date else found.date
    return Audited(Played.of(found.charter, found.signers, *outcome, date, found.order), damaged)


def judge_copies(copies: Sequence[Source]) -> Judged:
    """Audit a match's copies.

    Most often they hold the same messages, and one audit does for all.
    """
    transcripts, damaged = {}, {}
    for place, copy in enumerate(copies):
        try:
            transcripts[place] = read(copy)
        except P2PCardsError as error:  # It has changed since it was listed.
            damaged[place] = refused(error)
    together = _judge_together(sound := list(transcripts.values()))
    if together and together.verdict in ("fair", "unfinished"):
        return Judged(sound, together, together.culprits, damaged)

    # One bad copy must not spoil the rest, nor a cheat's heap of rivals bury what one shows.
    alone = {place: judge(transcript) for place, transcript in transcripts.items()}
    damaged |= {place: each for place, each in alone.items() if each.verdict == "damaged"}
    sound = [transcripts[place] for place, each in alone.items() if each.cause != "file"]
    if len(sound) < len(transcripts):
        together = _judge_together(sound)
    if together is None or together.charter is None:
        return Judged(
            [], None, [], dict.fromkeys(alone, together) | damaged if together else damaged
        )
    culprits = {seat for each in (together, *alone.values()) for seat in each.culprits}
    return Judged(sound, together, sorted(culprits), damaged)


def _judge_together(copies: Sequence[Transcript]) -> Findings | None:
    return judge(_merged(copies)) if copies else None


def _merged(copies: Sequence[Transcript]) -> Transcript:
    return Transcript.of(copies[0].charter, (m for copy in copies for m in copy.messages))
