"""This module has ``club``, which runs a tournament and holds no seat."""

from pathlib import Path
from typing import Annotated

import typer

from p2pcards.cli import parameters
from p2pcards.defaults import BOT_SECONDS, DEFAULT_GAME

_USUAL_SEATS = 4


def club(
    game: parameters.Game = DEFAULT_GAME,
    seats: Annotated[
        int | None,
        typer.Option(metavar="N", help="A full table.  [default: 4, if the game allows]"),
    ] = None,
    option: parameters.Option = None,
    preset: parameters.Preset = None,
    rounds: Annotated[int, typer.Option(metavar="N", help="How many, the final aside.")] = 3,
    final: Annotated[
        bool, typer.Option("--final", help="The leaders then play for the title.")
    ] = False,
    players: Annotated[
        int | None,
        typer.Option(metavar="N", help="Run every round by itself, once so many have checked in."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print only the final ranking, a line each, and exit.")
    ] = False,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Check everybody in by hand, not only latecomers.")
    ] = False,
    new: Annotated[
        bool | None,
        typer.Option("--new/--resume", help="End an unfinished night, or take up even an old one."),
    ] = None,
    phones: Annotated[bool, typer.Option(help="Let phones join too, by a QR code.")] = True,
    browser: Annotated[
        bool, typer.Option(help="Open the organiser's screen, unless --players is given.")
    ] = True,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The club's. It is remembered.")
    ] = None,
    home: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The club's own, in place of club/ in your home."),
    ] = None,
    out: parameters.Out = None,
    port: parameters.Port = None,
    interface: parameters.Interface = None,
    delay: parameters.Delay = None,
    patience: Annotated[
        float,
        typer.Option(
            metavar="SECONDS",
            callback=parameters.not_negative,
            help="Deal a table without a player who is this late.",
        ),
    ] = 120,
    forfeit_after: parameters.ForfeitAfter = None,
) -> None:
    """Run a club night: a tournament, with a screen for the room."""
    from p2pcards.cli.terminal.club_night import run_night
    from p2pcards.club.service import ClubSettings
    from p2pcards.peer import PeerOptions

    options = parameters.game_options(game, preset, option)
    settings = ClubSettings(
        *(game, _usual_seats(game, options) if seats is None else seats, options, rounds, final),
        players=players,
        confirms=confirm,
        earlier_night="ask if old" if new is None else "end" if new else "take up",
        patience=patience,
        bot_delay=(0 if players else BOT_SECONDS) if delay is None else delay,
        forfeit_after=forfeit_after,
    )
    settings.check()
    who = PeerOptions(home, name, interface, port, out)
    run_night(who, settings, phones, browser and players is None, as_json)


def _usual_seats(game: str, options: dict[str, object]) -> int:
    from p2pcards.errors import BadInput
    from p2pcards.games.registry import find_game, seat_count

    for seats in range(_USUAL_SEATS, 1, -1):
        try:
            find_game(game)(seats, options)
        except BadInput:
            continue
        return seats
    return seat_count(game, None, options)
