"""Adding messages to a file clears nobody, frames nobody, and costs an auditor little."""

import random
from collections import Counter, namedtuple

import pytest

from p2pcards import wire
from p2pcards.audit import tree
from p2pcards.audit.batch import judge_all
from p2pcards.audit.verdict import judge
from p2pcards.match.chain import Chain
from p2pcards.match.evidence import Slot
from p2pcards.match.messages import MAX_STEPS, Logged, next_head
from p2pcards.match.steps import Step
from p2pcards.store.transcript import Transcript
from tests.match.support import QUICK, dealt, replayed, seal, seat_at
from tests.table import Table

HONEST, FORKER, ACCOMPLICE, TURNCOAT = range(4)

Made = namedtuple("Made", "signed slot foul_given")
"""`foul_given` is None, or the entries that lead to the head at which the message is invalid."""


class Conspiracy:
    """A random forked match that notes each foul as it makes it, and so needs no auditor.

    Only the forker and the turncoat ever sign twice, and the honest seat signs nothing invalid.
    """

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.table = Table(seats=4, options=QUICK, seed=seed)
        self.made = []
        self.lines = []
        self.play([], moves=self.rng.randrange(1, 6), to_the_end=seed % 2)
        self.result, self.first_line = self.referee.result, len(self.made)
        self.foul()
        for _ in range(3):
            line = self.rng.choice(self.lines)
            forks = [at for at, signed in enumerate(line) if slot_of(signed).seat == FORKER]
            self.play(line[: self.rng.choice(forks[-3:])], moves=self.rng.randrange(1, 4))
            self.foul()
        for _ in range(6):
            self.pad()

    def culprits(self, made):
        present = {each.signed for each in made}
        in_slot = Counter(slot_of(signed) for signed in present)
        twice = {slot.seat for slot, count in in_slot.items() if count > 1}
        fouls = [each for each in made if each.foul_given is not None]
        return sorted(twice | {each.slot.seat for each in fouls if each.foul_given <= present})

    def add(self, signed, foul_given=None):
        """False if the seat would have signed twice, and isn't one that does."""
        slot = slot_of(signed)
        if slot.seat in (HONEST, ACCOMPLICE) and slot in {each.slot for each in self.made}:
            return False
        self.made.append(Made(signed, slot, foul_given))
        return True

    def play(self, start, moves, to_the_end=False):
        """Go on validly from these entries, as far as the seats are willing."""
        self.referee = referee = replayed(self.table, start)
        line = list(start)
        while referee.awaited and (moves or to_the_end):
            seat = seat_at(self.table, referee, referee.awaited[0])
            if not seat.must_move:
                signed = seat.act_automatically()
            elif moves:
                signed = seat.play(self.rng.choice(seat.view().legal))
                moves -= 1
            else:
                signed = seat.play("resign")
            if not self.add(signed):
                self.referee = replayed(self.table, line)
                break
            line.append(signed)
        self.lines.append([signed for signed in line if slot_of(signed).step is not None])

    def foul(self):
        """At the last head of the last line."""
        seat = self.rng.choice([ACCOMPLICE, ACCOMPLICE, TURNCOAT])
        place = self.referee.step, self.referee.head
        as_entry = self.table.entry(seat, b"not a move", *place, kind="move")
        as_seal = seal(self.table, seat, (0, 1, 2, 3), *place)
        before = {signed for signed in self.lines[-1] if slot_of(signed).step < place[0]}
        self.add(self.rng.choice([as_entry, as_entry, as_seal]), foul_given=before)

    def pad(self):
        rng, table = self.rng, self.table
        nowhere = rng.choice([bytes(32), rng.randbytes(32)])
        seat = rng.choice([FORKER, ACCOMPLICE, TURNCOAT])
        match rng.choice(["far entry", "far seal", "rivals elsewhere", "rivals here"]):
            case "far entry":
                self.add(table.entry(seat, b"", MAX_STEPS - 1, nowhere))
            case "far seal":
                self.add(seal(table, seat, (0,), rng.choice([1, MAX_STEPS]), nowhere))
            case "rivals elsewhere":
                step = slot_of(rng.choice(rng.choice(self.lines))).step
                for n in range(3):
                    self.add(table.entry(seat, bytes([n]), step, nowhere))
            case "rivals here":
                line = rng.choice(self.lines)
                true = wire.decode(rng.choice(line).payload, Logged)
                before = {signed for signed in line if slot_of(signed).step < true.step}
                for n in range(3):
                    self.add(table.entry(seat, bytes([n]), true.step, true.head, "a"), before)


def slot_of(signed):
    return Slot.of(wire.decode(signed.payload, Logged))


def findings(table, messages):
    return judge(Transcript.of(table.charter, messages))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_culprits_are_exactly_those_whom_the_messages_convict(seed):
    plot = Conspiracy(seed)
    first_line, rest = plot.made[: plot.first_line], plot.made[plot.first_line :]
    # Roughly as they were made, so that most heads can be rebuilt, but with many out of place.
    rest.sort(key=lambda each: plot.made.index(each) + plot.rng.uniform(0, 12))

    so_far = []
    for sixths in range(1, 7):
        made = first_line + rest[: len(rest) * sixths // 6]
        found = findings(plot.table, [each.signed for each in made])
        assert found.culprits == plot.culprits(made)
        assert set(found.culprits) >= set(so_far)
        assert HONEST not in found.culprits
        if plot.result is not None:
            assert found.losers == plot.result
        so_far = found.culprits


@pytest.fixture(scope="module")
def fouled():
    """Seat 1 forks its first move. On one branch, only seat 2's foul follows."""
    table = dealt(seats=4)
    fork = seat_at(table, replayed(table, table.transcript().messages), 1)
    table.advance()
    table.send(table.entry(2, b"not a move"))
    table.send(fork.play("resign"))
    return table, fork.referee


PADDING = {
    "a far entry": lambda t, fork: [t.entry(2, b"", 19_999, bytes(32))],
    "a far seal": lambda t, fork: [seal(t, 2, (1,), 19_999, bytes(32))],
    "a true seal of the other branch": lambda t, fork: [seal(t, 2, (1,), fork.step, fork.head)],
    "rivals that sort first": lambda t, fork: [
        t.entry(1, bytes([n]), fork.step - 1) for n in range(3)
    ],
    "rivals for the first step": lambda t, fork: [
        t.entry(1, bytes([n]), 0, bytes(32)) for n in range(3)
    ],
}


@pytest.mark.parametrize("name", PADDING)
def test_no_padding_clears_the_accomplice(fouled, name):
    table, fork = fouled
    padded = [*table.transcript().messages, *PADDING[name](table, fork)]
    found = findings(table, padded)
    assert found.culprits == [1, 2]
    assert "not a move" in str(found.evidence[1].what)


def test_what_follows_an_invalid_step_blames_nobody():
    """The heads hash, but no honest seat had a state there, so there is none to judge by."""
    table = dealt(seats=3)
    referee = table.referee
    invalid, out_of_turn = table.entry(1, b"not a move"), table.entry(2, b"")
    true = seat_at(table, replayed(table, table.transcript().messages), 1).play("resign")
    for step in ([invalid], [true, out_of_turn], []):
        head = next_head(referee.head, step)
        after = table.entry(0, b"", referee.step + 1, head)
        messages = [*table.transcript().messages, invalid, true, out_of_turn, after]
        assert findings(table, messages).culprits == [1, 2]


def rivals(table, seats, count):
    return [table.entry(seat, n.to_bytes(2), 0) for seat in seats for n in range(count)]


def test_one_seat_alone_cannot_crowd_a_head(fouled):
    table, _ = fouled
    found = findings(table, [*table.transcript().messages, *rivals(table, [1], 3000)])
    assert found.culprits == [1, 2]
    assert "more culprits" not in str(found.reason)


def test_a_crowded_head_is_not_searched_and_the_audit_says_so(monkeypatch):
    table = Table(seats=6).run_to("coin")
    table.send(table.entry(5, b"no coin"))
    own = table.transcript()
    assert findings(table, [*own.messages, *rivals(table, range(1, 5), 3)]).culprits[-1] == 5

    monkeypatch.setattr(tree, "head_after", lambda *_: pytest.fail("it tried 100 million ways"))
    crowded = Transcript.of(own.charter, [*own.messages, *rivals(table, range(1, 5), 100)])
    found = judge(crowded)
    assert (found.verdict, found.culprits) == ("cheated", [1, 2, 3, 4])
    assert "There may be more culprits: step 0" in str(found.reason)
    assert [each.culprits for each in judge_all([own, crowded])] == [[1, 2, 3, 4, 5]] * 2


def test_many_branches_cost_no_more_than_as_many_steps(monkeypatch):
    table = dealt()
    side_branches = []
    for _ in range(12):
        table.run_to("move")
        fork = seat_at(table, replayed(table, table.transcript().messages), table.mover.number)
        side_branches.append(fork.play("resign"))
        step, head = fork.referee.step, fork.referee.head
        side_branches.append(seal(table, fork.number, (fork.number,), step, head))
        table.advance()
    messages = [*table.transcript().messages, *side_branches]

    calls = Counter()
    for owner, name in ((Step, "judge"), (Chain, "advance")):

        def counted(*arguments, name=name, real=getattr(owner, name)):  # noqa: B008
            calls[name] += 1
            return real(*arguments)

        monkeypatch.setattr(owner, name, counted)
    assert findings(table, messages).verdict == "cheated"
    assert 0 < calls["judge"] <= 2 * len(messages)
    assert 0 < calls["advance"] <= 2 * len(messages)
