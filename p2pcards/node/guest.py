"""A table before its match, as a guest or a spectator sees it."""

import secrets
from collections.abc import Callable

import trio

from p2pcards import wire
from p2pcards.errors import P2PCardsError
from p2pcards.games.registry import find_game
from p2pcards.match.charter import Member
from p2pcards.net.addresses import Address, merged
from p2pcards.net.errors import LinkError, Refused
from p2pcards.net.network import Network
from p2pcards.node.frames import Sit, Start, TableInfo, Watch, explain_refusal
from p2pcards.node.invite import Invite
from p2pcards.node.plan import Fixture, LocalSeat, Plan
from p2pcards.store.home import Home
from p2pcards.wire import Record

_REDIAL_SECONDS = 30


class Ticket(Record, frozen=True):
    """The terms that a guest was shown and the nonce that it gave, stored before it sits."""

    invite: Invite
    shown: TableInfo
    member: Member | None
    """None for a spectator."""
    bot: str | None = None


class HostUnreachable(P2PCardsError):
    pass


def stored_tickets(home: Home) -> list[tuple[Ticket, float]]:
    return [(home.decode(ticket, Ticket), issued) for ticket, issued in home.tickets()]


def issue_ticket(
    home: Home, invite: Invite, shown: TableInfo, name: str, bot: str | None
) -> Ticket:
    """Refuses, before we sit down, a table whose game we couldn't play."""
    find_game(shown.game, shown.rules)(shown.seats, shown.options)
    for ticket, _ in stored_tickets(home):
        # The host may still start the match with our earlier nonce, or have done so.
        same_table = (ticket.invite.host, ticket.invite.table) == (invite.host, shown.id)
        if same_table and ticket.member and (shown.started or ticket.member.name == name):
            return Ticket(invite, ticket.shown, ticket.member, bot)
    if shown.started and any(player.key == home.identity.key for player in shown.players):
        raise P2PCardsError("You already have a seat in that match. Run: p2pcards resume")
    ticket = Ticket(invite, shown, Member(name, home.identity.key, secrets.token_bytes(32)), bot)
    home.keep_ticket(invite.table, wire.encode(ticket))
    return ticket


async def await_start(
    ticket: Ticket, home: Home, network: Network, show: Callable[[TableInfo], None]
) -> Fixture:
    """Sit or watch in the lobby, dialling again if the link drops, until the match starts."""
    invite, member = ticket.invite, ticket.member
    last_heard = trio.current_time()
    while trio.current_time() - last_heard < _REDIAL_SECONDS:
        addresses = merged(network.sightings.get(invite.host, ()), invite.addresses)
        try:
            async with await network.dial(addresses, invite.host) as link:
                await link.send(
                    Sit(invite.table, invite.secret, member.name, member.nonce, network.addresses)
                    if member
                    else Watch(invite.table, invite.secret)
                )
                seated = False
                try:
                    while isinstance(frame := await link.receive(TableInfo | Start), TableInfo):
                        seated = True
                        show(frame)
                finally:
                    last_heard = trio.current_time() if seated else last_heard
                fixture = accept(ticket, frame, merged([link.address], addresses), network)
        except LinkError as error:
            # A link refused for its own faults says nothing of our seat, so the ticket is kept.
            if isinstance(error, Refused) and error.reason != "violation":
                if member:
                    home.drop_ticket(invite.table)
                raise explain_refusal(error.reason) from None
            await trio.sleep(0.5)
        else:
            if member:
                with home.transaction():
                    home.drop_ticket(invite.table)
                    fixture.store(home)
            return fixture
    raise HostUnreachable("The host no longer answers. See what is open with: p2pcards tables")


def accept(ticket: Ticket, start: Start, host_at: tuple[Address, ...], network: Network) -> Fixture:
    """A seat takes only the charter that it was promised."""
    charter, shown, member = start.charter, ticket.shown, ticket.member
    charter.new_game()
    seats = len(charter.members)
    agreed = charter.keys[0] == ticket.invite.host and len(start.contacts) == seats
    if member:
        terms = (charter.game, charter.rules, charter.options, start.number)
        agreed &= terms == (shown.game, shown.rules, shown.options, 1)
        agreed &= member in charter.members and seats <= shown.seats
    if not agreed:
        raise P2PCardsError(
            "The host started a match other than the one shown, so you did not join it."
        )
    local = (LocalSeat(charter.members.index(member), 0, ticket.bot),) if member else ()
    contacts = [merged(host_at, start.contacts[0]), *start.contacts[1:]]
    for own in local:
        contacts[own.seat] = network.addresses
    table, secret = ticket.invite.table, ticket.invite.secret
    plan = Plan(table, secret, local, tuple(contacts), shown.games, (0,) * seats, start.number)
    return Fixture(charter, plan)
