"""A file that is too large is refused unread, and one within its limit takes little memory."""

import tracemalloc

import pytest

from p2pcards import P2PCardsError
from p2pcards.games import saved
from p2pcards.match.messages import Signed
from p2pcards.node import toml_file
from p2pcards.store import transcript
from p2pcards.store.embedded import embed
from p2pcards.store.transcript import Transcript
from tests.support import ROOT

FAIR = (ROOT / "protocol" / "vectors" / "fair-durak.p2pcards").read_bytes()


def refusal_and_peak(read, path):
    tracemalloc.start()
    try:
        with pytest.raises(P2PCardsError) as refused:
            read(path)
        return str(refused.value), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("read", "start", "most", "words"),
    [
        (Transcript.read, FAIR, transcript.MAX_BYTES, "is 65 MB, and no transcript is over 64 MB"),
        (Transcript.read, b"<!doctype html>", transcript.MAX_BYTES, "no transcript is over 64 MB"),
        (saved.SavedGame.read, b'{"p2pcards_simulated": 1', saved.MAX_BYTES, "is over 4 MB"),
        (toml_file.read_toml, b"port = 1", toml_file.MAX_BYTES, "is over 128 kB"),
    ],
    ids=["transcript", "report", "saved game", "settings"],
)
def test_a_padded_file_is_refused_unread(read, start, most, words, tmp_path):
    with (tmp_path / "padded").open("wb") as file:
        file.write(start)
        file.truncate(most + 1)
    said, peak = refusal_and_peak(read, tmp_path / "padded")
    assert words in said
    assert peak < 1 << 20


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "options = {{ {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"#"'])
def test_a_long_dotted_key_is_refused_unparsed(form, part, tmp_path):
    (tmp_path / "node.toml").write_text(f"# {'.' * 99}\n" + form.format(".".join([part] * 20_000)))
    said, peak = refusal_and_peak(toml_file.read_toml, tmp_path / "node.toml")
    assert "line 2 has over 64 dots" in said
    assert peak < 1 << 20


@pytest.mark.parametrize(("in_a_page", "copies"), [(False, 2.5), (True, 3.1)])
def test_reading_takes_few_copies_of_a_file(in_a_page, copies, tmp_path):
    charter, _ = Transcript.decode(FAIR)
    data = Transcript(charter, (Signed(bytes(200_000), bytes(64)),) * 20).encode() + b"!"
    (tmp_path / "large").write_bytes(f"<html>🂡{embed(data)}".encode() if in_a_page else data)
    said, peak = refusal_and_peak(Transcript.read, tmp_path / "large")
    assert said.startswith("The file goes on after the transcript's end")
    assert peak < copies * (tmp_path / "large").stat().st_size


def test_arrays_nested_in_a_transcript_are_never_built(tmp_path):
    tree = b"\x90"
    for _ in range(16):
        tree = b"\x92" + tree * 2
    (tmp_path / "tree").write_bytes(transcript._START + b"\x01" + tree)
    said, peak = refusal_and_peak(Transcript.read, tmp_path / "tree")
    assert said.startswith("The file is corrupt")
    assert peak < 2 << 20
