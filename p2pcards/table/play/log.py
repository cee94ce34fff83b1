"""This module takes a referee's new messages to the store, and from there to the outbox."""

from p2pcards import wire
from p2pcards.match.messages import Entry, Message, Placed, Signed
from p2pcards.match.referee import Referee, Slot
from p2pcards.match.standing import standing_of
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.outputs import LinkEnd, Outputs
from p2pcards.table.play.outbox import Outbox
from p2pcards.table.writes import AddMessage, SetStanding

_GATHER_SECONDS = 0.05


class Log:
    """A `Log` tracks which of a referee's messages are stored, only committed, or still new.

    A committed message is in the outbox. It can't leave before it is stored, since `Outputs`
    holds back whatever is sent after a write.
    """

    def __init__(self, referee: Referee, outbox: Outbox, out: Outputs, is_persistent: bool) -> None:
        """What the referee holds already came from the store. A spectator's log is not kept."""
        self._referee, self._outbox, self._out = referee, outbox, out
        self._is_persistent = is_persistent
        self.signers: set[int] = set()
        """These seats have a message here, and have thus signed for the charter."""
        self._own: set[Signed] = set()
        self._sources: dict[Signed, LinkEnd] = {}
        self._standing = standing_of(referee)
        self._gathering = Timer()
        self._committed = 0
        self._post_new()
        self._stored = self._committed

    @property
    def is_committed(self) -> bool:
        return self._committed == len(self._referee.record)

    def stored_messages(self) -> list[Signed]:
        return [message.signed for message in self._referee.record[: self._stored]]

    def add(self, message: Message, source: LinkEnd | None) -> None:
        """Put another peer's authenticated message before the referee."""
        before = len(self._referee.record)
        self._referee.consider(message)
        if source and len(self._referee.record) > before:
            self._sources[message.signed] = source

    def note_own(self, signed: Signed) -> None:
        """Note a message that one of our seats has just put before the referee."""
        self._own.add(signed)

    def advance(self, clock: Clock) -> None:
        """Commit new messages, perhaps after a moment's wait.

        Several seats' entries tend to come together, and one write to disk does for all.
        """
        if self.is_committed:
            return
        step = self._referee.current
        more_to_come = step is not None and len(self._referee.awaited) < len(step.due)
        if self._own or not more_to_come or self._gathering.has_run(_GATHER_SECONDS, clock):
            self.commit()

    def commit(self) -> None:
        if self._is_persistent:
            self._write_new()
        else:
            self._stored = len(self._referee.record)
        self._post_new()

    def _write_new(self) -> None:
        match = self._referee.match
        for message in self._referee.record[self._committed :]:
            self._out.write(self._as_write(message), once_stored=self._count_one_stored)
        standing = standing_of(self._referee)
        if standing != self._standing:
            self._standing = standing
            self._out.write(SetStanding(match, standing))

    def _as_write(self, message: Message) -> AddMessage:
        match, (content, signed) = self._referee.match, message
        if signed in self._own and isinstance(content, Placed):
            return AddMessage(match, signed, Slot.of(content))
        return AddMessage(match, signed)

    def _count_one_stored(self) -> None:
        self._stored += 1

    def _post_new(self) -> None:
        for content, signed in self._referee.record[self._committed :]:
            self.signers.add(content.seat)
            step = content.step if isinstance(content, Entry) else None
            self._outbox.post(wire.encode(signed), step, self._sources.get(signed))
        self._committed = len(self._referee.record)
        self._own.clear()
        self._sources.clear()
        self._gathering.reset()
