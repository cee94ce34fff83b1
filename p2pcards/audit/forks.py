"""Which branch an auditor follows when a seat signed two entries for one step.

A peer follows whichever reached it first. A verdict must not depend on order, so the auditor
follows the branch that the other seats sealed or built on, and otherwise stops at the fork.
Were it to stop at every fork, one seat could clear another by forking the match further back.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product

from p2pcards.match.evidence import double_signings
from p2pcards.match.messages import Entry, Message, Opening, Seal, Signed, next_head

_BRANCHES_TRIED = 2
"""For one seat and step. An honest peer keeps no more, and trying all could take for ever."""

_Entries = dict[int, dict[bytes, dict[int, list[Signed]]]]
"""By step, by the head that they name, by seat."""

_End = tuple[int, bytes]
"""A step and its head."""


def in_judging_order(match: bytes, messages: Sequence[Message]) -> list[Message]:
    """Entries by step, then seals, then openings; without the entries of other branches."""
    distinct = {message.signed.payload: message for message in messages}
    ordered = sorted(distinct.values(), key=_place)
    cheats = double_signings(ordered)
    if not cheats:
        return ordered

    entries: _Entries = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    rivals: dict[tuple[int, int], int] = defaultdict(int)
    for content, signed in ordered:
        if isinstance(content, Entry):
            rivals[content.step, content.seat] += 1
            if rivals[content.step, content.seat] <= _BRANCHES_TRIED:
                entries[content.step][content.head][content.seat].append(signed)

    placed = [content for content, _ in ordered if not isinstance(content, Opening)]
    trusted = [content for content in placed if content.seat not in cheats]
    followed: set[Signed] = set()
    for end in (_most_sealed(trusted), _furthest(trusted), _most_sealed(placed)):
        branch = _branch_to(*(end or (0, match)), entries)
        if branch >= followed:
            followed = branch
    return [
        message
        for message in ordered
        if not isinstance(message.content, Entry)
        or rivals[message.content.step, message.content.seat] == 1
        or message.signed in followed
    ]


def _place(message: Message) -> tuple[int, int, int, bytes]:
    content = message.content
    if isinstance(content, Opening):
        return 2, 0, content.seat, message.signed.payload
    return isinstance(content, Seal), content.step, content.seat, message.signed.payload


def _most_sealed(said: Sequence[Entry | Seal]) -> _End | None:
    seals = (seal for seal in said if isinstance(seal, Seal) and seal.losers is not None)
    endings = Counter((seal.step, seal.head) for seal in seals)
    return max(endings, key=endings.__getitem__, default=None)


def _furthest(said: Sequence[Entry | Seal]) -> _End | None:
    return max(((content.step, content.head) for content in said), default=None)


def _branch_to(step: int, head: bytes, entries: _Entries) -> set[Signed]:
    """Walk back from a head by finding, at each step, the entries that hash to it."""
    branch: set[Signed] = set()
    for earlier in reversed(range(step)):
        found = _step_leading_to(head, entries[earlier])
        if found is None:
            return set()
        head, chosen = found
        branch.update(chosen)
    return branch


def _step_leading_to(
    head: bytes, candidates: dict[bytes, dict[int, list[Signed]]]
) -> tuple[bytes, list[Signed]] | None:
    for previous, by_seat in candidates.items():
        # A seat may be absent from the step: its entry may have been out of turn.
        for choice in product(*([*signed, None] for signed in by_seat.values())):
            chosen = [entry for entry in choice if entry is not None]
            if next_head(previous, chosen) == head:
                return previous, chosen
    return None
