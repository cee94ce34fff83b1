"""What the machine asks a driver to store. Each `Store` is a list of these, all or nothing."""

from collections.abc import Mapping
from typing import NamedTuple

from p2pcards.crypto.elgamal import SecretKey
from p2pcards.match.charter import Member
from p2pcards.match.messages import Signed
from p2pcards.match.referee import Slot
from p2pcards.match.standing import Standing
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.saved import SavedEvening, SavedResult
from p2pcards.table.saved_seat import SavedSeat


class KeepSavedSeat(NamedTuple):
    saved_seat: SavedSeat


class AmendSavedSeat(NamedTuple):
    """It expires when it would have."""

    saved_seat: SavedSeat


class DropSavedSeat(NamedTuple):
    table: bytes


class KeepEvening(NamedTuple):
    table: bytes
    evening: SavedEvening


class KeepResult(NamedTuple):
    table: bytes
    result: SavedResult


class AddMatch(NamedTuple):
    """The store must refuse a nonce that one of our seats has had in another match.

    If it has this match already, that one stays, with its deck keys.
    """

    setup: MatchSetup
    deck_keys: Mapping[int, SecretKey]


class AddTranscript(NamedTuple):
    """The store adds what it lacks of a match that has ended, with this setup if it has none."""

    setup: MatchSetup
    messages: tuple[Signed, ...]
    standing: Standing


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


Write = (
    KeepSavedSeat | AmendSavedSeat | DropSavedSeat | KeepEvening | KeepResult | RememberKey
) | (AddMatch | AddTranscript | AmendSetup | AddMessage | SetStanding | CloseMatch)
