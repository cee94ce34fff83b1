"""Standings that honour links, and the site that is made from them."""

import json
import re
import shlex
import shutil
from html.parser import HTMLParser

import pytest
import trio
from msgspec.structs import replace
from typer.testing import CliRunner

from p2pcards.audit.history import past_matches
from p2pcards.cli.main import app
from p2pcards.club.night import Night
from p2pcards.crypto.signing import fingerprint
from p2pcards.errors import BadInput, P2PCardsError
from p2pcards.report import site
from p2pcards.store.home import Home
from p2pcards.store.link_files import write_link
from tests.audit.support import HOSTILE_NAMES, remember, with_identities
from tests.club.support import arrive, open_club
from tests.match.support import QUICK
from tests.members.support import identity, key, moved, undone, vouched
from tests.peer.steps import lose
from tests.peer.world import open_room
from tests.table import NOON, Table

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))


def run(*words):
    done = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done


def rows(*words):
    return [json.loads(line) for line in run("standings", "--json", *words).stdout.splitlines()]


def counts(*words):
    return sorted((row["name"], row["played"], row["lost"]) for row in rows(*words))


def lost_by_the_guest(day, names, identities):
    table = Table(options=QUICK, seed=day, names=names)
    with_identities(table, identities, NOON + day * 86400).run_to("move")
    table.seats[1].seal_early(concedes=True)
    return table.run()


@pytest.fixture(scope="module")
def matches():
    """Ann loses to the host with her old key, and then with her new one."""
    guests = enumerate(["old", "new"])
    return [
        lost_by_the_guest(n, ["Host", "Ann"], [identity("host"), identity(each)])
        for n, each in guests
    ]


@pytest.fixture
def folder(matches, tmp_path):
    for table in matches:
        table.transcript().write(tmp_path / "out" / table.transcript().file_name)
    return tmp_path / "out"


APART = [("Ann", 1, 1), ("Ann", 1, 1), ("Host", 2, 0)]
JOINED = [("Ann", 2, 2), ("Host", 2, 0)]
OLD, NEW = fingerprint(key("old")), fingerprint(key("new"))


@pytest.mark.parametrize("link", [vouched("host", "old", "new"), moved("old", "new")])
def test_a_link_in_the_folder_joins_two_rows_until_it_is_undone(link, folder):
    assert counts(folder) == APART
    write_link(link, folder)
    _, ann = rows(folder)
    assert (ann["key"], ann["earlier_keys"], ann["shares_its_name"]) == (NEW, [OLD], False)
    assert rows(folder) == rows(*folder.glob("*.p2pcards"), "--link", f"{OLD[:6]}={NEW.upper()}")
    assert "damaged" not in run("audit", folder, *folder.iterdir()).output
    write_link(undone(link, "old"), folder)
    assert counts(folder) == APART


def test_what_is_ignored_is_said(folder):
    write_link(vouched("thief", "old", "new"), folder)
    forged = write_link(moved("thief", "new"), folder)
    forged.write_bytes(forged.read_bytes().replace(key("thief"), key("old")))
    (folder / "junk.p2plink").write_bytes(b"junk")
    (folder / "junk.night").write_bytes(b"junk")
    said = run("standings", folder).stderr
    for words in (
        "not the main host",
        "lacks a true signature",
        "not a link",
        "not a sound record",
    ):
        assert words in said
    assert counts(folder) == APART
    assert counts(folder, "--link", re.search(r"--link (\S+)", said)[1]) == JOINED


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("Ann", "OLD=NEW"),
        (f"{OLD}=", "OLD=NEW"),
        (f"{OLD}={'0' * 9}", "No key"),
        (f"{OLD}={OLD[:9]}", "twice"),
    ],
)
def test_a_mistyped_link_gets_a_clear_error(typed, error, folder):
    with pytest.raises(BadInput, match=error):
        rows(folder, "--link", typed)


def test_a_home_vouches_files_and_undoes(matches, folder, tmp_path):
    home = "--home", tmp_path / "home"
    with Home.open(home[1]) as opened:
        for table in matches:
            remember(opened, table)
            opened.set_result(table.charter.id, "fair", [1])
    listed = run("links", "--vouch", f"{OLD[:8]}={NEW[:8]}", *home, "--out", folder).stdout
    assert counts(*home) == counts(folder, *home) == JOINED
    assert counts(folder) == APART  # That home hosted none of them.

    run("standings", folder, *home, "--site", tmp_path / "site")
    [command] = re.findall(
        r"<code>p2pcards standings \. (.+?)</code>", text(tmp_path / "site/index.html")
    )
    assert rows(tmp_path / "site", *shlex.split(command)) == rows(folder, *home)

    run("links", "--undo", listed.splitlines()[1][:8], *home, "--out", folder)
    assert counts(folder, *home) == APART and len([*folder.glob("*-undone.p2plink")]) == 1


def test_a_laptop_moves_to_another_with_its_matches_and_no_key_is_copied(tmp_path):
    old, new, carried = (tmp_path / each for each in ("old", "new", "carried"))
    with Home.open(old) as home:
        for day in (0, 1):
            table = lost_by_the_guest(day, ["Host", "Ann"], [identity("host"), home.identity])
            remember(home, table, 1)
            home.set_result(table.charter.id, "fair", [1])
        seed, before = home.identity.seed, [each.charter for each in past_matches(home)]
    [code] = re.findall(r"device-\w+", run("move", "--home", new).stdout)
    run("move", "--to", code, "--out", carried, "--home", old)
    assert not any(seed in path.read_bytes() for path in carried.iterdir())
    with pytest.raises(BadInput, match="not made for this device"):
        run("move", "--from", carried, "--home", tmp_path / "thief")
    for expected in (2, 0):
        assert f"come back: {expected}." in run("move", "--from", carried, "--home", new).stdout
    with Home.peek(new) as home:
        assert [(each.charter, each.outcome) for each in past_matches(home)] == [
            (charter, "lost") for charter in before
        ]
        assert rows("--home", new)[1]["key"] == fingerprint(home.identity.key)


# The site.


def text(path):
    return path.read_text(encoding="utf-8")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses = set(), set()
        self.feed(text(path))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses.update(value for name, value in attributes if name in ("href", "src"))


def reachable(front_page):
    found, unread = set(), [front_page]
    while unread:
        if (path := unread.pop().resolve(strict=True)) not in found:
            found.add(path)
            if path.suffix == ".html":
                page = Page(path)
                assert page.tags.isdisjoint({"img", "b"}), path
                unread += (path.parent / each for each in page.addresses)
    return found


async def test_a_nights_site_proves_its_champion_and_names_stay_text(autojump_clock, tmp_path):
    out, published = tmp_path / "out", tmp_path / "site"
    async with open_room() as room:
        club = await open_club(room, out=out, rounds=1)
        loser, champion = (await arrive(room, *HOSTILE_NAMES[:2])).values()
        await club.play_round()
        await lose(loser)
        await trio.sleep(5)
        night = club.night
    thief = identity("thief")
    forged = Night.open(replace(night.opened, club=thief.key), thief)
    for event in night.events[1:]:
        forged.add(event, thief)
    (out / "forged.night").write_bytes(forged.encode())

    told = run("standings", out, "--site", published)
    assert "forged.night: No match of that night" in told.stderr
    assert told.stdout.splitlines()[-1].endswith(champion.peer.name)
    assert run("standings", published).stdout == told.stdout
    assert [row["nights_won"] for row in rows(published)] == [1, 0]
    everything = {path.resolve() for path in published.rglob("*") if path.is_file()}
    assert reachable(published / "index.html") == everything
    assert all(re.fullmatch(r"[-\w.]+", path.name, re.ASCII) for path in everything)
    assert len([*published.glob("ru/*.html")]) == 6 and "Сезон" in text(published / "ru/index.html")


def test_exporting_again_redoes_only_what_changed_and_spares_others_files(
    folder, tmp_path, monkeypatch
):
    published = tmp_path / "site"
    run("standings", folder, "--site", published)
    (notes := published / "en" / "notes.html").write_text("mine")
    write_link(vouched("host", "old", "new"), folder)
    with monkeypatch.context() as patched:
        patched.setattr(site, "judge_copies", pytest.fail)
        run("standings", folder, "--site", published)
        assert (text(notes), len([*published.glob("en/member-*")])) == ("mine", 2)
        assert counts(published) == JOINED
        narrower = run("standings", folder, "--site", published, "--since", "2026-01-02")
    assert "earlier export" in narrower.stderr and len([*published.glob("files/*.p2pcards")]) == 2

    first, second = sorted(published.glob("files/*.p2pcards"))
    shutil.copy(first, second)
    with pytest.raises(P2PCardsError, match="holds something else"):
        run("standings", folder, "--site", published)
    (published / "index.html").write_text("mine")
    with pytest.raises(BadInput, match="no page of an earlier export"):
        run("standings", folder, "--site", published)
    assert (text(published / "index.html"), second.read_bytes()) == ("mine", first.read_bytes())
