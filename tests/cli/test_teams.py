"""Choosing partners by typing."""

import pytest
import trio

from p2pcards.cli.terminal import seating
from p2pcards.cli.terminal.boards import board
from p2pcards.cli.terminal.interpreter import Interpreter
from p2pcards.cli.terminal.narrator import Narrator
from p2pcards.cli.terminal.screen import Screen
from p2pcards.errors import BadInput
from p2pcards.translator import Translator
from tests.peer.world import BY_HAND, at_move, open_room


@pytest.mark.parametrize(
    ("language", "line"), [("en", "partner nor"), ("en", "seat 2"), ("ru", "напарник North")]
)
async def test_a_guest_types_a_partner_and_sees_the_teams(language, line, autojump_clock, capsys):
    async with open_room() as room:
        north = await room.host(4, {"teams": "yes"}, how=BY_HAND, bots=("easy",))
        east, screen = await room.join(**BY_HAND), Screen(Translator(language))
        narrator = Narrator(east.driver, screen, typing=True)
        east.choose_seat(3)
        await trio.sleep(1)
        Interpreter(east.driver, screen, narrator)._obey(line)
        await trio.sleep(1)
        narrator.catch_up()
        assert " 1: 0 North, 2 East\n" in capsys.readouterr().out

        for typed, why in [
            ("North", "already"),
            ("East", "own seat"),
            ("", "name"),
            ("9", "0 to 3"),
        ]:
            with pytest.raises(BadInput, match=why):
                seating.obey("partner", typed, east.table, screen)

        north.hosted.add_bot("easy")
        await at_move(east)
        lines = board(east.match.view, Translator(names=east.match.names))
        assert "North (partner)" in lines[1] and "North bot 1 (opponent)" in lines[2]
