"""This module is the ``standings`` command, which ranks the players of many audited matches."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards.cli.commands import sources
from p2pcards.cli.language import language
from p2pcards.cli.terminal.progress import Meter, progress
from p2pcards.errors import BadInput
from p2pcards.text import Text

if TYPE_CHECKING:
    from p2pcards.audit.verdict import Findings
    from p2pcards.club.league import League
    from p2pcards.club.season import RankedNight, Scope, Season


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
    link: Annotated[
        list[str] | None, typer.Option(metavar="OLD=NEW", help="Count two keys as one person's.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One object a line, per player.")] = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a spreadsheet.")] = None,
    html: sources.Html = None,
    site: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a whole site, with every match.")
    ] = None,
    home: sources.AnyHome = None,
) -> None:
    """Audit many matches, and rank their players."""
    from p2pcards.club.season import Scope
    from p2pcards.games.registry import find_game
    from p2pcards.members.codes import read_pair
    from p2pcards.translator import Translator
    from p2pcards.wording import league_words

    sources.spare_transcripts(html)
    sources.spare_transcripts(csv)
    scope = Scope(
        None if game is None else find_game(game).name,
        None if since is None else _moment(since),
        [read_pair(each) for each in link or ()],
    )
    tr = Translator(language())
    with _season(named or (), home, scope) as season:
        league = season.league
        for ignored in league_words.ignored_links(season.honoured):
            print(tr(ignored), file=sys.stderr)
        if as_json:
            for row in league.rows:
                print(json.dumps(row.to_json()))
        else:
            _tell(league)
            _tell_nights(season.nights)
        if csv:
            sources.write_text(league_words.as_csv(league, language()), csv)
        if html:
            from p2pcards.report.league import render_league

            said = list(league_words.scope(scope, tr))
            sources.write_text(render_league(league, language(), said), html)
        if site:
            _export(season, site)


def _moment(typed: str) -> float:
    """Read a date as a timestamp, in this machine's time zone unless one is given."""
    try:
        return datetime.fromisoformat(typed.strip()).timestamp()
    except (ValueError, OverflowError, OSError):
        raise BadInput("Write the day as YEAR-MONTH-DAY, like 2026-09-01.") from None


class _Teller:
    """A `_Teller` shows a progress bar, and takes it aside to say what can't be counted."""

    def __init__(self) -> None:
        self._meter = Meter()

    @contextmanager
    def progress(self, steps: int) -> Iterator[Callable[[], object]]:
        with progress(steps) as self._meter:
            yield self._meter.advance

    def ignored(self, path: Path, why: Text) -> None:
        with self._meter.aside():
            sources.complain(path, why)

    def damaged(self, what: str, found: "Findings") -> None:
        from p2pcards.wording.audit_words import verdict_word

        self.ignored(Path(what), Text("{what}. {why}", what=verdict_word(found), why=found.reason))


@contextmanager
def _season(named: Sequence[str], folder: Path | None, scope: "Scope") -> Iterator["Season"]:
    from p2pcards.audit.keys import home_if_readable
    from p2pcards.club.ledger import default_cache
    from p2pcards.club.season import Listener, read_season
    from p2pcards.store.home import Home

    if "" in named:  # It would stand for the current folder.
        raise BadInput("A file's name is empty. Name a .p2pcards file.")
    paths, teller = [path for word in named for path in sources.paths_named(word)], _Teller()
    listener = Listener(teller.damaged, teller.ignored, teller.progress)
    with (
        (home_if_readable(folder) or nullcontext()) if named else Home.peek(folder) as home,
        read_season(paths, home, default_cache(), scope, listener) as season,
    ):
        yield season


def _export(season: "Season", folder: Path) -> None:
    from p2pcards.report.site import export_site

    index, left_over = export_site(season, folder, language(), _Teller().progress)
    sources.tell_written(index)
    if left_over:
        warning = Text(
            "This and other files of an earlier export are not among those counted now, {n} in "
            "all. Until you remove them, the site's folder gives other standings than its pages.",
            n=len(left_over),
        )
        sources.complain(left_over[0], warning)


def _tell_nights(nights: Sequence["RankedNight"]) -> None:
    from p2pcards.cli.terminal.findings import aligned
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.names import visible
    from p2pcards.wording import league_words, night_words
    from p2pcards.wording.dates import day

    if not nights:
        return
    screen = Screen()
    tr = screen.tr
    rows = [
        [
            day(each.night.opened.started),
            visible(each.night.opened.name),
            league_words.about_night(each, tr),
            ", ".join(visible(row.name) for row in each.ranking.champions)
            or tr(league_words.NO_CHAMPION),
        ]
        for each in nights
    ]
    heading, *lines = aligned([[tr("Night"), tr("Club"), tr("Game"), tr("Champion")], *rows])
    screen.write()
    screen.write(heading, "bold")
    for each, line in zip(nights, lines, strict=True):
        screen.write(line)
        for fault in each.ranking.faults:
            screen.write(f"  {night_words.fault(fault, tr)}", "yellow")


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
