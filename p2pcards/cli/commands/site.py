"""This module has ``app``, which writes the static site, and ``checker``, its earlier name."""

from pathlib import Path
from typing import Annotated

import typer

from p2pcards.cli.commands import sources
from p2pcards.cli.parameters import HomeFolder
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.files import writing
from p2pcards.text import Text

_OUT = typer.Option(metavar="DIR", help="The folder for the site.")


def app(
    out: Annotated[Path | None, _OUT] = None,
    address: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="Remember where the app is hosted, for reports and phones to link to. "
            "Give none to forget it.",
        ),
    ] = None,
    home: HomeFolder = None,
) -> None:
    """Write the app: a static site that plays, audits and joins tables, and works offline."""
    from p2pcards.store.app_address import checked_address

    if out is None and address is None:
        raise BadInput("Give --out DIR to write the app, or --address URL to say where it is.")
    checked = None if address in (None, "", "none") else checked_address(str(address))
    if out is not None:
        _write(out)
    if address is not None:
        _remember(checked, home)


def checker(out: Annotated[Path, _OUT]) -> None:
    """Write the app, on which anyone can audit transcripts with nothing installed."""
    _write(out)


def _write(out: Path) -> None:
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.games.digest import is_a_plug_in
    from p2pcards.games.registry import working_games
    from p2pcards.server.app_site import app_site, hash_of, write_site
    from p2pcards.server.phones import runtime

    if not runtime.is_fetched():
        raise P2PCardsError(
            "This install lacks the runtime that the app needs.",
            in_terminal="When online, run: {p2pcards} doctor --fetch",
        )
    site = app_site()
    with writing(out):
        write_site(site, out)
    sources.tell_written(out)
    screen = Screen()
    screen.say("Hash: {hash}", hash=hash_of(site))
    if plug_ins := [game.name for game in working_games() if is_a_plug_in(game)]:
        screen.say(
            "It holds the code of these plug-ins, and its hash depends on them: {games}.",
            games=", ".join(plug_ins),
        )
    screen.say(
        "Put that folder on any HTTPS host. To try it, run python -m http.server -b 127.0.0.1 "
        "inside it."
    )


def _remember(address: str | None, folder: Path | None) -> None:
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.store.app_address import set_app_address
    from p2pcards.store.home import Home

    with Home.open(folder) as home:
        set_app_address(home, address)
    Screen().say(
        Text("Reports and phones will link to {address}", address=address)
        if address
        else Text("Reports and phones will link to no app.")
    )
