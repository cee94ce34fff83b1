"""A replay shows the hands that were really held, and no card that wasn't opened."""

import pytest

from p2pcards import Simulator
from p2pcards.audit.replay import replay
from p2pcards.audit.verdict import judge
from p2pcards.cli.terminal import replay as terminal
from p2pcards.cli.terminal.screen import Screen
from p2pcards.match.messages import Opening
from p2pcards.store.transcript import Transcript
from p2pcards.translator import Translator
from tests.audit.support import finished, under_way
from tests.support import p2pcards
from tests.table import Table


def assert_agrees_with_the_simulator(table):
    findings, replayed = judge(table.transcript()), replay(table.transcript())
    seats, charter = range(len(table.seats)), table.charter
    simulator = Simulator(charter.game, len(seats), charter.options, deals=findings.deals)
    before_moves = [frame for frame in replayed.frames if frame.due is not None]
    for frame, (seat, move) in zip(before_moves, findings.moves, strict=True):
        assert frame.due == seat
        assert frame.table == simulator.view(seat).table
        held = [(sorted(cards), unknown) for cards, unknown in frame.hands]
        assert held == [(list(simulator.view(each).hand), 0) for each in seats]
        simulator.play(move)
    assert [e for frame in replayed.frames for e in frame.events if e.move] == [
        e for e in table.referee.game.history if e.move
    ]
    assert [deal.dealer for deal in replayed.deals] == [deal["dealer"] for deal in findings.deals]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [("durak", 2, {}), ("durak", 3, {}), ("daupun", 2, {"ante": 10, "cap": 10})],
)
def test_every_frame_is_the_position_that_was_played(game, seats, options):
    assert_agrees_with_the_simulator(finished(game, seats, **options))


def test_a_plug_in_game_replays_and_prints(misere, capsys):
    table = Table(misere, 3).run()
    assert_agrees_with_the_simulator(table)
    screen = Screen(Translator(names=table.charter.names))
    terminal.print_all(misere, replay(table.transcript()), screen)
    printed = capsys.readouterr().out
    assert all(words in printed for words in ("deals.", "trick (", "Move 18 of 18", "score 0"))


def test_the_end_of_a_round_is_shown_before_the_next_deal_sweeps_it():
    replayed = replay(finished("daupun", 2, ante=10, cap=10).transcript())
    assert len(replayed.deals) > 1
    ending = replayed.frames[replayed.deals[1].first_frame - 1]
    assert (ending.deal, ending.due, ending.table["round"]) == (0, None, 1)


def test_a_hand_whose_key_is_missing_shows_only_its_public_cards():
    table = finished()
    kept = [s for said, s in table.referee.record if not (isinstance(said, Opening) and said.seat)]
    whole, partly = replay(table.transcript()), replay(Transcript.of(table.charter, kept))
    assert partly.unopened == [1]
    assert partly.frames[0].hands[1].unknown >= 5
    assert list(partly.deals[0].received) == [0]
    for full, frame in zip(whole.frames, partly.frames, strict=True):
        assert frame.hands[0] == full.hands[0]
        cards, unknown = frame.hands[1]
        assert set(cards) <= set(full.hands[1].cards)
        assert len(cards) + unknown == len(full.hands[1].cards)


def test_a_file_cut_anywhere_replays_the_moves_that_it_has():
    charter, messages = under_way().transcript()
    for length in range(len(messages) + 1):
        cut = Transcript(charter, messages[:length])
        told = [(e.seat, str(e.move)) for f in replay(cut).frames for e in f.events if e.move]
        assert tuple(told) == judge(cut).moves


def test_keys_step_through_it(monkeypatch, capsys):
    keys = iter(["\x1b[C", " ", "x", "b", "e", "s", "\x1b[D", "\x1b[B", "q"])
    monkeypatch.setattr("typer.getchar", lambda: next(keys))
    replayed = replay(finished().transcript())
    terminal.step_through("durak", replayed, Screen(Translator(names=["West", "South"])))
    lines = capsys.readouterr().out.splitlines()
    shown = [int(line.split()[1]) for line in lines if line.startswith("Move ")]
    assert shown == [0, 1, 2, 1, replayed.frames[-1].moves, 0, 10]


def test_the_command_replays_a_cheated_match_and_says_what_stays_hidden(tmp_path):
    table = under_way()
    table.send(table.entry(table.mover.number, b"not a move"))
    printed = p2pcards("replay", table.transcript().write(tmp_path / "a.p2pcards")).stdout
    moves = table.referee.dealer.checked["moves"]
    assert printed.startswith("Verdict: cheated.")
    assert "No deck key was opened by West, South" in printed
    assert f"Move {moves} of {moves}" in printed
