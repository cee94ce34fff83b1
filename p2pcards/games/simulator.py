"""The rules over a plain deck, for tests, bots and replays."""

import random
from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any

from p2pcards.cards import Card, ordered
from p2pcards.errors import BadInput
from p2pcards.games import running
from p2pcards.games.contract import Game
from p2pcards.games.moves import Move
from p2pcards.games.registry import find_game
from p2pcards.games.requests import Draw, NewDeal, Seek, TurnUp
from p2pcards.games.view import View


class Simulator:
    """One match, with no cryptography and no network.

    `deals` fixes the shuffles, one ``{"dealer": 0, "deck": ["6S", ...]}`` each, top card first.
    Any further shuffle comes from `seed`.
    """

    def __init__(
        self,
        game: str | type[Game],
        seats: int | None = None,
        options: Mapping[str, object] | None = None,
        seed: int | None = None,
        deals: Iterable[Mapping[str, Any]] | None = None,
    ) -> None:
        rules = find_game(game) if isinstance(game, str) else game
        self._game = rules(rules.seat_counts[0] if seats is None else seats, options)
        self._random = random.Random(seed)
        self._deals = deque(deals or ())
        self._stock: deque[Card] = deque()
        self._hidden: list[set[Card]] = []
        self._serve()

    @property
    def due(self) -> int | None:
        """The seat to move. None once the match is over."""
        return running.due(self._game)

    @property
    def losers(self) -> list[int] | None:
        """None until the end, and empty for a draw."""
        return None if self._game.losers is None else list(self._game.losers)

    @property
    def scores(self) -> list[int] | None:
        """By seat, in a game that keeps score."""
        return None if self._game.scores is None else list(self._game.scores)

    def view(self, seat: int) -> View:
        if seat not in range(self._game.seats):
            raise BadInput("There is no seat {number}.", number=seat)
        return View(self._game, seat, self._hidden[seat])

    def legal(self) -> list[Move]:
        """Every legal move but resigning."""
        return [] if self.due is None else self.view(self.due).legal

    def play(self, move: Move | str) -> None:
        """Make a move for the seat that is due, or raise `IllegalMove` and change nothing."""
        game = self._game
        move, hidden = running.read(game, move), self._hidden[game.turn]
        if refusal := running.refusal(game, move, hidden):
            raise refusal
        running.play(game, move)
        hidden &= game.unseen
        self._serve()

    def _serve(self) -> None:
        game = self._game
        while (request := running.request(game)) is not None:
            match request:
                case NewDeal():
                    running.answer(game, seat=self._shuffle(request))
                case Draw(seats):
                    for seat in seats:
                        self._hidden[seat].add(self._stock.popleft())
                    running.answer(game)
                case TurnUp():
                    running.answer(game, card=self._stock.popleft())
                case Seek(card):
                    holders = [seat for seat, hand in enumerate(self._hidden) if card in hand]
                    for seat in holders:
                        self._hidden[seat].remove(card)
                    running.answer(game, seat=holders[0] if holders else None)

    def _shuffle(self, request: NewDeal) -> int:
        seats = self._game.seats
        self._hidden = [set() for _ in range(seats)]
        if not self._deals:
            self._stock = deque(self._random.sample(request.cards, len(request.cards)))
            return self._random.randrange(seats)
        deal = self._deals.popleft()
        self._stock = deque(map(Card, deal.get("deck", ())))
        if ordered(self._stock) != request.cards:
            raise BadInput(
                "A deal's deck must hold each of the game's {n} cards once.", n=len(request.cards)
            )
        dealer = deal.get("dealer", request.dealer)
        if dealer not in range(seats) or request.dealer not in (None, dealer):
            raise BadInput("A deal's dealer must be a seat, and the one that the options name.")
        return int(dealer)
