"""This module finds how the heads that a file's messages name descend from the charter.

It knows no rules.

A head is the hash of the head before it and of one step's entries. An honest file has one entry
for each seat and step, and its heads form a line. Where seats signed rivals they form a tree, and
nothing says which rivals went into a head but the hash itself. So every *way* of taking one entry,
or none, from each seat has to be tried.

The ways multiply: five seats with a hundred rivals each make ten billion. No auditor can try them
all, so a head with more than `WAYS_PER_ENTRY` ways for each of its entries is marked *crowded*,
and nothing is found below it. That keeps the work in proportion to the file. It takes two or more
seats that sign twice at that very head, and more rivals than an honest player ever keeps.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod

from p2pcards.match.messages import Entry, Message, Opening, digest, head_after

WAYS_PER_ENTRY = 2048
"""So many hashes take about as long as checking a proof."""


@dataclass(eq=False)
class Node:
    """A `Node` is one head in the tree of a match's branches."""

    step: int
    head: bytes
    said: Sequence[Message]
    """These entries and seals name this head."""
    parent: "Node | None" = None
    made_of: Sequence[Message] = ()
    """These entries, in seat order, lead here from the parent."""
    children: list["Node"] = field(default_factory=list)
    size: int = 1
    """The tree from here down has so many nodes."""
    crowded: bool = False

    def branch(self) -> set["Node"]:
        """Return this node, and all on the way to it from the charter."""
        nodes = set()
        node: Node | None = self
        while node is not None:
            nodes.add(node)
            node = node.parent
        return nodes


def grow(match: bytes, messages: Iterable[Message]) -> Node:
    """Build the tree of these distinct messages, and return its root."""
    naming: dict[int, dict[bytes, list[Message]]] = defaultdict(lambda: defaultdict(list))
    for message in messages:
        if not isinstance(message.content, Opening):
            naming[message.content.step][message.content.head].append(message)

    root = Node(0, match, naming[0][match])
    nodes = [root]
    for node in nodes:  # It grows as we go.
        _add_children(node, naming[node.step + 1])
        nodes += node.children
    for node in reversed(nodes):
        node.size += sum(child.size for child in node.children)
    return root


def _add_children(node: Node, next_heads: dict[bytes, list[Message]]) -> None:
    entries = {digest(m.signed): m for m in node.said if isinstance(m.content, Entry)}
    if not entries or not next_heads:
        return

    # A seat may have no part in the step, even with an entry: that may have been out of turn.
    choices: dict[int, list[bytes]] = defaultdict(lambda: [b""])
    for hashed, entry in entries.items():
        choices[entry.content.seat].append(hashed)
    if prod(map(len, choices.values())) > WAYS_PER_ENTRY * len(entries):
        node.crowded = True
        return

    for way in product(*(choices[seat] for seat in sorted(choices))):
        head = head_after(node.head, way)
        if head in next_heads:
            made_of = [entries[hashed] for hashed in way if hashed]
            node.children.append(Node(node.step + 1, head, next_heads[head], node, made_of))
