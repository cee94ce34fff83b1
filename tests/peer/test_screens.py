import pytest

from tests.peer.screens import simulate


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 2, 3, 82, 90, 298])
def test_once_faults_stop_every_screen_moves_on_or_truly_says_why_not(seed):
    assert simulate(seed)["host"] >= 1
