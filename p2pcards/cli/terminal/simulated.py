"""This module replays a game that the arena saved."""

import copy
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from p2pcards.audit.replay import Replay
from p2pcards.cards import Card
from p2pcards.cli.language import language
from p2pcards.cli.terminal.screen import Screen
from p2pcards.errors import BadInput
from p2pcards.games import engine
from p2pcards.games.boards import Frame, Held
from p2pcards.games.contract import Event, Game
from p2pcards.games.registry import find_game
from p2pcards.games.requests import NewDeal
from p2pcards.games.saved import SavedGame, damaged
from p2pcards.games.simulator import Simulator
from p2pcards.games.tricks import tricks_on
from p2pcards.text import Text
from p2pcards.translator import Translator, told_apart
from p2pcards.wording import rule_words


def replay_simulated(path: Path, show: Callable[[str, Replay, Screen], None]) -> None:
    saved = SavedGame.read(path)
    rules = find_game(saved.game, saved.version)
    try:
        camera = _Camera(rules, saved)
    except BadInput as error:
        raise damaged(error.text) from None
    tr = Translator(language(), told_apart(saved.bots), game=rules.name)
    screen = Screen(tr)
    house_rules = rule_words.house_rules(rules.name, camera.options, tr.names, tr)
    title = rule_words.with_house_rules(rule_words.title(rules.name, tr), house_rules)
    screen.say(
        "Simulated: {title}. Nothing in this file is signed, so it proves nothing.",
        style="bold yellow",
        title=title,
    )
    if camera.losers is None:
        screen.say("It has no result.")
    elif camera.losers:
        screen.say("Lost by: {seat}.", seat=camera.losers)
    else:
        screen.say("It is a draw.")
    show(rules.name, Replay(camera.frames, (), ()), screen)


class _Camera(Simulator):
    """A `_Camera` plays a saved game again, and takes a frame at each deal and each move."""

    def __init__(self, rules: type[Game], saved: SavedGame) -> None:
        self.frames: list[Frame] = []
        self._deal, self._moves, self._events = -1, 0, 0
        super().__init__(rules, len(saved.bots), saved.options, deals=map(asdict, saved.deals))
        self.options = self._game.options
        self._shoot()
        for move in saved.moves:
            self._moves += 1
            self.play(move)
            self._shoot()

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
