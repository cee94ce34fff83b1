"""This module is the ``checker`` command, which writes a static site that audits transcripts."""

import os
from pathlib import Path
from typing import Annotated

import typer

from p2pcards.cli.commands import sources
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.text.causes import cause_of


def checker(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the site.")],
) -> None:
    """Write a static site on which anyone can audit transcripts, with nothing installed."""
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.server.checker_site import checker_site
    from p2pcards.server.phones import runtime
    from p2pcards.server.phones.files import ENGINE

    if not runtime.is_fetched():
        raise P2PCardsError(
            "This install lacks the runtime that the checker needs.",
            in_terminal="When online, run: {p2pcards} doctor --fetch",
        )
    if os.path.lexists(out / "index.html") and not os.path.lexists(out / ENGINE):
        raise BadInput("{path} holds another site. Choose another folder.", path=sources.shown(out))
    try:
        for name, content in checker_site().items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(content)
    except OSError as error:
        raise P2PCardsError(
            "Can't write {path}: {cause}. Choose another place.",
            path=sources.shown(out),
            cause=cause_of(error),
        ) from None
    sources.tell_written(out)
    Screen().say("Host that folder anywhere. To try it, run python -m http.server inside it.")
