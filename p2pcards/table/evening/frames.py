"""What a keeper and its visitors say to each other."""

from typing import Annotated, Literal

import msgspec

from p2pcards.match.charter import MAX_SEATS, Charter, decode_charter
from p2pcards.net.addresses import Addresses
from p2pcards.table.frames import EveningInfo, TableFrame, require_name
from p2pcards.wire import Bytes32, Bytes64, Count, Record, Word

MAX_PEOPLE = 32

Seats = Annotated[tuple[Count, ...], msgspec.Meta(max_length=MAX_SEATS)]


class Person(Record, frozen=True):
    name: Word
    key: Bytes32
    kind: Literal["person", "headless", "bot"]
    """A bot is run by the keeper, and a headless peer by somebody else."""
    addresses: Addresses
    """None for a phone."""
    chair: Count | None
    status: Literal["ready", "here", "away"]

    def __post_init__(self) -> None:
        require_name(self.name)


class Tally(Record, frozen=True):
    name: Word
    key: Bytes32
    deals: Count = 0
    losses: Count = 0
    forfeits: Count = 0

    def __post_init__(self) -> None:
        require_name(self.name)


class DealOutcome(Record, frozen=True):
    losers: Seats | None = None
    forfeit: Seats = ()


class Deal(Record, frozen=True):
    encoded_charter: bytes
    contacts: tuple[Addresses, ...]
    """By seat, and then the relay's."""
    number: Count
    outcome: DealOutcome | None = None

    def __post_init__(self) -> None:
        charter = self.charter
        if len(self.contacts) != len(charter.members) + bool(charter.relay_key):
            raise ValueError("not one contact for each seat")
        if self.outcome and not self.has_the_seats_of(self.outcome):
            raise ValueError("no such seats")

    @property
    def charter(self) -> Charter:
        return decode_charter(self.encoded_charter)

    def has_the_seats_of(self, outcome: DealOutcome) -> bool:
        seats = len(self.charter.members)
        return all(seat < seats for seat in (*(outcome.losers or ()), *outcome.forfeit))


class Evening(Record, frozen=True, tag="evening"):
    info: EveningInfo
    term: Count = 0
    """How often the keeper has changed."""
    edition: Count = 0
    """How often the rules have."""
    people: Annotated[tuple[Person, ...], msgspec.Meta(max_length=MAX_PEOPLE)] = ()
    """Those with a chair first, and then those who wait, in their turn."""
    lots: Count = 0
    most_seats: Count = MAX_SEATS
    phones: bool = False
    score: tuple[Tally, ...] = ()
    deal: Deal | None = None

    def __post_init__(self) -> None:
        seated = [person for person in self.people if person.chair is not None]
        chairs = [person.chair or 0 for person in seated]
        if [person.key for person in seated] != [player.key for player in self.info.players]:
            raise ValueError("the chairs are not the players'")
        if chairs != sorted(set(chairs)) or any(chair >= self.info.seats for chair in chairs):
            raise ValueError("no such chairs")

    @property
    def is_between_deals(self) -> bool:
        return self.deal is None or self.deal.outcome is not None

    @property
    def has_run_its_course(self) -> bool:
        """All its planned deals are played, and no more may follow."""
        info = self.info
        return info.after == "close" and info.deals >= info.games and self.is_between_deals

    def person(self, key: bytes) -> Person | None:
        return next((person for person in self.people if person.key == key), None)


class Ready(Record, frozen=True, tag="ready"):
    edition: Count
    nonce: Bytes32
    by_hand: bool


class Ended(Record, frozen=True, tag="ended"):
    """For a keeper that has no log of the deal."""

    match: Bytes32
    outcome: DealOutcome


class Remark(Record, frozen=True, tag="remark"):
    payload: Annotated[bytes, msgspec.Meta(max_length=2048)]
    signature: Bytes64


AnyFrame = TableFrame | Evening | Ready | Ended | Remark
"""All that may follow the request on a table's link."""
