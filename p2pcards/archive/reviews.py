"""This module answers a page's requests for a review.

Each request does a little more of the work, and nothing runs between two. So a closed review costs
nothing, one that is opened again goes on from where it was, and a phone's table never waits long.
"""

import time

from p2pcards.archive import shapes
from p2pcards.audit.turns import TurnReader
from p2pcards.cards import Card
from p2pcards.coach.reviewer import Reviewed, Reviewer
from p2pcards.games.boards import Frame, Held
from p2pcards.games.moves import Move
from p2pcards.games.tricks import tricks_on
from p2pcards.games.view import View
from p2pcards.report.scene import scene
from p2pcards.translator import Translator
from p2pcards.wording import phrases, review_words, rule_words

_SLICE_SECONDS = 0.08


def work_a_little(review: Reviewer) -> None:
    until = time.monotonic() + _SLICE_SECONDS
    while not review.is_done and time.monotonic() < until:
        review.advance()


def so_far(reader: TurnReader, review: Reviewer, known: int, tr: Translator) -> shapes.Review:
    """Describe the review, without the first `known` moves."""
    return shapes.Review(
        about=_about(reader, review.choices is not None, tr),
        ranks={rank: tr.rank(Card(rank + "S")) for rank in "JQKA"},
        progress=review.progress,
        choices=review.choices,
        moves=[_judged(each, tr) for each in review.reviewed[known:]],
        costliest=review.mistakes,
        summary=_summary(review, tr) if review.is_done else None,
    )


def _about(reader: TurnReader, is_read: bool, tr: Translator) -> str:
    """Name the game and its players and, once the match is read, its losers."""
    game = reader.charter.game
    said = [rule_words.title(game, tr), ", ".join(tr.names)]
    if is_read and (losers := reader.findings.losers) is not None:
        said.append(tr(phrases.result(game, len(tr.names), losers)))
    return " · ".join(said)


def _summary(review: Reviewer, tr: Translator) -> shapes.ReviewSummary:
    shares = review.shares
    parts = review_words.parts(shares) if shares else []
    return shapes.ReviewSummary(
        headline=tr(review_words.summary(review)),
        result=review.result,
        deal=tr(review_words.the_deal(shares)) if shares else None,
        shares=[shapes.ResultShare(tr(label), points) for label, points in parts],
        notes=list(map(tr, review_words.notes(review))),
    )


def _judged(reviewed: Reviewed, tr: Translator) -> shapes.ReviewedMove:
    view, decision, reason = reviewed
    grade = review_words.grade(decision)
    return shapes.ReviewedMove(
        number=decision.number,
        position=_position(view, tr),
        played=_named(decision.move, tr),
        better=_named(decision.best, tr) if decision.cost else None,
        reason=tr(reason) if reason else None,
        chance=decision.chance,
        after=decision.after,
        figures=tr(review_words.figures(decision)),
        grade=grade,
        label=tr(review_words.GRADES[grade]),
    )


def _named(move: Move, tr: Translator) -> shapes.NamedMove:
    return shapes.NamedMove(tr.move(move), [*move.cards, *move.others])


def _position(view: View, tr: Translator) -> shapes.Position:
    """Draw the view as a frame of a replay in which only its own hand was opened."""
    assert view.seat is not None
    hands = [Held(tuple(view.by_worth(hand.known)), hand.hidden) for hand in view.hands]
    hands[view.seat] = Held(tuple(tr.hand(view)), 0)
    face_down = [pile for pile in view.piles if pile.state == "down"]
    tricks = tricks_on(view.table, view.moves)
    frame = Frame(
        0, len(view.moves), (), hands, view.table, view.scores, view.due, view.teams, face_down
    )
    facts, piles, notes = scene(view.game, frame._replace(tricks=tricks), tr)
    seats = [
        shapes.HeldCards(name, note, *hand)
        for name, note, hand in zip(tr.names, notes, hands, strict=True)
    ]
    return shapes.Position(
        facts=facts,
        piles=[shapes.TablePile(*pile) for pile in piles],
        others=seats[view.seat + 1 :] + seats[: view.seat],
        own=seats[view.seat],
    )
