"""A game that asks the dealer for all that it can do, in whatever order its players like.

``protocol/vectors/README.md`` specifies it, and the vectors with piles are matches of it.
"""

from itertools import combinations

from p2pcards import IllegalMove, Move
from p2pcards.games import SUITS, Game, Lacks, Needs, Option, Totals, deck


class Muddle(Game):
    name, title, seat_counts, summary = "muddle", "Muddle", range(2, 4), ("Anything goes.",)
    forms = {
        "play CARD": "Lay a card on the table.",
        "hide HIDDEN": "Set cards aside.",
        "void HIDDEN SUIT": "Set a card aside, and keep none of a suit.",
        "trade CARD for HIDDEN": "Lay one card, and set one aside.",
        "lack SUIT": "Hold none of a suit.",
        "boast": "Hold ranks worth 36.",
        "pile up|left|back": "Turn the oldest pile up, or give it to the next seat or its owner.",
        "bid high|low N": "Say something.",
        "take": "Take the table's last card.",
        "draw": "Draw a card.",
        "turn": "Turn a card up.",
        "restock": "Shuffle the table's cards back.",
    }
    house_rules = (Option("moves", (40, 12, 120), "How long it lasts."),)

    def start(self):
        self.laid, self.made = [], 0
        self.shuffle(deck("10 J Q K A"))

    def deal(self):
        self.draw([*range(self.seats)] * 4)

    def candidates(self, hand):
        yield from map(Move, ("boast", "take", "draw", "turn", "restock"))
        yield from (Move("pile", link=word) for word in ("up", "left", "back"))
        yield from (Move("bid", link=word, amount=n) for word in ("high", "low") for n in (1, 2))
        yield from (Move("lack", link=suit) for suit in SUITS)
        for card in hand:
            yield from (Move("play", [card]), Move("hide", [card]))
            yield from (Move("void", [card], suit) for suit in SUITS)
            yield from (Move("trade", [card], "for", [other]) for other in hand if other != card)
        yield from (Move("hide", pair) for pair in combinations(hand, 2))

    def check(self, move):
        is_allowed = {
            "hide": move.amount in (1, 2),
            "bid": move.amount in (1, 2),
            "void": move.amount == 1,
            "trade": move.amount == 1,
            "pile": self.piles(),
            "take": self.laid,
            "restock": self.laid,
            "draw": self.stock,
            "turn": self.stock,
        }
        if not is_allowed.get(move.verb, True):
            raise IllegalMove("Not now.")
        if move.verb == "boast":
            return Needs(claims=[Totals({card: card.rank for card in self.deck}, 36, "Too low.")])
        suit = [card for card in self.deck if card.suit == move.suit]
        return Needs(move.cards, [Lacks(suit, "You hold that suit.")] if suit else [])

    def apply(self, move):
        self.laid += move.cards
        match move.verb, move.link:
            case "pile", "up":
                self.turn_up_pile(self.piles()[0])
            case "pile", way:
                pile = self.piles()[0]
                self.give_pile(pile, (pile.owner + (way == "left")) % self.seats)
            case "take", _:
                self.give(self.turn, [self.laid.pop()])
            case "draw", _:
                self.draw([self.turn])
            case "turn", _:
                self.turn_up()
            case "restock", _:
                self.restock(self.laid)
                self.laid = []
        self.made += 1
        self.turn = (self.turn + 1) % self.seats
        if self.made == self.options["moves"]:
            self.losers = [self.turn]

    def turned_up(self, card):
        self.laid.append(card)

    def pile_turned_up(self, pile):
        self.laid += pile.cards

    def table(self):
        return {"laid": list(self.laid)}
