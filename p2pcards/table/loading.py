"""Reads a match back from the store. The disk is trusted no more than a peer."""

from collections import deque
from collections.abc import Iterable, Mapping

from p2pcards.crypto.elgamal import SecretKey
from p2pcards.match.messages import Entry, Junk, Signed
from p2pcards.match.referee import Referee
from p2pcards.store.damage import DamagedMatch
from p2pcards.table.clock import Clock
from p2pcards.table.match_setup import MatchSetup, OwnSeat
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Load, Outputs


class Loading:
    """Even a new match is read back, so that we only ever use deck keys that the store holds."""

    def __init__(self, setup: MatchSetup, me: LocalPeer, out: Outputs) -> None:
        self.setup, self._me = setup, me
        self.referee = Referee(setup.charter)
        self.deck_keys: Mapping[int, SecretKey] = {}
        self._unchecked: deque[Signed] | None = None
        if setup.is_kept:
            out.add(Load(self.referee.match))
        else:
            self._unchecked = deque()  # A spectator stores nothing.

    def loaded(
        self,
        deck_keys: Mapping[int, SecretKey],
        messages: Iterable[Signed],
        setup: MatchSetup | None,
    ) -> None:
        """An evening's deal is begun from its keeper's record, and the store may know more."""
        if setup and setup.is_evening:
            self.setup = setup
        self.deck_keys, self._unchecked = deck_keys, deque(messages)

    def advance(self, clock: Clock) -> bool:
        """Check one more message. True once all are checked. May raise `DamagedMatch`."""
        if self._unchecked is None:
            return False
        if self._unchecked:
            try:
                self.referee.receive(self._unchecked.popleft())
            except Junk:
                raise DamagedMatch(self.referee.match) from None
            clock.come_back_at_once()
            return False
        if not all(map(self._has_the_keys_of, self.setup.own_seats)):
            raise DamagedMatch(self.referee.match)
        return True

    def _has_the_keys_of(self, own: OwnSeat) -> bool:
        if self._me.identity_for(own.sibling).key != self.setup.charter.keys[own.seat]:
            return False
        if own.seat not in self.deck_keys:
            return False
        for content, _ in self.referee.record:
            if isinstance(content, Entry) and (content.seat, content.step) == (own.seat, 0):
                # A key's proof starts with the key.
                return content.body.startswith(self.deck_keys[own.seat].public.encode())
        return True
