"""What the machine asks of its driver, and the gate that lets nothing out before it is stored."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from p2pcards.crypto.elgamal import SecretKey
from p2pcards.match.messages import Signed
from p2pcards.match.standing import Standing
from p2pcards.net.addresses import Address
from p2pcards.net.frames import Refusal
from p2pcards.store.transcript import Transcript
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.saved import SavedEvening, SavedResult
from p2pcards.table.writes import Write
from p2pcards.wire import Record


class LinkUser(Protocol):
    """The part of the machine that a link serves."""

    def link_made(self, link: "LinkEnd") -> None:
        """A link that we dialled has been answered by the right key."""

    def frame_came(self, link: "LinkEnd", frame: Record) -> None:
        """Raises `Violation` for what no honest peer would send."""

    def link_lost(self, link: "LinkEnd", refusal: str | None) -> None:
        """It failed or ended, perhaps with the other end's reason. Not after our own `HangUp`."""


@dataclass(eq=False)
class LinkEnd:
    """Our end of one link, as the machine and its driver both name it."""

    user: LinkUser
    key: bytes
    """Whom it leads to."""
    address: Address | None = None
    """Where the other end is, once the link is made."""
    holds_a_seat: bool = False
    """For an incoming link: it is not a stranger's, and must not give way to one."""
    carries_messages: bool = False
    """For an incoming link: it may send frames of the full size."""
    seeks_a_host: bool = False
    """A phone dials these, and besides them only its `Table.gateway`."""
    is_open: bool = True


class Store(NamedTuple):
    """Answer with `Table.stored` once this would survive a power cut, or else `Table.fail`."""

    writes: tuple[Write, ...]


class SavedMatch(NamedTuple):
    """This is all that a home holds of one match."""

    setup: MatchSetup
    deck_keys: Mapping[int, SecretKey]
    messages: Sequence[Signed]


class Load(NamedTuple):
    """Read a match back, and call `then`. It gets None if the home has no such match."""

    match: bytes
    then: Callable[[SavedMatch | None], None]
    in_order_to_run: bool = True
    """No other table may be running it then."""


class LoadResults(NamedTuple):
    """Read a table's results back, and call `then`."""

    table: bytes
    then: Callable[[Sequence[SavedResult], SavedEvening | None], None]


class Dial(NamedTuple):
    """Answer with `Table.link_made` or `Table.link_lost`. The driver may know more addresses."""

    link: LinkEnd
    addresses: tuple[Address, ...]


class Send(NamedTuple):
    link: LinkEnd
    frame: Record


class HangUp(NamedTuple):
    """At once. With a `last_word`, after sending that and all before it."""

    link: LinkEnd
    last_word: Record | None


class Report(NamedTuple):
    """A match has ended, or we have left it. It comes once for each match that we have run."""

    match: bytes


class Fetched(NamedTuple):
    """We have been sent the transcript of a match of ours that we missed, and have stored it."""

    transcript: Transcript
    standing: Standing


Action = Store | Load | LoadResults | Dial | Send | HangUp | Report | Fetched


class Outputs:
    """Collects writes and other actions, and gives out the writes first.

    All else that was collected with them is held until they are reported stored. So an action
    can never overtake a write that was asked for before it.
    """

    def __init__(self) -> None:
        self.wake_driver: Callable[[], None] = lambda: None
        """Called after an order, which doesn't come through the driver."""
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

    def add(self, action: Load | LoadResults | Dial | Report | Fetched) -> None:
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
        """What the driver may do now."""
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
