import json

import pytest

from p2pcards.audit.verdict import judge_file
from p2pcards.games.registry import as_if_installed
from p2pcards.store.transcript import Transcript
from tests.muddle import Muddle
from tests.protocol.make_vectors import FOLDER, files, found_in

INDEX = [
    vector | {"file": folder + vector["file"]}
    for folder in ("", "piles/")
    for vector in json.loads((FOLDER / folder / "index.json").read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("vector", INDEX, ids=lambda vector: vector["file"])
def test_each_vector_gets_its_verdict(vector):
    with as_if_installed(Muddle):
        findings = judge_file(FOLDER / vector["file"])
        found = {"verdict": findings.verdict, "culprits": findings.culprits}
        if findings.verdict != "damaged":
            found |= found_in(Transcript.read(FOLDER / vector["file"]), findings)
    assert found == {key: value for key, value in vector.items() if key not in ("file", "about")}


@pytest.mark.long
def test_what_we_write_has_not_drifted_from_the_vectors():
    paths = (path for path in FOLDER.rglob("*.*") if path.suffix != ".md")
    stored = {path.relative_to(FOLDER).as_posix(): path.read_bytes() for path in paths}
    made = files()
    assert made.keys() == stored.keys()
    assert [name for name in made if made[name] != stored[name]] == []
