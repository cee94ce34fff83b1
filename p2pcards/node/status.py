"""This module tells ``node status`` what a node is doing, through a file in the node's home."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import trio

from p2pcards.store.database import is_in_use

_FILE = "status.json"
_REFRESH_SECONDS = 30
"""The file is rewritten so often when nothing changes: seldom, to spare a memory card."""


async def keep_current(folder: Path, describe: Callable[[], dict[str, Any]]) -> None:
    written, written_at = None, 0.0
    try:
        while True:
            if (now := describe()) != written or time.time() - written_at > _REFRESH_SECONDS:
                written, written_at = now, time.time()
                _write(folder, now)
            await trio.sleep(1)
    finally:
        with suppress(OSError):
            (folder / _FILE).unlink()


def _write(folder: Path, status: dict[str, Any]) -> None:
    with suppress(OSError):  # The database will report a full disk, if it matters.
        draft = folder / f"{_FILE}.new"
        draft.write_text(json.dumps(status), encoding="utf-8")
        draft.replace(folder / _FILE)


def read(folder: Path) -> dict[str, Any] | None:
    """Return the status, or None if no node runs in this home. A killed one leaves its file."""
    try:
        fresh = time.time() - (folder / _FILE).stat().st_mtime < 2 * _REFRESH_SECONDS
        status = json.loads((folder / _FILE).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None
    return status if fresh and isinstance(status, dict) and is_in_use(folder) else None
