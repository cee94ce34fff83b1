"""A match's result in a form that proves itself: "Results" in ``protocol/table.md``.

Most matches need only their seals, which take a signature each to check. Any other keeps its log,
and is audited.
"""

import hashlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from p2pcards import wire
from p2pcards.audit.score import Played
from p2pcards.audit.verdict import Findings, judge
from p2pcards.errors import BadInput
from p2pcards.match.charter import Charter
from p2pcards.match.messages import EarlySeal, Message, Opening, Seal
from p2pcards.match.outcome import conceding_sides, left_early
from p2pcards.match.standing import Standing
from p2pcards.store.transcript import Transcript


class Result(NamedTuple):
    """A result is how a match ended, with the messages that show it."""

    proof: Transcript
    played: Played
    is_final: bool
    """The seals settle it, so no further message can change it."""

    @property
    def digest(self) -> bytes:
        """Two peers with the same digest count the match alike."""
        played = self.played
        outcome = played.losers, played.forfeit, played.culprits
        return hashlib.sha256(wire.encode(outcome)).digest()

    @property
    def size(self) -> int:
        return sum(len(message.payload) for message in self.proof.messages)


def result_in(charter: Charter, messages: Sequence[Message]) -> Result | None:
    """Judge these authenticated messages. None means that they show no ending."""
    if settled := _settled_by_seals(charter, messages):
        return settled
    found = judge(Transcript.of(charter, (message.signed for message in messages)))
    return result_of(charter, messages, found)


def result_of(
    charter: Charter, messages: Sequence[Message], judged: Standing | Findings
) -> Result | None:
    """Make the result of messages that a referee or an audit has judged already."""
    if settled := _settled_by_seals(charter, messages):
        return settled
    signers = {content.seat for content, _ in messages}
    played = Played.of(charter, signers, judged.losers, judged.forfeit, judged.culprits)
    if not (played.has_an_outcome or judged.void):
        return None
    log = (signed for content, signed in messages if not isinstance(content, Opening))
    return Result(Transcript.of(charter, log), played, is_final=False)


def _settled_by_seals(charter: Charter, messages: Iterable[Message]) -> Result | None:
    """Look for a seal from every seat, all of one ending. A cheat's rival seals don't spoil it."""
    seals = {each.content: each for each in messages if isinstance(each.content, Seal | EarlySeal)}
    ends = [seal for seal in seals if isinstance(seal, Seal)]
    agreed: dict[tuple[int, bytes, tuple[int, ...]], dict[int, Seal]] = {}
    for seal in ends:
        if seal.losers is not None:
            agreed.setdefault((seal.step, seal.head, seal.losers), {})[seal.seat] = seal
    leaving = {seal.seat: seal for seal in ends if left_early([seal])}

    def settled(chosen: Iterable[Seal | EarlySeal], losers: tuple[int, ...]) -> Result:
        proof = Transcript.of(charter, (seals[seal].signed for seal in chosen))
        return Result(proof, Played.of(charter, everybody, losers), is_final=True)

    everybody = set(range(len(charter.members)))
    for (_, _, losers), by_seat in agreed.items():
        # Whoever left early never saw the end, so their seal can't make them a loser.
        if {*by_seat, *leaving} == everybody and by_seat.keys() >= set(losers):
            return settled((leaving | by_seat).values(), losers)

    early = [seal for seal in seals if isinstance(seal, EarlySeal) and not seal.absent]
    early.sort(key=lambda seal: seal.concedes)  # A rival can't take a concession back.
    stopping = {seal.seat: seal for seal in early if seal.step >= charter.first_dealt_step}
    conceded = [seat for seat, seal in stopping.items() if seal.concedes]
    if conceded and stopping.keys() == everybody:
        with suppress(BadInput):  # Without the rules, we can't tell who loses with them.
            return settled(stopping.values(), conceding_sides(charter.new_game(), conceded))
    return None
