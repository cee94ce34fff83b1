"""This module is the ``arena`` command: bots play each other, with no cryptography or network."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards.cli.parameters import EXIT_INTERRUPTED, Game, Option, Preset, Seats, game_options

if TYPE_CHECKING:
    from p2pcards.bots.arena import Arena
    from p2pcards.bots.tally import ArenaRow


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
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from p2pcards.bots.arena import Arena

    options = game_options(game, preset, option)
    contest = Arena.set_up(game, bots, seats=seats, options=options, games=games, seed=seed)
    if out:
        from p2pcards.store.transcript import check_folder

        check_folder(out)
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    try:
        with progress:
            bar = progress.add_task("", total=contest.games)
            standings = contest.run(jobs, lambda played: progress.advance(bar, played), out)
    except KeyboardInterrupt:
        raise typer.Exit(EXIT_INTERRUPTED) from None
    (_print_json if as_json else _print_table)(contest, standings)
    if out:
        from p2pcards.cli.commands.sources import tell_written

        tell_written(out)


def _print_json(contest: "Arena", standings: "list[ArenaRow]") -> None:
    import json
    from dataclasses import asdict

    seats = len(contest.bots)
    results = {"seats": seats, "games": contest.games, "bots": [*map(asdict, standings)]}
    print(json.dumps(asdict(contest) | results))


def _print_table(contest: "Arena", standings: "list[ArenaRow]") -> None:
    from rich.table import Column, Table

    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.text import Text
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
