"""No English is left where a Russian reader is told about a table."""

import re

import pytest

from p2pcards.audit.head_to_head import head_to_head
from p2pcards.audit.history import past_matches
from p2pcards.audit.verdict import judge, judge_file
from p2pcards.cli.terminal.history import tell_matches, tell_scores
from p2pcards.cli.terminal.rulebook import tell_options
from p2pcards.cli.terminal.screen import Screen
from p2pcards.errors import P2PCardsError
from p2pcards.games.parts import rules_in_words
from p2pcards.games.registry import built_in_games, find_game
from p2pcards.page.view_models.lobby_model import terms
from p2pcards.peer.finder import locate
from p2pcards.store.home import Home
from p2pcards.table.frames import SeatInfo, TableInfo
from p2pcards.translator import Translator
from p2pcards.wording import audit_words, phrases
from p2pcards.wording.seat_names import shown_names
from tests.peer.world import open_room
from tests.support import ROOT
from tests.web.past import fill_home

RUSSIAN = Translator("ru")


def english_in(*texts):
    """Ids and keys are in hex."""
    return set(re.findall(r"\b(?![0-9a-f]{8})[A-Za-zï]{2,}", " ".join(texts)))


@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: game.name)
def test_a_table_under_any_option(game):
    players = SeatInfo("Север", bytes(32), False), SeatInfo("Север bot 1", bytes(32), True)
    for option in game.house_rules:
        for value in option.values:
            offer = b"abcd", game.name, 1, {option.name: value}, 6, 1
            info = TableInfo(*offer, players, False, players[0], "fixed", "play on", 0, ())
            shown = terms(info, RUSSIAN)
            said = [phrases.table_title(info, RUSSIAN), *shown.rules]
            said += [player.name for player in shown.players]
            said += rules_in_words(game, info.options, RUSSIAN)
            assert english_in(*said) == ({"Saïd", "Galdseid"} if game.name == "daupun" else set())


def test_past_matches_and_their_audits(tmp_path, capsys):
    table = fill_home(tmp_path)[-1]
    with Home.peek(tmp_path) as home:
        tell_matches(past_matches(home), Screen(RUSSIAN))
        tell_scores(head_to_head(home), Screen(RUSSIAN))
    printed = capsys.readouterr().out
    tr = audit_words.translator_for(table.charter, "ru")
    assert english_in(printed, *audit_words.about_match(judge(table.transcript()), tr)) == {
        "South",
        "UTC",
    }
    assert "взятки: младшая, начальный кон: 10" in printed
    assert re.findall(r"(?m)^(\w+) +South бот 1 \((\w+)\)", printed) == [
        ("Даупун", "лёгкий"),
        ("Дурак", "сильный"),
        ("Дурак", "лёгкий"),
    ]


def test_the_verdict_on_each_damaged_vector():
    files = (ROOT / "protocol" / "vectors").glob("damaged-*.p2pcards")
    reasons = [RUSSIAN(judge_file(file).reason) for file in files]
    assert (len(reasons) > 30, english_in(*reasons)) == (True, set())


def test_what_must_be_typed_in_english_is_explained(capsys):
    tell_options(find_game("daupun"), Screen(RUSSIAN))
    printed = capsys.readouterr().out
    for gloss in ("low (младшая)", "от 1 до 50", "long game (долгая игра)"):
        assert gloss in printed


def test_a_translated_bot_is_told_apart_from_a_player_of_that_name():
    assert shown_names(["Юг бот 1", "Юг bot 1"], RUSSIAN) == ["Юг бот 1 #0", "Юг бот 1 #1"]


async def test_a_choice_of_tables(autojump_clock):
    async with open_room() as room:
        await room.host(), await room.host()
        with pytest.raises(P2PCardsError) as several:
            await locate((await room.peer()).network, None)
    assert RUSSIAN(several.value.text).count("(Дурак, ") == 2


async def test_typed_words_come_back_as_typed_but_cannot_steer_the_terminal(autojump_clock):
    async with open_room() as room:
        with pytest.raises(P2PCardsError, match="'Север'"):
            await locate((await room.peer()).network, "Север")
    durak = find_game("durak")
    with_options = lambda w: durak(2, {w: 1}), lambda w: durak(2, {"deck": w})
    for refused in (find_game, durak.preset, *with_options):
        with pytest.raises(P2PCardsError, match=re.escape(r"'Север\x1b\u202e'")):
            refused("Север\x1b\u202e")
