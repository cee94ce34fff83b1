"""This module decides how a match stands, and who lost.

Screens, the home and the audit all ask `decide`, so they can't disagree. It is the table of
verdicts and the paragraph "The result" in ``protocol/match.md``.
"""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from p2pcards.match.outcome import Forfeit, Outcome, outcome_of
from p2pcards.match.referee import Evidence, Referee


class Standing(NamedTuple):
    """A `Standing` is the verdict on a match so far, with its result and any evidence."""

    verdict: Literal["fair", "cheated", "unfinished"]
    losers: tuple[int, ...] | None
    """It is empty for a draw, and None if there is no result, or none that can be trusted."""
    evidence: tuple[Evidence, ...] = ()
    """There is one piece against each culprit, in seat order."""
    conceded: tuple[int, ...] = ()
    """These seats resigned by an early seal, if that is what gave `losers`."""
    forfeit: Forfeit | None = None
    void: bool = False

    @property
    def culprits(self) -> list[int]:
        return [evidence.seat for evidence in self.evidence]


def decide(
    seats: int,
    outcome: Outcome,
    sealers: Collection[int],
    evidence: Iterable[Evidence],
    sealed_elsewhere: Collection[int] = (),
) -> Standing:
    """Weigh the `outcome` that the moves and the seals give against who vouches for it.

    `sealers` have a valid seal, and `sealed_elsewhere` one for a head that these moves don't
    reach, which matters only before version 3. Of several pieces of `evidence` against one seat,
    the last is kept.
    """
    against = {each.seat: each for each in evidence}
    unsealed = set(range(seats)).difference(sealers)
    losers, conceded, forfeit, void = outcome

    if against:
        # A cheat may have swapped the last move, unless every honest seat has sealed it.
        if not unsealed <= against.keys():
            losers, conceded = None, ()
        if forfeit and not against.keys().isdisjoint(forfeit.by):
            forfeit = None
        in_order = tuple(against[seat] for seat in sorted(against))
        return Standing("cheated", losers, in_order, conceded, forfeit)

    if losers is not None and not unsealed:
        return Standing("fair", losers, (), conceded)

    # A concession needs no other seat's word, and no move.
    if not conceded and not unsealed.isdisjoint(sealed_elsewhere):
        losers = None
    return Standing("unfinished", losers, (), conceded, forfeit, void)


def standing_of(referee: Referee) -> Standing:
    """Judge the messages that a referee has kept, which are those that its peer stores."""
    outcome = outcome_of(referee, referee.evidence)
    return decide(referee.game.seats, outcome, referee.seals, referee.evidence.values())
