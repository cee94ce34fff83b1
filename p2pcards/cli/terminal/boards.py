"""This module draws a view of the table, and its legal moves, as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from p2pcards.cards import Card
from p2pcards.games.boards import hand_lines, pile_lines, seat_lines
from p2pcards.games.extras import report_broken
from p2pcards.games.moves import Move
from p2pcards.games.parts import terminal_board
from p2pcards.games.tricks import tricks_on
from p2pcards.games.view import View
from p2pcards.translator import Translator


def board(view: View, tr: Translator) -> list[str]:
    """Draw the game's own board, or else one that can show any game."""
    try:
        lines = terminal_board(view, tr)
    except Exception as error:
        report_broken(view.rules, "terminal", error)
        lines = None
    return lines or list(_any_game(view, tr))


def choices(view: View, tr: Translator) -> str:
    """List the legal moves in one line, with a verb's cards gathered."""
    by_verb: dict[str, list[Move]] = {}
    for move in view.legal:
        by_verb.setdefault(move.verb, []).append(move)
    return "  |  ".join(part for moves in by_verb.values() for part in _gather(moves, view, tr))


def _gather(moves: Sequence[Move], view: View, tr: Translator) -> Iterator[str]:
    first, verb = moves[0], tr.word(moves[0].verb)

    def either(cards: Iterable[Card]) -> str:
        return " ".join(map(tr.card, view.by_worth(set(cards))))

    words = "/".join(dict.fromkeys(tr.word(move.link) for move in moves if move.link))
    if len(moves) == 1:
        yield tr.move(first)
    elif words and not all(move.others and move.link == first.link for move in moves):
        cards = either(card for move in moves for card in (*move.cards, *move.others))
        amounts = sorted({move.amount for move in moves if move.amount is not None})
        parts = [verb, cards and f"[{cards}]", words, amounts and f"{amounts[0]}…{amounts[-1]}"]
        yield " ".join(str(part) for part in parts if part)
    elif first.amount is not None:
        yield f"{verb} {first.amount}…{moves[-1].amount}"
    elif not first.link:
        cards = either(card for move in moves for card in move.cards)
        if len(first.cards) > 1 and all(len(move.cards) == len(first.cards) for move in moves):
            yield tr("{verb} {n} of [{cards}]", verb=verb, n=len(first.cards), cards=cards)
        else:
            yield f"{verb} [{cards}]"
    elif not first.cards or first.cards[0] in view.hand:
        yield f"{verb} … {tr.word(first.link)} [{either(c for m in moves for c in m.others)}]"
    else:
        for target in dict.fromkeys(move.cards for move in moves):
            covers = either(c for move in moves if move.cards == target for c in move.others)
            yield f"{verb} {either(target)} {tr.word(first.link)} [{covers}]"


def _any_game(view: View, tr: Translator) -> Iterator[str]:
    scores = [tr("score {n}", n=score) for score in view.scores or ()]
    yield from seat_lines(view, tr, scores or [""] * view.seats)
    tricks = tricks_on(view.table, view.moves)
    for name, value in view.table.items():
        played = [tr("{what} ({seat})", what=c, seat=seat) for seat, c in tricks.get(name, ())]
        yield f"{tr.word(name)}: {'  '.join(played) or _any_value(value, tr)}"
    yield from pile_lines(view, tr)
    yield from hand_lines(view, tr)


def _any_value(value: object, tr: Translator) -> str:
    if isinstance(value, list | tuple):
        return " ".join(_any_value(item, tr) for item in value) or "-"
    return tr.value(value)
