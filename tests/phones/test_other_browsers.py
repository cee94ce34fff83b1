import pytest

from tests.phones.support import PHONES
from tests.web.test_other_browsers import BROWSERS, run_in


@pytest.mark.long
@pytest.mark.parametrize("name", BROWSERS)
def test_a_phone_reloads_finishes_a_match_and_replays_it(name, evening, tmp_path):
    host = evening.host("durak", "-o", "deck=24", "--bot", "greedy")
    run_in(name, "tests.phones.other_browsers", host.link, prefix=evening.on(PHONES), home=tmp_path)
    assert host.wait() == 0
    assert [each["verdict"] for each in evening.audit()] == ["fair"]
