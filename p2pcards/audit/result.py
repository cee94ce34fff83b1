"""This module puts a match's result in a form that proves itself.

See "Results" in ``protocol/table.md``.

Most matches need only their seals, which take a signature each to check. Any other keeps its log,
and is audited.
"""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from p2pcards import wire
from p2pcards.audit.score import Played
from p2pcards.audit.verdict import Findings, examine
from p2pcards.match.charter import Charter
from p2pcards.match.evidence import double_signings
from p2pcards.match.messages import AnySeal, EarlySeal, Logged, Message, Opening, Seal
from p2pcards.match.outcome import conceding_sides
from p2pcards.match.standing import Standing
from p2pcards.store.transcript import Transcript

_Ending = tuple[tuple[int, ...], Sequence[AnySeal]]
"""An ending is the losers, and a seal from each seat."""


class ProvenResult(NamedTuple):
    """A `ProvenResult` is how a match ended, with the messages that show it."""

    proof: Transcript
    played: Played


def digest_of(played: Played) -> bytes:
    """Two peers with the same digest count the match alike."""
    return hashlib.sha256(wire.encode((played.losers, played.forfeit, played.culprits))).digest()


def result_in(charter: Charter, messages: Sequence[Message]) -> ProvenResult | None:
    """Judge authenticated messages. None means that they show no ending.

    It raises `BadInput` for a charter by which we couldn't play.
    """
    charter.new_game()
    if settled := settled_by_seals(charter, messages):
        return settled
    found, placed = examine(charter, messages)
    # Messages for unknown heads prove nothing, and could only make a result too large to pass on.
    return _with_its_log(charter, messages if found.culprits else placed, found)


def result_of(
    charter: Charter, record: Sequence[Message], standing: Standing
) -> ProvenResult | None:
    """Make the result of a referee's record. Only an audit can choose between a cheat's forks."""
    if standing.evidence:
        return result_in(charter, record)
    return settled_by_seals(charter, record) or _with_its_log(charter, record, standing)


def _with_its_log(
    charter: Charter, messages: Sequence[Message], judged: Standing | Findings
) -> ProvenResult | None:
    signers = {content.seat for content, _ in messages}
    played = Played.of(charter, signers, judged.losers, judged.forfeit, judged.culprits)
    if not (played.has_an_outcome or judged.void):
        return None
    log = (signed for content, signed in messages if not isinstance(content, Opening))
    return ProvenResult(Transcript.of(charter, log), played)


def settled_by_seals(charter: Charter, messages: Iterable[Message]) -> ProvenResult | None:
    """A cheat's second seal doesn't spoil the ending that it sealed. It is kept as evidence."""
    seals = {each.content: each for each in messages if isinstance(each.content, AnySeal)}
    endings = [*_sealed_ends(charter, seals), *_sealed_concessions(charter, seals)]
    if len(endings) != 1:
        return None
    [(losers, chosen)] = endings
    rivals = {seal.seat: seal for seal in seals if seal not in chosen}
    proof = [seals[seal] for seal in (*chosen, *rivals.values())]
    played = Played.of(charter, range(len(chosen)), losers, None, sorted(double_signings(proof)))
    return ProvenResult(Transcript.of(charter, (message.signed for message in proof)), played)


def _sealed_ends(charter: Charter, seals: Collection[Logged]) -> Iterator[_Ending]:
    leaving: dict[int, Seal] = {}
    ends: dict[tuple[int, bytes, tuple[int, ...]], dict[int, Seal]] = {}
    for seal in seals:
        if isinstance(seal, Seal) and seal.losers is None:
            leaving[seal.seat] = seal
        elif isinstance(seal, Seal) and seal.losers is not None:
            ends.setdefault((seal.step, seal.head, seal.losers), {})[seal.seat] = seal
    for (_, _, losers), by_seat in ends.items():
        everybody = leaving | by_seat
        # Whoever left never saw the end, so it can't rest on their seal, or on one device's word.
        has_witness = len(charter.devices_of(by_seat)) > 1 or everybody == by_seat
        if len(everybody) == len(charter.members) and by_seat.keys() >= set(losers) and has_witness:
            yield losers, list(everybody.values())


def _sealed_concessions(charter: Charter, seals: Collection[Logged]) -> Iterator[_Ending]:
    early = [seal for seal in seals if isinstance(seal, EarlySeal) and not seal.absent]
    early.sort(key=lambda seal: seal.concedes)  # A rival can't take a concession back.
    stopping = {seal.seat: seal for seal in early if seal.step >= charter.first_dealt_step}
    conceded = [seat for seat, seal in stopping.items() if seal.concedes]
    if conceded and len(stopping) == len(charter.members):
        yield conceding_sides(charter.new_game(), conceded), list(stopping.values())
