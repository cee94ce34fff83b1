"""The part of a shuffle that a seat does while it waits."""

import dataclasses
import os
import random
import signal
from types import SimpleNamespace

import pytest

from p2pcards.crypto import native
from p2pcards.crypto.group import G, public_sum, random_scalars, secret_sum, secret_times
from p2pcards.crypto.shuffle import ShufflePrecomputation, prove_shuffle, shuffle, verify_shuffle
from p2pcards.match.hands import HiddenHand
from p2pcards.match.seat import Seat
from p2pcards.peer import second_core
from p2pcards.peer.second_core import SecondCore
from tests.table import Table


@pytest.fixture
def laid(monkeypatch):
    """Every groundwork, as it is made."""
    made, lay = [], ShufflePrecomputation.__init__
    monkeypatch.setattr(
        ShufflePrecomputation, "__init__", lambda g, *a: made.append(g) or lay(g, *a)
    )
    return made


def first_shuffle():
    step = Table(options={"deck": 24}).run_to("shuffle").referee.current
    return step.joint_key, step.deck


def test_precomputation_laid_beforehand_gives_the_very_same_proof():
    key, deck = first_shuffle()
    ready = ShufflePrecomputation.at_random(key, len(deck), random.Random(1))
    assert shuffle(b"", key, deck, None, ready) == shuffle(b"", key, deck, random.Random(1))


def test_precomputation_is_never_used_twice():
    key, deck = first_shuffle()
    rng = random.Random(1)
    ready = ShufflePrecomputation.at_random(key, len(deck), rng)
    (first, _), (second, proof) = (shuffle(b"", key, deck, rng, ready) for _ in range(2))
    assert not set(first) & set(second)
    assert verify_shuffle(b"", key, deck, proof) == second
    with pytest.raises(RuntimeError):
        prove_shuffle(b"another", deck, first, ready)


@pytest.mark.parametrize("wrong", ["key", "size"])
def test_precomputation_for_another_shuffle_is_left_alone(wrong):
    key, deck = first_shuffle()
    meant_for = (G, len(deck)) if wrong == "key" else (key, 6)
    ready = ShufflePrecomputation.at_random(*meant_for, random.Random(1))
    new, proof = shuffle(b"", key, deck, random.Random(2), ready)
    assert verify_shuffle(b"", key, deck, proof) == new
    assert ready.serves(*meant_for)


def test_only_a_seat_whose_shuffle_is_to_come_prepares_it_and_only_once(laid):
    table = Table(seats=3)
    assert not any(seat.could_prepare for seat in table.seats)
    table.run_to("shuffle", 1)
    assert [seat.could_prepare for seat in table.seats] == [False, False, True]
    for seat in table.seats:
        seat.prepare()
    assert len(laid) == 2 and not table.seats[2].could_prepare
    table.run_to("shares")
    assert len(laid) == 3


def test_every_seat_prepares_while_the_coin_falls_and_uses_that(laid):
    table = Table(seats=3).run_to("coin")
    for seat in table.seats:
        seat.prepare()
    assert len(laid) == 3
    table.run_to("shares")
    assert len(laid) == 3


@pytest.mark.parametrize(("cards", "is_worth_it"), [(1, False), (2, True)])
def test_a_deck_of_one_card_is_not_prepared_for(cards, is_worth_it):
    table = Table().run_to("coin")
    chain = table.seats[0].referee._chain
    chain.current = dataclasses.replace(chain.current, deck_size=cards)
    assert table.seats[0].could_prepare == is_worth_it


def test_a_hand_prepares_its_mix_after_a_draw_and_uses_it(laid):
    table = Table(options={"lead": "after-dealer"}).run_to("move")
    mover = table.mover
    assert all(seat.could_prepare for seat in table.seats)
    mover.prepare()
    laid.clear()
    table.advance()
    assert table.referee.dealer.checked["mixes"] == 1
    assert not laid and not mover.could_prepare


def test_a_seat_prepares_anew_once_its_precomputation_is_spent():
    table = Table(options={"lead": "after-dealer"}).run_to("shuffle")
    table.seats[1].prepare()
    table.run_to("move")
    assert table.seats[1].could_prepare


@pytest.mark.parametrize("count", [1, 2])
def test_a_lone_card_needs_no_mix(count):
    table = Table().run_to("move")
    hands = table.referee.dealer.hands
    hands[0] = HiddenHand(hands[0].key).drawing(*hands[0].cards[:count])
    assert table.seats[0].could_prepare == (count == 2)


def test_a_match_in_which_every_wait_is_used_is_fair():
    table = Table(options={"deck": 24})
    while table.advance():
        for seat in table.seats:
            if seat.could_prepare:
                seat.prepare()
    assert table.referee.sealed and not table.referee.evidence


def test_after_a_crash_a_seat_prepares_anew(laid):
    table = Table().run_to("shuffle")
    table.seats[1].prepare()
    table.seats[1] = Seat(table.referee, 1, table.identities[1], table.keys[1], table.rng)
    table.run_to("shares")
    assert len(laid) == 3 and laid[0].pi != laid[2].pi


@pytest.mark.parametrize("count", [0, 1, 23, 24, 25, 61])
def test_a_sum_is_the_same_on_two_cores(count, monkeypatch):
    rng = random.Random(count)
    scalars, logs = random_scalars(count, rng), random_scalars(count, rng)
    terms = [(scalar, secret_times(log, G)) for scalar, log in zip(scalars, logs, strict=True)]
    expected = secret_times(sum(map(int.__mul__, scalars, logs)), G)
    for sum_of in secret_sum, public_sum:
        monkeypatch.setattr(native, "helper", SecondCore())
        assert sum_of(terms) == expected


@pytest.mark.parametrize(("cores_free", "parts"), [(2, [2, 2, 2]), (0.5, [2, 1, 2])])
def test_sums_are_shared_only_while_that_pays(cores_free, parts, monkeypatch):
    now = 0

    def work(items):
        nonlocal now
        now += 0.3

    clocks = SimpleNamespace(perf_counter=lambda: now, process_time=lambda: now * cores_free)
    monkeypatch.setattr(second_core, "time", clocks)
    helper, found = SecondCore(), []
    for _ in parts:
        found.append(len(helper.in_parts(work, range(30))))
        now += 0.2
    assert found == parts


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_does_not_wait_for_its_parents_thread(monkeypatch):
    terms = [(2, G)] * 30
    monkeypatch.setattr(second_core, "_BUSY_SECONDS", 0)
    monkeypatch.setattr(native, "helper", SecondCore())
    expected = secret_sum(terms)
    child = os.fork()
    if not child:
        signal.alarm(20)
        os._exit(secret_sum(terms) != expected)
    assert os.waitpid(child, 0)[1] == 0
