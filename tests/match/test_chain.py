"""A copy of a chain is the chain: an auditor judges other branches by it."""

from itertools import groupby

import pytest

from p2pcards.match.chain import Chain
from p2pcards.match.messages import Entry
from tests.table import Table


def state(chain):
    dealer, game = chain.dealer, chain.game
    public = game.table(), list(game.hands), list(game.history), game.losers
    return list(chain.heads), public, list(dealer.hands), list(dealer.deals), dict(dealer.checked)


@pytest.mark.parametrize(("game", "options"), [("durak", {"deck": 24}), ("daupun", {})])
def test_a_copy_goes_on_as_the_chain_would_and_leaves_it_alone(game, options):
    table = Table(game, options=options)
    table.choose = lambda view: view.legal[0] if game == "durak" else "leave"
    referee = table.run(lambda t: t.referee.step == 30).referee
    entries = [content for content, _ in referee.record if isinstance(content, Entry)]

    chain, left_behind = Chain(table.charter), []
    for step, due in groupby(entries, key=lambda entry: entry.step):
        if chain.can_be_copied:
            left_behind.append((chain, state(chain)))
            chain = chain.copy()
        proved = {entry.seat: chain.check_entry(entry) for entry in due}
        chain.advance(referee.heads[step + 1], proved)

    assert state(chain) == state(referee)
    assert len(left_behind) > 4
    assert left_behind[0][0].step == 0
    assert all(state(earlier) == as_it_was for earlier, as_it_was in left_behind)
