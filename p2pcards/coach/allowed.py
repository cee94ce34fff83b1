"""This module says when the coach may help: never while its player has a match with people.

Nothing proves that another device's seat is a bot. That flag is the device's own word, and a lent
seat is a person. So every seat counts as a person unless it is one of the player's own bots.
"""

from collections.abc import Iterable

from p2pcards.errors import P2PCardsError
from p2pcards.table import Match, Unfinished


def require_no_people(match: Match | None, unfinished: Iterable[Unfinished]) -> None:
    """Refuse if the match on the screen has people in it, or another that the home has open."""
    if match and match.remote and match.seat is not None and _goes_on(match):
        raise P2PCardsError("The coach is off while you play a match with other people.")
    for each in unfinished:
        # The home lags a moment behind the match on the screen.
        if each.people_wait_in and not (match and match.id == each.people_wait_in):
            raise P2PCardsError(
                "The coach is off while you have an unfinished match with other people.",
                in_terminal="Finish it first. If you have left it, run: {p2pcards} resume",
                in_page="Finish it first, or give it up.",
                on_phone="Finish it first, or give it up.",
            )


def _goes_on(match: Match) -> bool:
    return not (match.is_sealing or match.is_over or match.is_given_up)
