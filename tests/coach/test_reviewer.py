"""A review reads a match back with one seat's own key, and judges only what that seat knew."""

import functools
import shutil

import pytest

from p2pcards import wire
from p2pcards.audit.history import past_matches
from p2pcards.audit.turns import TurnReader
from p2pcards.browser.journal import JournalledDatabase
from p2pcards.coach.hints import hint
from p2pcards.coach.reviewer import Reviewer
from p2pcards.errors import P2PCardsError
from p2pcards.games.durak import reasons
from p2pcards.games.registry import find_game
from p2pcards.match.messages import AnySeal, Logged, Opening, Signed
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from p2pcards.testing import check_game
from p2pcards.text import Text
from p2pcards.wording import review_words
from tests import plugins
from tests.audit.support import finished, under_way
from tests.releases.test_releases import RELEASES, journal_in
from tests.support import flip_last_bit
from tests.table import Table, first_sensible


def watched(table, seat, moves):
    """Play on, noting what the seat sees and does. It resigns after so many moves of its own."""
    seen = []

    def choose(view):
        if view.seat != seat:
            return first_sensible(view)
        if len(seen) == moves:
            return "resign"
        seen.append((view.to_json(), first_sensible(view)))
        return seen[-1][1]

    table.choose = choose
    table.run()
    return seen


def as_seen(reader):
    return [(view.to_json(), move) for view, move in reader.read().turns]


def without(kind, transcript):
    kept = [m for m in transcript.messages if not isinstance(wire.decode(m.payload, Logged), kind)]
    return Transcript.of(transcript.charter, kept)


def whole(reader):
    review = Reviewer(reader)
    while not review.is_done:
        review.advance()
    return review


def own_review(table, seat=0):
    return whole(TurnReader(table.transcript(), seat, table.keys[seat]))


@functools.cache
def a_short_match():
    return own_review(finished(deck=24))


@pytest.mark.parametrize(("game", "options"), [("durak", {"deck": 24}), ("daupun", {})])
def test_each_turn_is_as_the_seat_saw_it_though_no_hand_was_opened(game, options):
    table = Table(game, 2, {**options, "reveal": "never"})
    seen = watched(table, 1, moves=5)
    assert table.referee.openings == {}
    assert as_seen(TurnReader(table.transcript(), 1, table.keys[1])) == seen
    for wrong in (None, table.keys[0]):
        with pytest.raises(P2PCardsError, match="hands of East were not opened"):
            TurnReader(table.transcript(), 1, wrong).read()


@pytest.mark.long
def test_a_plug_in_gets_a_plain_review_with_the_cards_that_were_set_aside(tmp_path):
    plugins.install_example(tmp_path, "hearts")
    with plugins.found_in(tmp_path):
        table = Table("hearts", 4)
        seen = watched(table, 2, moves=1)
        review = own_review(table, 2)
        assert len(seen[0][1].cards) == 3
        assert [(view.to_json(), move) for view, move in review.reader.turns] == seen
    [(_, decision, reason)] = review.reviewed
    assert (decision.move, reason) == (seen[0][1], None)
    assert "its figures are rough" in str(review_words.notes(review)[-1])
    with pytest.raises(P2PCardsError, match="hearts"):  # It is no longer installed.
        own_review(table, 2)


def test_opened_hands_change_no_judgement():
    table = finished(deck=24)
    assert len(table.referee.openings) == 2
    unopened = whole(TurnReader(without(Opening, table.transcript()), 0, table.keys[0]))
    assert unopened.reader.referee.openings == {}
    assert len(unopened.reviewed) > 3
    for blind, seeing in zip(unopened.reviewed, a_short_match().reviewed, strict=True):
        assert (blind.decision, blind.reason) == (seeing.decision, seeing.reason)
        assert blind.view.to_json() == seeing.view.to_json()


def test_the_shares_as_shown_add_up_to_the_result():
    review = a_short_match()
    total = sum(points for _, points in review_words.parts(review.shares))
    assert 50 + total == 100 * review.result == 100 * (0 not in review.reader.findings.losers)


def test_a_resignation_is_no_move_and_no_result():
    table = Table(options={"deck": 24})
    watched(table, 0, moves=0)
    review = own_review(table)
    assert (review.reviewed, review.result, review.shares) == ([], None, None)
    assert "nothing to judge" in str(review_words.summary(review))


def test_a_match_that_could_go_on_is_refused_until_the_seat_has_sealed():
    table = under_way()
    review = Reviewer(TurnReader(table.transcript(), 0, table.keys[0]))
    for _ in range(2):
        with pytest.raises(P2PCardsError, match="unfinished"):
            while True:
                review.advance()
    assert review.reviewed == []
    table.send(table.seats[0].seal_early(absent=(1,)))
    assert TurnReader(table.transcript(), 0, table.keys[0]).read().turns
    with pytest.raises(P2PCardsError, match="unfinished"):
        TurnReader(without(AnySeal, table.transcript()), 0, table.keys[0]).read()


def test_a_damaged_match_is_refused():
    table = finished(deck=24)
    *sound, last = table.transcript().messages
    spoilt = Transcript.of(
        table.charter, [*sound, Signed(last.payload, flip_last_bit(last.signature))]
    )
    with pytest.raises(P2PCardsError, match="Get a fresh copy"):
        TurnReader(spoilt, 0, table.keys[0]).read()


def test_every_released_home_still_has_its_keys(tmp_path):
    releases = [shutil.copytree(each, tmp_path / each.name) for each in RELEASES]
    homes = [Home.peek(release / "guest") for release in releases]
    homes += [Home(JournalledDatabase(journal_in(each / "phone"))) for each in releases[1:]]
    for home in homes:
        with home:
            durak = [m for m in past_matches(home) if m.has_ended and m.charter.game == "durak"]
            unopened = without(Opening, home.transcript(durak[-1].charter))
            assert TurnReader.of_own_seat(home, unopened).read().turns


def test_a_hint_is_the_best_move_with_a_reason_or_else_the_figures():
    hints = [(view, hint(view)) for view, _, _ in a_short_match().reviewed[:4]]
    assert all(found.move in view.legal and found == hint(view) for view, found in hints)
    assert any(found.reason for _, found in hints)
    assert str(hints[0][1].figures).endswith(f" {round(100 * hints[0][1].chance)}%.")


@pytest.mark.parametrize("wrong", ["a string", Text("Keep {card}.")])
def test_a_broken_reason_is_dropped_at_a_table_and_raised_by_check_game(wrong, monkeypatch):
    view = next(view for view, _, _ in a_short_match().reviewed if hint(view).reason)
    monkeypatch.setattr(reasons, "reason", lambda *_: wrong)
    assert hint(view).reason is None
    with pytest.raises(TypeError, match="a reason must be"):
        check_game(find_game("durak"))
