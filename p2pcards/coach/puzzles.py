"""This module finds endings in which just one move wins, and has the player play them out.

A puzzle's level is its size: each level has about one card more in the players' hands. From the
third on there are three moves or more, and the one that the normal bot would make fails.
"""

import random
from collections.abc import Iterator, Sequence

from msgspec import Struct

from p2pcards.bots.built_in import stand_in
from p2pcards.coach.hints import Hint
from p2pcards.coach.practice import Entry, PastMatch, Practice
from p2pcards.errors import P2PCardsError
from p2pcards.games.contract import Game
from p2pcards.games.moves import Move
from p2pcards.games.positions import Position, position_of, simulator_at
from p2pcards.games.puzzles import DRAW, WIN, outcomes
from p2pcards.games.simulator import Simulator
from p2pcards.games.view import View
from p2pcards.text import Text

TOP_LEVEL = 8
_FEWEST_CARDS = 3
_FIRST_TRICKY_LEVEL = 3
_MOST_MATCHES = 80
_ENDINGS_A_MATCH = 8
_CARDS_TO_COME = 3
"""A match's start holds no puzzle, so it is dealt anew several times from a stock of this size."""
_SEARCH_EFFORT = 15_000
_PLAY_EFFORT = 400_000
"""This is far more than a puzzle took to prove, since its player may stray from the proof."""


class PuzzleSetup(Struct, frozen=True, tag="puzzle"):
    """A `PuzzleSetup` is a position in which the seat that is due has just one winning move."""

    position: Position
    level: int | None = None
    """A puzzle from the player's own match has none."""
    played: str | None = None
    """The player made this move there."""


class Puzzle(Practice):
    """A `Puzzle` takes only moves that keep the win, and answers with the best defence."""

    shows_all_hands = True

    def __init__(self, setup: PuzzleSetup) -> None:
        sim = simulator_at(setup.position)
        assert sim.due is not None
        super().__init__(sim, sim.due, "normal")
        self.setup = setup
        self.lines_at_the_start = len(self.view._state.history)
        self.was_helped = False
        """The player has tried a wrong move, or asked for a hint."""
        self.slips = 0

    def replay(self, trail: Sequence[Entry]) -> None:
        super().replay(trail)
        self.objection: Text | None = None

    @property
    def is_solved(self) -> bool:
        return bool(self.view.losers) and self.seat not in (self.view.losers or ())

    @property
    def says(self) -> Text | None:
        if self.objection:
            return self.objection
        if self.trail:
            return None
        if self.setup.played:
            return Text("This is from a match that you lost. Just one move wins: find it.")
        return Text("Both hands are open, and just one move wins. Find it, and play on to the end.")

    def view_for_hint(self) -> View:
        view = super().view_for_hint()
        self.was_helped, self.objection = True, None
        self.on_change()
        return view

    def hint(self, view: View) -> Hint:
        for move, outcome in outcomes(view, _PLAY_EFFORT).items():
            if outcome == WIN:
                return Hint(move, 1, Text("It wins against any defence."))
        return super().hint(view)

    def _try(self, move: Move) -> None:
        found = outcomes(self.view, _PLAY_EFFORT)
        if found.get(move, WIN) == WIN or WIN not in found.values():  # Only a proof refuses it.
            self.objection = None
            return super()._try(move)
        if found[move] == DRAW:
            self.objection = Text("Not “{move}”: that only draws. Try another move.", move=move)
        else:
            self.objection = Text(
                "Not “{move}”: that loses to the best defence. Try another move.", move=move
            )
        self.was_helped, self.slips = True, self.slips + 1
        return self.on_change()

    def _answer(self, sim: Simulator, view: View) -> Move:
        """Of the moves that end best, choose the one that leaves the most ways to go wrong."""
        found = outcomes(view, _PLAY_EFFORT)

        def promise(move: Move) -> tuple[float, int]:
            after = sim.clone()
            after.play(move)
            ours = after.view(self.seat)
            replies = outcomes(ours, _SEARCH_EFFORT) if ours.legal else {}
            wrong = sum(outcome != WIN for outcome in replies.values())
            return wrong / max(1, len(replies)), len(ours.hand)

        best = max(found.get(move, DRAW) for move in view.legal)
        return max((move for move in view.legal if found.get(move, DRAW) == best), key=promise)


def from_lost_match(past: PastMatch) -> Iterator[Puzzle | None]:
    """Look for a puzzle in a match, best where the player missed the win, and yield it if found.

    Yield None after each piece of work.
    """
    try:
        for _ in past.steps():
            yield None
    except P2PCardsError:  # It is damaged, or was never finished.
        return
    found = []
    for view, played in past.turns:
        if _size(view) <= max(_sizes_at(TOP_LEVEL)) and len(view.legal) > 1:
            if winner := _only_winner(view):
                found.append((winner != played, view, played))
            yield None
    if found:
        _, view, played = max(found, key=lambda each: (each[0], -_size(each[1])))
        yield Puzzle(PuzzleSetup(position_of(Simulator.from_view(view), 0), played=str(played)))


def generated(game: type[Game], level: int, rng: random.Random) -> Iterator[Puzzle | None]:
    """Have bots play until they reach a puzzle of this level. Yield None after each ending."""
    is_tricky = level >= _FIRST_TRICKY_LEVEL
    fewest_moves = 3 if is_tricky else 2
    for _ in range(_MOST_MATCHES):
        views = [view for view, _ in _played_out(Simulator(game, seed=rng.getrandbits(32)), rng)]
        start = next((v for v in reversed(views) if v._state.stock >= _CARDS_TO_COME), views[0])
        yield None
        for _ in range(_ENDINGS_A_MATCH):
            sim = Simulator.from_view(start, rng.getrandbits(32))
            for view, plain in _played_out(sim, rng):
                if _size(view) in _sizes_at(level) and len(view.legal) >= fewest_moves:
                    winner = _only_winner(view)
                    if winner and not (is_tricky and winner == plain):
                        yield Puzzle(PuzzleSetup(position_of(sim, 0), level))
                        return
            yield None


def _played_out(sim: Simulator, rng: random.Random) -> Iterator[tuple[View, Move]]:
    """Yield each move of the normal bot, just before it is made."""
    while sim.due is not None:
        view = sim.view(sim.due)
        move = stand_in(view, rng)
        yield view, move
        sim.play(move)


def _only_winner(view: View) -> Move | None:
    """Return the move that wins, if every other is proved not to."""
    found = outcomes(view, _SEARCH_EFFORT)
    winners = [move for move, outcome in found.items() if outcome == WIN]
    return winners[0] if len(winners) == 1 and len(found) == len(view.legal) else None


def _size(view: View) -> int:
    return sum(map(len, view.hands))


def _sizes_at(level: int) -> tuple[int, int]:
    return _FEWEST_CARDS + level - 1, _FEWEST_CARDS + level
