"""Reads a match back from the store. The disk is trusted no more than a peer."""

from collections import deque
from collections.abc import Iterable, Mapping

from p2pcards.crypto.elgamal import SecretKey
from p2pcards.match.messages import Junk, Signed
from p2pcards.match.referee import Referee
from p2pcards.table.clock import Clock
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.outputs import Load, Outputs


class DamagedMatch(Exception):
    """What the store gave back can't be what we put in it. The driver knows what to advise."""

    def __init__(self, match: bytes) -> None:
        self.match = match


class Loading:
    """Even a new match is read back, so that we only ever use deck keys that the store holds."""

    def __init__(self, setup: MatchSetup, out: Outputs) -> None:
        self.setup = setup
        self.referee = Referee(setup.charter)
        self.deck_keys: Mapping[int, SecretKey] = {}
        self._unchecked: deque[Signed] | None = None
        if setup.own_seats:
            out.add(Load(self.referee.match))
        else:
            self._unchecked = deque()  # A spectator stores nothing.

    def loaded(self, deck_keys: Mapping[int, SecretKey], messages: Iterable[Signed]) -> None:
        self.deck_keys, self._unchecked = deck_keys, deque(messages)

    def advance(self, clock: Clock) -> bool:
        """Check one more message. True once all are checked."""
        if self._unchecked is None:
            return False
        if self._unchecked:
            try:
                self.referee.receive(self._unchecked.popleft())
            except Junk:
                raise DamagedMatch(self.referee.match) from None
            clock.come_back_at_once()
            return False
        if any(own.seat not in self.deck_keys for own in self.setup.own_seats):
            raise DamagedMatch(self.referee.match)
        return True
