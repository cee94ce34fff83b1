"""This module finds the messages that all of a match's other seats accepted. It knows no rules.

Those seats checked each one with the rules that they had then. If a plug-in's rules refuse it now,
the rules have changed, and its signer is not to blame.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from p2pcards.audit.tree import Node, grow
from p2pcards.match.charter import Charter
from p2pcards.match.messages import EarlySeal, Message, Seal


def accepted_by_the_rest(charter: Charter, messages: Sequence[Message]) -> frozenset[bytes]:
    """Return the payloads of these distinct messages that the others built on, or sealed alike."""
    nodes = [grow(charter.id, messages)]
    for node in nodes:  # It grows as we go, so parents come first.
        nodes += node.children
    gone_since = {seal.seat: seal.step for seal in _leaving(messages)}

    def are_the_rest(seats: set[int], signer: int, step: int) -> bool:
        present = {n for n in range(len(charter.members)) if gone_since.get(n, step + 1) > step}
        return bool(seats - {signer}) and seats | {signer} >= present

    accepted = set()
    builders: dict[Node, set[int]] = {}
    for node in reversed(nodes):
        builders[node] = {said.seat for said, _ in node.said}
        builders[node].update(*(builders[child] for child in node.children))
        for said, signed in node.made_of:
            if are_the_rest(builders[node], said.seat, node.step - 1):
                accepted.add(signed.payload)
        for (seal, signed), agreeing in _seals_at(node, builders[node]):
            if are_the_rest(agreeing, seal.seat, node.step - 1):
                accepted.add(signed.payload)
    return frozenset(accepted)


def _leaving(messages: Sequence[Message]) -> Iterator[EarlySeal | Seal]:
    for said, _ in messages:
        if isinstance(said, EarlySeal) or (isinstance(said, Seal) and said.losers is None):
            yield said


def _seals_at(node: Node, builders: set[int]) -> list[tuple[Message, set[int]]]:
    """Pair each seal with the seats that agree: they sealed the same losers, or played on."""
    seals = [(each.content, each) for each in node.said if isinstance(each.content, Seal)]
    sealers: dict[tuple[int, ...] | None, set[int]] = defaultdict(set, {None: builders})
    for seal, _ in seals:
        sealers[seal.losers].add(seal.seat)
    return [(message, sealers[seal.losers]) for seal, message in seals]
