"""A view of the table, as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from p2pcards.cards import Card
from p2pcards.games.daupun_scoring import STAY_AT, VALUES
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.translator import Translator


def board(view: View, tr: Translator) -> list[str]:
    draw = {"durak": _durak, "daupun": _daupun}.get(view.game, _any_game)
    return list(draw(view, tr))


def choices(view: View, tr: Translator) -> str:
    """The legal moves in one line, with a verb's cards gathered."""
    by_verb: dict[str, list[Move]] = {}
    for move in view.legal:
        by_verb.setdefault(move.verb, []).append(move)
    return "  |  ".join(part for moves in by_verb.values() for part in _gather(moves, view, tr))


def _gather(moves: Sequence[Move], view: View, tr: Translator) -> Iterator[str]:
    first, verb = moves[0], tr.word(moves[0].verb)

    def either(cards: Iterable[Card]) -> str:
        return " ".join(map(tr.card, view.by_worth(set(cards))))

    if len(moves) == 1:
        yield tr.move(first)
    elif first.amount is not None:
        yield f"{verb} {first.amount}…{moves[-1].amount}"
    elif not first.link:
        yield f"{verb} [{either(card for move in moves for card in move.cards)}]"
    elif first.cards[0] in view.hand:
        yield f"{verb} … {tr.word(first.link)} [{either(c for m in moves for c in m.others)}]"
    else:
        for target in dict.fromkeys(move.cards for move in moves):
            covers = either(c for move in moves if move.cards == target for c in move.others)
            yield f"{verb} {either(target)} {tr.word(first.link)} [{covers}]"


def _cards(cards: Iterable[Card], tr: Translator) -> str:
    return " ".join(map(tr.card, cards)) or "-"


def _seat_lines(view: View, tr: Translator, notes: Sequence[str]) -> Iterator[str]:
    names = [tr("{seat}", seat=seat) for seat in range(view.seats)]
    width = max(map(len, names))
    for seat, name in enumerate(names):
        count = tr("{n} {n|card|cards}", n=len(view.hands[seat]))
        marker = "→" if seat == view.due else " "
        yield f"{marker} {name:<{width}}  {count:<9} {notes[seat]}".rstrip()


def _own_hand(view: View, tr: Translator) -> Iterator[str]:
    if view.seat is not None:
        yield tr("Your hand: {cards}", cards=_cards(view.by_worth(view.hand), tr))


def _durak(view: View, tr: Translator) -> Iterator[str]:
    table = view.table
    if table["trump_card"]:
        yield tr(
            "Trumps {card}   Stock {stock}   Discarded {discarded}",
            card=table["trump_card"],
            stock=table["stock"],
            discarded=len(table["discarded"]),
        )
    roles = {
        table["attacker"]: tr("attacks"),
        table["defender"]: tr("is taking") if table["taking"] else tr("defends"),
    } | dict.fromkeys(table["out"], tr("out"))
    yield from _seat_lines(view, tr, [roles.get(seat, "") for seat in range(view.seats)])
    pairs = (f"{tr.card(a)}/{tr.card(b) if b else '··'}" for a, b in table["bout"])
    yield tr("Table:     {cards}", cards="  ".join(pairs) or "-")
    yield from _own_hand(view, tr)


def _daupun(view: View, tr: Translator) -> Iterator[str]:
    table = view.table
    yield tr(
        "Round {round}   Stake {stake}   First to {goal} stones (● is 5, ○ is 1)",
        round=table["round"],
        stake=table["stake"],
        goal=table["goal"],
    )
    notes = []
    for seat, stones in enumerate(view.scores or ()):
        black, white = divmod(stones, 5)
        heap = (f"●×{black}" if black > 10 else "●" * black) + "○" * white
        note = tr("{n} {n|stone|stones} {heap}", n=stones, heap=heap).strip()
        if table["phase"] == "discard":
            note += "   " + tr("reserve {cards}", cards=_cards(table["reserves"][seat], tr))
            note += "   " + tr("has stayed") * table["stayed"][seat]
        notes.append(note)
    yield from _seat_lines(view, tr, notes)
    for number, trick in enumerate(table["tricks"], start=1):
        values = {"n": number, "cards": trick["cards"], "weight": trick["weight"]}
        if trick["winner"] is None:
            yield tr("Trick {n}: {cards}  a tie", **values)
        else:
            yield tr("Trick {n}: {cards}  {seat}, weight {weight}", seat=trick["winner"], **values)
    if table["led"]:
        yield tr("Trick {n}: {card} is led", n=len(table["tricks"]) + 1, card=table["led"])
    if view.seat is not None:
        yield from _field(view, tr)


def _field(view: View, tr: Translator) -> Iterator[str]:
    table, hand = view.table, view.by_worth(view.hand)
    worth = sum(VALUES[card] for card in hand)
    yield tr("Your field: {cards}", cards=_cards(hand, tr))
    if table["phase"] == "discard":
        values = {"sum": " + ".join(str(VALUES[card]) for card in hand), "worth": worth}
        if worth >= STAY_AT:
            yield tr("It is worth {sum} = {worth}: enough to stay, at 25.", **values)
        else:
            yield tr(
                "It is worth {sum} = {worth}: {n} short of the 25 to stay.",
                n=STAY_AT - worth,
                **values,
            )
    elif not table["offer"]:
        yield tr(
            "Play a card of your lowest value. The higher value wins the trick."
            if view.options["tricks"] == "high"
            else "Play a card of your lowest value. The lower value wins the trick."
        )
    if table["offer"]:
        yield tr("On offer: {n} more {n|stone|stones} for the stake.", n=table["offer"])


def _any_game(view: View, tr: Translator) -> Iterator[str]:
    scores = [tr("score {n}", n=score) for score in view.scores or ()]
    yield from _seat_lines(view, tr, scores or [""] * view.seats)
    for name, value in view.table.items():
        yield f"{name}: {_any_value(value, tr)}"
    yield from _own_hand(view, tr)


def _any_value(value: object, tr: Translator) -> str:
    if isinstance(value, list | tuple):
        return " ".join(_any_value(item, tr) for item in value) or "-"
    return tr.card(value) if isinstance(value, Card) else "-" if value is None else str(value)
