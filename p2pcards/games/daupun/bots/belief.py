"""This module guesses at the field that the opponent will bring to the tricks."""

import random
from collections import Counter
from collections.abc import Iterator

from p2pcards.games.daupun.bots import greedy
from p2pcards.games.daupun.bots.greedy import Side, Values, values
from p2pcards.games.daupun.scoring import FIELD, STAY_AT
from p2pcards.games.moves import Move
from p2pcards.games.view import View

TRIES_A_GUESS = 40
ODD_PLAY = 0.15
"""A guess is kept this often although the greedy bot would have played that field otherwise."""


def this_round(view: View) -> list[tuple[int, Move]]:
    start = laid = 0
    for count, (_, move) in enumerate(view.moves, 1):
        laid += move.verb == "play"
        if move.verb in ("fold", "leave") or laid == 2 * FIELD:
            start, laid = count, 0
    return view.moves[start:]


def played_out(side: Side, high: bool, stock: Iterator[int]) -> Values:
    """Return the field that the greedy bot would end the discard phase with."""
    while change := greedy.next_change(side, high):
        side = side.after(change, () if change.takes else [next(stock) for _ in change.gives])
    return side.field


def their_fields(view: View, guesses: int, rng: random.Random) -> dict[Values, float]:
    """Return each field with its chance. One worth less than 25 means that they leave."""
    assert view.seat is not None
    seat, high = 1 - view.seat, view.options["tricks"] == "high"
    hand, stayed = view.hands[seat], view.table["stayed"][seat]
    ahead, played = greedy.tricks_ahead(view, seat), greedy.played_by(view, seat)
    bet = any(by == seat and move.amount for by, move in this_round(view))

    def is_odd(side: Side) -> bool:
        if bet and greedy.confidence(side.field, ahead, high) < greedy.WORTH_A_BET:
            return True
        return stayed and greedy.next_change(side, high) is not None

    shown = played + values(hand.known)
    side = greedy.side_of(view, seat, shown)
    pool = [value for value in values(view.unseen) if value >= max(played, default=0)]
    found: list[Values] = []
    for _ in range(guesses * TRIES_A_GUESS):
        cards = rng.sample(pool, hand.hidden + (0 if stayed else side.draws_left))
        field = tuple(sorted([*shown, *cards[: hand.hidden]]))
        if not stayed:
            field = played_out(side._replace(field=field), high, iter(cards[hand.hidden :]))
        elif sum(field) < STAY_AT:
            continue
        if rng.random() < ODD_PLAY or not is_odd(side._replace(field=field)):
            found.append(field)
            if len(found) == guesses:
                break
    # So few fields fit that none came up. The highest always does.
    found = found or [tuple(sorted([*shown, *pool[len(pool) - hand.hidden :]]))]
    return {field: count / len(found) for field, count in Counter(found).items()}
