"""This module holds the rules of Daupun, by Saïd Galdseid.

``docs/daupun.md`` gives them in words and marks our rulings.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import Any, ClassVar

from p2pcards.cards import Card, ordered
from p2pcards.errors import IllegalMove
from p2pcards.games.claims import Lacks, Needs, Totals
from p2pcards.games.contract import Event, Game
from p2pcards.games.daupun.scoring import (
    FIELD,
    STAY_AT,
    VALUES,
    RoundOutcome,
    Trick,
    concede,
    score,
)
from p2pcards.games.extras import Extras
from p2pcards.games.moves import Move
from p2pcards.games.options import Option, Options
from p2pcards.text import Text

CANTRO = 50
RESERVE = 5
MOST_EXCHANGED = 5
MOST_IN_ONE_EXCHANGE = 3
LEAST_BET = 2
BETTING_TRICKS = 3
SUITS_RISING = "HDCS"


class Daupun(Game):
    """`Daupun` is a betting game for two, played in rounds until one seat has enough stones."""

    name = "daupun"
    title = "Daupun"
    seat_counts = range(2, 3)
    summary = (
        "A game for two by Saïd Galdseid. Build a field of five cards worth 25 or more, bet on it, "
        "and play it out in five tricks to win stones.",
    )
    forms: ClassVar[Mapping[str, str]] = {
        "discard CARDS": "Put field cards face up in your reserve, and draw as many.",
        "exchange CARDS for CARDS": "Swap one to three field cards with your reserve.",
        "stay": "Keep a field worth 25 or more. That is proved without showing it.",
        "leave": "Give up the round before the tricks.",
        "play CARD": "Lay your lowest card in the trick.",
        "bet N": "Offer to add N stones to the stake, 2 at least.",
        "accept": "Add the offer to the stake.",
        "raise N": "Make the offer N, more than it is.",
        "fold": "Refuse the offer and give up the round.",
    }
    house_rules = (
        Option("cantros", (1, 2, 3), "Length of the match, in cantros of 50 stones."),
        Option("tricks", ("high", "low"), "Which value wins a trick."),
        Option("ante", range(11), "House rule: the stake starts each round at this."),
        Option(
            "cap",
            ("none", *range(1, 51)),
            "House rule: the most that trick value and bonus together add to the stake.",
        ),
    )
    presets: ClassVar[Mapping[str, Options]] = {
        "designer's rules": {"ante": 0, "cap": "none"},
        "long game": {"ante": 5, "cap": 10},
    }
    has_bluffs = True
    extras = Extras(
        blurb="Build a field worth 25, bet on it, and win the stones.",
        emblem=("7D", "JC", "KH"),
        about_presets={
            "designer's rules": "Short and sharp: one round of tricks usually wins the match.",
            "long game": "Several rounds, with a stake from the start, so that bets count.",
        },
        consolations=("An empty bowl makes a fine hat.", "Fewer stones, and less to carry home."),
        synonyms={"call": "accept"},
        primary=("stay",),
        mild=("stay", "play", "fold", "leave"),
        numbered_courts=True,
        greedy=".bots.greedy:choose",
        search=".bots.search:choose",
        expert=".bots.expert:choose",
        values=".bots.expert:values",
        reasons=".reasons:reason",
        training=".training:Encoding",
        rulebook=".rulebook:paragraphs",
        lessons=".lessons:lessons",
        terminal=".terminal:board",
        replay=".replay:scene",
        details=".reckoning:details",
        page="page",
        translations="text",
    )

    scores: list[int]

    def start(self) -> None:
        self.goal = CANTRO * int(self.options["cantros"])
        self.scores = [0, 0]
        self.round = 0
        self.last_round: RoundOutcome | None = None
        self._clear_table()
        self.shuffle(VALUES)

    def _clear_table(self) -> None:
        self.stake = int(self.options["ante"])
        self.offer = 0
        self.replaced_offer = 0
        self.bettor: int | None = None  # Whoever has used this turn's one bet.
        self.reserves: list[tuple[Card, ...]] = [(), ()]
        self.exchanged = [0, 0]
        self.stayed = [False, False]
        self.tricks: list[Trick] = []
        self.led: Card | None = None

    def deal(self) -> None:
        self._clear_table()
        self.round += 1
        self.tell("Round {n}: {seat} deals.", n=self.round, seat=self.dealer)
        self.turn = 1 - self.dealer
        self.draw(self.clockwise(self.turn) * FIELD)

    # What may be played.

    @property
    def in_tricks(self) -> bool:
        return all(self.stayed)

    def candidates(self, hand: Sequence[Card]) -> Iterator[Move]:
        most = self.goal - self.stake
        if self.offer:
            yield from (Move("accept"), Move("fold"))
            yield from (Move("raise", amount=n) for n in range(self.offer + 1, most + 1))
            return
        if self.in_tricks:
            yield from (Move("play", [card]) for card in hand)
        else:
            yield from (Move("stay"), Move("leave"))
            reserve = self.reserves[self.turn]
            for count in range(1, RESERVE - len(reserve) + 1):
                yield from (Move("discard", cards) for cards in combinations(hand, count))
            for count in range(1, MOST_IN_ONE_EXCHANGE + 1):
                swaps = product(combinations(hand, count), combinations(reserve, count))
                yield from (Move("exchange", mine, "for", others) for mine, others in swaps)
        if self.bettor is None:
            yield from (Move("bet", amount=n) for n in range(LEAST_BET, most + 1))

    def complete(self, move: Move) -> Move:
        return replace(move, amount=LEAST_BET) if move == Move("bet") else move

    def check(self, move: Move) -> Needs:
        answers = move.verb in ("accept", "raise", "fold")
        if self.offer and not answers:
            raise IllegalMove("Answer the bet first: accept, raise or fold.")
        if answers and not self.offer:
            raise IllegalMove("There is no bet to answer.")
        if move.amount is not None:
            self._check_offer(move.amount)
        elif move.verb == "play":
            return self._check_play(move.cards[0])
        elif not answers:
            return self._check_discard_phase(move)
        return Needs()

    def _check_offer(self, amount: int) -> None:
        if self.offer:
            if amount <= self.offer:
                raise IllegalMove("A raise must be more than the offer of {n}.", n=self.offer)
        elif self.bettor is not None:
            raise IllegalMove("You have already bet on this turn.")
        elif len(self.tricks) >= BETTING_TRICKS:
            raise IllegalMove("There is no betting after the third trick.")
        elif not self.in_tricks and self.exchanged[self.turn] == MOST_EXCHANGED:
            raise IllegalMove("You can't bet when you can neither discard nor exchange.")
        elif amount < LEAST_BET:
            raise IllegalMove("The least bet is 2.")
        if self.stake + amount > self.goal:
            raise IllegalMove("Stake and offer together may not pass {n}.", n=self.goal)

    def _check_play(self, card: Card) -> Needs:
        if not self.in_tricks:
            raise IllegalMove("The tricks begin when both players have stayed.")
        lower = {other for other in VALUES if VALUES[other] < VALUES.get(card, 0)}
        return Needs([card], [Lacks(lower, "You must play a card of your lowest value.")])

    def _check_discard_phase(self, move: Move) -> Needs:
        reserve, exchanged = self.reserves[self.turn], self.exchanged[self.turn]
        if self.in_tricks:
            raise IllegalMove("The tricks have begun: play your lowest card.")
        match move.verb:
            case "stay" | "leave" if self.bettor is not None:
                raise IllegalMove("After your bet you must discard or exchange.")
            case "stay":
                refusal = "You need a field worth 25 or more to stay."
                return Needs(claims=[Totals(VALUES, STAY_AT, refusal)])
            case "discard" if exchanged:
                raise IllegalMove("You can't discard and draw after an exchange.")
            case "discard" if len(reserve) == RESERVE:
                raise IllegalMove(
                    "Your reserve is full. You can only exchange, one to three cards."
                )
            case "discard" if len(move.cards) > (room := RESERVE - len(reserve)):
                raise IllegalMove("Your reserve has room for {n} more {n|card|cards}.", n=room)
            case "exchange":
                self._check_exchange(move)
        return Needs(move.cards)

    def _check_exchange(self, move: Move) -> None:
        count = max(len(move.cards), len(move.others))
        left = MOST_EXCHANGED - self.exchanged[self.turn]
        if not left:
            raise IllegalMove("You have exchanged five cards, and a round allows no more.")
        if left < min(count, MOST_IN_ONE_EXCHANGE):
            raise IllegalMove("You may exchange {n} more {n|card|cards} in this round.", n=left)
        if len(move.cards) != len(move.others) or count > MOST_IN_ONE_EXCHANGE:
            raise IllegalMove("Exchange one to three cards for as many from your reserve.")
        for card in move.others:
            if card not in self.reserves[self.turn]:
                raise IllegalMove("{card} is not in your reserve.", card=card)

    # A round.

    def apply(self, move: Move) -> None:
        seat, other = self.turn, 1 - self.turn
        match move.verb:
            case "bet" | "raise":
                assert move.amount is not None
                self.bettor = seat if self.bettor is None else self.bettor
                self.replaced_offer, self.offer, self.turn = self.offer, move.amount, other
            case "accept":
                assert self.bettor is not None
                self.stake += self.offer
                self.replaced_offer, self.offer, self.turn = 0, 0, self.bettor
            case "fold" | "leave":
                self._end_round(self._conceded())
            case "play":
                self.bettor = None
                self._lay(move.cards[0])
            case _:
                self.bettor = None
                self._change_field(move)

    def _change_field(self, move: Move) -> None:
        seat = self.turn
        kept = [card for card in self.reserves[seat] if card not in move.others]
        self.reserves[seat] = ordered([*kept, *move.cards])
        if move.verb == "discard":
            self.draw([seat] * len(move.cards))
        elif move.verb == "exchange":
            self.give(seat, move.others)
            self.exchanged[seat] += len(move.cards)
        else:
            self.stayed[seat] = True
        if self.in_tricks:
            self.turn = 1 - self.dealer
        elif not self.stayed[1 - seat]:
            self.turn = 1 - seat

    def _lay(self, card: Card) -> None:
        if self.led is None:
            self.led, self.turn = card, 1 - self.turn
            return
        cards = (card, self.led) if self.turn == 0 else (self.led, card)
        trick = Trick.between(cards, len(self.tricks) + 1, self.options["tricks"] == "high")
        self.tricks.append(trick)
        self.led = None
        if trick.winner is None:
            self.tell("Trick {n} is a tie.", n=trick.number)
            self.turn = max((0, 1), key=lambda seat: SUITS_RISING.index(cards[seat].suit))
        else:
            self.tell(
                "{seat} wins trick {n}, of weight {weight}.",
                seat=trick.winner,
                n=trick.number,
                weight=trick.weight,
            )
            self.turn = trick.winner
        if len(self.tricks) == FIELD:
            cap = self.options["cap"]
            self._end_round(score(self.tricks, self.stake, cap if isinstance(cap, int) else None))

    def _conceded(self) -> RoundOutcome:
        """Say how the round ends if the seat that is due folds or leaves."""
        return concede(1 - self.turn, self.stake, self.replaced_offer, self.tricks)

    def _wins_the_match(self, outcome: RoundOutcome) -> bool:
        if outcome.winner is None:
            return False
        return self.scores[outcome.winner] + outcome.gain >= self.goal

    def _end_round(self, outcome: RoundOutcome) -> None:
        self.last_round, self.offer = outcome, 0
        self.history += map(Event, outcome.steps)
        if outcome.winner is not None:
            if self._wins_the_match(outcome):
                self.losers = [1 - outcome.winner]
            self.scores[outcome.winner] += outcome.gain
        if self.losers is None:
            self.shuffle(VALUES)

    # For players and screens.

    def likely(self, cards: Sequence[Card]) -> Move:
        reserve = self.reserves[self.turn]
        if back := [card for card in cards if card in reserve]:
            return Move("exchange", [card for card in cards if card not in back], "for", back)
        if self.in_tricks:
            return Move("play", cards)
        if self.exchanged[self.turn]:  # There is no discarding now, so these begin an exchange.
            return Move("exchange", cards, "for", reserve[: len(cards)])
        return Move("discard", cards)

    def describe(self, move: Move) -> Text:
        values = {"seat": self.turn, "cards": move.cards, "others": move.others, "n": move.amount}
        return {
            "discard": Text("{seat} discards {cards}.", **values),
            "exchange": Text("{seat} exchanges {cards} for {others}.", **values),
            "stay": Text("{seat} stays, with a field proved to be worth 25 or more.", **values),
            "leave": Text("{seat} leaves the round.", **values),
            "play": Text("{seat} plays {cards}.", **values),
            "bet": Text("{seat} bets {n}.", **values),
            "accept": Text("{seat} accepts.", **values),
            "raise": Text("{seat} raises to {n}.", **values),
            "fold": Text("{seat} folds.", **values),
        }[move.verb]

    def worth(self, card: Card) -> int:
        return VALUES[card]

    def table(self) -> dict[str, Any]:
        last, conceded = self.last_round, self._conceded()
        return {
            "round": self.round,
            "dealer": self.dealer,
            "phase": "tricks" if self.in_tricks else "discard",
            "goal": self.goal,
            "stake": self.stake,
            "offer": self.offer,
            "forfeit": {"stones": conceded.gain, "match": self._wins_the_match(conceded)},
            "stock": self.stock,
            "reserves": [list(reserve) for reserve in self.reserves],
            "exchanged": list(self.exchanged),
            "stayed": list(self.stayed),
            "led": self.led,
            "tricks": _as_json(self.tricks),
            "last_round": last
            and {"winner": last.winner, "gain": last.gain, "tricks": _as_json(last.tricks)},
        }


def _as_json(tricks: Sequence[Trick]) -> list[dict[str, Any]]:
    return [
        {"cards": list(t.cards), "winner": t.winner, "weight": t.weight, "annulled": t.annulled}
        for t in tricks
    ]
