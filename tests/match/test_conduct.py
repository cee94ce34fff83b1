"""What an honest seat signs and won't sign, and what a referee makes of the rest."""

import random

import pytest

from p2pcards import wire
from p2pcards.crypto.group import ORDER
from p2pcards.errors import IllegalMove, P2PCardsError
from p2pcards.match import seat as seat_module
from p2pcards.match.hands import Disclosure
from p2pcards.match.messages import Entry, Opening, Seal, sign
from p2pcards.match.referee import MAX_STRAYS
from p2pcards.match.steps import Foul, Keys
from tests.match.support import QUICK, audit, dealt, replayed, resigned, seal, seat_at
from tests.table import Table


def saying(said):
    return wire.encode(Disclosure(said, b"", (), b"", ()))


@pytest.mark.parametrize(
    ("said", "why"),
    [
        ("Resign", "is not a move"),
        ("resign ", "is not a move"),
        ("", "is not a move"),
        ("\x1b]0;owned\x07\x1b[2J", "is not a move"),
        ("{seat}", "is not a move"),
        ("cheat", "has no move cheat"),
        ("pass", "you can't pass"),
        ("attack 2S", "don't hold 2S"),
        pytest.param("a" * 10_000, "is not a move", id="a flood of letters"),
        pytest.param("attack" + " JS" * 80_000 + " !", "is not a move", id="quadratic to parse"),
    ],
)
def test_a_bad_move_is_blamed_in_one_short_plain_line(said, why):
    table = dealt()
    table.send(table.entry(1, saying(said)))
    reason = str(table.referee.evidence[1].what)
    assert why in reason
    assert reason.isprintable()
    assert len(reason) < 500


def test_a_seek_is_answered_by_show_or_lack():
    table = Table(options={"deck": 24}, seed=1).run_to("seek")
    table.send(table.entry(0, saying("perhaps")))
    assert "neither showed" in str(table.referee.evidence[0].what)


def test_a_seat_signs_nothing_illegal_or_out_of_turn():
    table = dealt()
    before = table.transcript()
    with pytest.raises(IllegalMove, match="not your turn"):
        table.seats[0].play("resign")
    with pytest.raises(IllegalMove, match="don't hold"):
        table.seats[1].play(f"attack {table.seats[0].view().hand[0]}")
    assert [seat.act_automatically() or seat.leave() for seat in table.seats] == [None, None]
    assert table.transcript() == before


def test_a_seat_that_owes_a_share_of_the_deal_has_no_move():
    with pytest.raises(IllegalMove, match="not your turn"):
        Table(options=QUICK).run_to("coin").seats[0].play("resign")


def test_a_seat_that_is_out_and_leaves_after_the_end_seals_the_result():
    table = Table(options=QUICK).run(lambda table: table.referee.current is None)
    referee = table.referee
    winner = min(referee.game.out)
    assert table.seats[winner].leave()
    assert referee.seals[winner].losers == referee.result


def test_evidence_that_rests_on_a_recorded_message_does_not_record_it_again():
    table = dealt()
    record = [message.signed for message in table.referee.record]
    second = table.send(table.entry(0, b"other", step=0, kind="keys"))
    assert list(table.referee.evidence) == [0]
    assert [message.signed for message in table.referee.record] == [*record, second]


def test_a_seat_refuses_to_sign_twice():
    table = Table(options=QUICK).run_to("coin")
    stored = table.transcript().messages
    coin = table.seats[0].act_automatically()
    assert table.seats[0].act_automatically() is None
    assert seat_at(table, replayed(table, [*stored, coin]), 0).act_automatically() is None

    # Having lost its log, it hears of its own entry on a branch that it can't place.
    elsewhere = table.entry(0, b"", head=bytes(32))
    referee = replayed(table, [*stored, elsewhere])
    with pytest.raises(Foul, match="about to sign twice"):
        seat_at(table, referee, 0).act_automatically()
    assert (len(referee.record), referee.evidence) == (len(stored), {})


def test_a_fault_of_our_own_is_never_sent_or_recorded(monkeypatch):
    table = Table(options=QUICK)
    monkeypatch.setattr(Keys, "perform", lambda *_: b"a bug")
    with pytest.raises(Foul):
        table.seats[0].act_automatically()
    assert (table.referee.record, table.referee.evidence) == ([], {})


def test_a_seat_stops_at_the_limit_of_steps(monkeypatch):
    monkeypatch.setattr(seat_module, "MAX_STEPS", 2)
    with pytest.raises(P2PCardsError, match="limit of 2 steps"):
        Table(options=QUICK).run_to("move")


def test_resigning_loses():
    found = audit(resigned(seats=3))
    assert (found.verdict, found.losers, found.moves) == ("fair", (1,), ((1, "resign"),))


def test_a_key_is_opened_only_after_every_seal():
    table = dealt(apart=True)
    table.send(table.mover.play("resign"))
    north, east = table.seats
    table.send(north.act_automatically())
    assert north.act_automatically() is None
    table.send(east.act_automatically())
    assert audit(table).deals is None
    kinds = [type(message.content) for message in table.run().referee.record[-4:]]
    assert kinds == [Seal, Seal, Opening, Opening]
    [deal] = audit(table).deals
    assert set(deal["deck"][0:12:2]) == set(east.view().hand)


@pytest.mark.parametrize("scalar", [0, 5, ORDER, 2**256 - 1])
def test_a_wrong_opening_is_ignored(scalar):
    table = Table(options=QUICK)
    opening = sign(table.identities[0], Opening(table.referee.match, 0, scalar.to_bytes(32)))
    table.send(opening)
    table.run_to("coin").send(opening)
    assert (table.referee.openings, table.referee.evidence) == ({}, {})


@pytest.mark.parametrize(
    ("losers", "steps_back", "why"),
    [
        ((0,), 0, "result"),
        ((), 0, "result"),
        (None, 0, "result"),
        ((1, 1), 0, "result"),
        ((1,), 1, "result"),
        (None, 1, "still in it"),
    ],
)
def test_a_seal_must_say_what_the_moves_give(losers, steps_back, why):
    table = dealt()
    table.send(table.mover.play("resign"))
    table.send(seal(table, 1, losers, step=table.referee.step - steps_back))
    assert why in str(table.referee.evidence[1].what)
    assert not table.referee.seals


def test_an_entry_is_blamed_when_not_due_then_or_now():
    table = dealt()
    table.send(table.entry(0, saying("resign")))
    table.send(table.entry(1, saying("resign"), step=2, kind="move"))
    assert ["out of turn" in str(e.what) for e in table.referee.evidence.values()] == [True, True]
    assert table.referee.result is None


def test_an_entry_after_the_end_is_blamed():
    table = resigned()
    table.send(table.entry(0, saying("resign")))
    assert "out of turn" in str(table.referee.evidence[0].what)


def test_messages_may_come_early_and_twice():
    table = resigned()
    messages = [m.signed for m in table.referee.record if not isinstance(m.content, Opening)]
    referee = replayed(table, random.Random(0).sample(messages * 2, 2 * len(messages)))
    assert (referee.sealed, referee.head, referee.evidence) == (True, table.referee.head, {})
    assert len(referee.record) == len(messages)


def test_a_flood_of_unknown_heads_takes_little_room_and_blames_nobody():
    table = Table(options=QUICK)
    for step in range(100, 200):
        table.send(table.entry(0, b"", step=step, head=bytes(32)))
    assert len(table.referee._strays) == MAX_STRAYS
    assert (table.referee.record, table.referee.evidence) == ([], {})


def test_one_seats_strays_never_push_out_anothers():
    table = dealt()
    table.send(table.entry(1, b"", step=99, head=bytes(32)))
    for step in range(100, 101 + MAX_STRAYS):
        table.send(table.entry(0, b"", step=step, head=bytes(32)))
    assert [slot.seat for slot in table.referee._strays] == [1] + [0] * MAX_STRAYS


def test_only_a_seats_first_foul_is_kept():
    """Or a cheat could fill everybody's disk."""
    table = Table().run_to("coin")
    fouls = [table.entry(1, bytes([number])) for number in range(3)]
    for foul in fouls:
        table.send(foul)
    assert [foul in table.transcript().messages for foul in fouls] == [True, False, False]


def test_a_seat_that_is_out_leaves_once_it_owes_nothing():
    """The bout that puts a seat out may end in a draw from the stock, which needs its shares."""
    table = Table(seats=3, options=QUICK, seed=13).run(lambda t: t.referee.game.out)
    [leaver] = [table.seats[number] for number in table.referee.game.out]
    assert leaver.number in table.referee.awaited
    assert leaver.leave() is None

    too_soon = seal(table, leaver.number, None, step=table.referee.step - 1)
    evidence = replayed(table, [*table.transcript().messages, too_soon]).evidence
    assert "still in it" in str(evidence[leaver.number].what)

    table.run_to("move")
    assert leaver.leave()
    assert leaver.leave() is None
    left_at = len(table.referee.record)
    found = audit(table.run())
    assert (found.verdict, found.losers) == ("fair", table.referee.result)
    later = [message.content for message in table.referee.record[left_at:]]
    assert leaver.number not in {c.seat for c in later if isinstance(c, Entry | Seal)}
