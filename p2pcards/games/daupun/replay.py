"""A frame of a replay of Daupun."""

from p2pcards.games.boards import Frame, Scene, Words
from p2pcards.games.daupun.scoring import VALUES


def scene(frame: Frame, tr: Words) -> Scene:
    table = frame.table
    facts = [tr("Stake: {n}", n=table["stake"]), tr("Goal: {n}", n=table["goal"])]
    if table["offer"]:
        facts.append(tr("On offer: {n}", n=table["offer"]))
    if table["phase"] == "discard":
        piles = [
            (tr("Reserve of {seat}", seat=seat), [[card] for card in reserve])
            for seat, reserve in enumerate(table["reserves"])
        ]
    else:
        tricks = [trick["cards"] for trick in table["tricks"]]
        piles = [
            (tr("Tricks, with the card of {seat} on the left", seat=0), tricks),
            (tr("Led"), [[table["led"]]] if table["led"] else []),
        ]
    notes = []
    for seat, (cards, unknown) in enumerate(frame.hands):
        parts = [tr("{n} {n|stone|stones}", n=frame.scores[seat] if frame.scores else 0)]
        if table["phase"] == "discard" and not unknown:
            parts.append(tr("field worth {n}", n=sum(VALUES[card] for card in cards)))
        if table["phase"] == "discard" and table["stayed"][seat]:
            parts.append(tr("has stayed"))
        notes.append(", ".join(parts))
    return Scene(facts, [(label, stacks) for label, stacks in piles if stacks], notes)
