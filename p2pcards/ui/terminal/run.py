"""Runs one table in the terminal, to its exit code."""

import logging
import math
from pathlib import Path

import trio
import typer

from p2pcards.net.tasks import first_of
from p2pcards.peer import Entrance, PeerOptions, sit_down
from p2pcards.table import Match, OutOfPatience, SeatOptions
from p2pcards.ui.commands.common import EXIT_CHEATED, EXIT_INTERRUPTED, EXIT_UNFINISHED
from p2pcards.ui.interrupts import until_interrupted
from p2pcards.ui.terminal.narrator import Narrator
from p2pcards.ui.terminal.orders import Orders
from p2pcards.ui.terminal.screen import Screen

_READING_SECONDS = 0.6
"""A bot's pause when a person is following the game."""


def run_table(
    entrance: Entrance,
    who: PeerOptions,
    bot: str | None,
    delay: float | None,
    patience: float | None,
    typing: bool = True,
) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    screen = Screen()
    if delay is None:
        delay = _READING_SECONDS if bot is None and screen.console.is_terminal else 0
    options = SeatOptions(bot, delay, patience=math.inf if patience is None else patience)
    played: list[Match] = []

    async def sit() -> None:
        async with sit_down(entrance, who, options) as driver:
            by_hand = typing and driver.table.options.bot is None
            narrator = Narrator(driver, screen, by_hand)

            def note(match: Match, transcript: Path | None) -> None:
                played.append(match)
                narrator.tell_result(match, transcript)

            driver.on_played = note
            orders = [Orders(driver, screen, narrator).run] if by_hand else []
            await first_of(driver.run, narrator.run, *orders)

    try:
        trio.run(until_interrupted, sit)
    except OutOfPatience as error:
        Screen(errors=True).say(error.text)
        raise typer.Exit(EXIT_UNFINISHED) from None
    raise typer.Exit(_farewell(played, screen))


def _farewell(played: list[Match], screen: Screen) -> int:
    match = played[-1] if played else None
    if match and match.standing.verdict == "cheated":
        return EXIT_CHEATED
    if match and match.standing.losers is not None:
        return 0
    if match and match.seat in match.left_early:
        screen.say("You were out, so the others play on without you.")
        return 0
    screen.write()
    if match and match.seat is not None:
        screen.say("You left. The match is saved: go on with p2pcards resume")
    return EXIT_INTERRUPTED
