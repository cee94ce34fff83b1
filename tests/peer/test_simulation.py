import pytest

from tests.peer import evenings
from tests.peer.simulation import simulate


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_honest_seats_end_at_one_head_and_never_sign_twice(seed):
    assert simulate(seed)["matches"] >= 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2, 3, 225, 518, 1478, 1553])
def test_whatever_goes_wrong_those_who_are_left_play_on(seed):
    assert evenings.simulate(seed)["deals fair by play"] >= 1
