"""Writes protocol/vectors: python -m tests.protocol.make_vectors

Each scenario states its own verdict and culprits, so the vectors don't merely echo the audit.
"""

import json
import random

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.audit.verdict import judge
from p2pcards.crypto import keyed
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.fiat_shamir import Prover
from p2pcards.crypto.group import ORDER, G, hash_to_point, secret_times
from p2pcards.crypto.signing import fingerprint
from p2pcards.match.messages import Entry, Opening, Seal, Signed, sign
from p2pcards.store.transcript import Transcript
from tests import cheats
from tests.protocol.signature_vectors import signatures
from tests.support import ROOT
from tests.table import Table

FOLDER = ROOT / "protocol" / "vectors"


def scenarios():
    """Each is a name, a sentence, the file, its verdict and its culprits."""
    table = Table(options={"deck": 24}, seed=1).run()
    fair, charter = table.transcript(), table.charter
    data, messages = fair.encode(), list(fair.messages)

    def holding(messages):
        return Transcript(charter, tuple(messages)).encode()

    def without(kind, seat):
        record = table.referee.record
        return [s for c, s in record if not (isinstance(c, kind) and c.seat == seat)]

    yield "fair-durak", "Two seats and 24 cards, opened.", data, "fair", []
    options = {"variant": "perevodnoy", "reveal": "never", "dealer": 2}
    three = Table(seats=3, options=options, seed=2).run().transcript().encode()
    yield "fair-never-opened", "Three seats, Perevodnoy, reveal=never.", three, "fair", []
    yield "fair-daupun", "A round left, a round of tricks, a resignation.", daupun(), "fair", []
    yield "fair-left-early", "A seat that is out seals and leaves.", left_early(), "fair", []

    short = resigned()
    ended, charter = list(short.transcript().messages), short.charter
    yield "fair-resigned", "The first move resigns.", holding(ended), "fair", []
    jumbled = random.Random(0).sample(ended + ended[:3], len(ended) + 3)
    yield "fair-jumbled", "The same, out of order and with repeats.", holding(jumbled), "fair", []
    wrong_key = sign(short.identities[1], Opening(charter.id, 1, (5).to_bytes(32)))
    yield (
        "fair-wrong-opening",
        "A wrong key is ignored.",
        holding([*ended[:-1], wrong_key]),
        "fair",
        [],
    )
    stray = short.entry(0, b"", step=500, head=bytes(32))
    yield "fair-other-fork", "An entry at an unknown head.", holding([*ended, stray]), "fair", []

    table = short
    yield "unfinished-empty", "A charter that nobody signed.", holding([]), "unfinished", []
    yield "unfinished-shuffle", "It stops after one shuffle.", holding(ended[:5]), "unfinished", []
    gap = holding(ended[:4] + ended[5:])
    yield "unfinished-gap", "The first shuffle is taken out.", gap, "unfinished", []
    yield "unfinished-unsealed", "One seal is missing.", holding(without(Seal, 1)), "unfinished", []

    first = ended[0]
    data = holding(ended[:4])
    flipped = Signed(first.payload, bytes([first.signature[0] ^ 1]) + first.signature[1:])
    order = 2**252 + 27742317777372353535851937790883648493
    high_s = (int.from_bytes(first.signature[32:], "little") + order).to_bytes(32, "little")
    long_seat = first.payload.replace(charter.id + b"\x00", charter.id + b"\xcc\x00", 1)
    no_seat = Entry(charter.id, 2, 0, charter.id, "keys", b"")
    weak = wire.encode(charter).replace(charter.keys[1], (1).to_bytes(32, "little"))
    twins = replace(charter, members=(charter.members[0],) * 2)
    damaged = {
        "signature": ("A bit of a signature is flipped.", holding([flipped])),
        "high-s": (
            "A signature's S has the group order added.",
            holding([Signed(first.payload, first.signature[:32] + high_s)]),
        ),
        "long-integer": (
            "A signed payload spells its seat in two bytes.",
            holding([Signed(long_seat, short.identities[0].sign(long_seat))]),
        ),
        "no-such-seat": (
            "An entry by seat 2 of two.",
            holding([sign(short.identities[0], no_seat)]),
        ),
        "other-match": ("An entry of another match.", holding([*ended[:2], messages[0]])),
        "renamed": ("A name was changed in the charter.", data.replace(b"North", b"Forth")),
        "cut": ("The file lacks its last byte.", data[:-1]),
        "trailing": ("A byte follows the transcript.", data + b"\x00"),
        "text-mode": ("Line ends were converted.", data.replace(b"\r\n", b"\n")),
        "newer-format": ("Format 2.", data.replace(b"\x1a\n\x01", b"\x1a\n\x02", 1)),
        "newer-protocol": ("Protocol 2.", Transcript(replace(charter, protocol=2), ()).encode()),
        "newer-rules": ("Rules version 2.", Transcript(replace(charter, rules=2), ()).encode()),
        "small-order-key": ("A key of order 1.", holding([]).replace(wire.encode(charter), weak)),
        "same-key-twice": ("Two seats share a key.", Transcript(twins, ()).encode()),
    }
    for name, (about, contents) in damaged.items():
        yield f"damaged-{name}", about, contents, "damaged", []

    for cheat in cheats.CHEATS:
        table, seat, sent = cheats.stage(cheat)
        contents = Transcript.of(table.charter, [*table.transcript().messages, *sent]).encode()
        yield f"cheated-{cheat.name}", cheat.act.__doc__, contents, "cheated", [seat]
    yield from malformed_shuffles()


def malformed_shuffles():
    table = Table(options={"deck": 24}, seed=3).run_to("shuffle")
    before = table.transcript().messages
    proof = wire.decode(table.seats[0].act_automatically().payload, Entry).body

    def answer_plus_one(from_end):
        at = len(proof) - 32 * from_end
        return (
            proof[:at] + (int.from_bytes(proof[at : at + 32]) + 1).to_bytes(32) + proof[at + 32 :]
        )

    changes = {
        "product-opening": ("r̃_d is one more.", answer_plus_one(4)),
        "product-steps": ("r̃_p is one more.", answer_plus_one(3)),
        "exponent-opening": ("r̃_b is one more.", answer_plus_one(2)),
        "masks": ("τ̃ is one more.", answer_plus_one(1)),
        "identity": ("A point is 33 zero bytes.", bytes(33) + proof[33:]),
        "off-curve": ("A point has x = 5.", b"\x02" + (5).to_bytes(32) + proof[33:]),
        "big-scalar": ("A scalar is the group order.", proof[:-32] + ORDER.to_bytes(32)),
        "too-long": ("A scalar is added.", proof + bytes(32)),
        "too-short": ("The last scalar is missing.", proof[:-32]),
    }
    for name, (about, body) in changes.items():
        sent = table.entry(0, body, step=2, kind="shuffle")
        contents = Transcript.of(table.charter, [*before, sent]).encode()
        yield f"cheated-shuffle-{name}", about, contents, "cheated", [0]


def resigned():
    table = Table(options={"deck": 24, "lead": "after-dealer"}, seed=4).run_to("move")
    table.send(table.mover.play("resign"))
    return table.run()


def daupun():
    for seed in range(100):
        table = Table("daupun", options={"ante": 5, "cap": 10}, seed=seed).run_to("move")
        table.send(table.mover.play("leave"))
        try:
            cheats.both_staying(table)
        except cheats.NoChance:
            continue
        for _ in range(10):
            table.send(table.mover.play(table.mover.view().legal[0]))
        table.send(table.run_to("move").mover.play("resign"))
        return table.run().transcript().encode()
    raise AssertionError("no deal suits")


def left_early():
    table = Table(seats=4, options={"deck": 24}, seed=5).run(lambda t: t.referee.game.out)
    assert table.referee.current is not None
    table.seats[min(table.referee.game.out)].leave()
    return table.run().transcript().encode()


def primitives():
    labels = [b"card6S", b"card10H", b"generator" + bytes(4), b"weight"]
    conversation = Prover("shuffle", b"context", random.Random(0))
    conversation.absorb(G, secret_times(2, G))
    return {
        "point": [{"label": l.hex(), "point": hash_to_point(l).encode().hex()} for l in labels],  # noqa: E741
        "challenges": {
            "about": "Name shuffle, context 'context', absorb G and 2G, then two challenges.",
            "values": [f"{conversation.challenge():064x}" for _ in range(2)],
        },
        "key": {
            "about": "A key proof for x = 7, with context 'context'.",
            "proof": keyed.prove_key(b"context", SecretKey(7), random.Random(0)).hex(),
        },
        "fingerprint": {
            "key": bytes(range(32)).hex(),
            "of": fingerprint(bytes(range(32))).replace("-", ""),
        },
    }


def files():
    """Every file of the folder but its README, by name."""
    made, index = {}, []
    for name, about, contents, verdict, culprits in scenarios():
        made[f"{name}.p2pcards"] = contents
        expected = {"file": f"{name}.p2pcards", "about": about, "verdict": verdict}
        expected["culprits"] = culprits
        if verdict != "damaged":
            found = judge(Transcript.decode(contents))
            expected |= {key: found.to_json()[key] for key in ("match", "head", "losers")}
            expected |= {"moves": len(found.moves), "opened": found.deals is not None}
        index.append(expected)
    tables = {"index.json": index, "primitives.json": primitives(), "signatures.json": signatures()}
    for name, value in tables.items():
        made[name] = (json.dumps(value, indent=1, ensure_ascii=False) + "\n").encode()
    return made


if __name__ == "__main__":
    for old in FOLDER.glob("*.p2pcards"):
        old.unlink()
    for name, contents in files().items():
        (FOLDER / name).write_bytes(contents)
