"""Evidence against a seat, and the kind that needs no rules to see: signing twice."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from p2pcards.match.messages import Entry, Message, Opening, Seal
from p2pcards.text import Text


class Evidence(NamedTuple):
    seat: int
    step: int
    what: Text


class Slot(NamedTuple):
    """An honest seat signs one message for each: an entry a step, and one seal (step None).

    Different messages for one slot are *rivals*, whatever heads they name.
    """

    seat: int
    step: int | None

    @classmethod
    def of(cls, content: Entry | Seal) -> "Slot":
        if isinstance(content, Seal):
            return cls(content.seat, None)
        return cls(content.seat, content.step)


def signed_twice(content: Entry | Seal) -> Evidence:
    """Against the signer of a message that has a rival."""
    if isinstance(content, Seal):
        what = Text("{seat} sealed two different endings.", seat=content.seat)
    else:
        what = Text("{seat} signed two different entries for one step.", seat=content.seat)
    return Evidence(content.seat, content.step, what)


def double_signings(messages: Iterable[Message]) -> dict[int, Evidence]:
    """Each seat's first. They need no head, so they show even across separate transcripts."""
    said: dict[Slot, set[Entry | Seal]] = defaultdict(set)
    for content, _ in messages:
        if not isinstance(content, Opening):
            said[Slot.of(content)].add(content)

    twice = [min(rivals, key=attrgetter("step")) for rivals in said.values() if len(rivals) > 1]
    twice.sort(key=lambda content: (isinstance(content, Seal), content.step))
    first: dict[int, Evidence] = {}
    for content in twice:
        first.setdefault(content.seat, signed_twice(content))
    return first
