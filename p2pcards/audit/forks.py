"""This module decides what an auditor makes of a file in which some seat signed twice.

A peer follows whichever rival reached it first. A verdict must depend only on the set of messages,
and whoever hands us a file may have added anything that the cheats can sign. So two questions are
kept apart:

- *Who cheated?* No branch is preferred: `tree` finds them all, and `branches` judges them all. So
  more messages can only add culprits, but for what they show to be `accepted`.
- *What was played?* One branch has to be told, with its moves and its result. It is the one that
  the other seats sealed or built on. Cheats can't sign for them, so they can't put another result
  in place of a sealed one.

Without rivals there is one branch, and a `Referee` that reads the messages in order answers both.
The rules are those of "Forks" in ``protocol/match.md``.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from p2pcards.audit.accepted import accepted_by_the_rest
from p2pcards.audit.branches import judge_branches
from p2pcards.audit.tree import Node, grow
from p2pcards.games.digest import is_a_plug_in
from p2pcards.games.registry import find_game
from p2pcards.match.charter import Charter
from p2pcards.match.evidence import Evidence, Slot, double_signings
from p2pcards.match.messages import AnySeal, EarlySeal, Entry, Message, Opening, Seal
from p2pcards.match.outcome import Seals


class Sifted(NamedTuple):
    """`Sifted` holds the messages of the one branch to tell, and the evidence from all branches."""

    messages: list[Message]
    """These are in a referee's order: entries by step, then seals, then openings.

    Rivals from other branches are left out.
    """
    evidence: Collection[Evidence] = ()
    """It comes from all branches.

    It is empty without rivals, as the referee then misses nothing.
    """
    crowded_step: int | None = None
    """This is the first step with too many rivals to follow.

    Fouls after it may have been missed.
    """
    seals: Seals | None = None
    """This has each seat's first valid seal, on any branch. It is None without rivals."""
    accepted: frozenset[bytes] = frozenset()
    """A plug-in's rules blame nobody for these payloads, since the other seats accepted them."""


def sift(charter: Charter, messages: Sequence[Message]) -> Sifted:
    distinct = {message.signed.payload: message for message in messages}
    ordered = sorted(distinct.values(), key=_place)
    twice = double_signings(ordered)
    accepted: frozenset[bytes] = frozenset()
    if is_a_plug_in(find_game(charter.game)):
        accepted = accepted_by_the_rest(charter, ordered)
    if not twice:
        return Sifted(ordered, accepted=accepted)

    root = grow(charter.id, ordered)
    reached, fouls, valid = judge_branches(charter, root, accepted)
    evidence = fouls | twice

    told = {root}
    for end in (
        _most_sealed(reached, ignoring=evidence.keys()),
        _furthest_sealed_early(reached, ignoring=evidence.keys()),
        _furthest(reached, ignoring=twice.keys()),
        _most_sealed(reached, ignoring=()),
    ):
        if end is not None and end.branch() >= told:
            told = end.branch()

    crowded_step = min((node.step for node in reached if node.crowded), default=None)
    seals = {said.seat: valid[signed] for said, signed in reversed(ordered) if signed in valid}
    on_branch = _without_rivals_off(told, ordered)
    return Sifted(on_branch, evidence.values(), crowded_step, seals, accepted)


def _place(message: Message) -> tuple[int, int, int, bytes]:
    """Concessions lead the seals, so that a rival can't take one back."""
    content = message.content
    if isinstance(content, Opening):
        return 3, 0, content.seat, message.signed.payload
    if isinstance(content, Entry):
        kind = 0
    else:
        kind = 1 if isinstance(content, EarlySeal) and content.concedes else 2
    return kind, content.step, content.seat, message.signed.payload


def _most_sealed(nodes: Sequence[Node], ignoring: Collection[int]) -> Node | None:
    """Find the ending with most seals from the other seats.

    A tie goes to the seal that sorts first.
    """
    seals = [
        (_place(message), node)
        for node in nodes
        for message in node.said
        if _is_final_seal(message) and message.content.seat not in ignoring
    ]
    votes = Counter(node for _, node in sorted(seals))
    return max(votes, key=votes.__getitem__, default=None)


def _is_final_seal(message: Message) -> bool:
    return isinstance(message.content, Seal) and message.content.losers is not None


def _furthest_sealed_early(nodes: Sequence[Node], ignoring: Collection[int]) -> Node | None:
    def is_sealed(node: Node) -> bool:
        seals = (said for said, _ in node.said if isinstance(said, EarlySeal))
        return any(seal.seat not in ignoring for seal in seals)

    return max(filter(is_sealed, nodes), key=lambda node: (node.step, node.head), default=None)


def _furthest(nodes: Sequence[Node], ignoring: Collection[int]) -> Node | None:
    """Find the last node that any of the other seats names."""
    named = [node for node in nodes if any(m.content.seat not in ignoring for m in node.said)]
    return max(named, key=lambda node: (node.step, node.head), default=None)


def _without_rivals_off(branch: Collection[Node], messages: Sequence[Message]) -> list[Message]:
    """Of rivals, keep only the entries that make up the branch, and the seals that name it."""
    on_branch: set[Message] = set()
    for node in branch:
        on_branch.update(node.made_of)
        on_branch.update(message for message in node.said if isinstance(message.content, AnySeal))
    in_slot = Counter(Slot.of(said) for said, _ in messages if not isinstance(said, Opening))

    def has_rival(message: Message) -> bool:
        return not isinstance(message.content, Opening) and in_slot[Slot.of(message.content)] > 1

    return [message for message in messages if message in on_branch or not has_rival(message)]
