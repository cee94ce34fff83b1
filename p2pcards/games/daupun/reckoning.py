"""This module gives what the page's scoring panel needs beyond the table."""

from typing import Any

from p2pcards.games.boards import Words
from p2pcards.games.daupun.rules import Daupun


def reckoning(game: Daupun, tr: Words) -> dict[str, Any] | None:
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
