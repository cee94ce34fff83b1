"""This module draws a frame of a replay of Daupun."""

from collections.abc import Iterator, Mapping
from typing import Any

from p2pcards.games.boards import Frame, Pile, Scene, Words
from p2pcards.games.daupun.scoring import FIELD, VALUES


def scene(frame: Frame, tr: Words) -> Scene:
    table = frame.table
    facts = [tr("Stake: {n}", n=table["stake"]), tr("Goal: {n}", n=table["goal"])]
    if table["offer"]:
        facts.append(tr("On offer: {n}", n=table["offer"]))
    piles: list[Pile]
    if table["phase"] == "discard":
        piles = [
            (tr("Reserve of {seat}", seat=seat), [[card] for card in reserve])
            for seat, reserve in enumerate(table["reserves"])
        ]
    else:
        piles = [*_tricks(table, tr), (tr("Led"), [[table["led"]]] if table["led"] else [])]
        if table["tricks"]:
            facts.append(tr("In each trick, the card of {seat} is on the left", seat=0))
    notes = []
    for seat, (cards, unknown) in enumerate(frame.hands):
        parts = [tr("{n} {n|stone|stones}", n=frame.scores[seat] if frame.scores else 0)]
        if table["phase"] == "discard" and not unknown:
            parts.append(tr("field worth {n}", n=sum(VALUES[card] for card in cards)))
        if table["phase"] == "discard" and table["stayed"][seat]:
            parts.append(tr("has stayed"))
        notes.append(", ".join(parts))
    return Scene(facts, [(label, stacks) for label, stacks in piles if stacks], notes)


def _tricks(table: Mapping[str, Any], tr: Words) -> Iterator[Pile]:
    tricks = table["tricks"]
    if len(tricks) == FIELD:  # The round is scored, so it is known which were annulled.
        tricks = table["last_round"]["tricks"]
    for number, trick in enumerate(tricks, start=1):
        values = {"n": number, "weight": trick["weight"]}
        if trick["winner"] is None:
            label = tr("{n}. A tie", **values)
        elif trick["annulled"]:
            label = tr("{n}. {seat}, weight {weight}, annulled", seat=trick["winner"], **values)
        else:
            label = tr("{n}. {seat}, weight {weight}", seat=trick["winner"], **values)
        yield label, [trick["cards"]]
