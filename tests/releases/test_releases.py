"""What each release stored must open whole, for ever. Never rewrite a release's folder.

Each holds two homes with finished matches and one that was interrupted, their transcripts, a node's
settings, and what that release's audit said of the transcripts. From 1.1 on there is also what a
phone stored beside its laptop's home, a report and arena games, and from 2.0 the app's and a club's
data. `make.py` writes a new one.
"""

import base64
import json
import shutil
from pathlib import Path

import pytest

from p2pcards import api
from p2pcards.audit.verdict import judge
from p2pcards.browser.journal import JournalledDatabase
from p2pcards.club.stored import nights_in
from p2pcards.node.config_file import read_config
from p2pcards.peer import interrupted
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from tests.app.test_engine import Browser
from tests.peer.world import ended, open_room
from tests.support import p2pcards

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/audits.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


@pytest.fixture(params=RELEASES[1:], ids=lambda folder: folder.name)
def later_release(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


@pytest.fixture(params=RELEASES[2:], ids=lambda folder: folder.name)
def release_with_a_club(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "release")


def journal_in(folder):
    kept = json.loads((folder / "storage.json").read_bytes())
    entries = kept.get("unsealed") or [entry for _, entry in kept["entries"] if entry]
    return list(map(base64.b64decode, entries))


def audits(release):
    return json.loads((release / "audits.json").read_text("utf-8"))


def test_every_release_is_kept():
    assert [folder.name for folder in RELEASES] == ["1.0", "1.1", "2.0"]


def test_between_them_they_have_a_transcript_of_each_version():
    paths = (path for folder in RELEASES[1:] for path in folder.glob("*.p2pcards"))
    charters = [Transcript.read(path).charter for path in paths]
    assert {(each.protocol, each.game, each.rules) for each in charters} == {
        (1, "durak", 1),
        (2, "durak", 1),
        (2, "durak", 2),
        (2, "daupun", 1),
        (3, "durak", 1),
        (3, "durak", 2),
        (3, "daupun", 1),
    }
    assert any(each.relay_keys for each in charters)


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
    tables = (release / "node.toml").read_text("utf-8").count("\n[[table]]")
    assert (config.name, len(config.tables), len(config.joins)) == ("House", tables, 1)
    assert tables >= 3


def test_its_evenings_keep_their_scores(later_release):
    done = p2pcards("history", "--json", "--home", later_release / "host")
    evenings = json.loads(done.stdout)["evenings"]
    assert len(evenings) == 2


def test_its_report_and_arena_games_still_open(later_release):
    [found] = api.audit(later_release / "report.html")
    assert (found["verdict"], found["seats"]) == ("fair", ["North", "East"])
    game = min(later_release.glob("arena/*"))
    assert "Simulated" in p2pcards("replay", game).stdout


def test_its_phones_journal_holds_what_its_laptop_does(later_release):
    phone = Home(JournalledDatabase(journal_in(later_release / "phone")))
    with phone, Home.open(later_release / "phone" / "laptop") as laptop:
        assert laptop.known_keys.standing("South", phone.identity.key) == "known"
        for home in (phone, laptop):
            found = [judge(home.transcript(each.charter)).verdict for each in home.matches()]
            assert found == ["unfinished", "fair"]
        assert [each.charter for each in phone.matches()] == [e.charter for e in laptop.matches()]


def test_its_app_goes_on_with_its_match(release_with_a_club):
    app = Browser(journal=journal_in(release_with_a_club / "app"))
    assert app.model["name"] == "West"
    app.move().resign_and_leave()
    assert [match["verdict"] for match in app.past()] == ["fair", "fair"]


def test_its_apps_export_is_imported(release_with_a_club):
    app = Browser("West")
    assert app.take_in((release_with_a_club / "app" / "history.zip").read_bytes()) == (1, 0, [])
    assert [match["verdict"] for match in app.past()] == ["fair"]


def test_its_clubs_season_ranks_as_it_did(release_with_a_club):
    club = release_with_a_club / "club"
    done = p2pcards("standings", club / "season", "--json", "--home", club / "nobody")
    then = list(map(json.loads, (club / "standings.jsonl").read_bytes().splitlines()))
    now = map(json.loads, done.stdout.splitlines())
    assert [{key: row[key] for key in was} for was, row in zip(then, now, strict=True)] == then
    assert sum(row["nights_won"] for row in then) == 1
    assert [row["name"] for row in then if row["earlier_keys"]] == ["Ann"]


def test_its_clubs_home_holds_its_night(release_with_a_club):
    club = release_with_a_club / "club"
    with Home.open(club / "home") as home:
        [night] = nights_in(home)
        verdicts = [judge(home.transcript(each.charter)).verdict for each in home.matches()]
    assert night.encode() == (club / "season" / night.file_name).read_bytes()
    assert verdicts == ["fair"] * 4
