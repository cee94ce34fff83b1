"""This module is the encrypted dealer, which turns a game's requests into steps, then cards."""

import hashlib
from collections import Counter, deque
from collections.abc import Collection, Generator, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from p2pcards.cards import Card
from p2pcards.crypto.elgamal import Ciphertext, SecretKey
from p2pcards.crypto.group import Point, hash_to_point, total
from p2pcards.games import engine
from p2pcards.games.contract import Game
from p2pcards.games.moves import Move
from p2pcards.games.requests import Draw, GivePile, NewDeal, Pile, Restock, Seek, TurnUp, TurnUpPile
from p2pcards.match.hands import HiddenHand, card_point, point_card
from p2pcards.match.steps import (
    Announced,
    Coin,
    Disclosed,
    Expose,
    Give,
    Keys,
    Reshuffle,
    Shares,
    ShowOrLack,
    Shuffle,
    Step,
    Turn,
)

_EARLIEST_TIME = 1_767_225_600
"""This is the start of 2026, and no match is older."""

T = TypeVar("T")
Schedule = Generator[Step, dict[int, Any], T]
"""A schedule yields each step, and is sent what its entries proved, by seat."""


class Deal(NamedTuple):
    """A `Deal` is all that is hidden of one deal.

    With the moves, and opened, it plays that deal again.
    """

    dealer: int
    deck: Sequence[Ciphertext]
    piles: tuple[HiddenHand, ...] = ()
    """They are as they were set aside, each under its owner's key."""
    restocks: tuple[Sequence[Ciphertext], ...] = ()

    def opened(self, keys: Collection[SecretKey]) -> dict[str, Any]:
        """Decrypt the deal into the form that `Simulator` takes, given every seat's key."""
        by_public = {key.public: key for key in keys}
        joint = SecretKey(sum(key.scalar for key in keys))

        def read(cards: Iterable[Ciphertext]) -> list[str]:
            return [str(point_card(joint.decrypt(card))) for card in cards]

        deal: dict[str, Any] = {"dealer": self.dealer, "deck": read(self.deck)}
        if self.piles:
            piles = (sorted(pile.read(by_public[pile.key])) for pile in self.piles)
            deal["piles"] = [list(map(str, pile)) for pile in piles]
        if self.restocks:
            deal["restocks"] = list(map(read, self.restocks))
        return deal


class Dealer:
    """A `Dealer` schedules a match's steps and tracks its cards, with no secret of its own.

    It holds ciphertexts and public keys only.
    """

    def __init__(self, match: bytes, game: Game, is_dated: bool, rules: bytes) -> None:
        self._match = match
        self._first_step = Keys(tuple(range(game.seats)), is_dated, rules)
        self._game = game
        self._everyone = tuple(range(game.seats))
        self._stock: deque[Ciphertext] = deque()
        self.announced: dict[int, Announced] = {}
        self.keys: list[Point] = []
        self.hands: list[HiddenHand] = []
        self.deals: list[Deal] = []
        self._given: dict[int, HiddenHand] = {}  # This deal's piles, under their receivers' keys.
        self.code: str | None = None
        """Players compare these six digits, which are known once the first coin has fallen."""
        self.checked = Counter[str]()

    @property
    def times(self) -> list[int]:
        """Return the seats' times in order, without those from a clock that was never set."""
        times = (each.time for each in self.announced.values())
        return sorted(time for time in times if time is not None and time >= _EARLIEST_TIME)

    def piles_seen_by(self, seat: int) -> dict[int, HiddenHand]:
        """Return this deal's piles that the seat set aside or got, by number and under its key."""
        seen = {}
        for number in engine.piles_seen_by(self._game, seat):
            is_its_own = self._game._deal_piles[number].owner == seat
            seen[number] = self.deals[-1].piles[number] if is_its_own else self._given[number]
        return seen

    def schedule(self) -> Schedule[None]:
        """Run the whole protocol, from the first key to the last move."""
        game = self._game
        self.announced = yield self._first_step
        self.keys = [self.announced[seat].key for seat in self._everyone]
        self.checked["keys"] += len(self.keys)

        while game.losers is None:
            match engine.request(game):
                case NewDeal(cards):
                    picked = yield from self._flip(len(cards))
                    deck = yield from self._shuffle(Shuffle, [], cards)
                    self._stock, self.hands = deque(deck), list(map(HiddenHand, self.keys))
                    self._given = {}
                    engine.answer(game, seat=picked)
                    self.deals.append(Deal(game.dealer, deck))
                case Draw(seats):
                    drawn = yield from self._uncover(seats)
                    for seat, ciphertext in zip(seats, drawn, strict=True):
                        self.hands[seat] = self.hands[seat].drawing(ciphertext)
                    engine.answer(game)
                case TurnUp():
                    [turned] = yield from self._uncover([None])
                    engine.answer(game, cards=[point_card(turned.b)])
                case Seek(card):
                    asked = tuple(seat for seat in self._everyone if self.hands[seat].cards)
                    said = self._settle((yield ShowOrLack(asked, self.hands, card)))
                    engine.answer(game, seat=next((s for s in asked if said[s] == "show"), None))
                case TurnUpPile(pile):
                    exposed = yield Expose((pile.owner,), self.deals[-1].piles[pile.number])
                    self.checked["shown"] += pile.size
                    engine.answer(game, cards=list(map(point_card, exposed[pile.owner])))
                case GivePile(pile, receiver):
                    yield from self._give(pile, receiver)
                    engine.answer(game)
                case Restock(cards):
                    deck = yield from self._shuffle(Reshuffle, self._stock, cards)
                    self._stock, deal = deque(deck), self.deals[-1]
                    self.deals[-1] = deal._replace(restocks=(*deal.restocks, deck))
                    engine.answer(game)
                case None:
                    said = self._settle((yield Turn((game.turn,), game, self.hands[game.turn])))
                    engine.play(game, Move.parse(said[game.turn]))
                    self.checked["moves"] += 1

    def _flip(self, deck_size: int) -> Schedule[int]:
        base = hash_to_point(b"coin" + self._match + len(self.deals).to_bytes(4))
        parts = yield Coin(self._everyone, self.keys, base, deck_size)
        self.checked["coins"] += 1
        coin = total(parts.values())
        # Nobody can foresee the coin, so a man in the middle can't search for equal codes.
        self.code = self.code or f"{_number(b'p2pcards/code', coin) % 10**6:06}"
        return _number(b"p2pcards/coin", coin) % len(self._everyone)

    def _shuffle(
        self, step: type[Shuffle], stock: Iterable[Ciphertext], public: Iterable[Card]
    ) -> Schedule[list[Ciphertext]]:
        joint_key = total(self.keys)
        deck = [*stock, *(Ciphertext.face_up(card_point(card), joint_key) for card in public)]
        if len(deck) < 2:
            return deck  # It has only one order.
        for seat in self._everyone:
            deck = (yield step((seat,), joint_key, deck))[seat]
            self.checked[step.kind + "s"] += 1
        return deck

    def _give(self, pile: Pile, receiver: int) -> Schedule[None]:
        key = self.keys[receiver]
        given = yield Give((pile.owner,), self.deals[-1].piles[pile.number], key)
        self.checked["given"] += pile.size
        self._given[pile.number] = HiddenHand(key, tuple(given[pile.owner]))
        self.hands[receiver] = self.hands[receiver].drawing(*given[pile.owner])

    def _uncover(self, owners: Sequence[int | None]) -> Schedule[list[Ciphertext]]:
        """Take cards off the stock, and leave each under its owner's key alone."""
        engine.require_stock(self._game, len(owners), len(self._stock))
        cards = [self._stock.popleft() for _ in owners]
        helpers = tuple(seat for seat in self._everyone if any(owner != seat for owner in owners))
        given = yield Shares(helpers, self.keys, cards, owners)
        self.checked["shares"] += sum(map(len, given.values()))
        shares = {seat: iter(points) for seat, points in given.items()}
        return [
            card.stripped([next(shares[seat]) for seat in helpers if seat != owner])
            for card, owner in zip(cards, owners, strict=True)
        ]

    def _settle(self, disclosed: dict[int, Disclosed]) -> dict[int, str]:
        for seat, (_, mixed, needs, hand, pile) in disclosed.items():
            self.hands[seat] = hand
            if pile:
                deal = self.deals[-1]
                self.deals[-1] = deal._replace(piles=(*deal.piles, HiddenHand(hand.key, pile)))
            self.checked.update(mixes=mixed, shown=len(needs.shows), claims=len(needs.claims))
        return {seat: each.said for seat, each in disclosed.items()}


def _number(label: bytes, coin: Point) -> int:
    return int.from_bytes(hashlib.sha256(label + coin.encode()).digest())
