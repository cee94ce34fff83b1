"""This module plays a practice match: one person against bots, over the plain `Simulator`.

Nothing here is signed, scored or rated. Nothing moves by itself either: whoever shows the match
asks for each automatic move, once the player has had time to see the last.
"""

import hashlib
import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from p2pcards import bots
from p2pcards.audit.verdict import Findings
from p2pcards.bots.built_in import stand_in
from p2pcards.cards import Card
from p2pcards.coach.hints import Hint, hint
from p2pcards.errors import BadInput, IllegalMove, P2PCardsError
from p2pcards.games.ahead import PASS
from p2pcards.games.moves import RESIGN, Move
from p2pcards.games.positions import Position, position_of, simulator_at
from p2pcards.games.simulator import Simulator
from p2pcards.games.view import View
from p2pcards.text import Text


class Entry(NamedTuple):
    """An `Entry` is one thing that has happened in a practice."""

    move: str
    """It is empty where the player only pressed Next."""
    was_chosen: bool
    """The player did it, so a take-back stops here."""


class Practice:
    """A `Practice` is a match with take-backs and hints. Subclasses say what it is for."""

    shows_all_hands = False

    def __init__(self, start: Simulator, seat: int, level: str) -> None:
        """The other seats are played by the built-in bot of this `level`."""
        self.seat, self.level = seat, level
        self.passes_by_itself: Callable[[], bool] = lambda: False
        self.on_change: Callable[[], None] = lambda: None
        self._start = start
        self.replay([])

    def replay(self, trail: Sequence[Entry]) -> None:
        """Start again, and come as far as these entries go."""
        self.id = random.randbytes(8)
        """This changes at a take-back, since a screen takes one match to go only forwards."""
        self.trail: list[Entry] = []
        self._sim = self._start.clone()
        for entry in trail:
            if entry.move:
                self._sim.play(entry.move)
            self.trail.append(entry)
        self.view = self._sim.view(self.seat)

    # What screens read.

    @property
    def head(self) -> bytes:
        return hashlib.sha256(self.id + repr(self.trail).encode()).digest()[:8]

    @property
    def is_over(self) -> bool:
        return self.view.losers is not None

    @property
    def is_asked(self) -> bool:
        """It is the player's turn, and nothing will be played unless they choose."""
        legal = self.view.legal
        return bool(legal) and not (legal == [PASS] and self.passes_by_itself())

    @property
    def is_automatic(self) -> bool:
        """A move is due that the player doesn't choose."""
        return not (self.is_over or self.is_asked)

    @property
    def gives_hints(self) -> bool:
        return True

    @property
    def may_take_back(self) -> bool:
        return any(entry.was_chosen for entry in self.trail)

    @property
    def says(self) -> Text | None:
        """This is what the coach has to say just now."""
        return None

    def view_of(self, seat: int) -> View:
        return self._sim.view(seat)

    # The player's commands.

    def choose(self, move: Move | str) -> None:
        """Make the player's move, or raise `IllegalMove` with the reason and change nothing."""
        self._require_our_turn()
        move = self.view.checked(move)
        if move == RESIGN:
            raise IllegalMove("This is only practice, so there is nothing to resign.")
        self._try(move)

    def explain(self, cards: Sequence[Card]) -> None:
        """Raise the rules' refusal of what these cards most likely mean."""
        self._require_our_turn()
        self.view.checked(self.view.likely(cards))

    def take_back(self) -> None:
        """Go back to just before the player's last choice."""
        chosen = [number for number, entry in enumerate(self.trail) if entry.was_chosen]
        if chosen:
            self.replay(self.trail[: chosen[-1]])
            self.on_change()

    def restart(self) -> None:
        self.replay([])
        self.on_change()

    def view_for_hint(self) -> View:
        self._require_our_turn()
        if not self.gives_hints:
            raise IllegalMove("The lesson points at your next move.")
        return self.view

    def hint(self, view: View) -> Hint:
        return hint(view)

    # The other seats' side.

    def automatic_move(self) -> Callable[[], Move | str]:
        """Return the work of choosing the move that is due. It may run on another thread."""
        return partial(self._move_in, self._sim.clone())

    def play_automatically(self, move: Move | str) -> None:
        self._add(Entry(str(move), was_chosen=False))

    def _move_in(self, sim: Simulator) -> Move | str:
        assert sim.due is not None
        view = sim.view(sim.due)
        if len(view.legal) == 1:
            return view.legal[0]
        try:
            return self._answer(sim, view)
        except P2PCardsError:  # A plug-in's bot has failed.
            return stand_in(view, random.Random())

    def _require_our_turn(self) -> None:
        if not self.is_asked:
            raise IllegalMove("It is not your turn.")

    def _answer(self, sim: Simulator, view: View) -> Move | str:
        return bots.load(self.level).choose(view)

    def _try(self, move: Move) -> None:
        """Take a legal move of the player's."""
        self._add(Entry(str(move), was_chosen=True))

    def _add(self, entry: Entry) -> None:
        if entry.move:
            self._sim.play(entry.move)
            self.view = self._sim.view(self.seat)
        self.trail.append(entry)
        self.on_change()


class GameSetup(Struct, frozen=True, tag="game"):
    """A `GameSetup` is where a free practice starts, and where its cards came from."""

    position: Position
    seat: int
    level: str
    origin: Literal["new deal", "true cards", "guess"]


class FreePractice(Practice):
    """A `FreePractice` is played as the player likes, from a new deal or from a past match."""

    def __init__(self, setup: GameSetup) -> None:
        super().__init__(simulator_at(setup.position), setup.seat, setup.level)
        self.setup = setup
        self._first_move = len(self.view.moves) + 1

    @property
    def origin(self) -> Text | None:
        if self.setup.origin == "true cards":
            return Text(
                "Practice from move {n} of your match, with the true cards.", n=self._first_move
            )
        if self.setup.origin == "guess":
            return Text(
                "Practice from move {n} of your match. Not all hands were opened, so the cards "
                "that you had not seen are a guess that fits what you knew.",
                n=self._first_move,
            )
        return None

    @property
    def says(self) -> Text | None:
        return None if self.trail else self.origin


class PastMatch(Protocol):
    """A `PastMatch` is a finished match, read back as the player saw it."""

    findings: Findings

    @property
    def turns(self) -> Sequence[tuple[View, Move]]:
        """These and `findings` are there once `steps` has run out."""

    def steps(self) -> Iterator[object]: ...


def new_deal(sim: Simulator, level: str) -> FreePractice:
    return FreePractice(GameSetup(position_of(sim, random.getrandbits(32)), 0, level, "new deal"))


def trying_again(past: PastMatch, moves: int, level: str) -> Iterator[FreePractice | None]:
    """Set up the player's decision after so many moves. Yield None after each piece of work."""
    for _ in past.steps():
        yield None
    view = next((view for view, _ in past.turns if len(view.moves) == moves), None)
    if view is None or view.seat is None:
        raise BadInput("That was not a move of yours. Choose another.")
    deals, seed = past.findings.deals, random.getrandbits(32)
    if deals:
        sim = Simulator(view.rules, view.seats, view.options, deals=deals)
        for _, move in view.moves:
            sim.play(move)
    else:
        sim = Simulator.from_view(view, seed)
    setup = GameSetup(position_of(sim, seed), view.seat, level, "true cards" if deals else "guess")
    yield FreePractice(setup)
