"""This module defines the driver's actions, and lets none out before earlier writes are stored."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from p2pcards.crypto.elgamal import SecretKey
from p2pcards.match.messages import Signed
from p2pcards.match.standing import Standing
from p2pcards.members.links import KeyLink
from p2pcards.net.addresses import Address
from p2pcards.net.frames import Refusal
from p2pcards.store.transcript import Transcript
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.saved import SavedEvening, SavedResult
from p2pcards.table.writes import Write
from p2pcards.wire import Record


class LinkUser(Protocol):
    """A `LinkUser` is the part of the machine that gets one link's events."""

    def link_made(self, link: "LinkEnd") -> None:
        """A link that we dialled has been answered by the right key."""

    def frame_came(self, link: "LinkEnd", frame: Record) -> None:
        """Take a frame, or raise `Violation` for what no honest peer would send."""

    def link_lost(self, link: "LinkEnd", refusal: str | None) -> None:
        """The link failed or ended, perhaps with the other end's reason.

        This is not called after our own `HangUp`.
        """


@dataclass(eq=False)
class LinkEnd:
    """A `LinkEnd` is our end of one link, by which the machine and its driver both name it."""

    user: LinkUser
    key: bytes
    """The peer at the other end has this key."""
    address: Address | None = None
    """The address of the other end is known once the link is made."""
    holds_a_seat: bool = False
    """An incoming link that holds a seat is no stranger's, and must not give way to one."""
    carries_messages: bool = False
    """An incoming link that carries messages may send frames of the full size."""
    seeks_a_host: bool = False
    """A phone dials links that seek a host, and besides them only its `Table.gateway`."""
    is_open: bool = True


class Store(NamedTuple):
    """`Store` asks the driver to make these writes, all or nothing.

    It answers with `Table.stored` once they would survive a power cut, or else `Table.fail`.
    """

    writes: tuple[Write, ...]


class SavedMatch(NamedTuple):
    """A `SavedMatch` is all that a home holds of one match."""

    setup: MatchSetup
    deck_keys: Mapping[int, SecretKey]
    messages: Sequence[Signed]


class Load(NamedTuple):
    """`Load` asks the driver to read a match back, and to call `then` with it.

    `then` gets None if the home has no such match.
    """

    match: bytes
    then: Callable[[SavedMatch | None], None]
    in_order_to_run: bool = True
    """If we load the match in order to run it, no other table may be running it."""


class LoadResults(NamedTuple):
    """`LoadResults` asks the driver to read a table's results back, and to call `then`."""

    table: bytes
    then: Callable[[Sequence[SavedResult], SavedEvening | None], None]


class Dial(NamedTuple):
    """`Dial` asks the driver to make a link, at these addresses or any others that it knows.

    It answers with `Table.link_made` or `Table.link_lost`.
    """

    link: LinkEnd
    addresses: tuple[Address, ...]


class Send(NamedTuple):
    """`Send` asks the driver to send a frame on a link, after those asked for before it."""

    link: LinkEnd
    frame: Record


class HangUp(NamedTuple):
    """`HangUp` asks the driver to end a link at once.

    With a `last_word`, it first sends that and all before it.
    """

    link: LinkEnd
    last_word: Record | None


class Report(NamedTuple):
    """A `Report` says that a match has ended or that we have left it, once for each we run."""

    match: bytes


class Fetched(NamedTuple):
    """`Fetched` gives a stored transcript that no `Report` has.

    We missed that match, or a deck key was opened after we had reported it.
    """

    transcript: Transcript
    standing: Standing


class Linked(NamedTuple):
    """`Linked` gives a stored link between the keys of somebody at the table, to be filed."""

    link: KeyLink


Action = Store | Load | LoadResults | Dial | Send | HangUp | Report | Fetched | Linked


class Outputs:
    """`Outputs` collects the machine's writes and other actions, and gives out the writes first.

    All else that was collected with them is held until they are reported stored. So an action
    can never overtake a write that was asked for before it.
    """

    def __init__(self) -> None:
        self.wake_driver: Callable[[], None] = lambda: None
        """This is called after a user's command, which doesn't come through the driver."""
        self.is_storing = False
        self._writes: list[Write] = []
        self._receipts: list[Callable[[], None]] = []
        self._receipts_in_flight: list[Callable[[], None]] = []
        self._actions: list[Action] = []
        self._held: list[Action] = []

    def write(self, write: Write, once_stored: Callable[[], None] | None = None) -> None:
        self._writes.append(write)
        if once_stored:
            self._receipts.append(once_stored)

    def add(self, action: Load | LoadResults | Dial | Report | Fetched | Linked) -> None:
        self._actions.append(action)

    def send(self, link: LinkEnd, frame: Record) -> None:
        self._actions.append(Send(link, frame))

    def hang_up(self, link: LinkEnd, last_word: Record | None = None) -> None:
        link.is_open = False
        self._actions.append(HangUp(link, last_word))

    def refuse(self, link: LinkEnd, reason: str) -> None:
        self.hang_up(link, Refusal(reason))

    @property
    def has_held(self) -> bool:
        return bool(self._held)

    @property
    def is_empty(self) -> bool:
        return not (self.is_storing or self._writes or self._actions or self._held)

    def take(self) -> list[Action]:
        """Return the actions that the driver may carry out now."""
        if self.is_storing:
            return []
        if self._held:
            released, self._held = self._held, []
            return released
        writes, self._writes = self._writes, []
        actions, self._actions = self._actions, []
        if not writes:
            return actions
        self.is_storing, self._held = True, actions
        self._receipts_in_flight, self._receipts = self._receipts, []
        return [Store(tuple(writes))]

    def stored(self) -> None:
        self.is_storing = False
        while self._receipts_in_flight:
            self._receipts_in_flight.pop(0)()

    def discard(self) -> None:
        """Forget all that is not yet done, but for reports, which show only what was stored."""
        reports = [each for each in (*self._held, *self._actions) if isinstance(each, Report)]
        self.is_storing = False
        self._writes, self._actions, self._held = [], [*reports], []
        self._receipts, self._receipts_in_flight = [], []
