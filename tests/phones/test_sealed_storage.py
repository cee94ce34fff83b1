"""What another page at the laptop's address, or another laptop there, gets of a phone's storage."""

import base64
import json
import re
import shutil
from urllib.parse import urlsplit

import pytest

from p2pcards.browser.journal import JournalledDatabase
from p2pcards.store.home import Home
from tests.cli.processes import Processes
from tests.phones import storage
from tests.phones.by_hand import STORAGE, HandLink, fetch
from tests.phones.test_server import open_phone_server
from tests.releases.test_releases import RELEASES

RELEASE = RELEASES[1] / "phone"
AN_IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 Safari/604"
REFUSED = "import(new URL('no_wasm_gc.js', location.href)).then(({ refused }) => [...refused])"


def test_secrets_and_paths_last_for_one_home_and_differ_between_two(tmp_path):
    def seen_at(name):
        with Processes(tmp_path) as processes:
            host = open_phone_server(processes, name=name)
            query = urlsplit(re.search(r"http://\S+", host.output)[0]).query
            page = fetch(host.address, f"/?{query}")[2].decode()
            secrets = [HandLink(host.address, STORAGE, bytes([n]) * 32).receive() for n in (1, 2)]
            return {query, re.search(r'<base href="(.*?)"', page)[1], *secrets}

    first = seen_at("First")
    assert len(first) == 4
    assert seen_at("First") == first
    assert seen_at("Second").isdisjoint(first)


def test_an_iphone_seals_what_release_1_1_stored(evening):
    kept = json.loads((RELEASE / "storage.json").read_bytes())
    lent_seed = "5e" * 32
    memory = json.loads(kept["localStorage"]["p2pcards"]) | {"lentSeed": lent_seed}
    kept["localStorage"]["p2pcards"] = json.dumps(memory)
    before = Home(JournalledDatabase([base64.b64decode(e) for _, e in kept["entries"] if e]))
    shutil.copytree(RELEASE / "laptop", evening.home("Laptop"))
    host = evening.host("durak", "--seats", 3)
    phone = evening.phone("about:blank", user_agent=AN_IPHONE)
    storage.put(phone, kept)
    phone.page.goto(host.link)
    phone.sees("Unfinished: Durak")
    phone.sees("Past matches that the laptop keeps")
    phone.sees("may forget past matches after a week")
    assert phone.page.get_by_label("Your name").input_value() == "South"
    after = Home(JournalledDatabase(storage.journal(phone)))
    assert after.identity.seed == before.identity.seed
    assert [each.charter for each in after.matches()] == [each.charter for each in before.matches()]

    # It got this far with neither of the modules that crash iOS 18.
    [worker] = phone.page.workers
    assert sorted(worker.evaluate(REFUSED)) == ["Jsv_GetError_import", "trampoline_call"]

    found = storage.take(phone, host.link)
    assert len(found["claims"]) > len(kept["claims"])
    sealed = [entry for _, entry in found["entries"]] + [found["localStorage"][found["name"]]]
    readable = json.dumps(found).encode() + b"".join(map(base64.b64decode, sealed))
    secrets = [before.identity.seed, before.identity.key, bytes.fromhex(lent_seed), b"SQLite"]
    secrets += [b"South", *(each.charter.id for each in before.matches())]
    assert [s for s in secrets if s in readable or s.hex().encode() in readable] == []


@pytest.mark.long
def test_two_laptops_at_one_address_each_keep_their_own_storage(evening):
    phone, keys = evening.phone("about:blank"), []
    for name in ("First", "Second", "First"):
        host = evening.host("durak", "--seats", 3, name=name)
        phone.page.goto(host.link)
        keys.append(phone.until(lambda: phone.read("lobby?.key")))
        phone.page.goto("about:blank")
        host.kill()
    assert keys[0] == keys[2] != keys[1]
