"""The tree of heads, at the edges of what is searched."""

import pytest

from p2pcards import wire
from p2pcards.audit.branches import judge_branches
from p2pcards.audit.forks import sift
from p2pcards.audit.tree import WAYS_PER_ENTRY, grow
from p2pcards.match.messages import (
    Entry,
    Message,
    Seal,
    Signed,
    digest,
    head_after,
    next_head,
    sign,
)
from tests.match.support import audit, dealt, resigned

MATCH = bytes(32)


def unsigned(statement):
    return Message(statement, Signed(wire.encode(statement), bytes(64)))


def rivals(*counts):
    return [
        unsigned(Entry(MATCH, seat, 0, MATCH, "keys", bytes([number])))
        for seat, count in enumerate(counts)
        for number in range(count)
    ]


def after(message):
    return unsigned(Entry(MATCH, 0, 1, head_after(MATCH, [digest(message.signed)]), "coin", b""))


@pytest.mark.parametrize(("last", "is_crowded"), [(31, False), (32, True)])
def test_a_head_with_just_so_many_ways_is_searched(last, is_crowded):
    assert WAYS_PER_ENTRY * (11 + 15 + 27 + 31) == 12 * 16 * 28 * 32
    entries = rivals(11, 15, 27, last)
    root = grow(MATCH, [*entries, after(entries[0])])
    assert (root.crowded, len(root.children)) == (is_crowded, not is_crowded)


def test_rivals_that_nothing_follows_are_no_crowd():
    assert not grow(MATCH, rivals(40, 40, 40, 40)).crowded


def test_a_seal_leads_nowhere_and_is_no_crowd():
    seal = unsigned(Seal(MATCH, 0, 0, MATCH, None))
    root = grow(MATCH, [seal, after(seal)])
    assert (root.crowded, root.children) == (False, [])


def test_a_branch_is_not_followed_past_the_games_end():
    table = resigned(3, protocol=1)
    step, head = table.referee.step, table.referee.head
    late = [table.entry(1, body) for body in (b"one", b"another")]
    beyond = table.entry(2, b"", step + 1, next_head(head, late[:1]))
    assert audit(table, *late, beyond).culprits == [1]


def test_a_referee_is_given_every_entry_before_a_concession():
    table = dealt()
    table.seats[0].seal_early(concedes=True)
    record = table.run().referee.record
    kinds = [type(said).__name__ for said, _ in sift(table.charter, record[::-1]).messages]
    assert kinds == ["Entry"] * (len(record) - 4) + ["EarlySeal"] * 2 + ["Opening"] * 2


def test_of_a_seats_fouls_on_two_branches_the_earlier_is_named():
    """The longer branch is judged last, so each order is tried."""
    for early_on_the_longer in (False, True):
        tables = dealt(3), dealt(3)
        fouls = []
        for choice, table in enumerate(tables):
            table.mover.play(table.mover.view().legal[choice])
            for moves in range(3 + 2 * choice):
                if moves == (0 if choice == early_on_the_longer else 2):
                    bad = Seal(table.referee.match, 0, table.referee.step, table.referee.head, ())
                    fouls.append(Message(bad, sign(table.identities[0], bad)))
                table.advance()
        messages = list(dict.fromkeys([*tables[0].referee.record, *tables[1].referee.record]))
        root = grow(tables[0].charter.id, [*messages, *fouls])
        found = judge_branches(tables[0].charter, root, ()).fouls
        assert found[0].step == min(foul.content.step for foul in fouls)
