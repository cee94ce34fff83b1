from p2pcards.audit.verdict import judge
from p2pcards.match.messages import Seal, sign
from p2pcards.match.referee import Referee
from p2pcards.match.seat import Seat
from p2pcards.store.transcript import Transcript
from tests.table import Table

QUICK = {"deck": 24, "lead": "after-dealer", "dealer": 0}
"""Durak with the least dealing. Seat 1 moves first."""


def dealt(seats=2, deck=24, **more):
    return Table(seats=seats, options=QUICK | {"deck": deck}, **more).run_to("move")


def resigned(seats=2, **more):
    """A whole match in which seat 1 gives up at once."""
    table = dealt(seats, **more)
    table.send(table.mover.play("resign"))
    return table.run()


def audit(table, *extra, seat=0):
    return judge(Transcript(table.charter, (*table.transcript(seat).messages, *extra)))


def seal(table, seat, losers, step=None, head=None):
    referee = table.seats[seat].referee
    step = referee.step if step is None else step
    content = Seal(referee.match, seat, step, head or referee.heads[step], losers)
    return sign(table.identities[seat], content)


def replayed(table, messages):
    referee = Referee(table.charter)
    for signed in messages:
        referee.receive(signed)
    return referee


def seat_at(table, referee, number):
    """A seat's secrets at another referee, which knows nothing of what it signed elsewhere."""
    return Seat(referee, number, table.identities[number], table.keys[number], table.rng)
