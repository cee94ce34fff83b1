"""The house rules of version 2, and epaulettes. Hearts are trumps throughout."""

import pytest

from p2pcards import IllegalMove, Simulator
from p2pcards.errors import BadInput
from p2pcards.games.durak import Durak
from p2pcards.games.versions import as_chartered
from tests.games.test_durak import hand, legal, play, position

SHOWING = {"variant": "perevodnoy", "showing": "yes"}


def roles(sim):
    table = sim.view(0).table
    return table["attacker"], table["defender"]


def asked_to_throw(sim):
    asked = []
    while sim.view(0).table["bout"]:
        asked.append(sim.due)
        sim.play("pass")
    return asked


def refused(sim, move, reason):
    before = sim.view(sim.due).to_json()
    with pytest.raises(IllegalMove, match=reason):
        sim.play(move)
    assert sim.view(sim.due).to_json() == before


@pytest.mark.parametrize("defence", ["beat 7S with 8S", "take"])
@pytest.mark.parametrize(("throwers", "asked"), [("attacker", [0]), ("none", [])])
def test_only_the_attacker_throws_in_or_nobody(throwers, asked, defence):
    sim = position("7S 7D", "8S 6D", "7C KD", throwers=throwers)
    assert asked_to_throw(play(sim, f"attack 7S, {defence}")) == asked


def test_in_prostoy_a_lead_may_still_be_several_cards():
    assert "attack 7S 7D" in legal(position("7S 7D", "8S 6D", **Durak.preset("prostoy")))


def test_the_first_bout_is_neither_transferred_nor_shown_but_the_second_is():
    sim = position("7S 9H 9C AD KD", "8S 7C 7H 9S 6D", transfers="after-first", **SHOWING)
    sim.play("attack 7S")
    refused(sim, "transfer 7C", "first bout")
    refused(sim, "show 7H", "first bout")
    play(sim, "beat 7S with 8S, pass, attack 9S")
    assert {"transfer 9C", "show 9H"} <= legal(sim)


def test_a_shown_trump_stays_in_the_hand_and_needs_no_room():
    sim = play(position("7S 8D", "7H 6D", **SHOWING), "attack 7S")
    refused(sim, "transfer 7H", "too few cards")
    view = play(sim, "show 7H").view(0)
    assert (view.hands[1].known, len(view.hands[1])) == ({"7H"}, 2)
    assert (roles(sim), view.table["bout"], view.table["limit"]) == ((1, 0), [["7S", None]], 1)


@pytest.mark.parametrize(("others", "may_transfer"), [("8D 9D 10D", True), ("8D 9D", False)])
def test_no_second_show_in_a_bout_but_the_card_can_still_be_played(others, may_transfer):
    sim = position(f"7S 7C {others}", "7H 6D 6C", **SHOWING)
    play(sim, "attack 7S, show 7H, transfer 7C")
    refused(sim, "show 7H", "only once")
    assert ("transfer 7H" in legal(sim)) == may_transfer


def test_the_same_trump_can_be_shown_again_in_a_later_bout():
    sim = position("7S 7C 8S 8D 9D", "7H 6D 6C", **SHOWING)
    play(sim, "attack 7S, show 7H, beat 7S with 8S, pass, attack 7C")
    assert "show 7H" in legal(sim)


@pytest.mark.parametrize(
    ("options", "moves", "move", "reason"),
    [
        (SHOWING, "attack 7S", "show 7C", "Only a trump"),
        (SHOWING, "attack 7S", "show 9H", "rank of the attack"),
        (SHOWING, "attack 8D", "show 8H", "don't hold"),
        (SHOWING, "attack 7S 7D, beat 7S with 9H", "show 7H", "once you have beaten"),
        (SHOWING, "attack 7S 7D, take", "show 7H", "Only the defender"),
        (SHOWING, "attack 7S 7D", "show 7H", "too few cards"),
        ({"variant": "perevodnoy"}, "attack 7S", "show 7H", "At this table"),
    ],
)
def test_what_is_no_show(options, moves, move, reason):
    refused(play(position("7S 7D 8D", "7H 7C 9H", **options), moves), move, reason)


def test_a_swap_leaves_the_seat_due_and_the_lowest_trump_to_be_drawn_last():
    sim = play(position("6H 8S", "9S 6C", stock="AH", swap="yes"), "swap 6H")
    view = sim.view(1)
    assert (sim.due, view.hands[0].known, hand(sim, 0)) == (0, {"AH"}, {"AH", "8S"})
    assert (view.table["trump_card"], view.table["stock"]) == ("6H", 1)
    assert hand(play(sim, "attack 8S, beat 8S with 9S, pass"), 0) == {"AH", "6H"}


def test_a_swap_clears_no_pass_and_a_defender_may_beat_with_what_it_brings():
    sim = position("7S AD", "8S 6D", "6H KD", stock="AH", swap="yes")
    assert asked_to_throw(play(sim, "attack 7S, beat 7S with 8S, pass, swap 6H")) == [2]
    sim = position("KH AD", "6H 6D", stock="AH", swap="yes")
    assert "beat KH with AH" in legal(play(sim, "attack KH, swap 6H"))


@pytest.mark.parametrize(
    ("options", "move", "reason"),
    [
        ({"stock": "AH"}, "swap 6H", "At this table"),
        ({"swap": "yes"}, "swap 6H", "no longer in the stock"),
        ({"swap": "yes", "stock": "AH"}, "swap 7H", "lowest trump"),
        ({"swap": "yes", "stock": "AH"}, "swap 6S", "lowest trump"),
        ({"swap": "yes", "stock": "AH", "deck": 52}, "swap 6H", "lowest trump"),
        ({"swap": "yes", "stock": "AH", "deck": 52}, "swap 2H", "don't hold"),
    ],
)
def test_what_is_no_swap(options, move, reason):
    refused(position("6H 7H 6S", "9S 6C", **options), move, reason)


def test_a_partner_plays_the_place_of_a_seat_that_is_out():
    sim = position("7S AD", "6D 8D", "", "KD", out=[2], teams="yes")
    play(sim, "attack 7S, take, pass")
    assert (sim.due, roles(sim)) == (0, (0, 3))


def test_after_a_defence_with_the_last_card_the_partner_leads_for_that_place():
    sim = play(position("7S AD", "8S", "QD", "KD", teams="yes"), "attack 7S, beat 7S with 8S")
    assert (sim.due, roles(sim)) == (3, (3, 2))


def test_a_transfer_moves_both_places_on():
    sim = position("7S 7D AD KC", "7C 8D 9D", "", "KD QD JD", out=[2], teams="yes", **SHOWING)
    assert roles(play(sim, "attack 7S, transfer 7C")) == (1, 0)
    assert roles(play(sim, "transfer 7D")) == (0, 3)


@pytest.mark.parametrize(
    ("throwers", "out", "asked"),
    [("all", [], [0, 2, 4]), ("neighbours", [], [0, 2]), ("neighbours", [2], [0, 4])],
)
def test_only_opponents_throw_in(throwers, out, asked):
    hands = "7S AD", "8S 6D", "" if out else "KD", "7C", "QD", "7D"
    sim = position(*hands, out=out, teams="yes", throwers=throwers)
    assert asked_to_throw(play(sim, "attack 7S, beat 7S with 8S")) == asked


def test_throwers_are_counted_from_the_defenders_own_seat():
    sim = position("7S AD", "", "KD", "8S 6D", "QD", "7D", out=[1], teams="yes")
    assert asked_to_throw(play(sim, "attack 7S, beat 7S with 8S")) == [0, 4, 2]


def test_a_whole_team_loses_and_its_first_from_the_dealers_left_deals():
    sim = play(position("8S", "", "", "6C", out=[1, 2], teams="yes"), "attack 8S, take")
    assert (sim.losers, sim._game.dealer, sim._game.rematch()["dealer"]) == ([1, 3], 3, 1)


def test_a_team_wins_though_two_opponents_are_still_in():
    sim = position("8S", "9S 6C", "", "KD", out=[2], teams="yes")
    assert play(sim, "attack 8S, beat 8S with 9S").losers == [1, 3]


def test_both_teams_going_out_together_is_a_draw():
    sim = position("8S", "9S", "", "", out=[2, 3], teams="yes")
    assert play(sim, "attack 8S, beat 8S with 9S").losers == []


def test_whoever_resigns_loses_for_the_team():
    assert play(position("8S", "9S", "6C", "7C", teams="yes"), "resign").losers == [0, 2]


@pytest.mark.parametrize(
    ("hands", "moves", "epaulettes"),
    [
        (("6S 6C", "9D 8D"), "attack 6S 6C, take", ["6S", "6C"]),
        (("7S 6C", "6H 8D"), "attack 7S, beat 7S with 6H, attack 6C, take", ["6C"]),
        (("6S 7C", "7S 8D"), "attack 6S, beat 6S with 7S, attack 7C, take", []),
        (("6S", "7S 8D"), "attack 6S, beat 6S with 7S", []),
        (("6S", "7S 8D"), "attack 6S, resign", []),
    ],
)
def test_epaulettes_are_named_and_change_no_result(hands, moves, epaulettes):
    sim = play(position(*hands), moves)
    assert (sim.losers, sim.view(0).table["epaulettes"]) == ([1], epaulettes)
    assert ("epaulettes" in str(sim._game.history[-1].text)) == bool(epaulettes)


def test_epaulettes_are_of_the_decks_own_lowest_rank():
    for deck, epaulettes in ((24, ["9S"]), (36, [])):
        sim = play(position("9S", "10D", deck=deck), "attack 9S, take")
        assert sim.view(0).table["epaulettes"] == epaulettes


@pytest.mark.parametrize(
    ("seats", "options", "reason"),
    [
        (2, {"teams": "yes"}, "four or six"),
        (5, {"teams": "yes"}, "four or six"),
        (2, {"showing": "yes"}, "Podkidnoy has no transfers"),
        (2, {"transfers": "after-first"}, "Podkidnoy has no transfers"),
    ],
)
def test_options_that_do_not_go_together(seats, options, reason):
    with pytest.raises(BadInput, match=reason):
        Simulator("durak", seats, options)


def test_teams_get_four_seats_unless_told_otherwise():
    assert Simulator("durak", options=Durak.preset("two")).view(0).teams == ((0, 2), (1, 3))


def test_a_preset_is_still_found_by_the_letters_that_found_it_in_1_0():
    assert Durak.preset("p") == {"variant": "podkidnoy"}


@pytest.mark.parametrize(
    ("options", "version"),
    [
        ({"variant": "perevodnoy", "throwers": "neighbours", "swap": "no"}, 1),
        ({"throwers": "attacker"}, 2),
        ({"throwers": "none"}, 2),
        ({"teams": "yes"}, 2),
        ({"swap": "yes"}, 2),
        (SHOWING, 2),
        ({"variant": "perevodnoy", "transfers": "after-first"}, 2),
    ],
)
def test_a_table_takes_the_oldest_version_that_has_its_rules(options, version):
    named = {"variant", "deck", "throwers", "limit", "dealer", "lead", "reveal", "spectators"}
    if version == 2:
        named |= {"teams", "transfers", "showing", "swap"}
    found, chartered = as_chartered(Durak, Durak(4, options).options)
    assert (found, chartered.keys()) == (version, named)
