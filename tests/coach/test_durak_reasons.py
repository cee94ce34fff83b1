"""Every reason for a move of Durak is true, by the real hands and by playing the moves out."""

from itertools import permutations

import pytest

from p2pcards.games.durak.rules import beats
from p2pcards.games.moves import Move
from tests.bots.support import DURAK_TABLES
from tests.coach.pairs import assert_all_true, cases


def after(case, *moves):
    match = case.match.clone()
    for move in moves:
        match.play(move)
    return match


def hand(match, seat):
    return set(match.view(seat).hand)


def kept(case, move):
    """The cards that are still ours straight after the move."""
    laid = {"attack": move.cards, "transfer": move.cards, "beat": move.others}.get(move.verb, ())
    return set(case.view.hand) - set(laid)


def saves(case, *cards):
    return set(cards) <= kept(case, case.better) - kept(case, case.worse)


def plays(case, *cards):
    return set(cards) == set(case.view.hand) - kept(case, case.better)


def on_table(case):
    return [card for pair in case.view.table["bout"] for card in pair if card]


def unbeaten(case):
    return [attack for attack, cover in case.view.table["bout"] if not cover]


def is_trump(case, card):
    return card.suit == case.view.table["trump"]


def beat(case, card, attack):
    return beats(card, attack, case.view.table["trump"])


def has_a_defence(case, attacks, cards):
    useful = [card for card in cards if any(beat(case, card, attack) for attack in attacks)]
    ways = permutations(useful, len(attacks))
    return any(all(map(beat, [case] * len(way), way, attacks)) for way in ways)


def defends(case, seat):
    return seat == case.view.table["defender"]


def asked_to_throw(case, move):
    """Pass for everybody after the move, yielding the view of each seat that is asked."""
    match = after(case, move)
    while match.due is not None and (view := match.view(match.due)).table["bout"]:
        if view.seat == case.view.seat:
            match.play("take")
        else:
            yield view
            match.play("pass")


def could_throw(case, card):
    """Count the cards of that rank which whoever is asked might hold, for all that we know."""
    seats = {view.seat for view in asked_to_throw(case, case.worse)}
    hands = [case.view.hands[seat] for seat in seats]
    cards = {card for each in hands for card in each.known}
    cards |= set(case.view.unseen) if any(each.hidden for each in hands) else set()
    return sum(each.rank == card.rank for each in cards)


def goes_out(case, said):
    return (
        plays(case, *case.view.hand) and plays(case, *said.cards) and not case.view.table["stock"]
    )


def swaps(case, said):
    match, seat = after(case, case.better), case.view.seat
    return match.due == seat and hand(match, seat) ^ set(case.view.hand) == {said.high, said.low}


def transfers_back(case, said):
    match = after(case, case.worse)
    is_legal = Move("transfer", [said.card]) in match.legal()
    return is_legal and match.due == said.seat and said.cards == case.worse.cards


def lets_out(case, said):
    covers = hand(case.match, said.seat)
    is_all = covers == set(said.covers) and len(covers) == len(case.worse.cards)
    return is_all and has_a_defence(case, case.worse.cards, covers) and not case.view.table["stock"]


def follows_up(case, said):
    [rank] = {card.rank for card in (*said.cards, *said.others)}
    held = [card.rank for card in case.view.hand if not is_trump(case, card)]
    has_room = (
        case.view.table["limit"] > len(said.cards) and case.view.options["throwers"] != "none"
    )
    is_more = held.count(rank) > held.count(case.worse.cards[0].rank)
    return is_more and has_room and set(said.others) <= kept(case, case.better)


def leads_together(case, said):
    held = [card.rank for card in case.view.hand if not is_trump(case, card)]
    is_more = held.count(said.cards[0].rank) > held.count(case.worse.cards[0].rank)
    return is_more and plays(case, *said.cards) and len(said.cards) > 1


def must_beat_again(case, said):
    view = (match := after(case, case.better)).view(match.due)
    cards = sum(bool(card) for pair in view.table["bout"] for card in pair)
    verbs = {move.verb for move in view.legal}
    return (view.seat, cards) == (said.seat, said.n) and verbs <= {"beat", "take", "swap"}


def strands(case, said):
    rest = [card for card in unbeaten(case) if card != said.attack]
    is_the_move = case.worse == Move("beat", [said.attack], "with", [said.card])
    return is_the_move and not has_a_defence(case, rest, kept(case, case.worse))


def feeds(case, said):
    views = [view for view in asked_to_throw(case, case.worse) if view.seat == said.seat]
    can = views and all(Move("attack", [card]) in views[0].legal for card in said.cards)
    return can and said.card.rank not in {card.rank for card in on_table(case)}


def beats_instead(case, said):
    return case.better == Move("beat", [said.attack], "with", [said.card])


def takes_and_misses(case, said):
    match, seat = after(case, case.worse), case.view.seat
    while match.due is not None and match.view(seat).table["bout"]:
        match.play("pass")
    is_taken = set(said.cards) <= hand(match, seat) and list(said.cards) == on_table(case)
    return beats_instead(case, said) and is_taken and match.due != seat


def keeps_a_trump(case):
    return any(is_trump(case, card) and saves(case, card) for card in case.view.hand)


def new_defender(case, said):
    return after(case, case.better).due == said.seat != case.view.seat


def takes(case, said):
    return case.better == Move("take") and saves(case, said.card)


CHECKS = {
    "You go out": goes_out,
    "Swapping gives": swaps,
    "could transfer": transfers_back,
    "Count the cards": lambda c, s: hand(c.match, s.seat) == set(s.cards),
    "and go out": lets_out,
    "can hold nothing": lambda c, s: (
        defends(c, s.seat)
        and s.card in c.better.cards
        and not any(beat(c, card, s.card) for card in hand(c.match, s.seat))
    ),
    "and would get": lambda c, s: (
        c.view.table["taking"] and defends(c, s.seat) and is_trump(c, s.card) and saves(c, s.card)
    ),
    "will do to attack": lambda c, s: (
        keeps_a_trump(c) and plays(c, *s.cards) and not any(is_trump(c, x) for x in s.cards)
    ),
    "either beaten or left": lambda c, s: (
        is_trump(c, s.card)
        and saves(c, s.card)
        and {m.verb for m in after(c, c.worse).legal()} <= {"beat", "take", "swap"}
    ),
    "You know that": lambda c, s: (
        s.cover in hand(c.match, s.seat) and beat(c, s.cover, s.card) and defends(c, s.seat)
    ),
    "together, and be rid": lambda c, s: plays(c, *s.cards) and set(c.worse.cards) < set(s.cards),
    "go at once": leads_together,
    "you have {others}": follows_up,
    "low cards first": lambda c, s: (
        plays(c, *s.low)
        and saves(c, *s.high)
        and all(is_trump(c, high) or high.rank > low.rank for high in s.high for low in s.low)
    ),
    "would need a trump": lambda c, s: (
        s.card in c.better.cards
        and all(is_trump(c, card) for card in hand(c.match, s.seat) if beat(c, card, s.card))
    ),
    "for nothing": lambda c, s: (
        c.view.table["taking"] and defends(c, s.seat) and plays(c, *s.cards)
    ),
    "must beat again": must_beat_again,
    "your best of that suit": lambda c, s: (
        saves(c, s.card) and s.card == max(x for x in c.view.hand if x.suit == s.card.suit)
    ),
    "You can't beat all of": lambda c, s: (
        list(s.cards) == unbeaten(c) and not has_a_defence(c, s.cards, c.view.hand)
    ),
    "all the rest": strands,
    "you can beat {attack} with": lambda c, s: beats_instead(c, s) and keeps_a_trump(c),
    "beats {attack} too": lambda c, s: (
        beats_instead(c, s) and keeps_a_trump(c) and not is_trump(c, s.card)
    ),
    "to throw in once": feeds,
    "on the table already": lambda c, s: (
        plays(c, s.card) and s.card.rank in {card.rank for card in on_table(c)}
    ),
    "is enough to beat": lambda c, s: (
        plays(c, s.low) and saves(c, s.high) and beat(c, s.high, s.low) and beat(c, s.low, s.attack)
    ),
    "Nobody who may throw": lambda c, s: (
        not any(x.rank == s.card.rank for view in asked_to_throw(c, c.better) for x in view.hand)
    ),
    "is safer": lambda c, s: could_throw(c, s.card) == s.n < s.more == could_throw(c, s.other),
    "don't give up yet": lambda c, s: (
        list(s.cards) == unbeaten(c) and has_a_defence(c, s.cards, c.view.hand)
    ),
    "nothing more can be": lambda c, s: (
        beats_instead(c, s) and not any(asked_to_throw(c, c.better))
    ),
    "you miss your lead": takes_and_misses,
    "no need to take": new_defender,
    "Showing {card}": lambda c, s: s.card in hand(after(c, c.better), c.view.seat),
    "A transfer makes": lambda c, s: new_defender(c, s) and saves(c, s.card),
    "Take for the trumps": lambda c, s: (
        takes(c, s) and set(s.cards) == {card for card in on_table(c) if is_trump(c, card)}
    ),
    "your last trump": lambda c, s: (
        takes(c, s) and [card for card in c.view.hand if is_trump(c, card)] == [s.card]
    ),
    "high cards": lambda c, s: (
        takes(c, s) and all(card in on_table(c) and card[0] in "QKA" for card in s.cards)
    ),
    "for a later bout": lambda c, s: takes(c, s) and is_trump(c, s.card),
}


@pytest.mark.parametrize("games", [24, pytest.param(480, marks=pytest.mark.long)])
def test_every_reason_is_true(games):
    found = cases("durak", DURAK_TABLES, range(games), pairs=6, careless=0.3)
    assert_all_true("durak", found, CHECKS, most=5 * games)
