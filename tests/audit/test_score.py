"""The one count behind a table's score and a club's standings."""

import pytest
from msgspec.structs import astuple, replace

from p2pcards import wire
from p2pcards.audit.score import Played, Score, Tally, best_first
from p2pcards.match.outcome import Forfeit
from p2pcards.members.people import Members
from tests.match.support import QUICK
from tests.table import Table

NAMES = ["Ann", "Bo", "Cy"]
ANN, BO, CY = KEYS = [bytes([n]) * 32 for n in range(3)]


def played(losers=None, forfeit=None, culprits=(), signers=(0, 1, 2), names=NAMES):
    return Played("durak", names, KEYS, (), list(signers), losers, forfeit, list(culprits), None)


def claim(is_majority, is_disputed=False):
    return Forfeit((1,), (0, 2), is_majority, is_disputed)


# The match, whether it is counted, what else it adds for Bo, and who is ranked last.
COUNTS = {
    "a loss": (played((1,)), 1, {"losses": 1}, {1}),
    "a draw": (played(()), 1, {}, set()),
    "a forfeit": (played(forfeit=claim(True)), 1, {"forfeits": 1}, {1}),
    "a disputed one": (played(forfeit=claim(True, True)), 1, {"forfeits": 1, "disputed": 1}, {1}),
    "one side's word": (played(forfeit=claim(False)), 0, {"claims": 1}, None),
    "a disputed word": (played(forfeit=claim(False, True)), 0, {"claims": 1, "disputed": 1}, None),
    "a cheat": (played(culprits=[1]), 1, {"cheats": 1}, {1}),
    "a cheat who lost": (played((1,), culprits=[1]), 1, {"losses": 1, "cheats": 1}, {1}),
}


@pytest.mark.parametrize("name", COUNTS)
def test_what_a_match_counts_as(name):
    match, matches, more, last = COUNTS[name]
    score = Score()
    expected = [
        Tally("Ann", ANN, matches),
        Tally("Bo", BO, matches, **more),
        Tally("Cy", CY, matches),
    ]
    assert score.count(match) == list(score.tallies) == expected
    assert (score.matches, match.ranked_last) == (matches, last)


def test_a_match_with_no_outcome_counts_for_nobody():
    score = Score()
    assert (score.count(played()), score.tallies, score.matches) == ([], (), 0)
    assert played().ranked_last is None


def test_a_match_counts_only_for_its_signers_and_is_rated_only_if_all_signed():
    match = played(forfeit=claim(True), signers=(0, 2))
    assert Score([match]).tallies == (Tally("Ann", ANN, 1), Tally("Cy", CY, 1))
    assert match.ranked_last is None


def test_only_from_version_3_has_a_match_a_table_and_a_number():
    old, new = (Played.of(Table(protocol=each).charter, [0, 1], (1,)) for each in (2, 3))
    assert [(each.table, each.number) for each in (old, new)] == [(b"", 0), (bytes(4), 1)]


def test_a_cheat_is_ranked_last_beside_the_loser():
    assert played((0,), culprits=[2]).ranked_last == {0, 2}


def test_matches_add_up_by_key_under_the_latest_name():
    score = Score(match for match, *_ in COUNTS.values())
    _, bo, _ = score.count(played((1,), names=["Bo", "Bob", "Cy"]))
    assert bo == Tally("Bob", BO, matches=7, losses=3, forfeits=2, claims=2, disputed=2, cheats=2)
    assert (score.matches, score.tallies[:2]) == (7, (Tally("Bo", ANN, 7), bo))


def test_only_a_scored_match_is_a_round():
    score = Score([played((0,)), played(forfeit=claim(False)), played(forfeit=claim(True))])
    assert [[key for key in KEYS if each[key]] for each in score.rounds] == [[ANN], [BO]]


def test_two_keys_of_one_person_have_one_tally():
    new = bytes([9]) * 32
    later = replace(played((1,), names=["Anna", "Bo", "Cy"]), keys=[new, BO, CY])
    score = Score([played((0,)), later], Members(pairs=[(ANN, new)]))
    assert score.tallies == (Tally("Anna", new, 2, 1), Tally("Bo", BO, 2, 1), Tally("Cy", CY, 2))
    assert score.losses_of(ANN) == score.losses_of(new) == 1


@pytest.mark.parametrize("seat", [0, 1])
def test_a_person_with_two_seats_in_a_match_counts_once_by_the_worse(seat):
    def tally(match):
        return astuple(Score([match], Members(pairs=[(ANN, BO)])).tallies[0])[2:]

    assert tally(played((seat,))) == (1, 1, 0, 0, 0, 0)
    assert tally(played((1 - seat,), culprits=[seat])) == (1, 0, 0, 0, 0, 1)
    assert tally(played(forfeit=Forfeit((seat,), (2,), False, False))) == (0, 0, 0, 1, 0, 0)
    by_place = replace(played((2,)), order=(1 + seat, 2 - seat, 3))
    assert by_place.seats_by_person(Members(pairs=[(ANN, BO)])) == {BO: 1 - seat, CY: 2}


@pytest.mark.parametrize(
    ("match", "places"),
    [
        (played((0,)), (3, 1, 2)),
        (played(forfeit=claim(True)), (1, 3, 2)),
        (played((2,), culprits=[0]), (3, 1, 2)),
        (played(forfeit=claim(False)), None),
    ],
)
def test_a_forfeit_and_a_cheat_are_placed_last(match, places):
    assert replace(match, order=(1, 2, 3)).places == places
    assert match.places is None


def test_a_key_with_no_tally_has_no_losses():
    score = Score([played((0,), signers=(0, 1)), played((0, 2), signers=(0, 1))])
    assert [score.losses_of(key) for key in KEYS] == [2, 0, 0]


@pytest.mark.parametrize("odd", [{"names": NAMES[:2]}, {"signers": (0, 3)}, {"signers": (-1,)}])
def test_a_stored_match_whose_seats_do_not_add_up_is_refused(odd):
    with pytest.raises(ValueError, match="no such seats"):
        played((0,), **odd)


def test_a_stored_order_must_have_every_seat():
    with pytest.raises(ValueError, match="no such seats"):
        Played("durak", NAMES, KEYS, (), [0], (0,), None, [], None, order=(1, 2))


def test_the_best_has_lost_and_forfeited_least_and_then_played_most():
    order = [
        Tally("a", ANN, matches=3, claims=5),
        Tally("b", ANN, matches=1),
        Tally("c", ANN, matches=9, forfeits=1),
        Tally("d", ANN, matches=8, losses=1),
        Tally("e", ANN, matches=9, losses=1, forfeits=1),
    ]
    assert best_first(order[::-1]) == order


def test_a_match_is_read_off_its_charter():
    charter = Table(seats=4, options=QUICK | {"teams": "yes"}).charter
    table = "durak", charter.names, charter.keys, ((0, 2), (1, 3))
    assert Played.of(charter, (3, 0), (1, 3), None, (2,), 7, (1, 2, 1, 2)) == Played(
        *(*table, [0, 3], (1, 3), None, [2], 7),
        *(charter.id, charter.keys[0], charter.table, charter.number, (1, 2, 1, 2)),
    )


def test_a_stored_tally_keeps_the_order_of_its_fields():
    tally = Tally("Ann", ANN, matches=1, losses=2, forfeits=3, claims=4, disputed=5, cheats=6)
    assert wire.decode(wire.encode(("Ann", ANN, 1, 2, 3, 4, 5, 6)), Tally) == tally
