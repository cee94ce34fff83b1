"""This module puts a game's rules into words, as they hold under a table's options."""

from p2pcards.games.boards import Words
from p2pcards.games.contract import Game
from p2pcards.games.extras import extras_of, function_of, report_broken
from p2pcards.games.options import Options, settle, with_table_options


def rules_in_words(game: type[Game], options: Options, tr: Words) -> list[str]:
    """Return the game's own rulebook, or else its summary. Bad options raise `BadInput`."""
    settled = settle(with_table_options(game.house_rules), options)
    try:
        paragraphs = read_rulebook(game, settled, tr)
    except Exception as error:
        report_broken(game, "rulebook", error)
        paragraphs = []
    return paragraphs or [tr(paragraph) for paragraph in game.summary]


def read_rulebook(game: type[Game], settled: Options, tr: Words) -> list[str]:
    """Return the game's own paragraphs, if it has any. Raise whatever is wrong with them."""
    reference = extras_of(game).rulebook
    if not reference:
        return []
    given = function_of(game, reference)(dict(settled), tr)
    paragraphs = list(given)
    if isinstance(given, str) or not all(isinstance(each, str) for each in paragraphs):
        raise TypeError("expected a list of strings")
    return paragraphs
