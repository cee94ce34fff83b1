"""What a link proves, how links join keys, and whose vouching counts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from p2pcards import wire
from p2pcards.errors import BadInput
from p2pcards.members import codes
from p2pcards.members.links import KeyLink, Undoing
from p2pcards.members.people import KeyLinks, Members
from p2pcards.members.trust import Seating, honoured_among
from tests.members.support import identity, key, moved, signer, undone, vouched


def forgeries():
    move, vouch = moved("old", "new"), vouched("club", "old", "new")
    by_a_stranger = identity("stranger").sign(wire.encode(move.statement))
    stranger_undoes = Undoing(key("stranger"), identity("stranger").sign(move.undoing_words))
    return {
        "the old key never signed": replace(move, signatures=(by_a_stranger, move.signatures[1])),
        "the new key never signed": replace(move, signatures=move.signatures[:1]),
        "one key signed twice": replace(move, signatures=move.signatures[1:] * 2),
        "another club's": replace(vouch, statement=replace(vouch.statement, by=key("other"))),
        "another new key": replace(vouch, statement=replace(vouch.statement, new=key("stranger"))),
        "vouching as a move": KeyLink(move.statement, vouch.signatures * 2),
        "undone by a stranger": replace(move, undoing=stranger_undoes),
        "another link's undoing": replace(move, undoing=undone(vouch, "old").undoing),
    }


@pytest.mark.parametrize("name", forgeries())
def test_a_forged_link_is_not_genuine(name):
    assert not forgeries()[name].is_genuine()


@pytest.mark.parametrize("by", ["club", "old", "new"])
def test_an_undone_link_stays_undone_and_a_fresh_one_counts(by):
    link = vouched("club", "old", "new")
    undoing = undone(link, by)
    assert link.is_genuine() and undoing.is_genuine()
    for order in ((link, undoing), (undoing, link)):
        links = KeyLinks(order)
        assert links.members([key("club")]).key_of(key("old")) == key("old")
    links.add(vouched("club", "old", "new"))
    assert links.members([key("club")]).key_of(key("old")) == key("new")
    assert links.members().key_of(key("old")) == key("old")


def test_a_signer_refuses_what_is_not_its_to_sign():
    with pytest.raises(BadInput, match="Only one of its two keys"):
        undone(moved("old", "new"), "club")
    with pytest.raises(BadInput, match="their own key"):
        vouched("club", "club", "stranger")
    with pytest.raises(BadInput, match="not made for this device"):
        signer("stranger").accept_move(signer("old").offer_move(key("new"), "Ann"))
    new, offer = signer("new"), signer("old").offer_move(key("new"), "Ann")
    new.undo(new.accept_move(offer))
    with pytest.raises(BadInput, match="was undone"):
        new.accept_move(offer)


@pytest.mark.parametrize(
    ("steps", "latest"),
    [("ab bc", "c"), ("bc ab", "c"), ("ac ab", "b"), ("ab bc ca", "a"), ("ac bc", "c")],
)
def test_a_chain_a_fork_and_a_cycle_are_each_one_person(steps, latest):
    members = Members(moved(*step, made=when) for when, step in enumerate(steps.split()))
    assert {members.key_of(key(each)) for each in "abc"} == {key(latest)}
    assert members.keys_of(key("z")) == {key("z")}


LINKS = [moved(old, new, made=when) for when, (old, new) in enumerate(["ab", "ba", "cd", "ce"])]
LINKS += [vouched(*each) for each in ("xac", "xef", "yfg", "ygb")]
LINKS += [undone(LINKS[2], "c"), undone(LINKS[5], "x")]
SEATINGS = [Seating(key(host), [key(a), key(b)]) for host, a, b in ("xac", "xef", "xeg", "yfg")]


@given(st.data())
@settings(max_examples=25)
def test_the_order_of_links_and_matches_never_matters(data):
    def people(links, seatings):
        members, *ignored = honoured_among(seatings, KeyLinks(links))
        return [members.key_of(key(each)) for each in "abcdefg"], ignored

    some = data.draw(st.lists(st.sampled_from(LINKS)))
    shuffled = data.draw(st.permutations(some)), data.draw(st.permutations(SEATINGS))
    assert people(some, SEATINGS) == people(*shuffled)


def hosted(host, *names, times=1):
    return [Seating(key(host), list(map(key, names)))] * times


CLUB = hosted("club", "ann", "bo", times=3) + hosted("club", "ann 2", "bo")


@pytest.mark.parametrize(
    "theirs",
    [
        [],
        hosted("club", "thief", "ann"),
        hosted("thief", "thief", "ann") + hosted("thief", "thief", "mask"),
        hosted("thief", "thief", "ann") + hosted("thief", "thief", "mask", times=100),
    ],
    ids=["never seen", "has played", "has hosted", "has made matches up"],
)
@pytest.mark.parametrize(
    "pair", [("ann", "mask"), ("mask", "ann"), ("ann", "bo"), ("ann 3", "mask")]
)
def test_a_stranger_can_neither_take_a_row_nor_add_to_it(theirs, pair):
    links = KeyLinks([moved("ann", "ann 3"), forged := vouched("thief", *pair)])
    members, by_strangers, about_strangers = honoured_among(CLUB + theirs, links)
    assert members.keys_of(key("ann")) == {key("ann"), key("ann 3")}
    assert by_strangers + about_strangers == [forged]


def test_one_match_as_a_host_gives_no_say_even_over_its_own_guest():
    seatings = CLUB + hosted("thief", "thief", "cy")
    members = honoured_among(seatings, KeyLinks([vouched("thief", "cy", "mask")])).members
    assert members.keys_of(key("cy")) == {key("cy")}


def test_the_main_host_is_believed_also_on_its_next_machine_and_we_always_are():
    def is_joined(seatings, *more, **how):
        links = KeyLinks([vouched("club", "ann", "ann 2"), *more])
        return honoured_among(seatings, links, **how).members.key_of(key("ann")) == key("ann 2")

    assert is_joined(CLUB + hosted("bo", "bo", "ann"))
    later = CLUB + hosted("club 2", "ann 2", "bo", times=9)
    assert not is_joined(later)
    assert is_joined(later, moved("club", "club 2"))
    assert is_joined(later, own_key=key("club"))
    assert is_joined(later, pairs=[(key("ann"), key("ann 2"))])


def test_codes_survive_a_messenger_and_refuse_a_slip():
    code, offer = codes.device_code(key("new")), signer("old").offer_move(key("new"), "Аня")
    answer = codes.spelled_answer(offer)
    assert codes.read_device_code(f" {code[:20].upper()}\n{code[20:]} ") == key("new")
    assert codes.read_answer(answer) == offer
    slip = code[:12] + ("a" if code[12] != "a" else "b") + code[13:]
    for wrong in ("", slip, code[:-1], answer):
        with pytest.raises(BadInput, match="not a new device's code"):
            codes.read_device_code(wrong)
    for wrong in ("", answer[:-9], code):
        with pytest.raises(BadInput, match="not an old device's answer"):
            codes.read_answer(wrong)
