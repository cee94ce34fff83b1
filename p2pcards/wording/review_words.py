"""This module has what the terminal and the page both say in a review."""

from typing import Literal

from p2pcards.coach.review import LEAST_MISTAKE, Decision, Shares
from p2pcards.coach.reviewer import Reviewer
from p2pcards.games.extras import extras_of
from p2pcards.text import Text

Grade = Literal["good", "inaccuracy", "mistake", "blunder"]

_LEAST_COSTS: dict[Grade, float] = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": LEAST_MISTAKE}
GRADES: dict[Grade, Text] = {
    "good": Text("Good move"),
    "inaccuracy": Text("Inaccuracy"),
    "mistake": Text("Mistake"),
    "blunder": Text("Blunder"),
}

GRAPH = Text("Your chance of not losing")
COSTLIEST = Text("Your costliest moves")


def points(chance: float) -> int:
    return round(100 * chance)


def grade(decision: Decision) -> Grade:
    return next((name for name, least in _LEAST_COSTS.items() if decision.cost >= least), "good")


def figures(decision: Decision) -> Text:
    before, after = points(decision.chance), points(decision.after)
    if before == after:
        return Text("No move was clearly better. Your chance was {n}%.", n=before)
    return Text("Your chance fell from {before}% to {after}%.", before=before, after=after)


def summary(review: Reviewer) -> Text:
    """Sum a finished review up."""
    grades = [grade(each.decision) for each in review.reviewed]
    if not grades:
        return Text("You never had a choice of moves in this match, so there is nothing to judge.")
    if not review.mistakes:
        return Text("The coach found no clear mistake in {n} {n|choice|choices}.", n=len(grades))
    good = grades.count("good")
    return Text("Good moves: {good} of your {n} {n|choice|choices}.", good=good, n=len(grades))


def the_deal(shares: Shares) -> Text:
    if points(shares.dealt) == points(shares.even):
        return Text("The cards that you were first dealt were neither good nor bad.")
    return Text(
        "The cards that you were first dealt gave you {dealt}%, where an even deal gives {even}%.",
        dealt=points(shares.dealt),
        even=points(shares.even),
    )


def parts(shares: Shares) -> list[tuple[Text, int]]:
    """Give each share in points, rounded so that they still add up."""
    deal, costs = points(shares.dealt) - points(shares.even), points(shares.costs)
    result = points(shares.dealt - shares.costs + shares.since)
    return [
        (Text("The deal"), deal),
        (Text("Your moves"), -costs),
        (Text("Later cards, and the others' play"), result - points(shares.dealt) + costs),
    ]


def notes(review: Reviewer) -> list[Text]:
    """Say how the figures of a finished review are to be read."""
    if not review.reviewed:
        return []
    said = [Text("Each move is judged on what you could know then, never on the others' cards.")]
    if review.result is None:
        said.append(Text("The match was not played out, so the figures end at your last choice."))
    if not extras_of(review.reviewed[0].view.rules).values:
        said.append(Text("This game brings no coach of its own, so its figures are rough."))
    return said
