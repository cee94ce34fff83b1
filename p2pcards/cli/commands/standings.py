"""This module is the ``standings`` command, which ranks the players of many audited matches."""

import json
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards.cli.commands import sources
from p2pcards.cli.language import language
from p2pcards.errors import BadInput

if TYPE_CHECKING:
    from p2pcards.audit.verdict import Findings
    from p2pcards.club.league import League


def standings(
    named: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PATH", help="Transcripts, or folders of them.  [default: the home's matches]"
        ),
    ] = None,
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Only this game.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Only from this day on, as 2026-09-01.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One object a line, per key.")] = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a spreadsheet.")] = None,
    html: sources.Html = None,
    home: sources.AnyHome = None,
) -> None:
    """Audit many matches, and rank their players."""
    from p2pcards.games.registry import find_game
    from p2pcards.translator import Translator
    from p2pcards.wording import league_words, rule_words

    sources.spare_transcripts(html)
    sources.spare_transcripts(csv)
    tr, scope = Translator(language()), []
    if game is not None:
        game = find_game(game).name
        scope.append(tr("Only {game}.", game=rule_words.title(game, tr)))
    if since is not None:
        scope.append(tr("From {date} on.", date=since.strip()))
    league = _gather(named or (), home, game, None if since is None else _moment(since))
    if as_json:
        for row in league.rows:
            print(json.dumps(row.to_json()))
    else:
        _tell(league)
    if csv:
        sources.write_text(league_words.as_csv(league, language()), csv)
    if html:
        from p2pcards.report.league import render_league

        sources.write_text(render_league(league, language(), scope), html)


def _moment(typed: str) -> float:
    """Read a date as a timestamp, in this machine's time zone unless one is given."""
    try:
        return datetime.fromisoformat(typed.strip()).timestamp()
    except (ValueError, OverflowError, OSError):
        raise BadInput("Write the day as YEAR-MONTH-DAY, like 2026-09-01.") from None


def _gather(
    named: Sequence[str], home: Path | None, game: str | None, since: float | None
) -> "League":
    from p2pcards.audit.batch import files_in
    from p2pcards.cli.terminal.progress import Meter, progress
    from p2pcards.club.league import League
    from p2pcards.club.ledger import Ledger, default_cache
    from p2pcards.store.home import Home
    from p2pcards.translator import Translator
    from p2pcards.wording.audit_words import verdict_word

    meter = Meter()

    def complain(what: str, found: "Findings") -> None:
        tr = Translator(language())
        with meter.aside():
            said = f"{tr(verdict_word(found))}. {tr(found.reason)}"
            print(f"{sources.shown(Path(what))}: {said}", file=sys.stderr)

    if "" in named:  # It would stand for the current folder.
        raise BadInput("A file's name is empty. Name a .p2pcards file.")
    paths = [path for word in named for path in sources.paths_named(word)]
    with ExitStack() as stack:
        ledger = stack.enter_context(closing(Ledger(default_cache(), complain)))
        if not named:
            ledger.add_home(stack.enter_context(Home.peek(home)))
        for files in map(files_in, paths):
            with progress(len(files)) as meter:
                for file in files:
                    ledger.add_file(file)
                    meter.advance()
        with progress(ledger.matches) as meter:
            ledger.audit(meter.advance)
        of_the_game = (each for each in ledger.in_order() if game in (None, each[1].game))
        return League(of_the_game, since)


def _tell(league: "League") -> None:
    from p2pcards.cli.terminal.findings import aligned
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.wording import league_words

    screen, rows = Screen(), league.rows
    if rows:
        table = [league_words.cells(n, row, screen.tr) for n, row in league.placed]
        heading, *lines = aligned([league_words.headings(screen.tr), *table])
        screen.write(heading, "bold")
        for row, line in zip(rows, lines, strict=True):
            screen.write(line, "red" if row.tally.cheats else "")
        screen.write()
    else:
        screen.say(league_words.NOTHING)
    screen.write(" ".join(map(screen.tr, league_words.summary(league))), "dim")
