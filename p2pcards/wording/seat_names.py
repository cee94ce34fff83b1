"""This module translates the names of bots and lent seats, which are always signed in English."""

import re
from collections.abc import Sequence

from p2pcards.names import is_lent, unmarked
from p2pcards.translator import Translator, told_apart

_BOT = re.compile(r"(.+) bot ([1-9][0-9]?)")


def translated_name(name: str, tr: Translator) -> str:
    if is_lent(name):
        return tr("{player} (held by host)", player=unmarked(name))
    found = _BOT.fullmatch(name)
    if found is None:
        return name
    return tr("{host} bot {n}", host=found[1], n=found[2])


def shown_names(names: Sequence[str], tr: Translator) -> list[str]:
    """Translate names and only then tell them apart, since translation can make two alike."""
    return told_apart([translated_name(name, tr) for name in names])
