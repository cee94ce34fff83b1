"""What the people at a table do and see, for tests that script them."""

from collections import defaultdict

import trio

from p2pcards.audit.score import Score
from p2pcards.audit.verdict import judge
from p2pcards.club.played import audit_copies
from p2pcards.peer import interrupted
from tests.peer.world import AT_A_PAGE, restarted

QUICK = {"deck": 24, "lead": "after-dealer"}


async def evening(room, seats=2, how=AT_A_PAGE, options=QUICK, after="play on", **terms):
    table = await room.table(seats, how=how, options=options, evening=after, **terms)
    await trio.sleep(5)
    return table


async def mover_and_others(room, seats=3, how=AT_A_PAGE, **terms):
    table = await room.table(seats, how=how, **terms)
    await trio.sleep(5)
    return sorted(table, key=lambda seat: not seat.match.my_turn)


async def lose(seat):
    seat.match.resign()
    await trio.sleep(2)


async def again(*seats):
    for seat in seats:
        seat.play_again(seat.session.info.terms)
    await trio.sleep(5)


async def agree(*seats):
    for seat in seats:
        seat.match.go_on_without(seat.match.absences.offer)
    await trio.sleep(1)


async def resumed(room, seat, **how):
    peer = await restarted(room, seat)
    return room.sit(peer, peer.resume, interrupted(peer.home, None), **(how or AT_A_PAGE))


def players(seat):
    return seat.match.charter.names


def audit(seat):
    return judge(seat.peer.home.transcript(seat.match.charter)).to_json()


def rows(tallies):
    return {each.name: (each.matches, each.losses, each.forfeits) for each in tallies}


def score(seat):
    return rows(seat.results.score.tallies)


def standings(*seats):
    """Count everybody's transcripts together, as the command does."""
    copies = defaultdict(list)
    for home in (seat.peer.home for seat in seats):
        for stored in home.matches():
            copies[stored.charter.id].append(home.transcript(stored.charter))
    return rows(Score(audit_copies(each).played for each in copies.values()).tallies)
