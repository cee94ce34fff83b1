"""This module draws a frame of a replay of Durak."""

from p2pcards.cards import SUIT_NAMES
from p2pcards.games.boards import Frame, Pile, Scene, Words


def scene(frame: Frame, tr: Words) -> Scene:
    table = frame.table
    facts = [
        tr("Stock: {n}", n=table["stock"]),
        tr("Discarded: {n}", n=len(table["discarded"])),
    ]
    piles: list[Pile] = []
    if table["trump_card"] and table["stock"]:
        piles.append((tr("Trump card"), [[table["trump_card"]]]))
    elif table["trump"]:  # The card is in a hand now, or gone.
        facts.insert(0, tr("Trumps: {suit}", suit=tr(SUIT_NAMES[table["trump"]])))
    if bout := table["bout"] or table["last_bout"]:
        label = tr("This bout") if table["bout"] else tr("The bout just ended")
        piles.append((label, [list(filter(None, pair)) for pair in bout]))
    if table["shown"]:
        piles.append((tr("Shown"), [[table["shown"]]]))
    if table["epaulettes"]:
        piles.append((tr("Epaulettes"), [[card] for card in table["epaulettes"]]))
    roles = dict.fromkeys(table["out"], tr("out"))
    if frame.due is not None:
        roles[table["attacker"]] = tr("attacks")
        roles[table["defender"]] = tr("is taking") if table["taking"] else tr("defends")
    return Scene(facts, piles, [roles.get(seat, "") for seat in range(len(frame.hands))])
