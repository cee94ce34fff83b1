"""The least game in which seats go out one by one, so that a seed is quick."""

from p2pcards.games import Game, Needs, deck
from p2pcards.games.moves import Move


class Shed(Game):
    name, title, seat_counts = "shed", "Shed", range(2, 5)
    summary, forms = ("Play a card.",), {"play CARD": "Play it."}

    def start(self):
        self.shuffle(deck("K A"))

    def deal(self):
        self.draw([*range(self.seats)] * 2)
        self.turn = self.dealer

    def candidates(self, hand):
        return [Move("play", [card]) for card in hand]

    def check(self, move):
        return Needs(move.cards)

    def apply(self, move):
        hand = self.hands[self.turn]
        if not (hand.known or hand.hidden):
            self.out.add(self.turn)
        self.turn = self.clockwise(self.turn + 1)[0]
        if len(self.out) == self.seats - 1:
            self.losers = [self.turn]

    def table(self):
        return {}
