"""The catalogue of cheats, continued: those with piles and restocks.

Those in Muddle are also the vectors in ``protocol/vectors/piles``.
"""

from msgspec.structs import replace

from p2pcards import Move
from p2pcards.crypto import giving, keyed, sigma
from p2pcards.crypto.elgamal import Ciphertext, points_of
from p2pcards.crypto.fiat_shamir import Prover
from p2pcards.crypto.group import G, random_scalar, secret_times
from p2pcards.crypto.shuffle import ShufflePrecomputation, prove_shuffle
from p2pcards.games import Lacks, Needs, engine
from p2pcards.games.claims import NeedsAside
from p2pcards.games.registry import as_if_installed
from p2pcards.match.hands import Disclosure, HiddenHand, card_point
from tests import plugins
from tests.cheats import Cheat, NoChance, disclosing, entry, tools
from tests.muddle import Muddle

GAMES = {"hearts": plugins.example("hearts"), "muddle": Muddle}
PASSES = {"hearts": ("pass", 3), "muddle": ("hide", 2)}
"""The verb that sets cards aside, and how many."""
PILE_CHEATS = []


def cheat(*games):
    def register(act):
        for game in games:
            seats = GAMES[game].seat_counts[0]
            PILE_CHEATS.append(Cheat(act.__name__.replace("_", "-"), game, seats, act, 1, None))
        return act

    return register


def as_installed(cheat):
    return as_if_installed(GAMES[cheat.game])


def play(table, *moves):
    """In a move, {} is the first card of the hand."""
    for move in moves:
        mover = table.run_to("move").mover
        table.send(mover.play(move.format(*mover.view().hand)))
    return table


def passing(table, hand=None, too_few=0):
    """An honest pass, from this hand in place of the mover's."""
    verb, due = PASSES[table.charter.game]
    said, count = f"{verb} {due}", due - too_few
    seat = table.run_to("move").mover.number
    context, key, step = tools(table, seat)
    hand = hand or step.hand
    cards = hand.read(key)[:count]
    return seat, hand.disclose(context, key, said, NeedsAside(count=count), table.rng, cards)


def about_to_give(table):
    if table.charter.game == "muddle":
        play(table, "hide {} {}", "pile left")
    return table.run_to("give").mover.number


def given_as(context, key, Y, old, faces, rng):
    """A `give` proof, made honestly but for the faces."""
    prover = Prover("give", context, rng)
    prover.absorb(key.public, Y, *points_of(old))
    r = prover.random(len(old))
    pairs = zip(faces, r, strict=True)
    new = [Ciphertext(secret_times(r_i, G), face + secret_times(r_i, Y)) for face, r_i in pairs]
    prover.send(*points_of(new))
    sigma.prove(prover, giving._relation(key.public, Y, old, new), [key.scalar, *r])
    return prover.finish()


@cheat("hearts", "muddle")
def swapped_card_in_a_pass(table):
    """Having set cards aside, a seat gives another of its hand in place of one."""
    seat = about_to_give(table)
    context, key, step = tools(table, seat)
    cards = [table.mover.view().hand[0], *step.pile.read(key)[1:]]
    faces = list(map(card_point, cards))
    proof = given_as(context, key, step.receiver_key, step.pile.cards, faces, table.rng)
    return seat, [table.entry(seat, proof)]


@cheat("hearts", "muddle")
def pass_to_the_wrong_seat(table):
    """The right cards, under the key of a seat that is not their receiver."""
    seat = about_to_give(table)
    context, key, step = tools(table, seat)
    other = table.keys[(seat + 2) % len(table.seats)].public
    proof = giving.prove_given(context, key, other, step.pile.cards, table.rng)
    return seat, [table.entry(seat, proof)]


@cheat("hearts", "muddle")
def pass_of_a_card_not_held(table):
    """Another seat's card is slipped into the mix, and then passed."""
    mover = table.run_to("move").mover
    _, key, step = tools(table, mover.number)
    foreign = mover.view().unseen[0]
    forged = Ciphertext.face_up(card_point(foreign), key.public).masked(key.public, 5)
    hand = HiddenHand(key.public, (forged, *step.hand.cards[1:]))
    return entry(table, *passing(table, hand))


@cheat("hearts", "muddle")
def one_card_passed_twice(table):
    """Two of the places are the same."""
    seat, honest = passing(table)
    return entry(table, seat, replace(honest, places=(0, *range(len(honest.places) - 1))))


@cheat("hearts", "muddle")
def pass_of_too_few(table):
    """It sets one card fewer aside than it says."""
    return entry(table, *passing(table, too_few=1))


@cheat("hearts", "muddle")
def pass_without_a_mix(table):
    """Places in the hand as it was dealt."""
    seat, honest = passing(table)
    return entry(table, seat, replace(honest, mix=b""))


@cheat("hearts", "muddle")
def pass_face_up(table):
    """The log is given the cards' names, which need not be true."""
    seat, honest = passing(table)
    verb, count = PASSES[table.charter.game]
    said = str(Move(verb, table.mover.view().hand[:count]))
    return entry(table, seat, replace(honest, said=said))


@cheat("muddle")
def pass_of_more_than_the_hand(table):
    """Two cards set aside, from a hand of one."""
    seat = play(table, *["play {}"] * 6).run_to("move").mover.number
    return entry(table, seat, Disclosure("hide 2", b"", (0, 1), b"", ()))


@cheat("muddle")
def pass_of_nothing(table):
    """A pile of no cards."""
    return entry(table, table.run_to("move").mover.number, Disclosure("hide 0", b"", (), b"", ()))


@cheat("muddle")
def received_card_shown_unmixed(table):
    """It would let the giver follow its cards."""
    play(table, "hide {}", "play {}", "pile left").run_to("move")
    seat = table.mover.number
    context, key, step = tools(table, seat)
    hand = HiddenHand(key.public, step.hand.cards)
    card = hand.read(key)[0]
    return entry(table, seat, hand.disclose(context, key, f"play {card}", Needs([card]), table.rng))


def holding_one_of_a_suit(table, card):
    """The mover's last move is to say that it lacks this card's suit, of which it has no other."""
    view = table.run_to("move").mover.view()
    if [each for each in view.hand if each.suit == card.suit] != [card]:
        raise NoChance
    move = view.complete(f"lack {card.suit}")
    return view.seat, str(move), engine.examine(table.referee.game, move)


def with_a_rehidden_card(table):
    """Seat 0 lays a card, takes it back in sight of all, and sets another aside."""
    card = table.run_to("move").mover.view().hand[-1]
    play(table, f"play {card}", "bid low 1", "take", "bid low 1", "hide {}", "bid low 1")
    return card, *holding_one_of_a_suit(table, card)


@cheat("muddle")
def revoke_with_a_rehidden_card(table):
    """It proves that it lacks every card of the suit but that one."""
    card, seat, said, needs = with_a_rehidden_card(table)
    others = [each for each in needs.claims[0].cards if each != card]
    return entry(table, seat, disclosing(table, seat, said, Needs(claims=[Lacks(others, "")])))


@cheat("muddle")
def revoke_with_a_rehidden_card_unproved(table):
    """As if the table had seen enough to need no proof."""
    _, seat, said, _ = with_a_rehidden_card(table)
    return entry(table, seat, disclosing(table, seat, said, Needs()))


@cheat("muddle")
def revoke_with_a_restocked_card(table):
    """The same, with a card that was played, shuffled back, and drawn again."""
    card = table.run_to("move").mover.view().hand[0]
    play(table, f"play {card}", "restock", *["draw", "bid low 1"] * 2)
    seat, said, needs = holding_one_of_a_suit(table, card)
    others = [each for each in needs.claims[0].cards if each != card]
    return entry(table, seat, disclosing(table, seat, said, Needs(claims=[Lacks(others, "")])))


@cheat("muddle")
def rehidden_card_thrown_away(table):
    """A known card is left out of the mix, and so out of the game."""
    play(table, "play {}", "bid low 1", "take", "bid low 1")
    seat, honest = passing(table, too_few=1)
    return entry(table, seat, replace(honest, said="hide 1"))


@cheat("muddle")
def false_card_in_a_pile_turned_up(table):
    """A share that would make the pile another card."""
    seat = play(table, "hide {}", "pile up").run_to("expose").mover.number
    context, key, step = tools(table, seat)
    prover = Prover("shares", context, table.rng)
    prover.absorb(key.public, *points_of(step.pile.cards))
    prover.send(step.pile.cards[0].b - card_point(table.mover.view().hand[0]))
    keyed._prove_batch(prover, key, step.pile.cards)
    return seat, [table.entry(seat, prover.finish())]


@cheat("muddle")
def planted_card_in_a_restock(table):
    """A card of the cheat's own hand goes in, in place of the one from the table."""
    play(table, "play {}", "restock").run_to("restock", 0)
    context, _, step = tools(table, 0)
    planted = Ciphertext.face_up(card_point(table.mover.view().hand[0]), step.joint_key)
    order = list(range(len(step.deck)))
    masks = [random_scalar(table.rng) for _ in order]
    pairs = zip([*step.deck[:-1], planted], masks, strict=True)
    new = [card.masked(step.joint_key, mask) for card, mask in pairs]
    proof = prove_shuffle(
        context, step.deck, new, ShufflePrecomputation(step.joint_key, order, masks, table.rng)
    )
    return 0, [table.entry(0, proof)]
