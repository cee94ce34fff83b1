"""p2pcards audit, run as a user runs it."""

import json
import os

import pytest

from p2pcards.crypto.signing import fingerprint
from p2pcards.match.messages import Signed
from p2pcards.store.database import FILE_NAME
from p2pcards.store.transcript import FORMAT, Transcript
from p2pcards.workers import WORTH_A_POOL
from tests.audit.support import finished, under_way
from tests.support import flip_last_bit, p2pcards

pytestmark = pytest.mark.slow

MAC_NOTES = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X        " + bytes(150)


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def fair(tmp_path):
    return finished().transcript().write(tmp_path / "fair.p2pcards")


def test_a_fair_match_is_told_with_what_was_checked(fair, tmp_path):
    table = finished()
    done = p2pcards("audit", fair, "--luck", "--home", tmp_path / "none")
    assert done.returncode == 0
    assert done.stdout.startswith("Verdict: fair.")
    assert "2 shuffles, by West, South" in done.stdout
    assert f"{len(table.seats[0].view().moves)} moves" in done.stdout
    assert all(fingerprint(key) in done.stdout for key in table.charter.keys)
    assert "the proofs, not the statistics" in done.stdout
    assert not (tmp_path / "none").exists()


def test_json_has_the_fixed_fields_and_nothing_beside_it(fair, tmp_path):
    table = finished()
    done = p2pcards("audit", fair, "--json", "--luck", "--html", tmp_path / "report.html")
    [told] = objects(done)
    fixed = "verdict match game options seats keys head moves losers culprits reason deals"
    assert set(fixed.split()) <= told.keys()
    assert (told["head"], told["losers"]) == (table.referee.head.hex(), [*table.referee.result])
    assert [measures[0]["cards"] for measures in told["luck"]] == [6, 6]
    assert (tmp_path / "report.html").read_text(encoding="utf-8").startswith("<!doctype html>")


def test_each_bad_file_gets_its_cause_and_stops_no_other(fair, tmp_path):
    whole = fair.read_bytes()
    version = whole.index(b"\x1a\n") + 2
    contents = {
        "empty": b"",
        "picture": b"\xff\xd8\xff\xe0\x00\x10JFIF\x00" + bytes(500),
        "Upgrade": whole[:version] + bytes([FORMAT + 1]) + whole[version + 1 :],
        "as if it were text": whole.replace(b"\r\n", b"\n"),
        "altered in transit": whole.replace(b"\n", b"\r\n"),
        "binary file": whole.decode("utf-8", "replace").encode(),
        "cut short": whole[:-9],
        "not signed": flip_last_bit(whole),
        "1024 MB": whole,
        "A line end or a space was added": whole + b"\r\n",
        f"keep only its first {len(whole)} bytes": whole * 2,
        "a Mac's notes": MAC_NOTES,
    }
    paths = {cause: tmp_path / f"bad-{n}" for n, cause in enumerate([*contents, "no such file"])}
    for cause, content in contents.items():
        paths[cause].write_bytes(content)
    os.truncate(paths["1024 MB"], 1 << 30)
    paths["folder"] = tmp_path / "nothing"
    paths["folder"].mkdir()

    done = p2pcards("audit", *paths.values(), fair, "--json")
    paths["1024 MB"].unlink()
    *bad, good = objects(done)
    assert (done.returncode, good["verdict"]) == (4, "fair")
    for cause, told in zip(paths, bad, strict=True):
        assert (told["verdict"], told["culprits"]) == ("damaged", [])
        assert cause in told["reason"]


def test_a_folder_is_judged_in_order_and_exits_with_the_worst(tmp_path):
    cut = under_way().transcript()
    for n in range(WORTH_A_POOL):
        (cut if n % 2 else finished().transcript()).write(tmp_path / f"{n % 3}" / f"{n}.p2pcards")
    (tmp_path / "notes.txt").write_text("not for the audit")
    done = p2pcards("audit", tmp_path, "--json")
    files = sorted(tmp_path.rglob("*.p2pcards"))
    assert [(told["file"], told["verdict"]) for told in objects(done)] == [
        (str(file), "unfinished" if int(file.stem) % 2 else "fair") for file in files
    ]
    assert (done.returncode, done.stderr) == (3, "")


def test_a_macs_companion_files_are_left_out_but_no_transcript_is(fair, tmp_path):
    (tmp_path / "__MACOSX").mkdir()
    for folder in (tmp_path, tmp_path / "__MACOSX"):
        (folder / "._fair.p2pcards").write_bytes(MAC_NOTES)
    hidden = finished().transcript().write(tmp_path / "__MACOSX" / "._hidden.p2pcards")
    done = p2pcards("audit", tmp_path, "--json")
    assert done.returncode == 0
    assert [told["file"] for told in objects(done)] == [str(hidden), str(fair)]


def test_wildcards_work_where_the_shell_leaves_them(tmp_path):
    folder = tmp_path / "games [1]"
    paths = [finished().transcript().write(folder / f"{name}.p2pcards") for name in "ab"]
    told = objects(p2pcards("audit", folder / "*.p2pcards", folder / "*.none", "--json"))
    assert [each["file"] for each in told] == [*map(str, paths), str(folder / "*.none")]
    assert [each["verdict"] for each in told] == ["fair", "fair", "damaged"]
    assert p2pcards("replay", folder / "a.*").returncode == 0
    assert "Several files fit" in p2pcards("replay", folder / "?.p2pcards").stderr


def test_a_fork_shows_only_in_two_files_together(tmp_path):
    paths = []
    for choice in (0, 1):
        table = under_way(seats=3)
        cheat = table.mover
        cheat.play(cheat.view().legal[choice])
        paths.append(table.transcript().write(tmp_path / f"{choice}.p2pcards"))
        assert p2pcards("audit", paths[-1]).returncode == 3
    together = p2pcards("audit", *paths)
    assert together.returncode == 1
    assert together.stdout.count(f"{table.charter.names[cheat.number]} signed two different") == 2
    assert f"The cheat's key is {fingerprint(table.charter.keys[cheat.number])}" in together.stdout
    assert "2 files: 2 cheated." in together.stdout


def test_fresh_keys_under_a_friends_name_are_not_that_friends(west, fair, tmp_path):
    folder, tables = west
    forged = p2pcards("audit", fair, "--home", folder).stdout
    assert "This is not the South known on this computer" in forged.split("\n\n")[0]
    real = tables[0].transcript().write(tmp_path / "real.p2pcards")
    assert "not the" not in p2pcards("audit", real, "--home", folder).stdout
    told = objects(p2pcards("audit", fair, real, "--json", "--home", folder))
    assert [each["standing"] for each in told] == [["namesake", "namesake"], ["you", "known"]]


def test_a_friends_real_key_that_signed_nothing_never_agreed(west, tmp_path):
    folder, tables = west
    only_wests = [tables[0].referee.record[0].signed]
    path = Transcript.of(tables[0].charter, only_wests).write(tmp_path / "a.p2pcards")
    told = p2pcards("audit", path, "--home", folder).stdout
    assert "South signed nothing here" in told
    assert "West signed nothing" not in told


def test_a_damaged_home_does_not_stop_an_audit(fair, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"rubbish" * 1000)
    done = p2pcards("audit", fair, "--home", tmp_path)
    assert done.returncode == 0
    assert "the home folder can't be read" in done.stdout
    assert (tmp_path / FILE_NAME).read_bytes() == b"rubbish" * 1000


def test_with_no_file_it_takes_the_last_match_or_one_by_id(west, tmp_path):
    folder, tables = west
    [last] = objects(p2pcards("audit", "--json", "--home", folder))
    assert (last["match"], last["verdict"]) == (tables[-1].charter.id.hex(), "unfinished")
    first = tables[0].charter.id.hex()
    by_id, unknown = objects(p2pcards("audit", first[:8], "0" * 16, "--json", "--home", folder))
    assert (by_id["match"], unknown["verdict"]) == (first, "damaged")
    nothing = p2pcards("audit", "--home", tmp_path)
    assert (nothing.returncode, nothing.stdout) == (2, "")
    assert "No match was played" in nothing.stderr


def test_a_files_name_cannot_steer_the_terminal():
    done = p2pcards("audit", "a\x1b[2J\nVerdict: fair")
    assert done.returncode == 4
    assert "\x1b" not in done.stdout
    assert len(done.stdout.splitlines()) == 1


def test_a_report_never_replaces_a_transcript(fair):
    before = fair.read_bytes()
    assert p2pcards("audit", fair, "--html", fair).returncode == 2
    assert fair.read_bytes() == before


def test_a_report_is_of_one_match(fair, tmp_path):
    other = under_way().transcript().write(tmp_path / "other.p2pcards")
    done = p2pcards("audit", fair, other, "--html", tmp_path / "report.html")
    assert done.returncode == 2
    assert "one match" in done.stderr


def test_a_forged_signature_is_neither_replayed_nor_exported_as_moves(tmp_path):
    charter, (*messages, last) = finished().transcript()
    forged = Transcript.of(charter, [*messages, Signed(last.payload, bytes(64))])
    path = forged.write(tmp_path / "forged.p2pcards")
    replayed, exported = p2pcards("replay", path), p2pcards("export", path, "--text")
    assert (replayed.returncode, exported.returncode) == (4, 2)
    assert "attacks" not in replayed.stdout + exported.stdout
