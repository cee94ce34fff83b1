"""A catalogue of cheats. Each takes a fresh table and signs what the product never would.

Each returns the cheat's seat and the messages that it sends.
"""

from collections import namedtuple

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.crypto import keyed, sigma
from p2pcards.crypto.elgamal import SecretKey, points_of
from p2pcards.crypto.fiat_shamir import Prover
from p2pcards.crypto.group import G, random_scalar, secret_times, total
from p2pcards.crypto.keyed import prove_shown
from p2pcards.crypto.shuffle import ShufflePrecomputation, prove_shuffle
from p2pcards.games import engine
from p2pcards.games.claims import Lacks, Needs, Totals
from p2pcards.games.daupun.scoring import VALUES
from p2pcards.games.moves import Move
from p2pcards.match.charter import PROTOCOL
from p2pcards.match.hands import Disclosure, card_point
from p2pcards.match.messages import Seal, sign
from p2pcards.match.steps import Turn
from tests.table import NOON, Table

Cheat = namedtuple("Cheat", "name game seats act since options until", defaults=[PROTOCOL])
CHEATS = []


class NoChance(Exception):
    """This deal gives no opening for the cheat."""


def cheat(game="durak", seats=3, since=1, options=None, until=PROTOCOL):
    """`since` and `until` are the first and last versions of the protocol in which to try it."""

    def register(act):
        name = act.__name__.replace("_", "-")
        CHEATS.append(Cheat(name, game, seats, act, since, options, until))
        return act

    return register


def stage(cheat, apart=False, protocol=None):
    """The first seeded table at which the cheat can be tried, its seat, and its messages."""
    protocol = protocol or cheat.until
    for seed in range(100):
        table = Table(cheat.game, cheat.seats, cheat.options, seed, apart, protocol=protocol)
        try:
            return table, *cheat.act(table)
        except NoChance:
            continue
    raise AssertionError(f"no deal suits {cheat.name}")


def tools(table, seat):
    referee = table.seats[seat].referee
    return referee.context(seat), table.keys[seat], referee.current


def disclosing(table, seat, said, needs):
    """A move whose proofs are honestly made, for whatever `needs` says."""
    context, key, _ = tools(table, seat)
    hand = table.referee.dealer.hands[seat]
    return hand.disclose(context, key, said, needs, table.rng)


def entry(table, seat, disclosure):
    return seat, [table.entry(seat, wire.encode(disclosure))]


def move_entry(table, move):
    seat = table.mover.number
    context, key, step = tools(table, seat)
    return table.entry(seat, step.play(context, key, move, table.rng))


def run_to_move(table, wanted):
    table.run(lambda t: isinstance(t.referee.current, Turn) and wanted(t.mover.view()))
    if table.referee.current is None:
        raise NoChance
    return table.mover.number, table.mover.view()


def shuffled_wrongly(table, seat, tamper):
    context, _, step = tools(table.run_to("shuffle", seat), seat)
    order = list(range(len(step.deck)))
    masks = [random_scalar(table.rng) for _ in order]
    new = [card.masked(step.joint_key, mask) for card, mask in zip(step.deck, masks, strict=True)]
    tamper(new, order, masks, step)
    proof = prove_shuffle(
        context, step.deck, new, ShufflePrecomputation(step.joint_key, order, masks, table.rng)
    )
    return seat, [table.entry(seat, proof)]


@cheat()
def cancelling_key(table):
    """The last seat announces a key that makes the joint key one that it knows."""
    context, key, step = tools(table.run_to("keys", 2), 2)
    rogue = key.public - total(other.public for other in table.keys[:2])
    prover = Prover("key", context, table.rng)
    prover.send(rogue)
    sigma.prove(prover, [sigma.Equation(rogue, {0: G})], [key.scalar])
    return 2, [table.entry(2, step.completed(prover.finish(), NOON))]


@cheat()
def chosen_coin(table):
    """A part of the coin made with some other key."""
    context, _, step = tools(table.run_to("coin", 2), 2)
    return 2, [table.entry(2, keyed.prove_coin(context, SecretKey(7), step.base, table.rng))]


@cheat()
def duplicated_card(table):
    """A shuffle in which one card stands twice."""

    def duplicate(new, order, masks, step):
        new[1], order[1] = step.deck[0].masked(step.joint_key, masks[1]), 0

    return shuffled_wrongly(table, 1, duplicate)


@cheat()
def planted_card(table):
    """A shuffle with a fresh ace of spades in place of a card."""

    def plant(new, order, masks, step):
        new[0] = type(new[0]).face_up(card_point("AS"), step.joint_key).masked(step.joint_key, 5)

    return shuffled_wrongly(table, 2, plant)


def shifted_shares(table, shifts):
    context, key, step = tools(table.run_to("shares", 1), 1)
    cards = step.owed_by(1)
    shares = [key.share(card) for card in cards]
    for place, shift in enumerate(shifts):
        shares[place] += secret_times(shift, G)
    prover = Prover("shares", context, table.rng)
    prover.absorb(key.public, *points_of(cards))
    prover.send(*shares)
    keyed._prove_batch(prover, key, cards)
    return 1, [table.entry(1, prover.finish())]


@cheat()
def wrong_share(table):
    """One decryption share is off."""
    return shifted_shares(table, [1])


@cheat()
def shares_shifted_to_cancel(table):
    """Two shares are off by opposite amounts, so that their plain sum is right."""
    return shifted_shares(table, [1, -1])


@cheat()
def hidden_lowest_trump(table):
    """The holder of the lowest trump claims to lack it."""

    def holder(table):
        step = table.referee.current
        return step.kind == "move" or (step.kind == "seek" and step.card in table.mover.view().hand)

    step = table.run(holder).referee.current
    if step.kind != "seek":
        raise NoChance
    seat = table.mover.number
    return entry(table, seat, disclosing(table, seat, "lack", step.answers["lack"]))


@cheat()
def card_not_held(table):
    """A hidden card is played as another."""
    seat, view = run_to_move(table, lambda view: not view.table["bout"])
    context, key, step = tools(table, seat)
    if step.hand.just_drawn:
        raise NoChance
    wished = view.unseen[0]
    proof = prove_shown(context, key, step.hand.cards[:1], [card_point(wished)], table.rng)
    return entry(table, seat, Disclosure(f"attack {wished}", b"", (0,), proof, ()))


@cheat()
def illegal_move(table):
    """An attack is covered with a card that doesn't beat it."""
    seat, view = run_to_move(table, lambda view: Move("take") in view.legal)
    attack = view.table["bout"][0][0]
    useless = [
        card for card in view.hand if Move("beat", [attack], "with", [card]) not in view.legal
    ]
    if not useless or useless[0] in view.hands[seat].known:
        raise NoChance
    said = f"beat {attack} with {useless[0]}"
    return entry(table, seat, disclosing(table, seat, said, Needs(useless[:1])))


@cheat()
def skipped_mix(table):
    """A card is shown straight after a draw, without the hand mix."""
    seat, view = run_to_move(table, lambda view: Move("take") in view.legal and view.legal[1:])
    context, key, step = tools(table, seat)
    move = view.legal[0]
    lazy = type(step.hand)(step.hand.key, step.hand.cards, just_drawn=False)
    if not step.hand.just_drawn:
        raise NoChance
    return entry(table, seat, lazy.disclose(context, key, str(move), Needs(move.others), table.rng))


@cheat()
def move_out_of_turn(table):
    """A seat passes while another is due."""
    seat = (table.run_to("move").mover.number + 1) % 3
    return entry(table, seat, Disclosure("pass", b"", (), b"", ()))


@cheat()
def entry_of_the_wrong_kind(table):
    """A sound key proof, labelled as a shuffle."""
    context, key, step = tools(table, 0)
    body = step.completed(keyed.prove_key(context, key, table.rng), NOON)
    return 0, [table.entry(0, body, kind="shuffle")]


@cheat()
def signed_nonsense(table):
    """A body that is not a disclosure."""
    seat = table.run_to("move").mover.number
    return seat, [table.entry(seat, b"\xc1")]


@cheat()
def replay_from_another_match(table):
    """A key and proof from another match, signed anew for this one."""
    other = Table(seats=3, seed=999, protocol=table.charter.protocol).run_to("coin")
    return 0, [table.entry(0, other.referee.record[0].content.body)]


@cheat()
def two_entries_for_one_step(table):
    """Two legal moves, one for each neighbour."""
    seat, view = run_to_move(table, lambda view: len(view.legal) > 1)
    return seat, [move_entry(table, move) for move in view.legal[:2]]


@cheat(seats=2)
def swapped_last_move(table):
    """Once the match is sealed, its last mover signs a resignation for the same step."""
    while table.referee.current:
        if isinstance(table.referee.current, Turn):
            seat, swapped = table.mover.number, move_entry(table, Move("resign"))
        table.advance()
    table.run()
    return seat, [swapped]


@cheat(seats=2)
def false_seal(table):
    """The loser seals a result in which the other seat lost."""
    referee = table.run(lambda t: t.referee.current is None).referee
    if not referee.result:
        raise NoChance
    [loser] = referee.result
    seal = Seal(referee.match, loser, referee.step, referee.head, (1 - loser,))
    return loser, [sign(table.identities[loser], seal)]


@cheat()
def early_seal(table):
    """A seat that is still playing seals as if it were out."""
    referee = table.run_to("move").referee
    return 1, [sign(table.identities[1], Seal(referee.match, 1, referee.step, referee.head, None))]


@cheat("daupun", 2)
def staying_on_24(table):
    """A true proof of 24, offered as one of 25."""
    seat, view = table.run_to("move").mover.number, table.mover.view()
    if sum(VALUES[card] for card in view.hand) != 24:
        raise NoChance
    weights = {card: VALUES[card] for card in table.referee.game.deck}
    return entry(
        table, seat, disclosing(table, seat, "stay", Needs(claims=[Totals(weights, 24, "")]))
    )


def both_staying(table):
    """Play by fixed moves, so that the catalogue doesn't change with the bots."""
    for _ in range(2):
        if Move("stay") not in table.run_to("move").mover.view().legal:
            raise NoChance
        table.send(table.mover.play("stay"))
    return table.mover.number, table.mover.view()


@cheat("daupun", 2)
def not_the_lowest_card(table):
    """The highest card is led, with a claim to lack all that is lower."""
    seat, view = both_staying(table)
    highest = max(view.hand, key=VALUES.get)
    lower = [card for card in table.referee.game.deck if VALUES[card] < VALUES[highest]]
    needs = Needs([highest], [Lacks(lower, "")])
    return entry(table, seat, disclosing(table, seat, f"play {highest}", needs))


@cheat("daupun", 2)
def claim_left_out(table):
    """The lowest card is played, without the proof that it is."""
    seat, view = both_staying(table)
    move = view.legal[0]
    needs = engine.examine(table.referee.game, move)
    if not needs.claims:
        raise NoChance
    return entry(table, seat, replace(disclosing(table, seat, str(move), needs), claims=()))


@cheat("daupun", 2)
def drawing_after_an_exchange(table):
    """A discard by a seat that has exchanged in this round."""
    for verb in ("discard", "discard", "exchange", "exchange"):
        view = table.run_to("move").mover.view()
        table.send(table.mover.play(next(move for move in view.legal if move.verb == verb)))
    seat, view = table.mover.number, table.mover.view()
    card = next(card for card in view.hand if card not in view.hands[seat].known)
    return entry(table, seat, disclosing(table, seat, f"discard {card}", Needs([card])))


# Version 2. With 24 cards and four seats there is no stock, so a seat is soon out.

SHORT = {"deck": 24, "lead": "after-dealer"}


def early_cheat(seats=3, since=2, until=PROTOCOL):
    return cheat(seats=seats, since=since, options=SHORT, until=until)


def at_the_end(table):
    table.send(table.run_to("move").mover.play("resign"))
    return table.referee


def first_out(table):
    referee = table.run(lambda t: t.referee.game.out).referee
    if referee.current is None:
        raise NoChance
    return min(referee.game.out)


@early_cheat()
def undated_key(table):
    """A sound key proof, with no time after it."""
    context, key, _ = tools(table, 0)
    return 0, [table.entry(0, keyed.prove_key(context, key, table.rng))]


@early_cheat()
def move_after_conceding(table):
    """A seat concedes, and makes a legal move all the same."""
    seat, view = run_to_move(table, lambda view: True)
    return seat, [move_entry(table, view.legal[0]), table.early_seal(seat, concedes=True)]


@early_cheat()
def entry_elsewhere_after_sealing(table):
    """An entry after an early seal, at a head that nobody can rebuild."""
    return 1, [table.run_to("coin").early_seal(1), table.entry(1, b"", 9, bytes(32))]


@early_cheat()
def denying_every_entry(table):
    """An early seal whose `last` is nil, from a seat that announced its key."""
    return 1, [table.run_to("coin").early_seal(1, last=None)]


@early_cheat()
def two_early_seals(table):
    """A seat concedes, and also says that another is gone."""
    return 1, [table.run_to("coin").early_seal(1, concedes=True), table.early_seal(1, absent=(0,))]


@early_cheat()
def seals_of_both_kinds(table):
    """A seat seals the end, and also seals early, a step before it."""
    referee = at_the_end(table)
    final = Seal(referee.match, 1, referee.step, referee.head, referee.result)
    return 1, [sign(table.identities[1], final), table.early_seal(1, step=referee.step - 1)]


@early_cheat()
def conceding_after_the_end(table):
    """An early seal at the head where the game has ended."""
    at_the_end(table)
    return 1, [table.early_seal(1, concedes=True)]


@early_cheat()
def last_entry_to_come(table):
    """An early seal whose `last` is after its own step."""
    return 1, [table.run_to("coin").early_seal(1, last=2)]


@early_cheat()
def absent_out_of_order(table):
    """The absent seats are named in descending order."""
    return 1, [table.run_to("coin").early_seal(1, absent=(2, 0))]


@early_cheat()
def absent_twice(table):
    """One absent seat is named twice."""
    return 1, [table.run_to("coin").early_seal(1, absent=(0, 0))]


@early_cheat()
def absent_itself(table):
    """A seat names itself as absent."""
    return 1, [table.run_to("coin").early_seal(1, absent=(1,))]


@early_cheat()
def absent_stranger(table):
    """Seat 3 of three is named as absent."""
    return 1, [table.run_to("coin").early_seal(1, absent=(3,))]


@early_cheat()
def conceding_and_naming(table):
    """One early seal both concedes and names a seat."""
    return 1, [table.run_to("coin").early_seal(1, concedes=True, absent=(0,))]


@early_cheat(seats=4)
def conceding_after_going_out(table):
    """A seat that is out concedes, to save the others."""
    seat = first_out(table)
    return seat, [table.early_seal(seat, concedes=True)]


@early_cheat(seats=4, until=2)
def naming_after_going_out(table):
    """A seat that is out says that another is gone."""
    seat = first_out(table)
    return seat, [table.early_seal(seat, absent=((seat + 1) % 4,))]


# Version 3, in which a seat that is out may be a witness, and a match may be void.


@early_cheat(seats=4, since=3)
def witness_conceding(table):
    """A seat that is out concedes, which a witness still may not."""
    return conceding_after_going_out(table)


@early_cheat(seats=4, since=3)
def witness_against_itself(table):
    """A seat that is out names itself as absent."""
    seat = first_out(table)
    return seat, [table.early_seal(seat, absent=(seat,))]


@early_cheat(seats=4, since=3)
def witness_for_both_sides(table):
    """A seat that is out backs two claims, each against the other's claimant."""
    seat = first_out(table)
    sides = table.referee.game.clockwise(seat)[:2]
    return seat, [table.early_seal(seat, absent=(named,)) for named in sides]


@early_cheat(seats=4, since=3)
def witness_that_had_left(table):
    """A seat that is out leaves, and then backs a claim."""
    seat, referee = first_out(table), table.referee
    left = sign(table.identities[seat], Seal(referee.match, seat, referee.step, referee.head, None))
    return seat, [left, table.early_seal(seat, absent=(referee.game.clockwise(seat)[0],))]


@early_cheat(since=3)
def backdated_concession(table):
    """Having seen its hand, a seat concedes at a step before the deal, to make the match void."""
    table.run_to("move")
    return 1, [table.early_seal(1, concedes=True, step=1, last=0)]


@early_cheat(since=3)
def move_after_calling_off(table):
    """A seat calls the match off, and makes a legal move all the same."""
    seat, view = run_to_move(table, lambda view: True)
    return seat, [move_entry(table, view.legal[0]), table.early_seal(seat)]


@early_cheat(since=3)
def calling_off_after_the_end(table):
    """The loser calls the match off, at the head where the game has ended."""
    [loser] = at_the_end(table).result
    return loser, [table.early_seal(loser)]
