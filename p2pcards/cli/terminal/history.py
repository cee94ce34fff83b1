"""This module prints past matches, evenings and scores as aligned tables."""

from collections.abc import Sequence
from datetime import datetime

from p2pcards.audit.head_to_head import HeadToHead
from p2pcards.audit.history import PastMatch
from p2pcards.cli.terminal.evening import tell_score
from p2pcards.cli.terminal.findings import aligned
from p2pcards.cli.terminal.screen import Screen
from p2pcards.table import SavedEvening
from p2pcards.translator import Translator
from p2pcards.wording import rule_words
from p2pcards.wording.scores import line_up, players, standings
from p2pcards.wording.seat_names import shown_names


def tell_matches(matches: Sequence[PastMatch], screen: Screen) -> None:
    for line in aligned([_match_row(match, screen.tr) for match in matches]):
        screen.write(line)


def tell_evenings(evenings: Sequence[tuple[SavedEvening, float]], screen: Screen) -> None:
    for evening, started in evenings:
        screen.write()
        heading = screen.tr("Evening of {date}", date=f"{datetime.fromtimestamp(started):%Y-%m-%d}")
        tell_score(evening.score, evening.game, screen, heading)


def tell_scores(scores: Sequence[HeadToHead], screen: Screen) -> None:
    tr = screen.tr
    titles = (tr("Game"), tr("Against"), tr("Won"), tr("Lost"), tr("Drawn"), tr("No result"))
    rows = [[*titles, tr("Key")]]
    for standing in standings(scores):
        score, name = standing.score, standing.opponent(tr)
        if score.own_bot and standing.level is None:
            name = tr("{name} (your bot)", name=name)
        counts = map(str, (score.won, score.lost, score.drawn, score.unfinished))
        rows.append([rule_words.title(standing.game, tr), name, *counts, score.key])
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
    names = shown_names(charter.names, tr)
    if match.forfeit:
        absent = ", ".join(names[seat] for seat in match.forfeit.seats)
        outcome = tr("forfeit claimed: {names}", names=absent)
    rules = rule_words.house_rules(charter.game, charter.options, names, tr)
    others = [name for seat, name in enumerate(players(match, tr)) if seat != match.seat]
    return (
        charter.id.hex()[:8],
        f"{datetime.fromtimestamp(match.started):%Y-%m-%d %H:%M}",
        rule_words.title(charter.game, tr),
        tr.word(match.verdict),
        outcome,
        line_up(match, tr) or ", ".join(others),
        ", ".join(rules),
    )
