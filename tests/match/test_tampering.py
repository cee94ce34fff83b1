"""A flipped bit or a cut damages a transcript. It never blames a seat or tells another story."""

import random

import pytest

from p2pcards.audit.verdict import judge
from p2pcards.store.transcript import Transcript, Unreadable
from tests.match.support import resigned


@pytest.fixture(scope="module")
def fair():
    transcript = resigned().transcript()
    assert judge(transcript).verdict == "fair"
    return transcript


def assert_damaged(data):
    try:
        found = judge(Transcript.decode(data))
    except Unreadable:
        return
    assert (found.verdict, found.culprits) == ("damaged", [])
    assert "audit itself" not in str(found.reason)
    assert str(found.reason).isprintable()


def flipped(data, bit):
    return data[: bit // 8] + bytes([data[bit // 8] ^ 1 << bit % 8]) + data[bit // 8 + 1 :]


def test_every_flip_in_the_header_and_charter_and_a_sample_of_the_rest(fair):
    data = fair.encode()
    header = 8 * data.index(fair.messages[0].payload)
    for bit in [*range(header), *random.Random(0).sample(range(header, 8 * len(data)), 300)]:
        assert_damaged(flipped(data, bit))


def test_every_cut(fair):
    data = fair.encode()
    for length in range(len(data)):
        with pytest.raises(Unreadable, match="in full"):
            Transcript.decode(data[:length])


def test_a_message_taken_out_blames_nobody(fair):
    for missing in range(len(fair.messages)):
        rest = fair.messages[:missing] + fair.messages[missing + 1 :]
        found = judge(Transcript(fair.charter, rest))
        is_an_opening = missing >= len(fair.messages) - 2
        assert found.verdict == ("fair" if is_an_opening else "unfinished")
        assert found.losers in (None, (1,))
