"""This module is the ``doctor`` command, which checks the network and what phones need."""

from typing import Annotated

import typer

from p2pcards.cli.parameters import Interface, Port


def doctor(
    friend: Annotated[
        str | None,
        typer.Argument(metavar="ADDRESS", help="A hosting friend's HOST:PORT or invite to try."),
    ] = None,
    phones: Annotated[
        bool, typer.Option("--phones", help="Show a code, and see whether a phone gets through.")
    ] = False,
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Fetch what phones need, if the install couldn't.")
    ] = False,
    port: Port = None,
    interface: Interface = None,
    home: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """Say what works on this network, and what to do about the rest."""
    import trio

    from p2pcards.cli.terminal import phone_doctor
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.peer import diagnose, examine

    screen = Screen()
    marks = {
        True: (screen.tr("ok"), "green"),
        None: (screen.tr("note"), ""),
        False: (screen.tr("problem"), "bold red"),
    }
    if fetch:
        findings = phone_doctor.fetch_runtime()
    elif phones:
        findings = trio.run(phone_doctor.try_a_phone, interface, screen)
    else:
        examined = trio.run(examine, interface, port, friend)
        findings = [
            *diagnose(examined),
            *phone_doctor.notes(examined.interfaces, bool(interface)),
        ]
    for fine, text in findings:
        mark, style = marks[fine]
        screen.write(f"{mark:<9}{screen.tr(text)}", style)
    raise typer.Exit(any(finding.fine is False for finding in findings))
