"""This module gives practice what it needs of a home: past matches, and a place to be kept."""

import time

from p2pcards.audit.history import own_seat
from p2pcards.audit.turns import TurnReader
from p2pcards.store.home import Home

_KEPT_SECONDS = 15 * 60
"""A phone's peer starts anew at each reload. Whoever comes back later has come for a table."""


class PracticeInHome:
    """`PracticeInHome` is a `PracticeStore`. A practice is one of the home's settings, no match."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def load(self) -> str | None:
        kept_at, saved = self._home.setting("practice kept at"), self._home.setting("practice")
        is_fresh = isinstance(kept_at, int) and 0 <= time.time() - kept_at < _KEPT_SECONDS
        return saved if is_fresh and isinstance(saved, str) else None

    def save(self, saved: str) -> None:
        with self._home.transaction():
            self._home.set("practice", saved)
            self._home.set("practice kept at", int(time.time()))

    def games_played(self) -> set[str]:
        charters = (stored.charter for stored in self._home.matches())
        return {each.game for each in charters if own_seat(self._home, each) is not None}

    def lost_matches(self, game: str) -> list[str]:
        return [
            stored.charter.id.hex()
            for stored in self._home.matches()
            if stored.charter.game == game
            and own_seat(self._home, stored.charter) in (stored.losers or ())
        ]

    def past_match(self, match: str) -> TurnReader:
        charter = self._home.find_match(match).charter
        return TurnReader.of_own_seat(self._home, self._home.transcript(charter))
