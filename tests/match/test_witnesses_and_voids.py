"""What version 3 adds to ``protocol/endings.md``. `test_early_seals` has what it keeps."""

from itertools import product

import pytest

from p2pcards.audit.batch import judge_all
from p2pcards.games.registry import as_if_installed
from p2pcards.match.messages import EarlySeal, Seal
from p2pcards.match.outcome import Forfeit, Outcome, Sealed, is_majority, outcome_of
from p2pcards.match.standing import standing_of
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
from tests.match.support import QUICK, audit, replayed, seal
from tests.muddle import Muddle
from tests.table import Table, chartered


def one_sided(seats, by, disputed=False):
    return forfeit(seats, by, False, disputed)


# Seat 0 is out in "3 out", 3 in "4 out", and 1 and 3 in "4 out twice". Seat 1 has lost if it ended.
LINES = {
    "0: a majority": ("3 keyed", {0: (1,), 2: (1,)}, VOID),
    "0: a concession": ("3 keyed", {2: CONCEDES}, VOID),
    "0: sealed by all": ("2 keyed", {0: STOPS, 1: CONCEDES}, VOID),
    "0: one side's word": ("2 keyed", {0: (1,)}, VOID),
    "0: called off": ("3 keyed", {1: STOPS}, VOID),
    "0: half a claim is nothing": ("3 keyed", {0: (1,)}, unfinished()),
    "0: nor is silence": ("3 keyed", {}, unfinished()),
    "0: at the last shuffle": ("3 shuffling", {2: CONCEDES}, VOID),
    "0: and not after it": ("3 shuffled", {2: CONCEDES}, unfinished(2, conceded=(2,))),
    "0: nor for a forfeit": ("3 shuffled", {0: (1,), 2: (1,)}, forfeit((1,), (0, 2))),
    "1: over a call-off": ("2 ended", {0: END, 1: STOPS}, fair(1)),
    "2: two left and a witness": ("3 out", {0: (2,), 1: (2,)}, forfeit((2,), (0, 1))),
    "2: the witness breaks a tie": (
        "3 out", {0: (2,), 1: (2,), 2: (1,)}, forfeit((2,), (0, 1), disputed=True),
    ),
    "2: over a call-off": (
        "3 out", {0: (2,), 1: (2,), 2: STOPS}, forfeit((2,), (0, 1), disputed=True),
    ),
    "2: two witnesses": ("4 out twice", {0: (2,), 1: (2,), 3: (2,)}, forfeit((2,), (0, 1, 3))),
    "2: a leaver is not against": ("4 out", {0: (1,), 2: (1,), 3: LEAVES}, forfeit((1,), (0, 2))),
    "2: a witness and a leaver": (
        "4 out twice", {0: (2,), 1: (2,), 3: LEAVES}, forfeit((2,), (0, 1)),
    ),
    "3: over a call-off": ("3 dealt", {0: STOPS, 1: CONCEDES}, unfinished(1, conceded=(1,))),
    "3: over a lone witness": ("3 out", {0: (1,), 1: STOPS, 2: CONCEDES}, fair(2, conceded=(2,))),
    "4: over a call-off": ("2 ended", {1: STOPS}, unfinished(1)),
    "5: no witness": ("3 out", {1: (2,)}, one_sided((2,), (1,))),
    "5: a leaver is not for": ("3 out", {0: LEAVES, 1: (2,)}, one_sided((2,), (1,))),
    "5: a silent seat is against": ("4 out", {0: (1,), 2: (1,)}, one_sided((1,), (0, 2))),
    "5: so is one that stops": ("4 out", {0: (1,), 2: (1,), 3: STOPS}, one_sided((1,), (0, 2))),
    "5: and one that names others": (
        "4 out", {0: (1,), 2: (1,), 3: (1, 2)}, one_sided((1,), (0, 2)),
    ),
    "5: and a named leaver, which disputes it": (
        "4 out", {0: (1, 3), 2: (1, 3), 3: LEAVES}, one_sided((1, 3), (0, 2), True),
    ),
    "5: a witness for each side": (
        "4 out twice", {0: (2,), 1: (2,), 2: (0,), 3: (0,)}, one_sided((0, 2), (0, 1, 2, 3), True),
    ),
    "5: over a call-off": ("2 dealt", {0: (1,), 1: STOPS}, one_sided((1,), (0,), True)),
    "6: one seat is enough": ("3 dealt", {1: STOPS}, VOID),
    "6: over half a claim": ("4 dealt", {0: (1,), 2: (1,), 3: STOPS}, VOID),
    "6: over a lone witness": ("3 out", {0: (2,), 1: STOPS}, VOID),
    "7: a seat that is out stops": ("3 out", {0: STOPS}, unfinished()),
    "7: or leaves": ("3 out", {0: LEAVES}, unfinished()),
    "7: half a claim": ("3 dealt", {0: (1,)}, unfinished()),
    "7: a witness is no claimant": ("4 out", {0: (1,), 3: (1,)}, unfinished()),
    "7: witnesses without the claimant": ("4 out twice", {1: (2,), 3: (2,)}, unfinished()),
    "7: only witnesses": ("4 out twice", {1: (0, 2), 3: (0, 2)}, unfinished()),
}  # fmt: skip

DEVICES = {
    "a host and its bot": ((0, 0, 2), (2,), False),
    "a host and two bots": ((0, 0, 0, 3), (3,), False),
    "a host, its bot and a guest": ((0, 0, 2, 3), (3,), True),
    "two guests against a host and its bots": ((0, 0, 0, 3, 4), (0, 1, 2), True),
    "one guest against a host and its bot": ((0, 0, 2), (0, 1), False),
    "a host against a seat that it lent": ((0, 0, 0), (2,), False),
    "a host and a guest against a lent seat": ((0, 0, 2), (1,), True),
}


@pytest.mark.parametrize("line", LINES)
def test_each_line_of_the_table_in_any_order(line):
    name, seals, expected = LINES[line]
    assert_in_any_order(expected, name, seals)


@pytest.mark.parametrize("case", DEVICES)
def test_a_majority_is_of_devices(case):
    devices, named, is_one = DEVICES[case]
    by = tuple(seat for seat in range(len(devices)) if seat not in named)
    expected, seals = forfeit(named, by, is_one), dict.fromkeys(by, named)
    assert_in_any_order(expected, f"{len(devices)} dealt", seals, devices=devices)


@pytest.mark.parametrize(
    ("name", "devices", "seals", "expected"),
    [
        ("3 out", (0, 0, 2), {0: (2,), 1: (2,)}, one_sided((2,), (0, 1))),
        ("4 out", (0, 1, 2, 0), {0: (1,), 2: (1,)}, forfeit((1,), (0, 2))),
        ("4 out", (0, 1, 2, 1), {0: (1,), 2: (1,)}, forfeit((1,), (0, 2))),
        ("4 out twice", (0, 1, 2, 1), {0: (2,), 1: LEAVES}, one_sided((2,), (0,))),
    ],
    ids=["own witness", "silent, with a signer", "silent, with the named", "one of two leaves"],
)
def test_a_device_counts_once_whatever_its_seats_that_are_out_do(name, devices, seals, expected):
    assert_in_any_order(expected, name, seals, devices=devices)


def test_a_device_has_left_only_once_all_its_seats_have():
    charter = position("5 keyed", devices=(0, 1, 2, 3, 3)).charter
    assert [is_majority(charter, (0, 1), (2,), left) for left in ((3,), (3, 4))] == [False, True]


def test_there_are_never_two_majorities_across_a_partition():
    """Each device is on one side or has left, and each seat signs, is named, or is out and mute."""
    table, majorities = Table(seats=5), 0
    layouts = (0, 1, 2, 3, 4), (0, 0, 2, 3, 4), (0, 0, 0, 3, 4), (0, 0, 2, 2, 4)
    for devices in layouts:
        charter = chartered(table.referee.game, table.charter.members, devices=devices)
        for sides, are_in in product(product("ab-", repeat=5), product((0, 1), repeat=5)):
            a, b, left = ({n for n in range(5) if sides[devices[n]] == side} for side in "ab-")
            still_in = {n for n in a | b if are_in[n]}
            wins = [is_majority(charter, us, still_in - us, left) for us in (a, b)]
            assert not all(wins), (devices, a, b, still_in)
            majorities += any(wins)
    assert majorities


def synthetic(seat, step, absent, still_in):
    return Sealed(EarlySeal(bytes(32), seat, step, bytes(32), None, False, absent), still_in)


def test_a_signer_that_has_gone_out_since_is_no_mere_witness():
    referee, named = position("4 dealt").referee, (0, 2)
    seals = {1: synthetic(1, 8, named, (0, 1, 2)), 3: synthetic(3, 9, named, (0, 2))}
    assert outcome_of(referee, (), seals) == Outcome(forfeit=Forfeit(named, (1, 3), False, False))


def test_of_two_majorities_the_later_counts():
    """It takes a device whose seats sign on both sides, which no partition can bring about."""
    referee = position("4 dealt", devices=(0, 1, 2, 0)).referee
    for first, second, later in ((8, 9, ((1,), (2, 3))), (9, 8, ((2,), (0, 1)))):
        seals = {seat: synthetic(seat, first, (2,), (1, 2)) for seat in (0, 1)}
        seals |= {seat: synthetic(seat, second, (1,), (1, 2)) for seat in (2, 3)}
        assert outcome_of(referee, (), seals) == Outcome(forfeit=Forfeit(*later, True, True))


def test_a_seat_that_sealed_an_end_has_not_left():
    """Its end may be on a branch that the claimants never saw."""
    referee, still_in = position("4 dealt").referee, (0, 1, 2)
    for losers, is_one in ((None, True), ((), False)):
        seals = {seat: synthetic(seat, 9, (1,), still_in) for seat in (0, 2)}
        seals[3] = Sealed(Seal(bytes(32), 3, 9, bytes(32), losers), still_in)
        assert outcome_of(referee, (), seals).forfeit.is_majority == is_one


def test_in_version_2_only_the_claimants_at_the_latest_seal_count():
    seals = {0: synthetic(0, 8, (2,), (0, 1, 2)), 1: synthetic(1, 9, (2,), (1, 2))}
    found = [outcome_of(position("3 dealt", version).referee, (), seals) for version in (2, 3)]
    assert [each.forfeit[1:3] for each in found] == [((1,), False), ((0, 1), True)]


@pytest.mark.parametrize(("protocol", "is_disputed"), [(2, False), (3, True)])
def test_a_claim_that_names_a_seat_that_left_early_is_disputed(protocol, is_disputed):
    expected = forfeit((0,), (1, 2), disputed=is_disputed)
    assert_in_any_order(expected, "3 out", {0: LEAVES, 1: (0,), 2: (0,)}, protocol)


class Cardless(Muddle):
    name = "cardless"

    def start(self):
        self.laid, self.made, self.losers = [], 0, [0]


def test_a_game_that_ends_by_its_own_rules_before_any_deal_is_not_void():
    with as_if_installed(Cardless):
        table = Table("cardless").run()
        assert table.referee.step < table.charter.first_dealt_step
        assert standing_of(table.referee) == fair(0)


def test_whether_a_card_was_dealt_goes_by_the_log_and_not_by_the_seal():
    """Seat 0 concedes after its own shuffle, and the others' shuffles cross that."""
    table = position("3 shuffled")
    assert as_standing(audit(table, table.early_seal(0, True, step=3))) == unfinished(
        0, conceded=(0,)
    )


@pytest.mark.parametrize(
    ("name", "seals", "culprit", "outcome"),
    [
        ("3 dealt", {1: STOPS}, 1, Outcome()),
        ("3 dealt", {0: STOPS, 1: STOPS}, 1, Outcome(void=True)),
        ("2 keyed", {0: STOPS, 1: CONCEDES}, 1, Outcome(void=True)),
        ("3 out", {0: (2,), 1: (2,)}, 0, Outcome(forfeit=Forfeit((2,), (1,), False, False))),
        (
            "4 out",
            {0: (1,), 2: (1,), 3: LEAVES},
            3,
            Outcome(forfeit=Forfeit((1,), (0, 2), False, False)),
        ),
    ],
    ids=["calls nothing off", "nor undoes that", "concedes no deal", "is no witness", "nor leaves"],
)
def test_what_a_culprits_seal_is_worth(name, seals, culprit, outcome):
    table, messages = sealed(name, seals)
    messages.append(table.entry(culprit, b"", step=0, kind="keys"))
    referee = replayed(table, messages)
    assert outcome_of(referee, [culprit]) == outcome
    for standing in (as_standing(findings(table, messages)), standing_of(referee)):
        assert (standing.verdict, standing.culprits, standing.void) == ("cheated", [culprit], False)
        assert (standing.losers, standing.forfeit) == (None, outcome.forfeit)


def test_a_match_is_no_longer_void_once_another_file_shows_a_cheat():
    table, messages = sealed("3 dealt", {0: STOPS})
    for other, verdict in (([], "unfinished"), ([table.entry(1, b"", 0, kind="keys")], "cheated")):
        found, _ = judge_all([Transcript.of(table.charter, each) for each in (messages, other)])
        assert (found.verdict, found.void) == (verdict, not other)


@pytest.mark.parametrize(
    ("name", "seals", "words"),
    [
        ("3 shuffling", {2: CONCEDES}, "ended before a card was dealt, and counts for nobody."),
        ("3 shuffled", {2: STOPS}, "was called off, and counts for nobody."),
        ("3 out", {0: (2,), 1: (2,)}, "North, East say that South dropped out, and claim a"),
        ("3 out", {0: (2,)}, "North ended the match early, and not all agreed why."),
    ],
)
def test_the_audit_says_why(name, seals, words):
    found = findings(*sealed(name, seals)).to_json()
    assert words in found["reason"]
    assert found["void"] == ("nobody" in words)


def test_a_witness_seals_as_any_seat_does():
    table = Table(seats=3, options=QUICK, seed=2).run(lambda table: table.referee.game.out)
    for seat in table.seats[:2]:
        seat.seal_early(absent=(2,))
    assert standing_of(table.referee) == forfeit((2,), (0, 1))


@pytest.mark.parametrize("protocol", [1, 2, 3])
@pytest.mark.parametrize("seats", [2, 3])
def test_a_loser_who_seals_an_unknown_head_erases_the_result_only_before_version_3(seats, protocol):
    winners = dict.fromkeys({*range(seats)} - {1}, END)
    table, honest = sealed(f"{seats} ended", winners, protocol)
    handed_in = [*honest, seal(table, 1, (0,), head=bytes(32))]
    expected = unfinished(1) if protocol == 3 else unfinished()
    assert as_standing(findings(table, handed_in)) == expected

    found = judge_all([Transcript.of(table.charter, each) for each in (honest, handed_in)])
    assert list(map(as_standing, found)) == [unfinished(1), expected]
