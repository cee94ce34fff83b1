"""This module defines the writes that a `Store` asks of the driver, all or nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from p2pcards.audit.verdict import Findings
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.match.charter import Member
from p2pcards.match.messages import Signed
from p2pcards.match.referee import Slot
from p2pcards.match.standing import Standing
from p2pcards.members.links import KeyLink
from p2pcards.store.transcript import Transcript
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.saved import SavedEvening, SavedResult
from p2pcards.table.saved_seat import SavedSeat


class KeepSavedSeat(NamedTuple):
    """`KeepSavedSeat` stores our saved seat at a table, and puts off its expiry."""

    saved_seat: SavedSeat


class AmendSavedSeat(NamedTuple):
    """`AmendSavedSeat` changes a saved seat, which still expires when it would have."""

    saved_seat: SavedSeat


class DropSavedSeat(NamedTuple):
    """`DropSavedSeat` forgets our saved seat at a table, but not the table's results."""

    table: bytes


class KeepEvening(NamedTuple):
    """`KeepEvening` stores an evening's record, in place of any earlier one."""

    table: bytes
    evening: SavedEvening


class KeepResult(NamedTuple):
    """`KeepResult` stores one of a table's results, in place of any earlier one for that match."""

    table: bytes
    result: SavedResult


class AddMatch(NamedTuple):
    """`AddMatch` stores a new match, with the deck keys of our seats in it.

    The store must refuse a nonce that one of our seats has had in another match.

    If it has this match already, that one stays, with its deck keys.
    """

    setup: MatchSetup
    deck_keys: Mapping[int, SecretKey]


class AddTranscript(NamedTuple):
    """`AddTranscript` adds what the store lacks of an ended match, with this setup if need be."""

    setup: MatchSetup
    messages: tuple[Signed, ...]
    standing: Standing


class AmendSetup(NamedTuple):
    """`AmendSetup` replaces a stored match's setup, as when we agree to go on without a seat."""

    setup: MatchSetup


class AddMessage(NamedTuple):
    """`AddMessage` adds one signed message to a stored match.

    The store must refuse a second message for one `own_slot` of a match, and an entry that our own
    seal rules out. That is the last guard against signing twice.
    """

    match: bytes
    signed: Signed
    own_slot: Slot | None = None


class SetStanding(NamedTuple):
    """`SetStanding` stores a match's verdict so far, with its losers and any forfeit."""

    match: bytes
    standing: Standing


class CloseMatch(NamedTuple):
    """`CloseMatch` marks a stored match so that it is no longer offered for resuming."""

    match: bytes


class RememberKey(NamedTuple):
    """`RememberKey` stores a player's name and key, so that a namesake can be noticed later."""

    member: Member


class KeepLink(NamedTuple):
    """`KeepLink` stores a genuine link between two keys, or its undoing."""

    link: KeyLink


class AddPastMatch(NamedTuple):
    """`AddPastMatch` stores an audited match of an earlier key of ours, under its own date."""

    transcript: Transcript
    findings: Findings


Write = (
    (KeepSavedSeat | AmendSavedSeat | DropSavedSeat | KeepEvening | KeepResult)
    | (AddMatch | AddTranscript | AmendSetup | AddMessage | SetStanding | CloseMatch)
    | (RememberKey | KeepLink | AddPastMatch)
)
