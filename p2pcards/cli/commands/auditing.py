"""This module declares the ``audit`` and ``replay`` commands, which read a transcript offline."""

import sys
from contextlib import nullcontext
from typing import Annotated

import typer

from p2pcards.cli.commands import sources


def audit(
    named: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE",
            help="Transcripts, folders of them, or ids from history.  [default: the last match]",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One object a line, per file.")] = False,
    html: sources.Html = None,
    luck: Annotated[bool, typer.Option("--luck", help="Set each hand against chance.")] = False,
    home: sources.AnyHome = None,
) -> None:
    """Judge transcripts, offline.

    Exits with the worst verdict: 1 cheated, 4 damaged, 3 unfinished, 0 fair.
    """
    from p2pcards.audit.verdict import EXIT_CODES
    from p2pcards.cli.commands.judging import run_audit

    raise typer.Exit(EXIT_CODES[run_audit(named or (), home, as_json, html, luck)])


def replay(
    match: sources.Match = None,
    at_once: Annotated[bool, typer.Option("--all", help="Print every move, unasked.")] = False,
    home: sources.AnyHome = None,
) -> None:
    """Step through a match, with every opened hand shown."""
    from p2pcards.audit import replay as replays
    from p2pcards.audit.keys import home_if_readable, signers
    from p2pcards.audit.verdict import EXIT_CODES, judge
    from p2pcards.cli.terminal.findings import tell_verdict
    from p2pcards.cli.terminal.luck_charts import tell_match_luck
    from p2pcards.cli.terminal.replay import print_all, step_through
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.cli.terminal.simulated import replay_simulated
    from p2pcards.games.saved import is_saved_game
    from p2pcards.wording import audit_words

    by_hand = not at_once and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    show = step_through if by_hand else print_all
    paths = sources.paths_named(match) if match else []
    if len(paths) == 1 and is_saved_game(paths[0]):
        replay_simulated(paths[0], show)
        return
    transcript = sources.find_transcript(match, home)
    findings, screen = judge(transcript), Screen()
    with home_if_readable(home) or nullcontext() as known:
        tell_verdict(findings, signers(findings, known), screen)
    if findings.charter is None:
        raise typer.Exit(EXIT_CODES[findings.verdict])
    screen.write(" ".join(audit_words.about_match(findings, screen.tr)))
    replayed = replays.replay(transcript)
    if not replayed.deals:
        screen.say("The file ends before any cards are dealt.")
        return
    screen.say(audit_words.what_stays_hidden(findings.charter, replayed.unopened))
    show(findings.charter.game, replayed, screen)
    tell_match_luck(replayed, screen)
