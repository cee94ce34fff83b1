"""This module asks a game why one move is better than another. Most plug-ins can't say."""

from p2pcards.games.extras import report_broken
from p2pcards.games.moves import Move
from p2pcards.games.parts import own_reason
from p2pcards.games.view import View
from p2pcards.text import Text


def reason_for(view: View, better: Move, worse: Move) -> Text | None:
    if better == worse:
        return None
    try:
        return own_reason(view, better, worse)
    except Exception as error:
        report_broken(view.rules, "reasons", error)
        return None
