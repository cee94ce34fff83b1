"""The table in a terminal, and in a replay."""

from collections.abc import Iterator

from p2pcards import View
from p2pcards.games.boards import Frame, Scene, Words, hand_lines, seat_lines


def board(view: View, tr: Words) -> Iterator[str]:
    yield from seat_lines(view, tr, [_tricks(n, tr) for n in view.scores or ()])
    for seat, card in view.table["trick"]:
        yield tr("{card} from {seat}", card=card, seat=seat)
    yield from hand_lines(view, tr)


def scene(frame: Frame, tr: Words) -> Scene:
    trick = frame.table["trick"] or frame.table["last_trick"]
    piles = [(tr("{seat}", seat=seat), [[card]]) for seat, card in trick]
    return Scene(facts=[], piles=piles, notes=[_tricks(n, tr) for n in frame.scores or ()])


def _tricks(count: int, tr: Words) -> str:
    return tr("{n} {n|trick|tricks}", n=count)
