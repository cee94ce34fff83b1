"""This module knows whether the extra ``app`` is installed, and adds it to run.py's environment."""

import os
import subprocess
import sys
import threading
from importlib import metadata

AIORTC = "1.18.0"
"""``pyproject.toml`` pins the same version."""

_OWN_ENVIRONMENT = "P2PCARDS_OWN_ENVIRONMENT"
"""run.py sets this variable to the environment that it made. No other is ours to change."""
_PIP_SECONDS = 900
_installing = threading.Lock()


def is_installed() -> bool:
    try:
        return metadata.version("aiortc") == AIORTC
    except metadata.PackageNotFoundError:
        return False


def can_be_added() -> bool:
    own = os.environ.get(_OWN_ENVIRONMENT)
    return own is not None and os.path.realpath(own) == os.path.realpath(sys.prefix)


def add() -> bool:
    """Have pip install the extra, and say whether it did. It may take minutes."""
    pip = [sys.executable, "-m", "pip", "--retries", "1", "--disable-pip-version-check"]
    with _installing:
        if is_installed():
            return True
        try:
            subprocess.run(
                [*pip, "install", "--only-binary=:all:", f"aiortc=={AIORTC}", *_in_use()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=_PIP_SECONDS,
                start_new_session=True,  # Ctrl-C must not leave half a package.
            )
        except (OSError, subprocess.TimeoutExpired):
            return False
        return is_installed()


def _in_use() -> list[str]:
    """Pin every package that this program has loaded, so that pip replaces none under it."""
    loaded = [
        name
        for module, names in metadata.packages_distributions().items()
        for name in names
        if module in sys.modules and name != "p2pcards"
    ]
    return sorted({f"{name}=={metadata.version(name)}" for name in loaded})
