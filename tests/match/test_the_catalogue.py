"""Every cheat of the catalogue, against seats that each have their own referee."""

import pytest

from tests.cheats import CHEATS, stage
from tests.cheats_with_piles import PILE_CHEATS, as_installed
from tests.match.support import audit

BAD_KEY = "announced a deck key without proving"
BAD_SHUFFLE = "not a proved shuffle"
BAD_SHARE = "false decryption share"
NOT_HELD = "must prove that they hold the cards"
NOT_THE_PILE = "without proving that they were the pile's"
PLAYED_ON = "signed another entry after that"
TWO_SEALS = "sealed two different endings"
NONSENSE = "an early seal that makes no sense"
REASONS = {
    "cancelling-key": BAD_KEY,
    "chosen-coin": "false part of the coin flip",
    "duplicated-card": BAD_SHUFFLE,
    "planted-card": BAD_SHUFFLE,
    "wrong-share": BAD_SHARE,
    "shares-shifted-to-cancel": BAD_SHARE,
    "hidden-lowest-trump": "nor proved that they lack it",
    "card-not-held": NOT_HELD,
    "illegal-move": "Only a higher",
    "skipped-mix": NOT_HELD,
    "move-out-of-turn": "acted out of turn",
    "entry-of-the-wrong-kind": "acted out of turn",
    "signed-nonsense": "something that is not a move",
    "replay-from-another-match": BAD_KEY,
    "two-entries-for-one-step": "two different entries for one step",
    "swapped-last-move": "two different entries for one step",
    "false-seal": "a result that the moves don't give",
    "early-seal": "while still in it",
    "staying-on-24": "You need a field worth 25 or more",
    "not-the-lowest-card": "You must play a card of your lowest value",
    "claim-left-out": NOT_HELD,
    "drawing-after-an-exchange": "can't discard and draw after an exchange",
    "undated-key": BAD_KEY,
    "move-after-conceding": PLAYED_ON,
    "entry-elsewhere-after-sealing": PLAYED_ON,
    "denying-every-entry": PLAYED_ON,
    "two-early-seals": TWO_SEALS,
    "seals-of-both-kinds": TWO_SEALS,
    "conceding-after-the-end": "sealed early after the end",
    "last-entry-to-come": NONSENSE,
    "absent-out-of-order": NONSENSE,
    "absent-twice": NONSENSE,
    "absent-itself": NONSENSE,
    "absent-stranger": NONSENSE,
    "conceding-and-naming": NONSENSE,
    "conceding-after-going-out": "after going out",
    "naming-after-going-out": "after going out",
    "witness-conceding": "after going out",
    "witness-against-itself": NONSENSE,
    "witness-for-both-sides": TWO_SEALS,
    "witness-that-had-left": TWO_SEALS,
    "backdated-concession": PLAYED_ON,
    "move-after-calling-off": PLAYED_ON,
    "calling-off-after-the-end": "sealed early after the end",
    "swapped-card-in-a-pass": NOT_THE_PILE,
    "pass-to-the-wrong-seat": NOT_THE_PILE,
    "pass-of-a-card-not-held": NOT_HELD,
    "one-card-passed-twice": NOT_HELD,
    "pass-of-too-few": NOT_HELD,
    "pass-without-a-mix": NOT_HELD,
    "pass-face-up": "Write that move as",
    "pass-of-more-than-the-hand": "don't hold so many",
    "pass-of-nothing": "at least one card",
    "received-card-shown-unmixed": NOT_HELD,
    "revoke-with-a-rehidden-card": "You hold that suit",
    "revoke-with-a-rehidden-card-unproved": NOT_HELD,
    "revoke-with-a-restocked-card": "You hold that suit",
    "rehidden-card-thrown-away": NOT_HELD,
    "false-card-in-a-pile-turned-up": NOT_THE_PILE,
    "planted-card-in-a-restock": BAD_SHUFFLE,
}


@pytest.mark.slow
@pytest.mark.parametrize("cheat", CHEATS, ids=lambda cheat: cheat.name)
def test_the_cheat_is_stopped_and_named_alone(cheat):
    assert_stopped(cheat)


@pytest.mark.slow
@pytest.mark.parametrize("cheat", PILE_CHEATS, ids=lambda cheat: f"{cheat.name}-{cheat.game}")
def test_so_is_a_cheat_with_a_pile_or_a_restock(cheat):
    with as_installed(cheat):
        assert_stopped(cheat)


def assert_stopped(cheat):
    table, culprit, (*innocent, foul) = stage(cheat, apart=True)
    for signed in innocent:
        table.send(signed)

    for seat in table.seats:
        if seat.number == culprit:
            continue
        referee = seat.referee
        assert not referee.evidence
        before = referee.head, referee.awaited, referee.result, seat.view().to_json()
        was_sealed = referee.sealed
        referee.receive(foul)
        assert (referee.head, referee.awaited, referee.result, seat.view().to_json()) == before
        assert list(referee.evidence) == [culprit]
        assert REASONS[cheat.name] in str(referee.evidence[culprit].what)
        assert not (seat.must_move or seat.act_automatically())

        found = audit(table, seat=seat.number)
        assert (found.verdict, found.evidence) == ("cheated", (referee.evidence[culprit],))
        assert found.losers == (referee.result if was_sealed else None)
