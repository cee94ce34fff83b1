"""The tables that one peer is running. No two of them may ever run the same match."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from p2pcards.errors import P2PCardsError
from p2pcards.net.tasks import Signal
from p2pcards.table import Match, Role, State, TableInfo

if TYPE_CHECKING:
    from p2pcards.peer.driver import TableDriver


class RunningTables:
    def __init__(self) -> None:
        self.changed = Signal()
        """Something has, of all that other peers can see."""
        self.one_closed = Signal()
        """A table has closed, or has put a match away."""
        self._seen: dict[TableDriver, tuple[State, TableInfo | None, list[Match]]] = {}

    def __iter__(self) -> Iterator["TableDriver"]:
        return iter(list(self._seen))

    def note(self, driver: "TableDriver") -> None:
        """Called when it starts, and after each step."""
        table = driver.table
        seen = table.state, table.session.info if table.session else None, table.live_matches
        if (before := self._seen.get(driver)) != seen:
            self._seen[driver] = seen
            if before and any(match not in table.live_matches for match in before[2]):
                self.one_closed.notify()
            self.changed.notify()

    def remove(self, driver: "TableDriver") -> None:
        del self._seen[driver]
        self.changed.notify()
        self.one_closed.notify()

    def is_in_play(self, match: bytes) -> bool:
        return any(driver.table.holds(match) for driver in self)

    def claim(self, match: bytes, newcomer: "TableDriver") -> None:
        """Before a match is read from the home. An errand gives way, having stored all it has."""
        for other in self:
            if other is not newcomer and other.table.holds(match):
                if other.table.options.role is not Role.BACKGROUND:
                    raise P2PCardsError("That match is already being played here.")
                other.leave_at_once()
