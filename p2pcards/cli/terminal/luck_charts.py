"""This module prints a player's luck as text charts."""

from collections.abc import Iterator, Sequence

from p2pcards.audit.luck import Measure, Record, luck
from p2pcards.audit.replay import Replay
from p2pcards.cli.terminal.findings import aligned
from p2pcards.cli.terminal.screen import Screen
from p2pcards.translator import Translator
from p2pcards.wording import luck_words

_GAUGE = 10
_LONGEST_BAR = 24


def tell_match_luck(replay: Replay, screen: Screen) -> None:
    by_seat = [(name, luck(replay.deals, seat)) for seat, name in enumerate(screen.tr.names)]
    opened = [(name, measures) for name, measures in by_seat if measures]
    screen.write()
    screen.say("Luck", style="bold")
    for name, measures in opened:
        _tell_measures(name, measures, screen)
    _tell_caveats([measure for _, measures in opened for measure in measures], screen)


def tell_records(records: Sequence[Record], screen: Screen) -> None:
    for record in records:
        screen.write()
        screen.write(screen.tr.for_game(record.game)(luck_words.record_title(record)), "bold")
        if record.measures:
            _tell_measures("", record.measures, screen)
        for measure in record.measures:
            if measure.scope == "opening":
                screen.write()
                for line in _hand_by_hand(measure, screen.tr):
                    screen.write(f"  {line}")
        if record.left_out:
            screen.say(luck_words.left_out(record))
    screen.write()
    _tell_caveats([measure for record in records for measure in record.measures], screen)


def _tell_caveats(measures: Sequence[Measure], screen: Screen) -> None:
    if not measures:
        screen.say(luck_words.NOTHING_OPENED)
        return
    screen.say(luck_words.PROVES_NOTHING)
    screen.say(luck_words.HOW_COUNTED, style="dim")
    if any(measure.chances is None for measure in measures):
        screen.write(f"* {screen.tr(luck_words.NO_ODDS)}", "dim")


def _tell_measures(title: str, measures: Sequence[Measure], screen: Screen) -> None:
    tr = screen.tr
    rows = [(title, tr("got"), tr("by chance"), tr("as poor or poorer"))]
    for measure in measures:
        label, odds = tr(luck_words.label(measure)), luck_words.odds(measure)
        filled = round((measure.so_poor or 0) * _GAUGE)
        gauge = f"{'█' * filled:░<{_GAUGE}} {tr(odds)}" if odds else "*"
        rows.append((label, str(measure.got), f"{measure.expected:.1f}", gauge))
    for place, line in enumerate(aligned(rows)):
        screen.write(f"  {line}", "" if place else "bold")


def _hand_by_hand(measure: Measure, tr: Translator) -> Iterator[str]:
    bars = measure.hand_by_hand(7)
    scale = _LONGEST_BAR / max(max(bar.seen, bar.expected) for bar in bars)
    yield tr(luck_words.tally_title(measure))
    yield from aligned(
        [
            ("", tr("got"), tr("by chance")),
            *(
                (
                    luck_words.span(bar),
                    f"{'█' * round(bar.seen * scale)} {bar.seen}".lstrip(),
                    f"{'░' * round(bar.expected * scale)} {bar.expected:.1f}".lstrip(),
                )
                for bar in bars
            ),
        ]
    )
