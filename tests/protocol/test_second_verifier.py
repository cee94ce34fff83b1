"""The second verifier against the vectors and the product: two readings of one specification."""

import functools
import json
import random
import subprocess
import sys

import msgpack
import pytest
from msgspec.structs import replace

from examples import second_verifier as second
from p2pcards.audit.verdict import judge
from p2pcards.crypto.elgamal import Ciphertext
from p2pcards.crypto.group import G
from p2pcards.crypto.keyed import prove_key
from p2pcards.crypto.shuffle import ShufflePrecomputation, prove_shuffle
from p2pcards.games.registry import find_game
from p2pcards.match.charter import Charter, draw_up
from p2pcards.match.messages import Signed, next_head
from p2pcards.store.transcript import Transcript
from tests.match.endings import STOPS, position, sealed
from tests.match.test_witnesses_and_voids import LINES
from tests.protocol.make_vectors import FOLDER
from tests.protocol.test_vectors import INDEX
from tests.table import Table

DAMAGED = [vector for vector in INDEX if vector["verdict"] == "damaged"]
WHOLE = [vector for vector in INDEX if vector["verdict"] != "damaged"]
PROVEN_KINDS = ("keys", "shuffle")
SEEN_WITHOUT_RULES = {
    f"cheated-{name}.p2pcards"
    for name in (
        "move-after-conceding", "entry-elsewhere-after-sealing", "denying-every-entry",
        "last-entry-to-come", "absent-out-of-order", "absent-twice", "absent-itself",
        "absent-stranger", "conceding-and-naming", "witness-against-itself",
        "backdated-concession", "move-after-calling-off",
    )
}  # fmt: skip
"""The cheats with one early seal that it must catch."""


@pytest.fixture(scope="module", autouse=True)
def each_proof_once():
    """Many vectors are one match up to their cheat, and these functions are pure."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("proven_deck", "is_signed"):
            patch.setattr(second, name, functools.cache(getattr(second, name)))
        yield


def statements(data):
    """Each distinct entry and seal, in order of seats, read without either verifier."""
    fields = ("tag", "match", "seat", "step", "head", "kind")
    found = [
        dict(zip(fields, msgpack.unpackb(payload), strict=False), signed=Signed(payload, signature))
        for payload, signature in dict(msgpack.unpackb(data)[3]).items()
    ]
    return sorted((each for each in found if "head" in each), key=lambda each: each["seat"])


def is_in_scope(culprit, last_head, signed):
    """It signed twice, or the entry at which the match stops is a key or a deck shuffle."""
    own = [each for each in signed if each["seat"] == culprit]
    slots = [each["step"] if each["tag"] == "p2pcards/entry" else "seal" for each in own]
    stops = any(each["head"] == last_head and each["kind"] in PROVEN_KINDS for each in own)
    return stops or len(set(slots)) < len(slots)


def audit_with(table, *extra):
    return second.Audit(
        Transcript.of(table.charter, [*table.transcript().messages, *extra]).encode()
    )


def assert_settled_alike(audit, vector):
    if vector["settled"] is None:
        assert audit.settled is None
    else:
        assert audit.settled == (
            tuple(vector["conceded"] or vector["settled"]),
            bool(vector["conceded"]),
        )


def assert_ended_alike(audit, found):
    """It may suspect a void that isn't, and weigh a claim that is not complete."""
    assert audit.void <= found["void"] <= (audit.void or audit.called_off)
    claim = found["claim"]
    if claim and claim["majority"]:
        assert (tuple(found["forfeit"]), tuple(claim["by"]), True) in audit.claims
    elif claim:
        complete = [each for each in audit.claims if set(each.signers) <= set(claim["by"])]
        assert {each.is_majority for each in complete} == {False}


@pytest.mark.long
@pytest.mark.parametrize("vector", WHOLE, ids=lambda vector: vector["file"])
def test_it_finds_the_head_and_exactly_the_culprits_in_its_scope(vector):
    data, head = (FOLDER / vector["file"]).read_bytes(), bytes.fromhex(vector["head"])
    audit, signed = second.Audit(data), statements(data)

    assert audit.charter.match.hex() == vector["match"]
    in_scope = [c for c in vector["culprits"] if is_in_scope(c, head, signed)]
    is_plain = vector["file"] in SEEN_WITHOUT_RULES
    assert sorted(audit.culprits) == (vector["culprits"] if is_plain else in_scope)
    assert audit.absent >= set(vector["forfeit"] or ())
    assert_settled_alike(audit, vector)
    if vector["verdict"] != "cheated":
        assert audit.sealed == (vector["verdict"] == "fair")
        assert_ended_alike(audit, vector)
    if audit.end.head != head:
        # It stops one step short only where it can't check that step, and nobody vouches for it.
        entries = [each for each in signed if each["tag"] == "p2pcards/entry"]
        last = [each for each in entries if each["head"] == audit.end.head]
        assert next_head(audit.end.head, [each["signed"] for each in last]) == head
        assert last[0]["kind"] not in PROVEN_KINDS
        assert all(each["head"] != head for each in signed)


@pytest.mark.parametrize("line", [line for line in LINES if line.startswith("0")])
def test_it_knows_whether_a_match_is_void_before_the_deal(line):
    name, seals, expected = LINES[line]
    table, messages = sealed(name, seals)
    audit = audit_with(table, *messages)
    assert (audit.void, audit.called_off) == (expected.void, False)


def test_in_version_2_it_cannot_count_claimants_who_sealed_at_different_heads():
    table = position("3 keyed", 2)
    seals = table.early_seal(0, absent=(1,)), table.early_seal(2, absent=(1,), step=0)
    assert audit_with(table, *seals).claims == [((1,), (0, 2), None)]
    assert not audit_with(table, table.early_seal(0)).called_off


def test_a_culprit_is_no_witness_and_calls_nothing_off():
    table, messages = sealed("3 keyed", {0: (1,), 1: STOPS, 2: (1,)})
    audit = audit_with(table, *messages, table.early_seal(2))
    assert (audit.claims, audit.void, audit.called_off) == ([((1,), (0,), False)], False, False)


@pytest.mark.parametrize("vector", DAMAGED, ids=lambda vector: vector["file"])
def test_it_refuses_a_damaged_file(vector):
    with pytest.raises(second.Invalid):
        second.Audit((FOLDER / vector["file"]).read_bytes())


def test_it_gets_the_values_of_the_primitives():
    given = json.loads((FOLDER / "primitives.json").read_text(encoding="utf-8"))
    for each in given["point"]:
        point = second.hashed_point(bytes.fromhex(each["label"]))
        assert second.encode(point).hex() == each["point"]

    proof = second.Proof(b"shuffle", b"context", b"")
    proof.absorb(second.G, second.combine((2, second.G)))
    assert [f"{proof.challenge():064x}" for _ in range(2)] == given["challenges"]["values"]

    key = second.proven_key(b"context", bytes.fromhex(given["key"]["proof"]))
    assert key == second.combine((7, second.G))


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "seats", "options", "least_deals"),
    [("durak", 3, {"deck": 52}, 1), ("daupun", 2, {"ante": 10, "cap": 10}, 3)],
)
def test_it_agrees_with_the_audit_on_a_fresh_match(game, seats, options, least_deals):
    transcript = Table(game, seats, options, seed=2718).run().transcript()
    findings, audit = judge(transcript), second.Audit(transcript.encode())

    assert findings.verdict == "fair"
    assert (audit.end.head, audit.sealed, audit.culprits) == (findings.head, True, {})
    assert audit.end.shuffles == findings.checked["shuffles"] >= least_deals * seats


def test_a_card_changed_in_its_second_half_alone_fails_the_fifth_equation():
    table = Table(options={"deck": 24}).run_to("shuffle")
    key, old = table.referee.current.joint_key, table.referee.current.deck
    new = [card.masked(key, 5) for card in old]
    new[3] = Ciphertext(new[3].a, new[3].b + G)
    proof = prove_shuffle(
        table.referee.context(0),
        old,
        new,
        ShufflePrecomputation(key, range(24), [5] * 24, table.rng),
    )

    assert "equation 5 fails" in audit_with(table, table.entry(0, proof)).culprits[0]


def test_a_shuffle_cannot_pass_as_an_entry_that_is_not_checked():
    table = Table(options={"deck": 24}).run_to("shuffle")
    assert list(audit_with(table, table.entry(0, b"", kind="move")).culprits) == [0]


@pytest.mark.parametrize(("forkers", "culprits"), [([0], [0, 5]), ([0, 1, 2, 3], [0, 1, 2, 3])])
def test_it_follows_rivals_as_far_as_the_audit_does(forkers, culprits):
    """Seat 5 fouls at step 1, and others bury step 0 under sound keys."""
    table = Table(seats=6)
    context = table.referee.context
    padding = [
        table.entry(seat, prove_key(context(seat), table.keys[seat], table.rng) + bytes(4))
        for seat in forkers * 12
    ]
    foul = table.run_to("coin").entry(5, b"", kind="keys")
    transcript = Transcript.of(table.charter, [*table.transcript().messages, foul, *padding])
    audit = second.Audit(transcript.encode())

    assert sorted(audit.culprits) == judge(transcript).culprits == culprits
    assert audit.crowded == (5 not in culprits)


def test_it_says_when_it_does_not_know_the_deck(monkeypatch, tmp_path, capsys):
    def of_snap(*terms, **more):
        return replace(draw_up(*terms, **more), game="snap")

    monkeypatch.setattr("tests.table.draw_up", of_snap)
    monkeypatch.setattr(Charter, "new_game", lambda charter: find_game("durak")(2, charter.options))
    monkeypatch.setattr("p2pcards.match.chain.is_a_plug_in", lambda game: True)
    table = Table(options={"deck": 24}).run()

    assert second.main([str(table.transcript().write(tmp_path / "snap.p2pcards"))]) == 1
    said = capsys.readouterr().out
    assert "2 key proofs, 0 deck shuffles" in said
    assert "NOT checked: any shuffle" in said
    assert table.referee.head.hex() in said


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("fair-conceded", 0, "steps, sealed by every seat"),
        ("unfinished-conceded", 1, "NOT sealed by every seat"),
        ("unfinished-forfeit-disputed", 1, "NOT checked: whether seats [1], said to be gone"),
        ("fair-at-a-table", 0, "the seals settle it: the losers are seats [1]"),
        ("fair-team-settled", 0, "the seals settle it: seats [3] lose, with any partners"),
        ("fair-leaver-loses", 0, "the seals alone settle nothing"),
        ("unfinished-void-conceded", 1, "void: it ended before a card was dealt"),
        ("unfinished-void-called-off", 1, "NOT checked: whether a seal that names nobody"),
        ("unfinished-witness", 1, "seats [0, 1] name seats [2], and their devices are a majority"),
        ("unfinished-host-and-bot", 1, "their devices are NOT a majority"),
    ],
)
def test_it_passes_a_sealed_result_and_no_forfeit_or_void(name, status, words, capsys):
    assert second.main([str(FOLDER / f"{name}.p2pcards")]) == status
    assert words in capsys.readouterr().out


def test_a_concession_by_a_seat_said_to_be_gone_does_not_pass(tmp_path):
    table = Table(seats=3, options={"deck": 24}).run_to("shares")
    for seat in table.seats:
        seat.seal_early(concedes=seat.number == 1, absent=() if seat.number == 1 else (1,))
    assert judge(table.transcript()).verdict == "unfinished"
    assert second.main([str(table.transcript().write(tmp_path / "a.p2pcards"))]) == 1


def test_bad_input_gets_one_line(tmp_path, capsys):
    whole, rng = (FOLDER / "cheated-cancelling-key.p2pcards").read_bytes(), random.Random(0)
    spoilt = [whole[:size] for size in range(0, len(whole), 37)] + [whole[:14] + b"\x91" * 9999]
    for at in range(0, len(whole), 5):
        spoilt.append(whole[:at] + bytes([whole[at] ^ rng.randrange(1, 256)]) + whole[at + 1 :])
    paths = [tmp_path / str(number) for number in range(len(spoilt))]
    for path, data in zip(paths, spoilt, strict=True):
        path.write_bytes(data)
    paths += [tmp_path, tmp_path / "no such\nfile"]

    assert second.main(list(map(str, paths))) == 1
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == len(paths)
    assert all(": can't be " in line for line in lines)


def test_it_runs_on_the_standard_library_alone_and_never_says_fair(tmp_path):
    (tmp_path / "match").write_bytes((FOLDER / "fair-resigned.p2pcards").read_bytes())
    # Isolated and without site, Python can find neither p2pcards nor any other package.
    command = [sys.executable, "-I", "-S", second.__file__, "match"]
    said = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    assert "2 key proofs, 2 deck shuffles" in said
    assert "NOT checked: shares, hand mixes, claims, coins" in said
    assert "fair" not in said
