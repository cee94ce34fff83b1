"""This module builds the page's list of past matches, evenings and scores."""

from p2pcards.archive import shapes
from p2pcards.audit.head_to_head import head_to_head
from p2pcards.audit.history import PastMatch, past_matches
from p2pcards.errors import BadInput
from p2pcards.match.charter import TableCharter
from p2pcards.page.view_models import evening_model
from p2pcards.persistence.storage import past_evenings, results_at
from p2pcards.store.home import Home
from p2pcards.translator import Translator
from p2pcards.wording import rule_words
from p2pcards.wording.scores import ScoreRow, forfeit, line_up, players, standings
from p2pcards.wording.seat_names import shown_names

_MOST_MATCHES = 200
_MOST_EVENINGS = 20


def history(home: Home, tr: Translator) -> shapes.Past:
    matches = past_matches(home)
    return shapes.Past(
        language=tr.language,
        matches=[_match(match, home, tr) for match in matches[:_MOST_MATCHES]],
        evenings=[
            shapes.PastEvening(
                started=started, score=evening_model.score(evening.score, evening.game, tr)
            )
            for evening, started in past_evenings(home)[:_MOST_EVENINGS]
        ],
        standings=[_standing(row, tr) for row in standings(head_to_head(home, matches))],
    )


def _match(match: PastMatch, home: Home, tr: Translator) -> shapes.PastMatch:
    charter = match.charter
    names = shown_names(charter.names, tr)
    return shapes.PastMatch(
        match=charter.id.hex(),
        title=rule_words.title(charter.game, tr),
        rules=rule_words.house_rules(charter.game, charter.options, names, tr),
        started=match.started,
        seats=players(match, tr),
        line_up=line_up(match, tr),
        verdict=match.verdict,
        outcome=match.outcome,
        forfeit=forfeit(match, tr),
        is_claim=bool(match.forfeit and not match.forfeit.is_majority),
        is_void=_is_void(match, home),
        got_out=match.got_out,
        can_be_reviewed=match.has_ended and match.seat is not None,
        has_scores=_has_scores(match),
    )


def _is_void(match: PastMatch, home: Home) -> bool:
    """Say whether a match is void: only such a match has a result and no outcome."""
    charter = match.charter
    if match.losers is not None or match.forfeit or not isinstance(charter, TableCharter):
        return False
    results = results_at(home, charter.table)
    return any(each.match == charter.id and not each.played.has_an_outcome for each in results)


def _has_scores(match: PastMatch) -> bool:
    try:
        return match.charter.new_game().scores is not None
    except BadInput:  # Its game is no longer installed.
        return False


def _standing(row: ScoreRow, tr: Translator) -> shapes.Standing:
    score = row.score
    return shapes.Standing(
        title=rule_words.title(row.game, tr),
        name=row.opponent(tr),
        key=score.key,
        counts=[score.won, score.lost, score.drawn],
    )
