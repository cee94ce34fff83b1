"""This module plays a game that the arena saved again, for a replay or a review."""

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from p2pcards.audit.replay import Replay
from p2pcards.audit.turns import Turn, require_room_after
from p2pcards.cards import Card
from p2pcards.cli.language import language
from p2pcards.cli.terminal.screen import Screen
from p2pcards.errors import BadInput
from p2pcards.games import engine
from p2pcards.games.boards import Frame, Held
from p2pcards.games.contract import Event, Game
from p2pcards.games.moves import RESIGN, Move
from p2pcards.games.registry import find_game
from p2pcards.games.requests import NewDeal
from p2pcards.games.saved import SavedGame, damaged
from p2pcards.games.simulator import Simulator
from p2pcards.games.tricks import tricks_on
from p2pcards.text import Text
from p2pcards.translator import Translator, told_apart
from p2pcards.wording import rule_words


def replay_simulated(path: Path, show: Callable[[str, Replay, Screen], None]) -> None:
    game = SimulatedGame(SavedGame.read(path))
    show(game.name, Replay(game.frames, (), ()), introduce(game))


def introduce(game: "SimulatedGame") -> Screen:
    """Say what game it is and how it ended, and return a screen for the rest."""
    tr = Translator(language(), game.names, game=game.name)
    screen = Screen(tr)
    house_rules = rule_words.house_rules(game.name, game.options, tr.names, tr)
    title = rule_words.with_house_rules(rule_words.title(game.name, tr), house_rules)
    screen.say(
        "Simulated: {title}. Nothing in this file is signed, so it proves nothing.",
        style="bold yellow",
        title=title,
    )
    if game.losers is None:
        screen.say("It has no result.")
    elif game.losers:
        screen.say("Lost by: {seat}.", seat=game.losers)
    else:
        screen.say("It is a draw.")
    return screen


class SimulatedGame(Simulator):
    """A `SimulatedGame` plays a saved game again, and takes a frame at each deal and each move."""

    def __init__(self, saved: SavedGame) -> None:
        rules = find_game(saved.game, saved.version)
        self.name, self.names = rules.name, told_apart(saved.bots)
        self.frames: list[Frame] = []
        self._deal, self._moves, self._events = -1, 0, 0
        try:
            super().__init__(rules, len(saved.bots), saved.options, deals=map(asdict, saved.deals))
            self._shoot()
            for move in saved.moves:
                self._moves += 1
                self.play(move)
                self._shoot()
        except BadInput as error:
            raise damaged(error.text) from None
        self.options = self._game.options

    def _shuffle(self, request: NewDeal) -> int:
        if not self._deals:  # A simulator would make one up.
            raise BadInput("A deal is missing.")
        if self._deal >= 0:
            self._shoot()  # The next deal will sweep the table.
        self._deal += 1
        return super()._shuffle(request)

    def _restock(self, added: tuple[Card, ...]) -> None:
        if not self._fixed_restocks:
            raise BadInput("A deal is missing.")
        super()._restock(added)

    def _shoot(self) -> None:
        game, views = self._game, map(self.view, range(self._game.seats))
        frame = Frame(
            self._deal,
            self._moves,
            game.history[self._events :] or [Event(Text("{seat} deals.", seat=game.dealer))],
            [Held(tuple(view.by_worth(view.hand)), 0) for view in views],
            copy.deepcopy(game.table()),
            self.scores,
            self.due,
            engine.teams(game),
            [pile._replace(cards=self._piles[pile.number]) for pile in Game.piles(game)],
            tricks_on(game.table(), engine.moves(game)),
        )
        self.frames.append(frame)
        self._events = len(game.history)


class SimulatedTurns(SimulatedGame):
    """`SimulatedTurns` also keeps one seat's turns, for a review."""

    def __init__(self, saved: SavedGame, seat: int) -> None:
        self.seat, self._was_resigned = seat, False
        self.turns: list[Turn] = []
        super().__init__(saved)

    @property
    def lost_by_play(self) -> Sequence[int] | None:
        return None if self._was_resigned else self.losers

    def steps(self) -> Iterator[float]:
        yield 1

    def play(self, move: Move | str) -> None:
        move = self._with_its_pile(engine.read(self._game, move))
        self._was_resigned = move == RESIGN
        if self.due == self.seat and not self._was_resigned:
            require_room_after(len(self.turns))
            self.turns.append(Turn(self.view(self.seat), move))
        super().play(move)
