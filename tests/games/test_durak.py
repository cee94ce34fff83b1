"""Hearts are trumps throughout."""

import pytest

from p2pcards import Card, IllegalMove, Simulator
from p2pcards.games.claims import Hand


def cards(notation):
    return [Card(word) for word in notation.split()]


def position(*hands, stock="", out=(), **options):
    """Seat 0 leads. The last card of `stock` is the trump that was turned up."""
    seats = len(hands)
    sim = Simulator(
        "durak", seats, {"dealer": seats - 1, "lead": "after-dealer", **options}, seed=0
    )
    game, stock = sim._game, cards(stock)
    sim._hidden = [set(cards(hand)) for hand in hands]
    sim._stock.clear()
    sim._stock.extend(stock[:-1])
    game.hands = [Hand(hidden=len(hand)) for hand in sim._hidden]
    game.unseen, game.stock = frozenset(sim._stock).union(*sim._hidden), len(sim._stock)
    game.trump, game.trump_in_stock, game.out = "H", bool(stock), set(out)
    game.trump_card = stock[-1] if stock else Card("AH")
    game._lead(0)
    return sim


def play(sim, moves):
    for move in moves.split(","):
        sim.play(move)
    return sim


def legal(sim):
    return set(map(str, sim.legal()))


def hand(sim, seat):
    return set(sim.view(seat).hand)


def deck_starting(top, size=36):
    whole = Simulator("durak", options={"deck": size})._game.deck
    return cards(top) + [card for card in whole if card not in cards(top)]


def test_after_a_take_only_as_many_are_thrown_as_the_defender_held():
    sim = play(position("7S 7C 7D AS", "6S 6C"), "attack 7S, take")
    assert legal(sim) == {"attack 7C", "attack 7D", "pass"}
    sim.play("attack 7C")
    assert hand(sim, 1) == {"6S", "6C", "7S", "7C"}


def test_the_last_card_beaten_by_the_last_card_is_a_draw():
    sim = play(position("8S", "9S", "", out=[2]), "attack 8S, beat 8S with 9S")
    assert (sim.due, sim.losers) == (None, [])


def test_a_defender_who_takes_the_last_card_is_the_durak():
    assert play(position("8S", "9S 6C"), "attack 8S, take").losers == [1]


def test_an_attacker_draws_the_last_card_of_the_stock_and_plays_on():
    sim = play(position("8S", "9S 6C", stock="6H"), "attack 8S, beat 8S with 9S")
    assert (hand(sim, 0), hand(sim, 1), sim.due, sim.losers) == ({"6H"}, {"6C"}, 1, None)


@pytest.mark.parametrize(("seats", "size"), [(6, 36), (4, 24)])
def test_a_deal_of_the_whole_deck_shows_the_dealers_last_card(seats, size):
    deck = deck_starting("", size)
    view = Simulator("durak", seats, {"deck": size}, deals=[{"dealer": 2, "deck": deck}]).view(2)
    assert (view.table["stock"], view.table["trump"]) == (0, deck[-1].suit)
    assert deck[-1] in view.hands[2].known
    assert [len(each) for each in view.hands] == [6] * seats
    assert view.due is not None


def test_when_nobody_holds_a_trump_the_dealers_left_leads():
    deck = deck_starting("6S 7S 8S 9S 10S JS QS KS AS 6C 7C 8C 9C 10C JC QC KC AC 6H")
    leaders = [Simulator("durak", 3, deals=[{"dealer": d, "deck": deck}]).due for d in range(3)]
    assert leaders == [1, 2, 0]


def test_over_many_deals_every_seat_leads_without_a_trump():
    sims = (Simulator("durak", seed=seed) for seed in range(1500))
    assert {s.due for s in sims if not any(h.known for h in s.view(0).hands)} == {0, 1}


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("attack 6C 6C", "same card twice"),
        ("attack AS", "You don't hold AS"),
        ("attack 9S", "You don't hold 9S"),
        ("attack 2S", "You don't hold 2S"),
        ("attack 6C 7S", "of one rank"),
        ("pass", "your lead"),
        ("take", "Only the defender"),
        ("attack", "attack CARDS"),
        ("pass 6C", "Write that move as: pass"),
        ("dance", "no move dance"),
        ("attack 1X", "is not a move"),
        ("", "is not a move"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(move, reason):
    sim = position("6C 7S", "9S 6D")
    before = sim.view(0).to_json()
    with pytest.raises(IllegalMove, match=reason):
        sim.play(move)
    assert sim.view(0).to_json() == before


def test_no_transfer_to_a_seat_with_too_few_cards():
    sim = play(position("7S 8D", "7C 6D", variant="perevodnoy"), "attack 7S")
    with pytest.raises(IllegalMove, match="too few cards"):
        sim.play("transfer 7C")


def test_a_transfer_moves_the_attack_on_and_sets_the_limit_anew():
    sim = position("7S 7H 8D", "7C 6D 9D AD", "9S 9C 6S", variant="perevodnoy")
    table = play(sim, "attack 7S, transfer 7C").view(0).table
    assert (table["attacker"], table["defender"], table["limit"], sim.due) == (1, 2, 3, 2)


def test_no_transfer_after_a_beat_or_in_podkidnoy():
    hands = "7S 7D 8D 9D AD", "7C 8S 6D"
    sim = play(position(*hands, variant="perevodnoy"), "attack 7S 7D, beat 7S with 8S")
    assert legal(sim) == legal(play(position(*hands), "attack 7D")) == {"take"}


def test_what_beats_what():
    sim = play(position("9S 9H", "8S 10S AC 6H 10H"), "attack 9S 9H")
    beats = {"9S with 10S", "9S with 6H", "9S with 10H", "9H with 10H"}
    assert legal(sim) == {"take", *(f"beat {each}" for each in beats)}


@pytest.mark.parametrize(("throwers", "asked"), [("all", [0, 2, 3]), ("neighbours", [0, 2])])
def test_throwers_are_asked_in_order_even_with_nothing_to_throw(throwers, asked):
    sim = position("7S AD", "8S 6D", "KD", "QD", throwers=throwers)
    play(sim, "attack 7S, beat 7S with 8S")
    for seat in asked:
        assert (sim.due, legal(sim)) == (seat, {"pass"})
        sim.play("pass")
    assert (sim.due, sim.view(0).table["bout"]) == (1, [])


def test_a_move_by_the_defender_clears_all_passes():
    sim = position("7S AD", "8S 9C 6D", "7C KD")
    assert play(sim, "attack 7S, beat 7S with 8S, pass, attack 7C, beat 7C with 9C").due == 0


@pytest.mark.parametrize(
    ("limit", "first", "later"), [(6, 6, 6), ("5-first", 5, 6), ("hand", 8, 7)]
)
def test_limits(limit, first, later):
    sim = position("6S 6C 6D 7C 7D 8C 8D 9C", "7S 9D 10C 10D JC JD QC QD", limit=limit)
    assert sim.view(0).table["limit"] == first
    assert play(sim, "attack 6S, beat 6S with 7S, pass").view(0).table["limit"] == later


def test_the_opener_draws_first_and_the_final_defender_last():
    full = "7S 6D 7D 8D 9D 10D", "8S 6C 7C 8C 9C 10C", "JD QD KD AD JC"
    sim = play(position(*full, stock="AS 6H"), "attack 7S, beat 7S with 8S, pass, pass")
    assert ("AS" in hand(sim, 0), "6H" in hand(sim, 2), len(hand(sim, 1))) == (True, True, 5)


def test_after_a_take_the_seat_after_the_defender_leads():
    assert play(position("7S AD", "6D 8D", "KD"), "attack 7S, take, pass, pass").due == 2


def test_fifty_takes_in_a_row_are_a_draw():
    sim, takes = position("6S 6C", "7S 7C", "8S 8C"), 0
    while sim.due is not None:
        move = next((m for m in sim.legal() if m.verb in ("take", "pass")), sim.legal()[0])
        takes += move.verb == "take"
        sim.play(move)
    assert (takes, sim.losers) == (50, [])


def test_the_lowest_trump_is_shown_and_leads():
    deck = deck_starting("9H 8H 7S 8S 9S 10S JS QS KS AS 6C 7C 6H")
    view = Simulator("durak", deals=[{"dealer": 0, "deck": deck}]).view(1)
    assert (view.due, view.hands[0].known, view.hands[1].known) == (0, {"8H"}, set())


@pytest.mark.parametrize(("lead", "leader"), [("after-dealer", 2), ("at-dealer", 0)])
def test_other_leads_show_no_trump(lead, leader):
    view = Simulator("durak", 4, {"dealer": 1, "lead": lead}, seed=1).view(0)
    assert (view.due, any(each.known for each in view.hands)) == (leader, False)


def test_the_durak_deals_the_rematch_and_after_a_draw_the_same_seat():
    assert play(position("8S", "6C", "", out=[2]), "attack 8S, take")._game.rematch()["dealer"] == 1
    drawn = play(position("8S", "9S", "", out=[2]), "attack 8S, beat 8S with 9S")
    assert drawn._game.rematch()["dealer"] == 2


def test_resigning_loses_and_ends_the_match():
    sim = play(position("8S", "9S", "6C"), "resign")
    assert (sim.losers, sim.legal()) == ([0], [])
    with pytest.raises(IllegalMove, match="No move is due"):
        sim.play("take")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"seats": 7}, "Choose 2 to 6"),
        ({"seats": 5, "options": {"deck": 24}}, "four seats at most"),
        ({"options": {"dealer": 2}}, "from 0 to 1"),
        ({"options": {"deck": 40}}, "Choose from: 36, 24, 52"),
        ({"options": {"colour": "red"}}, "no option 'colour'"),
        ({"deals": [{"dealer": 0, "deck": ["6S"] * 36}]}, "36 cards once"),
        ({"deals": [{"dealer": 5, "deck": deck_starting("")}]}, "dealer must be a seat"),
    ],
)
def test_a_bad_setup_is_a_clear_value_error(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        Simulator("durak", **arguments)
