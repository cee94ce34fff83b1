"""A match that ends early, wherever that is, can be replayed, measured, reported and remembered."""

import html

import pytest

from p2pcards.audit.history import past_matches
from p2pcards.audit.luck import luck, sample_match
from p2pcards.audit.replay import replay
from p2pcards.audit.verdict import judge
from p2pcards.match.outcome import Forfeit
from p2pcards.report import render_report
from p2pcards.store.home import Home
from tests.audit.support import remember
from tests.match.support import QUICK
from tests.table import Table


def durak(protocol):
    return Table(seats=3, options={"deck": 24, "lead": "after-dealer"}, seed=1, protocol=protocol)


def in_a_later_draw(protocol):
    table = durak(protocol).run_to("move").run_to("shares")
    table.advance()
    assert table.referee.current.kind == "shares"
    return table


def in_round_2(protocol, kind, seat=None):
    table = Table("daupun", protocol=protocol).run_to("move")
    table.mover.play("leave")
    return table.run_to(kind, seat)


# Each gives the table, and the number of deals whose opening hands were dealt.
MOMENTS = {
    "step 0": lambda protocol: (durak(protocol), 0),
    "half of step 0": lambda protocol: (durak(protocol).run_to("keys", 2), 0),
    "mid-shuffle": lambda protocol: (durak(protocol).run_to("shuffle", 1), 0),
    "mid-deal": lambda protocol: (durak(protocol).run_to("shares", 1), 0),
    "mid-draw": lambda protocol: (in_a_later_draw(protocol), 1),
    "a later shuffle": lambda protocol: (in_round_2(protocol, "shuffle", 1), 1),
    "a later deal": lambda protocol: (in_round_2(protocol, "shares", 1), 1),
    "a later round": lambda protocol: (in_round_2(protocol, "move"), 2),
}
BEFORE_THE_DEAL = "step 0", "half of step 0", "mid-shuffle"


def where_it_counts(moments):
    return [(m, p) for m in moments for p in (2, 3) if p == 2 or m not in BEFORE_THE_DEAL]


def assert_the_moves_are_replayed(replayed, found):
    told = [(e.seat, str(e.move)) for frame in replayed.frames for e in frame.events if e.move]
    assert tuple(told) == found.moves


@pytest.mark.parametrize(("moment", "protocol"), where_it_counts(MOMENTS))
def test_a_conceded_match(moment, protocol):
    table, deals = MOMENTS[moment](protocol)
    table.seats[1].seal_early(concedes=True)
    transcript = table.run().transcript()
    found, replayed = judge(transcript), replay(transcript)

    assert (found.verdict, found.losers, found.conceded) == ("fair", (1,), (1,))
    assert_the_moves_are_replayed(replayed, found)
    assert len(replayed.deals) == deals
    assert bool(replayed.unopened) == ("step 0" in moment)
    if deals:
        held = [sorted(cards) for cards, _ in replayed.frames[-1].hands]
        assert held == [sorted(seat.view().hand) for seat in table.seats]
        # Cards whose shares were not all given reached nobody, and stay face down.
        backs = [sum(unknown for _, unknown in frame.hands) for frame in replayed.frames]
        assert not any(backs[:-2])  # The resignation has a frame of its own.
        assert [str(event.text) for event in replayed.frames[-1].events] == ["seat 1 resigns."]
        assert bool(backs[-1]) == (moment in ("mid-draw", "a later deal"))
    opening = {len(m.samples) for m in luck(replayed.deals, 1) if m.scope == "opening"}
    assert opening == ({deals} if deals else set())
    assert bool(sample_match((transcript, 1))) == bool(deals)

    page = html.unescape(render_report(transcript, None, "en"))
    assert "East resigned." in page
    assert ('class="chart"' in page) == bool(deals)
    assert ("2026-01-01 12:00 UTC" in page) == ("step 0" not in moment)


@pytest.mark.parametrize(
    ("moment", "protocol"), where_it_counts(["step 0", "mid-shuffle", "mid-draw", "a later round"])
)
def test_a_forfeited_match_shows_no_hand(moment, protocol):
    table, deals = MOMENTS[moment](protocol)
    for seat in table.seats:
        seat.seal_early(absent=() if seat.number == 1 else (1,))
    transcript = table.run().transcript()
    found, replayed = judge(transcript), replay(transcript)

    assert (found.verdict, found.forfeit.seats, found.deals) == ("unfinished", (1,), None)
    assert_the_moves_are_replayed(replayed, found)
    assert (len(replayed.deals), len(replayed.unopened)) == (deals, len(table.seats))
    assert (luck(replayed.deals, 0), sample_match((transcript, 0))) == ([], {})

    page = html.unescape(render_report(transcript, None, "en"))
    assert all(words in page for words in ("that East dropped out", "It is disputed", "no proof"))
    assert ("one side's word" in page) == (len(table.seats) == 2)


@pytest.mark.parametrize("moment", [*BEFORE_THE_DEAL, "mid-draw", "a later shuffle"])
def test_a_void_match_shows_no_hand(moment):
    table, deals = MOMENTS[moment](3)
    for seat in table.seats:
        seat.seal_early(concedes=not deals and seat.number == 1)
    transcript = table.run().transcript()
    found, replayed = judge(transcript), replay(transcript)

    assert (found.verdict, found.void, found.losers, found.deals) == (
        "unfinished",
        True,
        None,
        None,
    )
    assert_the_moves_are_replayed(replayed, found)
    assert (len(replayed.deals), len(replayed.unopened)) == (deals, len(table.seats))
    assert sample_match((transcript, 0)) == {}
    assert "counts for nobody" in render_report(transcript, None, "en")


def test_history_finds_a_forfeit_again_when_the_stored_one_is_damaged():
    table, claim = Table(options=QUICK).run_to("shares"), Forfeit((1,), (0,), False, False)
    table.seats[0].seal_early(absent=(1,))
    with Home.temporary() as home:
        remember(home, table)
        home.set_result(table.charter.id, "unfinished", None, claim)
        assert [past.forfeit for past in past_matches(home)] == [claim]

        home.set_result(table.charter.id, "unfinished", None, claim._replace(by=(7,)))
        assert [stored.verdict for stored in home.matches()] == ["damaged"]
        assert [(past.verdict, past.forfeit) for past in past_matches(home)] == [
            ("unfinished", claim)
        ]
