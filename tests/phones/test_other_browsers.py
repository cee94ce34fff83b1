import os
import subprocess
import sys

import pytest

from tests.phones.support import PHONES
from tests.support import ROOT, needs
from tests.web.test_other_browsers import BROWSERS


@pytest.mark.long
@pytest.mark.parametrize("name", BROWSERS)
def test_a_phone_reloads_finishes_a_match_and_replays_it(name, evening, tmp_path):
    installed, what, display = BROWSERS[name]
    needs(installed, what)
    host = evening.host("durak", "-o", "deck=24", "--bot", "greedy")
    script = [sys.executable, "-m", "tests.phones.other_browsers", name, host.link]
    done = subprocess.run(
        [*map(str, evening.on(PHONES)), *display, *script],
        cwd=ROOT,
        env=os.environ | {"HOME": str(tmp_path), "LANGUAGE": "en", "LC_ALL": "C.UTF-8"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    assert host.wait() == 0
    assert [each["verdict"] for each in evening.audit()] == ["fair"]
