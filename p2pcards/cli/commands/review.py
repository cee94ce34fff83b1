"""This module has the ``review`` command, which judges one seat's moves in a finished match."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards.cli.commands import sources
from p2pcards.cli.language import language
from p2pcards.defaults import DEFAULT_GAME
from p2pcards.errors import BadInput
from p2pcards.text import Text
from p2pcards.text.safety import made_plain

if TYPE_CHECKING:
    from p2pcards.coach.reviewer import Reader, Reviewed, Reviewer
    from p2pcards.store.home import Home
    from p2pcards.store.transcript import Transcript


def review(
    match: Annotated[
        str | None,
        typer.Argument(
            metavar="MATCH",
            help="A transcript file, or an id from history.  [default: the last finished]",
        ),
    ] = None,
    seat: Annotated[
        int | None,
        typer.Option(metavar="N", help="A seat whose hands were opened, counted from 0."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One object a line, per choice.")] = False,
    home: sources.AnyHome = None,
) -> None:
    """Show your chances through a match, and your costliest moves."""
    from p2pcards.audit.keys import home_if_readable
    from p2pcards.games.saved import is_saved_game
    from p2pcards.store.home import Home

    paths = sources.paths_named(match) if match else []
    # A file can be reviewed whatever the state of the home.
    with home_if_readable(home) or Home.temporary() as opened:
        _require_coach(opened)
        if len(paths) == 1 and is_saved_game(paths[0]):
            _review_simulated(paths[0], seat, opened, as_json)
        else:
            transcript = sources.find_transcript(match or _last_finished(home, seat), home)
            _review_signed(transcript, seat, opened, as_json)


def _review_signed(transcript: "Transcript", seat: int | None, home: "Home", as_json: bool) -> None:
    from p2pcards.audit.history import own_seat
    from p2pcards.audit.turns import TurnReader
    from p2pcards.cli.terminal.review import tell_review
    from p2pcards.cli.terminal.screen import Screen
    from p2pcards.wording import audit_words

    charter = transcript.charter
    own = own_seat(home, charter)
    if own is not None and seat in (None, own):
        reader = TurnReader.of_own_seat(home, transcript)
    else:
        reader = TurnReader(transcript, _checked_seat(seat, charter.names))
    reviewer = _worked_out(reader, home, charter.names if as_json else None)
    if not as_json:
        screen = Screen(audit_words.translator_for(charter, language()))
        screen.write(" ".join(audit_words.about_match(reader.findings, screen.tr)))
        tell_review(reviewer, screen)


def _review_simulated(path: Path, seat: int | None, home: "Home", as_json: bool) -> None:
    from p2pcards.cli.terminal.review import tell_review
    from p2pcards.cli.terminal.simulated import SimulatedTurns, introduce
    from p2pcards.games.saved import SavedGame

    saved = SavedGame.read(path)
    reader = SimulatedTurns(saved, _checked_seat(seat, saved.bots))
    reviewer = _worked_out(reader, home, reader.names if as_json else None)
    if not as_json:
        tell_review(reviewer, introduce(reader))


def _require_coach(home: "Home") -> None:
    """Another process may be playing from this home."""
    from p2pcards.coach.allowed import require_no_people
    from p2pcards.persistence.unfinished import list_unfinished

    require_no_people(None, list_unfinished(home))


def _last_finished(folder: Path | None, seat: int | None) -> str:
    from p2pcards.audit.history import past_matches
    from p2pcards.store.home import Home

    with Home.peek(folder) as home:
        for match in past_matches(home):
            if match.has_ended and (match.seat is not None or seat is not None):
                return match.charter.id.hex()
    raise BadInput(
        "You have finished no match from this home. Name a .p2pcards file, or try: "
        "{p2pcards} play {game}",
        game=DEFAULT_GAME,
    )


def _checked_seat(seat: int | None, names: Sequence[str]) -> int:
    from p2pcards.names import visible

    if seat is not None and seat in range(len(names)):
        return seat
    raise BadInput(
        "{what} Choose one with --seat: {choices}.",
        what=Text("You had no seat in that match.")
        if seat is None
        else Text("That match has no seat {n}.", n=seat),
        choices=", ".join(
            f"{number} ({visible(made_plain(name))})" for number, name in enumerate(names)
        ),
    )


def _worked_out(reader: "Reader", home: "Home", json_names: Sequence[str] | None) -> "Reviewer":
    """Review with a progress bar. Given the seats' names, print each choice as JSON at once."""
    from p2pcards.cli.terminal.progress import progress
    from p2pcards.coach.reviewer import Reviewer

    reviewer = Reviewer(reader)
    while reviewer.choices is None:
        reviewer.advance()
    with progress(reviewer.choices) as meter:
        for place in range(reviewer.choices):
            while len(reviewer.reviewed) <= place:
                reviewer.advance()
            _require_coach(home)
            meter.advance()
            if json_names:
                with meter.aside():
                    print(_as_json(reviewer.reviewed[place], json_names), flush=True)
    reviewer.advance()
    return reviewer


def _as_json(reviewed: "Reviewed", names: Sequence[str]) -> str:
    from p2pcards.translator import Translator

    view, decision, reason = reviewed
    tr = Translator(names=names)
    line = {
        "number": decision.number,
        "seat": view.seat,
        "move": str(decision.move),
        "best": str(decision.best),
        "chance": round(decision.chance, 4),
        "cost": round(decision.cost, 4),
        "reason": reason and tr(reason),
    }
    return json.dumps(line)
