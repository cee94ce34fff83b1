"""What a night's record proves, and what it refuses."""

import random

import pytest
from msgspec.structs import replace

from p2pcards.club import record
from p2pcards.club.night import Night
from p2pcards.club.record import BadRecord
from p2pcards.crypto.signing import Identity
from tests.club.support import Invented


def places(night):
    return [(row.place, row.name) for row in night.ranking.rows]


def faults(night):
    return [fault.kind for fault in night.ranking.faults]


def test_a_record_reads_back_and_any_change_to_it_is_refused():
    night, rng = Invented(5), random.Random(0)
    night.play_round()
    file, entries = night.night.encode(), night.night.entries
    assert Night.decode(file).deals == night.night.deals
    for at in rng.sample(range(len(file)), 60):
        with pytest.raises(BadRecord):
            Night.decode(file[:at] + bytes([file[at] ^ 1 << rng.randrange(8)]) + file[at + 1 :])
    forged = record.signed_entry(record.Ended(), entries[-1], Identity(b"x" * 32))
    for spoilt in ([], entries[1:], entries[:2] + entries[3:], [*entries, forged]):
        with pytest.raises(BadRecord):
            Night.of(spoilt)
    assert night.night.extends(Night.of(entries[:4]))


def test_the_club_can_sign_nothing_that_the_rules_forbid():
    night = Invented(4, seats=2, rounds=1)
    a, b, c, d = night.keys
    night.pair([(a, b), (c, d)])
    night.play(1)
    for event in (
        record.Moved(a, 2, True),
        record.Moved(c, 1, True),
        record.Moved(b"s" * 32, 2, True),
        record.Seated(3, (c, d)),
        record.Dealt(1, bytes(32), (a, b)),
        record.Dealt(2, bytes(32), (c, a)),
        record.Replayed(2, True),
        record.Paired(False),
        record.CheckedIn(a, "P0", "easy"),
        record.Relinked(a, a),
        night.night.opened,
    ):
        with pytest.raises(BadRecord):
            night.add(event)
    night.add(record.Ended())
    with pytest.raises(BadRecord):
        night.add(record.CheckedOut(a, "dropped"))


def test_a_replay_counts_only_where_there_was_no_result():
    night = Invented(2, seats=2)
    night.pair([night.keys])
    night.play(1, has_a_result=False)
    for order in ([1, 2], [2, 1]):
        night.add(record.Replayed(1, True))
        night.play(1, order)
    assert (places(night), faults(night)) == ([(1, "P0"), (2, "P1")], ["replayed"])


def test_a_match_that_is_missing_misplaced_or_left_out_is_reported():
    night = Invented(6, seats=2)
    night.play_round()
    _, second, third = night.played
    hidden = replace(third, match=b"h" * 32)
    night.played = [replace(second, number=second.number + 1), third, hidden]
    assert (faults(night), len(night.ranking.results)) == (["missing", "other", "unlisted"], 1)


def test_the_winner_of_the_final_is_the_champion_whatever_the_points():
    night = Invented(4, seats=2, rounds=2, final=True)
    a, b, c, d = night.keys
    for tables in ([(a, b), (c, d)], [(a, c), (d, b)]):
        night.pair(tables)
        night.play(1, [1, 2])
        night.play(2, [1, 2])
    # P2 and P3 have 3 each, and P2 met the stronger opponents.
    assert night.pair() == [(a, c)]
    night.play(1, [2, 1])
    assert night.ranking.champions == []
    night.add(record.Ended())
    assert places(night) == [(1, "P2"), (2, "P0"), (3, "P3"), (4, "P1")]
    assert [(row.name, row.points) for row in night.ranking.champions] == [("P2", 3)]


def test_equals_share_a_place_only_until_the_night_ends():
    night = Invented(36, rounds=1)
    night.play_round()
    assert [place for place, _ in places(night)].count(1) == 9
    night.add(record.Ended())
    assert [place for place, _ in places(night)] == list(range(1, 37))
