"""What peers say to each other about tables. One request opens each link."""

from typing import Annotated

import msgspec

from p2pcards.errors import P2PCardsError
from p2pcards.match.charter import MAX_SEATS, Charter
from p2pcards.net.addresses import Addresses, Port
from p2pcards.text import Text
from p2pcards.text.safety import MAX_NAME, is_plain
from p2pcards.wire import Bytes32, Count, Record, Word

TableId = Annotated[bytes, msgspec.Meta(min_length=4, max_length=4)]
Secret = Annotated[bytes, msgspec.Meta(max_length=16)]
"""A private table's. Empty for a public one."""


def _require_plain(*words: str, longest: int = 64) -> None:
    if not all(is_plain(word, longest) for word in words):
        raise ValueError("not plain text")


class SeatInfo(Record, frozen=True):
    name: Word
    key: Bytes32
    is_bot: bool
    """Run by the host, beside the host's own seat."""

    def __post_init__(self) -> None:
        _require_plain(self.name, longest=MAX_NAME)


class TableInfo(Record, frozen=True, tag="table"):
    id: TableId
    game: Word
    rules: Count
    options: dict[Word, Count | Word]
    seats: Annotated[int, msgspec.Meta(ge=2, le=MAX_SEATS)]
    games: Annotated[int, msgspec.Meta(ge=1, lt=2**31)]
    players: Annotated[tuple[SeatInfo, ...], msgspec.Meta(min_length=1, max_length=MAX_SEATS)]
    started: bool

    def __post_init__(self) -> None:
        _require_plain(self.game, *self.options, *map(str, self.options.values()))

    @property
    def is_open(self) -> bool:
        return not self.started and len(self.players) < self.seats

    def has_the_terms_of(self, other: "TableInfo") -> bool:
        ours = self.game, self.rules, self.options, self.seats, self.games
        return ours == (other.game, other.rules, other.options, other.seats, other.games)

    @property
    def allows_spectators(self) -> bool:
        return self.options.get("spectators") == "yes"


class Browse(Record, frozen=True, tag="browse"):
    """Answered by `Tables` now and at each change: the public ones, or those of this secret."""

    secret: Secret


class Tables(Record, frozen=True, tag="tables"):
    tables: tuple[TableInfo, ...]


class Sit(Record, frozen=True, tag="sit"):
    """Answered by a `TableInfo` at each change, and then by `Start`."""

    table: TableId
    secret: Secret
    name: Word
    nonce: Bytes32
    addresses: Addresses

    def __post_init__(self) -> None:
        _require_plain(self.name, longest=MAX_NAME)


class Watch(Record, frozen=True, tag="watch"):
    """Answered like `Sit`."""

    table: TableId
    secret: Secret


class Start(Record, frozen=True, tag="start"):
    charter: Charter
    contacts: tuple[Addresses, ...]
    """By seat. Hints, like discovery's."""
    number: Count
    """Which match of the table this is, from 1."""


class Attach(Record, frozen=True, tag="attach"):
    """Makes the link part of a match's mesh. Only a spectator needs the secret."""

    match: Bytes32
    secret: Secret
    addresses: Addresses


class CallBack(Record, frozen=True, tag="call back"):
    """Asks whether the address that this link comes from accepts links on a port."""

    port: Port


class CalledBack(Record, frozen=True, tag="called back"):
    reached: bool


class Have(Record, frozen=True, tag="have"):
    step: Count
    head: Bytes32


class Messages(Record, frozen=True, tag="messages"):
    messages: tuple[bytes, ...]


class Status(Record, frozen=True, tag="status"):
    """Hearsay, good for the screen and for knowing when to hang up. The first ends a backlog."""

    hops: tuple[Count, ...]
    """To each seat. The number of seats stands for out of reach."""
    done: tuple[Count, ...]
    """Seats that need nothing more."""


class Bye(Record, frozen=True, tag="bye"):
    pass


Request = Browse | Sit | Watch | Attach | CallBack
TableFrame = Tables | TableInfo | Start | Have | Messages | Status | Bye
"""All that may follow the request on a table's link."""

SHARED_KEY = Text(
    "Another computer here has your key: one of the two home folders is a copy.",
    in_terminal="Start p2pcards on one of them with a new folder as --home, and it makes "
    "a key of its own.",
    in_page="To give this one a key of its own, stop it and run in a terminal: "
    "{p2pcards} --home NEW-FOLDER",
)

_REFUSALS = {
    "full": Text(
        "That table is full.",
        in_terminal="Wait for another, or open one with: {p2pcards} host",
        in_page="Choose another from Tables nearby, or open your own.",
    ),
    "gone": Text(
        "That table is gone.",
        in_terminal="See what is open with: {p2pcards} tables",
        in_page="Choose another from Tables nearby, or open your own.",
    ),
    "turned away": Text("The host turned you away. Try another table."),
    "no spectators": Text(
        "That table takes no spectators.",
        in_terminal="Its host can add: -o spectators=yes",
        in_page="Its host can allow them in a new table's house rules.",
    ),
    "shared key": SHARED_KEY,
    "version": Text("That peer runs another version of p2pcards. Upgrade whichever is older."),
}


class TableRefused(P2PCardsError):
    def __init__(self, reason: str) -> None:
        unknown = Text("The other peer refused the link. Check that you both run the same version.")
        super().__init__(_REFUSALS.get(reason, unknown))
        self.reason = reason
