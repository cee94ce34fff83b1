"""This private package holds sentences that can be said in any language.

English is the source. The file ``text/LANGUAGE.json`` maps each English template to its
translation, for the terminal and the page alike; a game's sentences are in its own package.
``{name}`` stands for a value, and ``{n|card|cards}`` for the word that agrees with the number ``n``
(Russian gives three forms).

A cause is the same on every screen, but the way out is not: a flag is no help in the page. So a
sentence keeps its advice apart, as ``in_terminal``, ``in_page`` and ``on_phone``, and each screen
adds only its own. ``{p2pcards}`` stands for the command as the user really started it.
"""

import functools
import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Literal

SOURCE_LANGUAGE = "en"
LANGUAGES = (SOURCE_LANGUAGE, "ru")

_PLACEHOLDER = re.compile(r"\{(\w+)((?:\|[^|{}]*)*)\}")

Spell = Callable[[str, object], str]
"""A `Spell` writes one value of a sentence, given the name of its placeholder."""

ScreenKind = Literal["terminal", "page", "phone"]
_ADVICE = {"terminal": "in_terminal", "page": "in_page", "phone": "on_phone"}

_always_known: dict[str, object] = {"p2pcards": "p2pcards"}


def name_the_command(command: str) -> None:
    _always_known["p2pcards"] = command


class Text:
    """A `Text` is a template and its values, put into words only when the reader is known.

    The values that hold advice are templates too, and share the other values.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translations: Mapping[str, str], spell: Spell, screen: ScreenKind) -> str:
        values = _always_known | self.values

        def fill(placeholder: re.Match[str]) -> str:
            name, forms = placeholder.groups()
            if name not in values:
                return placeholder[0]
            value = values[name]
            if forms and isinstance(value, int):
                return _agreeing(forms.split("|")[1:], value)
            if isinstance(value, Text):
                return value.render(translations, spell, screen)
            return spell(name, value)

        templates = [self.template]
        if advice := values.get(_ADVICE[screen]):
            templates.append(str(advice))
        return " ".join(_PLACEHOLDER.sub(fill, translations.get(t, t)) for t in templates)

    def __str__(self) -> str:
        return self.render({}, _plainly, "terminal")

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Text):
            return NotImplemented
        return (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        return hash(self.template)


def names_a_seat(placeholder: str) -> bool:
    """``{seat}`` and ``{any_seat}`` hold seat numbers, which readers see as names."""
    return placeholder == "seat" or placeholder.endswith("_seat")


def has_words(template: str) -> bool:
    """Say whether the template has anything in it to translate."""
    return bool(re.search("[a-zA-Z]", re.sub(r"\{\w+\}", "", template)))


def placeholders(template: str) -> set[str]:
    return {name for name, _ in _PLACEHOLDER.findall(template)}


@functools.cache
def catalogue(language: str) -> dict[str, str]:
    """Return the program's own translations."""
    if language == SOURCE_LANGUAGE or language not in LANGUAGES:
        return {}
    path = Path(__file__).with_name(f"{language}.json")
    translations: dict[str, str] = json.loads(path.read_text(encoding="utf-8"))
    return translations


def _plainly(placeholder: str, value: object) -> str:
    if isinstance(value, tuple | list):
        separator = ", " if names_a_seat(placeholder) else " "
        return separator.join(_plainly(placeholder, item) for item in value)
    return f"seat {value}" if names_a_seat(placeholder) else str(value)


def _agreeing(forms: Sequence[str], number: int) -> str:
    """Pick the form of a word that agrees with the number.

    A test holds this to Babel's rules. Babel itself would double a phone's download.
    """
    number = abs(number)
    if len(forms) < 3:
        return forms[0] if number == 1 else forms[-1]
    if number % 100 in range(11, 15) or number % 10 not in range(1, 5):
        return forms[2]
    return forms[0] if number % 10 == 1 else forms[1]
