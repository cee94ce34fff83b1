"""This module draws luck as small SVG charts."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from p2pcards.audit.luck import Bar, Measure
from p2pcards.report.markup import tag
from p2pcards.translator import Translator
from p2pcards.wording import luck_words

_WIDTH, _TOP, _FLOOR, _HEIGHT = 240, 14, 72, 88
_LABELS = 6


def against_chance(measures: Sequence[Measure], tr: Translator) -> Element:
    """Draw a chart for each measure that has odds, and write a line for each of the others."""
    figures, lines = [], []
    for measure in measures:
        label, mean = luck_words.label(measure), f"{measure.expected:.1f}"
        against = tr("against {mean} by chance", mean=mean)
        if odds := luck_words.odds(measure):
            said = tr("As poor or poorer: {odds}", odds=odds)
            figures.append(
                tag(
                    "figure",
                    tag("figcaption", tr(label)),
                    tag("p.figures", tag("strong", str(measure.got)), f" {against}"),
                    _curve(measure, said),
                    tag("p", said),
                )
            )
        else:
            lines.append(f"{tr(label)}: {measure.got} {against}.")
    rest = tag("p.note", " ".join([*lines, tr(luck_words.NO_ODDS)])) if lines else None
    return tag("div", tag("div.charts", *figures), rest)


def hand_by_hand(measure: Measure, tr: Translator) -> Element:
    """Chart how many hands came to each total, beside how many chance gives."""
    bars = measure.hand_by_hand(_LABELS + 1)
    tallest, shapes = max(max(bar.seen, bar.expected) for bar in bars), []
    for place, bar in enumerate(bars):
        left, count = 2 * place + 0.1, 2 * len(bars)
        shapes += [
            _column("got", left, count, bar.seen / tallest),
            _column("richer", left + 0.8, count, bar.expected / tallest),
            _above(str(bar.seen), left, count, bar.seen / tallest),
        ]
    said = tr("Green bars are your hands. Grey bars are what chance gives.")
    title = tr(luck_words.tally_title(measure))
    return tag("figure", tag("figcaption", title), _chart(shapes, bars, said), tag("p", said))


def _curve(measure: Measure, description: str) -> Element:
    """Chart every total that chance might have given, with the real one marked."""
    bars = measure.curve(24)
    tallest, shapes = max(bar.expected for bar in bars), []
    for place, bar in enumerate(bars):
        kind = "got" if bar.seen else "poorer" if bar.high < measure.got else "richer"
        shapes.append(_column(kind, place, len(bars), bar.expected / tallest))
        if bar.seen:
            shapes.append(_above("▼", place, len(bars), bar.expected / tallest))
    return _chart(shapes, bars, description)


def _above(text: str, place: float, count: int, share: float) -> Element:
    height = share * (_FLOOR - _TOP)
    return tag("text.pointer", text, x=_middle(place, count), y=f"{_FLOOR - height - 3:.1f}")


def _middle(place: float, count: int) -> str:
    return f"{(place + 0.5) * _WIDTH / count:.1f}"


def _column(kind: str, place: float, count: int, share: float) -> Element:
    room, height = _WIDTH / count, share * (_FLOOR - _TOP)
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
