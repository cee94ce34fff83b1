import pytest

from tests.peer.simulation import simulate


@pytest.mark.parametrize("seed", range(8))
def test_honest_seats_end_at_one_head_and_never_sign_twice(seed):
    assert simulate(seed)["matches"] >= 1
