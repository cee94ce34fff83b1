"""This module counts one bot's results in the arena, and says how far to trust them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

CONFIDENCE = 0.95


@dataclass(slots=True)
class DealTally:
    """A `DealTally` counts one bot's games on one deal. A win is a game that only others lose."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    moves: int = 0
    seconds: float = 0

    @property
    def decided(self) -> int:
        return self.wins + self.losses


@dataclass(frozen=True)
class ArenaRow:
    """An `ArenaRow` is one side's line in the arena's results, with a confidence interval."""

    bot: str
    wins: int
    losses: int
    draws: int
    win_rate: float | None
    """This is the share of decided games that it won, or None if there were none."""
    interval: tuple[float, float] | None
    ms_per_move: float

    @classmethod
    def of(cls, bot: str, deals: Sequence[DealTally]) -> "ArenaRow":
        wins, losses = sum(deal.wins for deal in deals), sum(deal.losses for deal in deals)
        moves = sum(deal.moves for deal in deals)
        rate = wins / (wins + losses) if wins + losses else None
        return cls(
            bot,
            wins,
            losses,
            sum(deal.draws for deal in deals),
            rate,
            None if rate is None else _wilson(rate, _effective_games(rate, deals)),
            1000 * sum(deal.seconds for deal in deals) / max(moves, 1),
        )


def _effective_games(rate: float, deals: Sequence[DealTally]) -> float:
    """Estimate how many independent games these are worth.

    The games of one deal share their luck, so the variance is taken between whole deals.
    """
    deals = [deal for deal in deals if deal.decided]
    scatter = sum((deal.wins - rate * deal.decided) ** 2 for deal in deals)
    if scatter < 1e-9:
        return len(deals)  # No spread to go by: count each deal as one game.
    games = sum(deal.decided for deal in deals)
    variance = scatter / games**2 * len(deals) / (len(deals) - 1)
    return rate * (1 - rate) / variance


def _wilson(rate: float, games: float) -> tuple[float, float]:
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    pull = z * z / games
    centre = (rate + pull / 2) / (1 + pull)
    reach = z * ((rate * (1 - rate) + pull / 4) / games) ** 0.5 / (1 + pull)
    return max(0.0, centre - reach), min(1.0, centre + reach)
