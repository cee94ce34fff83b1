"""This module assembles the ``p2pcards`` command, and turns failures into exit codes."""

import os
import sys
import traceback
from itertools import takewhile
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from p2pcards.cli import invocation, parameters
from p2pcards.cli.commands import (
    arena,
    auditing,
    club,
    demo,
    doctor,
    lookup,
    members,
    node,
    past,
    playing,
    review,
    site,
    standings,
)
from p2pcards.cli.commands.help import Command, Group
from p2pcards.cli.language import VARIABLE, language
from p2pcards.cli.streams import OutputLost, take_over_streams
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.text import LANGUAGES, Text, name_the_command

app = typer.Typer(
    cls=Group,
    add_completion=False,
    pretty_exceptions_enable=False,  # They would print local variables, keys among them.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for command in (
    playing.play,
    playing.host,
    playing.join,
    playing.watch,
    playing.resume,
    lookup.tables,
    lookup.rules,
    auditing.audit,
    auditing.replay,
    review.review,
    past.history,
    past.export,
    standings.standings,
    club.club,
    members.links,
    members.move,
    site.app,
    site.checker,
    demo.demo,
    arena.arena,
    doctor.doctor,
):
    app.command(cls=Command)(command)
app.add_typer(node.app, name="node")


@app.callback(invoke_without_command=True)
def root(
    context: typer.Context,
    browser: Annotated[bool, typer.Option(help="Open the page, or only print its link.")] = True,
    home: parameters.HomeFolder = None,
    name: parameters.Name = None,
    port: parameters.Port = None,
    interface: parameters.Interface = None,
    lang: Annotated[  # This is for the help. `run` has dealt with it.
        str | None, typer.Option(metavar="en|ru", help="The terminal's language.")
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Card games on a local network, with no server and a deal that nobody can see or rig.

    With no command, opens the card table in your browser.
    """
    if version:
        from importlib.metadata import version as version_of

        print("p2pcards", version_of("p2pcards"))
        raise typer.Exit
    if address := os.environ.get("P2PCARDS_APP"):
        from p2pcards.store.app_address import checked_address

        checked_address(address)
    if context.invoked_subcommand is None:
        _open_page(browser, home, name, port, interface)
    elif {"--home", "--name", "--port", "--interface"} & _flags_before(context.invoked_subcommand):
        raise BadInput(
            "Put --home, --name, --port and --interface after {command}.",
            command=context.invoked_subcommand,
        )


def _flags_before(command: str) -> set[str]:
    return {word.partition("=")[0] for word in takewhile(command.__ne__, sys.argv)}


def _after_language(words: list[str]) -> list[str]:
    """Obey --lang, and return the other words.

    It belongs to no one command, so it may stand anywhere, and holds for mistakes in the others.
    """
    others, rest = [], iter(words)
    for word in rest:
        flag, equals, value = word.partition("=")
        if flag == "--lang":
            _speak(value if equals else next(rest, ""))
        else:
            others.append(word)
    return others


def _speak(lang: str) -> None:
    if lang.lower() not in LANGUAGES:
        raise BadInput("Choose --lang from: {choices}.", choices=", ".join(LANGUAGES))
    os.environ[VARIABLE] = lang


def _open_page(
    browser: bool, home: Path | None, name: str | None, port: int | None, interface: str | None
) -> None:
    from p2pcards.cli.launch import launch

    launch(open_browser=browser, home=home, name=name, port=port, interface=interface)


def run() -> None:
    """Run the command line.

    Exit 1 means "cheated", so no failure may end with it, as Python's and typer's would.
    """
    take_over_streams()
    started_as = invocation.command()
    name_the_command(started_as)
    try:
        try:
            app(_after_language(sys.argv[1:]), prog_name=started_as)
        finally:
            sys.stdout.flush()
    except OutputLost as lost:
        if lost.reader_left:
            sys.exit(parameters.EXIT_READER_LEFT)
        _fail(lost.text)
    except P2PCardsError as error:
        for note in getattr(error, "__notes__", ()):  # The traceback of the user's own bot.
            print(note, file=sys.stderr)
        _fail(error.text)
    except Exception:
        traceback.print_exc()
        sys.exit(parameters.EXIT_ERROR)


def _fail(reason: Text) -> NoReturn:
    from p2pcards.translator import Translator

    print(Translator(language())(reason), file=sys.stderr)
    sys.exit(parameters.EXIT_ERROR)
