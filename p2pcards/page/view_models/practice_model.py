"""This module builds the view models of a practice: its match, and the coach's part beside it."""

from dataclasses import replace as with_fields
from typing import Literal

from msgspec.structs import replace

from p2pcards.coach.lessons import GuidedPractice
from p2pcards.coach.practice import FreePractice
from p2pcards.coach.puzzles import Puzzle
from p2pcards.games.lessons import Say, with_cards
from p2pcards.games.moves import Move
from p2pcards.games.registry import working_games
from p2pcards.page.device import Device
from p2pcards.page.learner import AnyPractice, Learner
from p2pcards.page.view_models import board_model, games_model, party_model, shapes
from p2pcards.page.view_models import practice_shapes as own
from p2pcards.text import Text
from p2pcards.translator import Translator, told_apart
from p2pcards.wording import phrases, rule_words

_LEAST_PAUSE_IN_A_LESSON = 0.9
"""A lesson speaks of the bots' moves, so they must be seen at any pace."""


def translator(practice: AnyPractice, device: Device, tr: Translator) -> Translator:
    """Give `tr` the practice's game and names. Bots are numbered from the player's left."""
    seats = practice.view.seats
    names = [
        tr("Bot {n}", n=(seat - practice.seat) % seats) if seats > 2 else tr("Bot")
        for seat in range(seats)
    ]
    names[practice.seat] = device.name or tr("Player")
    courts = device.settings.numbered_courts
    return with_fields(tr, names=told_apart(names), numbered_courts=courts, game=practice.view.game)


def show(whole: shapes.ViewModel, practice: AnyPractice, device: Device, tr: Translator) -> None:
    """Put the practice in the place of the table's match. The waiting room stays behind it."""
    whole.match = match = _match(practice, tr)
    whole.practice = _practice(practice, device.settings.bot_delay, tr)
    whole.rules = games_model.rules(practice.view.rules, practice.view.options, match.terms, tr)
    whole.catalogue = tr.catalogue
    whole.notices, whole.reactions, whole.clock, whole.waited = [], [], None, 0


def preparing(learner: Learner) -> own.Preparing | None:
    work = learner.preparation
    return own.Preparing(work.kind, work.rounds) if work else None


def new_to(device: Device) -> list[str]:
    learner, match = device.learner, device.table and device.table.match
    if match and match.seat is not None:
        learner.games_played.add(match.charter.game)
    return [game.name for game in working_games() if learner.is_new_to(game)]


def _match(practice: AnyPractice, tr: Translator) -> shapes.Match:
    view, step = practice.view, len(practice.trail)
    terms = _terms(practice, tr)
    board = board_model.board(view, practice.is_asked, view._state.history, terms, tr)
    if practice.shows_all_hands:
        for number, seat in enumerate(board.seats):
            seat.known, seat.hidden = tr.hand(practice.view_of(number)), 0
    is_due = practice.is_asked or practice.is_automatic
    return replace(
        board,
        id=practice.id.hex(),
        head=practice.head.hex(),
        step=step,
        stage="move" if is_due else None,
        awaited=[view.due] if is_due else [],
        choices=replace(board.choices, round=step, question=step),
        hints=practice.gives_hints,
        open_hands=practice.shows_all_hands,
        places=party_model.places(view._state, view.losers, tr),
        ending=_ending(practice, tr) if practice.is_over else None,
    )


def _terms(practice: AnyPractice, tr: Translator) -> shapes.Terms:
    view = practice.view
    level = party_model.bot_level(practice.level, tr) if type(practice) is FreePractice else None
    return shapes.Terms(
        id="practice",
        host="",
        host_name=tr.names[practice.seat],
        host_seat=practice.seat,
        evening=False,
        game=view.game,
        title=rule_words.title(view.game, tr),
        rules=rule_words.house_rules(view.game, view.options, tr.names, tr),
        seats=view.seats,
        players=[
            shapes.SeatedPlayer(name, False, "", None)
            if seat == practice.seat
            else shapes.SeatedPlayer(name, True, "", None, level)
            for seat, name in enumerate(tr.names)
        ],
        open=False,
        started=True,
        watchable=False,
    )


def _ending(practice: AnyPractice, tr: Translator) -> shapes.Ending:
    view = practice.view
    if isinstance(practice, Puzzle):
        headline = Text("Solved!") if practice.is_solved else Text("The win slipped away.")
    elif view.losers is None:
        headline = Text("That is the end of the lesson.")
    elif view.losers and practice.seat not in view.losers:
        headline = Text("You won!")
    else:
        headline = phrases.result(view.game, view.seats, view.losers)
    return shapes.Ending(
        headline=tr(headline),
        accusation=None,
        resigned=None,
        resignation=None,
        has_result=view.losers is not None,
        claim=None,
        may_dispute=False,
        hidden_hands=None,
        shown_hands=None,
        losers=view.losers or [],
        number=1,
        rematch=False,
        absent=[],
    )


def _practice(practice: AnyPractice, pause: float, tr: Translator) -> own.Practice:
    kind: Literal["lesson", "puzzle", "game"]
    origin = recap = guidance = None
    first_line = 0
    match practice:
        case GuidedPractice(lesson=lesson):
            kind, title, recap = "lesson", Text(lesson.title), with_cards(lesson.recap)
            guidance, pause = _guidance(practice), max(pause, _LEAST_PAUSE_IN_A_LESSON)
        case Puzzle(setup=setup) if setup.played:
            kind, title = "puzzle", Text("A puzzle from your match")
            recap = Text("In the match, your move was: {move}.", move=Move.parse(setup.played))
        case Puzzle(setup=setup):
            kind, title = "puzzle", Text("Puzzle, level {n}", n=setup.level)
            first_line = practice.lines_at_the_start
        case FreePractice():
            kind, origin = "game", practice.origin
            title = Text("Trying again") if origin else Text("A practice match")
    return own.Practice(
        kind=kind,
        title=tr(title),
        origin=tr(origin) if origin else None,
        first_line=first_line,
        says=tr(practice.says) if practice.says else None,
        slips=practice.slips if isinstance(practice, Puzzle) and practice.objection else 0,
        pause=pause if practice.is_automatic else None,
        may_take_back=practice.may_take_back,
        guidance=guidance,
        recap=tr(recap) if recap else None,
        is_solved=isinstance(practice, Puzzle) and practice.is_solved,
    )


def _guidance(practice: GuidedPractice) -> own.Guidance:
    step, wanted = practice.step, practice.wanted
    return own.Guidance(
        name=practice.lesson.title,
        done=min(1, len(practice.trail) / max(1, len(practice.lesson.steps))),
        is_reading=isinstance(step, Say),
        move=str(wanted) if wanted else None,
        points_at=step.at.split() if isinstance(step, Say) else [],
    )
