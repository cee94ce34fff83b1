"""This module marks a lent seat in its name, and translates the names of bots and lent seats.

Both are always signed in English. The mark is part of the name, so the charter, every screen and
the audit show it.
"""

import re
from collections.abc import Sequence

from p2pcards.text.safety import MAX_NAME
from p2pcards.translator import Translator, told_apart

_BOT = re.compile(r"(.+) bot ([1-7])")
_MARK = " (held by host)"


def as_lent(name: str) -> str:
    return unmarked(name)[: MAX_NAME - len(_MARK)].rstrip() + _MARK


def is_lent(name: str) -> bool:
    return name.endswith(_MARK) and bool(name.removesuffix(_MARK).strip())


def unmarked(name: str) -> str:
    """Remove the mark, for a screen that shows a lent seat in another way."""
    return name.removesuffix(_MARK) if is_lent(name) else name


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
