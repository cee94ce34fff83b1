"""Whole matches with no I/O: real seats, referees and proofs, with messages handed across."""

import random

from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.group import random_scalar
from p2pcards.crypto.signing import Identity
from p2pcards.games.registry import find_game
from p2pcards.match.charter import PROTOCOL, Charter, Member, RelayedCharter, draw_up
from p2pcards.match.messages import EarlySeal, Entry, sign
from p2pcards.match.referee import Referee
from p2pcards.match.seat import Seat
from p2pcards.store.transcript import Transcript

NAMES = ["North", "East", "South", "West", "Upper", "Lower"]
NOON = 1_767_268_800
"""Of 1 January 2026, UTC."""


def first_sensible(view):
    """Plays any game to its end in a fixed way, so that seeded matches don't vary with the bots."""
    by_verb = {move.verb: move for move in reversed(view.legal)}
    for verb in ("accept", "stay", "play", "discard", "leave"):
        if verb in by_verb:
            return by_verb[verb]
    return view.legal[0]


def chartered(game, members, protocol=PROTOCOL, relay=None, devices=(), number=1):
    """The product draws up only the latest version, and tests need the earlier ones too."""
    if protocol == PROTOCOL:
        relays = (relay,) if relay else ()
        return draw_up(game, members, number=number, holders=devices, relays=relays)
    fields = protocol, *draw_up(game, members).terms, members
    return RelayedCharter(*fields, relay) if relay else Charter(*fields)


class Table:
    """With `apart`, each seat has a referee of its own. Otherwise they share one, for speed."""

    def __init__(
        self,
        game="durak",
        seats=2,
        options=None,
        seed=0,
        apart=False,
        names=NAMES,
        protocol=PROTOCOL,
        relay=None,
        times=None,
        devices=(),
        number=1,
    ):
        self.rng = rng = random.Random(seed)
        self.identities = [Identity(rng.randbytes(32)) for _ in range(seats)]
        self.keys = [SecretKey(random_scalar(rng)) for _ in range(seats)]
        members = [
            Member(names[n], i.key, rng.randbytes(32)) for n, i in enumerate(self.identities)
        ]
        rules = find_game(game)(seats, options)
        self.charter = chartered(rules, tuple(members), protocol, relay, devices, number)
        self.referees = [Referee(self.charter) for _ in range(seats if apart else 1)]
        self.referee = self.referees[0]
        times = times or [NOON] * seats
        self.seats = [
            Seat(
                self.referees[n if apart else 0], n, self.identities[n], self.keys[n], rng, times[n]
            )
            for n in range(seats)
        ]
        self.choose = first_sensible

    def send(self, signed):
        for referee in self.referees:
            referee.receive(signed)
        return signed

    def advance(self):
        """Have the first seat that owes a message send it. False if none does."""
        for seat in self.seats:
            signed = (
                seat.play(self.choose(seat.view())) if seat.must_move else seat.act_automatically()
            )
            if signed:
                self.send(signed)
                return True
        return False

    def run(self, until=lambda table: False):
        while not until(self) and self.advance():
            pass
        return self

    def run_to(self, kind, seat=None):
        """Stop when a step of this kind first awaits this seat, and no earlier seat."""

        def reached(table):
            step = table.referee.current
            return step and step.kind == kind and seat in (None, table.referee.awaited[0])

        assert reached(self.run(reached)), f"the match ended before a {kind} step"
        return self

    @property
    def mover(self):
        return self.seats[self.referee.awaited[0]]

    def entry(self, seat, body, step=None, head=None, kind=None):
        """An entry with any body, signed by that seat and checked by nobody."""
        referee = self.seats[seat].referee
        step = referee.step if step is None else step
        kind = kind or (referee.current.kind if referee.current else "move")
        entry = Entry(referee.match, seat, step, head or referee.heads[step], kind, body)
        return sign(self.identities[seat], entry)

    def early_seal(self, seat, concedes=False, absent=(), **changes):
        """As that seat would sign it now, but for `changes`, and checked by nobody."""
        referee = self.seats[seat].referee
        step = changes.pop("step", referee.step)
        head = changes.pop("head", None) or referee.heads[step]
        last = changes.pop("last", referee.last_entry_of(seat))
        assert not changes
        seal = EarlySeal(referee.match, seat, step, head, last, concedes, absent)
        return sign(self.identities[seat], seal)

    def transcript(self, seat=0):
        return Transcript.of(self.charter, (m.signed for m in self.seats[seat].referee.record))
