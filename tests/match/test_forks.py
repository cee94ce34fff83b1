"""Seats that tell two stories, alone or all together against one."""

import random

import pytest

from p2pcards.audit.verdict import judge
from p2pcards.match.messages import Entry
from p2pcards.store.transcript import Transcript
from tests.match.support import audit, dealt, replayed, resigned, seal, seat_at


def forged_ending(table):
    """Seats 1 and 2 replay a match of three from its first move, so that seat 2 loses it."""
    dealing = [s for c, s in table.referee.record if isinstance(c, Entry) and c.kind != "move"]
    referee = replayed(table, dealing)
    east, south = (seat_at(table, referee, number) for number in (1, 2))
    return [east.play(east.view().legal[0]), south.play("resign")], [east, south]


def in_any_order(table, messages):
    """The findings, which must be the same however the messages are ordered and repeated."""
    messages = list(messages)
    found = judge(Transcript(table.charter, tuple(messages)))
    jumbled = random.Random(0).sample(messages * 2, 2 * len(messages))
    for order in (messages[::-1], jumbled):
        assert judge(Transcript(table.charter, tuple(order))) == found
    return found


@pytest.fixture
def ended():
    return resigned(seats=3)


def test_a_fair_verdict_does_not_depend_on_order(ended):
    assert in_any_order(ended, ended.transcript().messages).verdict == "fair"


def test_a_jointly_forged_ending_neither_frames_the_honest_seat_nor_changes_its_result(ended):
    moves, forgers = forged_ending(ended)
    forged = [*moves, *(seat.act_automatically() for seat in forgers)]
    true = ended.transcript().messages

    found = in_any_order(ended, [*true, *forged])
    assert (found.verdict, found.culprits, found.losers) == ("cheated", [1, 2], (1,))

    for signed in forged:
        ended.send(signed)
    assert (sorted(ended.referee.evidence), ended.referee.result) == ([1, 2], (1,))
    assert (audit(ended).culprits, audit(ended).losers) == ([1, 2], (1,))


@pytest.mark.parametrize(("protocol", "losers"), [(1, None), (2, None), (3, (2,))])
def test_forgers_who_leave_out_the_true_ending_get_no_fair_verdict(protocol, losers):
    """In version 3 the honest seal counts as missing, until the true moves convict the forgers."""
    ended = resigned(seats=3, protocol=protocol)
    _, forgers = forged_ending(ended)
    for seat in forgers:
        seat.act_automatically()
    theirs = [message.signed for message in forgers[0].referee.record]
    assert judge(Transcript(ended.charter, tuple(theirs))).verdict == "unfinished"

    honest = [signed for content, signed in ended.referee.record if content.seat == 0]
    found = in_any_order(ended, [*theirs, *honest])
    assert (found.verdict, found.culprits, found.losers) == ("unfinished", [], losers)

    found = in_any_order(ended, [*theirs, *ended.transcript().messages])
    assert (found.verdict, found.culprits, found.losers) == ("cheated", [1, 2], (1,))


def test_an_entry_from_another_fork_blames_nobody(ended):
    (_, reply), _ = forged_ending(ended)
    ended.send(reply)
    assert not ended.referee.evidence
    found = audit(ended, reply)
    assert (found.verdict, found.losers) == ("fair", (1,))


@pytest.mark.parametrize("cheats", [[1], [1, 2], [0, 1, 2]])
@pytest.mark.parametrize("evidence", ["second key", "second seal", "late entry"])
def test_a_sealed_result_survives_later_evidence(ended, cheats, evidence):
    for seat in cheats:
        ended.send(
            {
                "second key": ended.entry(seat, b"", step=0, kind="keys"),
                "second seal": seal(ended, seat, (0,), step=3),
                "late entry": ended.entry(seat, b""),
            }[evidence]
        )
    found = in_any_order(ended, ended.transcript().messages)
    assert (found.verdict, found.culprits, found.losers) == ("cheated", cheats, (1,))


def test_padding_a_file_neither_hides_nor_changes_its_result(ended):
    moves, forgers = forged_ending(ended)
    padding = [ended.entry(1, b"", step=0, head=bytes([0, n]) * 16) for n in range(20)]
    found = audit(ended, *moves, *(seat.act_automatically() for seat in forgers), *padding)
    assert (found.verdict, found.culprits, found.losers) == ("cheated", [1, 2], (1,))


@pytest.mark.parametrize("decoy", ["none", "a false seal", "a forged ending"])
def test_a_fork_further_back_does_not_clear_an_accomplice(decoy):
    table = dealt(seats=4)
    fork = seat_at(table, replayed(table, table.transcript().messages), 1)
    table.advance()
    table.send(table.entry(2, b"not a move"))

    table.send(fork.play("resign"))
    if decoy == "a false seal":
        table.send(seal(table, 3, (0,), step=1))
    elif decoy == "a forged ending":
        for losers in ((1,), (2,)):
            table.send(seal(table, 3, losers, fork.referee.step, fork.referee.head))

    culprits = [1, 2] if decoy == "none" else [1, 2, 3]
    assert sorted(table.referee.evidence) == culprits
    assert in_any_order(table, table.transcript().messages).culprits == culprits


def test_a_second_seal_does_not_take_the_place_of_the_true_one(ended):
    found = audit(ended, seal(ended, 1, (0,), step=0, head=bytes(32)))
    assert (found.culprits, found.sealers, found.losers) == ([1], {0, 1, 2}, (1,))
    assert found.deals == audit(ended).deals is not None


def test_with_nothing_built_on_either_branch_the_audit_stops_at_the_fork():
    table = dealt()
    fork = seat_at(table, replayed(table, table.transcript().messages), 1)
    table.advance()
    found = in_any_order(table, [*table.transcript().messages, fork.play("resign")])
    assert (found.culprits, found.moves, found.losers) == ([1], (), None)
