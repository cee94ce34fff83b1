"""This module holds what a game's lessons are written with. See ``docs/learning.md``."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest
from types import MappingProxyType
from typing import NamedTuple

from p2pcards.cards import PACK, Card
from p2pcards.games import engine
from p2pcards.games.contract import Game
from p2pcards.games.extras import extras_of, function_of, report_broken
from p2pcards.games.options import Options
from p2pcards.games.requests import NewDeal
from p2pcards.games.simulator import Simulator
from p2pcards.text import Text, placeholders

__all__ = ["Deal", "Do", "Lesson", "Say"]

LEARNER = 0
"""The player takes this seat."""
_NONE: Mapping[str, str] = MappingProxyType({})


class Deal(NamedTuple):
    """A `Deal` stacks the deck. Cards are written with spaces between them: ``"9S 10H"``."""

    dealer: int
    hands: Sequence[str] = ()
    """These lie on top, by seat, to be dealt one at a time from the dealer's left."""
    stock: str = ""
    """These come next, and then the rest of the deck in order."""


class Say(NamedTuple):
    """A `Say` is a step in which the player reads something, and presses Next."""

    text: str
    """This is an English template, in which ``{9S}`` stands for that card."""
    at: str = ""
    """These cards, and these classes of the board, are pointed at: ``"9S .meter"``."""


class Do(NamedTuple):
    """A `Do` is a step in which the player makes one move. Its cards and button are pointed at."""

    move: str
    text: str
    instead: Mapping[str, str] = _NONE
    """This says why not to make another legal move, by its notation or else by its verb."""


Step = Say | Do | str
"""A string is a move, made for whichever seat is due."""


class Lesson(NamedTuple):
    """A `Lesson` is a match with fixed deals, in which the player is led from step to step."""

    title: str
    about: str
    """This is one line for the list of lessons."""
    seats: int
    deals: Sequence[Deal]
    steps: Sequence[Step]
    recap: str
    """This is shown at the end, however the match went."""
    options: Options = _NONE
    plays_on: bool = False
    """If this is set, the player finishes the match freely after the last step."""


@functools.cache
def lessons_of(game: type[Game]) -> Sequence[Lesson]:
    """Return the game's lessons, or none if any of them can't be loaded."""
    try:
        return read_lessons(game)
    except Exception as error:
        report_broken(game, "lessons", error)
        return ()


def read_lessons(game: type[Game]) -> list[Lesson]:
    reference = extras_of(game).lessons
    lessons = list(function_of(game, reference)()) if reference else []
    if not all(isinstance(lesson, Lesson) for lesson in lessons):
        raise TypeError("expected a list of Lessons")
    if not all(isinstance(each, str) for lesson in lessons for each in sentences_of(lesson)):
        raise TypeError("a lesson's sentences must be strings")
    if len({lesson.title for lesson in lessons}) < len(lessons):
        raise ValueError("each lesson needs a title of its own")
    return lessons


def dealt(game: type[Game], lesson: Lesson) -> Simulator:
    """Set a lesson's match up, as it stands before the first step."""
    shuffle = engine.request(game(lesson.seats, lesson.options))
    assert isinstance(shuffle, NewDeal), "a game must start with a shuffle"
    deals = [{"dealer": each.dealer, "deck": _deck(each, shuffle.cards)} for each in lesson.deals]
    return Simulator(game, lesson.seats, lesson.options, seed=0, deals=deals)


def _deck(deal: Deal, cards: Sequence[Card]) -> list[str]:
    hands = [hand.split() for hand in deal.hands]
    in_turn = hands[deal.dealer + 1 :] + hands[: deal.dealer + 1]
    top = [*filter(None, chain(*zip_longest(*in_turn))), *deal.stock.split()]
    return top + [card for card in cards if card not in top]


def with_cards(template: str) -> Text:
    """Make a lesson's sentence into a `Text`, with the cards that it names."""
    return Text(template, **{name: Card(name) for name in placeholders(template) if name in PACK})


def sentences_of(lesson: Lesson) -> Iterator[str]:
    yield from (lesson.title, lesson.about, lesson.recap)
    for step in lesson.steps:
        if not isinstance(step, str):
            yield step.text
        if isinstance(step, Do):
            yield from step.instead.values()


def check_lesson(game: type[Game], lesson: Lesson) -> None:
    """Play every step, and raise AssertionError at the first that fails."""
    for sentence in sentences_of(lesson):
        if unknown := ", ".join(sorted(placeholders(sentence).difference(PACK))):
            raise AssertionError(f"the line {sentence!r} has an unknown placeholder: {unknown}")
    sim = dealt(game, lesson)
    for number, step in enumerate(lesson.steps, start=1):
        if mistake := _mistake_in(step, sim):
            raise AssertionError(f"step {number} of the lesson {lesson.title!r}: {mistake}")
        if not isinstance(step, Say):
            sim.play(step if isinstance(step, str) else step.move)


def _mistake_in(step: Step, sim: Simulator) -> str | None:
    if isinstance(step, Say):
        odd = [word for word in step.at.split() if word not in PACK and not _is_a_class(word)]
        return f"{odd[0]} is neither a card nor a class" if odd else None
    if isinstance(step, Do) and sim.due != LEARNER:
        return "the player is not due"
    legal, notation = sim.legal(), step if isinstance(step, str) else step.move
    wanted = sim.view(LEARNER).complete(notation)
    if wanted not in legal:
        return f"{notation} is not legal"
    others = {name for move in legal if move != wanted for name in (str(move), move.verb)}
    if isinstance(step, Do) and (unused := step.instead.keys() - others):
        return f"{min(unused)} is no other legal move"
    return None


def _is_a_class(word: str) -> bool:
    return word.startswith(".") and word[1:].replace("-", "_").isidentifier()
