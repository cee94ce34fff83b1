"""For each kind of proof: what it vouches for, and the best lies that we can think of."""

import random
from collections import Counter
from itertools import combinations

import pytest

from p2pcards.crypto import giving, keyed, sigma, totals
from p2pcards.crypto.elgamal import Ciphertext, points_of
from p2pcards.crypto.fiat_shamir import BadProof, Prover, Verifier
from p2pcards.crypto.group import IDENTITY, ORDER, G, secret_times
from p2pcards.crypto.lacks import _relation
from p2pcards.crypto.shuffle import ShufflePrecomputation, prove_shuffle, shuffle
from tests.crypto.proofs import CONTEXT, FACES, KEY, KINDS, STRANGER, WEIGHTS, hand, honest, spliced


def holds(name, proof, *statement):
    try:
        KINDS[name].verify(proof, statement and (KEY.public, *statement))
    except BadProof:
        return False
    return True


def provable(name, *statement):
    return holds(name, KINDS[name].prove(*statement), *statement)


def prover(name):
    return Prover(name, CONTEXT, random.Random(0))


def test_verifiers_return_what_was_proved():
    def proved(name):
        return KINDS[name].verify(honest(name)[1])

    assert proved("key") == KEY.public
    assert proved("coin") == secret_times(KEY.scalar, FACES[0])
    assert proved("shares") == [KEY.share(card) for card in hand(1, 2)]
    assert set(map(KEY.decrypt, proved("shuffle"))) == set(FACES[:3])


@pytest.mark.parametrize("name", ["coin", "shares", "shown", "lacks"])
def test_another_key_proves_nothing(name):
    impostor = type(KEY)(STRANGER.scalar)
    impostor.public = KEY.public
    assert not holds(name, KINDS[name].prove(key=impostor))


@pytest.mark.parametrize(
    ("label", "key", "scalar", "accepted"),
    [
        ("key", KEY.public, KEY.scalar, True),
        ("key", KEY.public - STRANGER.public, KEY.scalar, False),
        ("key", IDENTITY, 0, False),
        ("coin", KEY.public, KEY.scalar, False),
    ],
)
def test_a_key_must_be_held_and_proved_as_a_key(label, key, scalar, accepted):
    liar = prover(label)
    liar.send(key)
    sigma.prove(liar, [sigma.Equation(key, {0: G})], [scalar])
    assert holds("key", liar.finish()) == accepted


def test_a_linear_proof_cannot_be_moved_to_a_shifted_statement():
    """Adding the challenge to the answer keeps the commitment right for the key plus G."""
    owner = prover("linear")
    sigma.prove(owner, [sigma.Equation(KEY.public, {0: G})], [KEY.scalar])
    e, s = owner.finish()[:32], owner.finish()[32:]
    moved = e + ((int.from_bytes(s) + int.from_bytes(e)) % ORDER).to_bytes(32)
    with pytest.raises(BadProof, match="does not hold"):
        sigma.verify(Verifier("linear", CONTEXT, moved), [sigma.Equation(KEY.public + G, {0: G})])


def test_challenges_in_a_row_differ():
    conversation = prover("shuffle")
    assert conversation.challenge() != conversation.challenge()


@pytest.mark.parametrize("shifts", [(0, 0), (1, 0), (0, 1), (1, -1)])
def test_shares_and_shown_cards_cannot_be_off_even_so_as_to_cancel(shifts):
    cards, errors = hand(1, 2), [secret_times(shift, G) for shift in shifts]
    liar = prover("shares")
    liar.absorb(KEY.public, *points_of(cards))
    liar.send(*(KEY.share(card) + error for card, error in zip(cards, errors, strict=True)))
    keyed._prove_batch(liar, KEY, cards)
    faces = [FACES[1] + errors[0], FACES[2] + errors[1]]
    assert holds("shares", liar.finish()) == provable("shown", cards, faces) == (shifts == (0, 0))


@pytest.mark.parametrize("absent", [[0], [1], [2], [0, 3, 4], [0, 3, 2]])
def test_lacks_holds_only_for_cards_not_held(absent):
    truth = not {1, 2} & set(absent)
    assert provable("lacks", hand(1, 2), [FACES[face] for face in absent]) == truth


@pytest.mark.parametrize("alpha", [1, -KEY.scalar, 0])
def test_a_made_up_gap_does_not_hide_a_card(alpha):
    """Each witness satisfies one of the two equations, or neither."""
    [card], liar = hand(1), prover("lacks")
    gap = secret_times(alpha, card.a) + (card.b - FACES[1])
    gap = G if gap == IDENTITY else gap
    liar.absorb(KEY.public, *card)
    liar.absorb(FACES[1])
    liar.send(gap)
    sigma.prove(liar, _relation(KEY.public, [card], FACES[1:2], [gap]), [alpha, 1])
    assert not holds("lacks", liar.finish(), [card], FACES[1:2])


@pytest.mark.parametrize(
    ("faces", "weights", "claimed", "accepted"),
    [
        pytest.param((1, 3), (1, 3), 4, True, id="the truth"),
        pytest.param((1, 4), (1, 4), 5, False, id="a face that is not the card's"),
        pytest.param((1, 3), (1, 4), 5, False, id="a weight that is not the face's"),
        pytest.param((1, 3), (1, 3), 5, False, id="a sum that is not the weights'"),
    ],
)
def test_each_link_of_a_totals_proof_is_needed(faces, weights, claimed, accepted):
    cards, liar = hand(1, 3), prover("totals")
    table, enough = totals._tabulate(liar, KEY.public, cards, WEIGHTS, claimed)
    veiled = [FACES[face] + G for face in faces]
    loads = [table[FACES[weight]] + G for weight in weights]
    liar.send(*veiled, *loads)
    sigma.prove(liar, totals._faces_match(KEY.public, cards, veiled), [KEY.scalar, 1, 1])
    for row, face, load in zip(faces, veiled, loads, strict=True):
        sigma.prove_one_of(liar, totals._rows(table, face, load), row, [1, 1])
    sigma.prove_one_of(liar, totals._sums(loads, enough), 0, [2])
    assert holds("totals", liar.finish(), cards, WEIGHTS, claimed) == accepted


def test_totals_holds_from_the_bound_up_and_its_size_tells_nothing():
    sizes = set()
    for held in combinations(range(5), 2):
        proof = KINDS["totals"].prove(hand(*held), WEIGHTS, 4)
        assert holds("totals", proof, hand(*held), WEIGHTS, 4) == (sum(held) >= 4)
        sizes.add(len(proof))
    assert len(sizes) == 1


def test_a_total_out_of_reach_has_no_proof():
    for length in range(len(honest("totals")[1]), 0, -32):
        assert not holds("totals", honest("totals")[1][:length], hand(1, 4), WEIGHTS, 8)


def test_the_size_of_a_lacks_proof_tells_nothing():
    hands = [hand(*held) for held in combinations(range(4), 2)]
    assert len({len(KINDS["lacks"].prove(cards, FACES[4:])) for cards in hands}) == 1


@pytest.mark.parametrize("size", [2, 3, 5])
@pytest.mark.parametrize(
    "lie", ["none", "first half", "second half", "cancelling", "duplicate", "other order"]
)
def test_a_shuffle_must_be_a_permutation_and_change_no_card(size, lie):
    old, masks = hand(*range(size)), range(7, 7 + size)
    order = [0, 0, *range(2, size)] if lie == "duplicate" else [*range(1, size), 0]
    new = [old[source].masked(KEY.public, mask) for source, mask in zip(order, masks, strict=True)]
    (a, b), (c, d) = new[:2]
    new[:2] = {
        "first half": [Ciphertext(a + G, b), new[1]],
        "second half": [Ciphertext(a, b + G), new[1]],
        "cancelling": [Ciphertext(a, b + G), Ciphertext(c, d - G)],
        "other order": [new[1], new[0]],
    }.get(lie, new[:2])
    proof = prove_shuffle(
        CONTEXT, old, new, ShufflePrecomputation(KEY.public, order, masks, random.Random(0))
    )
    assert holds("shuffle", proof, old) == (lie == "none")


def test_errors_in_two_shuffle_equations_cannot_be_made_to_cancel(challenges):
    kind, proof = honest("shuffle")
    kind.verify(proof)
    r_d, r_p = kind.fields(proof)[1][-4:-2]
    for weight in (1, challenges[-1]):
        forged = proof
        for at, shift in ((r_d, weight), (r_p, -1)):
            forged = spliced(forged, at, ((int.from_bytes(proof[at]) + shift) % ORDER).to_bytes(32))
        assert not holds("shuffle", forged)


def test_a_shuffle_gives_every_order_alike_and_keeps_no_point():
    rng, old, orders = random.Random(0), hand(0, 1, 2), Counter()
    for _ in range(180):
        new, _ = shuffle(CONTEXT, KEY.public, old, rng)
        assert not set(points_of(new)) & set(points_of(old))
        orders[tuple(map(KEY.decrypt, new))] += 1
    assert len(orders) == 6
    assert sum((count - 30) ** 2 / 30 for count in orders.values()) < 20.5  # χ², p = 0.001


def given(new, w):
    """Whether a giver of one card, with these unknowns, can pass this off as that card."""
    old, Y, liar = hand(1), STRANGER.public, prover("give")
    liar.absorb(KEY.public, Y, *points_of(old))
    liar.send(*new)
    sigma.prove(liar, giving._relation(KEY.public, Y, old, [new]), w)
    return holds("give", liar.finish(), Y, old)


def test_what_is_given_decrypts_to_the_same_faces_for_its_receiver_alone():
    new = KINDS["give"].verify(honest("give")[1])
    assert list(map(STRANGER.decrypt, new)) == FACES[1:3]
    assert not set(map(KEY.decrypt, new)) & set(FACES)
    assert new[0].b - new[1].b != FACES[1] - FACES[2]


def test_a_giver_can_break_none_of_the_three_equations():
    [old], x, Y = hand(1), KEY.scalar, STRANGER.public
    A, mask = secret_times(7, G), secret_times(7, Y)
    assert given(Ciphertext(A, FACES[1] + mask), [x, 7])
    assert not given(Ciphertext(A, FACES[1] - old.a + mask), [x + 1, 7])
    assert not given(Ciphertext(A + G, FACES[1] + mask), [x, 7])
    assert not given(Ciphertext(A, FACES[2] + mask), [x, 7])
