"""Matches to audit, and homes that remember them."""

import functools

from msgspec.structs import replace

from p2pcards.match.charter import Member
from p2pcards.match.referee import Referee
from p2pcards.match.seat import Seat
from p2pcards.store.home import Home, StoredMessage
from tests.table import NOON, Table

HOSTILE_NAMES = ("<img src=x>", "</script><b>x", "[red]{n}&amp;")


@functools.cache
def finished(game="durak", seats=2, seed=1, names=("West", "South", "East"), **options):
    """Shared between tests, so don't play on."""
    return Table(game, seats, options, seed, names=names).run()


def under_way(seats=2, seed=5):
    """The same match each time, up to a turn at which the mover has a choice."""

    def ready(table):
        in_play = table.referee.dealer.checked["moves"] >= 6 and table.mover.must_move
        return in_play and len(table.mover.view().legal) > 1

    return Table(seats=seats, seed=seed, names=["West", "South", "East"]).run(ready)


def with_identities(table, identities, time=NOON):
    """A table that has not begun, with these people in its first seats."""
    table.identities[: len(identities)] = identities
    seated = zip(table.charter.members, table.identities, strict=True)
    members = tuple(Member(member.name, identity.key, member.nonce) for member, identity in seated)
    table.charter = replace(table.charter, members=members)
    table.referee = Referee(table.charter)
    table.referees = [table.referee]
    table.seats = [
        Seat(table.referee, n, identity, table.keys[n], table.rng, time)
        for n, identity in enumerate(table.identities)
    ]
    return table


def remember(home: Home, table, seat=0):
    """Store a match as the node does."""
    referee = table.referee
    home.meet(table.charter.members)
    home.add_match(table.charter, b"", {seat: table.keys[seat]})
    home.add_messages(referee.match, [StoredMessage(m.signed) for m in referee.record])
    if referee.sealed:
        home.set_result(referee.match, "fair", referee.result)
        home.close_match(referee.match)
    return table
