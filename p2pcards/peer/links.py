"""This module carries one table's frames between its trio `Link`s and the state machine."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice

import trio

from p2pcards.net import limits
from p2pcards.net.addresses import merged
from p2pcards.net.errors import LinkError, Refused
from p2pcards.net.link import Link
from p2pcards.net.network import Network
from p2pcards.net.tasks import Signal, first_of
from p2pcards.table import Table
from p2pcards.table.frames import AnyFrame, Attach, LobbyRequest, Messages
from p2pcards.table.outputs import Dial, HangUp, LinkEnd, Send
from p2pcards.wire import Record

_FLUSH_SECONDS = 0.01
_FRAMES_A_WRITE = 3
"""One write costs much the same for one small frame as for a few."""
_LAST_WORD_SECONDS = 1.0
"""The other end has so long to hang up. Closing first could destroy our last frame unread."""


class _Unsent:
    """`_Unsent` holds the frames that wait to go out on one link."""

    def __init__(self, scope: trio.CancelScope) -> None:
        self.frames: deque[Record] = deque()
        """Frames stay until they have been sent."""
        self.ends_with_them = False
        self.is_keeping_up = True
        self.grew = Signal()
        self.scope = scope


class Links:
    """`Links` dials, serves and ends one table's links, and gives the table what they bring."""

    def __init__(
        self, table: Table, network: Network, after_input: Callable[[Exception | None], None]
    ) -> None:
        """`after_input` is called after each input, with any fault that it met in our own code."""
        self._table, self._network, self._after_input = table, network, after_input
        self._unsent: dict[LinkEnd, _Unsent] = {}
        self._changed = Signal()

    def dial(self, dial: Dial, nursery: trio.Nursery) -> None:
        """Dial in a shielded task, so that a table that is cancelled can still say goodbye."""
        self._unsent[dial.link] = _Unsent(trio.CancelScope(shield=True))
        nursery.start_soon(self._dial, dial)

    def send(self, send: Send) -> None:
        if unsent := self._unsent.get(send.link):
            unsent.frames.append(send.frame)
            unsent.grew.notify()
            if len(unsent.frames) > limits.UNSENT_FRAMES:
                unsent.scope.cancel()

    def hang_up(self, hang_up: HangUp) -> None:
        if unsent := self._unsent.get(hang_up.link):
            if hang_up.last_word is None:
                unsent.scope.cancel()
            else:
                unsent.ends_with_them = True
                self.send(Send(hang_up.link, hang_up.last_word))

    def cut_all(self) -> None:
        for unsent in self._unsent.values():
            unsent.scope.cancel()

    async def flush(self) -> None:
        """Give frames a moment to leave, so that the others work on them while we work too."""

        def behind() -> list[_Unsent]:
            return [each for each in self._unsent.values() if each.frames and each.is_keeping_up]

        with trio.move_on_after(_FLUSH_SECONDS):
            await self._changed.until(lambda: not behind())
        for unsent in behind():
            unsent.is_keeping_up = False

    async def until_none_left(self) -> None:
        await self._changed.until(lambda: not self._unsent)

    async def serve(
        self, link: Link, request: LobbyRequest | Attach, holds_a_seat: Callable[[], None]
    ) -> None:
        """Carry an incoming link until it ends. The table must answer its request."""
        end = None
        with self._input():
            end = self._table.accept(link.key, link.address, request)
        if end is None:
            return
        if end.holds_a_seat:
            holds_a_seat()
        if end.carries_messages:
            link.frame_limit = limits.FRAME_BYTES
        self._unsent[end] = _Unsent(trio.CancelScope())
        with self._lifetime_of(end):
            await self._carry(link, end)

    async def _dial(self, dial: Dial) -> None:
        end = dial.link
        addresses = merged(self._network.sightings.get(end.key, ()), dial.addresses)
        with suppress(LinkError), self._lifetime_of(end):
            async with await self._network.dial(addresses, end.key) as link:
                with self._input():
                    self._table.link_made(end, link.address)
                await self._carry(link, end)

    @contextmanager
    def _lifetime_of(self, end: LinkEnd) -> Iterator[None]:
        refusal = None
        try:
            with self._unsent[end].scope:
                yield
        except Refused as refused:
            refusal = refused.reason
        finally:
            del self._unsent[end]
            self._changed.notify()
            with self._input():
                self._table.link_lost(end, refusal)

    async def _carry(self, link: Link, end: LinkEnd) -> None:
        await first_of(lambda: self._talk(link, self._unsent[end]), lambda: self._listen(link, end))

    async def _talk(self, link: Link, unsent: _Unsent) -> None:
        while unsent.frames or not unsent.ends_with_them:
            if not unsent.frames:
                await unsent.grew.next().wait()
            frames = list(islice(unsent.frames, _FRAMES_A_WRITE))
            await link.send(*frames)
            for _ in frames:
                unsent.frames.popleft()
            if not unsent.frames:
                unsent.is_keeping_up = True
                self._changed.notify()
        await trio.sleep(_LAST_WORD_SECONDS)

    async def _listen(self, link: Link, end: LinkEnd) -> None:
        while True:
            frame = await link.receive(AnyFrame)
            with self._input():  # The driver is woken once, and stores them all in one commit.
                for piece in _one_message_at_a_time(frame):
                    self._table.frame_came(end, piece)
                    await trio.lowlevel.checkpoint()

    @contextmanager
    def _input(self) -> Iterator[None]:
        """A fault of our own must stop this table, and not the peer whose task met it."""
        try:
            yield
        except LinkError:
            raise
        except Exception as fault:
            self._after_input(fault)
        else:
            self._after_input(None)


def _one_message_at_a_time(frame: Record) -> list[Record]:
    """Checking a whole batch of proofs at once would hold up the peer's other tables."""
    if isinstance(frame, Messages):
        return [Messages(frame.match, (message,)) for message in frame.messages]
    return [frame]
