"""This module reads the forms of a game's moves, such as ``beat CARD with CARD`` and ``bet N``.

A move whose form has ``HIDDEN`` is written in two ways. Its maker names the cards: ``pass 2C 9H``.
The rules, the log and everybody else get only their count: ``pass 2``.
"""

import functools
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from p2pcards.cards import SUIT_NAMES, Card
from p2pcards.games.moves import Move

HIDDEN = "HIDDEN"
_PLACEHOLDERS = "CARD", "CARDS", HIDDEN, "SUIT", "N"
_CARDS = f"(?: (?:CARDS?|{HIDDEN}))?"
_SHAPE = re.compile(rf"[a-z]+{_CARDS}(?: (?:SUIT|[a-z]+(?:\|[a-z]+)*){_CARDS})?(?: N)?")
_SHORT_SUITS = {
    short: name for suit, name in SUIT_NAMES.items() for short in (suit, suit.lower(), name[:-1])
}


class Form(NamedTuple):
    """A `Form` is the pattern of one kind of move: its verb, then words and placeholders."""

    parts: tuple[str, ...]

    @property
    def verb(self) -> str:
        return self.parts[0]

    @property
    def hides(self) -> bool:
        return HIDDEN in self.parts

    @property
    def has_others(self) -> bool:
        """Say whether cards follow its word."""
        return bool(self.words) and self.parts[-1 - (self.parts[-1] == "N")] in _PLACEHOLDERS[:3]

    @property
    def words(self) -> tuple[str, ...]:
        """List what a move's `link` may be. There are several if the player chooses."""
        return next(filter(None, map(_words_for, self.parts[1:])), ())

    @property
    def in_log(self) -> "Form":
        if not self.hides:
            return self
        return Form((*(part for part in self.parts if part != HIDDEN), "N"))

    def fits(self, move: Move) -> bool:
        given: list[str | int] = [move.verb, len(move.cards), move.link, len(move.others)]
        given = [part for part in given if part] + ["N"] * (move.amount is not None)
        return len(given) == len(self.parts) and all(map(_stands_for, self.parts, given))

    def split(self, move: Move) -> tuple[Move, tuple[Card, ...]]:
        """Split a move whose form hides cards into the move in the log, and those cards."""
        if self.parts[1] == HIDDEN:
            return Move(move.verb, (), move.link, move.others, len(move.cards)), move.cards
        return Move(move.verb, move.cards, move.link, (), len(move.others)), move.others

    def joined(self, logged: Move, cards: Iterable[Card]) -> Move:
        """Undo `split`."""
        if self.parts[1] == HIDDEN:
            return Move(logged.verb, cards, logged.link, logged.others)
        return Move(logged.verb, logged.cards, logged.link, cards)

    def __str__(self) -> str:
        return as_typed(" ".join(self.parts))


def as_typed(form: str) -> str:
    """Write a form as players are shown it. To them, hidden cards are named like any others."""
    return form.replace(HIDDEN, "CARDS")


@functools.lru_cache(maxsize=64)
def by_verb(forms: tuple[str, ...]) -> Mapping[str, tuple[Form, ...]]:
    read = [Form(tuple(form.split())) for form in forms if form.strip()]
    return {form.verb: tuple(each for each in read if each.verb == form.verb) for form in read}


def with_suit_in_full(move: Move, forms: Iterable[str]) -> Move:
    """Spell out a suit: ``wild 8S H`` becomes ``wild 8S hearts``."""
    if move.link not in _SHORT_SUITS:
        return move
    if any("SUIT" in form.parts for form in by_verb(tuple(forms)).get(move.verb, ())):
        return Move(move.verb, move.cards, _SHORT_SUITS[move.link], move.others, move.amount)
    return move


def mistake_in(forms: Iterable[str]) -> str | None:
    """Tell the game's author what is wrong with these forms, if anything is."""
    verbs = by_verb(tuple(forms))
    for form in (form for same_verb in verbs.values() for form in same_verb):
        text = " ".join(form.parts)
        for part in form.parts:
            if part != part.lower() and part not in _PLACEHOLDERS:
                known = ", ".join(_PLACEHOLDERS)
                return f"the form {text!r} has the unknown placeholder {part}: use {known}"
        if not _SHAPE.fullmatch(text):
            return f"the form {text!r} must be a verb, then perhaps cards, a word, cards and N"
        if form.hides and (form.parts.count(HIDDEN) > 1 or "N" in form.parts):
            return f"the form {text!r} may have one HIDDEN and no N, as the log gives its count"
        if form.hides and len(verbs[form.verb]) > 1:
            return f"the form {text!r} has HIDDEN, so it must be its verb's only one"
    return None


def _stands_for(part: str, given: str | int) -> bool:
    if isinstance(given, int):
        return part in ("CARDS", HIDDEN) or (part == "CARD" and given == 1)
    return given == part or given in _words_for(part)


def _words_for(part: str) -> tuple[str, ...]:
    if part == "SUIT":
        return tuple(SUIT_NAMES.values())
    return () if part in _PLACEHOLDERS else tuple(part.split("|"))
