"""What each release stored must open whole, for ever. Never rewrite a release's folder.

Each holds two homes with finished matches and one that was interrupted, their transcripts, a node's
settings, and what that release's audit said of the transcripts.
"""

import json
import shutil
from pathlib import Path

import pytest

from p2pcards import api
from p2pcards.audit.verdict import judge
from p2pcards.node.config_file import read_config
from p2pcards.peer import interrupted
from p2pcards.store.home import Home
from tests.peer.world import ended, open_room

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/audits.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


def audits(release):
    return json.loads((release / "audits.json").read_text("utf-8"))


def test_the_first_release_is_kept():
    assert RELEASES[0].name == "1.0"


def test_its_transcripts_audit_as_they_did(release):
    for name, then in audits(release).items():
        [now] = api.audit(release / name)
        assert {key: now[key] for key in then} == then


def test_its_home_holds_every_match_and_player(release):
    then = {found["match"]: found for found in audits(release).values()}
    with Home.open(release / "host") as home, Home.open(release / "guest") as guest:
        assert home.setting("name") == "North"
        assert home.known_keys.standing("East", guest.identity.key) == "known"
        assert {stored.charter.id.hex() for stored in home.matches()} == then.keys()
        for stored in home.matches():
            now = judge(home.transcript(stored.charter)).to_json()
            was = then[now["match"]]
            assert {key: now[key] for key in was} == was
            assert (stored.verdict, stored.losers) == (was["verdict"], was["losers"])


async def test_its_interrupted_match_plays_to_a_fair_end(release, autojump_clock):
    async with open_room() as room:
        seats = []
        for name in ("host", "guest"):
            room.homes.append(home := Home.open(release / name))
            peer = await room.peer(name, home)
            seats.append(room.sit(peer, peer.resume, interrupted(home, None)))
        await ended(*seats)
        assert [seat.played[0].standing.verdict for seat in seats] == ["fair", "fair"]


def test_its_node_settings_still_load(release):
    config = read_config(release / "node.toml")
    assert (config.name, len(config.tables), len(config.joins)) == ("House", 3, 1)
