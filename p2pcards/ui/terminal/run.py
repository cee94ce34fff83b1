"""Runs one sitting in the terminal, to its exit code."""

import logging
import math
from pathlib import Path

import trio
import typer

from p2pcards.net.tasks import first_of
from p2pcards.node.entrances import Entrance, Presence
from p2pcards.node.sitting import Habits, OutOfPatience, Played, Sitting
from p2pcards.ui.commands.common import EXIT_CHEATED, EXIT_INTERRUPTED, EXIT_UNFINISHED
from p2pcards.ui.interrupts import until_interrupted
from p2pcards.ui.terminal.narrator import Narrator
from p2pcards.ui.terminal.orders import Orders
from p2pcards.ui.terminal.screen import Screen

_READING_SECONDS = 0.6
"""A bot's pause when a person is following the game."""


def run_table(
    entrance: Entrance,
    presence: Presence,
    bot: str | None,
    delay: float | None,
    patience: float | None,
    out: Path | None,
    typing: bool = True,
) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    screen = Screen()
    if delay is None:
        delay = _READING_SECONDS if bot is None and screen.console.is_terminal else 0
    habits = Habits(bot, delay, math.inf if patience is None else patience, out)
    played: list[Played] = []
    sitting: Sitting | None = None

    async def sit() -> None:
        nonlocal sitting
        async with entrance(presence, habits) as sitting:
            by_hand = typing and sitting.habits.bot is None
            narrator = Narrator(sitting, screen, by_hand)

            def note(result: Played) -> None:
                played.append(result)
                narrator.tell_result(result)

            sitting.on_played = note
            orders = [Orders(sitting, screen, narrator).run] if by_hand else []
            await first_of(sitting.run, narrator.run, *orders)

    try:
        trio.run(until_interrupted, sit)
    except OutOfPatience as error:
        Screen(errors=True).say(error.text)
        raise typer.Exit(EXIT_UNFINISHED) from None
    raise typer.Exit(_farewell(sitting, played, screen))


def _farewell(sitting: Sitting | None, played: list[Played], screen: Screen) -> int:
    session = sitting and sitting.session
    if any(each.verdict == "cheated" for each in played):
        return EXIT_CHEATED
    if session and session.referee.result is not None:
        return 0
    if session and session.seat in session.left_early:
        screen.say("You were out, so the others play on without you.")
        return 0
    screen.write()
    if session and session.seat is not None:
        screen.say("You left. The match is saved: go on with p2pcards resume")
    return EXIT_INTERRUPTED
