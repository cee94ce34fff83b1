"""This module renders a club's standings as one page, with ratings over time."""

from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from p2pcards.club.league import FIRST_RATING, League, Row
from p2pcards.names import visible
from p2pcards.report.markup import Child, document, tag
from p2pcards.report.sections import section
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.wording import league_words
from p2pcards.wording.dates import moment

_MOST_LINES = 8
_WIDTH, _HEIGHT, _LEFT, _FLOOR, _TOP = 480, 224, 48, 200, 8
_LEAST_RANGE = 50


def render_league(league: League, language: str, scope: Sequence[str] = ()) -> str:
    """`scope` says which matches were asked for."""
    tr = Translator(language)
    if not league.rows:
        return render_notice(league_words.NOTHING, language)
    said = " ".join([*scope, *map(tr, league_words.summary(league))])
    body: list[Child] = [
        tag("header", tag("h1", tr("Standings")), tag("p", said)),
        tag("section", league_table(league, tr, _name_of)),
        ratings_section(league, tr),
        tag("footer", tag("p", tr(league_words.HOW_RATED))),
    ]
    return document(tr("Standings"), language, body)


def render_notice(notice: Text, language: str) -> str:
    tr = Translator(language)
    header = tag("header", tag("h1", tr("Standings")), tag("p", tr(notice)))
    return document(tr("Standings"), language, [header])


def ratings_section(league: League, tr: Translator) -> Element | None:
    rated = [row for row in league.rows if row.over_time][:_MOST_LINES]
    if not rated:
        return None
    return section(tr("Ratings over time"), rating_chart(rated, tr), _legend(rated))


def league_table(league: League, tr: Translator, name_of: Callable[[Row], Element]) -> Element:
    """Build the table. The key and the notes go under the name, so that it fits a phone."""
    *columns, _, _ = league_words.headings(tr)
    lines = []
    for place, row in league.placed:
        number, _, *counts, key, marks = league_words.cells(place, row, tr)
        mark = tag("span.culprit" if row.tally.cheats else "span.mark", marks) if marks else None
        who = tag("td", name_of(row), tag("code", key[:17], title=key), mark)
        lines.append(tag("tr", tag("td", number), who, *(tag("td", each) for each in counts)))
    head = tag("thead", tag("tr", *(tag("th", title, scope="col") for title in columns)))
    return tag("table.league", head, tag("tbody", *lines))


def _name_of(row: Row) -> Element:
    return tag("bdi.name", visible(row.tally.name))


def rating_chart(rows: Sequence[Row], tr: Translator) -> Element:
    """Chart ratings with matches evenly spaced. By date, an evening would be one upright line."""
    times = sorted({when for row in rows for when, _ in row.over_time})
    turn_of = {when: turn for turn, when in enumerate(times, start=1)}
    ratings = [FIRST_RATING, *(rating for row in rows for _, rating in row.over_time)]
    last, low = len(times), min(ratings)
    high = max(*ratings, low + _LEAST_RANGE)

    def x(turn: int) -> str:
        return f"{_LEFT + turn / last * (_WIDTH - _LEFT - 6):.1f}"

    def y(rating: int) -> str:
        return f"{_FLOOR - (rating - low) / (high - low) * (_FLOOR - _TOP):.1f}"

    shapes = []
    for rating in (low, (low + high) // 2, high):
        shapes.append(tag("line.level", x1=_LEFT, x2=_WIDTH, y1=y(rating), y2=y(rating)))
        shapes.append(tag("text.end", str(rating), x=_LEFT - 4, y=y(rating), dy=3))
    shapes.append(tag("text.start", moment(times[0]), x=_LEFT, y=_HEIGHT - 3))
    shapes.append(tag("text.end", moment(times[-1]), x=_WIDTH, y=_HEIGHT - 3))
    for place, row in enumerate(rows):
        rated = [(turn_of[when], rating) for when, rating in row.over_time]
        steps = [(rated[0][0] - 1, FIRST_RATING), *rated, (last, row.rating)]
        points = " ".join(f"{x(turn)},{y(rating)}" for turn, rating in steps)
        end = tag("circle", cx=x(last), cy=y(row.rating), r=3)
        title = tag("title", visible(row.tally.name))
        shapes.append(tag(f"g.line{place}", title, tag("polyline", points=points), end))
    box, label = f"0 0 {_WIDTH} {_HEIGHT}", tr("Ratings over time")
    return tag("svg.chart.ratings", *shapes, viewBox=box, role="img", aria_label=label)


def _legend(rows: Sequence[Row]) -> Element:
    names = (tag("bdi", visible(row.tally.name), f" {row.rating}") for row in rows)
    return tag("ul.legend", *(tag(f"li.line{place}", name) for place, name in enumerate(names)))
