"""What lies on the table in a frame of a replay, in a form that any screen can draw."""

from collections.abc import Sequence
from typing import NamedTuple

from p2pcards.audit.replay import Frame
from p2pcards.cards import Card
from p2pcards.games.daupun_scoring import VALUES
from p2pcards.text.safety import made_plain
from p2pcards.voice import Voice


class Pile(NamedTuple):
    label: str
    stacks: Sequence[Sequence[Card]]
    """The cards of a stack lie on each other."""


class Scene(NamedTuple):
    facts: Sequence[str]
    piles: Sequence[Pile]
    notes: Sequence[str]
    """By seat."""


def scene(game: str, frame: Frame, voice: Voice) -> Scene:
    return {"durak": _durak, "daupun": _daupun}.get(game, _any_game)(frame, voice)


def position(frame: Frame, last: Frame, voice: Voice) -> str:
    move = voice("Move {n} of {all}", n=frame.moves, all=last.moves)
    return f"{voice('Deal {n}', n=frame.deal + 1)} · {move}" if last.deal else move


def _durak(frame: Frame, voice: Voice) -> Scene:
    table = frame.table
    facts = [
        voice("Stock: {n}", n=table["stock"]),
        voice("Discarded: {n}", n=len(table["discarded"])),
    ]
    piles = [Pile(voice("Trump card"), [[table["trump_card"]]])] if table["trump_card"] else []
    if bout := table["bout"] or table["last_bout"]:
        label = voice("This bout") if table["bout"] else voice("The bout just ended")
        piles.append(Pile(label, [list(filter(None, pair)) for pair in bout]))
    roles = dict.fromkeys(table["out"], voice("out"))
    if frame.due is not None:
        roles[table["attacker"]] = voice("attacks")
        roles[table["defender"]] = voice("is taking") if table["taking"] else voice("defends")
    return Scene(facts, piles, [roles.get(seat, "") for seat in range(len(frame.hands))])


def _daupun(frame: Frame, voice: Voice) -> Scene:
    table = frame.table
    facts = [voice("Stake: {n}", n=table["stake"]), voice("Goal: {n}", n=table["goal"])]
    if table["offer"]:
        facts.append(voice("On offer: {n}", n=table["offer"]))
    if table["phase"] == "discard":
        piles = [
            Pile(voice("Reserve of {seat}", seat=seat), [[card] for card in reserve])
            for seat, reserve in enumerate(table["reserves"])
        ]
    else:
        tricks = [trick["cards"] for trick in table["tricks"]]
        piles = [
            Pile(voice("Tricks, with the card of {seat} on the left", seat=0), tricks),
            Pile(voice("Led"), [[table["led"]]] if table["led"] else []),
        ]
    notes = []
    for seat, (cards, unknown) in enumerate(frame.hands):
        parts = [voice("{n} {n|stone|stones}", n=frame.scores[seat] if frame.scores else 0)]
        if table["phase"] == "discard" and not unknown:
            parts.append(voice("field worth {n}", n=sum(VALUES[card] for card in cards)))
        if table["phase"] == "discard" and table["stayed"][seat]:
            parts.append(voice("has stayed"))
        notes.append(", ".join(parts))
    return Scene(facts, [pile for pile in piles if pile.stacks], notes)


def _any_game(frame: Frame, voice: Voice) -> Scene:
    facts, piles = [], []
    for name, value in frame.table.items():
        leaves = _leaves(value)
        cards = [leaf for leaf in leaves if isinstance(leaf, Card)]
        if cards:
            piles.append(Pile(name, [[card] for card in cards]))
        elif leaves:
            facts.append(made_plain(f"{name}: {' '.join(map(str, leaves))}"))
    scores = [voice("score {n}", n=score) for score in frame.scores or ()]
    return Scene(facts, piles, scores or [""] * len(frame.hands))


def _leaves(value: object) -> list[object]:
    if isinstance(value, dict):
        return _leaves(list(value.items()))
    if isinstance(value, list | tuple):
        return [leaf for item in value for leaf in _leaves(item)]
    return [] if value is None else [value]
