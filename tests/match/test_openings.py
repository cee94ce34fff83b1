"""A deck key is neither kept, passed on nor shown before the seals, and is not lost either."""

from itertools import permutations

import pytest

from p2pcards.audit.replay import replay
from p2pcards.audit.verdict import judge
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.group import ORDER
from p2pcards.match.messages import Entry, Opening, Seal, sign
from p2pcards.store.transcript import Transcript
from tests.match.support import QUICK, dealt, replayed, resigned, seat_at
from tests.table import Table


def opening(table, seat):
    key = table.keys[seat].scalar.to_bytes(32)
    return sign(table.identities[seat], Opening(table.referee.match, seat, key))


def of_kind(table, kind):
    return [signed for content, signed in table.referee.record if isinstance(content, kind)]


def shown(table, messages):
    """The seats whose hands a replay shows, and whether an audit gives the deals."""
    transcript = Transcript.of(table.charter, messages)
    frames = replay(transcript).frames
    seats = {seat for frame in frames for seat, hand in enumerate(frame.hands) if hand.cards}
    return sorted(seats), judge(transcript).deals is not None


@pytest.mark.parametrize("openers", [[1], [0, 1, 2]])
@pytest.mark.parametrize("then", ["nothing", "the last move", "a foul"])
def test_a_key_opened_in_mid_match_is_not_recorded_or_shown(openers, then):
    table = dealt(seats=3)
    early = [table.send(opening(table, seat)) for seat in openers]
    if then == "the last move":
        table.mover.play("resign")
    elif then == "a foul":
        table.send(table.entry(1, b"not a move"))

    assert (table.referee.openings, table.referee.opened_deals()) == ({}, None)
    assert of_kind(table, Opening) == []
    # Another peer may have stored them.
    assert shown(table, [*table.transcript().messages, *early]) == ([], False)


def test_a_seat_that_is_to_be_asked_keeps_its_key_until_then():
    table = dealt()
    table.seats[0].opens_unasked = False
    table.send(table.mover.play("resign"))
    assert list(table.run().referee.openings) == [1]
    assert table.seats[0].may_open


@pytest.mark.parametrize("protocol", [2, 3])
def test_a_match_that_ends_before_its_keys_has_none_to_open(protocol):
    table = Table(options=QUICK, protocol=protocol)
    table.send(table.seats[0].seal_early(concedes=True))
    assert table.run().referee.sealed
    assert not any(seat.may_open for seat in table.seats)


def test_an_early_key_is_released_once_with_the_last_seal_and_blames_nobody():
    table = dealt(seats=3)
    early = table.send(opening(table, 1))
    table.send(early)
    table.mover.play("resign")
    for seat in table.seats:
        assert of_kind(table, Opening) == []
        assert shown(table, [*table.transcript().messages, early]) == ([], False)
        seat.act_automatically()

    assert table.referee.record[-1].signed == early
    assert shown(table, table.transcript().messages) == ([1], False)
    assert len(of_kind(table.run(), Opening)) == 3
    assert judge(table.transcript()).verdict == "fair"


def test_no_key_is_opened_once_a_cheat_is_known_though_all_have_sealed():
    table = dealt()
    table.mover.play("resign")
    table.run(lambda table: table.referee.sealed)
    table.send(table.entry(1, b"other", step=0, kind="keys"))
    assert list(table.referee.evidence) == [1]
    assert table.seats[0].act_automatically() is None


def test_no_key_is_opened_after_a_concession_before_the_deck_keys():
    table = Table(options=QUICK)
    table.seats[1].seal_early(concedes=True)
    table.run(lambda table: table.referee.sealed)
    assert table.referee.sealed
    assert [seat.act_automatically() for seat in table.seats] == [None, None]


def test_seals_and_openings_may_overtake_each_other_and_the_last_move():
    table = resigned()
    *dealing, last_move = of_kind(table, Entry)
    seals, openings = of_kind(table, Seal), of_kind(table, Opening)
    for order in permutations([last_move, *seals, openings[0]]):
        referee = replayed(table, [*dealing, *order, openings[1]])
        assert referee.opened_deals() == table.referee.opened_deals()
        assert [message.signed for message in referee.record[-2:]] == openings


def test_a_file_that_has_lost_a_seal_shows_the_hands_only_if_every_seat_opened():
    table = resigned()
    cut = [*of_kind(table, Entry), of_kind(table, Seal)[0]]
    openings = of_kind(table, Opening)
    assert shown(table, [*cut, *openings]) == ([0, 1], True)
    assert shown(table, [*cut, openings[0]]) == ([], False)
    assert replayed(table, [*cut, *openings]).openings == {}


def test_a_wrong_key_is_ignored_and_keeps_no_true_one_out():
    table = Table(options=QUICK)
    table.keys[0] = key = SecretKey(5)  # So that it can be written in two ways.
    table.seats[0] = seat_at(table, table.referee, 0)
    table.run_to("move")
    for scalar in (6, key.scalar + ORDER):
        table.send(sign(table.identities[0], Opening(table.referee.match, 0, scalar.to_bytes(32))))
    table.mover.play("resign")
    assert table.run().referee.openings[0].scalar == 5
