"""audit and replay."""

import json
from pathlib import Path
from typing import Annotated

import typer

from p2pcards.ui.commands.common import HomeFolder


def audit(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    as_json: Annotated[bool, typer.Option("--json", help="One object a line.")] = False,
    home: HomeFolder = None,
) -> None:
    """Judge transcripts, offline."""
    from p2pcards.audit.verdict import EXIT_CODES, judge_file, worst

    found = [judge_file(path) for path in paths]
    for findings in found:
        told = findings.to_json()
        print(json.dumps(told) if as_json else f"{told['verdict']}: {told['reason']}")
    raise typer.Exit(EXIT_CODES[worst(findings.verdict for findings in found)])
