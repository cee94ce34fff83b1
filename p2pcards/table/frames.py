"""This module defines the frames that peers send about tables. One request opens each link."""

import functools
import hashlib
from typing import Annotated, Literal

import msgspec

from p2pcards import wire
from p2pcards.errors import P2PCardsError
from p2pcards.match.charter import MAX_SEATS, TableCharter, TableId, decode_charter
from p2pcards.members.links import KeyLink, MoveOffer
from p2pcards.net.addresses import Addresses, Port
from p2pcards.table.club_notice import MOST_MEMBERS, ClubNotice
from p2pcards.text import Text
from p2pcards.text.safety import MAX_NAME, is_plain
from p2pcards.wire import Bytes32, Bytes64, Count, Record, Word

MAX_PEOPLE = 32
MAX_LAPTOPS = 4

Secret = Annotated[bytes, msgspec.Meta(max_length=16)]
"""A private table has a secret. That of a public one is empty."""

Fingerprint = Annotated[bytes, msgspec.Meta(max_length=32)]
"""The app dials a laptop by its certificate's SHA-256. A peer that has none gives it empty."""

AfterGames = Literal["play on", "bots leave", "close"]
GuestKind = Literal["person", "headless", "lent", "node"]
Kind = Literal[GuestKind, "bot"]
"""A bot or a lent seat runs on the host's device. A node founded the table, and takes no seat."""
PersonStatus = Literal["ready", "here", "away", "left"]


def _require_plain(*words: str, longest: int = 64) -> None:
    if not all(is_plain(word, longest) for word in words):
        raise ValueError("not plain text")


def require_name(name: str) -> None:
    _require_plain(name, longest=MAX_NAME)


# The listing.


class SeatInfo(Record, frozen=True):
    """A `SeatInfo` is one player's line in a listing."""

    name: Word
    key: Bytes32
    is_bot: bool
    """The host runs this player as a bot, beside the host's own seat."""
    level: Word | None = None
    """A built-in bot of this level is said to play the seat. It is only a label."""

    def __post_init__(self) -> None:
        require_name(self.name)


class Laptop(Record, frozen=True):
    """A `Laptop` says where to dial a table's host, or one of its successors."""

    key: Bytes32
    addresses: Addresses
    fingerprint: Fingerprint = b""


class TableInfo(Record, frozen=True, tag="table"):
    """A table's listing is what anybody may see of it before sitting down."""

    id: TableId
    game: Word
    rules: Count
    options: dict[Word, Count | Word]
    seats: Annotated[int, msgspec.Meta(ge=2, le=MAX_SEATS)]
    games: Annotated[int, msgspec.Meta(ge=1, lt=2**31)]
    players: Annotated[tuple[SeatInfo, ...], msgspec.Meta(max_length=MAX_SEATS)]
    """These players are seated for the present match, or for the next."""
    started: bool
    host: SeatInfo
    line_up: Literal["fixed", "open", "club"]
    after: AfterGames
    """With an open line-up, this says what follows so many `games`."""
    matches: Count
    """So many matches have begun."""
    laptops: Annotated[tuple[Laptop, ...], msgspec.Meta(max_length=MAX_LAPTOPS)]
    number: Count = 0
    """A node numbers its tables from 1, so that people can tell them apart."""

    def __post_init__(self) -> None:
        _require_plain(self.game, *self.options, *map(str, self.options.values()))

    @property
    def is_evening(self) -> bool:
        return self.line_up != "fixed"

    @property
    def is_club(self) -> bool:
        """A club night is an evening whose host seats many tables, and has no successor."""
        return self.line_up == "club"

    @property
    def is_open(self) -> bool:
        """Say whether one could sit now.

        Between an evening's matches there is always a chair, or a turn at one.
        """
        if self.matches:
            return self.is_evening and not self.started
        return len(self.players) < self.seats

    @property
    def terms(self) -> bytes:
        """A player agrees to this hash of the game and its rules."""
        return hashlib.sha256(wire.encode((self.game, self.rules, self.options))).digest()

    def is_like(self, other: "TableInfo") -> bool:
        shape = self.seats, self.games, self.line_up
        return shape == (other.seats, other.games, other.line_up) and self.terms == other.terms

    @property
    def allows_spectators(self) -> bool:
        return self.options.get("spectators") == "yes"


# Requests.


class Browse(Record, frozen=True, tag="browse"):
    """`Browse` asks for `Tables` now and at each change: the public ones, or this secret's."""

    secret: Secret


class Tables(Record, frozen=True, tag="tables"):
    """`Tables` answers `Browse` with the listings that its sender shows for that secret."""

    tables: tuple[TableInfo, ...]


class Sit(Record, frozen=True, tag="sit"):
    """`Sit` asks for a place as a guest. The host answers with its `Lobby` at each change."""

    table: TableId
    secret: Secret
    name: Word
    kind: GuestKind
    token: Bytes32
    """The token tells a guest that dials again from a second computer with the same key."""
    addresses: Addresses
    level: Word | None = None
    fingerprint: Fingerprint = b""
    uses_app: bool = False

    def __post_init__(self) -> None:
        require_name(self.name)


class Watch(Record, frozen=True, tag="watch"):
    """`Watch` asks for a table's lobby, as a spectator."""

    table: TableId
    secret: Secret


class Meet(Record, frozen=True, tag="meet"):
    """`Meet` is a host's question whether another peer hosts its table too."""

    table: TableId
    secret: Secret
    addresses: Addresses


class Attach(Record, frozen=True, tag="attach"):
    """`Attach` makes its link part of a match's mesh. Only a spectator needs the secret."""

    table: TableId
    match: Bytes32
    secret: Secret
    addresses: Addresses


class CallBack(Record, frozen=True, tag="call back"):
    """`CallBack` asks whether the address that its link comes from accepts links on a port."""

    port: Port


class CalledBack(Record, frozen=True, tag="called back"):
    """`CalledBack` answers `CallBack`: it says whether the caller's port could be reached."""

    reached: bool


# The lobby.


class Person(Record, frozen=True):
    """A person is anybody at the table, or lately there, but a spectator."""

    name: Word
    key: Bytes32
    kind: Kind
    addresses: Addresses
    """A phone has none."""
    chair: Count | None
    status: PersonStatus
    level: Word | None = None
    fingerprint: Fingerprint = b""
    uses_app: bool = False
    """They say that they play in the app, and so run no code of the host's. It is only a label."""

    def __post_init__(self) -> None:
        require_name(self.name)

    @property
    def is_here(self) -> bool:
        return self.status in ("ready", "here")


class ScheduledMatch(Record, frozen=True):
    """A `ScheduledMatch` is the latest match that the host has drawn up, as the lobby shows it."""

    encoded_charter: bytes
    contacts: tuple[Addresses, ...]
    """The contacts are listed by seat, and then by relay."""
    terms: Bytes32
    follows: Bytes32 | None
    """If this is a rematch, `follows` is the id of the match before it."""
    is_over: bool = False
    """The host is seating the next. That ends nobody's match."""

    def __post_init__(self) -> None:
        charter = self.charter
        if len(self.contacts) != len(charter.members) + len(charter.relays):
            raise ValueError("not one contact for each seat")

    @property
    def charter(self) -> TableCharter:
        return _table_charter(self.encoded_charter)


@functools.lru_cache(maxsize=64)
def _table_charter(encoded: bytes) -> TableCharter:
    charter = decode_charter(encoded)
    if not isinstance(charter, TableCharter):
        raise ValueError("a charter of an earlier version")
    return charter


class Lobby(Record, frozen=True, tag="lobby"):
    """The lobby is all that a host knows of its table, but for the results."""

    info: TableInfo
    founder: Bytes32
    term: Count = 0
    """The host has changed so often."""
    people: Annotated[tuple[Person, ...], msgspec.Meta(max_length=MAX_PEOPLE)] = ()
    """Those with a chair come first, and then those who wait, in their turn."""
    lots: Count = 0
    most_seats: Count | None = None
    """With None, the table seats as many as the rules allow."""
    phones: bool = False
    scheduled: ScheduledMatch | None = None
    club: ClubNotice | None = None

    def __post_init__(self) -> None:
        if (self.club is not None) != self.info.is_club:
            raise ValueError("only a club has a notice")
        seated = [person for person in self.people if person.chair is not None]
        chairs = [person.chair or 0 for person in seated]
        if [person.key for person in seated] != [player.key for player in self.info.players]:
            raise ValueError("the chairs are not the players'")
        if chairs != sorted(set(chairs)) or any(chair >= self.info.seats for chair in chairs):
            raise ValueError("no such chairs")

    @property
    def is_between_matches(self) -> bool:
        return self.scheduled is None or self.scheduled.is_over

    @property
    def has_run_its_course(self) -> bool:
        """All the table's planned matches are played, and no more may follow."""
        if self.club:
            return self.club.is_over
        info = self.info
        return info.after == "close" and info.matches >= info.games and self.is_between_matches

    @property
    def node(self) -> Person | None:
        """This is the founder, if it takes no seat."""
        founder = self.person(self.founder)
        return founder if founder and founder.kind == "node" else None

    def person(self, key: bytes) -> Person | None:
        return next((person for person in self.people if person.key == key), None)


class Ready(Record, frozen=True, tag="ready"):
    """`Ready` asks the host for a seat in the next match, under these terms and a fresh nonce."""

    terms: Bytes32
    nonce: Bytes32


class ChooseSeat(Record, frozen=True, tag="choose seat"):
    """`ChooseSeat` asks to change places with a seat, if `holder` still sits there."""

    seat: Count
    holder: Bytes32 | None


class DrawLots(Record, frozen=True, tag="draw lots"):
    """`DrawLots` asks the host to shuffle all the seats, in a game with teams."""


class Leave(Record, frozen=True, tag="leave"):
    """`Leave` tells the host that a guest is leaving, and not merely losing its link."""

    for_good: bool


class ChatMessage(Record, frozen=True, tag="remark"):
    """A `ChatMessage` is a line of chat or a reaction, signed by its author."""

    payload: Annotated[bytes, msgspec.Meta(max_length=2048)]
    signature: Bytes64


# Results.


class Held(Record, frozen=True):
    """`Held` names one result that its sender holds, by its match and its outcome's digest."""

    match: Bytes32
    digest: Bytes32
    is_whole: bool


class Holds(Record, frozen=True, tag="holds"):
    """`Holds` lists results that its sender has, so that the other end can ask for them."""

    results: tuple[Held, ...]


class Want(Record, frozen=True, tag="want"):
    """`Want` asks for one match's result or, with `is_whole`, for its whole transcript."""

    match: Bytes32
    is_whole: bool


class ResultPart(Record, frozen=True, tag="result"):
    """A `ResultPart` carries some of the messages of a result or a transcript."""

    encoded_charter: bytes
    messages: tuple[bytes, ...]
    is_whole: bool
    is_last: bool


class Closed(Record, frozen=True, tag="closed"):
    """`Closed` is a host's signed word that it has closed the table for everybody."""

    key: Bytes32
    signature: Bytes64


# People with several keys.


class Links(Record, frozen=True, tag="links"):
    """`Links` carries signed links between keys, each of which joins two as one person's."""

    links: tuple[KeyLink, ...]


class Past(Record, frozen=True, tag="past"):
    """`Past` offers matches in which an earlier key of the other end's had a part."""

    matches: tuple[Bytes32, ...]


# The mesh of one match.


class Have(Record, frozen=True, tag="have"):
    """`Have` says how far its sender's log has got, so that it is sent only what it lacks."""

    match: Bytes32
    step: Count
    head: Bytes32


class Messages(Record, frozen=True, tag="messages"):
    """`Messages` carries a batch of one match's signed messages, each still encoded."""

    match: Bytes32
    messages: tuple[bytes, ...]


class Status(Record, frozen=True, tag="status"):
    """A `Status` says which seats its sender can reach, and which need nothing more.

    It is hearsay, for screens and for knowing when to hang up. The first one ends a backlog.
    """

    match: Bytes32
    hops: tuple[Count, ...]
    """These count the hops to each seat. The number of seats stands for out of reach."""
    done: tuple[Count, ...]
    """These seats need nothing more."""


class Bye(Record, frozen=True, tag="bye"):
    """`Bye` says that its sender leaves a match's mesh on purpose."""

    match: Bytes32


LobbyRequest = Sit | Watch | Meet
Request = Browse | LobbyRequest | Attach | CallBack
MeshFrame = Have | Messages | Status | Bye
MembersFrame = Links | MoveOffer | Past
ResultFrame = Holds | Want | ResultPart | Closed
_LobbyFrame = TableInfo | Lobby | Ready | ChooseSeat | DrawLots | Leave | ChatMessage
AnyFrame = Tables | _LobbyFrame | ResultFrame | MembersFrame | MeshFrame
"""All of these may follow the request on a table's link."""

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
    "closed": Text(
        "That table has closed.",
        in_terminal="See what is open with: {p2pcards} tables",
        in_page="Choose another from Tables nearby, or open your own.",
        on_phone="Ask the host to open another.",
    ),
    "club full": Text(
        "That club night is full: it takes {n} players. Ask its organiser.", n=MOST_MEMBERS
    ),
    "turned away": Text("The host turned you away. Try another table."),
    "no spectators": Text(
        "That table takes no spectators.",
        in_terminal="Its host can add: -o spectators=yes",
        in_page="Its host can allow them in a new table's house rules.",
    ),
    "in play": Text(
        "That table has no free seat now.",
        in_terminal="To wait there for the next match, run: {p2pcards} join --wait",
    ),
    "shared key": SHARED_KEY,
    "older version": Text("That peer runs an older version of p2pcards, and must upgrade."),
    "version": Text("That peer runs another version of p2pcards. Upgrade whichever is older."),
}


class TableRefused(P2PCardsError):
    """`TableRefused` is raised when a table's host won't have us, and words its reason."""

    def __init__(self, reason: str) -> None:
        unknown = Text("The other peer refused the link. Check that you both run the same version.")
        super().__init__(_REFUSALS.get(reason, unknown))
        self.reason = reason


class HostUnreachable(P2PCardsError):
    """`HostUnreachable` is raised when nobody answers for a table where we have no match."""

    def __init__(self) -> None:
        super().__init__(
            "The host no longer answers.",
            in_terminal="See what is open with: {p2pcards} tables",
            in_page="Choose another from Tables nearby, or open your own.",
        )
