"""This module helps a terminal, which can't redraw, to say each thing once.

Among those things are the table's clock, and the offer to go on without somebody.
"""

import math

import trio

from p2pcards.cli.terminal.screen import Screen
from p2pcards.table import Lobby, Match, SeatOptions
from p2pcards.wording import phrases

_LAST_SECONDS = 10


class News:
    """`News` remembers the last value told about each subject."""

    def __init__(self) -> None:
        self._told: dict[str, object] = {}

    def __contains__(self, about: str) -> bool:
        return about in self._told

    def is_new(self, about: str, value: object) -> bool:
        """Say whether a value differs from the last one told. It then counts as told."""
        is_new = self._told.get(about) != value
        self._told[about] = value
        return is_new


class Deadlines:
    """`Deadlines` prints each warning of the clock, and each offer to end a wait, just once."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._news = screen, News()

    def tell_clock(self, match: Match, typing: bool) -> None:
        if self._news.is_new("timed out", match.timed_out) and match.timed_out and typing:
            self._screen.say(phrases.timed_out(match.timed_out[1]), style="yellow")
        left, seconds = match.turn_clock.left(trio.current_time()), match.turn_clock.seconds or 0
        is_low = left is not None and left <= min(_LAST_SECONDS, seconds / 2)
        if self._news.is_new("clock", (match.step, is_low)) and is_low and left:
            seat, n = match.game.turn, math.ceil(left)
            self._screen.say("{seat}: {n} s on the clock.", style="yellow", seat=seat, n=n)

    def tell_going_on(self, match: Match, lobby: Lobby | None, options: SeatOptions) -> None:
        absences, screen, can_answer = match.absences, self._screen, options.is_by_hand
        so_far = phrases.agreement_so_far(match, lobby)
        if self._news.is_new("so far", so_far) and so_far:
            screen.say(so_far, style="yellow")
        may_call_off = absences.may_call_off and can_answer
        if self._news.is_new("call off", may_call_off) and may_call_off:
            if match.is_catching_up:
                screen.say("To stop waiting and give this match up, type void.", "bold cyan")
            else:
                screen.say("To call this match off, counting for nobody, type void.", "bold cyan")
        unanswered = () if absences.we_have_agreed or match.is_catching_up else absences.offer
        if options.forfeit_after is not None:
            return  # This peer agrees by itself.
        if not (self._news.is_new("offer", unanswered) and unanswered):
            return
        if can_answer:
            screen.say("To go on without {seat}, type without.", "bold cyan", seat=unanswered)
        else:
            screen.say("This peer goes on without a player only with --forfeit-after.", "dim")
