"""Games that the arena saves: replayed as simulated, and never audited as fair."""

import json

import pytest

from p2pcards import P2PCardsError, Simulator, api
from p2pcards.bots.arena import Arena
from p2pcards.cli.terminal.simulated import replay_simulated
from p2pcards.games.saved import SavedGame, is_saved_game
from p2pcards.translator import Translator
from tests.bots.support import LONG_GAME
from tests.support import p2pcards


def saved(folder, game="durak", options=None):
    contest = Arena.set_up(game, ["greedy", "random"], options=options, games=2, seed=1)
    return contest.run(1, out=folder), sorted(folder.iterdir())


def frames_of(path):
    replays = []
    replay_simulated(path, lambda game, replayed, screen: replays.append(replayed))
    return replays[0].frames


@pytest.mark.parametrize(("game", "options"), [("durak", {"teams": "yes"}), ("daupun", LONG_GAME)])
def test_the_files_hold_the_games_that_were_counted(game, options, tmp_path):
    (greedy, _), paths = saved(tmp_path, game, options)
    losses = 0
    for path in paths:
        file = json.loads(path.read_text())
        sim = Simulator(game, len(file["bots"]), file["options"], deals=file["deals"])
        for move in file["moves"]:
            sim.play(move)
        losses += file["bots"].index("greedy") in sim.losers
        frames = frames_of(path)
        assert len(frames) == len(file["moves"]) + len(file["deals"])
        assert [event for frame in frames for event in frame.events] == sim._game.history
    assert (len(paths), losses) == (2, greedy.losses)


def test_replay_says_simulated_and_audit_refuses_under_any_name(tmp_path):
    english = {"P2PCARDS_LANG": "en"}
    p2pcards("arena", "durak", "greedy", "--games", 2, "--out", tmp_path / "games")
    path = tmp_path / "games" / "durak-seed0-deal0001-1.simulated.json"
    renamed = tmp_path / "match.p2pcards"
    renamed.write_bytes(path.read_bytes())
    shown = p2pcards("replay", renamed, "--all", env=english).stdout
    assert shown.startswith("Simulated: Durak")
    assert "greedy #1 attacks with" in shown
    assert "fair" not in shown.lower()
    assert [found["verdict"] for found in api.audit(path, renamed)] == ["damaged"] * 2


@pytest.mark.parametrize(
    "change",
    [
        {"moves": ["take"]},
        {"moves": None},
        {"deals": []},
        {"deals": [{"dealer": 0, "deck": ["6S"]}]},
        {"bots": []},
        {"options": {"deck": 7}},
        {"p2pcards_simulated": "x"},
    ],
    ids=str,
)
def test_a_damaged_file_gets_a_next_step(change, tmp_path):
    _, [path, _] = saved(tmp_path)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(P2PCardsError, match=r"is damaged .* Save it again"):
        frames_of(path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"game"', b"game", "line 1, column 27 is not JSON"),
        (b'"moves"', b'"Moves"', "moves is missing or wrong"),
        (b'[{"dealer": ', b'[{"dealer": null, "x": ', r"deals\[0\].dealer is missing or wrong"),
        (b"greedy", "жадный".encode("cp1251"), "it is not UTF-8 text"),
    ],
)
def test_the_damage_is_named_in_words_that_can_be_translated(old, new, cause, tmp_path):
    _, [path, _] = saved(tmp_path)
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(P2PCardsError, match=cause) as refused:
        frames_of(path)
    assert "is " not in Translator("ru")(refused.value.text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_renamed_file_that_an_editor_saved_again_is_still_known(encoding, tmp_path):
    _, [path, _] = saved(tmp_path)
    again = tmp_path / "game.json"
    again.write_text(json.dumps(json.loads(path.read_text()), indent=4), encoding, newline="\r\n")
    assert (is_saved_game(again), SavedGame.read(again)) == (True, SavedGame.read(path))
