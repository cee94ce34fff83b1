"""This module loads the games' own translations.

A game's file counts only where that game is spoken of, and never for a sentence that the program
translates itself. The built-in games' files count everywhere: their refusals are also told away
from a table, and a plug-in with no file borrows their common words.
"""

import functools
import json

from p2pcards.errors import BadInput
from p2pcards.games.contract import Game
from p2pcards.games.extras import extras_of, folder_of, report_broken
from p2pcards.games.registry import built_in_games, find_game
from p2pcards.text import LANGUAGES, SOURCE_LANGUAGE, catalogue, has_words


def catalogue_for(language: str, game: str | None) -> dict[str, str]:
    """Return every translation that counts where this game, or none, is spoken of."""
    if language == SOURCE_LANGUAGE or language not in LANGUAGES:
        return {}
    try:
        rules = find_game(game) if game else None
    except BadInput:
        rules = None
    return _merged(language, rules)


def read_translations(game: type[Game], language: str) -> dict[str, str]:
    """Read a game's file, raising whatever is wrong with it."""
    declared = extras_of(game).translations
    if not declared:
        return {}
    path = folder_of(game, declared) / f"{language}.json"
    if not path.exists():
        return {}
    translations = json.loads(path.read_text(encoding="utf-8-sig"))
    for english, translated in translations.items():
        if not isinstance(translated, str):
            raise TypeError(f"the translation of {english!r} is not a string")
        translated.encode()  # Half of a surrogate pair could be neither printed nor sent.
    # The program passes ranks like "7", and templates like "{seat}", through the catalogue too.
    return {english: words for english, words in translations.items() if has_words(english)}


@functools.cache
def _merged(language: str, game: type[Game] | None) -> dict[str, str]:
    games = built_in_games()
    if game:
        games.append(game)
    merged: dict[str, str] = {}
    for each in games:
        try:
            merged |= read_translations(each, language)
        except Exception as error:
            report_broken(each, "translations", error)
    return merged | catalogue(language)
