"""The app after one visit, with its host gone and its browser restarted."""

import json
import os
import shutil
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from p2pcards.server.app_site import hash_of
from tests.app.host import served
from tests.app.support import App, build, site
from tests.lan.conftest import TOOL
from tests.phones import storage
from tests.phones.support import eagerly, play_out
from tests.protocol.make_vectors import FOLDER
from tests.releases.test_releases import RELEASES
from tests.support import needs, p2pcards
from tests.web.test_other_browsers import run_in

WAKE_LOCKS = """window.locks = new Set();
if (window === top && navigator.wakeLock) navigator.wakeLock.request = async () => {
  const lock = { release: () => (locks.delete(lock), lock.onrelease()) };
  locks.add(lock);
  return lock;
};"""
"""A headless browser has no screen to keep on, and refuses."""


@pytest.mark.slow
def test_it_starts_and_deals_with_no_host(host, start_browser):
    App(start_browser(), host.app).come_in("Ann")
    host.stop()
    App(start_browser(), host.app).in_the_lobby().play_a_bot()


@pytest.mark.long
def test_it_plays_reviews_audits_and_carries_its_history_with_no_host(
    host, start_browser, tmp_path
):
    App(start_browser("new phone"), host.app).come_in("Ann")
    App(start_browser(), host.app).come_in("Ann")
    host.stop()

    context = start_browser()
    context.add_init_script(WAKE_LOCKS)
    app = App(context, host.app).in_the_lobby()
    assert app.shown_hash() == hash_of(site())
    app.send("configure", changes={"level": "expert"})
    match = app.play_a_bot().turn()
    app.make(match, eagerly(match))
    head = app.turn()["head"]
    app.page.reload()
    assert app.turn()["head"] == head
    play_out([app])
    app.ends_fairly()
    assert app.page.evaluate("locks.size") == 1
    app.tap("Review")
    expect(app.page.locator(".shares")).to_contain_text("The deal")
    expect(app.page.get_by_role("dialog")).not_to_contain_text("rough")
    app.tap("Close")
    app.back_in_the_lobby()
    assert app.page.evaluate("locks.size") == 0

    expect(app.audit(FOLDER / "cheated-chosen-coin.p2pcards")).to_contain_text("Cheated")
    assert f'href="{host.app}"' in app.saves("Save the report", tmp_path / "a.html").read_text()
    app.tap("Close")
    app.send("findpuzzle", game="durak")
    app.until(lambda: app.read("practice"))
    app.send("stoppractising")
    app.tap("This app")
    history = app.saves("Export", tmp_path / "history.zip")
    zipfile.ZipFile(history).extractall(unpacked := tmp_path / "unpacked")
    assert json.loads(p2pcards("audit", unpacked, "--json").stdout)["verdict"] == "fair"
    assert p2pcards("standings", unpacked).returncode == 0

    app = App(start_browser("new phone"), host.app).in_the_lobby()
    app.tap("This app")
    for said in ("Added: 1. Here already: 0.", "Added: 0. Here already: 1."):
        app.page.locator("dialog input").set_input_files(history)
        app.sees(said)
    app.tap("Close")
    app.tap("Past matches")
    app.tap("Replay")
    expect(app.page.frame_locator("iframe").locator("h1")).to_contain_text("Fair")
    app.page.reload()
    app.tap("Русский")
    app.sees("О приложении")


@pytest.mark.long
def test_so_it_does_in_firefox(tmp_path):
    able = sys.platform == "linux" and os.geteuid() == 0 and shutil.which("ip")
    needs(able, "Linux, root and iproute2, to keep the browser off the network")
    run_in("firefox", "tests.app.in_firefox", prefix=[*TOOL, "alone"], home=tmp_path)


@pytest.mark.long
@pytest.mark.parametrize("release", RELEASES[2:], ids=lambda folder: folder.name)
def test_what_a_release_stored_plays_to_a_fair_end(release, start_browser, tmp_path):
    kept = json.loads((release / "app" / "storage.json").read_bytes())
    with served(build(tmp_path / "www")) as host:
        app = App(start_browser(), "about:blank")
        storage.put(app, kept | {"origin": host.address})
        app.page.goto(host.address)
        app.until(lambda: app.read("match") or app.read("lobby?.interrupted.length"))
        if not app.match:  # A match that is hours old is not taken up unasked.
            app.tap("Resume")
        play_out([app])
        app.ends_fairly()
