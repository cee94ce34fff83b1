"""What the machine asks a driver to store. Each `Store` is a list of these, all or nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from p2pcards.crypto.elgamal import SecretKey
from p2pcards.match.charter import Member
from p2pcards.match.messages import Signed
from p2pcards.match.referee import Slot
from p2pcards.match.standing import Standing
from p2pcards.table.evening.score import PastEvening
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.ticket import Ticket


class KeepTicket(NamedTuple):
    ticket: Ticket


class AmendTicket(NamedTuple):
    """It expires when it would have."""

    ticket: Ticket


class DropTicket(NamedTuple):
    table: bytes


class KeepScore(NamedTuple):
    table: bytes
    evening: PastEvening


class AddMatch(NamedTuple):
    """The store must refuse a nonce that one of our seats has had before."""

    setup: MatchSetup
    deck_keys: Mapping[int, SecretKey]
    is_rematch: bool
    """A rematch, or an evening's deal, may be begun twice. If it is there, that one stays."""


class AmendSetup(NamedTuple):
    setup: MatchSetup


class AddMessage(NamedTuple):
    """The store must refuse a second message for one `own_slot` of a match, and an entry that our
    own seal rules out. That is the last guard against signing twice.
    """

    match: bytes
    signed: Signed
    own_slot: Slot | None = None


class SetStanding(NamedTuple):
    match: bytes
    standing: Standing


class CloseMatch(NamedTuple):
    """It is no longer offered for resuming."""

    match: bytes


class RememberKey(NamedTuple):
    member: Member


Write = (KeepTicket | AmendTicket | DropTicket | KeepScore | RememberKey) | (
    AddMatch | AmendSetup | AddMessage | SetStanding | CloseMatch
)
