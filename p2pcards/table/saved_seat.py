"""This module defines the saved seat: all that a home needs to take its place at a table again.

A saved seat has one of three statuses:

    seated      It is stored before we sit, and lasts from match to match.
    withdrawn   We left, or the host fell silent. A match may have begun just before, so the seat
                is kept, out of sight. Resuming makes it "seated" again.
    dealt in    A seat has called us to a match that we don't know, so that did begin. It
                is offered for resuming, and the host then sends the charter again.

The home forgets a saved seat after a day, unless its match is unfinished.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.errors import P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.match.charter import Member
from p2pcards.table.frames import ChatMessage, Lobby, SeatInfo, TableInfo, TableRefused
from p2pcards.table.invite import Found, Invite
from p2pcards.table.options import LocalPeer, Terms
from p2pcards.wire import Bytes32, Count, Record


class OwnBot(NamedTuple):
    """An `OwnBot` is one of a host's bots: which derived identity it has, and which bot plays."""

    sibling: Count
    bot: str


class HostNotes(Record, frozen=True):
    """`HostNotes` are what a host keeps to itself: its bots, whom it turned away, when to start."""

    bots: tuple[OwnBot, ...] = ()
    turned_away: tuple[SeatInfo, ...] = ()
    start_when_full: bool = True
    level_since: Count = 0
    """So many matches had been scored when the bots' level last changed."""


class SavedSeat(Record, frozen=True):
    """A `SavedSeat` is our stored place at one table, from which we can sit there again.

    It is stored as it is, so a new field goes last and has a default.
    """

    invite: Invite
    """The invite leads to the present host, which may be this peer."""
    shown: TableInfo
    """Our user last agreed to the terms of this listing."""
    member: Member | None
    """A charter must have this name, key and nonce. It is None for a spectator or a node."""
    token: Bytes32 = bytes(32)
    bot: str | None = None
    status: Literal["seated", "withdrawn", "dealt in"] = "seated"
    lobby: Lobby | None = None
    is_ready: bool = False
    """We have asked for a match under the terms `shown`, and `member`'s nonce is still unused."""
    match: Bytes32 | None = None
    """This is the latest match that we have stored here."""
    match_terms: bytes = b""
    is_node: bool = False
    """We founded the table, and take no seat."""
    chat_messages: tuple[ChatMessage, ...] = ()
    notes: HostNotes = HostNotes()

    @classmethod
    def decode(cls, stored: bytes) -> "SavedSeat":
        saved_seat: SavedSeat = wire.decode_stored(stored, cls)
        return saved_seat

    @property
    def id(self) -> bytes:
        """The id is the table's."""
        return self.invite.table

    @property
    def info(self) -> TableInfo:
        return self.lobby.info if self.lobby else self.shown

    @property
    def is_persistent(self) -> bool:
        """A spectator stores nothing."""
        return self.member is not None or self.is_node

    def is_at(self, found: Found) -> bool:
        """Say whether this seat is at that table. An open line-up's host may have changed."""
        is_the_host = self.shown.is_evening or self.invite.host == found.invite.host
        return is_the_host and (self.id, self.invite.secret) == (found.info.id, found.invite.secret)


def founders_seat(me: LocalPeer, terms: Terms, bot: str | None) -> SavedSeat:
    """Open a new table."""
    terms.check()
    key, table = me.identity.key, me.rng.randbytes(4)
    offer = table, *terms.as_listed(), terms.seats, terms.games
    line_up: Literal["fixed", "open"] = "open" if terms.evening else "fixed"
    host = SeatInfo(me.name, key, False)
    after = terms.evening or "play on"
    info = TableInfo(*offer, (), False, host, line_up, after, 0, (), terms.number)
    bots = tuple(OwnBot(sibling, each) for sibling, each in enumerate(terms.bots, start=1))
    return SavedSeat(
        Invite(key, table, me.rng.randbytes(16) if terms.private else b"", me.addresses[:4]),
        info,
        Member(me.name, key, me.rng.randbytes(32)) if terms.host_plays else None,
        me.rng.randbytes(32),
        bot,
        lobby=Lobby(info, key, most_seats=terms.seats),
        is_ready=terms.host_plays,
        is_node=not terms.host_plays,
        notes=HostNotes(bots, (), terms.start_when_full),
    )


def guests_seat(
    me: LocalPeer, found: Found, bot: str | None, held: Iterable[SavedSeat]
) -> SavedSeat:
    """Refuse, before we sit down, a table whose game we couldn't play."""
    shown, invite, key = found.info, found.invite, me.identity.key
    find_game(shown.game, shown.rules)(shown.seats, shown.options)
    if invite.host == key:
        raise TableRefused("shared key")
    for earlier in held:
        if earlier.member and earlier.is_at(found):
            # The host may still deal us in under our earlier name, or have done so.
            name = earlier.member.name if earlier.is_ready and shown.started else me.name
            member = replace(earlier.member, name=name)
            return replace(earlier, invite=invite, bot=bot, member=member)
    has_our_key = any(player.key == key for player in shown.players)
    if has_our_key and shown.started and not shown.is_evening:
        raise P2PCardsError(
            "Your key already has a seat in that match.",
            in_terminal="If that was you, run: {p2pcards} resume. If not, another computer has a "
            "copy of your home folder: give one a new --home.",
            in_page="If that was you, resume it from the lobby. If not, another computer has "
            "a copy of your home folder: stop this one, and run in a terminal: "
            "{p2pcards} --home NEW-FOLDER",
        )
    if has_our_key and not shown.matches:
        raise TableRefused("shared key")
    member = Member(me.name, key, me.rng.randbytes(32))
    return SavedSeat(invite, shown, member, me.rng.randbytes(32), bot, is_ready=True)
