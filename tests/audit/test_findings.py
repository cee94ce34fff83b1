"""What an audit tells, field by field, of small matches."""

from dataclasses import replace

import pytest

from p2pcards import wire
from p2pcards.audit.batch import by_match, files_in, judge_all
from p2pcards.audit.forks import sift
from p2pcards.audit.verdict import authenticated, failed, judge, judge_file
from p2pcards.crypto.signing import fingerprint
from p2pcards.errors import BadInput, OtherRules
from p2pcards.match.messages import Junk, Opening, Signed, sign
from p2pcards.store.transcript import Transcript
from tests.match.support import QUICK, audit, dealt, seal
from tests.protocol.make_vectors import FOLDER
from tests.table import NOON, Table

DAY = 24 * 3600


def test_a_forfeit_as_json():
    table = Table(seats=4, options=QUICK | {"teams": "yes"}).run_to("shares")
    for seat in (0, 2, 3):
        table.seats[seat].seal_early(absent=(1,))
    assert audit(table).to_json() == {
        "verdict": "unfinished",
        "cause": None,
        "match": table.charter.id.hex(),
        "game": "durak",
        "options": table.charter.options,
        "seats": ["North", "East", "South", "West"],
        "teams": [[0, 2], [1, 3]],
        "keys": [fingerprint(identity.key) for identity in table.identities],
        "head": table.referee.head.hex(),
        "moves": [],
        "losers": None,
        "places": None,
        "conceded": [],
        "forfeit": [1],
        "claim": {"by": [0, 2, 3], "majority": True, "disputed": False},
        "void": False,
        "awaited": [0, 1, 2, 3],
        "started": "2026-01-01T12:00:00+00:00",
        "scores": None,
        "culprits": [],
        "reason": "North, South, West say that East dropped out, and claim a forfeit.",
        "deals": None,
    }


def test_nobody_is_awaited_once_a_cheat_is_named():
    table = dealt()
    found = audit(table, table.entry(1, b"not a move")).to_json()
    assert (found["verdict"], found["awaited"]) == ("cheated", [])


def test_scores_and_moves_as_json():
    table = Table("daupun").run_to("move")
    seat = table.mover.number
    table.mover.play("leave")
    found = audit(table).to_json()
    assert found["moves"] == [{"seat": seat, "move": "leave"}]
    assert found["scores"] == list(table.referee.game.scores)


def test_a_damaged_file_as_json_has_only_a_verdict_and_a_reason(tmp_path):
    found = judge_file(tmp_path / "missing").to_json()
    assert (found.pop("void"), found.pop("cause")) == (False, "file")
    assert [key for key, value in found.items() if value not in (None, [])] == ["verdict", "reason"]


@pytest.mark.parametrize(
    ("times", "rival"),
    [
        ((), None),
        ((NOON, NOON + DAY), None),
        ((NOON, NOON + DAY + 1), NOON + DAY + 1),
        ((NOON, NOON, NOON + 9 * DAY), None),
    ],
)
def test_half_of_the_clocks_give_a_rival_date_if_they_are_over_a_day_ahead(times, rival):
    assert replace(audit(Table()), times=times).rival_date == rival


def test_places_as_json_put_the_loser_last():
    table = dealt()
    loser = table.mover.number
    table.send(table.mover.play("resign"))
    assert audit(table.run()).to_json()["places"] == [1 + (seat == loser) for seat in range(2)]


@pytest.mark.parametrize(
    ("error", "words", "cause"),
    [
        (Junk("why"), "A message in the file is not signed", "file"),
        (BadInput("Our own words."), "Our own words.", "file"),
        (OtherRules("Our own words."), "Our own words.", "rules"),
        (KeyError("why"), "The audit itself failed: KeyError('why')", "file"),
    ],
)
def test_an_audit_that_raises_says_why_and_blames_nobody(error, words, cause):
    found = failed(error, Table().charter)
    assert (found.verdict, found.cause, found.culprits) == ("damaged", cause, [])
    assert str(found.reason).startswith(words)


def test_a_relayed_charter_is_read_back():
    transcript = Transcript.read(FOLDER / "fair-relayed.p2pcards")
    [relay] = transcript.charter.relay_keys
    assert relay in wire.encode(transcript.charter)
    found = judge(transcript).to_json()
    assert (found["verdict"], found["losers"]) == ("fair", [1])


def test_every_culprit_is_accused_of_its_first_offence():
    table = dealt(3)
    twice = [table.entry(0, b"", step, bytes(32)) for step in (1, 2)]
    seals = [table.early_seal(0, step=0, concedes=concedes, last=9) for concedes in (True, False)]
    found = audit(table, *seals, *twice, table.entry(2, b""))
    assert [(each.seat, each.step) for each in found.evidence] == [(0, 1), (2, table.referee.step)]
    assert found.to_json()["reason"] == (
        "At step 1: North signed two different entries for one step. "
        f"At step {table.referee.step}: South acted out of turn."
    )


def test_a_folder_stands_for_its_transcripts_and_anything_else_for_itself(tmp_path):
    empty, folder = tmp_path / "empty", tmp_path / "full"
    empty.mkdir()
    (folder / "deep").mkdir(parents=True)
    transcript = Table().transcript()
    wanted = [transcript.write(folder / "deep" / "a.p2pcards"), folder / "z.P2PCARDS"]
    wanted[1].write_bytes(b"")
    (folder / "notes.txt").write_bytes(b"")
    (folder / "deep" / "._a.p2pcards").write_bytes(b"\x00\x05\x16\x07" + bytes(60))

    assert files_in(folder) == wanted
    for path in (empty, wanted[0], tmp_path / "missing"):
        assert files_in(path) == [path]
    sources = [wanted[0], empty, wanted[1], transcript]
    assert by_match(sources) == [[0, 3], [1], [2]]
    found = list(judge_all(sources))
    assert [each.verdict for each in found] == ["unfinished", "damaged", "damaged", "unfinished"]
    assert ["in that folder" in str(each.reason) for each in found] == [False, True, False, False]


def test_only_a_copy_that_lacks_the_evidence_points_to_the_other_files():
    table = Table().run_to("coin")
    before = table.transcript()
    table.send(table.entry(1, b"no coin"))
    found = judge_all([before, table.transcript()])
    assert ["other files" in str(each.reason) for each in found] == [True, False]


def test_a_damaged_copy_does_not_hide_what_the_others_prove_together():
    table = Table().run_to("coin")
    lone = table.entry(1, b"no coin")
    others = (Transcript.of(table.charter, [each]) for each in (lone, Signed(b"", bytes(64))))
    assert [found.culprits for found in judge_all([table.transcript(), *others])] == [[1], [1], []]


def test_of_fouls_in_a_forked_file_the_earliest_is_told():
    table = dealt(3)
    rival = table.entry(1, b"", 0, bytes(32))
    found = audit(table, rival, table.entry(2, b"", 2), table.entry(2, b""))
    assert [(each.seat, each.step) for each in found.evidence] == [(1, 0), (2, 2)]


def test_in_a_forked_file_a_seats_opening_is_no_rival_of_its_seal():
    table = dealt()
    fork = table.entry(1, b"other", step=0, kind="keys")
    elsewhere = seal(table, 0, (1,), head=bytes(32))
    key = table.keys[0].scalar.to_bytes(32)
    opening = sign(table.identities[0], Opening(table.referee.match, 0, key))
    file = Transcript.of(table.charter, [*table.transcript().messages, fork, elsewhere, opening])
    kept = {message.signed for message in sift(table.charter, authenticated(file)).messages}
    assert {elsewhere, opening} <= kept and fork not in kept
