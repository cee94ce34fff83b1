"""This module runs one table in the terminal, and chooses the exit code."""

import math
from dataclasses import replace
from functools import partial
from pathlib import Path

import trio
import typer

from p2pcards.cli.interrupts import until_interrupted
from p2pcards.cli.logs import log_to_stderr
from p2pcards.cli.parameters import EXIT_CHEATED, EXIT_ERROR, EXIT_INTERRUPTED, EXIT_UNFINISHED
from p2pcards.cli.terminal.interpreter import Interpreter
from p2pcards.cli.terminal.keyboard import is_interactive
from p2pcards.cli.terminal.narrator import Narrator
from p2pcards.cli.terminal.outdated import warn_of_old_peers
from p2pcards.cli.terminal.phones import welcoming_phones
from p2pcards.cli.terminal.screen import Screen
from p2pcards.defaults import BOT_SECONDS
from p2pcards.net.tasks import first_of
from p2pcards.peer import PeerOptions, TableOpener, check_bot, sit_down
from p2pcards.table import Match, OutOfPatience, Role, SeatOptions, Table, left_behind
from p2pcards.text import Text

_FAREWELLS = {
    "a hand": Text("You left. The match is saved: go on with {p2pcards} resume"),
    "a seat that is out": Text("You were out, so the others play on without you."),
    "bots": Text("You were out, but the others now wait for your bots. Run: {p2pcards} resume"),
    "phones": Text(
        "You were out, but phones reach each other only through this computer. "
        "Run: {p2pcards} resume"
    ),
    "seals": Text("A missing seal is collected when you next meet, or with: {p2pcards} resume"),
}


def run_table(
    opener: TableOpener,
    who: PeerOptions,
    bot: str | None,
    delay: float | None,
    patience: float | None,
    forfeit_after: float | None = None,
    typing: bool = True,
    phones: bool = False,
) -> None:
    log_to_stderr()
    if bot is not None:
        check_bot(bot)
    screen = Screen()
    if delay is None:
        delay = BOT_SECONDS if bot is None and screen.console.is_terminal else 0
    options = SeatOptions(
        bot=bot,
        bot_delay=delay,
        auto_pass=typing and is_interactive(),
        patience=math.inf if patience is None else patience,
        forfeit_after=forfeit_after,
        is_typed=typing and bot is None,
    )
    last: Match | None = None  # Only this one is kept, since a table may last for thousands.
    lost_a_transcript = False
    tables: list[Table] = []

    async def sit() -> None:
        async with (
            sit_down(opener, who, options) as (peer, driver),
            welcoming_phones(peer, driver, screen, phones) as invite_phones,
        ):
            by_hand = typing and driver.table.options.bot is None
            tables.append(table := driver.table)
            if by_hand and is_interactive():
                table.change_options(replace(table.options, role=Role.TERMINAL))
            narrator = Narrator(driver, screen, by_hand)

            def note(match: Match, transcript: Path | None) -> None:
                nonlocal last, lost_a_transcript
                last = match
                if who.out and not transcript:
                    lost_a_transcript = True
                narrator.tell_result(match, transcript)

            driver.on_played = note
            interpreter = (
                [Interpreter(driver, screen, narrator, invite_phones).run] if by_hand else []
            )
            warn = partial(warn_of_old_peers, peer, driver, screen)
            try:
                await first_of(driver.run, narrator.run, warn, *interpreter)
            finally:
                screen.clear_prompt()  # An error or the shell's own prompt comes next.
            narrator.tell_last_score()
            narrator.tell_why_no_rematch()
            if not (table.session and table.session.info.is_club):
                narrator.party.tell_awards()

    try:
        trio.run(until_interrupted, sit)
    except OutOfPatience as error:
        Screen(errors=True).say(error.text)
        raise typer.Exit(EXIT_UNFINISHED) from None
    code = _farewell(last, tables[0] if tables else None, screen)
    raise typer.Exit(EXIT_ERROR if lost_a_transcript and not code else code)


def _farewell(match: Match | None, table: Table | None, screen: Screen) -> int:
    is_evening = table is not None and table.is_evening
    lobby = table.session.lobby if table and table.session else None
    if lobby and lobby.club and lobby.club.is_over:
        return 0
    if match and match.standing.verdict == "cheated":
        return EXIT_CHEATED
    left = left_behind(match) if match else "nothing"
    if left in _FAREWELLS:
        screen.say(_FAREWELLS[left])
    elif table and _may_come_back(table):
        screen.say("You left the table. To sit down again, run: {p2pcards} resume")
    if left == "a seat that is out" or (match and match.standing.losers is not None):
        return 0
    if match and left == "nothing" and is_evening:
        return 0
    if match and (match.is_over or match.is_sealing or match.is_given_up):
        return EXIT_UNFINISHED
    return EXIT_INTERRUPTED


def _may_come_back(table: Table) -> bool:
    session = table.session
    if session is None or not (table.is_evening and table.options.is_by_hand):
        return False
    return bool(session.info.matches) and not (session.has_closed or table.is_giving_up)
