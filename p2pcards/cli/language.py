"""This module chooses the terminal's language, from the environment or the system's locale."""

import locale
import os

from p2pcards.text import LANGUAGES

VARIABLE = "P2PCARDS_LANG"


def language() -> str:
    names = (VARIABLE, "LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, names)), None) or _system_locale()
    code = setting[:2].lower()  # "ru_RU.UTF-8", or Windows's "Russian_Russia".
    return code if code in LANGUAGES else "en"


def _system_locale() -> str:
    try:
        return locale.getlocale()[0] or ""
    except ValueError:
        return ""
