"""A new version comes to a browser that has the app."""

import pytest
from playwright.sync_api import expect

from p2pcards.server.app_site import hash_of, write_site
from tests.app.support import App, another_version, site, version_of

LOOK = "import(new URL('app/updates.js', document.baseURI)).then((m) => m.lookForNews())"
CACHED = """async () => {
  const [name] = await caches.keys();
  return (await (await caches.open(name)).keys()).map(({ url }) => url);
}"""
SPOIL = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  await cache.put(new URL("words/ru.json", document.baseURI), new Response("{}"));
}"""


@pytest.mark.long
def test_it_comes_whole_or_not_at_all_and_only_between_matches(host, start_browser):
    old, new, folder = version_of(site()), another_version("new"), host.folder / "club" / "cards"
    app = App(start_browser(), host.app).come_in("Ann")
    key = app.read("lobby.key")

    write_site(new, folder)
    for spoilt in (None, b"// A captive portal."):
        host.tamper = lambda path, content, s=spoilt: s if path.endswith("place.js") else content
        app.page.evaluate(LOOK)
        expect(app.page.locator(".update")).to_have_count(0)
    app.page.reload()
    assert (app.in_the_lobby().version, app.shown_hash()) == (old, hash_of(site()))

    head = app.play_a_bot().turn()["head"]
    host.tamper = lambda path, content: content
    host.asked.clear()
    app.page.evaluate(LOOK)
    assert not [path for path in host.asked if "pyodide" in path]
    app = app.second_tab()
    assert (app.turn()["head"], app.version) == (head, old)
    app = App(start_browser(), host.app)
    assert (app.turn()["head"], app.version) == (head, old)

    app.send("leave", table=app.read("match.terms.id"))
    app.sees("A new version waits until your match is over.")
    app.tap("Resume")
    app.turn()
    app.resign()
    app.ends_fairly()
    app.back_in_the_lobby()
    first, app = app, app.second_tab().in_the_lobby()
    assert app.version == version_of(new)
    first.sees("The game is open in another tab.")
    first.page.close()

    write_site(newer := another_version("newer"), folder)
    app.page.reload()
    app.in_the_lobby()
    app.sees("A new version is ready.")
    host.stop()
    with app.page.expect_event("load"):
        app.tap("Update")
    assert (app.in_the_lobby().read("lobby.key"), app.shown_hash()) == (key, hash_of(newer))
    assert not [url for url in app.page.evaluate(CACHED) if old in url or version_of(new) in url]
    app.tap("Past matches")
    expect(app.page.locator(".past li")).to_have_count(1)
    app.tap("Close")

    app.page.evaluate(SPOIL)
    app.tap("This app")
    expect(app.page.locator(".hash")).not_to_have_text(hash_of(newer))
