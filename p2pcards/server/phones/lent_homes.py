"""This module keeps the folders of lent seats' homes, and never deletes one that has played.

Strangers can make homes at will, so those with no match are limited. The rest need no limit: each
of their matches was played at our own table.
"""

import shutil
from collections.abc import Collection
from pathlib import Path

from p2pcards.errors import DamagedMatch, P2PCardsError
from p2pcards.net import limits
from p2pcards.persistence.returning import place_to_return_to
from p2pcards.store.home import Home


class LentHomes:
    """`LentHomes` is the folder ``lent/`` in a lender's home, with a home for each phone's key."""

    def __init__(self, lenders_folder: Path) -> None:
        self._root = lenders_folder / "lent"
        self._played: set[Path] = set()
        """These are known to hold a match, so they needn't be opened again."""

    def folder_of(self, key: bytes) -> Path:
        return self._root / key.hex()[:32]

    def make_room(self, in_use: Collection[Path | None]) -> bool:
        """Make room for a new home. Past the limit, one that holds nothing is deleted."""
        self._root.mkdir(mode=0o700, exist_ok=True)
        folders = [each for each in self._root.iterdir() if each.is_dir()]
        if len(folders) < limits.LENT_HOMES:
            return True
        unplayed = [each for each in folders if not self.has_played(each)]
        if len(unplayed) < limits.LENT_HOMES:
            return True
        return any(self.delete_if_empty(each) for each in unplayed if each not in in_use)

    def delete_if_empty(self, folder: Path) -> bool:
        """Delete a home that has neither a match nor a seat to return to, and say if we did."""
        if self.has_played(folder):
            return False
        with Home.peek(folder) as home:
            if place_to_return_to(home):
                return False
        shutil.rmtree(folder)
        return True

    def has_played(self, folder: Path) -> bool:
        if folder not in self._played and _may_hold_a_match(folder):
            self._played.add(folder)
        return folder in self._played


def _may_hold_a_match(folder: Path) -> bool:
    """Count what can't be read as a match, since somebody may yet mend it."""
    damaged: list[DamagedMatch] = []
    try:
        with Home.peek(folder) as home:
            home.on_damage = damaged.append
            return bool(home.matches() or damaged)
    except P2PCardsError:
        return True
