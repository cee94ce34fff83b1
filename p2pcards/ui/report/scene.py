"""What lies on the table in a frame of a replay, in a form that any screen can draw."""

from collections.abc import Sequence
from typing import NamedTuple

from p2pcards.audit.replay import Frame
from p2pcards.cards import Card
from p2pcards.games.daupun_scoring import VALUES
from p2pcards.text.safety import made_plain
from p2pcards.translator import Translator


class Pile(NamedTuple):
    label: str
    stacks: Sequence[Sequence[Card]]
    """The cards of a stack lie on each other."""


class Scene(NamedTuple):
    facts: Sequence[str]
    piles: Sequence[Pile]
    notes: Sequence[str]
    """By seat."""


def scene(game: str, frame: Frame, tr: Translator) -> Scene:
    return {"durak": _durak, "daupun": _daupun}.get(game, _any_game)(frame, tr)


def position(frame: Frame, last: Frame, tr: Translator) -> str:
    move = tr("Move {n} of {all}", n=frame.moves, all=last.moves)
    return f"{tr('Deal {n}', n=frame.deal + 1)} · {move}" if last.deal else move


def _durak(frame: Frame, tr: Translator) -> Scene:
    table = frame.table
    facts = [
        tr("Stock: {n}", n=table["stock"]),
        tr("Discarded: {n}", n=len(table["discarded"])),
    ]
    piles = [Pile(tr("Trump card"), [[table["trump_card"]]])] if table["trump_card"] else []
    if bout := table["bout"] or table["last_bout"]:
        label = tr("This bout") if table["bout"] else tr("The bout just ended")
        piles.append(Pile(label, [list(filter(None, pair)) for pair in bout]))
    roles = dict.fromkeys(table["out"], tr("out"))
    if frame.due is not None:
        roles[table["attacker"]] = tr("attacks")
        roles[table["defender"]] = tr("is taking") if table["taking"] else tr("defends")
    return Scene(facts, piles, [roles.get(seat, "") for seat in range(len(frame.hands))])


def _daupun(frame: Frame, tr: Translator) -> Scene:
    table = frame.table
    facts = [tr("Stake: {n}", n=table["stake"]), tr("Goal: {n}", n=table["goal"])]
    if table["offer"]:
        facts.append(tr("On offer: {n}", n=table["offer"]))
    if table["phase"] == "discard":
        piles = [
            Pile(tr("Reserve of {seat}", seat=seat), [[card] for card in reserve])
            for seat, reserve in enumerate(table["reserves"])
        ]
    else:
        tricks = [trick["cards"] for trick in table["tricks"]]
        piles = [
            Pile(tr("Tricks, with the card of {seat} on the left", seat=0), tricks),
            Pile(tr("Led"), [[table["led"]]] if table["led"] else []),
        ]
    notes = []
    for seat, (cards, unknown) in enumerate(frame.hands):
        parts = [tr("{n} {n|stone|stones}", n=frame.scores[seat] if frame.scores else 0)]
        if table["phase"] == "discard" and not unknown:
            parts.append(tr("field worth {n}", n=sum(VALUES[card] for card in cards)))
        if table["phase"] == "discard" and table["stayed"][seat]:
            parts.append(tr("has stayed"))
        notes.append(", ".join(parts))
    return Scene(facts, [pile for pile in piles if pile.stacks], notes)


def _any_game(frame: Frame, tr: Translator) -> Scene:
    facts, piles = [], []
    for name, value in frame.table.items():
        leaves = _leaves(value)
        cards = [leaf for leaf in leaves if isinstance(leaf, Card)]
        if cards:
            piles.append(Pile(name, [[card] for card in cards]))
        elif leaves:
            facts.append(made_plain(f"{name}: {' '.join(map(str, leaves))}"))
    scores = [tr("score {n}", n=score) for score in frame.scores or ()]
    return Scene(facts, piles, scores or [""] * len(frame.hands))


def _leaves(value: object) -> list[object]:
    if isinstance(value, dict):
        return _leaves(list(value.items()))
    if isinstance(value, list | tuple):
        return [leaf for item in value for leaf in _leaves(item)]
    return [] if value is None else [value]
