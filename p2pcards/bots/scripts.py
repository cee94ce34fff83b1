"""This module says why Linux or a Mac couldn't start a script, where their own words mislead."""

import codecs
import os
import re

from p2pcards.errors import BadInput
from p2pcards.text.safety import made_plain

_LONGEST_FIRST_LINE = 512
_BYTE_ORDER_MARKS = codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
# To these a carriage return among the flags is only a space.
_IGNORES_A_RETURN = re.compile(rb"/env +-S|/perl\S* ")


def check_script(path: str, name: str) -> None:
    """Refuse a script whose ``#!`` line can't work. `name` is what the user called it."""
    try:
        with open(path, "rb") as file:
            first_line = file.readline(_LONGEST_FIRST_LINE)
    except OSError:
        return  # A program may be run without being readable.
    if first_line.startswith(_BYTE_ORDER_MARKS):
        raise BadInput(
            "The bot {name} starts with a byte-order mark, which hides its #! line. Save it as "
            "UTF-8 with no BOM.",
            name=name,
        )
    if not first_line.startswith(b"#!"):
        return
    if b"\r" in first_line and not _IGNORES_A_RETURN.search(first_line):
        raise BadInput(
            "The bot {name} has Windows line ends (CRLF), which break its #! line. Save it with "
            "Unix line ends (LF).",
            name=name,
        )
    interpreter = os.fsdecode(next(iter(first_line[2:].split()), b""))
    if os.path.isabs(interpreter) and not os.path.exists(interpreter):
        raise BadInput(
            "The #! line of the bot {name} names {path}, which is not on this machine. Correct "
            "that line.",
            name=name,
            path=made_plain(interpreter),
        )
