"""This module finds the command that started this process, so that advice names one that works."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence

from p2pcards.text.safety import made_plain

_THROUGH = "P2PCARDS_STARTED_THROUGH"
"""run.py sets this variable to its Python and its own path, a line each."""


def command() -> str:
    """Return ``p2pcards``, ``python run.py`` or ``python -m p2pcards``, with any paths needed."""
    if through := os.environ.get(_THROUGH):
        python, _, script = through.partition("\n")
        return as_typed([_shortest(python), script])
    if os.path.basename(sys.argv[0]).removesuffix(".exe") == "p2pcards":
        return as_typed([_shortest(sys.argv[0])])
    return as_typed([_shortest(sys.executable), "-m", "p2pcards"])


def as_typed(words: Sequence[str]) -> str:
    if os.name == "nt":
        return made_plain(subprocess.list2cmdline(words))
    return made_plain(shlex.join(words))


def _shortest(program: str) -> str:
    """Return a program's bare name, if the PATH leads there. A link may be another venv's."""
    name = os.path.basename(program).removesuffix(".exe")
    found = shutil.which(name)
    if found and _folder_of(found) == _folder_of(program):
        return name
    return program


def _folder_of(program: str) -> str:
    return os.path.normcase(os.path.realpath(os.path.dirname(program)))
