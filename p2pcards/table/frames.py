"""What peers say to each other about tables. One request opens each link."""

from typing import Annotated, Literal

import msgspec

from p2pcards.errors import P2PCardsError
from p2pcards.games.options import CLOCK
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


def require_name(name: str) -> None:
    _require_plain(name, longest=MAX_NAME)


class SeatInfo(Record, frozen=True):
    name: Word
    key: Bytes32
    is_bot: bool
    """Run by the host, beside the host's own seat."""

    def __post_init__(self) -> None:
        require_name(self.name)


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

    @property
    def host(self) -> SeatInfo:
        return self.players[0]

    def has_the_rules_of(self, other: "TableInfo") -> bool:
        return (self.game, self.rules, self.options) == (other.game, other.rules, other.options)

    def has_the_terms_of(self, other: "TableInfo") -> bool:
        is_as_large = (self.seats, self.games) == (other.seats, other.games)
        return type(self) is type(other) and is_as_large and self.has_the_rules_of(other)

    def for_link_1(self) -> "TableInfo | None":
        """As release 1.0 can read it, if it can."""
        return self

    @property
    def allows_spectators(self) -> bool:
        return self.options.get("spectators") == "yes"


AfterGames = Literal["play on", "bots leave", "close"]


class EveningInfo(TableInfo, frozen=True, tag="evening table"):
    """A table that outlives its matches. `players` are seated for this deal, or for the next."""

    players: Annotated[tuple[SeatInfo, ...], msgspec.Meta(max_length=MAX_SEATS)]
    keeper: SeatInfo
    deals: Count
    """How many have begun."""
    after: AfterGames
    """What follows deal number `games`."""

    @property
    def host(self) -> SeatInfo:
        return self.keeper

    @property
    def is_open(self) -> bool:
        """Between deals there is always a chair, or a turn at one."""
        return not self.started and (self.deals > 0 or len(self.players) < self.seats)

    @property
    def suits_release_1_0(self) -> bool:
        return not self.deals and CLOCK.name not in self.options and self.for_link_1() is not None

    def is_of(self, table: bytes, keeper: bytes) -> bool:
        return (self.id, self.keeper.key) == (table, keeper)

    def for_link_1(self) -> TableInfo | None:
        if not self.players or self.players[0].key != self.keeper.key:
            return None
        rules = self.game, self.rules, self.options
        return TableInfo(self.id, *rules, self.seats, self.games, self.players, self.deals > 0)


class Browse(Record, frozen=True, tag="browse"):
    """Answered by `Tables` now and at each change: the public ones, or those of this secret."""

    secret: Secret


class Tables(Record, frozen=True, tag="tables"):
    tables: tuple[TableInfo | EveningInfo, ...]


class Sit(Record, frozen=True, tag="sit"):
    """Answered by a `TableInfo` at each change, and then by `Start`."""

    table: TableId
    secret: Secret
    name: Word
    nonce: Bytes32
    addresses: Addresses

    def __post_init__(self) -> None:
        require_name(self.name)


class Watch(Record, frozen=True, tag="watch"):
    """Answered like `Sit`."""

    table: TableId
    secret: Secret


class Seating(Record, frozen=True, tag="seating"):
    """Takes the place of `TableInfo` in a waiting room with teams, where no 1.0 peer can sit."""

    info: TableInfo
    seats: tuple[Count, ...]
    """Of each of its players. Those between are free."""
    lots: Count

    def __post_init__(self) -> None:
        rising = list(self.seats) == sorted(set(self.seats))
        if not rising or len(self.seats) != len(self.info.players):
            raise ValueError("not one seat for each player")
        if self.seats[0] != 0 or self.seats[-1] >= self.info.seats:
            raise ValueError("no such seats")


class ChooseSeat(Record, frozen=True, tag="choose seat"):
    """A guest's answer to `Seating`. It counts only while `holder` still sits there."""

    seat: Count
    holder: Bytes32 | None


class DrawLots(Record, frozen=True, tag="draw lots"):
    pass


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


class WhoKeeps(Record, frozen=True, tag="who keeps"):
    """Answered by an `Evening`, from a peer that keeps that table."""

    table: TableId
    secret: Secret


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


Request = Browse | Sit | Watch | Attach | CallBack | WhoKeeps
_InRoom = TableInfo | Seating | ChooseSeat | DrawLots | Start
TableFrame = Tables | _InRoom | Have | Messages | Status | Bye
"""All that may follow the request on an ordinary table's link."""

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
        on_phone="Ask the host to open another.",
    ),
    "gone": Text(
        "That table is gone.",
        in_terminal="See what is open with: {p2pcards} tables",
        in_page="Choose another from Tables nearby, or open your own.",
        on_phone="Ask the host to open another.",
    ),
    "turned away": Text("The host turned you away. Try another table."),
    "no spectators": Text(
        "That table takes no spectators.",
        in_terminal="Its host can add: -o spectators=yes",
        in_page="Its host can allow them in a new table's house rules.",
    ),
    "in play": Text(
        "That table has no free seat now.",
        in_terminal="To wait there for the next deal, run: {p2pcards} join --wait",
    ),
    "shared key": SHARED_KEY,
    "version": Text("That peer runs another version of p2pcards. Upgrade whichever is older."),
}


class TableRefused(P2PCardsError):
    def __init__(self, reason: str) -> None:
        unknown = Text("The other peer refused the link. Check that you both run the same version.")
        super().__init__(_REFUSALS.get(reason, unknown))
        self.reason = reason
