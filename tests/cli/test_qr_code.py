"""The terminal's QR code has dark modules on a light ground, whatever the terminal's colours."""

import io
import re

import pytest
import segno
from rich.console import Console

from p2pcards.cli.terminal.phones import draw_code
from p2pcards.cli.terminal.screen import Screen

CODE = tuple("".join(map(str, row)) for row in segno.make_qr("http://192.0.2.1:25235/").matrix)
WHITE_ON_BLACK = "\x1b[97;40m"


def as_seen(lines, is_light):
    """Return the rows as a camera sees them, with 1 for dark."""
    rows = []
    for line in lines:
        ink, paper = "10" if is_light and WHITE_ON_BLACK not in line else "01"
        signs = re.sub(r"\x1b\[.*?m", "", line)
        rows += ["".join(ink if sign in half else paper for sign in signs) for half in ("▀█", "▄█")]
    return rows


@pytest.mark.parametrize("is_light", [True, False], ids=["light", "dark"])
@pytest.mark.parametrize(
    ("console", "codes"),
    [
        ({"color_system": "standard", "no_color": False}, 1),
        ({"color_system": "standard", "no_color": True}, 2),
        ({"color_system": None}, 2),
    ],
    ids=["colours", "NO_COLOR", "a pipe"],
)
def test_one_code_is_the_right_way_round(console, codes, is_light):
    screen, out = Screen(), io.StringIO()
    screen.console = Console(file=out, legacy_windows=False, **console)
    draw_code(CODE, screen)
    caption = f"For a {'light' if is_light else 'dark'} background:\n"
    lines = out.getvalue().rpartition(caption)[2].splitlines()
    blank = ["0" * (len(CODE) + 4)] * 2
    wanted = [*blank, *(f"00{row}00" for row in CODE), *blank]
    assert as_seen(lines, is_light)[: len(wanted)] == wanted
    assert ("\x1b" in out.getvalue()) == (codes == 1)
