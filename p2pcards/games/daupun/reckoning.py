"""This module gives what the page's board needs beyond the table."""

from typing import Any

from p2pcards.games.boards import Words
from p2pcards.games.daupun.rules import Daupun
from p2pcards.games.daupun.scoring import VALUES


def details(game: Daupun, tr: Words) -> dict[str, Any]:
    return {"played": _played(game), "reckoning": _reckoning(game, tr)}


def _played(game: Daupun) -> list[int]:
    """Add up, by seat, the values that have been played in this round."""
    totals = [sum(VALUES[trick.cards[seat]] for trick in game.tricks) for seat in (0, 1)]
    if game.led:
        follower = game.turn if game.bettor is None else game.bettor
        totals[1 - follower] += VALUES[game.led]
    return totals


def _reckoning(game: Daupun, tr: Words) -> dict[str, Any] | None:
    """Say how the last round was scored. The first steps each annul a trick."""
    outcome = game.last_round
    if outcome is None:
        return None
    annulments = outcome.steps[: sum(trick.annulled for trick in outcome.tricks)]
    return {
        "told_at": next(n for n, e in enumerate(game.history) if e.text is outcome.steps[0]),
        "steps": [tr(step) for step in outcome.steps],
        "annulled": [step.values["n"] for step in annulments],
    }
