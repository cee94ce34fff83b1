"""Writes protocol/vectors: python -m tests.protocol.make_vectors

Each scenario states its own verdict and culprits, so the vectors don't merely echo the audit.
"""

import json
import random
from functools import partial
from itertools import count

from msgspec.structs import asdict, replace

from p2pcards import wire
from p2pcards.audit.result import settled_by_seals
from p2pcards.audit.verdict import authenticated, judge
from p2pcards.crypto import keyed
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.fiat_shamir import Prover
from p2pcards.crypto.group import ORDER, G, hash_to_point, secret_times
from p2pcards.crypto.signing import Identity, fingerprint
from p2pcards.games.claims import Needs
from p2pcards.games.moves import Move
from p2pcards.games.registry import as_if_installed
from p2pcards.match.messages import Entry, Opening, Seal, Signed, Without, sign
from p2pcards.store.transcript import Transcript
from tests import cheats
from tests.cheats_with_piles import PILE_CHEATS, play
from tests.match.endings import CONCEDES, END, LEAVES, STOPS, sealing
from tests.match.support import QUICK, seal
from tests.muddle import Muddle
from tests.protocol.signature_vectors import signatures
from tests.support import ROOT
from tests.table import NOON, Table

FOLDER = ROOT / "protocol" / "vectors"
FOUND = "match", "head", "losers", "conceded", "forfeit", "claim", "void", "started"

OldTable = partial(Table, protocol=1)
TableOf2 = partial(Table, protocol=2)


def scenarios():
    """Each is a name, a sentence, the file, its verdict, its culprits, and any other fields."""
    yield from version_1()
    yield from version_2()
    yield from damaged_in_version_2()
    yield from catalogue(2)
    yield from version_3()
    yield from damaged_in_version_3()
    yield from catalogue(3)


def version_1():
    """These files never change."""
    table = OldTable(options={"deck": 24}, seed=1).run()
    fair, charter = table.transcript(), table.charter
    data, messages = fair.encode(), list(fair.messages)

    def holding(messages):
        return Transcript(charter, tuple(messages)).encode()

    def without(kind, seat):
        record = table.referee.record
        return [s for c, s in record if not (isinstance(c, kind) and c.seat == seat)]

    yield "fair-durak", "Two seats and 24 cards, opened.", data, "fair", []
    options = {"variant": "perevodnoy", "reveal": "never", "dealer": 2}
    three = OldTable(seats=3, options=options, seed=2).run().transcript().encode()
    yield "fair-never-opened", "Three seats, Perevodnoy, reveal=never.", three, "fair", []
    yield "fair-daupun", "A round left, a round of tricks, a resignation.", daupun(), "fair", []
    yield "fair-left-early", "A seat that is out seals and leaves.", left_early(), "fair", []
    yield from house_rules_of_version_2()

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
    spelt_out = {k: v for k, v in table.referee.game.options.items() if k != "clock"}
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
        "newer-protocol": ("Protocol 4.", Transcript(replace(charter, protocol=4), ()).encode()),
        "newer-rules": ("Rules version 99.", Transcript(replace(charter, rules=99), ()).encode()),
        "needless-version": (
            "Rules version 2, with no house rule that needs it.",
            Transcript(replace(charter, rules=2, options=spelt_out), ()).encode(),
        ),
        "option-too-new": (
            "Rules version 1, with throwers=none.",
            Transcript(
                replace(charter, options={**charter.options, "throwers": "none"}), ()
            ).encode(),
        ),
        "small-order-key": ("A key of order 1.", holding([]).replace(wire.encode(charter), weak)),
        "same-key-twice": ("Two seats share a key.", Transcript(twins, ()).encode()),
    }
    for name, (about, contents) in damaged.items():
        yield f"damaged-{name}", about, contents, "damaged", []

    yield from catalogue(1)
    yield from malformed_shuffles()


def file_of(table, *more):
    return Transcript.of(table.charter, [*table.transcript().messages, *more]).encode()


def catalogue(protocol):
    return (cheated(cheat, protocol) for cheat in cheats.CHEATS if cheat.since == protocol)


def cheated(cheat, protocol):
    table, seat, sent = cheats.stage(cheat, protocol=protocol)
    return f"cheated-{cheat.name}", cheat.act.__doc__, file_of(table, *sent), "cheated", [seat]


def version_2():
    """These never change either."""

    def dealt(seats, seed, relay=None, times=None, **options):
        """Seat 1 is to move."""
        options = {**cheats.SHORT, "dealer": 0, **options}
        return TableOf2("durak", seats, options, seed, relay=relay, times=times).run_to("move")

    def resigning(table):
        table.send(table.mover.play("resign"))
        return table.run()

    def lost(name, about, table, losers, conceded=(), **more):
        stated = {"losers": losers, "conceded": list(conceded), "forfeit": None, **more}
        return name, about, file_of(table), name.split("-")[0], [], stated

    def forfeited(name, about, table, seats, by, majority, disputed):
        claim = {"by": by, "majority": majority, "disputed": disputed}
        stated = {"losers": None, "forfeit": seats, "claim": claim}
        return f"unfinished-{name}", about, file_of(table), "unfinished", [], stated

    table = resigning(dealt(4, 20, times=[NOON + 60, 2**32 - 1, 0, NOON]))
    about = "Four times, two of them absurd. The one before 2026 is left out of the median."
    yield lost("fair-dated", about, table, [1], started="2026-01-01T12:01:00+00:00")
    table = resigning(dealt(2, 21, relay=Identity(bytes(32)).key))
    yield lost("fair-relayed", "The charter names a relay.", table, [1])
    yield lost("fair-clock", "The charter has clock=30.", resigning(dealt(2, 22, clock=30)), [1])

    table = dealt(3, 23)
    table.seats[2].seal_early(concedes=True)
    about = "Seat 2 concedes out of turn, and nobody else has sealed."
    yield lost("unfinished-conceded", about, table, [2], [2])
    yield lost("fair-conceded", "The same, sealed by all and opened.", table.run(), [2], [2])

    table = dealt(4, 24, teams="yes")
    table.seats[2].seal_early(concedes=True)
    yield lost("fair-team-conceded", "Seat 2 concedes for its team.", table.run(), [0, 2], [2])

    table = dealt(2, 25)
    crossing = table.early_seal(0, concedes=True)
    table.send(table.mover.play("resign"))
    table.send(crossing)
    about = "Seat 0's concession crosses the last move. Seat 1 seals the end, which counts."
    yield lost("fair-crossed", about, table.run(), [1])

    table = dealt(3, 26)
    table.seats[0].seal_early(absent=(1,))
    about = "Only one of two claimants says that seat 1 is gone."
    yield lost("unfinished-half-a-claim", about, table, None)
    table.seats[2].seal_early(absent=(1,))
    yield forfeited("forfeit", "Both say so.", table, [1], [0, 2], True, False)
    table.seats[1].seal_early()
    about = "The same, and seat 1 seals to dispute it."
    yield forfeited("forfeit-disputed", about, table, [1], [0, 2], True, True)

    table = dealt(2, 27)
    table.seats[0].seal_early(absent=(1,))
    about = "One seat of two says that the other is gone."
    yield forfeited("one-sides-word", about, table, [1], [0], False, False)
    table.seats[1].seal_early(absent=(0,))
    about = "Each of two seats says that the other is gone."
    yield forfeited("word-against-word", about, table, [0, 1], [0, 1], False, True)

    table = dealt(2, 28)
    rival = cheats.move_entry(table, Move("resign"))
    table.seats[0].seal_early(absent=(1,))
    table.advance()
    table.seats[1].seal_early(concedes=True)
    yield (
        "cheated-fork-under-a-concession",
        "Seat 1 moves, concedes, and signs a rival for that move. The concession stands.",
        file_of(table, rival),
        "cheated",
        [1],
        {"losers": [1], "conceded": [1], "forfeit": None},
    )

    table = OldTable(options=cheats.SHORT, seed=29)
    context, key, _ = cheats.tools(table, 0)
    dated = table.entry(0, keyed.prove_key(context, key, table.rng) + NOON.to_bytes(4))
    about = "A time follows a key proof, in protocol 1."
    yield "cheated-dated-key-too-new", about, file_of(table, dated), "cheated", [0]


def damaged_in_version_2():
    old, new = OldTable(options=cheats.SHORT, seed=30), TableOf2(options=cheats.SHORT, seed=30)
    match, signer, relay = new.charter.id, new.identities[0], Identity(bytes(32)).key

    def relayed(table, key):
        """By hand, since the product refuses to build some of these."""
        plain = wire.encode(table.charter)
        return wire.encode(("p2pcards\r\n\x1a\n", 1, b"\x97" + plain[1:] + wire.encode(key), ()))

    def clocked(table, seconds):
        options = {**table.charter.options, "clock": seconds}
        return Transcript(replace(table.charter, options=options), ()).encode()

    damaged = {
        "early-seal-too-new": (
            "An early seal, in protocol 1.",
            file_of(old, old.early_seal(0, True)),
        ),
        "clock-too-new": ("A clock, in protocol 1.", clocked(old, 30)),
        "relay-too-new": ("A relay, in protocol 1.", relayed(old, relay)),
        "clock-too-long": ("A clock of 601 seconds.", clocked(new, 601)),
        "relay-seated": ("The relay's key is a seat's.", relayed(new, signer.key)),
        "relay-unsound": ("The relay's key has order 1.", relayed(new, (1).to_bytes(32, "little"))),
        "relay-nil": ("The relay is nil, and not left out.", relayed(new, None)),
        "concedes-as-number": ("An early seal has 1 for true.", file_of(new, new.early_seal(0, 1))),
        "last-as-bool": (
            "An early seal has false for step 0.",
            file_of(new, new.early_seal(0, last=False)),
        ),
        "early-seal-forged": (
            "Seat 1's concession, signed by seat 0.",
            file_of(new, Signed(payload := new.early_seal(1, True).payload, signer.sign(payload))),
        ),
        "aside": ("A `without` is stored.", file_of(new, sign(signer, Without(match, 0, 0, (1,))))),
    }
    for name, (about, contents) in damaged.items():
        yield f"damaged-{name}", about, contents, "damaged", []


def version_3():
    """Each has a match of its own, so that the files can be audited together."""
    numbers = count(1)

    def begun(seats, seed=0, teams="no", **more):
        return Table("durak", seats, QUICK | {"teams": teams}, seed, number=next(numbers), **more)

    def dealt(seats, **more):
        return begun(seats, **more).run_to("move")

    def ended(seats):
        """Seat 1 has lost."""
        return play(begun(seats), "resign")

    def with_out(seats, *out, seed=11, **more):
        table = begun(seats, seed, **more).run(lambda table: table.referee.game.out == set(out))
        assert table.referee.current
        return table

    def case(name, about, table, seals, *more, **stated):
        """What is not stated is nil."""
        contents = file_of(table, *(sealing(table, *each) for each in seals.items()), *more)
        nothing = dict.fromkeys(("losers", "forfeit", "claim", "settled"))
        stated = nothing | {"conceded": [], "void": False} | stated
        return name, about, contents, name.split("-")[0], stated.pop("culprits", []), stated

    def void(name, about, table, seals):
        return case(f"unfinished-void-{name}", about, table, seals, void=True)

    def claimed(name, about, table, named, by, majority, others=None, disputed=False):
        seals = dict.fromkeys(by, tuple(named)) | (others or {})
        claim = {"by": by, "majority": majority, "disputed": disputed}
        return case(f"unfinished-{name}", about, table, seals, forfeit=named, claim=claim)

    table = play(begun(3, devices=(0, 1, 0), relay=Identity(bytes(32)).key), "resign").run()
    about = "Seats 0 and 2 share a device, there is a relay, and the first move resigns."
    yield case("fair-at-a-table", about, table, {}, losers=[1], settled=[1])

    about = "Seat 2 concedes while the last shuffle is due, and all seal."
    table = begun(3).run_to("shuffle", 2)
    yield void("conceded", about, table, {0: STOPS, 1: STOPS, 2: CONCEDES})
    about = "A majority says that seat 1 is gone, before the deal."
    yield void("forfeit", about, begun(3).run_to("coin"), {0: (1,), 2: (1,)})
    about = "One seat of two says that the other never came."
    yield void("never-came", about, begun(2), {0: (1,)})
    yield void("called-off", "After the deal, seat 2 names nobody.", dealt(3), {2: STOPS})
    about = "Seat 0 names seat 1, and seat 2 names nobody."
    yield void("half-a-claim", about, dealt(3), {0: (1,), 2: STOPS})
    about = "Before the deal, only one of two claimants says that seat 1 is gone."
    yield case("unfinished-undealt", about, begun(3).run_to("coin"), {0: (1,)})
    about = "Seat 0 is out, and names nobody. That calls nothing off."
    yield case("unfinished-not-called-off", about, with_out(3, 0), {0: STOPS})
    about = "Seat 1 calls the match off, and that crosses its end."
    yield case("fair-called-off-too-late", about, ended(2), {0: END, 1: STOPS}, losers=[1])

    about = "Seat 2 concedes just after the last shuffle, and all seal."
    table, seals = begun(3).run_to("shares"), {0: STOPS, 1: STOPS, 2: CONCEDES}
    yield case(
        "fair-conceded-in-the-deal", about, table, seals, losers=[2], conceded=[2], settled=[2]
    )
    table, seals = begun(3).run_to("shares"), {1: STOPS, 2: CONCEDES}
    about = "The same, but seat 0 seals a step sooner, so the seals alone don't settle it."
    sooner = table.early_seal(0, step=4)
    yield case("fair-sealed-before-the-deal", about, table, seals, sooner, losers=[2], conceded=[2])
    seals = dict.fromkeys(range(3), STOPS) | {3: CONCEDES}
    about, stated = "Seat 3 concedes for its team.", {"losers": [1, 3], "settled": [1, 3]}
    yield case("fair-team-settled", about, dealt(4, teams="yes"), seals, conceded=[3], **stated)
    table = begun(4, 9, teams="yes").run(lambda table: table.referee.game.out)
    leaver = min(table.referee.game.out)
    assert table.seats[leaver].leave()
    about = f"Seat {leaver} leaves early and loses with its team, which takes the log to show."
    yield case("fair-leaver-loses", about, table.run(), {}, losers=[leaver % 2, leaver % 2 + 2])
    table = with_out(3, 0, seed=13)
    table.seats[0].act_automatically()
    assert table.seats[0].leave() and table.referee.current.kind == "shares"
    about = "Seat 0 is out, and leaves in the step of its last shares. Then seat 1 resigns."
    yield case(
        "fair-left-in-a-draw", about, play(table, "resign").run(), {}, losers=[1], settled=[1]
    )

    about = "Two seats are still in. Seat 0 is out, and backs seat 1's claim."
    yield claimed("witness", about, with_out(3, 0), [2], [0, 1], True)
    about = "The same, and seat 2 makes a claim of its own."
    yield claimed("witness-disputed", about, with_out(3, 0), [2], [0, 1], True, {2: (1,)}, True)
    about = "Two seats are still in, and seat 0 has left."
    yield claimed("no-witness", about, with_out(3, 0), [2], [1], False, {0: LEAVES})
    about = "Two seats that are out name both that are still in. That is no claim."
    yield case("unfinished-only-witnesses", about, with_out(4, 1, 3), {1: (0, 2), 3: (0, 2)})
    about = "Two seats name a third. Seat 3 is out and silent, and counts against."
    yield claimed("silent-device", about, with_out(4, 3), [1], [0, 2], False)
    about = "The same, but seat 3 has left, and counts for neither side."
    yield claimed("device-that-left", about, with_out(4, 3), [1], [0, 2], True, {3: LEAVES})
    about = "A host and its bot name the one guest."
    yield claimed("host-and-bot", about, dealt(3, devices=(0, 0, 2)), [2], [0, 1], False)
    about = "Two guests name a host and its bot."
    yield claimed("two-guests", about, dealt(4, devices=(0, 0, 2, 3)), [0, 1], [2, 3], True)
    yield case(
        "unfinished-partition",
        "Seats 0 and 2 are still in. Each names the other, and each has a witness.",
        with_out(4, 1, 3),
        {0: (2,), 1: (2,), 2: (0,), 3: (0,)},
        forfeit=[0, 2],
        claim={"by": [0, 1, 2, 3], "majority": False, "disputed": True},
    )

    table = ended(2)
    about = "The loser seals only an unknown head. The result stands."
    elsewhere = seal(table, 1, (0,), head=bytes(32))
    yield case("unfinished-sealed-elsewhere", about, table, {0: END}, elsewhere, losers=[1])
    table = ended(2)
    about = "Both seal the end, and the loser also seals an unknown head."
    rival, stated = seal(table, 1, (0,), head=bytes(32)), {"losers": [1], "settled": [1]}
    yield case("cheated-rival-seal", about, table, {0: END, 1: END}, rival, culprits=[1], **stated)

    about = "Seat 0 leaves, and one device seals the end for both others. It takes the log."
    table = with_out(3, 0, devices=(0, 1, 1))
    assert table.seats[0].leave()
    loser = table.run_to("move").mover.number
    yield case("fair-one-device-at-the-end", about, play(table, "resign").run(), {}, losers=[loser])
    about = "Seat 3 is out and has left, and is named all the same. Its seal disputes that."
    yield claimed("leaver-named", about, with_out(4, 3), [1, 3], [0, 2], False, {3: LEAVES}, True)
    table = ended(2)
    about = "Both seats seal the end, and also seat 0's concession. The seals settle neither."
    rivals = sealing(table, 0, CONCEDES), sealing(table, 1, STOPS)
    stated = {"culprits": [0, 1], "losers": [0], "conceded": [0]}
    yield case("cheated-two-sealed-endings", about, table, {0: END, 1: END}, *rivals, **stated)


def damaged_in_version_3():
    table = Table(seats=3, options=cheats.SHORT, seed=31)
    relays = [Identity(bytes([n]) * 32).key for n in range(3)]

    def holding(without=(), **changes):
        """By hand, since the product refuses to build most of these."""
        fields = (v for k, v in (asdict(table.charter) | changes).items() if k not in without)
        return wire.encode(
            ("p2pcards\r\n\x1a\n", 1, wire.encode(("p2pcards/charter", *fields)), ())
        )

    added = "table", "number", "devices", "relays"
    damaged = {
        "table-too-new": ("The fields of protocol 3, in protocol 2.", holding(protocol=2)),
        "table-missing": ("Protocol 3, without its fields.", holding(added)),
        "table-too-long": ("The table has five bytes.", holding(table=bytes(5))),
        "number-zero": ("It is the table's match 0.", holding(number=0)),
        "devices-too-few": ("Three seats, and two devices are given.", holding(devices=(0, 1))),
        "devices-not-lowest": ("A device goes by its second seat.", holding(devices=(1, 1, 2))),
        "devices-numbered": (
            "Devices are counted, and not named by seat.",
            holding(devices=(0, 0, 1)),
        ),
        "relays-missing": ("The empty list of relays is left out.", holding(["relays"])),
        "relays-as-in-version-2": (
            "Protocol 3, with only a relay.",
            holding(added[:3], relays=relays[0]),
        ),
        "relays-three": ("Three relays.", holding(relays=relays)),
        "relays-repeated": ("One relay is named twice.", holding(relays=relays[:1] * 2)),
        "relays-seated": (
            "The second relay's key is a seat's.",
            holding(relays=[relays[0], table.charter.keys[2]]),
        ),
        "relays-unsound": (
            "A relay's key has order 1.",
            holding(relays=[(1).to_bytes(32, "little")]),
        ),
    }
    for name, (about, contents) in damaged.items():
        yield f"damaged-{name}", about, contents, "damaged", []


def scenarios_with_piles():
    """Matches of Muddle, which must be installed."""

    def fair(name, about, *moves, seats=2, seed=0, **options):
        """The seat that is then due resigns, unless the game has ended."""
        table = play(Table("muddle", seats, options, seed), *moves)
        if table.referee.current:
            play(table, "resign")
        stated = {"losers": [len(moves) % seats], "moves": len(moves) + ("moves" not in options)}
        return f"fair-{name}", about, file_of(table.run()), "fair", [], stated

    about = "Two cards are set aside and given to the next seat, which mixes and shows a card."
    yield fair("given", about, "hide {} {}", "pile left", "bid low 1", "play {}")
    yield fair("given-back", "A pile returns to its owner.", "hide {}", "pile back", "play {}")
    yield fair("exposed", "A pile of two is turned up.", "hide {} {}", "pile up")
    yield fair("traded", "One move shows a card and sets one aside.", "trade {} for {}", "pile up")
    about = "A known card goes back into hiding, and is later shown with a proof."
    yield fair(
        "rehidden", about, "play {}", "take", "bid low 1", "hide {}", *["bid low 1", "play {}"] * 4
    )
    about = "A hand's last card is set aside, with no mix."
    yield fair("last-card-aside", about, *["play {}"] * 6, "hide {}")
    about = "Three seats shuffle two cards back into the stock, and one is drawn."
    yield fair("restocked", about, "play {}", "turn", "restock", "draw", seats=3)
    about = "A stock of one card is not shuffled. The match ends by its own rule."
    yield fair(
        "restocked-alone",
        about,
        *["draw"] * 8,
        "play {}",
        "restock",
        "draw",
        "play {}",
        seats=3,
        moves=12,
    )

    table = Table("muddle", seed=1).run_to("move")
    void = next(move for move in table.mover.view().legal if move.verb == "void")
    table.send(table.mover.play(void))
    about = "A card is set aside, with a claim about those that stay."
    yield "fair-claim-beside-a-pile", about, file_of(play(table, "resign").run()), "fair", []

    table = play(Table("muddle", seed=2), "hide {}", "pile left").run_to("give")
    yield (
        "unfinished-not-given",
        "It stops where a pile is to be given.",
        file_of(table),
        "unfinished",
        [],
    )
    yield from (cheated(cheat, 3) for cheat in PILE_CHEATS if cheat.game == "muddle")


def house_rules_of_version_2():
    def is_about_to(verb):
        """With a card that is still hidden, so that it takes a proof."""
        return lambda table: any(
            move.verb == verb and move.cards[0] in table.referee.game.unseen
            for move in legal_at(table)
        )

    def at_a_chance_to(verb, **options):
        for seed in range(100):
            table = OldTable(options={"deck": 24, **options}, seed=seed).run(is_about_to(verb))
            if table.referee.current is not None:
                return table, next(move for move in legal_at(table) if move.verb == verb)
        raise AssertionError("no deal suits")

    def ended(table):
        return table.run().transcript().encode()

    def with_a_cheat(table, said, needs):
        """The proofs are honestly made, for cards that the seat does hold."""
        seat = table.mover.number
        _, sent = cheats.entry(table, seat, cheats.disclosing(table, seat, said, needs))
        contents = Transcript.of(table.charter, [*table.transcript().messages, *sent]).encode()
        return contents, "cheated", [seat]

    table, show = at_a_chance_to("show", variant="perevodnoy", showing="yes", lead="after-dealer")
    unproved = with_a_cheat(table, str(show), Needs())
    yield "cheated-show-unproved", "A hidden trump is named, and not opened.", *unproved
    table.send(table.mover.play(show))
    yield "fair-show", "A transfer by showing a trump.", ended(table), "fair", []

    table, swap = at_a_chance_to("swap", swap="yes", lead="after-dealer")
    view = table.mover.view()
    other = next(card for card in view.hand if card not in swap.cards)
    wrong = with_a_cheat(table, f"swap {other}", Needs([other]))
    yield "cheated-swap-other-card", "A swap of a card that isn't the lowest trump.", *wrong
    table.send(table.mover.play(swap))
    yield "fair-swap", "The lowest trump is swapped, and drawn last.", ended(table), "fair", []

    teams = {"deck": 24, "teams": "yes", "lead": "after-dealer"}
    table = OldTable(seats=4, options=teams, seed=9).run()
    assert table.referee.game.out & set(table.referee.result)
    yield "fair-teams", "A team loses, with its seat that was out.", ended(table), "fair", []

    table = OldTable(seats=4, options={**teams, "dealer": 0}, seed=7).run_to("move")
    table.send(table.mover.play("resign"))
    referee, before = table.referee, table.transcript().messages
    assert referee.result == (1, 3)
    alone = sign(table.identities[3], Seal(referee.match, 3, referee.step, referee.head, (1,)))
    contents = Transcript.of(table.charter, [*before, alone]).encode()
    yield (
        "cheated-seal-without-partner",
        "A loser seals only its partner's loss.",
        contents,
        "cheated",
        [3],
    )
    yield "fair-team-resigned", "Seat 1 resigns for its team.", ended(table), "fair", []


def legal_at(table):
    is_a_move = table.referee.current and table.referee.current.kind == "move"
    return table.mover.view().legal if is_a_move else []


def malformed_shuffles():
    table = OldTable(options={"deck": 24}, seed=3).run_to("shuffle")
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
    table = OldTable(options={"deck": 24, "lead": "after-dealer"}, seed=4).run_to("move")
    table.send(table.mover.play("resign"))
    return table.run()


def daupun():
    for seed in range(100):
        table = OldTable("daupun", options={"ante": 5, "cap": 10}, seed=seed).run_to("move")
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
    table = OldTable(seats=4, options={"deck": 24}, seed=5).run(lambda t: t.referee.game.out)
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


def found_in(transcript, found):
    """The fields of the index that a file has unless it is damaged."""
    result = settled_by_seals(transcript.charter, authenticated(transcript))
    return {key: found.to_json()[key] for key in FOUND} | {
        "moves": len(found.moves),
        "opened": found.deals is not None,
        "settled": list(result.played.losers) if result else None,
    }


def as_json(value):
    return (json.dumps(value, indent=1, ensure_ascii=False) + "\n").encode()


def indexed(scenarios):
    made, index = {}, []
    for name, about, contents, verdict, culprits, *stated in scenarios:
        assert f"{name}.p2pcards" not in made
        made[f"{name}.p2pcards"] = contents
        expected = {"file": f"{name}.p2pcards", "about": about, "verdict": verdict}
        expected["culprits"] = culprits
        if verdict != "damaged":
            transcript = Transcript.decode(contents)
            expected |= found_in(transcript, judge(transcript))
        index.append(expected | dict(*stated))
    return made | {"index.json": as_json(index)}


def files():
    """Every file of the folder but its README, by path."""
    made = indexed(scenarios())
    with as_if_installed(Muddle):
        made |= {f"piles/{name}": data for name, data in indexed(scenarios_with_piles()).items()}
    return made | {
        "primitives.json": as_json(primitives()),
        "signatures.json": as_json(signatures()),
    }


if __name__ == "__main__":
    made = files()
    for old in FOLDER.rglob("*.p2pcards"):
        old.unlink()
    for name, contents in made.items():
        (FOLDER / name).parent.mkdir(exist_ok=True)
        (FOLDER / name).write_bytes(contents)
