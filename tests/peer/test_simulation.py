import pytest

from tests.peer.simulation import simulate


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*range(9), 254, 1371, 1523, 1553, 1592])
def test_whatever_goes_wrong_no_result_is_lost_and_nobody_waits_for_ever(seed):
    assert any(what.startswith("matches") for what in simulate(seed))
