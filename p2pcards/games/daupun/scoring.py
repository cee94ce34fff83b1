"""This module gives Daupun's cards their values, and scores a round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from p2pcards.cards import Card, deck
from p2pcards.text import Text

_FACE_VALUES = {14: 1, 11: 8, 12: 9, 13: 10}
VALUES = {card: _FACE_VALUES.get(card.rank, card.rank) for card in deck("A 2 3 4 5 6 7 J Q K")}
FIELD = 5
STAY_AT = 25


@dataclass(frozen=True, slots=True)
class Trick:
    """A `Trick` is the two cards that met in one of a round's five tricks, and who won it."""

    cards: tuple[Card, Card]
    """The cards are in seat order."""
    position: int
    winner: int | None
    annulled: bool = False

    @classmethod
    def between(cls, cards: tuple[Card, Card], number: int, high_wins: bool) -> "Trick":
        first, second = (VALUES[card] for card in cards)
        winner = None if first == second else int((second > first) == high_wins)
        return cls(cards, FIELD + 1 - number, winner)

    @property
    def number(self) -> int:
        return FIELD + 1 - self.position

    @property
    def weight(self) -> int:
        return self.position + abs(VALUES[self.cards[0]] - VALUES[self.cards[1]])


@dataclass(frozen=True, slots=True)
class RoundOutcome:
    """A `RoundOutcome` is how a round ended, with the reckoning told step by step."""

    winner: int | None
    gain: int
    steps: tuple[Text, ...]
    tricks: tuple[Trick, ...] = ()


def concede(winner: int, stake: int, replaced_offer: int, tricks: Sequence[Trick]) -> RoundOutcome:
    """Score a round in which the other seat folds or leaves.

    `replaced_offer` is what a raise on the table replaced.
    """
    gain = max(1, stake + replaced_offer)
    values = {"seat": winner, "stake": stake, "offer": replaced_offer, "n": gain}
    if replaced_offer:
        told = Text(
            "{seat} gains the stake of {stake} and the {offer} offered before the raise: "
            "{n} {n|stone|stones}.",
            **values,
        )
    elif stake:
        told = Text("{seat} gains the stake: {n} {n|stone|stones}.", **values)
    else:
        told = Text("Nothing is at stake, so {seat} gains the least: 1 stone.", **values)
    return RoundOutcome(winner, gain, (told,), tuple(tricks))


def score(tricks: Sequence[Trick], stake: int, cap: int | None) -> RoundOutcome:
    standing = [trick for trick in tricks if trick.winner is not None]
    steps = [
        Text("Trick {n} was a tie, and is annulled.", n=trick.number)
        for trick in tricks
        if trick not in standing
    ]
    while len(standing) > 3 or len(standing) == 2:
        lightest = min(standing, key=lambda trick: (trick.weight, trick.position))
        standing.remove(lightest)
        steps.append(
            Text(
                "Trick {n} has the lowest weight, {weight}, and is annulled.",
                n=lightest.number,
                weight=lightest.weight,
            )
        )
    marked = tuple(replace(trick, annulled=trick not in standing) for trick in tricks)
    if not standing:
        return RoundOutcome(
            None, 0, (*steps, Text("No trick is left: the round is drawn.")), marked
        )

    winner = max((0, 1), key=lambda seat: _taken(standing, seat))
    weights = [trick.weight for trick in standing if trick.winner == winner]
    value = sum(weights) * len(weights)
    bonus, why = _bonus(tricks, winner)
    steps += [
        Text(
            "{seat} has {won} of the {n} remaining, and wins the round.",
            seat=winner,
            won=len(weights),
            n=len(standing),
        ),
        Text(
            "Trick value: ({weights}) × {n} = {value}.",
            weights=" + ".join(map(str, weights)),
            n=len(weights),
            value=value,
        ),
        why,
    ]
    won = value + bonus
    if cap is not None and won > cap:
        steps.append(
            Text("Trick value and bonus come to {won}, capped at {cap}.", won=won, cap=cap)
        )
        won = cap
    steps.append(
        Text(
            "With the stake of {stake}, {seat} gains {n} {n|stone|stones} in all.",
            seat=winner,
            stake=stake,
            n=stake + won,
        )
    )
    return RoundOutcome(winner, stake + won, tuple(steps), marked)


def _taken(tricks: Sequence[Trick], seat: int) -> int:
    return sum(trick.winner == seat for trick in tricks)


def _bonus(tricks: Sequence[Trick], winner: int) -> tuple[int, Text]:
    if _taken(tricks, winner) <= _taken(tricks, 1 - winner):
        return 0, Text("No bonus: that needs more of the five tricks than the opponent took.")
    field = sum(VALUES[trick.cards[winner]] for trick in tricks)
    k = field - (STAY_AT - 1)
    bonus = k * (k + 1) // 2
    return bonus, Text("A field worth {field} earns a bonus of {bonus}.", field=field, bonus=bonus)
