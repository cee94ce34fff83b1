"""This module works out, or guesses, the cards that a seat can't see."""

import random

from p2pcards.games.durak.bots.position import Position, Rules, each
from p2pcards.games.durak.rules import HAND
from p2pcards.games.moves import Move
from p2pcards.games.view import View


class Belief:
    """A `Belief` replays a view's moves with a blank for each card dealt face down.

    A blank is a bit above the deck's. It gathers *doubts*: cards that its holder would most
    likely have played by now, had the blank been one of them.
    """

    def __init__(self, view: View) -> None:
        assert view.seat is not None and view.due is not None
        rules = Rules(view.options, view.table["trump"])
        self._deck = deck = rules.deck
        self._unseen = [deck.bit[card] for card in view.unseen]
        self.surprises = [0] * view.seats
        """This counts how often each seat seems not to have played plainly."""

        blanks = [bit << len(deck.bit) for bit in deck.card]
        self._doubts = dict.fromkeys(blanks, 0)
        hands = [sum(blanks[seat * HAND : (seat + 1) * HAND]) for seat in range(view.seats)]
        stock = blanks[view.seats * HAND :]
        if stock:
            stock = [deck.bit[view.table["first_trump_card"]], *reversed(stock[1:])]
        self.position = Position(rules, hands, stock, view.moves[0][0] if view.moves else view.due)

        for _, move in view.moves:
            self._watch(move)
        for seat, hand in enumerate(view.hands):
            self._reveal(seat, deck.bits(view.hand if seat == view.seat else hand.known))

    @property
    def certain(self) -> bool:
        """Say whether the unseen cards can lie in only one way."""
        holders = sum(hand > self._deck.whole for hand in self.position.hands)
        return holders <= 1 and self.position.left <= 1

    def sample(self, rng: random.Random) -> Position:
        """Pick one way in which the cards may lie."""
        position = self.position.copy()
        pool = rng.sample(self._unseen, len(self._unseen))
        for seat, hand in enumerate(position.hands):
            # The more often a seat has surprised us, the less its moves are taken to tell.
            telling = rng.randrange(1 + self.surprises[seat]) == 0
            for blank in each(hand & ~self._deck.whole):
                doubts = self._doubts[blank] if telling else 0
                card = next((card for card in pool if not card & doubts), pool[0])
                pool.remove(card)
                position.hands[seat] ^= blank | card
        rng.shuffle(pool)  # The doubted cards were left at the front.
        position.stock = [*position.stock[:1], *pool]
        return position

    def _watch(self, move: Move) -> None:
        position, deck = self.position, self._deck
        seat = position.turn
        self._reveal(seat, deck.bits(move.others or move.cards))
        spurned = position.spurned(*position.read(move))
        if move.verb != "swap":
            spurned |= position.swappable
        self.surprises[seat] += bool(position.hands[seat] & spurned)
        for blank in each(position.hands[seat] & ~deck.whole):
            self._doubts[blank] |= spurned
        self._play(*position.read(move))

    def _play(self, move: int, against: int) -> None:
        self.position.play(move, against)

    def _reveal(self, seat: int, cards: int) -> None:
        """These cards are in this hand: each new one takes the oldest blank that it fits."""
        hands = self.position.hands
        for card in each(cards & ~hands[seat]):
            blanks = list(each(hands[seat] & ~self._deck.whole))
            fitting = [blank for blank in blanks if not self._doubts[blank] & card]
            self.surprises[seat] += not fitting
            hands[seat] ^= (fitting or blanks)[0] | card
