"""Every sentence that the product can say has its Russian, with the same values in it."""

import ast
import json
import re

import pytest

from p2pcards.games.options import TABLE_OPTIONS
from p2pcards.games.registry import find_game
from p2pcards.text import Text, catalogue
from p2pcards.translator import Translator
from tests.support import ROOT

PACKAGE = ROOT / "p2pcards"
SPEAKERS = {"Text", "say", "tell", "tr", "P2PCardsError", "BadInput", "IllegalMove"}
SPEAKERS |= {"Unreadable", "StoreError", "OutOfPatience", "HostUnreachable", "BotFault"}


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
    return {template for call in spoken if call.args for template in literals(call.args[0])}


def templates_of(game):
    options = [*game.house_rules, *TABLE_OPTIONS]
    yield from (game.title, *game.summary, *game.forms, *game.forms.values(), *game.presets)
    yield from (form.split()[0] for form in game.forms)
    yield from (word for option in options for word in (option.name, option.about))


def missing(templates):
    with_words = (t for t in templates if re.search("[a-zA-Z]", re.sub(r"\{\w+\}", "", t)))
    return sorted(set(with_words) - catalogue("ru").keys())


def test_every_sentence_is_translated():
    sources = [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js")]
    templates = {template for path in sources for template in templates_in(path)}
    assert len(templates) > 300
    assert missing(templates) == []


@pytest.mark.parametrize("name", ["durak", "daupun"])
def test_the_rules_are_translated(name):
    assert missing(templates_of(find_game(name))) == []


def test_translations_keep_their_values():
    def values(template):
        return set(re.findall(r"\{(\w+)[|}]", template))

    assert [key for key, russian in catalogue("ru").items() if values(key) != values(russian)] == []


def test_no_sentence_has_two_translations():
    files = [json.loads(p.read_text(encoding="utf-8")) for p in PACKAGE.glob("text/ru/*.json")]
    keys = [key for translations in files for key in translations]
    assert sorted({key for key in keys if keys.count(key) > 1}) == []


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


def test_a_name_is_never_read_as_a_template():
    tr = Translator(names=["{n}", "x"])
    assert tr("{seat} bets {n}.", seat=0, n=2) == "{n} bets 2."
