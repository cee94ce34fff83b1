"""This module says why one move of Daupun is better than another, in a player's words.

The values have already said which is better. Each function here looks for one difference between
the two moves that would explain it, and states only what the seat could know to be true. So a
share of the opponent's fields counts all that they could hold alike, however they have bet.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import combinations_with_replacement
from math import comb, prod

from p2pcards.cards import Card
from p2pcards.games.daupun.bots.greedy import played_by, values
from p2pcards.games.daupun.bots.showdown import showdown
from p2pcards.games.daupun.rules import RESERVE
from p2pcards.games.daupun.scoring import STAY_AT, VALUES, concede
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.text import Text

_GIVING_UP = "fold", "leave"
_OFFERS = "bet", "raise"

# These are percentages. A field that somebody chose to keep is better than one picked at random.
_STRONG = 75
_WEAK = 30
"""A field is weak if it loses to this many."""
_WORTH_A_DRAW = 25


class _Choice:
    """A `_Choice` is two moves in one position, with what the seat knows of the cards."""

    def __init__(self, view: View, better: Move, worse: Move) -> None:
        assert view.seat is not None and view.scores is not None
        self.view, self.table, self.better, self.worse = view, view.table, better, worse
        self.seat, self.other = view.seat, 1 - view.seat
        self.is_high = view.options["tricks"] == "high"
        self.field = played_by(view, self.seat) + values(view.hand)
        self.needs = [self.table["goal"] - score for score in view.scores]
        """Each seat needs so many more stones."""

    @cached_property
    def gains(self) -> Counter[int]:
        """Count the hands that the opponent could stay with, by what the tricks would give us.

        A loss is negative. It is empty while our own field may yet change.
        """
        view, gains = self.view, Counter[int]()
        if not (self.table["stayed"][self.seat] or "stay" in (self.better.verb, self.worse.verb)):
            return gains
        played, hand = played_by(view, self.other), view.hands[self.other]
        pool = Counter(value for value in values(view.unseen) if value >= max(played, default=0))
        stake, cap = self.table["stake"] + self.table["offer"], view.options["cap"]
        for hidden in combinations_with_replacement(sorted(pool), hand.hidden):
            theirs = tuple(sorted([*played, *values(hand.known), *hidden]))
            ways = prod(comb(pool[value], count) for value, count in Counter(hidden).items())
            if ways and sum(theirs) >= STAY_AT:
                won = showdown(self.field, theirs, self.is_high)
                stones = stake + min(abs(won), cap if isinstance(cap, int) else abs(won))
                gains[stones if won > 0 else -stones if won else 0] += ways
        return gains

    def share(self, holds: Callable[[int], bool]) -> int:
        """Give the percentage of the opponent's fields whose gain is such, once they've stayed."""
        if not (self.table["stayed"][self.other] and self.gains):
            return 0
        return 100 * sum(n for gain, n in self.gains.items() if holds(gain)) // self.gains.total()

    @property
    def for_a_fold(self) -> int:
        """We gain so many stones if we bet or raise, and the opponent folds."""
        return concede(self.seat, self.table["stake"], self.table["offer"], ()).gain

    def improving(self, cards: Sequence[Card]) -> int:
        """Count the unseen cards that would do better in a trick than any of these."""
        own = values(cards)
        unseen = values(self.view.unseen)
        return sum(value > own[-1] if self.is_high else value < own[0] for value in unseen)

    def worth_after(self, exchange: Move) -> int:
        return sum(self.field) - sum(values(exchange.cards)) + sum(values(exchange.others))


def reason(view: View, better: Move, worse: Move) -> Text | None:
    choice = _Choice(view, better, worse)
    return next(filter(None, (look(choice) for look in _LOOKS)), None)


# Giving up a round, or not.


def _gives_the_match_away(choice: _Choice) -> Text | None:
    forfeit = choice.table["forfeit"]
    if choice.worse.verb not in _GIVING_UP or not forfeit["match"]:
        return None
    return Text(
        "Giving up this round hands {seat} {n} {n|stone|stones}, and with that the match.",
        seat=choice.other,
        n=forfeit["stones"],
    )


def _cuts_the_loss(choice: _Choice) -> Text | None:
    forfeit = choice.table["forfeit"]
    if choice.better.verb not in _GIVING_UP or forfeit["match"]:
        return None
    danger = _danger(choice)
    price = Text("Giving up costs {n} {n|stone|stones}.", n=forfeit["stones"])
    return danger and Text("{what} {why}", what=price, why=danger)


def _danger(choice: _Choice) -> Text | None:
    if (losing := choice.share(lambda gain: gain < 0)) >= _WEAK:
        return Text(
            "Your field loses to {n}% of those that {seat} could hold.", n=losing, seat=choice.other
        )
    if -min(choice.gains, default=0) >= choice.needs[choice.other]:
        return Text(
            "Your field is worth {n}, and losing the tricks with it could cost you the match.",
            n=sum(choice.field),
        )
    draws_left = not choice.table["exchanged"][choice.seat] and (
        len(choice.table["reserves"][choice.seat]) < RESERVE
    )
    if not (choice.table["stayed"][choice.seat] or draws_left):
        return Text("Your field is worth {n}, and you can draw no more.", n=sum(choice.field))
    return None


def _is_too_good_to_give_up(choice: _Choice) -> Text | None:
    winning = choice.share(lambda gain: gain > 0) if choice.worse.verb in _GIVING_UP else 0
    if winning < _STRONG:
        return None
    return Text(
        "Don't give up: your field beats {n}% of those that {seat} could hold.",
        n=winning,
        seat=choice.other,
    )


# Building a field.


def _draws_for_weak_cards(choice: _Choice) -> Text | None:
    better, worse = choice.better, choice.worse
    also_given = worse.cards if worse.verb == "discard" else ()
    cards = [card for card in better.cards if card not in also_given]
    if better.verb != "discard" or not cards:
        return None
    count, unseen = choice.improving(cards), len(choice.view.unseen)
    if 100 * count < _WORTH_A_DRAW * unseen:
        return None
    return Text(
        "Draw in place of {cards}: of the {all} cards that you haven't seen, {n} would do better "
        "in a trick.",
        cards=cards,
        n=count,
        all=unseen,
    )


def _keeps_a_good_card(choice: _Choice) -> Text | None:
    kept = [card for card in choice.worse.cards if card not in choice.better.cards]
    if choice.worse.verb != "discard" or not kept or choice.better.verb in _GIVING_UP:
        return None
    card = (max if choice.is_high else min)(kept, key=VALUES.__getitem__)
    count, unseen = choice.improving([card]), len(choice.view.unseen)
    if 2 * count >= unseen:
        return None
    return Text(
        "Keep {card}: of the {all} cards that you haven't seen, {n} would do better in a trick.",
        card=card,
        n=count,
        all=unseen,
    )


def _exchanges(choice: _Choice) -> Text | None:
    now = sum(choice.field)
    after_better, after_worse = (
        choice.worth_after(move) if move.verb == "exchange" else now
        for move in (choice.better, choice.worse)
    )
    if choice.better.verb == "exchange" and after_better >= STAY_AT > max(now, after_worse):
        return Text("The exchange makes your field worth {n}, enough to stay.", n=after_better)
    if choice.is_high and after_worse < now and after_worse < after_better:
        facts = {"cards": choice.worse.cards, "now": now, "n": after_worse}
        return Text("Exchanging {cards} would lower your field from {now} to {n}.", **facts)
    if choice.is_high and after_better > max(now, after_worse):
        facts = {"cards": choice.better.others, "now": now, "n": after_better}
        return Text("Taking back {cards} raises your field from {now} to {n}.", **facts)
    if (choice.better.verb, choice.worse.verb) == ("discard", "exchange"):
        return Text("Draw first: after an exchange you can draw no more in this round.")
    return None


# Betting.


def _offers_more(move: Move, than: Move) -> bool:
    return move.verb in _OFFERS and (move.amount or 0) > (than.amount or 0)


def _scares_them_off(choice: _Choice) -> Text | None:
    if not _offers_more(choice.worse, choice.better) or choice.better.verb in _GIVING_UP:
        return None
    needed = choice.needs[choice.seat]
    share = choice.share(lambda gain: gain >= needed)
    if share < _STRONG or choice.for_a_fold >= needed:
        return None
    return Text(
        "Don't scare {seat} off: a fold gives you just {n} {n|stone|stones}. Played out, your "
        "field wins the match against {share}% of those that they could hold.",
        seat=choice.other,
        n=choice.for_a_fold,
        share=share,
    )


def _stakes_the_match(choice: _Choice) -> Text | None:
    if not _offers_more(choice.worse, choice.better):
        return None
    stake, needed = choice.table["stake"], choice.needs[choice.other]
    small = stake + (choice.better.amount or choice.table["offer"])
    large = stake + (choice.worse.amount or 0)
    if small < needed <= large:
        return Text(
            "A stake of {n} would be all that {seat} needs to win the match.",
            n=large,
            seat=choice.other,
        )
    if (losing := choice.share(lambda gain: gain < 0)) >= _WEAK:
        return Text(
            "Keep the stake low: your field loses to {n}% of those that {seat} could hold.",
            n=losing,
            seat=choice.other,
        )
    return None


def _bets(choice: _Choice) -> Text | None:
    if not _offers_more(choice.better, choice.worse):
        return None
    facts = {"seat": choice.other, "stones": choice.for_a_fold}
    if (losing := choice.share(lambda gain: gain < 0)) >= _WEAK:
        return Text(
            "A bet of {amount} would be a bluff. Your field loses to {n}% of those that {seat} "
            "could hold, but if they fold, you gain {stones} {stones|stone|stones}.",
            amount=choice.better.amount,
            n=losing,
            **facts,
        )
    # Where the tricks would win the match anyway, a larger stake adds nothing.
    is_enough = choice.share(lambda gain: gain >= choice.needs[choice.seat]) >= _WEAK
    if (winning := choice.share(lambda gain: gain > 0)) < _STRONG or is_enough:
        return None
    return Text(
        "Raise the stake: your field beats {n}% of those that {seat} could hold.",
        n=winning,
        seat=choice.other,
    )


# The first that finds a difference gives the reason, so the most telling come first.
_LOOKS: Sequence[Callable[[_Choice], Text | None]] = (
    _gives_the_match_away,
    _cuts_the_loss,
    _is_too_good_to_give_up,
    _draws_for_weak_cards,
    _keeps_a_good_card,
    _exchanges,
    _scares_them_off,
    _stakes_the_match,
    _bets,
)
