"""Showing hidden cards and making claims about the rest."""

import random

import pytest
from msgspec.structs import replace

from p2pcards.cards import Card
from p2pcards.crypto.elgamal import Ciphertext, SecretKey, points_of
from p2pcards.crypto.fiat_shamir import BadProof
from p2pcards.errors import IllegalMove
from p2pcards.games.claims import Hand, Lacks, Needs, Totals, left_to_prove, not_held
from p2pcards.games.daupun.scoring import VALUES
from p2pcards.match.hands import FalseClaim, HiddenHand, card_point

KEY = SecretKey(12345)


def cards(notation):
    return [Card(word) for word in notation.split()]


def hidden(notation, just_drawn=False):
    faces = (Ciphertext.face_up(card_point(card), KEY.public) for card in cards(notation))
    held = tuple(card.masked(KEY.public, 100 + n) for n, card in enumerate(faces))
    return HiddenHand(KEY.public, held, just_drawn)


def disclose(hand, needs, seed=0):
    return hand.disclose(b"here", KEY, "", needs, random.Random(seed))


ACE, NO_KING = cards("AS"), [Lacks(cards("KS"), "")]


@pytest.mark.parametrize(
    ("needs", "change", "why"),
    [
        (Needs(ACE), {"mix": b"x"}, "no mix was due"),
        (Needs(ACE), {"places": ()}, "wrong number"),
        (Needs(ACE), {"places": (0, 1)}, "wrong number"),
        (Needs(), {"places": (0,)}, "wrong number"),
        (Needs(ACE), {"places": (3,)}, "no such hidden card"),
        (Needs(ACE), {"places": (1,)}, "does not hold"),
        (Needs(ACE), {"shown": b""}, "too short"),
        (Needs(ACE * 2), {}, "shown twice"),
        (Needs(), {"shown": b"x"}, "no card was to be shown"),
        (Needs(), {"claims": (b"",)}, "missing, or extra"),
        (Needs(ACE, NO_KING), {"claims": ()}, "missing, or extra"),
    ],
)
def test_a_disclosure_holds_what_is_needed_and_nothing_else(needs, change, why):
    hand = hidden("AS 2S 3S")
    with pytest.raises(BadProof, match=why):
        hand.after(b"here", needs, replace(disclose(hand, needs), **change))


def test_a_mix_cannot_be_skipped_or_swap_a_card():
    hand = hidden("AS 2S 3S", just_drawn=True)
    for other in (hidden("AS 2S 3S"), hidden("AS 2S KS", just_drawn=True)):
        with pytest.raises(BadProof):
            hand.after(b"here", Needs(ACE), disclose(other, Needs(ACE)))


def test_the_place_of_a_shown_card_does_not_tell_whether_it_was_just_drawn():
    for held in ("AS 2S 3S", "2S 3S AS"):
        hand = hidden(held, just_drawn=True)
        assert {disclose(hand, Needs(ACE), seed).places for seed in range(16)} == {(0,), (1,), (2,)}
    rest = hand.after(b"here", Needs(ACE), disclose(hand, Needs(ACE))).hand
    assert sorted(rest.read(KEY)) == cards("2S 3S")
    assert not rest.just_drawn
    assert not set(points_of(rest.cards)) & set(points_of(hand.cards))


def test_a_claim_alone_leaves_the_mix_still_due():
    hand, needs = hidden("AS 2S", just_drawn=True), Needs(claims=NO_KING)
    assert hand.after(b"here", needs, disclose(hand, needs)) == (hand, ())


STAY = Needs(claims=[Totals(VALUES, 25, "refused")])
PLAY_3S = Needs(cards("3S"), [Lacks({card for card in VALUES if VALUES[card] < 3}, "refused")])


@pytest.mark.parametrize(
    ("needs", "known", "secret", "outcome"),
    [
        (STAY, "KS 7S", "AS 2S 5S", "proved"),
        (STAY, "KS 7S", "AS 2S 4S", "false"),
        (STAY, "KS KH 2S 2H", "AS", "public"),
        (STAY, "AS AH 2S 2H", "KS", "refused"),
        (STAY, "KS 7S AS 2S 5S", "", "public"),
        (STAY, "KS 7S AS 2S 4S", "", "refused"),
        (PLAY_3S, "3S KS", "3H 4S", "proved"),
        (PLAY_3S, "KS", "3S 4S", "proved"),
        (PLAY_3S, "3S KS", "4S 2S", "false"),
        (PLAY_3S, "2S", "3S 4S", "refused"),
        (PLAY_3S, "KS", "3S", "public"),
        (PLAY_3S, "3S KS", "", "public"),
        (PLAY_3S, "3S 2S", "", "refused"),
    ],
)
def test_claims_span_public_and_hidden_cards(needs, known, secret, outcome):
    hand, public = hidden(secret), frozenset(cards(known))

    def attempt():
        left = left_to_prove(needs, Hand(public, len(hand.cards)), frozenset(VALUES) - public)
        disclosure = disclose(hand, left)
        hand.after(b"here", left, disclosure)
        return "proved" if disclosure.claims else "public"

    if outcome in ("proved", "public"):
        assert attempt() == outcome
    else:
        with pytest.raises(FalseClaim if outcome == "false" else IllegalMove):
            attempt()


@pytest.mark.parametrize(("shown", "missing"), [("QS", "QS"), ("2S 3S", "3S")])
def test_a_card_that_lies_elsewhere_or_is_one_too_many_is_refused_before_any_proof(shown, missing):
    hand, unseen = Hand(frozenset(cards("KS")), hidden=1), frozenset(cards("2S 3S 4S"))
    with pytest.raises(IllegalMove) as refusal:
        left_to_prove(Needs(cards(shown)), hand, unseen)
    assert str(refusal.value) == str(not_held(Card(missing)))
