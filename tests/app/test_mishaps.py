"""Two copies, two tabs, and a browser whose storage is lost or refused."""

import pytest
from playwright.sync_api import expect

from tests.app.support import App, build
from tests.phones.cutting_in import STORE_SOMETHING
from tests.phones.test_mishaps import HIDE_AND_SHOW, LOSE_STORAGE
from tests.protocol.make_vectors import FOLDER

DROP_DATABASES = "indexedDB.databases().then((all) => indexedDB.deleteDatabase(all[0].name))"


@pytest.mark.long
def test_copies_in_two_folders_of_one_origin_share_nothing(host, start_browser):
    build(host.folder)
    context = start_browser()
    outer = App(context, host.address).come_in("Outer")
    inner = App(context, host.app).come_in("Inner")
    assert outer.read("lobby.key") != inner.read("lobby.key")
    host.stop()
    for app, name in ((outer, "Outer"), (inner, "Inner")):
        app.page.reload()
        app.sees(f"What shall we play, {name}?")


@pytest.mark.long
def test_one_tab_plays_and_lost_storage_is_mended_or_explained(host, start_browser):
    first = App(start_browser(), host.app)
    second = first.second_tab()
    second.sees("This app")
    head = first.come_in("Ann").play_a_bot().turn()["head"]
    second.page.get_by_label("Your name").fill("Bo")
    second.tap("Come in")
    second.tap("Play here instead")
    assert (second.turn()["head"], second.read("name")) == (head, "Ann")
    first.sees("The game is open in another tab.")
    first.page.close()

    page = second.page
    with page.expect_event("load"):
        page.evaluate(HIDE_AND_SHOW)
        page.workers[0].evaluate(LOSE_STORAGE)
        page.evaluate(STORE_SOMETHING)
    assert second.turn()["head"] == head

    page.evaluate(DROP_DATABASES)
    second.sees("This browser has lost the app's key and matches.")
    second.tap("Try again")
    second.sees("Give your name again")
    second.come_in("Ann")


@pytest.mark.long
def test_a_browser_that_stores_nothing_audits_but_takes_no_seat(host, start_browser):
    """It has no service worker either, so the host must know every media type."""
    host.types |= {".mjs": "text/javascript", ".wasm": "application/wasm"}
    no_database = b"indexedDB.open = () => { throw new DOMException('', 'SecurityError'); };"
    host.tamper = lambda path, content: content + no_database * path.endswith("engine/worker.js")
    context = start_browser()
    context.add_init_script("delete Navigator.prototype.serviceWorker")
    app = App(context, host.app)
    expect(app.audit(FOLDER / "fair-resigned.p2pcards")).to_contain_text("Fair")
    app.tap("Close")
    app.tap("This app")
    app.sees("It needs the network to start.")
    app.tap("Close")
    app.page.get_by_label("Your name").fill("Ann")
    app.tap("Come in")
    app.sees("This browser refuses to store anything")
