"""Which messages the rest of a table accepted, in sketches of a match for three."""

import pytest

from p2pcards.audit.accepted import accepted_by_the_rest
from p2pcards.match.messages import EarlySeal, Entry, Seal, next_head
from tests.audit.test_tree import unsigned
from tests.table import Table

CHARTERS = {protocol: Table(seats=3, protocol=protocol).charter for protocol in (2, 3)}


def accepted(sketch, protocol=3):
    """Each word is a seat and what it says, and "|" ends a step.

    A seat `moves`, signs an entry that is `ignored`, is `out`, `quits` with an early seal, or seals
    that seat 0 or 1 `lost`. This returns the accepted words, each with its step.
    """
    charter = CHARTERS[protocol]
    head, messages = charter.id, {}
    for step, words in enumerate(sketch.split("|")):
        made_of = []
        for word in words.split():
            place = charter.id, int(word[0]), step, head
            said = {
                "moves": Entry(*place, "move", b""),
                "ignored": Entry(*place, "move", b"?"),
                "out": Seal(*place, None),
                "quits": EarlySeal(*place, None, False, ()),
                "lost0": Seal(*place, (0,)),
                "lost1": Seal(*place, (1,)),
            }[word[2:]]
            messages[f"{word}@{step}"] = message = unsigned(said)
            made_of += [message.signed] * word.endswith("moves")
        head = next_head(head, made_of)
    found = accepted_by_the_rest(charter, list(messages.values()))
    return " ".join(word for word, each in messages.items() if each.signed.payload in found)


@pytest.mark.parametrize(
    ("sketch", "words"),
    [
        ("0:moves | 1:moves", ""),
        ("0:moves | 1:moves | 2:moves", "0:moves@0"),
        ("0:moves 1:ignored | 1:moves | 2:moves", "0:moves@0"),
        ("0:moves | 1:moves 2:quits", "0:moves@0"),
        ("0:moves 2:quits | 1:moves", "0:moves@0"),
        ("0:moves 2:out | 1:moves", "0:moves@0"),
        ("0:moves 2:lost0 | 1:moves", ""),
        ("0:moves 2:ignored | 1:moves", ""),
        ("0:moves 1:quits 2:quits | 0:moves", ""),
        ("0:moves | 1:moves | 0:moves | 1:moves", ""),
    ],
)
def test_an_entry_is_accepted_once_all_who_were_still_there_build_on_it(sketch, words):
    assert accepted(sketch) == words


@pytest.mark.parametrize(
    ("sketch", "words"),
    [
        ("0:lost0 1:lost0 2:lost0", "0:lost0@0 1:lost0@0 2:lost0@0"),
        ("0:lost0 1:lost0", ""),
        ("0:lost0 1:lost0 2:lost1", ""),
        ("0:lost0 1:lost0 2:quits", "0:lost0@0 1:lost0@0"),
        ("0:lost0 1:quits 2:quits", ""),
        ("0:lost0 0:ignored 1:lost0 2:lost0", "1:lost0@0 2:lost0@0"),
    ],
)
def test_a_result_is_accepted_if_the_rest_seal_the_same(sketch, words):
    assert accepted(sketch) == words


@pytest.mark.parametrize(
    ("sketch", "words"),
    [
        ("2:out 0:moves | 0:lost0 1:lost1", "2:out@0 0:moves@0"),
        ("2:out 0:moves | 0:lost0 1:moves", "0:moves@0"),
        ("2:out 1:out 0:out", ""),
        ("2:out 0:moves | 2:ignored 0:lost0 1:lost1", "0:moves@0"),
    ],
)
def test_going_out_is_accepted_if_the_rest_finish_without_that_seat(sketch, words):
    assert accepted(sketch) == words


@pytest.mark.parametrize(
    ("sketch", "words"),
    [
        ("0:lost0 1:lost0", "0:lost0@0 1:lost0@0"),
        ("0:lost0 1:lost1", ""),
        ("2:out 0:moves | 0:lost0 2:lost0", "0:lost0@1 2:lost0@1"),
    ],
)
def test_before_digests_two_who_seal_alike_are_enough(sketch, words):
    assert accepted(sketch, protocol=2) == words
