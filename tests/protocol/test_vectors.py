import json

import pytest

from p2pcards.audit.verdict import judge_file
from tests.protocol.make_vectors import FOLDER, files

INDEX = json.loads((FOLDER / "index.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("vector", INDEX, ids=lambda vector: vector["file"])
def test_each_vector_gets_its_verdict(vector):
    found = judge_file(FOLDER / vector["file"]).to_json()
    found |= {"moves": len(found["moves"]), "opened": found["deals"] is not None}
    expected = {key: value for key, value in vector.items() if key not in ("file", "about")}
    assert {key: found[key] for key in expected} == expected


@pytest.mark.slow
def test_what_we_write_has_not_drifted_from_the_vectors():
    stored = {p.name: p.read_bytes() for p in FOLDER.iterdir() if p.suffix != ".md"}
    made = files()
    assert made.keys() == stored.keys()
    assert [name for name in made if made[name] != stored[name]] == []
