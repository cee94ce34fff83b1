"""Luck as small SVG charts."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from p2pcards.audit.luck import Bar, Measure
from p2pcards.ui.report import luck_words
from p2pcards.ui.report.markup import tag
from p2pcards.voice import Voice

_WIDTH, _TOP, _FLOOR, _HEIGHT = 240, 14, 72, 88
_LABELS = 6


def against_chance(measure: Measure, voice: Voice) -> Element:
    """Every total that chance might have given, with the real one marked."""
    odds, bars = luck_words.odds(measure), measure.curve(24)
    said = voice("So little or less: {odds}", odds=odds) if odds else voice(luck_words.NO_ODDS)
    shapes = []
    for place, bar in enumerate(bars):
        kind = "got" if bar.seen else "poorer" if bar.high < measure.got else "richer"
        shapes.append(_column(kind, place, len(bars), bar.expected / _tallest(bars, seen=False)))
        if bar.seen:
            shapes.append(tag("text.pointer", "▼", x=_middle(place, len(bars)), y=_TOP - 4))
    return tag(
        "figure",
        tag("figcaption", voice(luck_words.label(measure))),
        tag(
            "p.figures",
            tag("strong", str(measure.got)),
            " " + voice("against {mean} by chance", mean=f"{measure.expected:.1f}"),
        ),
        _chart(shapes, bars, said) if bars else None,
        tag("p.odds", said),
    )


def hand_by_hand(measure: Measure, voice: Voice) -> Element:
    """How many hands came to each total, beside how many chance gives."""
    bars = measure.hand_by_hand(_LABELS + 1)
    tallest, shapes = _tallest(bars, seen=True), []
    for place, bar in enumerate(bars):
        shapes.append(_column("got", 2 * place + 0.15, 2 * len(bars), bar.seen / tallest))
        shapes.append(_column("richer", 2 * place + 0.85, 2 * len(bars), bar.expected / tallest))
        shapes.append(tag("text", str(bar.seen), x=_middle(place, len(bars)), y=_TOP - 4))
    said = voice("Dark bars and their numbers are your hands. Pale bars are what chance gives.")
    return tag(
        "figure",
        tag("figcaption", voice(luck_words.tally_title(measure))),
        _chart(shapes, bars, said),
        tag("p.odds", said),
    )


def _tallest(bars: Sequence[Bar], seen: bool) -> float:
    return max(max(bar.expected, bar.seen * seen) for bar in bars)


def _middle(place: float, count: int) -> str:
    return f"{(place + 0.5) * _WIDTH / count:.1f}"


def _column(kind: str, place: float, count: int, share: float) -> Element:
    room, height = _WIDTH / count, max(1, share * (_FLOOR - _TOP))
    box = {"x": (place + 0.1) * room, "y": _FLOOR - height, "width": 0.8 * room, "height": height}
    return tag(f"rect.{kind}", **{side: f"{length:.1f}" for side, length in box.items()})


def _chart(shapes: Sequence[Element], bars: Sequence[Bar], description: str) -> Element:
    every = 1 if len(bars) <= _LABELS + 2 else -(-len(bars) // _LABELS)
    labels = [
        tag(
            "text",
            luck_words.span(bar) if every == 1 else str(bar.low),
            x=_middle(place, len(bars)),
            y=_HEIGHT - 3,
        )
        for place, bar in enumerate(bars)
        if place % every == every // 2
    ]
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    return tag("svg.chart", *shapes, *labels, viewBox=box, role="img", aria_label=description)
