"""This module defines evidence, and finds the kind that needs no rules to see: signing twice."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from p2pcards.match.messages import EarlySeal, Entry, Message, Opening, Placed
from p2pcards.text import Text


class Evidence(NamedTuple):
    """`Evidence` says what one seat is proved to have done wrong, and at which step."""

    seat: int
    step: int
    what: Text


class Slot(NamedTuple):
    """A `Slot` is room for one message of a seat: an entry a step, or its seal (step None).

    Different messages for one slot are *rivals*, whatever heads they name.
    """

    seat: int
    step: int | None

    @classmethod
    def of(cls, content: Placed) -> "Slot":
        if isinstance(content, Entry):
            return cls(content.seat, content.step)
        return cls(content.seat, None)


def signed_twice(content: Placed) -> Evidence:
    """Return evidence against the signer of a message that has a rival."""
    if not isinstance(content, Entry):
        what = Text("{seat} sealed two different endings.", seat=content.seat)
    else:
        what = Text("{seat} signed two different entries for one step.", seat=content.seat)
    return Evidence(content.seat, content.step, what)


def played_on(entry: Entry) -> Evidence:
    what = Text("{seat} sealed the match, and signed another entry after that.", seat=entry.seat)
    return Evidence(entry.seat, entry.step, what)


def double_signings(messages: Iterable[Message]) -> dict[int, Evidence]:
    """Find each seat's first double signing.

    They need no head, so they show even across separate transcripts.
    """
    said: dict[Slot, set[Placed]] = defaultdict(set)
    for content, _ in messages:
        if not isinstance(content, Opening):
            said[Slot.of(content)].add(content)

    twice = [min(rivals, key=attrgetter("step")) for rivals in said.values() if len(rivals) > 1]
    twice.sort(key=lambda content: (not isinstance(content, Entry), content.step))
    first: dict[int, Evidence] = {}
    for content in twice:
        first.setdefault(content.seat, signed_twice(content))

    statements = sorted(
        (each for rivals in said.values() for each in rivals), key=attrgetter("step")
    )
    early = {seal.seat: seal for seal in statements if isinstance(seal, EarlySeal)}
    for entry in statements:
        if isinstance(entry, Entry) and entry.seat in early and early[entry.seat].rules_out(entry):
            first.setdefault(entry.seat, played_on(entry))
    return first
