"""This module gives Durak as numbers, for training.

Trumps and spades change places, so what is learnt holds for any trump.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations

from p2pcards.cards import PACK, SUITS, Card
from p2pcards.games.durak.rules import Durak, beats
from p2pcards.games.moves import Move
from p2pcards.games.options import Options
from p2pcards.games.view import View

_TRUMP = "S"
_RENAMED = {
    trump: {
        card: Card(card[:-1] + {trump: _TRUMP, _TRUMP: trump}.get(card.suit, card.suit))
        for card in PACK
    }
    for trump in SUITS
}


class Encoding:
    """An `Encoding` lists Durak's actions at one table, and turns a view into features."""

    def __init__(self, seats: int, options: Options) -> None:
        self._seats, self._options = seats, options
        lowest_rank = Durak(seats, options).lowest_rank
        self._deck = [card for card in PACK if card.rank >= lowest_rank]
        self.actions = [str(move) for move in self._every_move()]

    def _every_move(self) -> Iterator[Move]:
        yield from (Move("take"), Move("pass"))
        verbs = ["attack", "transfer"] if self._options["variant"] == "perevodnoy" else ["attack"]
        trumps = [card for card in self._deck if card.suit == _TRUMP]
        for trump in trumps:
            alike = [card for card in self._deck if card.rank == trump.rank]
            for count in range(1, len(alike) + 1):
                yield from (Move(v, cards) for v in verbs for cards in combinations(alike, count))
        for attack in self._deck:
            covers = (card for card in self._deck if beats(card, attack, _TRUMP))
            yield from (Move("beat", [attack], "with", [cover]) for cover in covers)
        if self._options["showing"] == "yes":
            yield from (Move("show", [trump]) for trump in trumps)
        if self._options["swap"] == "yes":
            yield Move("swap", trumps[:1])

    def action(self, view: View, move: Move) -> str:
        renamed = _RENAMED[view.table["trump"]].__getitem__
        return str(Move(move.verb, map(renamed, move.cards), move.link, map(renamed, move.others)))

    def features(self, view: View) -> list[float]:
        assert view.seat is not None
        table, size = view.table, len(self._deck)
        renamed = _RENAMED[table["trump"] or _TRUMP]

        def flags(cards: Iterable[Card | None]) -> list[float]:
            present = {renamed[card] for card in cards if card}
            return [card in present for card in self._deck]

        bout = table["bout"]
        found = flags(view.hand) + flags(view.unseen) + flags(table["discarded"])
        found += flags(attack for attack, cover in bout if not cover)
        found += flags(attack for attack, cover in bout if cover)
        found += flags(cover for _, cover in bout)
        found += flags([table["trump_card"]] if table["stock"] else [])
        for step in range(self._seats):
            seat = (view.seat + step) % self._seats
            found += flags(view.hands[seat].known)
            found += [len(view.hands[seat]) / size, seat in table["out"], seat == view.due]
            found += [seat == table["attacker"], seat == table["defender"]]
        found += [table["stock"] / size, not table["stock"], table["limit"] / size]
        return [*found, table["taking"], table["shown"] is not None]
