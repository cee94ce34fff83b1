"""This module is the ``arena`` command: bots play each other, with no cryptography or network."""

import signal
import threading
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards.cli.parameters import EXIT_INTERRUPTED, Game, Option, Preset, Seats, game_options
from p2pcards.text import Text

if TYPE_CHECKING:
    from p2pcards.bots.arena import Arena
    from p2pcards.bots.tally import ArenaRow, DealTally


def arena(
    game: Game,
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT",
            help="random, greedy, search, expert or yours. The last fills any seats left over. "
            "With teams, name one for each team.",
        ),
    ],
    seats: Seats = None,
    option: Option = None,
    preset: Preset = None,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=1_000_000, help="How many games to play.")
    ] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed deals the same cards.")] = 0,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Processes to use.  [default: one for each core]"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save every game there, for replay.")
    ] = None,
) -> None:
    """Play bots against each other on paired deals, and say which is stronger."""
    from p2pcards.bots.arena import Arena

    options = game_options(game, preset, option)
    contest = Arena.set_up(game, bots, seats=seats, options=options, games=games, seed=seed)
    if out:
        from p2pcards.store.transcript import check_folder

        check_folder(out)
    deals: list[list[DealTally]] = []
    try:
        _play(contest, jobs, out, deals)
    except KeyboardInterrupt:
        if not deals:
            _warn(Text("Stopped before the first deal was played out, so there are no totals."))
        raise typer.Exit(EXIT_INTERRUPTED) from None
    finally:
        if deals:  # Whatever stopped the run, these are worth having.
            _report(contest, deals, as_json, out)


def _play(
    contest: "Arena", jobs: int | None, out: Path | None, deals: "list[list[DealTally]]"
) -> None:
    """Play under a progress bar, and add each deal to `deals` as it ends."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from p2pcards.bots.outside import TIME_LIMIT

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    reminder = threading.Timer(TIME_LIMIT, _explain_the_wait, [contest])
    reminder.start()
    on_sigterm = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with progress, closing(contest.play(jobs, out)) as playing:
            bar = progress.add_task("", total=contest.games)
            for tallies in playing:
                reminder.cancel()
                deals.append(tallies)
                progress.advance(bar, len(tallies))
    finally:
        reminder.cancel()
        signal.signal(signal.SIGTERM, on_sigterm)


def _explain_the_wait(contest: "Arena") -> None:
    """A bot that forgets to flush looks just like one that is loading."""
    from p2pcards.bots.outside import START_LIMIT
    from p2pcards.bots.spec import Command, parse

    if any(isinstance(parse(bot), Command) for bot in contest.bots):
        _warn(
            Text(
                "No deal has ended yet. A bot has {n} {n|second|seconds} to start. If yours "
                "should be quick, see that it flushes each answer.",
                n=round(START_LIMIT),
            )
        )


def _warn(text: Text) -> None:
    from p2pcards.cli.terminal.screen import Screen

    Screen(errors=True).say(text, style="yellow")


def _report(
    contest: "Arena", deals: "list[list[DealTally]]", as_json: bool, out: Path | None
) -> None:
    played = replace(contest, deals=len(deals))
    if played != contest:
        _warn(
            Text(
                "Stopped early. Games counted: {n} of {games}.", n=played.games, games=contest.games
            )
        )
    if as_json:
        _print_json(played, played.rows(deals), contest.games)
    else:
        _print_table(played, played.rows(deals))
    if out:
        from p2pcards.cli.commands.sources import tell_written

        tell_written(out)


def _print_json(contest: "Arena", standings: "list[ArenaRow]", planned: int) -> None:
    import json

    seats = len(contest.bots)
    results = {"seats": seats, "games": contest.games, "bots": [*map(asdict, standings)]}
    print(json.dumps(asdict(contest) | results | {"planned": planned}))


def _print_table(contest: "Arena", standings: "list[ArenaRow]") -> None:
    from rich.table import Column, Table

    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.text.safety import made_plain

    screen = Screen()
    tr = screen.tr
    headings = [tr("Won"), tr("Lost"), tr("Drawn"), tr("Win rate")]
    headings += [tr("95% interval"), tr("ms a move")]
    figures = [Column(heading, justify="right", no_wrap=True) for heading in headings]
    who = tr("Team") if contest.teams else tr("Bot")
    table = Table(Column(who, overflow="fold"), *figures, box=None, pad_edge=False)
    for row in standings:
        table.add_row(
            made_plain(row.bot),
            *map(str, (row.wins, row.losses, row.draws)),
            "-" if row.win_rate is None else f"{row.win_rate:.1%}",
            "-" if row.interval is None else "{:.1%}-{:.1%}".format(*row.interval),
            f"{row.ms_per_move:.1f}",
        )
    screen.console.print(table)
    if contest.teams:
        method = Text(
            "{games} {games|game|games}: {deals} {deals|deal|deals} from seed {seed}, each played "
            "from every team's seats."
        )
    else:
        method = Text(
            "{games} {games|game|games}: {deals} {deals|deal|deals} from seed {seed}, each played "
            "from every seat."
        )
    screen.say(method.template, games=contest.games, deals=contest.deals, seed=contest.seed)
    if len(standings) > 2:
        screen.say("A bot wins each game in which only others lose.")
