"""What a phone stored under an earlier release, in a browser that runs this one."""

import json
import shutil

import pytest

from tests.phones import storage
from tests.phones.support import play_out
from tests.releases.test_releases import RELEASES


@pytest.mark.long
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_its_unfinished_match_plays_to_a_fair_end(release, evening):
    kept = json.loads((release / "phone" / "storage.json").read_bytes())
    shutil.copytree(release / "phone" / "laptop", evening.home("Laptop"))
    host = evening.laptop("resume")
    host.expect("South")
    phone = evening.phone("about:blank")
    storage.put(phone, kept)
    phone.until(lambda: ":25235" in evening.listening(1))
    phone.page.goto(kept["origin"])
    phone.tap("Resume")
    play_out([phone])
    evening.keep(phone)
    assert host.wait() == 0
    evening.assert_all_fair(2)
