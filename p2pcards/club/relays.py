"""This module follows a night's matches: it relays each, and audits and files it when it ends."""

from collections import defaultdict
from collections.abc import Callable, Collection

import trio

from p2pcards.audit.score import Played
from p2pcards.club.night import Deal
from p2pcards.club.played import audit_copies
from p2pcards.club.stored import Audit, store_audit, stored_audit
from p2pcards.net.tasks import Signal
from p2pcards.node.service import see_through
from p2pcards.peer import Peer, TableDriver
from p2pcards.persistence.storage import setup_of
from p2pcards.table import Match, MatchSetup, SeatOptions, Table
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.lobby.roster import Attendee
from p2pcards.table.play.ending import DESERTED_SECONDS

STALLED_SECONDS = 900.0
"""A match with no move for so long no longer holds its round up. A result would still count."""
_CATCHING_UP_SECONDS = 10.0
"""A relay that is behind a known result may stand still so long. Then we ask for the file."""
_LOOK_SECONDS = 5.0


class Relays:
    """`Relays` runs a `Table` for each match in play, and has the audits of those that are not."""

    def __init__(
        self,
        peer: Peer,
        hall: Table,
        options: SeatOptions,
        changed: Signal,
        on_audit: Callable[[Deal, Played], None],
    ) -> None:
        self.drivers: dict[bytes, TableDriver] = {}
        self.in_play: set[bytes] = set()
        self._peer, self._home, self._hall, self._options = peer, peer.home, hall, options
        self._changed, self._on_audit = changed, on_audit
        self._audits: dict[bytes, Audit] = {}
        self._lacking = defaultdict[bytes, Timer](Timer)
        self._deserted = defaultdict[bytes, Timer](Timer)

    @property
    def played(self) -> list[Played]:
        return [audit.played for audit in self._audits.values()]

    def setup_of(self, match: bytes) -> MatchSetup | None:
        stored = self._home.match(match)
        return stored and setup_of(stored, self._home)

    def take_up(self, deal: Deal, nursery: trio.Nursery) -> None:
        """Relay a stored match, unless an earlier run saw it end or gave up on it."""
        self._hall.results.add_players(deal.keys, deal.number)
        stored, audit = self._home.match(deal.match), stored_audit(self._home, deal.match)
        if audit:
            self._audits[deal.match] = audit
        may_go_on = audit is None or (stored and stored.open and not audit.outcome)
        if may_go_on and (setup := self.setup_of(deal.match)):
            driver = self.drivers[deal.match] = self._peer.relay(setup, self._hall, self._options)
            self.in_play.add(deal.match)
            nursery.start_soon(self._relay, deal.match, driver)
            nursery.start_soon(self._tell_of_its_end, driver)

    def advance(self, deals: list[Deal], current: Collection[bytes], clock: Clock) -> None:
        """Bring `in_play` up to date. A `current` match is relayed even after its end."""
        has_audited = False
        for deal in deals:
            match = deal.match
            if self._is_in_play(deal, clock):
                self.in_play.add(match)
            elif self._needs_an_audit(match) and has_audited:
                clock.come_back_at_once()  # One at a time, so that the tables play on between.
            else:
                if self._needs_an_audit(match):
                    self._audit(deal)
                    has_audited = True
                self.in_play.discard(match)
                if match not in current:
                    self._stop(match)
        if self.drivers:
            clock.has_reached(clock.now + _LOOK_SECONDS)  # Nothing signals that a match is idle.

    def _is_in_play(self, deal: Deal, clock: Clock) -> bool:
        held, driver = self._hall.results.held.get(deal.match), self.drivers.get(deal.match)
        match = driver.table.match if driver else None
        if held and not held.is_whole:
            return self._awaits_the_transcript(deal, match, clock)
        self._lacking.pop(deal.match, None)
        if driver is None or match is None:
            return driver is not None
        if match.is_over or match.is_sealing:
            return not driver.table.is_through
        deserted = self._deserted[deal.match]
        if self._may_be_played_on(match):
            deserted.reset()
        is_deserted = deserted.has_run(DESERTED_SECONDS, clock)
        return not is_deserted and match.waited(clock.now) < STALLED_SECONDS

    def _awaits_the_transcript(self, deal: Deal, match: Match | None, clock: Clock) -> bool:
        """Its players have brought a result that our log doesn't reach."""
        lacking = self._lacking[deal.match]
        lacking.follow(match.step if match else None)
        if match and lacking.has_run(_CATCHING_UP_SECONDS, clock):
            self._stop(deal.match)  # The lobby fetches a transcript that no relay runs.
        seconds = STALLED_SECONDS if self._guests_among(deal.keys) else DESERTED_SECONDS
        return not lacking.has_run(seconds, clock)

    def _may_be_played_on(self, match: Match) -> bool:
        """Players need no relay, so one who is at the club and not ready is still playing.

        And if we reach no guest at all, the fault is likely our own.
        """
        seats, hall = match.remote - match.game.out, self._hall.hosted
        players = self._guests_among([match.charter.keys[seat] for seat in seats])
        is_cut_off = not (hall and any(each.link for each in hall.roster))
        return bool(match.reachable & seats) or is_cut_off or not all(p.is_ready for p in players)

    def _guests_among(self, keys: Collection[bytes]) -> list[Attendee]:
        hall = self._hall.hosted
        return [each for each in map(hall.roster.get, keys) if each and each.link] if hall else []

    def _outcome(self, match: bytes) -> bytes | None:
        """Return the digest of the result in our transcript, or None while we lack its end."""
        held = self._hall.results.held.get(match)
        return b"" if held is None else held.digest if held.is_whole else None

    def _needs_an_audit(self, match: bytes) -> bool:
        audit = self._audits.get(match)
        if audit is None:
            return self._home.match(match) is not None
        return self._outcome(match) not in (None, audit.outcome)

    def _audit(self, deal: Deal) -> None:
        """Audit a match as ``standings`` will, from the transcript that is filed."""
        stored = self._home.match(deal.match)
        assert stored is not None
        played = audit_copies([self._home.transcript(stored.charter)]).played
        played = played or Played.of(stored.charter, (), None)
        audit = self._audits[deal.match] = Audit(self._outcome(deal.match) or b"", played)
        store_audit(self._home, audit)
        self._on_audit(deal, played)

    def _stop(self, match: bytes) -> None:
        if driver := self.drivers.pop(match, None):
            driver.leave_at_once()
            self._home.close_match(match)

    async def _relay(self, match: bytes, driver: TableDriver) -> None:
        await see_through(driver, self._home)
        self.drivers.pop(match, None)
        self._changed.notify()

    async def _tell_of_its_end(self, driver: TableDriver) -> None:
        """Wake the night for an outcome, but not for every move."""
        table, told = driver.table, None
        while not table.is_done:
            change = driver.changed.next()
            standing = table.match.standing if table.match and table.is_through else None
            if standing != told:
                told = standing
                self._changed.notify()
            await change.wait()
