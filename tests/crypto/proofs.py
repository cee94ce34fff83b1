"""One small true statement for each kind of proof, behind one interface."""

import functools
import random
from collections import namedtuple

from p2pcards.crypto import keyed
from p2pcards.crypto.elgamal import Ciphertext, SecretKey
from p2pcards.crypto.giving import prove_given, verify_given
from p2pcards.crypto.group import POINT_SIZE, SCALAR_SIZE, hash_to_point, random_scalar
from p2pcards.crypto.lacks import prove_lacks, verify_lacks
from p2pcards.crypto.shuffle import shuffle, verify_shuffle
from p2pcards.crypto.totals import prove_totals, verify_totals

CONTEXT = b"here"
KEY, STRANGER = (SecretKey(random_scalar(random.Random(seed))) for seed in (1, 2))
FACES = [hash_to_point(bytes([n])) for n in range(5)]
WEIGHTS = {face: n for n, face in enumerate(FACES)}


def hand(*faces):
    return [
        Ciphertext.face_up(FACES[face], KEY.public).masked(KEY.public, 1000 + place)
        for place, face in enumerate(faces)
    ]


class Kind(namedtuple("Kind", "prover verifier statement points")):
    """`statement` starts with the public key. A proof starts with so many `points`."""

    def prove(self, *statement, key=KEY, context=CONTEXT):
        return self.prover(context, key, *(statement or self.statement[1:]), random.Random(0))

    def verify(self, proof, statement=None, context=CONTEXT):
        return self.verifier(context, *(statement or self.statement), proof)

    def fields(self, proof):
        """Its points and its scalars, as slices."""
        border = self.points * POINT_SIZE
        return (
            [slice(at, at + POINT_SIZE) for at in range(0, border, POINT_SIZE)],
            [slice(at, at + SCALAR_SIZE) for at in range(border, len(proof), SCALAR_SIZE)],
        )


def _shuffled(context, key, cards, rng):
    return shuffle(context, key.public, cards, rng)[1]


KINDS = {
    "key": Kind(keyed.prove_key, keyed.verify_key, (), 1),
    "coin": Kind(keyed.prove_coin, keyed.verify_coin, (KEY.public, FACES[0]), 1),
    "shares": Kind(keyed.prove_shares, keyed.verify_shares, (KEY.public, hand(1, 2)), 2),
    "shown": Kind(keyed.prove_shown, keyed.verify_shown, (KEY.public, hand(1, 2), FACES[1:3]), 0),
    "lacks": Kind(prove_lacks, verify_lacks, (KEY.public, hand(1, 2), FACES[3:]), 4),
    "totals": Kind(prove_totals, verify_totals, (KEY.public, hand(1, 4), WEIGHTS, 5), 4),
    "give": Kind(prove_given, verify_given, (KEY.public, STRANGER.public, hand(1, 2)), 4),
    "shuffle": Kind(_shuffled, verify_shuffle, (KEY.public, hand(0, 1, 2)), 14),
}


@functools.cache
def honest(name):
    return KINDS[name], KINDS[name].prove()


def spliced(proof, field, data):
    return proof[: field.start] + data + proof[field.stop :]
