"""How a match stands, and who lost.

Screens, the home and the audit all ask `decide`, so they can't disagree. It is the table of
verdicts and the paragraph "The result" in ``protocol/match.md``.
"""

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from p2pcards.match.referee import Evidence, Referee
from p2pcards.text import Text


class Standing(NamedTuple):
    verdict: Literal["fair", "cheated", "unfinished"]
    losers: tuple[int, ...] | None
    """Empty for a draw. None if there is no result, or none that can be trusted."""
    evidence: tuple[Evidence, ...] = ()
    """One piece against each culprit, in seat order."""

    @property
    def culprits(self) -> list[int]:
        return [evidence.seat for evidence in self.evidence]


def decide(
    seats: int,
    result: tuple[int, ...] | None,
    sealers: Collection[int],
    evidence: Iterable[Evidence],
    sealed_elsewhere: Collection[int] = (),
) -> Standing:
    """Weigh the `result` that the moves give, if they end the game, against who vouches for it.

    `sealers` have a valid seal, and `sealed_elsewhere` one for a head that these moves don't
    reach. Of several pieces of `evidence` against one seat, the last is kept.
    """
    against = {each.seat: each for each in evidence}
    unsealed = set(range(seats)).difference(sealers)

    if against:
        # A cheat may have swapped the last move, unless every honest seat has sealed it.
        if not unsealed <= against.keys():
            result = None
        return Standing("cheated", result, tuple(against[seat] for seat in sorted(against)))

    if result is not None and not unsealed:
        return Standing("fair", result)

    # A seal for some other ending means that the last move here may have been swapped.
    if not unsealed.isdisjoint(sealed_elsewhere):
        result = None
    return Standing("unfinished", result)


def standing_of(referee: Referee) -> Standing:
    """Of the messages that a referee has kept, which are those that its peer stores."""
    return decide(referee.game.seats, referee.result, referee.seals, referee.evidence.values())


def accusation(evidence: Iterable[Evidence]) -> Text:
    first, *others = evidence
    said = Text("At step {step}: {what}", step=first.step, what=first.what)
    if others:
        return Text("{a} {b}", a=said, b=accusation(others))
    return said
