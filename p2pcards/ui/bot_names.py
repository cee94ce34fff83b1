"""A host's bots sign as "North bot 1" whoever is reading, so that word is translated on screen."""

import re
from collections.abc import Sequence

from p2pcards.translator import Translator, told_apart

_BOT = re.compile(r"(.+) bot ([1-7])")


def translated_name(name: str, tr: Translator) -> str:
    found = _BOT.fullmatch(name)
    if found is None:
        return name
    return tr("{host} bot {n}", host=found[1], n=found[2])


def shown_names(names: Sequence[str], tr: Translator) -> list[str]:
    """Told apart only once they are translated, since that can make two alike."""
    return told_apart([translated_name(name, tr) for name in names])
