"""What all the other seats together can learn of one hand, or do to it."""

import json
import random

import pytest

from p2pcards import wire
from p2pcards.cards import PACK
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.shuffle import ShufflePrecomputation, prove_shuffle
from p2pcards.match.hands import Disclosure, card_point
from p2pcards.match.messages import Entry, Opening, sign
from p2pcards.match.seat import Seat
from tests.match.support import QUICK, audit
from tests.table import Table

FACES = set(map(card_point, PACK))


def dealt_against(honest, seed):
    """The others leave the deck exactly as they get it. Only the honest seat's dice vary."""
    table = Table(seats=3, options=QUICK).run_to("shuffle")
    identity, key = table.identities[honest], table.keys[honest]
    table.seats[honest] = Seat(table.referee, honest, identity, key, random.Random(seed))
    for seat in range(3):
        if seat == honest:
            table.advance()
            continue
        context, step = table.referee.context(seat), table.referee.current
        idle = ShufflePrecomputation(step.joint_key, range(24), [0] * 24, table.rng)
        table.send(table.entry(seat, prove_shuffle(context, step.deck, step.deck, idle)))
    return table.run_to("move")


@pytest.mark.parametrize("honest", range(3))
def test_idle_shuffles_and_pooled_keys_neither_fix_nor_reveal_a_hand(honest):
    tables = [dealt_against(honest, seed) for seed in range(2)]
    assert len({table.seats[honest].view().hand for table in tables}) == 2

    table = tables[0]
    dealer, scalars = table.referee.dealer, [key.scalar for key in table.keys]
    secret = [*dealer.hands[honest].cards, *dealer.deals[0].deck]
    first, second = scalars[:honest] + scalars[honest + 1 :]
    for pooled in (0, first, second, first + second):
        assert not FACES & set(map(SecretKey(pooled).decrypt, secret))
    assert set(map(SecretKey(sum(scalars)).decrypt, dealer.deals[0].deck)) <= FACES

    # Its layer is all that they lack, and it has given it up only for the 12 + 1 cards not its own.
    data = table.transcript().encode()
    given = [table.keys[honest].share(card).encode() in data for card in dealer.deals[0].deck]
    assert given == [(place + 1) % 3 != honest for place in range(18)] + [True] + [False] * 5


def test_with_reveal_never_a_folded_field_stays_secret():
    table = Table("daupun", options={"reveal": "never"}).run_to("move")
    opponent = table.mover
    table.send(opponent.play("bet 2"))
    folder = table.mover
    field, held = folder.view().hand, table.referee.dealer.hands[folder.number].cards
    table.send(folder.play("fold"))

    view = opponent.view().to_json()
    assert set(field) <= set(view.pop("unseen"))
    assert not [card for card in field if card in json.dumps(view)]

    table.send(table.run_to("move").mover.play("resign"))
    found, data = audit(table.run()), table.transcript().encode()
    assert (found.verdict, found.deals) == ("fair", None)
    key = table.keys[folder.number]
    giveaways = [*map(card_point, field), *map(key.share, held)]
    assert not [point for point in giveaways if point.encode()[1:] in data]
    assert key.scalar.to_bytes(32) not in data
    moves = [c.body for c, _ in table.referee.record if isinstance(c, Entry) and c.kind == "move"]
    assert [wire.decode(body, Disclosure) for body in moves] == [
        Disclosure(said, b"", (), b"", ()) for said in ("bet 2", "fold", "resign")
    ]

    table.send(
        sign(table.identities[0], Opening(found.charter.id, 0, table.keys[0].scalar.to_bytes(32)))
    )
    assert table.transcript().encode() == data
