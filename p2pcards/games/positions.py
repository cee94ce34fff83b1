"""This module turns a `Simulator` in mid-match into plain values, and back.

A position has the cards of its own deal. Later deals and restocks are shuffled afresh, since other
moves may lead to other ones.
"""

from collections import deque

from msgspec import Struct

from p2pcards.cards import Card, ordered
from p2pcards.games import engine
from p2pcards.games.moves import Move
from p2pcards.games.registry import find_game
from p2pcards.games.simulator import Simulator


class Position(Struct, frozen=True):
    """A `Position` is a match's public steps so far, and where its hidden cards lie."""

    game: str
    seats: int
    options: dict[str, str | int]
    steps: list[str | tuple[int | None, str]]
    """Each is a move, or an answer of the dealer's."""
    hidden: list[str]
    stock: str
    piles: list[str]
    seed: int


def position_of(sim: Simulator, seed: int) -> Position:
    game = sim._game
    return Position(
        game=game.name,
        seats=game.seats,
        options=dict(game.options),
        steps=[
            str(step) if isinstance(step, Move) else (step[0], " ".join(step[1]))
            for step in game._public_steps
        ],
        hidden=[" ".join(ordered(hand)) for hand in sim._hidden],
        stock=" ".join(sim._stock),
        piles=[" ".join(pile) for pile in sim._piles],
        seed=seed,
    )


def simulator_at(position: Position) -> Simulator:
    rules = find_game(position.game)
    sim = Simulator(rules, position.seats, position.options, position.seed)
    sim._game = game = rules(position.seats, position.options)
    for step in position.steps:
        if isinstance(step, str):
            engine.play(game, Move.parse(step))
        else:
            engine.answer(game, step[0], _cards(step[1]))
    sim._hidden = [set(_cards(hand)) for hand in position.hidden]
    sim._stock = deque(_cards(position.stock))
    sim._piles = tuple(map(_cards, position.piles))
    return sim


def _cards(spelled: str) -> tuple[Card, ...]:
    return tuple(map(Card, spelled.split()))
