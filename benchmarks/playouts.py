"""Long playouts, which say what a move costs without asking the coach.

They share only its guesses at the hidden cards. Each function yields, world after world, how much
likelier the seat is to avoid the loss after one move than after another.
"""

import random
from contextlib import suppress

from p2pcards import Simulator
from p2pcards.games.daupun.bots import expert, greedy
from p2pcards.games.daupun.bots.onlooker import onlooker_of
from p2pcards.games.daupun.bots.stakes import Stakes, after_gaining
from p2pcards.games.daupun.scoring import VALUES
from p2pcards.games.durak.bots.duel import TooLarge
from p2pcards.games.durak.bots.instinct import Instinct
from p2pcards.games.durak.bots.lookahead import Lookahead
from p2pcards.games.durak.bots.memory import Recall

SOLVING_WORK = 4000
"""For each try at an ending of Durak. What one try proves is kept for the next."""


def durak(view, better, worse, rng):
    """The policy plays every seat to the end, and an ending is solved as soon as it can be."""
    recall = Recall(view)
    lookahead = Lookahead(recall, rng)
    instinct, duel = Instinct(lookahead.position), lookahead.duel

    def avoids(world, move, players):
        position, memory = world.copy(), recall.memory.copy()
        memory.play(position, *position.read(move))
        is_new = True
        while position.losers is None and not position.has_won(view.seat):
            if not position.left and len(position.playing) == 2 and (is_new or not position.table):
                duel.budget, is_new = SOLVING_WORK, False
                with suppress(TooLarge):
                    return duel.result(position, view.seat) >= 0
            chances = instinct.chances(position, memory)
            memory.play(position, players.choices(list(chances), chances.values())[0])
        return view.seat not in (position.losers or ())

    while True:
        world, seed = lookahead.guess(), rng.random()
        kept, lost = (avoids(world, move, random.Random(seed)) for move in (better, worse))
        yield kept - lost


def daupun(view, better, worse, rng):
    """Experts play the round out. If the match goes on, it is then judged by the score."""

    def chance(world, move, players):
        match = world.clone()
        match.play(move)
        while match.due is not None:
            turn = match.view(match.due)
            if turn.table["round"] > view.table["round"]:
                return after_gaining(Stakes.of(turn), view.seat)(0)
            match.play(expert.choose(turn, players))
        return view.seat not in match.losers

    while True:
        world, seed = _daupun_world(view, rng), rng.random()
        kept, lost = (chance(world, move, random.Random(seed)) for move in (better, worse))
        yield kept - lost


def _daupun_world(view, rng):
    """`from_view` infers nothing from play, so the opponent's cards are dealt again."""
    onlooker, other = onlooker_of(view), 1 - view.seat
    shown = onlooker.shown[other]
    if shown.stayed:
        fields = onlooker.likely_fields(other, view.unseen, expert.GUESSES, rng)
        hidden = list(rng.choices(list(fields), fields.values())[0])
        for value in shown.side.field:
            hidden.remove(value)
    else:
        hidden, _ = next(shown.hidden_cards(greedy.values(view.unseen), rng))
    stock, hand = rng.sample(view.unseen, len(view.unseen)), set()
    for value in hidden:
        hand.add(card := next(card for card in stock if VALUES[card] == value))
        stock.remove(card)
    world = Simulator.from_view(view, rng.getrandbits(32))
    world._hidden[other] = hand
    world._stock.clear()
    world._stock.extend(rng.sample(stock, len(stock)))
    return world
