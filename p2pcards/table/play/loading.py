"""This module reads a match back from the store, and trusts the disk no more than a peer."""

from collections import deque

from p2pcards.audit.verdict import judge
from p2pcards.errors import DamagedMatch, OtherRules
from p2pcards.match.messages import Junk, Signed
from p2pcards.match.referee import Referee
from p2pcards.store.transcript import Transcript
from p2pcards.table.clock import Clock
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Load, Outputs, SavedMatch
from p2pcards.table.play.match import Match


class Loading:
    """`Loading` rebuilds a `Match` from the store, checking one message at a time.

    Even a new match is read back, so that we only ever use deck keys that the store holds.
    """

    def __init__(
        self, match: bytes | MatchSetup, must_catch_up: bool, me: LocalPeer, out: Outputs
    ) -> None:
        """`match` is a stored one's id, or else a spectator's setup."""
        self.id = match if isinstance(match, bytes) else match.id
        self.is_missing = False
        """The home has no such match any more."""
        self._must_catch_up, self._me, self._out = must_catch_up, me, out
        self._saved: SavedMatch | None = None
        self._referee: Referee | None = None
        self._unchecked: deque[Signed] = deque()
        if isinstance(match, bytes):
            out.add(Load(match, self._loaded))
        else:
            self._loaded(SavedMatch(match, {}, ()))

    def advance(self, clock: Clock) -> Match | None:
        """Check one more message, or return the match. It may raise `DamagedMatch`."""
        if self._saved is None:
            return None
        setup, deck_keys, messages = self._saved
        self._referee = self._referee or Referee(setup.charter)
        if self._unchecked:
            try:
                self._referee.receive(self._unchecked.popleft())
            except Junk:
                raise DamagedMatch(self.id) from None
            clock.come_back_at_once()
            return None
        for own in setup.own_seats:
            is_ours = self._me.identity_for(own.sibling).key == setup.charter.keys[own.seat]
            if not (is_ours and own.seat in deck_keys):
                raise DamagedMatch(self.id)
        self._check_the_rules(self._saved, self._referee)
        must_catch_up = self._must_catch_up or bool(messages)
        match = Match(setup, self._referee, deck_keys, must_catch_up, self._me, self._out)
        if not all(seat.has_its_deck_key for seat in match.own.seats.values()):
            raise DamagedMatch(self.id)
        return match

    def _check_the_rules(self, saved: SavedMatch, referee: Referee) -> None:
        """A plug-in that has changed since we played must neither accuse anybody nor sign again."""
        unsealed = {own.seat for own in saved.setup.own_seats} - referee.seals.keys()
        has_changed = any(n in referee.doubts or not referee.has_our_digest(n) for n in unsealed)
        if referee.evidence and not has_changed:
            has_changed = judge(Transcript.of(referee.charter, saved.messages)).has_other_rules
        if has_changed:
            raise OtherRules(
                "The rules of {game} here have changed since that match began. Install the game "
                "as it was then, or give the match up.",
                game=referee.game.name,
            )

    def _loaded(self, saved: SavedMatch | None) -> None:
        self._saved, self.is_missing = saved, saved is None
        self._unchecked.extend(saved.messages if saved else ())
