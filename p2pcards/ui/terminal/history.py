"""Past matches and scores, printed."""

from collections.abc import Sequence
from datetime import datetime

from p2pcards.audit.history import PastMatch, Score
from p2pcards.names import visible
from p2pcards.translator import Translator
from p2pcards.ui.report.words import game_title
from p2pcards.ui.terminal.findings import aligned
from p2pcards.ui.terminal.screen import Screen


def tell_matches(matches: Sequence[PastMatch], screen: Screen) -> None:
    for line in aligned([_match_row(match, screen.tr) for match in matches]):
        screen.write(line)


def tell_scores(scores: Sequence[Score], screen: Screen) -> None:
    tr = screen.tr
    titles = (tr("Against"), tr("Won"), tr("Lost"), tr("Drawn"), tr("No result"))
    rows = [[*titles, tr("Key")]]
    for score in scores:
        name = tr("{name} (your bot)", name=score.name) if score.own_bot else score.name
        counts = map(str, (score.won, score.lost, score.level, score.unfinished))
        rows.append([visible(name), *counts, score.key])
    screen.write()
    for place, line in enumerate(aligned(rows)):
        screen.write(line, "" if place else "bold")


def _match_row(match: PastMatch, tr: Translator) -> tuple[str, ...]:
    charter = match.charter
    outcome = {
        "won": tr("you won"),
        "lost": tr("you lost"),
        "drawn": tr("a draw"),
        None: tr("can be resumed") if match.open else "-",
    }[match.outcome]
    if match.got_out:
        outcome = tr("you got out")
    return (
        charter.id.hex()[:8],
        f"{datetime.fromtimestamp(match.started):%Y-%m-%d %H:%M}",
        tr.for_game(charter.game)("{game}", game=game_title(charter.game)),
        tr.word(match.verdict),
        outcome,
        ", ".join(visible(name) for seat, name in enumerate(charter.names) if seat != match.seat),
    )
