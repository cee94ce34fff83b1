"""Piles and restocks at the encrypted dealer: who learns what, and what an audit gives back."""

import json
import random
import runpy

import pytest

from p2pcards import Simulator, wire
from p2pcards.audit.luck import luck
from p2pcards.audit.replay import replay
from p2pcards.crypto.elgamal import SecretKey, points_of
from p2pcards.games import Needs
from p2pcards.games.registry import as_if_installed
from p2pcards.games.view import View
from p2pcards.match.chain import Chain
from p2pcards.match.hands import Disclosure, card_point
from p2pcards.match.messages import Entry
from p2pcards.match.seat import Seat
from p2pcards.report.scene import scene
from p2pcards.testing import _any_move
from p2pcards.translator import Translator
from tests.cheats_with_piles import GAMES, play
from tests.match.support import audit
from tests.match.test_secrecy import FACES
from tests.muddle import Muddle
from tests.support import ROOT
from tests.table import NAMES, Table


@pytest.fixture
def muddle():
    with as_if_installed(Muddle):
        yield lambda seats=3, seed=0, **options: Table("muddle", seats, options, seed)


def passed(muddle, choice, dice=0, **options):
    """Seat 0 passes two of its four cards to seat 1."""
    table = muddle(**options).run_to("move")
    giver = Seat(table.referee, 0, table.identities[0], table.keys[0], random.Random(dice))
    cards = giver.view().hand[choice : choice + 2]
    table.send(giver.play(f"hide {' '.join(cards)}"))
    return play(table, "pile left").run_to("move"), cards


def last_disclosure(table, said):
    bodies = [c.body for c, _ in table.referee.record if isinstance(c, Entry) and c.kind == "move"]
    found = (wire.decode(body, Disclosure) for body in reversed(bodies))
    return next(each for each in found if each.said.startswith(said))


def test_only_giver_and_receiver_learn_a_pass(muddle):
    table, cards = passed(muddle, 0)
    giver, receiver, third = (seat.view() for seat in table.seats)
    assert giver.piles[0].cards == receiver.piles[0].cards == cards
    assert set(cards) <= set(receiver.hand) - set(giver.hand)
    assert third.piles[0].cards is None


def test_a_third_seat_sees_the_same_whatever_is_passed(muddle):
    def seen(choice):
        table, _ = passed(muddle, choice)
        game, entries = table.referee.game, [content for content, _ in table.referee.record]
        views = table.seats[2].view().to_json(), View(game, None).to_json()
        told = [str(event.text) for event in game.history]
        return views, told, [(each.kind, len(each.body)) for each in entries]

    assert seen(0) == seen(1) == seen(2)


def test_the_places_of_a_pass_say_nothing_of_its_cards(muddle):
    for choice in (0, 2):
        tables = (passed(muddle, choice, dice)[0] for dice in range(24))
        assert len({last_disclosure(table, "hide").places for table in tables}) == 6


def test_no_key_but_the_givers_and_the_receivers_opens_a_pass():
    with as_if_installed(GAMES["hearts"]):
        table = Table("hearts", 4).run_to("seek")
    dealer, data = table.referee.dealer, table.transcript().encode()
    pile = table.referee.game._deal_piles[0]
    lying, given = (dealer.piles_seen_by(seat)[0] for seat in (pile.owner, pile.receiver))
    one, other = (table.keys[(pile.receiver + on) % 4].scalar for on in (1, 2))
    for pooled in (0, one, other, one + other):
        assert not FACES & set(map(SecretKey(pooled).decrypt, [*lying.cards, *given.cards]))
    owner, receiver = table.keys[pile.owner], table.keys[pile.receiver]
    giveaways = [*map(card_point, lying.read(owner)), *map(owner.share, lying.cards)]
    giveaways += map(receiver.share, given.cards)
    assert not [point for point in giveaways if point.encode()[1:] in data]


def test_the_giver_cannot_follow_its_cards(muddle):
    table, cards = passed(muddle, 0)
    hand, key = table.referee.dealer.hands[1], table.keys[1]
    places = set()
    for seed in range(40):
        shown = hand.disclose(b"", key, "", Needs(cards[:1]), random.Random(seed))
        places.add(shown.places)
    assert len(places) == len(hand.cards) == 6
    rest = hand.after(b"", Needs(cards[:1]), shown).hand
    assert not set(points_of(rest.cards)) & set(points_of(hand.cards))


def test_a_receiver_sees_a_pile_only_once_it_is_given(muddle):
    table = play(muddle(), "hide {}", "pile left")
    assert table.seats[1].view().piles[0].cards is None
    world = Simulator.from_view(table.seats[1].view(), 0)
    assert len(world.view(1).hand) == 5
    assert table.run_to("move").seats[1].view().piles[0].cards


def test_a_world_is_guessed_while_a_restock_is_under_way(muddle):
    table = play(muddle(), "play {}", "restock")
    assert len(Simulator.from_view(table.seats[1].view(), 0)._stock) == 9


def test_a_stock_of_one_card_is_not_shuffled(muddle):
    table = play(muddle(), *["draw"] * 8)
    card = table.run_to("move").mover.view().hand[0]
    assert play(table, f"play {card}", "restock").referee.current.kind == "move"
    assert card in play(table, "draw").run_to("move").seats[1].view().hand
    table = play(table, "play {}", "play {}", "restock")
    assert table.referee.current.kind == "restock"


def test_a_replay_shows_a_pile_only_under_an_opened_key(muddle):
    tr = Translator(names=NAMES)
    for reveal in ("never", "after"):
        table = muddle(reveal=reveal).run_to("move")
        card = table.mover.view().hand[0]
        play(table, f"hide {card}", "resign").run()
        replayed, found = replay(table.transcript()), audit(table)
        shown = scene("muddle", replayed.frames[1], tr)
        assert found.moves[0] == (0, "hide 1")
        if reveal == "never":
            assert shown.facts == ["Face down, from North: 1 card"]
            assert card not in repr(replayed.frames) + json.dumps(found.to_json())
        else:
            assert shown.piles == [("Face down, from North", [[card]])]


def muddled(table):
    table.choose = lambda view: _any_move(view, table.rng)
    return table.run()


def test_an_opened_audit_plays_the_match_again(muddle, tmp_path):
    table = muddled(muddle(seed=1))
    found = json.loads(json.dumps(audit(table).to_json()))
    assert found["verdict"] == "fair" and found["deals"][0].keys() >= {"piles", "restocks"}
    sim = Simulator(Muddle, 3, deals=found["deals"])
    for made in found["moves"]:
        sim.play(made["move"])
    assert [sim.view(n).to_json() for n in range(3)] == [s.view().to_json() for s in table.seats]

    table.transcript().write(tmp_path / "match.p2pcards")
    _, lines = runpy.run_path(ROOT / "examples" / "second_verifier.py")["report"](
        str(tmp_path / "match.p2pcards")
    )
    assert {"give", "expose", "restock"} <= {
        getattr(content, "kind", "") for content, _ in table.referee.record
    }
    assert "bad entry" not in " ".join(lines)


def test_luck_counts_no_draw_after_a_restock(muddle):
    table = play(muddle(), "draw", "play {}", "restock", "draw", "resign").run()
    assert [each.cards for each in luck(replay(table.transcript()).deals, 0)] == [4, 5]


def test_a_fork_after_a_pass_is_judged_on_both_branches(muddle):
    table = play(muddle(), "hide {}", "pile left", "hide {}")
    chain = table.run_to("move").referee._chain
    twin = Chain.copy(chain)
    assert twin.dealer.piles_seen_by(1) == chain.dealer.piles_seen_by(1) != {}
    play(table, "hide {}")
    assert (len(twin.dealer.deals[0].piles), len(chain.dealer.deals[0].piles)) == (2, 3)


def test_a_seat_that_goes_out_stays_for_the_steps_that_need_it():
    class Parting(Muddle):
        def apply(self, move):
            super().apply(move)
            if move.verb == "restock":
                self.out.add(1)
            if move.verb == "hide" and len(self.piles()) == 2:
                for pile in self.piles():
                    self.give_pile(pile, 2)
                self.out.add(1)

    with as_if_installed(Parting):
        for moves in (["hide {}", "hide {}"], ["play {}", "restock"]):
            table = play(Table("muddle", 3), *moves)
            assert table.seats[1].leave() is None
            assert table.run_to("move").seats[1].leave()
