"""This module words places, reactions, awards and a loser's consolation, for every screen."""

from typing import NamedTuple

from p2pcards.audit.awards import AwardKind, awards
from p2pcards.audit.score import Score
from p2pcards.games.extras import extras_of
from p2pcards.names import unmarked
from p2pcards.table import Match, ReactionKind
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.wording.seat_names import shown_names

REACTIONS: dict[ReactionKind, Text] = {
    "nice": Text("Well played!"),
    "laugh": Text("Ha ha!"),
    "wow": Text("Wow!"),
    "oops": Text("Oops!"),
}
_FIRST_PLACES = Text("1st"), Text("2nd"), Text("3rd")
_PLAIN_CONSOLATION = Text("The wooden spoon is only on loan, until the next match.")


class WordedAward(NamedTuple):
    """A `WordedAward` is an award in the reader's language."""

    kind: AwardKind
    title: str
    names: list[str]
    why: str


def place(number: int) -> Text:
    return _FIRST_PLACES[number - 1] if number <= len(_FIRST_PLACES) else Text("{n}th", n=number)


def consolation(match: Match, tr: Translator) -> str | None:
    """Pick a kind word for whoever lost. The match's id picks it, so all screens say the same."""
    if not match.standing.losers or match.standing.culprits:
        return None
    own = extras_of(type(match.game)).consolations
    return tr(own[match.id[0] % len(own)] if own else _PLAIN_CONSOLATION)


def worded_awards(score: Score, tr: Translator) -> list[WordedAward]:
    shown = shown_names([unmarked(tally.name) for tally in score.tallies], tr)
    names = {tally.key: name for tally, name in zip(score.tallies, shown, strict=True)}
    worded = []
    for kind, keys, count in awards(score):
        title, why = _title_and_reason(kind, count)
        worded.append(WordedAward(kind, tr(title), [names[key] for key in keys], tr(why)))
    return worded


def awards_heading(score: Score) -> Text:
    return Text("Awards after {n} {n|match|matches}", n=score.matches)


def _title_and_reason(kind: AwardKind, n: int) -> tuple[Text, Text]:
    match kind:
        case "unbeaten":
            return Text("Untouchable"), Text("{n} {n|match|matches}, and not one loss", n=n)
        case "champion":
            return Text("Champion"), Text("The most matches without a loss: {n}", n=n)
        case "good sport":
            return Text("Good sport"), Text("Played on after {n} {n|loss|losses}", n=n)
        case "comeback":
            return Text("Comeback"), Text("Broke a run of {n} {n|loss|losses}", n=n)
        case "streak":
            return Text("On a roll"), Text("{n} {n|match|matches} in a row without a loss", n=n)
        case "ever present":
            return Text("Glued to the chair"), Text("Never missed a match")
