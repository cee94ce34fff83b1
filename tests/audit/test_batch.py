"""Files of one match, checked against each other."""

from itertools import permutations

from p2pcards.audit.batch import judge_all
from p2pcards.audit.verdict import judge
from p2pcards.match.messages import Signed
from p2pcards.store.transcript import Transcript
from tests.audit.support import finished, under_way


def outcomes(transcripts):
    return [(f.verdict, f.culprits, f.losers) for f in judge_all(list(transcripts))]


def test_honest_copies_of_any_length_accuse_nobody():
    charter, messages = whole = finished().transcript()
    parts = [Transcript(charter, messages[:20]), Transcript(charter, messages[10:])]
    assert [found.verdict for found in judge_all([whole, *parts])] == ["fair", *["unfinished"] * 2]
    assert [found.verdict for found in judge_all(parts)] == ["unfinished"] * 2


def test_evidence_reaches_every_copy_and_leaves_a_sealed_result():
    played, forked = under_way().run(), under_way()
    cheat = forked.mover.number
    forked.mover.play("resign")
    forked.seats[cheat].act_automatically()
    assert judge(forked.transcript()).losers == (cheat,)

    other = finished()
    expected = {
        played: ("cheated", [cheat], played.referee.result),
        forked: ("cheated", [cheat], None),
        other: ("fair", [], other.referee.result),
    }
    for tables in permutations(expected):
        assert outcomes(t.transcript() for t in tables) == [expected[t] for t in tables]


def test_a_foul_in_one_file_marks_a_copy_that_ends_before_it():
    table = under_way()
    before, cheat = table.transcript(), table.mover.number
    table.send(table.entry(cheat, b"not a move"))
    assert outcomes([before, table.transcript()]) == [("cheated", [cheat], None)] * 2


def test_a_foul_is_found_though_its_head_is_in_another_file():
    table = under_way()
    cheat = table.mover.number
    lone = Transcript.of(table.charter, [table.entry(cheat, b"not a move")])
    assert judge(lone).verdict == "unfinished"
    assert outcomes([table.transcript(), lone]) == [("cheated", [cheat], None)] * 2


def test_an_unsigned_rival_entry_frames_nobody():
    played, forked = under_way().run(), under_way()
    rival = Signed(forked.mover.play("resign").payload, bytes(64))
    found = judge_all([played.transcript(), Transcript.of(played.charter, [rival])])
    assert [findings.verdict for findings in found] == ["fair", "damaged"]
