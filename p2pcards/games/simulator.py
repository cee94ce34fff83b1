"""This module runs the rules over a plain deck, for tests, bots and replays."""

import copy
import random
from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any, Self

from p2pcards.cards import Card, ordered
from p2pcards.errors import BadInput
from p2pcards.games import engine
from p2pcards.games.contract import Game
from p2pcards.games.determinize import guess_world
from p2pcards.games.moves import Move
from p2pcards.games.registry import fewest_seats, find_game
from p2pcards.games.requests import Draw, GivePile, NewDeal, Restock, Seek, TurnUp, TurnUpPile
from p2pcards.games.view import View

_Lists = tuple[tuple[Card, ...], ...]


class Simulator:
    """A `Simulator` plays one match, with no cryptography and no network.

    `deals` fixes the shuffles, one ``{"dealer": 0, "deck": ["6S", ...]}`` each, top card first.
    A deal may also have `restocks`, the stock after each, and `piles`, the cards for each move that
    is played with only their count. Any further shuffle comes from `seed`.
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
        self._game = rules(fewest_seats(rules, options) if seats is None else seats, options)
        self._random = random.Random(seed)
        self._deals = deque(deals or ())
        self._stock: deque[Card] = deque()
        self._hidden: list[set[Card]] = []
        self._piles: _Lists = ()
        self._fixed_piles: _Lists = ()
        self._fixed_restocks: _Lists = ()
        self._serve()

    @classmethod
    def from_view(cls, view: View, seed: int | None = None) -> Self:
        """Make a random world that agrees with all that the view knows, proved claims included."""
        if not isinstance(view, View):
            raise BadInput("from_view takes a View. Give it the one that your bot was given.")
        world = cls.__new__(cls)
        world._game = engine.snapshot(view._state)
        world._random = random.Random(seed)
        world._deals = deque()
        world._fixed_piles = world._fixed_restocks = ()
        world._hidden, stock, world._piles = guess_world(view, world._random)
        world._stock = deque(stock)
        world._serve()  # At a real table, a view may be taken while the dealer is at work.
        return world

    def clone(self) -> Self:
        """Copy the match, with the same shuffles to come. Moves in one leave the other alone."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._game = engine.snapshot(self._game)
        twin._deals, twin._stock = self._deals.copy(), self._stock.copy()
        twin._hidden = [hand.copy() for hand in self._hidden]
        return twin

    def __copy__(self) -> Self:
        return self.clone()

    @property
    def due(self) -> int | None:
        """This is the seat to move, or None once the match is over."""
        return engine.due(self._game)

    @property
    def losers(self) -> list[int] | None:
        """This is None until the end, and empty for a draw."""
        return None if self._game.losers is None else list(self._game.losers)

    @property
    def scores(self) -> list[int] | None:
        """These are the scores by seat, in a game that keeps score."""
        return None if self._game.scores is None else list(self._game.scores)

    def view(self, seat: int) -> View:
        if seat not in range(self._game.seats):
            raise BadInput("There is no seat {number}.", number=seat)
        pile_cards = {n: self._piles[n] for n in engine.piles_seen_by(self._game, seat)}
        return View(self._game, seat, self._hidden[seat], pile_cards)

    def legal(self) -> list[Move]:
        """List every legal move but resigning."""
        return [] if self.due is None else self.view(self.due).legal

    def play(self, move: Move | str) -> None:
        """Make a move for the seat that is due, or raise `IllegalMove` and change nothing."""
        game = self._game
        move, hidden = self._with_its_pile(engine.read(game, move)), self._hidden[game.turn]
        if refusal := engine.refusal(game, move, hidden):
            raise refusal
        logged, aside = engine.split(game, move)
        if aside:
            hidden |= game.hands[game.turn].known
            self._piles += (aside,)
        hidden.difference_update(engine.play(game, logged), aside)
        self._serve()

    def _with_its_pile(self, move: Move) -> Move:
        """A move of a log has only a count. The deal may have its cards."""
        if len(self._piles) < len(self._fixed_piles):
            form, cards = engine.hiding_form(self._game, move), self._fixed_piles[len(self._piles)]
            if form and form.in_log.fits(move) and move.amount == len(cards):
                return form.joined(move, cards)
        return move

    def _serve(self) -> None:
        game = self._game
        while (request := engine.request(game)) is not None:
            match request:
                case NewDeal():
                    engine.answer(game, seat=self._shuffle(request))
                case Draw(seats):
                    engine.require_stock(game, len(seats), len(self._stock))
                    for seat in seats:
                        self._hidden[seat].add(self._stock.popleft())
                    engine.answer(game)
                case TurnUp():
                    engine.require_stock(game, 1, len(self._stock))
                    engine.answer(game, cards=[self._stock.popleft()])
                case TurnUpPile(pile):
                    engine.answer(game, cards=self._piles[pile.number])
                case GivePile(pile, receiver):
                    self._hidden[receiver].update(self._piles[pile.number])
                    engine.answer(game)
                case Restock(cards):
                    self._restock(cards)
                    engine.answer(game)
                case Seek(card):
                    holders = [seat for seat, hand in enumerate(self._hidden) if card in hand]
                    for seat in holders:
                        self._hidden[seat].remove(card)
                    engine.answer(game, seat=holders[0] if holders else None)

    def _shuffle(self, request: NewDeal) -> int:
        seats = self._game.seats
        self._hidden = [set() for _ in range(seats)]
        self._piles = self._fixed_piles = self._fixed_restocks = ()
        if not self._deals:
            self._stock = self._at_random(request.cards)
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
        self._fixed_piles = tuple(tuple(map(Card, each)) for each in deal.get("piles", ()))
        self._fixed_restocks = tuple(tuple(map(Card, each)) for each in deal.get("restocks", ()))
        return int(dealer)

    def _restock(self, added: tuple[Card, ...]) -> None:
        cards = ordered([*self._stock, *added])
        if not self._fixed_restocks:
            self._stock = self._at_random(cards)
            return
        order, self._fixed_restocks = self._fixed_restocks[0], self._fixed_restocks[1:]
        if ordered(order) != cards:
            raise BadInput("A restock must hold the stock and the cards that go back, each once.")
        self._stock = deque(order)

    def _at_random(self, cards: tuple[Card, ...]) -> deque[Card]:
        # Clones share a generator until here, since it costs more to copy than all the rest.
        self._random = copy.copy(self._random)
        return deque(self._random.sample(cards, len(cards)))
