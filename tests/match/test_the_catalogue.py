"""Every cheat of the catalogue, against seats that each have their own referee."""

import pytest

from tests.cheats import CHEATS, stage
from tests.match.support import audit

BAD_KEY = "announced a deck key without proving"
BAD_SHUFFLE = "not a proved shuffle"
BAD_SHARE = "false decryption share"
NOT_HELD = "must prove that they hold the cards"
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
}


@pytest.mark.parametrize("cheat", CHEATS, ids=lambda cheat: cheat.name)
def test_the_cheat_is_stopped_and_named_alone(cheat):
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
