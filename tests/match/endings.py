"""Positions at which seats seal, and short ways to say what their seals should come to."""

import functools
import random

from p2pcards.audit.verdict import judge
from p2pcards.match.charter import PROTOCOL
from p2pcards.match.outcome import Forfeit
from p2pcards.match.standing import Standing, standing_of
from p2pcards.store.transcript import Transcript
from tests.match.support import QUICK, dealt, replayed, seal
from tests.table import Table

END, LEAVES, CONCEDES, STOPS = "end", "leaves", "concedes", "stops"
"""What a seat may seal. A tuple stands for the seats that it says are gone."""

OUT = {"3 out": {0}, "4 out": {3}, "4 out twice": {1, 3}}
VOID = Standing("unfinished", None, void=True)


@functools.cache
def position(name, protocol=PROTOCOL, devices=()):
    """A table with no seal yet. Shared between tests, so don't play on."""
    seats, *words = name.split()
    how = {"seats": int(seats), "protocol": protocol, "devices": devices}
    match words:
        case ["keyed"]:
            return Table(options={"deck": 36}, **how).run_to("coin")
        case ["shuffling"]:
            return Table(options=QUICK, **how).run_to("shuffle", int(seats) - 1)
        case ["shuffled"]:
            return Table(options=QUICK, **how).run_to("shares")
        case ["dealt"]:
            return dealt(deck=24 if int(seats) < 5 else 36, **how)
        case ["ended"]:
            table = dealt(**how)
            table.mover.play("resign")
            return table
        case ["teams", moment]:
            table = Table(options=QUICK | {"teams": "yes"}, **how)
            return table.run_to({"keyed": "coin", "dealt": "move"}[moment])
        case ["out", *_]:
            table = Table(options=QUICK, seed=11, **how)
            table.run(lambda table: table.referee.game.out == OUT[name])
            assert table.referee.current
            return table
    raise AssertionError(name)


def sealing(table, seat, what):
    """If the game has ended, an early seal crosses its last move."""
    referee = table.referee
    if what in (END, LEAVES):
        return seal(table, seat, referee.result)
    step = referee.step - (referee.current is None)
    absent = what if isinstance(what, tuple) else ()
    return table.early_seal(seat, what == CONCEDES, absent, step=step)


def sealed(name, seals, protocol=PROTOCOL, devices=()):
    table = position(name, protocol, devices)
    return table, [*table.transcript().messages, *(sealing(table, *each) for each in seals.items())]


def findings(table, messages):
    return judge(Transcript.of(table.charter, messages))


def as_standing(found):
    return Standing(*(getattr(found, field) for field in Standing._fields))


def fair(*losers, conceded=()):
    return Standing("fair", losers, (), conceded)


def unfinished(*losers, conceded=()):
    return Standing("unfinished", losers or None, (), conceded)


def forfeit(seats, by, majority=True, disputed=False):
    return Standing("unfinished", None, forfeit=Forfeit(seats, by, majority, disputed))


def assert_in_any_order(expected, name, seals, protocol=PROTOCOL, devices=()):
    """Both for an auditor and for a peer's referee."""
    table, messages = sealed(name, seals, protocol, devices)
    rng = random.Random(f"{name} {seals}")
    assert as_standing(findings(table, rng.sample(messages, len(messages)))) == expected

    # A referee keeps only a few strays, so the entries stay near their places. Seals go anywhere.
    entries = len(messages) - len(seals)
    for _ in range(3 if "keyed" in name else 1):
        places = [n + rng.uniform(0, 6) for n in range(entries)]
        places += [rng.uniform(0, entries + 12) for _ in seals]
        order = [messages[n] for n in sorted(range(len(messages)), key=places.__getitem__)]
        assert standing_of(replayed(table, [*order, *rng.sample(messages, 3)])) == expected
