"""This module says what users may call themselves, and how anyone's name is shown.

A charter takes any name that `is_plain`, and peers must agree on that for ever. Some such names
draw nothing, or look just like a friend's. So those are refused only from our own user, and from
anyone else they are spelled out.
"""

import re
import unicodedata

from p2pcards.errors import BadInput
from p2pcards.text.safety import MAX_NAME, made_plain

# Fillers, blanks and other characters that never draw anything.
_BLANK = re.compile(
    "[\u00ad\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufff0-\ufffc\U0001d159]"
)
# Joiners, variation selectors and tags: they shape an emoji, or a script such as Persian.
_SHAPER = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff]")
_FIRST_SHAPED_SCRIPT = "\u0600"
_KEYCAP = "\ufe0f\u20e3"
_LONGEST_SPELLING = MAX_NAME + len("<U+E0000>")
_LENT_MARK = " (held by host)"
"""A lent seat's name ends so, and thus the charter, every screen and the audit show it."""


def checked_name(typed: str) -> str:
    """Return the name that a user typed, tidied, or raise `BadInput`."""
    name = made_plain(typed)
    if not 0 < len(name) <= MAX_NAME:
        raise BadInput("A name takes 1 to 32 characters, and no control characters.")
    if visible(name) != name:
        raise BadInput(
            "The name {name} has a character that can't be seen. Type it without that.",
            name=visible(name),
        )
    return name


def visible(name: str) -> str:
    """Return the name as screens show it, with each invisible character like ``<U+3164>``."""
    pieces = []
    drawn = ""
    for place, character in enumerate(name):
        if _is_unseen(name, place, drawn):
            pieces.append(f"<U+{ord(character):04X}>")
            drawn = ""
        else:
            pieces.append(character)
            if not _SHAPER.match(character):
                drawn = character
    shown = "".join(pieces)
    if shown != name and len(shown) > _LONGEST_SPELLING:
        return shown[: _LONGEST_SPELLING - 1] + "…"
    return shown


def as_read(name: str) -> str:
    """Return the name without the differences that nobody would take for another person."""
    letters = (char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", "".join(letters)).casefold().split())


def as_lent(name: str) -> str:
    return unmarked(name)[: MAX_NAME - len(_LENT_MARK)].rstrip() + _LENT_MARK


def is_lent(name: str) -> bool:
    return name.endswith(_LENT_MARK) and bool(name.removesuffix(_LENT_MARK).strip())


def unmarked(name: str) -> str:
    """Remove a lent seat's mark, for a screen that shows it in another way."""
    return name.removesuffix(_LENT_MARK) if is_lent(name) else name


def _is_unseen(name: str, place: int, drawn: str) -> bool:
    """`drawn` is the character before this place that it could shape, if there is one."""
    character = name[place]
    category = unicodedata.category(character)
    if _BLANK.match(character):
        return True
    if _SHAPER.match(character):
        return not (_takes_shaping(drawn) or (drawn and name.startswith(_KEYCAP, place)))
    if category == "Zs":
        return character != " " and place in (0, len(name) - 1)
    if category == "Cf":
        return True
    return category in ("Mn", "Me") and place == 0


def _takes_shaping(character: str) -> bool:
    if not character or character.isspace():
        return False
    return character >= _FIRST_SHAPED_SCRIPT or unicodedata.category(character) == "So"
