"""This module finds another of a host's tables, for a guest whose first choice has filled."""

from msgspec.structs import replace

from p2pcards.net.errors import Violation
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.frames import Browse, TableInfo, TableRefused, Tables
from p2pcards.table.invite import Found
from p2pcards.table.outputs import Dial, LinkEnd, Outputs
from p2pcards.table.saved_seat import SavedSeat
from p2pcards.wire import Record

_SECONDS = 2.0
"""A node opens a new table as soon as one has filled."""


class AlikeSearch:
    """The search browses the host's tables for an open one on the same terms."""

    def __init__(self, saved_seat: SavedSeat, found_full: set[bytes], out: Outputs) -> None:
        self._saved_seat, self._found_full, self._out = saved_seat, found_full, out
        self._link = LinkEnd(self, saved_seat.invite.host)
        self._listed: tuple[TableInfo, ...] = ()
        self._searching = Timer()
        out.add(Dial(self._link, saved_seat.invite.addresses))

    def advance(self, clock: Clock) -> Found | None:
        """Return a table once one is found. Raise `TableRefused` if there is no other."""
        for info in self._listed:
            is_alike = info.is_like(self._saved_seat.shown) and info.host.key == self._link.key
            if is_alike and info.is_open and info.id not in self._found_full:
                self.stop()
                return Found(info, replace(self._saved_seat.invite, table=info.id), or_alike=True)
        if self._searching.has_run(_SECONDS, clock):
            raise TableRefused("full")
        return None

    def stop(self) -> None:
        if self._link.is_open:
            self._out.hang_up(self._link)

    def link_made(self, link: LinkEnd) -> None:
        self._out.send(link, Browse(self._saved_seat.invite.secret))

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        if not isinstance(frame, Tables):
            raise Violation("a frame is out of place")
        self._listed = frame.tables

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        self._listed = ()
