"""A guest's claim to a seat: what it was shown, what it said, and the charter that it will take.

    seated      Stored before we sit. It is dropped when the charter comes, or a refusal.
    withdrawn   We left, or the host fell silent. Neither says whether the match began just
                before, so the ticket is kept, out of sight. Resuming makes it "seated" again.
    dealt in    Its host has called us to a match that we don't know, so that did begin. It is
                offered for resuming, and the host then sends the charter again.

At a table for the evening the ticket lasts from deal to deal, and its keeper holds one too. The
home forgets a ticket after a day.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.errors import P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.match.charter import Member
from p2pcards.net.addresses import Address, merged
from p2pcards.table.evening.frames import Evening, Remark
from p2pcards.table.frames import EveningInfo, Sit, Start, TableInfo, TableRefused, Watch
from p2pcards.table.invite import Found, Invite
from p2pcards.table.match_setup import MatchSetup, OwnSeat
from p2pcards.table.options import LocalPeer
from p2pcards.text import Text
from p2pcards.wire import Bytes32, Count, Record

NOT_AS_SHOWN = Text("The host started a match other than the one shown, so you did not join it.")


class OwnBot(NamedTuple):
    sibling: Count
    bot: str


class Keeping(Record, frozen=True):
    """What only an evening's keeper knows."""

    bots: tuple[OwnBot, ...] = ()
    turned_away: tuple[Bytes32, ...] = ()
    start_when_full: bool = True


class Ticket(Record, frozen=True):
    """Stored before the guest sits, since the match may start while it is away."""

    invite: Invite
    shown: TableInfo | EveningInfo
    member: Member | None
    """Our name, key and nonce, as the charter must have them. None for a spectator."""
    bot: str | None = None
    status: Literal["seated", "withdrawn", "dealt in"] = "seated"
    evening: Evening | None = None
    """As we last knew it."""
    is_ready: bool = True
    """We have asked for a deal under the rules `shown`, and `member`'s nonce is still unused."""
    remarks: tuple[Remark, ...] = ()
    keeping: Keeping = Keeping()

    @classmethod
    def decode(cls, stored: bytes) -> "Ticket":
        ticket: Ticket = wire.decode_stored(stored, cls)
        return ticket

    @property
    def id(self) -> bytes:
        """The table's."""
        return self.invite.table

    def request(self, own_addresses: tuple[Address, ...]) -> Sit | Watch:
        """Our first frame on each link to the table."""
        invite, member = self.invite, self.member
        if member is None:
            return Watch(invite.table, invite.secret)
        return Sit(invite.table, invite.secret, member.name, member.nonce, own_addresses)

    @property
    def is_for_an_evening(self) -> bool:
        return isinstance(self.shown, EveningInfo)

    @property
    def latest_deal(self) -> bytes | None:
        """Its match's id."""
        return self.evening.deal.charter.id if self.evening and self.evening.deal else None

    def is_at(self, found: Found) -> bool:
        """An evening's keeper may have changed."""
        if self.evening:
            return (self.id, self.invite.secret) == (found.info.id, found.invite.secret)
        return (self.invite.host, self.id) == (found.invite.host, found.info.id)


def issue_ticket(me: LocalPeer, found: Found, bot: str | None, held: Iterable[Ticket]) -> Ticket:
    """Refuses, before we sit down, a table whose game we couldn't play."""
    shown, invite = found.info, found.invite
    find_game(shown.game, shown.rules)(shown.seats, shown.options)
    if invite.host == me.identity.key:
        raise TableRefused("shared key")
    held = [earlier for earlier in held if earlier.is_at(found)]
    for earlier in held:
        if earlier.member and earlier.evening:
            name = earlier.member.name if shown.started or earlier.is_ready else me.name
            return replace(
                earlier, invite=invite, bot=bot, member=replace(earlier.member, name=name)
            )
        # The host may still start the match with our earlier nonce, or have done so.
        if earlier.member and (shown.started or earlier.member.name == me.name):
            return Ticket(invite, earlier.shown, earlier.member, bot)
    has_our_key = any(player.key == me.identity.key for player in shown.players)
    if has_our_key and shown.started:
        raise P2PCardsError(
            "Your key already has a seat in that match.",
            in_terminal="If that was you, run: {p2pcards} resume. If not, another computer has a "
            "copy of your home folder: give one a new --home.",
            in_page="If that was you, resume it from the lobby. If not, another computer has "
            "a copy of your home folder: stop this one, and run in a terminal: "
            "{p2pcards} --home NEW-FOLDER",
        )
    if has_our_key and not held:
        raise TableRefused("shared key")
    return Ticket(invite, shown, Member(me.name, me.identity.key, me.rng.randbytes(32)), bot)


def redeem(
    ticket: Ticket, start: Start, host_at: tuple[Address, ...], own_at: tuple[Address, ...]
) -> MatchSetup:
    """A seat takes only the charter that it was promised."""
    charter = start.charter
    charter.new_game()
    if not _is_as_promised(ticket, start):
        raise P2PCardsError(NOT_AS_SHOWN)
    contacts = [merged(host_at, start.contacts[0]), *start.contacts[1:]]
    own_seats: tuple[OwnSeat, ...] = ()
    if ticket.member:
        seat = charter.members.index(ticket.member)
        own_seats = (OwnSeat(seat, 0, ticket.bot),)
        contacts[seat] = own_at
    return MatchSetup(
        charter,
        ticket.invite.table,
        ticket.invite.secret,
        own_seats,
        tuple(contacts),
        ticket.shown.games,
        losses=(0,) * len(charter.members),
        number=start.number,
    )


def _is_as_promised(ticket: Ticket, start: Start) -> bool:
    charter, shown = start.charter, ticket.shown
    seats = len(charter.members)
    if charter.keys[0] != ticket.invite.host or len(start.contacts) != seats:
        return False
    if ticket.member is None:
        return True  # A spectator signs nothing, and may arrive at any of the table's matches.
    return (
        (charter.game, charter.rules, charter.options) == (shown.game, shown.rules, shown.options)
        and start.number == 1
        and seats <= shown.seats
        and ticket.member in charter.members
    )
