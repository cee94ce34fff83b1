"""This module says what lies on the table in a replay's frame, in a form any screen can draw."""

from p2pcards.cards import Card
from p2pcards.games.boards import Frame, Scene
from p2pcards.games.extras import report_broken
from p2pcards.games.parts import replay_scene
from p2pcards.games.registry import find_game
from p2pcards.text import Text
from p2pcards.text.safety import made_plain
from p2pcards.translator import Translator


def scene(game: str, frame: Frame, tr: Translator) -> Scene:
    """Return the game's own scene, or else one that can show any game."""
    rules = find_game(game)
    try:
        own = replay_scene(rules, frame, tr)
    except Exception as error:
        report_broken(rules, "replay", error)
        own = None
    shown = own or _any_game(frame, tr)
    notes = list(shown.notes)
    for number, team in enumerate(frame.teams, start=1):
        for seat in team:
            notes[seat] = " · ".join(filter(None, [tr("team {n}", n=number), notes[seat]]))
    facts, piles = list(shown.facts), list(shown.piles)
    for pile in frame.piles:
        if pile.cards:
            piles.append((tr("Face down, from {seat}", seat=pile.owner), [[c] for c in pile.cards]))
        else:
            told = Text("Face down, from {seat}: {n} {n|card|cards}", seat=pile.owner, n=pile.size)
            facts.append(tr(told))
    return Scene(facts, piles, notes)


def position(frame: Frame, last: Frame, tr: Translator) -> str:
    move = tr("Move {n} of {all}", n=frame.moves, all=last.moves)
    return f"{tr('Deal {n}', n=frame.deal + 1)} · {move}" if last.deal else move


def _any_game(frame: Frame, tr: Translator) -> Scene:
    facts, piles = [], []
    for name, value in frame.table.items():
        leaves = _leaves(value)
        cards = [leaf for leaf in leaves if isinstance(leaf, Card)]
        if trick := frame.tricks.get(name):
            label = tr("{what} ({seat})", what=tr.word(name), seat=[seat for seat, _ in trick])
            piles.append((label, [[card] for _, card in trick]))
        elif cards:
            piles.append((tr.word(name), [[card] for card in cards]))
        elif leaves:
            facts.append(made_plain(f"{tr.word(name)}: {' '.join(map(tr.value, leaves))}"))
    scores = [tr("score {n}", n=score) for score in frame.scores or ()]
    return Scene(facts, piles, scores or [""] * len(frame.hands))


def _leaves(value: object) -> list[object]:
    if isinstance(value, dict):
        return _leaves(list(value.items()))
    if isinstance(value, list | tuple):
        return [leaf for item in value for leaf in _leaves(item)]
    return [] if value is None else [value]
