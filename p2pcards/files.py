"""This module writes files, and says in a user's words why one can't be written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from p2pcards.errors import P2PCardsError
from p2pcards.text.causes import cause_of
from p2pcards.text.safety import made_plain


@contextmanager
def writing(path: Path, **advice: str) -> Iterator[None]:
    """Explain any failure of the system's. `advice` takes the place of the usual next step."""
    try:
        yield
    except OSError as error:
        facts = {"path": made_plain(str(path)), "cause": cause_of(error)}
        if advice:
            raise P2PCardsError("Can't write {path}: {cause}.", **facts, **advice) from None
        raise P2PCardsError("Can't write {path}: {cause}. Choose another place.", **facts) from None


def write_whole(data: bytes, path: Path, mode: int = 0o666, **advice: str) -> None:
    """Replace `path` whole or not at all."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with writing(path, **advice):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(mode)
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
