"""This module says what the expert's fitted networks make of a position, with no search."""

import functools
import math
from pathlib import Path

from p2pcards.games.durak.bots.features import SLOTS, layout_of
from p2pcards.games.durak.bots.memory import Memory
from p2pcards.games.durak.bots.network import Network, stored_networks
from p2pcards.games.durak.bots.position import Position, each

WEIGHTS = {False: "two.weights", True: "crowd.weights"}
"""The file depends on whether the table is crowded.

Each has a policy and a judge, from ``fitting/``.
"""


@functools.cache
def _networks(crowded: bool) -> list[Network]:
    content = Path(__file__).with_name(WEIGHTS[crowded]).read_bytes()
    return [Network(layers) for layers in stored_networks(content)]


class Instinct:
    """An `Instinct` asks the networks about the positions of one game.

    Each method is about the seat that is due.
    """

    def __init__(self, position: Position) -> None:
        policy, self._judge = _networks(len(position.hands) > 2)
        # Our own view of things is the same in many guesses.
        self._policy = functools.cache(policy)
        self._layout = layout_of(position.rules.deck)

    def chances(self, position: Position, memory: Memory) -> dict[int, float]:
        """Say how likely a good player is to make each move, the likeliest first."""
        choices = self._layout.choices(position)
        if len(choices) == 1:
            return dict.fromkeys(choices.values(), 1.0)
        outputs, unit = self._policy(self._layout.for_policy(position, memory))
        slots = sorted(choices, key=outputs.__getitem__, reverse=True)
        weights = [math.exp((outputs[slot] - outputs[slots[0]]) * unit) for slot in slots]
        total = sum(weights)
        return {choices[slot]: weight / total for slot, weight in zip(slots, weights, strict=True)}

    def move(self, position: Position, memory: Memory) -> int:
        return next(iter(self.chances(position, memory)))

    def has_a_choice(self, position: Position) -> bool:
        return len(self._layout.choices(position)) > 1

    def odds(self, position: Position, memory: Memory, seat: int) -> dict[int, float]:
        """Give, for each unseen card, the odds that another seat holds it."""
        outputs, unit = self._policy(self._layout.for_policy(position, memory, seat))
        unseen = position.rules.deck.whole & ~memory.seen & ~position.hands[position.turn]
        places = {card: self._layout.widened(card).bit_length() - 1 for card in each(unseen)}
        return {card: math.exp(outputs[SLOTS + place] * unit) for card, place in places.items()}

    def worth(self, position: Position, memory: Memory) -> float:
        """Rate a position from -1 for a sure loss to 1 for a sure win.

        The judge was fitted where there is a choice.
        """
        row = self._layout.for_judge(position, memory, self._layout.for_policy(position, memory))
        [output], unit = self._judge(row)
        return max(-1.0, min(1.0, output * unit))
