"""What a plug-in brings besides its rules, and how little a mistake there costs."""

import json
import random
import sys

import pytest

from p2pcards import P2PCardsError, Simulator
from p2pcards.audit.replay import replay
from p2pcards.bots import load
from p2pcards.bots.built_in import stand_in
from p2pcards.cli.terminal.boards import board
from p2pcards.cli.terminal.typed import interpret
from p2pcards.games import registry
from p2pcards.games.durak import Durak
from p2pcards.games.page_files import page_files
from p2pcards.report.scene import scene
from p2pcards.testing import check_game
from p2pcards.translator import Translator
from p2pcards.wording import phrases
from tests import plugins
from tests.support import needs
from tests.table import Table

NAMES = ["North", "East", "South"]


@pytest.fixture
def site(tmp_path):
    with plugins.found_in(tmp_path / "site"):
        yield tmp_path / "site"


def after_the_lead():
    deck = "9S 8S 7H KS 10S 8H 7S JS 9H 7D 8D 9D 7C 8C 9C 10D JD QD"
    deck += " QS AS 10H JH QH KH AH KD AD 10C JC QC KC AC"
    sim = Simulator("misere", 3, deals=[{"dealer": 2, "deck": deck.split()}])
    sim.play("play KS")
    return sim.view(1)


def drawn(language="en"):
    return board(after_the_lead(), Translator(language, NAMES, game="misere"))


def test_the_example_has_its_own_board_bot_phrases_and_russian(site):
    plugins.install(site)
    assert drawn()[1:4] == [
        "→ East   6 cards   0 tricks",
        "  South  6 cards   0 tricks",
        "K♠ from North",
    ]
    assert drawn("ru")[1] == "→ East   6 карт    0 взяток"
    for name in ("greedy", "search", "expert"):
        assert str(load(name).choose(after_the_lead())) == "play JS"
    assert list(map(str, interpret("lay 8s", after_the_lead()))) == ["play 8S"]
    assert Translator(names=NAMES)(phrases.result("misere", 3, [1])) == "The misère goes to East."
    last = replay(Table("misere", 3).run().transcript()).frames[-1]
    _, piles, notes = scene("misere", last, Translator("ru", NAMES, game="misere"))
    assert piles == [(NAMES[seat], [[card]]) for seat, card in last.table["last_trick"]]
    assert "взят" in notes[0]


@pytest.mark.parametrize("attribute", ["extras = {'page': 'page'}", "def extras(self): pass"])
def test_a_1_0_plug_in_gets_the_generic_parts_whatever_names_it_uses(site, attribute, caplog):
    module = plugins.install_1_0(site)
    taken = (
        f"    {attribute}\n    page = translations = terminal = greedy = _play = _due = 'page'\n"
    )
    plugins.edit(module, "    scores: list[int]\n", taken)
    (site / "page").mkdir()
    (site / "page" / "board.js").touch()
    check_game("misere", matches=1)
    assert drawn()[2:4] == ["  South  6 cards   score 0", "trick: K♠ (North)"]
    assert str(load("search").choose(after_the_lead())) == "play 8S"
    assert list(map(str, interpret("сыграть 8п", after_the_lead()))) == ["play 8S"]
    assert page_files(registry.find_game("misere")) == {}
    assert caplog.messages == []


def test_a_subclass_does_not_inherit_bots_and_boards():
    class Variant(Durak):
        name = "variant"

    assert "Trumps" in board(Simulator(Durak).view(0), Translator())[0]
    assert "limit: 6" in board(Simulator(Variant).view(0), Translator())
    assert page_files(Variant) == {}


@pytest.mark.parametrize(
    "source",
    [
        "syntax error",
        "board = scene = lambda *_: 1 / 0",
        "board = scene = lambda *_: [[1], [], []]",
    ],
)
def test_broken_boards_give_way_to_the_generic_ones_and_fail_the_kit(site, source, caplog):
    plugins.install(site, files={"boards.py": source})
    assert drawn()[1] == drawn()[1] == "→ East   6 cards   score 0"
    frame = replay(Table("misere", 3).run().transcript()).frames[0]
    assert scene("misere", frame, Translator()).notes == ["score 0"] * 3
    assert [message.split("'")[1] for message in caplog.messages] == ["terminal", "replay"]
    with pytest.raises((SyntaxError, ZeroDivisionError, TypeError)):
        check_game("misere")


@pytest.mark.parametrize("answer", ["{}[view.hand[0]]", "'play ' + view.unseen[0]"])
def test_a_broken_bot_is_a_clear_error_that_names_no_card_and_has_a_stand_in(site, answer):
    plugins.install(site, files={"bot.py": f"choose = lambda view, rng: {answer}"})
    view = after_the_lead()
    with pytest.raises(
        P2PCardsError, match=r"^The bot that came with misere failed \(\w+\)\. Tell"
    ):
        load("hard").choose(view)
    assert stand_in(view, random.Random(0)) in view.legal
    with pytest.raises(P2PCardsError):
        check_game("misere")


@pytest.mark.parametrize("wrong", ['emblem=("ZZ",)', "emblem=(), primary=[1]"])
def test_a_wrong_declaration_hides_no_other_game(site, wrong):
    plugins.edit(plugins.install(site) / "rules.py", 'emblem=("7C", "8D", "9S")', wrong)
    assert [game.name for game in registry.working_games()] == ["daupun", "durak"]


@pytest.mark.parametrize(
    ("added", "complaint"),
    [('keys={"play": "H"}', "a key must"), ('primary=["ply"]', "ply is not a verb")],
)
def test_the_kit_checks_verbs_and_keys(site, added, complaint):
    plugins.edit(plugins.install(site) / "rules.py", 'page="page"', f'page="page", {added}')
    with pytest.raises(AssertionError, match=complaint):
        check_game("misere")


def test_translations_reach_neither_the_programs_sentences_nor_another_game(site):
    ours = ["It is a draw.", "J", "7", "{seat}", "{seat}: {move}"]
    others = ["{seat} is the durak.", "pass", "The misère goes to {seat}."]
    plugins.install(site)
    before = [Translator("ru", game=game).catalogue for game in (None, "durak", "misere")]
    with plugins.found_in(site):
        meddling = json.dumps(dict.fromkeys([*ours, *others], "!"))
        plugins.install(site, "meddler", {"text/ru.json": meddling, "text/en.json": meddling})
        assert [Translator("ru", game=g).catalogue for g in (None, "durak", "misere")] == before
        at_its_table = Translator("ru", game="meddler")
        assert list(map(at_its_table.word, ours)) == list(map(Translator("ru").word, ours))
        assert list(map(at_its_table.word, others)) == ["!"] * 3
        assert list(map(Translator("en", game="meddler").word, ours)) == ours


@pytest.mark.parametrize("text", ["{", "[]", '{"Trick": 1}', '{"Trick": "\\ud800"}'])
def test_broken_translations_leave_english(site, text, caplog):
    plugins.install(site, files={"text/ru.json": text})
    assert drawn("ru")[1] == "→ East   6 карт    0 tricks"
    assert "'translations'" in caplog.text


def test_the_kit_finds_a_translation_that_loses_a_value(site):
    plugins.install(site, files={"text/ru.json": '{"{card} from {seat}": "{card}"}'})
    with pytest.raises(AssertionError, match="must keep its values"):
        check_game("misere")


def test_a_page_is_given_only_its_own_kinds_of_file_from_its_own_folder(site):
    needs(sys.platform != "win32", "symbolic links")
    extra = {"page/helper.py": "", "page/types.d.ts": "", "outside.js": "", "page/more.js": ""}
    page = plugins.install(site, files=extra) / "page"
    (page / "out.js").symlink_to("../outside.js")
    (page / "source.js").symlink_to("helper.py")
    (page / "up").symlink_to("..")
    (page / "loop.js").symlink_to("loop.js")
    assert page_files(registry.find_game("misere")).keys() == {"board.js", "board.css", "more.js"}


@pytest.mark.parametrize("folder", [".", "..", "../other", "page/../../other", "link", "absolute"])
def test_a_page_folder_must_lie_inside_the_package(site, folder, caplog):
    needs(sys.platform != "win32", "symbolic links")
    package = plugins.install(site, files={"board.js": ""})
    (site / "other").mkdir()
    for place in (site, site / "other"):
        (place / "board.js").touch()
    (package / "link").symlink_to("../other")
    declared = str(site / "other") if folder == "absolute" else folder
    plugins.edit(package / "rules.py", 'page="page"', f"page={declared!r}")
    assert page_files(registry.find_game("misere")) == {}
    assert "'page'" in caplog.text
    with pytest.raises(ValueError, match="not a folder inside"):
        check_game("misere")


@pytest.mark.parametrize("folder", [".", "page"])
def test_a_lone_module_can_not_serve_what_is_installed_beside_it(site, folder):
    module = plugins.install_1_0(site)
    plugins.edit(module, "import Game,", "import Extras, Game,")
    plugins.edit(module, "    scores: list[int]\n", f"    extras = Extras(page={folder!r})\n")
    (site / folder).mkdir(exist_ok=True)
    (site / folder / "board.js").touch()
    assert page_files(registry.find_game("misere")) == {}
