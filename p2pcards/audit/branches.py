"""This module judges every message of a forked match, each on the branch that it names.

This is why adding messages clears nobody, but of breaking a plug-in's rules that may have changed.
A foul is a message that is invalid at its own head.
Further messages take no head out of the tree, and change the state at none, so the foul is found
again. Nor can they frame anybody: a message is judged only at its own head, and only if every step
on the way there is valid.

A hostile file can hold thousands of branches, each thousands of steps long. So no branch is played
again from the charter: each node starts from a copy of the state at the last move before it, and
each proof is checked once.
"""

from collections.abc import Container
from operator import attrgetter
from typing import Any, NamedTuple

from p2pcards.audit.tree import Node
from p2pcards.match.chain import Chain
from p2pcards.match.charter import Charter
from p2pcards.match.evidence import Evidence
from p2pcards.match.messages import Entry, Opening, Signed
from p2pcards.match.outcome import Sealed
from p2pcards.match.steps import Foul


class Judged(NamedTuple):
    """`Judged` holds what was found on all the branches of a forked match."""

    reached: list[Node]
    """Valid steps lead to these nodes."""
    fouls: dict[int, Evidence]
    """This has each seat's earliest foul."""
    seals: dict[Signed, Sealed]
    """This has every valid seal."""


class _Route(NamedTuple):
    """A `_Route` rebuilds a node's state from a chain that can be copied and the steps since."""

    start: Chain
    steps: tuple[tuple[bytes, dict[int, Any]], ...] = ()

    def then(self, head: bytes, proved: dict[int, Any]) -> "_Route":
        return _Route(self.start, (*self.steps, (head, proved)))

    def follow(self) -> Chain:
        chain = self.start.copy()
        for head, proved in self.steps:
            chain.advance(head, proved)
        return chain


def judge_branches(charter: Charter, root: Node, accepted: Container[bytes]) -> Judged:
    judged = Judged([], {}, {})
    pending = [(root, _Route(Chain(charter, accepted)))]
    while pending:
        node, route = pending.pop()
        judged.reached.append(node)
        chain = route.follow()
        valid = _judge(node, chain, judged)
        if chain.current is None:
            continue
        if chain.can_be_copied:
            route = _Route(chain)

        # The largest goes on the stack first, and waits. So few states are ever kept waiting.
        for child in sorted(node.children, key=attrgetter("size"), reverse=True):
            seats = tuple(content.seat for content, _ in child.made_of)
            if seats == chain.current.due and all(signed in valid for _, signed in child.made_of):
                proved = {content.seat: valid[signed] for content, signed in child.made_of}
                pending.append((child, route.then(child.head, proved)))
    return judged


def _judge(node: Node, chain: Chain, judged: Judged) -> dict[Signed, Any]:
    """Note the fouls and the valid seals, and return what each valid entry proves."""
    valid, fouls = {}, judged.fouls
    for content, signed in node.said:
        assert not isinstance(content, Opening)
        try:
            if isinstance(content, Entry):
                valid[signed] = chain.check_entry(content)
            else:
                chain.check_seal(content)
                judged.seals[signed] = Sealed(content, chain.still_in_at(node.step))
        except Foul as foul:
            is_first = content.seat not in fouls or node.step < fouls[content.seat].step
            if is_first and chain.may_blame(content, signed):
                fouls[content.seat] = Evidence(content.seat, node.step, foul.what)
    return valid
