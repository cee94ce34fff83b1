"""This module shows a replay in the terminal, and writes a match's moves as text."""

import re
from collections.abc import Iterator, Sequence

import typer

from p2pcards.audit.replay import Replay
from p2pcards.cli.terminal.findings import aligned
from p2pcards.cli.terminal.screen import Screen
from p2pcards.games.boards import Frame
from p2pcards.report.scene import position, scene
from p2pcards.translator import Translator

_FAR = 10**9
# Arrows, Home and End come as escape sequences, and on Windows after the byte E0 or 0.
_STEPS = {
    key: step
    for step, keys in {
        1: (" ", "\r", "\n", "n", "\x1b[C", "\x1bOC", "\xe0M", "\0M"),
        -1: ("b", "\x7f", "\b", "\x1b[D", "\x1bOD", "\xe0K", "\0K"),
        10: ("\x1b[B", "\x1bOB", "\xe0P", "\0P"),
        -10: ("\x1b[A", "\x1bOA", "\xe0H", "\0H"),
        _FAR: ("e", "\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O", "\0O"),
        -_FAR: ("s", "\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G", "\0G"),
    }.items()
    for key in keys
}
_QUIT = ("q", "Q", "й", "\x1b")
_KEY = re.compile(r"\x1b[\[O][\d;]*.|[\xe0\0].|.", re.DOTALL)


def print_all(game: str, replay: Replay, screen: Screen) -> None:
    for frame in replay.frames:
        _show(game, frame, replay, screen)


def step_through(game: str, replay: Replay, screen: Screen) -> None:
    """Step by key. Each frame is printed below the last, so that earlier ones stay in sight."""
    place, last = 0, len(replay.frames) - 1
    screen.say(
        "Keys: → or space forward, ← or b back, ↓ ↑ by ten, s start, e end, q quit.", style="cyan"
    )
    _show(game, replay.frames[0], replay, screen)
    for step in _steps():
        if place == last and step == 1:
            return
        if place != (place := max(0, min(last, place + step))):
            _show(game, replay.frames[place], replay, screen)
            if place == last:
                screen.say("That is the end. Step back, or press q.", style="cyan")


def moves_as_text(replay: Replay, tr: Translator) -> Iterator[str]:
    """Yield each deal's hands, and the numbered moves with what followed from them."""
    starts = {deal.first_frame for deal in replay.deals}
    for place, frame in enumerate(replay.frames):
        if place in starts:
            yield ""
        for event in frame.events:
            number = f"{frame.moves}." if event.move else ""
            yield f"{number:>5} {tr(event.text)}"
        if place in starts:
            yield from (f"      {line}" for line in _hands(frame, [""] * len(frame.hands), tr))


def _steps() -> Iterator[int]:
    try:
        while pressed := typer.getchar():  # Quick keys arrive together.
            for key in _KEY.findall(pressed):
                if key in _QUIT:
                    return
                yield _STEPS.get(key, 0)
    except EOFError:
        return


def _show(game: str, frame: Frame, replay: Replay, screen: Screen) -> None:
    tr = screen.tr
    facts, piles, notes = scene(game, frame, tr)
    screen.write()
    screen.write("  ·  ".join([position(frame, replay.frames[-1], tr), *facts]), "dim")
    for event in frame.events:
        screen.say(event.text, style="bold" if event.move else "")
    for label, stacks in piles:
        screen.write(f"  {label}: " + "  ".join("/".join(map(tr.card, s)) for s in stacks))
    for seat, line in enumerate(_hands(frame, notes, tr)):
        screen.write(f"{'→' if seat == frame.due else ' '} {line}")


def _hands(frame: Frame, notes: Sequence[str], tr: Translator) -> list[str]:
    return aligned(
        [
            (name, " ".join([*map(tr.card, cards), *["??"] * unknown]) or "-", note)
            for name, (cards, unknown), note in zip(tr.names, frame.hands, notes, strict=True)
        ]
    )
