"""This module has the commands that lead to a table: play, host, join, watch and resume."""

import sys
from dataclasses import replace
from typing import Annotated

import typer

from p2pcards.cli.parameters import (
    Bot,
    Delay,
    ForfeitAfter,
    Game,
    Games,
    HomeFolder,
    Interface,
    Name,
    Option,
    Out,
    Patience,
    Port,
    Preset,
    Seats,
    game_options,
)
from p2pcards.defaults import DEFAULT_GAME

Opponent = Annotated[
    str, typer.Option(metavar="NAME", help="Which bot: a level like easy, fox or expert, or yours.")
]
Table = Annotated[
    str | None,
    typer.Argument(metavar="TABLE", help="A table's id, its host's name, HOST:PORT, or an invite."),
]


def play(
    game: Game = DEFAULT_GAME,
    bots: Annotated[int | None, typer.Option(metavar="N", help="How many opponents.")] = None,
    opponent: Opponent = "greedy",
    option: Option = None,
    preset: Preset = None,
    games: Games = 1,
    home: HomeFolder = None,
    name: Name = None,
    interface: Annotated[str | None, typer.Option(hidden=True)] = None,
    bot: Bot = None,
    delay: Delay = None,
    out: Out = None,
) -> None:
    """Play against bots on this machine, by the full protocol."""
    from p2pcards.cli.terminal.run import run_table
    from p2pcards.games.registry import seat_count
    from p2pcards.peer import PeerOptions, check_bot, hosting
    from p2pcards.table import Terms

    options = game_options(game, preset, option)
    seats = seat_count(game, None if bots is None else bots + 1, options)
    terms = Terms(game, seats, options, games, (opponent,) * min(seats - 1, 99), private=True)
    check_bot(opponent)
    run_table(hosting(terms), PeerOptions(home, name, out=out), bot, delay, None)


def host(
    game: Game = DEFAULT_GAME,
    seats: Seats = None,
    option: Option = None,
    preset: Preset = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Play this many matches, with a tally.")
    ] = None,
    evening: Annotated[
        bool, typer.Option("--evening", help="Host one match after another, for all comers.")
    ] = False,
    bots: Annotated[
        int, typer.Option(metavar="N", min=0, max=99, help="Fill this many seats with bots.")
    ] = 0,
    opponent: Opponent = "greedy",
    private: Annotated[bool, typer.Option("--private", help="Only with the invite.")] = False,
    phones: Annotated[
        bool, typer.Option("--phones", help="Let phones join too, by a QR code.")
    ] = False,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="When the table is full, wait for you to type start.")
    ] = False,
    home: HomeFolder = None,
    name: Name = None,
    port: Port = None,
    interface: Interface = None,
    bot: Bot = None,
    delay: Delay = None,
    patience: Patience = None,
    forfeit_after: ForfeitAfter = None,
    out: Out = None,
) -> None:
    """Open a table on the network, and take seat 0."""
    from p2pcards.cli.terminal.run import run_table
    from p2pcards.errors import BadInput
    from p2pcards.games.registry import seat_count
    from p2pcards.peer import PeerOptions, check_bot, hosting
    from p2pcards.table import Terms

    if confirm and bot:
        raise BadInput("A bot can't type start. Leave out --confirm or --bot.")
    options = game_options(game, preset, option)
    fill = (opponent,) * bots
    count = seat_count(game, seats, options)
    terms = Terms(game, count, options, 1 if games is None else games, fill, private, not confirm)
    if evening:
        terms = replace(terms, evening="play on" if games is None else "close")
    if bot is None and sys.stdin and sys.stdin.isatty():
        terms = terms.with_time_for_teams()
    if bots:
        check_bot(opponent)
    who = PeerOptions(home, name, interface, port, out)
    run_table(hosting(terms), who, bot, delay, patience, forfeit_after, phones=phones)


def join(
    table: Table = None,
    wait: Annotated[
        bool, typer.Option("--wait", help="If an evening's table is in play, join its next match.")
    ] = False,
    home: HomeFolder = None,
    name: Name = None,
    port: Port = None,
    interface: Interface = None,
    bot: Bot = None,
    delay: Delay = None,
    patience: Patience = None,
    forfeit_after: ForfeitAfter = None,
    out: Out = None,
) -> None:
    """Take a seat: with no argument, at the one open table."""
    from p2pcards.cli.terminal.run import run_table
    from p2pcards.peer import PeerOptions, joining

    who = PeerOptions(home, name, interface, port, out)
    run_table(joining(table, wait), who, bot, delay, patience, forfeit_after)


def watch(
    table: Table = None,
    home: Annotated[str | None, typer.Option(hidden=True)] = None,
    name: Annotated[str | None, typer.Option(hidden=True)] = None,
    interface: Interface = None,
    patience: Patience = None,
    out: Out = None,
) -> None:
    """Follow a table that allows spectators, checking everything and seeing no hand."""
    from p2pcards.cli.terminal.run import run_table
    from p2pcards.peer import PeerOptions, watching

    run_table(
        watching(table), PeerOptions(interface=interface, out=out), None, 0, patience, typing=False
    )


def resume(
    match: Annotated[
        str | None,
        typer.Argument(metavar="MATCH", help="The start of a match's id. By default the latest."),
    ] = None,
    abandon: Annotated[
        bool, typer.Option("--abandon", help="Give the match up instead. Its record is kept.")
    ] = False,
    home: HomeFolder = None,
    name: Name = None,
    port: Port = None,
    interface: Interface = None,
    bot: Bot = None,
    delay: Delay = None,
    patience: Patience = None,
    forfeit_after: ForfeitAfter = None,
    out: Out = None,
) -> None:
    """Rejoin the match that was interrupted."""
    import trio

    from p2pcards import peer
    from p2pcards.cli.terminal.run import run_table
    from p2pcards.cli.terminal.screen import Screen

    who = peer.PeerOptions(home, name, interface, port, out)
    if abandon:
        given_up = trio.run(peer.abandon, match, who)
        Screen().say("Gave up match {match}.", match=given_up.hex()[:8])
    else:
        run_table(peer.resuming(match), who, bot, delay, patience, forfeit_after)
