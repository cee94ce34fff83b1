"""What seals come to when some come before the end: ``protocol/endings.md``."""

import functools
import random

import pytest

from p2pcards.audit.batch import judge_all
from p2pcards.errors import IllegalMove
from p2pcards.match.messages import EarlySeal, Entry, Junk, Opening, sign
from p2pcards.match.outcome import Forfeit, Outcome, Sealed, outcome_of
from p2pcards.match.standing import standing_of
from p2pcards.match.steps import Foul
from p2pcards.store.transcript import Transcript
from tests.match.endings import (
    CONCEDES,
    END,
    LEAVES,
    STOPS,
    VOID,
    as_standing,
    assert_in_any_order,
    fair,
    findings,
    forfeit,
    position,
    sealed,
    unfinished,
)
from tests.match.support import QUICK, audit, dealt, replayed, seal, seat_at
from tests.table import NOON, Table

# Where the game has ended, seat 1 has lost it.
LINES = {
    "1: the end outweighs a concession": ("2 ended", {0: CONCEDES, 1: END}, fair(1)),
    "1: and one side's word": ("2 ended", {0: END, 1: (0,)}, fair(1)),
    "1: before all have sealed": ("3 ended", {0: CONCEDES, 2: END}, unfinished(1)),
    "1: and half a claim": ("3 ended", {0: END, 1: (0,), 2: END}, fair(1)),
    "2: a majority": ("3 keyed", {0: (1,), 2: (1,)}, forfeit((1,), (0, 2))),
    "2: of two seats": ("5 keyed", dict.fromkeys((0, 2, 4), (1, 3)), forfeit((1, 3), (0, 2, 4))),
    "2: disputed": ("3 keyed", {0: (1,), 1: STOPS, 2: (1,)}, forfeit((1,), (0, 2), disputed=True)),
    "2: over a counter-claim": (
        "3 keyed", {0: (1,), 1: (0, 2), 2: (1,)}, forfeit((1,), (0, 2), disputed=True),
    ),
    "2: over a concession": ("3 keyed", {0: (1,), 1: CONCEDES, 2: (1,)}, forfeit((1,), (0, 2))),
    "2: over the named seat's end": (
        "3 ended", {0: END, 1: (0,), 2: (0,)}, forfeit((0,), (1, 2), disputed=True),
    ),
    "2: a seat that is out has no say": ("4 out", {0: (1,), 2: (1,)}, forfeit((1,), (0, 2))),
    "2: leaving is no dispute": (
        "4 out", {0: (3,), 1: (3,), 2: (3,), 3: LEAVES}, forfeit((3,), (0, 1, 2)),
    ),
    "3: alone": ("3 keyed", {2: CONCEDES}, unfinished(2, conceded=(2,))),
    "3: sealed by all": ("3 keyed", {0: STOPS, 1: STOPS, 2: CONCEDES}, fair(2, conceded=(2,))),
    "3: both at once": ("2 keyed", {1: CONCEDES, 0: CONCEDES}, fair(0, 1, conceded=(0, 1))),
    "3: for a team": ("4 teams keyed", {3: CONCEDES}, unfinished(1, 3, conceded=(3,))),
    "3: over one side's word": ("2 keyed", {0: (1,), 1: CONCEDES}, fair(1, conceded=(1,))),
    "3: over an unsealed end": ("2 ended", {0: CONCEDES, 1: STOPS}, fair(0, conceded=(0,))),
    "3: with a seat that left": (
        "4 out", {0: CONCEDES, 1: STOPS, 2: STOPS, 3: LEAVES}, fair(0, conceded=(0,)),
    ),
    "4: the end may yet be sealed": ("2 ended", {0: CONCEDES}, unfinished(1)),
    "4: over one side's word": ("2 ended", {1: (0,)}, unfinished(1)),
    "4: all sealed before it": ("2 ended", {0: STOPS, 1: STOPS}, fair(1)),
    "5: one of two": ("2 keyed", {0: (1,)}, forfeit((1,), (0,), False)),
    "5: disputed": ("2 keyed", {0: (1,), 1: STOPS}, forfeit((1,), (0,), False, True)),
    "5: two of four": ("4 keyed", {0: (1, 3), 2: (1, 3)}, forfeit((1, 3), (0, 2), False)),
    "5: each says the other": ("2 keyed", {0: (1,), 1: (0,)}, forfeit((0, 1), (0, 1), False, True)),
    "6: a claimant is missing": ("4 keyed", {0: (1,), 2: (1,)}, unfinished()),
    "6: the lists differ": ("3 keyed", {0: (1,), 2: STOPS}, unfinished()),
    "6: the lists overlap": ("4 keyed", {0: (1,), 2: (1,), 3: (1, 2)}, unfinished()),
    "6: all stop": ("2 keyed", {0: STOPS, 1: STOPS}, unfinished()),
    "6: a seat that is out stops": ("4 out", {3: STOPS}, unfinished()),
}  # fmt: skip
IN_VERSION_3 = {
    "2: a seat that is out has no say": forfeit((1,), (0, 2), majority=False),
    "2: leaving is no dispute": forfeit((3,), (0, 1, 2), disputed=True),
    "6: the lists differ": VOID,
    "6: all stop": VOID,
}
"""The lines that come out otherwise there, once the cards are dealt."""

in_both_versions = pytest.mark.parametrize("protocol", [2, 3])


def sealed_in(protocol, name, seals):
    return sealed(counting(protocol, name), seals, protocol)


def counting(protocol, name):
    """In version 3 nothing counts before the deal."""
    return name if protocol == 2 else name.replace("keyed", "dealt")


@in_both_versions
@pytest.mark.parametrize("line", LINES)
def test_each_line_of_the_table_in_any_order(line, protocol):
    name, seals, expected = LINES[line]
    if protocol == 3:
        expected = IN_VERSION_3.get(line, expected)
    assert_in_any_order(expected, counting(protocol, name), seals, protocol)


@in_both_versions
def test_the_claimants_are_those_who_are_in_at_the_latest_seal(protocol):
    table = position("4 out", protocol)
    before, now = table.referee.step - 1, table.referee.step

    def claimed_at(*steps):
        seals = [
            table.early_seal(seat, absent=(1,), step=step)
            for seat, step in zip((0, 2), steps, strict=True)
        ]
        return as_standing(audit(table, *seals))

    assert claimed_at(before, before) == unfinished()
    assert claimed_at(before, now) == forfeit((1,), (0, 2), majority=protocol == 2)


@in_both_versions
def test_of_two_majorities_the_later_counts(protocol):
    """Seats 0 to 2 claim. Two of them then go out, and seats 3 and 4 outnumber the third."""

    def claiming(seats, step, absent, still_in):
        seals = (EarlySeal(bytes(32), n, step, bytes(32), None, False, absent) for n in seats)
        return {each.seat: Sealed(each, still_in) for each in seals}

    seals = claiming((0, 1, 2), 5, (3, 4), range(5)) | claiming((3, 4), 6, (2,), (2, 3, 4))
    outcome = outcome_of(position(counting(protocol, "5 keyed"), protocol).referee, (), seals)
    # In version 3 the two that went out still count against, so there is only one majority.
    named, by = {2: ((2,), (3, 4)), 3: ((3, 4), (0, 1, 2))}[protocol]
    assert outcome == Outcome(forfeit=Forfeit(named, by, True, True))


@pytest.mark.parametrize(
    ("name", "seals", "culprit", "losers", "claimed"),
    [
        ("2 keyed", {0: STOPS, 1: CONCEDES}, 1, (1,), None),
        ("3 keyed", {0: STOPS, 1: CONCEDES}, 1, None, None),
        ("2 ended", {0: CONCEDES, 1: END}, 1, (0,), None),
        ("3 keyed", {0: (1,), 2: (1,)}, 1, None, Forfeit((1,), (0, 2), True, False)),
        ("3 keyed", {0: (1,), 2: (1,)}, 2, None, None),
        ("3 keyed", {0: (1,), 1: CONCEDES, 2: (1,)}, 2, (1,), None),
    ],
    ids=["concedes", "before all seal", "seals no end", "is named", "claims", "makes no claim"],
)
@in_both_versions
def test_what_a_culprits_seal_is_worth(name, seals, culprit, losers, claimed, protocol):
    table, messages = sealed_in(protocol, name, seals)
    messages.append(table.entry(culprit, b"", step=0, kind="keys"))
    for standing in (
        as_standing(findings(table, messages)),
        standing_of(replayed(table, messages)),
    ):
        assert (standing.verdict, standing.culprits) == ("cheated", [culprit])
        assert (standing.losers, standing.forfeit) == (losers, claimed)
        assert bool(standing.conceded) == (losers is not None)


@pytest.mark.parametrize(("culprit", "stands"), [(1, True), (2, False)])
@in_both_versions
def test_evidence_in_another_file_ends_a_forfeit_only_if_it_is_against_a_claimant(
    culprit, stands, protocol
):
    table, messages = sealed_in(protocol, "3 keyed", {0: (1,), 2: (1,)})
    files = messages, [table.entry(culprit, b"", step=0, kind="keys")]
    found, _ = judge_all([Transcript.of(table.charter, each) for each in files])
    assert (found.verdict, found.culprits) == ("cheated", [culprit])
    assert found.forfeit == (Forfeit((1,), (0, 2), True, False) if stands else None)


def test_in_version_2_a_seal_for_an_unknown_head_hides_the_games_result_and_no_concession():
    for name, seals, losers in (("2 keyed", {1: CONCEDES}, (1,)), ("2 ended", {1: END}, None)):
        table, messages = sealed(name, seals, 2)
        found = findings(table, [*messages, table.early_seal(0, True, head=bytes(32))])
        assert (found.verdict, found.losers) == ("unfinished", losers)


@pytest.mark.parametrize(
    ("name", "seals", "words"),
    [
        ("3 keyed", {0: STOPS, 2: CONCEDES}, "South resigned, but the file has no seal from East."),
        ("3 keyed", {0: (1,)}, "North ended the match early, and not all agreed why."),
        ("3 keyed", {}, "step 1, where the file has nothing from North"),
        ("2 ended", {0: CONCEDES}, "The game ended, but the file has no seal from East."),
        ("2 ended", {0: CONCEDES, 1: END}, "every seat sealed it."),
        ("3 keyed", {0: (1,), 2: (1,)}, "say that East dropped out, and claim a forfeit."),
        ("2 keyed", {0: (1,), 1: STOPS}, "That is one side's word. It is disputed."),
        ("2 keyed", {0: (1,), 1: (0,)}, "Each side says that the other was gone."),
    ],
)
def test_the_audit_says_why(name, seals, words):
    reason = findings(*sealed(name, seals, 2)).to_json()["reason"]
    assert words in reason
    assert ("disputes" in reason) == ("disputes" in words)


# An entry after a seal.


@pytest.mark.parametrize("seal_first", [True, False])
@pytest.mark.parametrize("stray", ["neither", "the seal", "the entry"])
def test_an_entry_after_a_seal_is_evidence_that_travels(seal_first, stray):
    table = Table().run_to("coin")
    before = table.transcript().messages
    early = table.early_seal(0, head=bytes(32) if stray == "the seal" else None)
    entry = table.entry(0, b"", 5, bytes(32)) if stray == "the entry" else None
    pair = [early, entry or table.seats[0].act_automatically()]

    referee = replayed(table, [*before, *(pair if seal_first else pair[::-1])])
    assert list(referee.evidence) == [0]
    assert "another entry after that" in str(referee.evidence[0].what)
    found = findings(table, [message.signed for message in referee.record])
    assert found.evidence == (referee.evidence[0],)


def test_an_audit_finds_the_first_entry_after_a_seal_among_more_strays_than_a_referee_keeps():
    table = position("2 keyed")
    strays = [table.entry(0, b"", step, bytes(32)) for step in range(2, 20)]
    for last, steps in ((19, []), (3, [4])):
        early = table.early_seal(0, step=29, head=bytes(32), last=last)
        assert [each.step for each in audit(table, *strays, early).evidence] == steps


# What a seat signs.


def test_a_seat_that_has_sealed_signs_no_entry_and_no_second_seal():
    table = dealt()
    east, referee = table.seats[1], table.referee
    east.seal_early()
    record = list(referee.record)
    assert (east.must_move, east.may_seal, east.act_automatically()) == (False, False, None)
    with pytest.raises(IllegalMove):
        east.play("resign")
    for signed in (table.early_seal(1, concedes=True), table.entry(1, b"")):
        with pytest.raises(Foul, match="about to sign twice"):
            referee.check_own(signed)
    assert (referee.record, referee.evidence) == (record, {})


@pytest.mark.parametrize(("protocol", "openers"), [(2, (0, 1, 2)), (3, ())])
def test_a_concession_stops_the_entries_and_the_others_seal_and_open(protocol, openers):
    """In version 3 this one comes so soon that the match is void, and no key is opened."""
    table = Table(seats=3, options=QUICK, protocol=protocol).run_to("shuffle", 1)
    table.seats[2].seal_early(concedes=True)
    since = len(table.referee.record)
    then = [content for content, _ in table.run().referee.record[since:]]
    assert [(type(each), each.seat) for each in then] == [
        *((EarlySeal, seat) for seat in (0, 1)),
        *((Opening, seat) for seat in openers),
    ]
    assert [(each.last, each.concedes, each.absent) for each in then[:2]] == [
        (2, False, ()),
        (1, False, ()),
    ]


@pytest.mark.parametrize("line", ["2: disputed", "2: over a concession", "3: alone", "6: all stop"])
@in_both_versions
def test_no_key_is_opened_without_losers_and_every_seal(line, protocol):
    name, seals, _ = LINES[line]
    table, messages = sealed_in(protocol, name, seals)
    referee = replayed(table, messages)
    assert [seat_at(table, referee, n).act_automatically() for n in seals] == [None] * len(seals)


def test_a_file_that_has_lost_a_seal_shows_the_hands_after_a_concession_only():
    table = dealt()
    keys = [
        sign(identity, Opening(table.referee.match, n, table.keys[n].scalar.to_bytes(32)))
        for n, identity in enumerate(table.identities)
    ]
    assert audit(table, *keys, table.early_seal(0, concedes=True)).deals is not None
    assert audit(table, *keys, table.early_seal(0, absent=(1,))).deals is None
    assert audit(table, *keys, seal(table, 0, None, head=bytes(32))).deals is None


def test_version_1_has_no_early_seal_and_no_date():
    table = Table(protocol=1).run_to("coin")
    with pytest.raises(Junk, match="later version"):
        table.seats[0].seal_early(concedes=True)
    assert standing_of(table.referee) == unfinished()
    found = audit(table)
    assert (found.verdict, found.date) == ("unfinished", None)


@pytest.mark.parametrize(
    ("times", "date"),
    [
        ([NOON + 1, NOON], NOON),
        ([2**32 - 1, 0, NOON], NOON),
        ([NOON + 9, 5, NOON + 0.9, NOON + 7], NOON + 7),
        ([365 * 24 * 3600, NOON], NOON),
        ([2**32 - 1, NOON], NOON),
        ([-5, -5], None),
        ([1_767_225_599, 1_767_225_600], 1_767_225_600),
        ([2**40, 2**40], 2**32 - 1),
    ],
)
@in_both_versions
def test_the_date_is_the_median_once_every_key_is_in(times, date, protocol):
    table = Table(seats=len(times), times=times, protocol=protocol).run_to("keys", len(times) - 1)
    assert audit(table).date is None
    assert audit(table.run_to("coin")).date == date


# Liars.


def a_lie(table, referee, seat, rng):
    """Mostly at the referee's own head, where it will be judged."""
    step = rng.choice([referee.step] * 3 + [rng.randrange(referee.step + 1)])
    head = rng.choice([referee.heads[step]] * 5 + [rng.randbytes(32)])
    others = [n for n in range(len(table.seats)) if n != seat]
    last = rng.choice([referee.last_entry_of(seat)] * 4 + [None, step, step + 1])
    place = {"step": step, "head": head, "last": last}
    return rng.choice(
        [
            table.early_seal(seat, concedes=True, **place),
            table.early_seal(seat, absent=(rng.choice(others),), **place),
            table.early_seal(seat, absent=tuple(others), **place),
            table.early_seal(seat, **place),
            seal(table, seat, rng.choice([None, referee.result, (0,)]), step, head),
            table.entry(seat, b"", step, head, "move"),
        ]
    )


@pytest.mark.slow
def test_no_honest_seat_is_a_culprit_whatever_liars_sign():
    """Seats 1 and 2 tell each honest seat its own story. Those play, concede or claim."""
    table, honest, liars = dealt(4), (0, 3), (1, 2)
    dealing = table.transcript().messages
    verdicts, honest_seals = set(), 0
    for seed in range(12):
        rng = random.Random(seed)
        seats = [seat_at(table, replayed(table, dealing), n) for n in honest]
        signed = list(dealing)
        for _ in range(14):
            seat = rng.choice(seats)
            referee, dice = seat.referee, rng.random()
            due = seat_at(table, referee, (referee.awaited or honest)[0])
            if dice < 0.08:
                signed.append(a_lie(table, referee, rng.choice(liars), rng))
                referee.receive(signed[-1])
            elif dice < 0.2:
                for each in rng.sample(signed[len(dealing) :], len(signed) - len(dealing)):
                    referee.receive(each)
            elif dice < 0.3 and seat.may_seal and referee.current:
                signed.append(seat.seal_early(*rng.choice([(True, ()), (False, liars)])))
            elif due.must_move and due.number in (seat.number, *liars):
                signed.append(due.play(rng.choice([*due.view().legal, "resign"])))
            elif own := seat.act_automatically():
                signed.append(own)

        found = findings(table, signed)
        assert set(found.culprits) <= set(liars), seed
        for seat in seats:
            for each in signed:
                seat.referee.receive(each)
            assert set(seat.referee.evidence) <= set(found.culprits), seed
            honest_seals += seat.number in seat.referee.early_seals
        verdicts.add(found.verdict)
    assert "cheated" in verdicts
    assert honest_seals >= 6


class Forked:
    """Seat 1 attacks, and seat 2 is due. Between them, they can also sign these other branches."""

    def __init__(self, seats):
        self.table = table = dealt(seats, deck=24 if seats < 5 else 36)
        self.start = self.branch(table.transcript().messages)
        dealing = table.transcript().messages
        first, second = table.mover.view().legal[:2]
        self.true = self.branch(dealing, first)
        self.ended = self.branch(self.entries(self.true), "resign")
        self.others = [
            self.branch(dealing, "resign"),
            self.branch(dealing, second),
            self.branch(dealing, second, "resign"),
        ]

    def branch(self, messages, *moves):
        referee = replayed(self.table, messages)
        for move in moves:
            seat_at(self.table, referee, referee.awaited[0]).play(move)
        return referee

    def entries(self, referee):
        return [signed for content, signed in referee.record if isinstance(content, Entry)]

    def seal(self, referee, seat, what):
        place = {"step": referee.step, "head": referee.head}
        if what in (END, LEAVES):
            return seal(self.table, seat, referee.result, **place)
        absent = what if isinstance(what, tuple) else ()
        last = referee.last_entry_of(seat)
        return self.table.early_seal(seat, what == CONCEDES, absent, last=last, **place)

    def paddings(self, cheats, rounds):
        """Seeded heaps of all that the cheats can sign."""
        for seed in range(rounds):
            rng, heap = random.Random(seed), []
            for referee in rng.sample([self.start, self.true, self.ended, *self.others], 3):
                heap += self.entries(referee)
                for seat in rng.sample(cheats, rng.randrange(len(cheats) + 1)):
                    what = rng.choice([END, END, CONCEDES, STOPS, (0,), (0,)])
                    heap.append(self.seal(referee, seat, what))
            yield heap


forked = functools.cache(Forked)


@pytest.mark.slow
def test_cheats_can_only_add_themselves_to_a_sealed_concession():
    plot = forked(3)
    seals = (plot.start, 0, STOPS), (plot.true, 1, CONCEDES), (plot.true, 2, STOPS)
    whole = [*plot.entries(plot.true), *(plot.seal(*each) for each in seals)]
    assert as_standing(findings(plot.table, whole)) == fair(1, conceded=(1,))

    seen = set()
    for heap in plot.paddings((1, 2), 24):
        found = findings(plot.table, whole + heap)
        assert {1} <= set(found.losers) <= {1, *found.culprits} <= {1, 2}
        seen.add(found.losers)
    assert seen == {(1,), (1, 2)}


def test_cheats_cannot_touch_an_end_that_an_honest_seat_sealed():
    plot = forked(3)
    seals = (plot.ended, 0, END), (plot.true, 1, CONCEDES), (plot.ended, 2, END)
    whole = [*plot.entries(plot.ended), *(plot.seal(*each) for each in seals)]
    assert as_standing(findings(plot.table, whole)) == fair(2)

    found = [findings(plot.table, whole + heap) for heap in plot.paddings((1, 2), 16)]
    assert {(each.losers, each.conceded, each.head) for each in found} == {
        ((2,), (), plot.ended.head)
    }
    assert {seat for each in found for seat in each.culprits} == {1, 2}


def test_the_named_seats_cannot_fork_their_way_out_of_a_forfeit():
    """Seat 1 signs a rival that ends the game. Seat 2 seals that end, and so is no culprit."""
    plot = forked(5)
    ending = plot.others[0]
    claims = [plot.seal(plot.true, seat, (1, 2)) for seat in (0, 3, 4)]
    rival = [*plot.entries(ending), plot.seal(ending, 2, END)]
    found = findings(plot.table, [*plot.entries(plot.true), *claims, *rival])
    assert (found.culprits, found.losers) == ([1], None)
    assert found.forfeit == Forfeit((1, 2), (0, 3, 4), True, True)


def test_a_concession_stands_though_the_others_were_told_different_moves():
    plot = forked(3)
    other = plot.others[1]
    seals = (plot.true, 0, STOPS), (other, 2, STOPS), (plot.true, 1, CONCEDES)
    messages = [*plot.entries(plot.true), *plot.entries(other)]
    found = findings(plot.table, [*messages, *(plot.seal(*each) for each in seals)])
    assert (found.culprits, found.losers, found.sealers) == ([1], (1,), {0, 1, 2})
    assert "more culprits" not in str(found.reason)


def test_a_seal_on_another_branch_does_not_vouch_for_the_games_result():
    plot = forked(3)
    ending = plot.others[0]
    seals = plot.seal(plot.true, 0, STOPS), plot.seal(ending, 2, END)
    found = findings(plot.table, [*plot.entries(plot.true), *plot.entries(ending), *seals])
    assert (found.culprits, found.head, found.losers) == ([1], ending.head, None)


def test_the_moves_that_are_told_lead_to_an_early_seal_that_no_culprit_signed():
    plot = forked(3)
    longer = plot.others[2]
    both = [*plot.entries(plot.true), *plot.entries(longer)]
    for seals, told in (
        ([(plot.true, 0, STOPS), (longer, 2, END), (plot.others[1], 1, STOPS)], longer),
        ([(plot.true, 0, STOPS), (longer, 2, STOPS)], plot.true),  # That seal is a foul.
    ):
        found = findings(plot.table, [*both, *(plot.seal(*each) for each in seals)])
        assert found.head == told.head


def test_which_side_of_a_fork_is_told():
    plot = forked(3)
    table, sides = plot.table, (plot.true, plot.others[1])
    both = [signed for side in sides for signed in plot.entries(side)]

    def told(*more):
        return findings(table, [*both, *more]).head

    for side, other in (sides, sides[::-1]):
        foul = table.entry(0, b"", side.step, side.head)
        assert told(foul) == side.head
        assert told(plot.seal(side, 1, LEAVES)) == plot.start.head

        move = seat_at(table, plot.branch(plot.entries(other)), 2).play("resign")
        assert told(plot.seal(side, 0, STOPS), move) == side.head
    assert told(plot.seal(plot.start, 0, STOPS)) == plot.start.head
