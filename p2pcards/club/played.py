"""What one match counts as. Every copy of it is audited together, as in a dispute."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from p2pcards.audit.batch import Source, read
from p2pcards.audit.verdict import Findings, judge
from p2pcards.errors import P2PCardsError
from p2pcards.games.contract import Teams
from p2pcards.match.outcome import Forfeit
from p2pcards.store.transcript import Transcript
from p2pcards.text import Text


class Played(msgspec.Struct, frozen=True, array_like=True):
    game: str
    names: list[str]
    keys: list[bytes]
    teams: Teams
    signers: list[int]
    """Anyone can write a friend's key into a charter, so a match counts only for these."""
    losers: tuple[int, ...] | None
    forfeit: Forfeit | None
    culprits: list[int]
    started: int | None
    """None under version 1 of the protocol."""

    @property
    def has_an_outcome(self) -> bool:
        return self.losers is not None or self.forfeit is not None or bool(self.culprits)

    @property
    def ranked_last(self) -> set[int] | None:
        """For ratings. None if the match is not rated, and empty for a draw."""
        if len(self.signers) < len(self.keys):
            return None
        dropped_out = self.forfeit.seats if self.forfeit and self.forfeit.is_majority else ()
        if self.losers is None and not (dropped_out or self.culprits):
            return None
        return {*(self.losers or ()), *dropped_out, *self.culprits}


class Audited(NamedTuple):
    played: Played | None
    """None if every copy is damaged."""
    damaged: dict[int, Text]
    """By a copy's place."""


def audit_copies(copies: Sequence[Source]) -> Audited:
    """Most often they hold the same messages, and one audit does for all."""
    transcripts, damaged = {}, {}
    for place, copy in enumerate(copies):
        try:
            transcripts[place] = read(copy)
        except P2PCardsError as error:  # It has changed since it was listed.
            damaged[place] = error.text
    together = _judge_together(list(transcripts.values()))
    if together and together.verdict in ("fair", "unfinished"):
        return Audited(_played(together, together.culprits), damaged)

    # One bad copy must not spoil the rest, nor a cheat's heap of rivals bury what one shows.
    alone = {place: judge(transcript) for place, transcript in transcripts.items()}
    damaged |= {place: each.reason for place, each in alone.items() if each.verdict == "damaged"}
    sound = [transcript for place, transcript in transcripts.items() if place not in damaged]
    if len(sound) < len(transcripts):
        together = _judge_together(sound)
    if together is None or together.charter is None:
        return Audited(None, damaged)
    culprits = {seat for each in (together, *alone.values()) for seat in each.culprits}
    return Audited(_played(together, sorted(culprits)), damaged)


def _judge_together(copies: Sequence[Transcript]) -> Findings | None:
    if not copies:
        return None
    return judge(Transcript.of(copies[0].charter, (m for copy in copies for m in copy.messages)))


def _played(findings: Findings, culprits: list[int]) -> Played:
    charter = findings.charter
    assert charter is not None
    return Played(
        *(charter.game, charter.names, charter.keys, charter.teams),
        signers=sorted(findings.signers),
        losers=findings.losers,
        forfeit=findings.forfeit,
        culprits=culprits,
        started=findings.date,
    )
