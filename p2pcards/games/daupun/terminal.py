"""This module draws Daupun's table as lines of text."""

from collections.abc import Iterator

from p2pcards.games.boards import Words, seat_lines, spelled
from p2pcards.games.daupun.scoring import STAY_AT, VALUES
from p2pcards.games.view import View


def board(view: View, tr: Words) -> Iterator[str]:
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
            note += "   " + tr("reserve {cards}", cards=spelled(table["reserves"][seat], tr))
            note += "   " + tr("has stayed") * table["stayed"][seat]
        notes.append(note)
    yield from seat_lines(view, tr, notes)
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


def _field(view: View, tr: Words) -> Iterator[str]:
    table, hand = view.table, tr.hand(view)
    worth = sum(VALUES[card] for card in hand)
    yield tr("Your field: {cards}", cards=spelled(hand, tr))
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
    yield from _cost_of_giving_up(view, tr)


def _cost_of_giving_up(view: View, tr: Words) -> Iterator[str]:
    verbs, forfeit = {move.verb for move in view.legal}, view.table["forfeit"]
    if not verbs & {"fold", "leave"} or view.seat is None:
        return
    values = {"seat": 1 - view.seat, "n": forfeit["stones"]}
    if "fold" in verbs:
        cost = tr("If you fold, {seat} gains {n} {n|stone|stones}.", **values)
    else:
        cost = tr("If you leave, {seat} gains {n} {n|stone|stones}.", **values)
    if forfeit["match"]:
        cost += " " + tr("That would lose you the match.")
    yield cost
