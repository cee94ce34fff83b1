"""Results that prove themselves: "Results" in ``protocol/table.md``."""

import hashlib
import random
from collections import Counter

import msgpack
import pytest
from msgspec.structs import replace

from p2pcards.audit import result as results
from p2pcards.audit.result import digest_of, result_in, result_of
from p2pcards.audit.score import Score
from p2pcards.audit.verdict import authenticated, judge
from p2pcards.club.played import audit_copies
from p2pcards.errors import BadInput
from p2pcards.games.registry import as_if_installed
from p2pcards.match.messages import AnySeal, Opening
from p2pcards.match.standing import standing_of
from p2pcards.store.transcript import Transcript
from tests.match.endings import CONCEDES, END, LEAVES, STOPS, position, sealed, sealing
from tests.match.support import QUICK, dealt, replayed, seal, seat_at
from tests.muddle import Muddle
from tests.table import Table


def result(table, messages):
    return result_in(table.charter, authenticated(Transcript.of(table.charter, messages)))


def is_settled(found):
    """Say whether a result's proof has only seals."""
    return all(isinstance(content, AnySeal) for content, _ in authenticated(found.proof))


def outcome(found):
    return found and (found.played.losers, found.played.forfeit, found.played.culprits)


SETTLED = {
    "the end": ("3 ended", {0: END, 1: END, 2: END}, (1,)),
    "a concession": ("3 dealt", {0: STOPS, 1: STOPS, 2: CONCEDES}, (2,)),
    "two at once": ("2 dealt", {1: CONCEDES, 0: CONCEDES}, (0, 1)),
    "for a team": ("4 teams dealt", {0: STOPS, 1: STOPS, 2: STOPS, 3: CONCEDES}, (1, 3)),
    "as the deal begins": ("2 shuffled", {0: CONCEDES, 1: STOPS}, (0,)),
    "that crosses the end": ("2 ended", {0: CONCEDES, 1: STOPS}, (0,)),
}
NO_LOSERS = None, None, []
AUDITED = {
    "the loser has not sealed": ("2 ended", {0: END}, ((1,), None, [])),
    "nor has a winner": ("3 ended", {0: END, 1: END}, ((1,), None, [])),
    "nor anybody": ("2 ended", {}, ((1,), None, [])),
    "seals of both kinds": ("2 ended", {0: CONCEDES, 1: END}, ((1,), None, [])),
    "a concession that one has not sealed": ("3 dealt", {0: STOPS, 2: CONCEDES}, ((2,), None, [])),
    "one beside a claim": ("2 dealt", {0: (1,), 1: CONCEDES}, ((1,), None, [])),
    "one beside a leaver": ("3 out", {0: LEAVES, 1: CONCEDES, 2: STOPS}, ((1,), None, [])),
    "one before the deal": ("2 shuffling", {0: CONCEDES, 1: STOPS}, NO_LOSERS),
    "called off": ("2 dealt", {0: STOPS, 1: STOPS}, NO_LOSERS),
    "one side's word": ("2 dealt", {0: (1,)}, (None, ((1,), (0,), False, False), [])),
    "a forfeit": (
        "3 dealt", {0: (1,), 1: CONCEDES, 2: (1,)}, (None, ((1,), (0, 2), True, False), []),
    ),
    "all claim to be out": ("2 dealt", {0: LEAVES, 1: LEAVES}, (None, None, [0, 1])),
}  # fmt: skip


@pytest.mark.parametrize("name", SETTLED)
def test_the_seals_alone_settle(name, monkeypatch):
    place, seals, losers = SETTLED[name]
    table, messages = sealed(place, seals)
    whole = Transcript.of(table.charter, messages)
    audited, record = judge(whole), authenticated(whole)
    monkeypatch.setattr(results, "examine", pytest.fail)

    found = result(table, messages)
    assert (is_settled(found), outcome(found)) == (True, (losers, None, []))
    assert (found.played.signers, audited.losers) == (sorted(seals), losers)
    assert set(found.proof.messages) == set(messages[-len(seals) :])
    assert result(table, found.proof.messages) == found
    assert result_of(table.charter, record, audited) == found


@pytest.mark.parametrize("name", AUDITED)
def test_any_other_result_keeps_its_log(name):
    place, seals, expected = AUDITED[name]
    table, messages = sealed(place, seals)
    found = result(table, messages)
    assert (is_settled(found), outcome(found)) == (False, expected)
    assert (found.proof.charter, set(found.proof.messages)) == (table.charter, set(messages))
    assert not result(table, messages[len(messages) - len(seals) :])


@pytest.mark.parametrize("seals", [{}, {0: (1,)}], ids=["under way", "half a claim"])
def test_a_match_that_has_not_ended_has_no_result(seals):
    assert result(*sealed("3 dealt", seals)) is None


def test_one_seal_from_before_the_deal_settles_no_concession():
    table = position("3 shuffled")
    seals = [table.early_seal(0, step=4), sealing(table, 1, STOPS), sealing(table, 2, CONCEDES)]
    assert result(table, seals) is None
    found = result(table, [*table.transcript().messages, *seals])
    assert (is_settled(found), found.played.losers) == (False, (2,))


@pytest.mark.parametrize(
    "odd", [{"losers": (0,)}, {"losers": ()}, {"step": 0}, {"head": bytes(32)}]
)
def test_seals_of_different_endings_settle_nothing(odd):
    table = position("2 ended")
    true = {"losers": (1,), "step": table.referee.step, "head": table.referee.head}
    assert is_settled(result(table, [seal(table, 0, **true), seal(table, 1, **true)]))
    assert result(table, [seal(table, 0, **true), seal(table, 1, **true | odd)]) is None


def test_a_draw_is_settled_too():
    table = position("2 ended")
    assert outcome(result(table, [seal(table, seat, ()) for seat in (0, 1)])) == ((), None, [])


@pytest.mark.parametrize("name", ["the end", "a concession"])
def test_a_losers_rival_seals_do_not_spoil_what_all_have_sealed(name):
    place, seals, (loser,) = SETTLED[name]
    table, messages = sealed(place, seals)
    true = messages[-3:]
    rivals = [sealing(table, loser, what) for what in (STOPS, (0,))]
    rivals += [seal(table, loser, losers) for losers in (None, (0,), ())]
    for order in ([*rivals, *true], [*true, *rivals]):
        found = result(table, order)
        assert (is_settled(found), outcome(found)) == (True, ((loser,), None, [loser]))
        assert set(true) < set(found.proof.messages) and len(found.proof.messages) == 4
        assert result(table, found.proof.messages).played == found.played


def test_a_rival_cannot_take_a_concession_back():
    table, messages = sealed("2 dealt", {0: STOPS, 1: CONCEDES})
    rival = sealing(table, 1, STOPS)
    for order in ([rival, *messages[-2:]], [*messages[-2:], rival]):
        assert outcome(result(table, order)) == ((1,), None, [1])


def test_two_endings_that_all_have_sealed_settle_neither():
    table = position("2 ended")
    seals = [seal(table, seat, (loser,)) for seat in (0, 1) for loser in (0, 1)]
    assert outcome(result(table, seals)) == (None, None, [0, 1])
    found = result(table, [*table.transcript().messages, *seals])
    assert (is_settled(found), found.played.culprits) == (False, [0, 1])


@pytest.mark.parametrize(
    ("devices", "first", "settles"),
    [
        ((0, 1, 2), None, True),
        ((0, 0, 2), None, True),
        ((0, 1, 1), None, False),
        ((0, 0, 0), None, False),
        ((0, 0, 0), (1,), True),
    ],
)
def test_one_device_cannot_settle_an_end_that_the_others_left_before(devices, first, settles):
    table = position("3 ended", devices=devices)
    found = result(table, [seal(table, *each) for each in enumerate([first, (1,), (1,)])])
    assert outcome(found) == (((1,), None, []) if settles else None)


def test_the_losers_alone_can_settle_an_end_that_all_the_winners_left_before():
    table = position("4 teams dealt")
    seals = [seal(table, seat, (1, 3) if seat % 2 else None) for seat in range(4)]
    assert outcome(result(table, seals)) == ((1, 3), None, [])


def test_a_peer_does_not_audit_again_what_its_own_referee_has_judged(monkeypatch):
    table, messages = sealed("3 dealt", {0: (1,), 2: (1,)})
    referee, audited = replayed(table, messages), result(table, messages)
    monkeypatch.setattr(results, "examine", pytest.fail)
    assert result_of(table.charter, referee.record, standing_of(referee)) == audited


def test_a_seal_for_an_unknown_head_is_left_out_of_the_proof():
    table, honest = sealed("2 ended", {0: END})
    found = result(table, [*honest, seal(table, 1, (0,), head=bytes(32))])
    assert (outcome(found), set(found.proof.messages)) == (((1,), None, []), set(honest))


def test_entries_for_unknown_heads_cannot_swell_a_result():
    table, honest = sealed("3 dealt", {0: (1,), 2: (1,)})
    padding = [table.entry(1, bytes(9000), step, bytes(32)) for step in range(100, 130)]
    assert result(table, [*padding, *honest]) == result(table, honest)


def test_rivals_for_unknown_heads_stay_in_the_proof_as_evidence():
    table, honest = sealed("2 dealt", {})
    rivals = [table.entry(1, body, 100, bytes(32)) for body in (b"one", b"other")]
    found = result(table, [*honest, *rivals])
    assert (outcome(found), set(found.proof.messages)) == ((None, None, [1]), {*honest, *rivals})
    assert result(table, found.proof.messages) == found


def test_a_peer_that_followed_a_cheats_other_fork_has_the_auditors_result():
    """Seat 1 resigns, and seat 0 seals that. This referee was sent another move first."""
    table = dealt()
    before, view = table.transcript().messages, table.mover.view()
    forked = replayed(table, before)
    seat_at(table, forked, 1).play(view.legal[0])
    table.mover.play("resign")
    table.seats[0].act_automatically()
    for signed in table.transcript().messages[len(before) :]:
        forked.receive(signed)
    record = [*dict.fromkeys([*forked.record, *table.referee.record])]

    assert (standing_of(forked).losers, standing_of(forked).culprits) == (None, [1])
    assert outcome(result_of(table.charter, record, standing_of(forked))) == ((1,), None, [1])


def left_early(seats, seed, **options):
    table = Table(seats=seats, options=QUICK | options, seed=seed)
    table.run(lambda table: table.referee.game.out).run_to("move")
    leaver = min(table.referee.game.out)
    assert table.seats[leaver].leave()
    return table.run(), leaver


def test_a_winner_that_left_early_does_not_keep_the_seals_from_settling():
    table, leaver = left_early(3, 2)
    found = result(table, table.transcript().messages)
    assert (is_settled(found), found.played.losers) == (True, table.referee.result)
    assert (len(found.proof.messages), leaver in found.played.signers) == (3, True)


def test_the_others_cannot_seal_a_leaver_into_losing():
    table, messages = sealed("3 out", {0: LEAVES})
    lies = [seal(table, seat, (0,)) for seat in (1, 2)]
    assert result(table, [messages[-1], *lies]) is None
    assert outcome(result(table, [*messages, *lies])) == (None, None, [1, 2])


def test_a_leaver_loses_with_its_team_by_the_log():
    table, leaver = left_early(4, 9, teams="yes")
    assert leaver in table.referee.result
    found = result(table, table.transcript().messages)
    assert (is_settled(found), found.played.losers) == (False, table.referee.result)


def test_a_result_opens_no_hand():
    table = dealt()
    table.send(table.early_seal(0, concedes=True))
    table.mover.seal_early(absent=(0,))
    record = table.run().referee.record
    openings = {signed for content, signed in record if isinstance(content, Opening)}
    found = result_of(table.charter, record, standing_of(table.referee))
    assert (len(openings), is_settled(found), found.played.losers) == (2, False, (0,))
    assert set(found.proof.messages) == set(table.transcript().messages) - openings
    assert result(table, found.proof.messages) == found


def test_a_result_counts_only_for_those_who_signed_something():
    table = Table(seats=3)
    assert result(table, [table.entry(1, b"no key")]).played.signers == [1]


@pytest.mark.parametrize("said", [(CONCEDES, STOPS), (END, END)])
def test_a_match_of_a_game_that_is_not_installed_is_refused(said):
    with as_if_installed(Muddle):
        table = Table("muddle").run_to("move")
        table.mover.play("resign")
        seals = [sealing(table, *each) for each in enumerate(said)]
        assert result(table, seals).played.losers == (0,)
    with pytest.raises(BadInput, match="muddle"):
        result(table, seals)


@pytest.mark.parametrize("name", ["a forfeit", "called off", "all claim to be out", "nor anybody"])
def test_the_digest_is_as_specified(name):
    place, seals, expected = AUDITED[name]
    found = result(*sealed(place, seals))
    assert digest_of(found.played) == hashlib.sha256(msgpack.packb(expected)).digest()


def test_the_digest_does_not_depend_on_how_a_result_is_shown():
    short, long = (result(*sealed("2 ended", seals)) for seals in ({0: END, 1: END}, {}))
    assert (is_settled(short), is_settled(long)) == (True, False)
    assert digest_of(short.played) == digest_of(long.played)


def any_ending(rng):
    """Honest seats' seals, at a place where they may be, with now and then one that is lost."""
    name = rng.choice(
        ["2 keyed", "2 shuffled", "3 dealt", "4 teams dealt", "3 out", "2 ended", "3 ended"]
    )
    seats = int(name[0])
    devices = (0, 0, *range(2, seats)) if rng.random() < 0.3 else ()
    game = position(name, devices=devices).referee.game
    gone, seals = rng.randrange(seats), {}
    usual = rng.choice([STOPS, (gone,)] if game.losers is None else [END, END, STOPS, (gone,)])
    for seat in range(seats):
        what = rng.choice([usual] * 5 + [CONCEDES, CONCEDES, STOPS, None])
        if what == CONCEDES and seat in game.out:
            what = LEAVES
        if what not in (None, (seat,)):
            seals[seat] = what
    return sealed(name, seals, devices=devices)


@pytest.mark.long
def test_a_result_counts_just_as_standings_count_the_whole_transcript():
    rng, seen = random.Random(0), Counter()
    for _ in range(90):
        table, messages = any_ending(rng)
        whole = audit_copies([Transcript.of(table.charter, messages)]).played
        found = result(table, rng.sample(messages, len(messages)))
        if found is None:
            assert not whole.has_an_outcome
            continue
        received = result(table, found.proof.messages)
        assert received.played == found.played == replace(whole, started=None, order=())
        assert Score([received.played]).tallies == Score([whole]).tallies
        seen[is_settled(found), whole.is_scored, whole.forfeit is not None] += 1
    settled, lost, forfeited = (True, True, False), (False, True, False), (False, True, True)
    claimed, void = (False, False, True), (False, False, False)
    assert seen.keys() == {settled, lost, forfeited, claimed, void}
