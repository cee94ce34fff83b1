"""A plain determinised Monte Carlo tree search for Durak, to measure other bots by.

    p2pcards arena durak expert benchmarks/yardstick.py --games 200

For each of a few random worlds that agree with the view, it grows a UCT tree with every hand open,
and ends each line with a greedy playout. It makes the move that was visited most in all.
"""

import math
import random
from collections import Counter

from p2pcards import Move, View
from p2pcards.games.durak.bots.belief import Belief
from p2pcards.games.durak.bots.position import Position

WORLDS = 20
PLAYOUTS_A_WORLD = 150
EXPLORATION = math.sqrt(2)

p2pcards_wants = ["keep"]


class Node:
    def __init__(self, position: Position, mover: int | None) -> None:
        self.position, self.mover = position, mover
        self.untried = [] if position.losers is not None else position.moves()[::-1]
        self.children: dict[int, Node] = {}
        self.visits = 0
        self.points = 0.0
        """For `mover`, whose move led here."""

    def most_promising(self) -> "Node":
        spread = EXPLORATION * math.sqrt(math.log(self.visits))
        return max(
            self.children.values(),
            key=lambda child: child.points / child.visits + spread / math.sqrt(child.visits),
        )


def choose(view: View) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    seen = Belief(view).position
    unseen = [seen.rules.deck.bit[card] for card in view.unseen]
    visits: Counter[int] = Counter()
    for _ in range(WORLDS):
        root = Node(random_world(seen, unseen), None)
        for _ in range(PLAYOUTS_A_WORLD):
            grow(root)
        visits.update({move: child.visits for move, child in root.children.items()})
    return seen.spell(visits.most_common(1)[0][0])


def random_world(seen: Position, unseen: list[int]) -> Position:
    """Each is as likely as any other: nothing is read into how the others played."""
    world, cards = seen.copy(), random.sample(unseen, len(unseen))
    for seat, hand in enumerate(seen.hands):
        known = hand & seen.rules.deck.whole
        world.hands[seat] = known | sum(cards.pop() for _ in range((hand ^ known).bit_count()))
    world.stock = [*seen.stock[:1], *cards]
    return world


def grow(root: Node) -> None:
    line = [node := root]
    while node.children and not node.untried:
        line.append(node := node.most_promising())
    if node.untried:
        move = node.untried.pop()
        node.children[move] = Node(node.position.after(move), node.position.turn)
        line.append(node.children[move])
    position = line[-1].position.copy()
    while position.losers is None:
        position.play(position.greedy())
    for node in line:
        node.visits += 1
        node.points += node.mover not in position.losers if position.losers else 0.5
