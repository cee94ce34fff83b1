"""Typing ahead of one's turn, at a table of real peers whose cards are known."""

from types import SimpleNamespace

import pytest
import trio

from p2pcards import IllegalMove
from p2pcards.cli.terminal.interpreter import Interpreter
from p2pcards.cli.terminal.narrator import Narrator
from p2pcards.cli.terminal.screen import Screen
from p2pcards.translator import Translator
from tests.machine.test_choices import three


@pytest.fixture
def at_keyboard(monkeypatch, capsys):
    """Gives a function that types a seat's line, if any, and returns what has been printed."""
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True))

    def sit(table, seat):
        driver, screen = SimpleNamespace(table=table.peers[seat].table), Screen(Translator())
        narrator = Narrator(driver, screen, typing=True)
        interpreter = Interpreter(driver, screen, narrator)

        def enter(line=None):
            narrator.catch_up()
            if line is not None:
                interpreter._obey(line)
                table.wait(0)
            return capsys.readouterr().out

        return enter

    return sit


async def test_a_thrower_types_ahead_sees_it_wait_and_takes_it_back(at_keyboard, autojump_clock):
    table = three()
    enter = at_keyboard(table.choose(0, "attack 7S"), 2)
    assert "You may choose ahead: attack [7♥ 7♦]  |  pass" in enter()
    table.choose(1, "beat 7S with 9S")
    with pytest.raises(IllegalMove, match="moved on"):
        enter("pass")  # It was typed before the nine could be read.
    await trio.sleep(1)
    assert "Waiting to be played: attack 7♥, attack 9♦." in enter("9d 7h")
    assert "Taken back." in enter("undo")
    assert table.waiting(2) == []
    enter("9")
    assert table.choose(0, "pass").wait(2).moves()[2:] == ["0 pass", "2 attack 9D"]


async def test_a_defender_types_ahead_sorts_the_hand_and_turns_passing_off(at_keyboard):
    table = three().choose(0, "attack 7S").choose(1, "beat 7S with 9S")
    enter = at_keyboard(table, 1)
    assert "Waiting to be played: Beat the next with 8♥." in enter("8h")
    assert "Waiting to be played: Take if I can't beat the next." in enter("take")
    assert "Your hand: 8♥ 8♦ 9♥ 10♠ 10♥" in enter("")
    assert "Your hand: 8♦ 10♠ 8♥ 9♥ 10♥" in enter("sort")
    assert "You will now be asked for every pass." in enter("autopass")
    assert not table[1].choices.auto_pass
