"""This module gives Daupun as numbers, for training.

An action names cards by their places in the field or the reserve.

Places count from 1, the lowest value first. By the cards themselves there would be millions.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from p2pcards.cards import Card
from p2pcards.games.daupun.rules import (
    CANTRO,
    LEAST_BET,
    MOST_EXCHANGED,
    MOST_IN_ONE_EXCHANGE,
    RESERVE,
)
from p2pcards.games.daupun.scoring import FIELD, STAY_AT, VALUES
from p2pcards.games.moves import Move
from p2pcards.games.options import Options
from p2pcards.games.view import View

_HIGHEST = max(VALUES.values())


class Encoding:
    """An `Encoding` lists Daupun's actions at one table, and turns a view into features."""

    def __init__(self, seats: int, options: Options) -> None:
        self._goal = CANTRO * int(options["cantros"])
        self.actions = list(self._every_action())

    def _every_action(self) -> Iterator[str]:
        yield from ("stay", "leave", "accept", "fold")
        yield from (f"play {place}" for place in _choices(FIELD, 1))
        for count in range(1, FIELD + 1):
            yield from (f"discard {places}" for places in _choices(FIELD, count))
        for count in range(1, MOST_IN_ONE_EXCHANGE + 1):
            swaps = product(_choices(FIELD, count), _choices(RESERVE, count))
            yield from (f"exchange {mine} for {others}" for mine, others in swaps)
        yield from (f"bet {n}" for n in range(LEAST_BET, self._goal + 1))
        yield from (f"raise {n}" for n in range(LEAST_BET + 1, self._goal + 1))

    def action(self, view: View, move: Move) -> str:
        if not move.cards:
            return str(move)
        name = f"{move.verb} {_places(move.cards, view.by_worth(view.hand))}"
        if move.others:
            name += f" for {_places(move.others, view.by_worth(view.table['reserves'][view.seat]))}"
        return name

    def features(self, view: View) -> list[float]:
        assert view.seat is not None and view.scores is not None
        table, field = view.table, sum(VALUES[card] for card in view.hand)
        found = _flags(view.hand) + _flags(view.unseen) + _flags([table["led"]])
        found += _values(view.hand) + _values([table["led"]] if table["led"] else [], 1)
        found += [field / (FIELD * _HIGHEST), field >= STAY_AT, table["phase"] == "tricks"]
        found += [table["stake"] / self._goal, table["offer"] / self._goal]
        found += [table["forfeit"]["match"], view.seat == table["dealer"], view.seat == view.due]
        for seat in (view.seat, 1 - view.seat):
            reserve, laid = table["reserves"][seat], [t["cards"][seat] for t in table["tricks"]]
            found += _flags(view.hands[seat].known) + _flags(reserve) + _flags(laid)
            found += _values(reserve, RESERVE) + _values(laid)
            found += [sum(trick["winner"] == seat for trick in table["tricks"]) / FIELD]
            found += [table["exchanged"][seat] / MOST_EXCHANGED, table["stayed"][seat]]
            found += [min(1, view.scores[seat] / self._goal)]
        return found


def _choices(among: int, count: int) -> list[str]:
    return [" ".join(map(str, places)) for places in combinations(range(1, among + 1), count)]


def _places(cards: Iterable[Card], among: Sequence[Card]) -> str:
    return " ".join(map(str, sorted(among.index(card) + 1 for card in cards)))


def _flags(cards: Iterable[Card | None]) -> list[float]:
    present = set(cards)
    return [card in present for card in VALUES]


def _values(cards: Iterable[Card], places: int = FIELD) -> list[float]:
    """Return the cards' values place by place, with 0 for an empty one."""
    rising = sorted(VALUES[card] / _HIGHEST for card in cards)
    return rising + [0] * (places - len(rising))
