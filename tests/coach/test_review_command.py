"""`p2pcards review`, run in this process, since starting one would take most of the time."""

import json

import pytest

from p2pcards.cli.main import app
from p2pcards.errors import P2PCardsError
from p2pcards.games.saved import Recorder
from p2pcards.store.home import Home
from p2pcards.table.match_setup import MatchSetup, OwnSeat
from tests.audit.support import finished, remember, with_identities
from tests.table import Table


@pytest.fixture
def review(tmp_path, capsys):
    def review(*words):
        app(["review", *map(str, words), "--home", str(tmp_path / "home")], standalone_mode=False)
        return capsys.readouterr().out

    return review


def stored(home, table, own_seats):
    remember(home, table)
    setup = MatchSetup(table.charter, b"abcd", b"", own_seats, ((), ()))
    home.amend_setup(table.charter.id, setup.encode())
    return table.charter.id.hex()[:8]


def table_in(home, seed, **options):
    return with_identities(Table(options={"deck": 24, **options}, seed=seed), [home.identity])


def test_it_reviews_the_last_finished_match_unless_people_are_waiting(tmp_path, review):
    with pytest.raises(P2PCardsError, match="finished no match"):
        review()
    alone, with_a_bot = (OwnSeat(0, 0, None),), (OwnSeat(0, 0, None), OwnSeat(1, 1, "easy"))
    with Home.open(tmp_path / "home") as home:
        over = stored(home, table_in(home, 1, reveal="never").run(), alone)
        paused = stored(home, table_in(home, 2).run_to("move"), with_a_bot)

        told = review()
        parts = "100% │", "1. Choice", "Your hand:", "Better move:", "The deal", "A point is"
        for part in (f"Match {over}", *parts):
            assert part in told
        with pytest.raises(P2PCardsError, match="hands of East were not opened"):
            review(over, "--seat", 1)
        with pytest.raises(P2PCardsError, match="unfinished, and only"):
            review(paused)

        stored(home, table_in(home, 3).run_to("move"), alone)
        with pytest.raises(P2PCardsError, match="The coach is off"):
            review(over)


def test_json_has_a_line_for_each_choice_of_a_files_seat(tmp_path, review):
    table = finished(deck=24)
    path = table.transcript().write(tmp_path / "match.p2pcards")
    with pytest.raises(P2PCardsError, match=r"no seat in that match.*0 \(West\), 1 \(South\)"):
        review(path)
    for seat in (-1, 2):
        with pytest.raises(P2PCardsError, match=f"no seat {seat}"):
            review(path, "--seat", seat)

    lines = list(map(json.loads, review(path, "--seat", 1, "--json").splitlines()))
    moves = table.seats[0].view().moves
    assert 3 < len(lines) < sum(seat == 1 for seat, _ in moves)
    for line in lines:
        seat, move = moves[line["number"] - 1]
        assert (line["seat"], line["move"]) == (seat, str(move)) and seat == 1
        assert 0 <= line["cost"] <= line["chance"] <= 1
        assert (line["best"] == line["move"]) == (line["cost"] == 0)
        assert line["cost"] or line["reason"] is None
    assert any(line["reason"] for line in lines)


def test_a_game_that_the_arena_saved_can_be_reviewed(tmp_path, review):
    game = Recorder("durak", seed=1)
    first, leader = game.legal()[-1], game.due
    game.play(first)
    game.play("resign")
    game.saved(["mine", "yours"]).write(path := tmp_path / "game.simulated.json")
    assert json.loads(review(path, "--seat", leader, "--json"))["move"] == str(first)
    told = review(path, "--seat", leader)
    assert "Simulated: Durak" in told and "was not played out" in told
    assert "nothing to judge" in review(path, "--seat", 1 - leader)
