"""This module is the ``demo`` command: bots play in separate processes, on this machine alone."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from p2pcards.cli.parameters import (
    EXIT_INTERRUPTED,
    EXIT_READER_LEFT,
    Game,
    Games,
    Option,
    Preset,
    Seats,
    game_options,
)
from p2pcards.defaults import DEFAULT_GAME
from p2pcards.errors import P2PCardsError


def demo(
    game: Game = DEFAULT_GAME,
    seats: Seats = None,
    option: Option = None,
    preset: Preset = None,
    games: Games = 1,
    bot: Annotated[str, typer.Option(metavar="NAME", help="Which bot plays.")] = "greedy",
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="Write each seat's transcript here.")
    ] = Path("p2pcards-demo"),
    interface: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """Start bot processes that find each other and play, then audit their transcripts."""
    import secrets
    import tempfile

    from p2pcards.audit.verdict import EXIT_CODES, judge, worst
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.games.registry import seat_count
    from p2pcards.peer import check_bot
    from p2pcards.store.home import Home
    from p2pcards.store.transcript import SUFFIX, check_folder
    from p2pcards.table import Terms

    options = game_options(game, preset, option)
    count = seat_count(game, seats, options)
    Terms(game, count, options, games, (bot,)).check()
    check_bot(bot)
    check_folder(out)
    screen = Screen()
    screen.say("Starting {n} bots, each in its own process, on this machine only.", n=count)
    names = [f"host-{secrets.token_hex(3)}", *(f"guest-{n}" for n in range(1, count))]
    hosting = ["host", game, f"--seats={count}", f"--games={games}"]
    hosting += [f"--option={key}={value}" for key, value in options.items()]
    verdicts = []
    with tempfile.TemporaryDirectory() as scratch:
        _run_together(
            [
                *(hosting if name == names[0] else ["join", names[0]]),
                *(f"--name={name}", f"--bot={bot}", "--interface=127.0.0.1", "--patience=60"),
                f"--home={Path(scratch, name)}",
            ]
            for name in names
        )
        screen.write()
        for name in names:
            with Home.peek(Path(scratch, name)) as home:
                transcripts = [home.transcript(stored.charter) for stored in home.matches()]
            for transcript in reversed(transcripts):
                path = transcript.write(out / f"{transcript.file_name[:8]}-{name}{SUFFIX}")
                findings = judge(transcript)
                verdicts.append(findings.verdict)
                head = (findings.head or b"").hex()[:16]
                screen.write(f"{path}: {screen.tr.word(findings.verdict)}, head {head}")
    raise typer.Exit(EXIT_CODES[worst(verdicts)])


def _run_together(commands: Iterable[list[str]]) -> None:
    """Run the processes, and show only the first one's output. If any fails, stop them all."""
    import subprocess

    import trio

    from p2pcards.cli.interrupts import until_interrupted
    from p2pcards.net.tasks import background

    async def run(arguments: list[str], quiet: bool) -> None:
        done = await trio.run_process(
            [sys.executable, "-m", "p2pcards", *arguments],
            stdout=subprocess.DEVNULL if quiet else None,
            check=False,
        )
        if done.returncode == EXIT_READER_LEFT:
            raise typer.Exit(EXIT_READER_LEFT)
        if done.returncode:
            raise P2PCardsError(
                "A bot's process failed. Run: {p2pcards} doctor --interface 127.0.0.1"
            )

    finished = False

    async def run_all() -> None:
        nonlocal finished
        async with background(), trio.open_nursery() as nursery:
            for number, arguments in enumerate(commands):
                nursery.start_soon(run, arguments, number > 0)
        finished = True

    trio.run(until_interrupted, run_all)
    if not finished:
        raise typer.Exit(EXIT_INTERRUPTED)
