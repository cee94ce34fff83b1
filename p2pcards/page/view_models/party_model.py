"""This module builds the view models of bots' levels, places, reactions and awards."""

from collections.abc import Collection

from p2pcards.bots.ladder import LADDER, Level, level_called
from p2pcards.games.contract import Game
from p2pcards.games.places import places_so_far
from p2pcards.page.view_models import party_shapes as shapes
from p2pcards.table import Table
from p2pcards.translator import Translator
from p2pcards.wording import party_words
from p2pcards.wording.party_words import consolation as consolation

FRESH_SECONDS = 4
"""A page that was away for longer is not shown a reaction."""


def ladder(tr: Translator) -> list[shapes.BotLevel]:
    return [_described(level, tr) for level in LADDER]


def bot_level(name: str | None, tr: Translator) -> shapes.BotLevel | None:
    """Describe a level. Another peer may name one that we don't know, which gives None."""
    level = level_called(name)
    return _described(level, tr) if level else None


def suggestion(table: Table, tr: Translator) -> shapes.BotLevel | None:
    level = table.suggested_level
    return _described(level, tr) if level else None


def places(game: Game, losers: Collection[int] | None, tr: Translator) -> list[shapes.Place | None]:
    return [
        shapes.Place(number, tr(party_words.place(number))) if number else None
        for number in places_so_far(game, losers)
    ]


def reaction_choices(tr: Translator) -> list[shapes.ReactionChoice]:
    return [shapes.ReactionChoice(kind, tr(words)) for kind, words in party_words.REACTIONS.items()]


def reactions(table: Table, now: float, tr: Translator) -> list[shapes.Reaction]:
    keys = table.match.charter.keys if table.match else []
    return [
        shapes.Reaction(
            said.kind, tr(party_words.REACTIONS[said.kind]), number, keys.index(said.key)
        )
        for number, at, said, _ in table.reactions_since(0)
        if said.key in keys and now < at + FRESH_SECONDS
    ]


def awards(table: Table | None, tr: Translator) -> shapes.Awards | None:
    if table is None:
        return None
    score = table.results.score
    given = [shapes.Award(*award) for award in party_words.worded_awards(score, tr)]
    return shapes.Awards(tr(party_words.awards_heading(score)), given) if given else None


def _described(level: Level, tr: Translator) -> shapes.BotLevel:
    return shapes.BotLevel(level.name, level.number, tr(level.title), tr(level.about))
