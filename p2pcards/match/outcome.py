"""This module says what a match's seals come to, when some of them came before the end.

It is the table in "What the seals come to" of ``protocol/endings.md``. A concession counts on its
signer's own word. Absence can't be proved, so a forfeit is only ever the other seats' claim.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from p2pcards.games import engine
from p2pcards.games.contract import Game
from p2pcards.match.charter import Charter
from p2pcards.match.messages import AnySeal, EarlySeal, Seal
from p2pcards.match.referee import Referee


class Sealed(NamedTuple):
    """`Sealed` pairs a valid seal with the seats that were not out at its head."""

    seal: AnySeal
    still_in: Collection[int]


Seals = Mapping[int, Sealed]


class Forfeit(NamedTuple):
    """A `Forfeit` is the claim, by all others who were still in, that these seats were gone."""

    seats: tuple[int, ...]
    by: tuple[int, ...]
    """These are the claimants, and any witnesses."""
    is_majority: bool
    """Without a majority it is one side's word, and no score or rating may use it."""
    is_disputed: bool


class Outcome(NamedTuple):
    """An `Outcome` is how moves and seals end a match: with losers, a forfeit, or void."""

    losers: tuple[int, ...] | None = None
    conceded: tuple[int, ...] = ()
    """These seats' early seals, and not the moves, gave `losers`."""
    forfeit: Forfeit | None = None
    void: bool = False
    """The match was called off, or ended before a card was dealt. It counts for nobody."""


def outcome_of(
    referee: Referee, culprits: Collection[int] = (), on_any_branch: Seals | None = None
) -> Outcome:
    """An auditor adds the seals `on_any_branch`, or a fork would take an early seal back."""
    seals = {n: Sealed(seal, referee.still_in_at(seal.step)) for n, seal in referee.seals.items()}
    seals.update(on_any_branch or {})
    outcome, charter = _weigh(referee, seals, culprits), referee.charter
    if not charter.has_witnesses or referee.result is not None:
        return outcome
    if outcome == Outcome():
        return Outcome(void=any(_calls_off(seals[seat]) for seat in seals if seat not in culprits))
    return Outcome(void=True) if referee.step < charter.first_dealt_step else outcome


def is_majority(
    charter: Charter, signers: Collection[int], named: Collection[int], left: Collection[int]
) -> bool:
    """Count devices. Those that are silent count against, or both sides of a cut could win."""
    in_favour = charter.devices_of(signers)
    staying = charter.devices_of(set(range(len(charter.members))).difference(left))
    return len(in_favour) > len(charter.devices_of(named) | (staying - in_favour))


def left_early(seals: Iterable[AnySeal]) -> set[int]:
    """Return the seats that were out, and sealed in order to leave."""
    return {seal.seat for seal in seals if isinstance(seal, Seal) and seal.losers is None}


def conceding_sides(game: Game, conceded: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({partner for seat in conceded for partner in engine.side(game, seat)}))


def _weigh(referee: Referee, seals: Seals, culprits: Collection[int]) -> Outcome:
    """Apply lines 1 to 5 of the table."""
    result = referee.result
    honest = {seat: seals[seat] for seat in seals if seat not in culprits}
    claims = _complete_claims(referee.charter, honest)
    majorities = [claim for claim in claims if claim.is_majority]
    sealed_the_end = {seat for seat, seal in referee.seals.items() if names_a_result(seal)}

    if sealed_the_end.difference(culprits, *(claim.seats for claim in majorities)):
        return Outcome(result)
    if majorities:
        return Outcome(forfeit=majorities[0])
    # A culprit's too, or a second seal would take it back.
    conceded = tuple(sorted(seal.seat for seal in _early(seals) if seal.concedes))
    if conceded and (result is None or len(seals) == referee.game.seats):
        return Outcome(conceding_sides(referee.game, conceded), conceded)
    if result is not None:
        return Outcome(result)
    return Outcome(forfeit=_taken_together(claims))


def names_a_result(seal: AnySeal) -> bool:
    return isinstance(seal, Seal) and seal.losers is not None


def _early(seals: Seals) -> Iterable[EarlySeal]:
    return (seal for seal, _ in seals.values() if isinstance(seal, EarlySeal))


def _calls_off(sealed: Sealed) -> bool:
    seal, still_in = sealed
    return isinstance(seal, EarlySeal) and not seal.absent and seal.seat in still_in


def _complete_claims(charter: Charter, seals: Seals) -> list[Forfeit]:
    """List the forfeits that every seat still in has signed, the latest first."""
    naming = [seal for seal in _early(seals) if seal.absent]
    naming.sort(key=lambda seal: (seal.step, seal.head), reverse=True)
    left = left_early(seal for seal, _ in seals.values())
    claims = []
    for named in dict.fromkeys(seal.absent for seal in naming):
        signers = [seal.seat for seal in naming if seal.absent == named]
        claimants = [seat for seat in seals[signers[0]].still_in if seat not in named]
        only_witnesses = all(seat not in seals[seat].still_in for seat in signers)
        if only_witnesses or not set(claimants) <= set(signers):
            continue
        if charter.has_witnesses:
            by, outnumber = sorted(signers), is_majority(charter, signers, named, left)
        else:
            by, outnumber = claimants, len(claimants) > len(named)
        is_disputed = any(_disputes(seals[seat].seal) for seat in named if seat in seals)
        is_disputed |= charter.has_witnesses and not left.isdisjoint(named)
        claims.append(Forfeit(named, tuple(by), outnumber, is_disputed))
    return claims


def _disputes(seal: AnySeal) -> bool:
    if isinstance(seal, EarlySeal):
        return not seal.concedes
    return seal.losers is not None


def _taken_together(claims: list[Forfeit]) -> Forfeit | None:
    """Two sides may each say that the other left. Neither's word cancels the other's."""
    if not claims:
        return None
    named = sorted({seat for claim in claims for seat in claim.seats})
    by = sorted({seat for claim in claims for seat in claim.by})
    return Forfeit(tuple(named), tuple(by), False, any(claim.is_disputed for claim in claims))
