"""This module prints a finished review, with its graph in block characters."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from p2pcards.cli.terminal.boards import board
from p2pcards.cli.terminal.findings import aligned
from p2pcards.cli.terminal.screen import Screen
from p2pcards.coach.reviewer import Reviewed, Reviewer
from p2pcards.wording import review_words

_BLOCKS = " ▁▂▃▄▅▆▇█"
_ROWS = 5
_MOST_COLUMNS = 72
_WIDEST_BAR = 3


def tell_review(review: Reviewer, screen: Screen) -> None:
    screen.say("The review is for {seat}.", seat=review.reader.seat)
    screen.say(review_words.summary(review))
    if not (shares := review.shares):
        return
    screen.write()
    screen.say(review_words.GRAPH, "bold")
    for line in _graph([each.decision.after for each in review.reviewed], review.mistakes):
        screen.write(line)
    if review.mistakes:
        screen.write()
        screen.say(review_words.COSTLIEST, "bold")
    for rank, place in enumerate(review.mistakes, start=1):
        _tell_mistake(rank, place, review.reviewed, screen)
    screen.write()
    screen.say("What made the result, in points", "bold")
    parts = [(screen.tr(label), f"{points:+4}") for label, points in review_words.parts(shares)]
    for line in aligned(parts):
        screen.write(f"  {line}")
    screen.say(review_words.the_deal(shares))
    screen.say(
        "A point is 1% of your chance. Your moves can cost over 100 in all, if your chance kept "
        "coming back."
    )
    screen.write()
    for note in review_words.notes(review):
        screen.say(note, "dim")


def _graph(chances: Sequence[float], mistakes: Sequence[int]) -> Iterator[str]:
    """Draw a bar for the chance after each choice, with the mistakes numbered beneath.

    Where there are too many choices, a bar has the lowest of several.
    """
    count = len(chances)
    columns = min(_MOST_COLUMNS, count * min(_WIDEST_BAR, _MOST_COLUMNS // count or 1))
    starts = [column * count // columns for column in range(columns + 1)]
    eighths = [
        round(8 * _ROWS * min(chances[start : max(start + 1, end)]))
        for start, end in pairwise(starts)
    ]
    labels = {_ROWS - 1: "100%", _ROWS // 2: "50%", 0: "0%"}
    for row in reversed(range(_ROWS)):
        bars = "".join(_BLOCKS[max(0, min(8, height - 8 * row))] for height in eighths)
        yield f"{labels.get(row, ''):>5} │{bars}".rstrip()
    marks = ["─"] * columns
    for rank, place in reversed(list(enumerate(mistakes, start=1))):
        marks[(2 * place + 1) * columns // (2 * count)] = str(rank)
    yield f"{'':>5} └{''.join(marks)}"


def _tell_mistake(rank: int, place: int, choices: Sequence[Reviewed], screen: Screen) -> None:
    view, decision, reason = choices[place]
    tr, grade = screen.tr, review_words.GRADES[review_words.grade(decision)]
    screen.write()
    heading = tr(
        "Choice {n} of {all} (move {number} of the match)",
        n=place + 1,
        all=len(choices),
        number=decision.number,
    )
    screen.write(f"{rank}. {heading} · {tr(grade)}. {tr(review_words.figures(decision))}", "bold")
    for line in board(view, tr):
        screen.write(f"     {line}", "dim")
    moves = [(tr("Your move"), decision.move), (tr("Better move"), decision.best)]
    for line in aligned([(f"{label}:", tr.move(move)) for label, move in moves]):
        screen.write(f"   {line}")
    if reason:
        screen.write(f"   {tr(reason)}")
