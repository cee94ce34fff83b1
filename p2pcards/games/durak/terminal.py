"""This module draws Durak's table as lines of text."""

from collections.abc import Iterator

from p2pcards.cards import SUIT_NAMES
from p2pcards.games.boards import Words, hand_lines, seat_lines
from p2pcards.games.view import View


def board(view: View, tr: Words) -> Iterator[str]:
    table = view.table
    if table["trump_card"]:
        yield tr(
            "Trumps {card}   Stock {stock}   Discarded {discarded}",
            card=table["trump_card"] if table["stock"] else tr(SUIT_NAMES[table["trump"]]),
            stock=table["stock"],
            discarded=len(table["discarded"]),
        )
    roles = {
        table["attacker"]: tr("attacks"),
        table["defender"]: tr("is taking") if table["taking"] else tr("defends"),
    } | dict.fromkeys(table["out"], tr("out"))
    yield from seat_lines(view, tr, [roles.get(seat, "") for seat in range(view.seats)])
    pairs = (f"{tr.card(a)}/{tr.card(b) if b else '··'}" for a, b in table["bout"])
    yield tr("Table:     {cards}", cards="  ".join(pairs) or "-")
    yield from hand_lines(view, tr)
