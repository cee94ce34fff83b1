"""Every sentence that the product can say has its Russian, with the same values in it."""

import ast
import json
import re

import babel
import pytest

from p2pcards.games.forms import as_typed
from p2pcards.games.lessons import read_lessons, sentences_of
from p2pcards.games.options import with_table_options
from p2pcards.games.registry import built_in_games, find_game
from p2pcards.games.translations import read_translations
from p2pcards.server.phones import runtime
from p2pcards.text import Text, catalogue, has_words
from p2pcards.translator import Translator
from tests import plugins
from tests.support import ROOT

PACKAGE = ROOT / "p2pcards"
GAMES = {game.name: PACKAGE / "games" / game.name for game in built_in_games()}
SPEAKERS = {"Text", "say", "tell", "tr", "P2PCardsError", "BadInput", "IllegalMove"}
SPEAKERS |= {
    "Unreadable",
    "StoreError",
    "OutOfPatience",
    "HostUnreachable",
    "SigningTwice",
    "BotFault",
}
ADVICE = {"in_terminal", "in_page", "on_phone"}


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) | literals(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) and isinstance(node.value, str) else set()


def templates_in(path):
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".js":
        return set(map(json.loads, re.findall(r'\bt\(\s*("(?:[^"\\]|\\.)*")', source)))
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    spoken = [c for c in calls if getattr(c.func, "id", getattr(c.func, "attr", "")) in SPEAKERS]
    said = [call.args[0] for call in spoken if call.args]
    said += [given.value for call in calls for given in call.keywords if given.arg in ADVICE]
    return {template for node in said for template in literals(node)}


def templates_of(game):
    options = with_table_options(game.house_rules)
    yield from (game.title, *game.summary, *game.forms.values(), *game.presets)
    yield from map(as_typed, game.forms)
    yield from (game.extras.blurb, game.extras.result, game.extras.loss, *game.extras.consolations)
    yield from game.extras.about_presets.values()
    yield from (sentence for lesson in read_lessons(game) for sentence in sentences_of(lesson))
    yield from (form.split()[0] for form in game.forms)
    yield from (word for option in options for word in (option.name, option.about))


def templates_under(folder, but=()):
    sources = [*folder.rglob("*.py"), *folder.rglob("*.js")]
    sources = [path for path in sources if not set(path.parents) & set(but)]
    return {template for path in sources for template in templates_in(path)}


def missing(templates, own=()):
    return sorted(set(filter(has_words, templates)) - catalogue("ru").keys() - set(own))


def test_every_sentence_is_translated():
    templates = templates_under(PACKAGE, but=[*GAMES.values(), runtime.FOLDER])
    assert len(templates) > 300
    assert missing(templates) == []


@pytest.mark.parametrize("name", [*GAMES, "misere", "hearts", "eights"])
def test_each_game_translates_its_own_sentences(name, tmp_path):
    folders = GAMES | {"misere": plugins.install(tmp_path)}
    folders |= {each: plugins.install_example(tmp_path, each) for each in ("hearts", "eights")}
    with plugins.found_in(tmp_path):
        game = find_game(name)
        own = read_translations(game, "ru")
    assert missing([*templates_of(game), *templates_under(folders[name])], own) == []
    assert own.keys() & catalogue("ru").keys() == set()


def test_translations_keep_their_values():
    def values(template):
        return set(re.findall(r"\{(\w+)[|}]", template))

    everything = Translator("ru").catalogue
    assert [key for key, russian in everything.items() if values(key) != values(russian)] == []


def test_the_catalogue_is_sorted_and_no_sentence_has_two_translations():
    source = (PACKAGE / "text" / "ru.json").read_text(encoding="utf-8")
    keys = [key for key, _ in json.loads(source, object_pairs_hook=list)]
    assert keys == sorted(set(keys))


@pytest.mark.parametrize(
    ("n", "english", "russian"),
    [
        (1, "1 card", "1 карта"),
        (3, "3 cards", "3 карты"),
        (11, "11 cards", "11 карт"),
        (21, "21 cards", "21 карта"),
        (0, "0 cards", "0 карт"),
    ],
)
def test_words_agree_with_numbers(n, english, russian):
    text = Text("{n} {n|card|cards}", n=n)
    assert (Translator("en")(text), Translator("ru")(text)) == (english, russian)


@pytest.mark.parametrize(("language", "forms"), [("en", "one|other"), ("ru", "one|few|many")])
def test_plurals_follow_the_unicode_rules(language, forms):
    rule = babel.Locale(language).plural_form
    for n in range(-130, 1130):
        assert str(Text(f"{{n|{forms}}}", n=n)) == rule(n)


def test_a_name_is_never_read_as_a_template():
    tr = Translator(names=["{n}", "x"])
    assert tr("{seat} bets {n}.", seat=0, n=2) == "{n} bets 2."
