"""The encrypted dealer: it turns a game's requests into steps, and their entries into cards."""

import hashlib
from collections import Counter, deque
from collections.abc import Generator, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from p2pcards.crypto.elgamal import Ciphertext
from p2pcards.crypto.group import Point, hash_to_point, total
from p2pcards.games import running
from p2pcards.games.contract import Game
from p2pcards.games.moves import Move
from p2pcards.games.requests import Draw, NewDeal, Seek, TurnUp
from p2pcards.match.hands import HiddenHand, card_point, point_card
from p2pcards.match.steps import Coin, Disclosed, Keys, Shares, ShowOrLack, Shuffle, Step, Turn

T = TypeVar("T")
Schedule = Generator[Step, dict[int, Any], T]
"""Yields each step, and is sent what its entries proved, by seat."""


class Deal(NamedTuple):
    dealer: int
    deck: Sequence[Ciphertext]


class Dealer:
    """Holds ciphertexts and public keys only."""

    def __init__(self, match: bytes, game: Game) -> None:
        self._match = match
        self._game = game
        self._everyone = tuple(range(game.seats))
        self._stock: deque[Ciphertext] = deque()
        self.keys: list[Point] = []
        self.hands: list[HiddenHand] = []
        self.deals: list[Deal] = []
        self.code: str | None = None
        """Six digits for players to compare, known once the first coin has fallen."""
        self.checked = Counter[str]()

    def schedule(self) -> Schedule[None]:
        """The whole protocol, from the first key to the last move."""
        game = self._game
        keys = yield Keys(self._everyone)
        self.keys = [keys[seat] for seat in self._everyone]
        self.checked["keys"] += len(keys)

        while game.losers is None:
            match running.request(game):
                case NewDeal(cards):
                    picked = yield from self._flip()
                    deck = yield from self._shuffle(map(card_point, cards))
                    self._stock, self.hands = deque(deck), list(map(HiddenHand, self.keys))
                    running.answer(game, seat=picked)
                    self.deals.append(Deal(game.dealer, deck))
                case Draw(seats):
                    drawn = yield from self._uncover(seats)
                    for seat, ciphertext in zip(seats, drawn, strict=True):
                        self.hands[seat] = self.hands[seat].drawing(ciphertext)
                    running.answer(game)
                case TurnUp():
                    [turned] = yield from self._uncover([None])
                    running.answer(game, card=point_card(turned.b))
                case Seek(card):
                    asked = tuple(seat for seat in self._everyone if self.hands[seat].cards)
                    said = self._settle((yield ShowOrLack(asked, self.hands, card)))
                    running.answer(game, seat=next((s for s in asked if said[s] == "show"), None))
                case None:
                    said = self._settle((yield Turn((game.turn,), game, self.hands[game.turn])))
                    running.play(game, Move.parse(said[game.turn]))
                    self.checked["moves"] += 1

    def _flip(self) -> Schedule[int]:
        base = hash_to_point(b"coin" + self._match + len(self.deals).to_bytes(4))
        parts = yield Coin(self._everyone, self.keys, base)
        self.checked["coins"] += 1
        coin = total(parts.values())
        # Nobody can foresee the coin, so a man in the middle can't search for equal codes.
        self.code = self.code or f"{_number(b'p2pcards/code', coin) % 10**6:06}"
        return _number(b"p2pcards/coin", coin) % len(self._everyone)

    def _shuffle(self, faces: Iterable[Point]) -> Schedule[list[Ciphertext]]:
        joint_key = total(self.keys)
        deck = [Ciphertext.face_up(face, joint_key) for face in faces]
        for seat in self._everyone:
            deck = (yield Shuffle((seat,), joint_key, deck))[seat]
            self.checked["shuffles"] += 1
        return deck

    def _uncover(self, owners: Sequence[int | None]) -> Schedule[list[Ciphertext]]:
        """Take cards off the stock, and leave each under its owner's key alone."""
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
        for seat, (_, mixed, needs, hand) in disclosed.items():
            self.hands[seat] = hand
            self.checked.update(mixes=mixed, shown=len(needs.shows), claims=len(needs.claims))
        return {seat: each.said for seat, each in disclosed.items()}


def _number(label: bytes, coin: Point) -> int:
    return int.from_bytes(hashlib.sha256(label + coin.encode()).digest())
