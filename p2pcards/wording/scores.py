"""This module words past matches, and splits the score with each key by game and by bot level."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from p2pcards import wire
from p2pcards.audit.head_to_head import HeadToHead
from p2pcards.audit.history import PastMatch
from p2pcards.bots.ladder import level_called, level_name
from p2pcards.match.standing_words import claim_in_words
from p2pcards.table import MatchSetup
from p2pcards.text import Text
from p2pcards.translator import Translator
from p2pcards.wording import phrases
from p2pcards.wording.seat_names import shown_names

_LEVEL_WORDS = {
    "easy": Text("easy"),
    "normal": Text("normal"),
    "hard": Text("hard"),
    "expert": Text("expert"),
}
"""The other levels have no word but their animal's."""


class ScoreRow(NamedTuple):
    """A `ScoreRow` is the score against one key, or with it, in one game and at one bot level."""

    game: str
    level: str | None
    score: HeadToHead
    is_partner: bool = False

    def opponent(self, tr: Translator) -> str:
        [name] = shown_names([self.score.name], tr)
        name = _with_level(name, self.level, tr)
        return tr("{player}, as your partner", player=name) if self.is_partner else name


def standings(scores: Sequence[HeadToHead]) -> list[ScoreRow]:
    """Return rows sorted by game, and within it the most played first, and partners last."""
    rows = [
        ScoreRow(game, level, part, is_partner=record is not score)
        for score in scores
        for record in filter(None, (score, score.as_partner))
        for (game, level), part in record.split(_game_and_level).items()
    ]
    return sorted(rows, key=lambda row: (row.game, row.is_partner, -row.score.played))


def players(match: PastMatch, tr: Translator) -> list[str]:
    """Name the players by seat. The home's own bots have their levels."""
    names = shown_names(match.charter.names, tr)
    return [_with_level(name, _level(match, seat), tr) for seat, name in enumerate(names)]


def line_up(match: PastMatch, tr: Translator) -> str | None:
    """Name the `players` by team, if the match had teams."""
    if not match.teams:
        return None
    return replace(tr, names=players(match, tr))(phrases.line_up(match.teams))


def forfeit(match: PastMatch, tr: Translator) -> str | None:
    """Describe a match's forfeit, if it had one, as its claimants' word."""
    named = replace(tr, names=shown_names(match.charter.names, tr))
    return match.forfeit and named(claim_in_words(match.forfeit))


def _with_level(name: str, level: str | None, tr: Translator) -> str:
    if found := level_called(level):
        return f"{name} ({tr(_LEVEL_WORDS.get(found.name, found.title)).lower()})"
    return name


def _game_and_level(match: PastMatch, seat: int) -> tuple[str, str | None]:
    return match.charter.game, _level(match, seat)


def _level(match: PastMatch, seat: int) -> str | None:
    """Return a seat's bot level, which we know only for a built-in bot that this home seated."""
    try:
        setup = MatchSetup.decode(match.charter, match.setup)
    except wire.Malformed:
        return None
    bots = {own.seat: own.bot for own in setup.own_seats if own.sibling}
    return level_name(bots.get(seat))
