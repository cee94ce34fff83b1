"""This module tells a player what they may choose before their turn, and what became of it."""

import trio

from p2pcards.cli.terminal.boards import choices as spelled_choices
from p2pcards.cli.terminal.screen import Screen
from p2pcards.table import Match
from p2pcards.wording import phrases

_READING_SECONDS = 0.7
"""A line that is entered this soon after the table changed was meant for the table before."""


def is_choosing(match: Match) -> bool:
    """Say whether the player is offered a choice out of turn.

    Answers to a card that is still to come don't count: they aren't pressed on anybody.
    """
    choices = match.choices
    unprompted = all(choices.label(move) for move in choices.still_open)
    return not (match.is_asked or unprompted)


class AheadOfTurn:
    """An `AheadOfTurn` tells of one match's early choices, and knows which step a line was for."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._question = self._offered_for = self._kept_at = -1
        self._was_choosing = False
        self._overtaken: tuple[int, float] | None = None
        """This is the last question that changed while the player was choosing, and when it did."""

    def follow(self, match: Match) -> None:
        choices = match.choices
        if choices.kept and choices.kept.step != self._kept_at:
            self._kept_at = choices.kept.step
            self._screen.say(phrases.kept_in_hand(choices.kept.cards), style="yellow")
        if choices.asked_at != self._question:
            if self._was_choosing:
                self._overtaken = self._question, trio.current_time()
            self._question = choices.asked_at
        self._was_choosing = is_choosing(match)
        if self._was_choosing and not choices.waiting and self._offered_for != self._question:
            self.tell_offer(match)

    def tell_offer(self, match: Match) -> None:
        choices, screen = match.choices, self._screen
        if choices.offer and choices.still_open:
            self._offered_for = choices.asked_at
            moves = spelled_choices(choices.offer, screen.tr)
            screen.say("You may choose ahead: {moves}", style="cyan", moves=moves)

    def tell_waiting(self, match: Match) -> None:
        choices, tr = match.choices, self._screen.tr
        moves = ", ".join(
            tr(choices.label(move) or "{move}", move=move) for move in choices.waiting
        )
        if moves:
            self._screen.say("Waiting to be played: {moves}. To take it back: undo", moves=moves)

    def step_in_mind(self, match: Match) -> int:
        """Return the step at which the player was looking as they typed."""
        if self._overtaken and trio.current_time() < self._overtaken[1] + _READING_SECONDS:
            return self._overtaken[0]
        return match.step
