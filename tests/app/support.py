"""The app's site, and somebody who uses it in a Chromium that can be restarted."""

import functools
from contextlib import contextmanager
from unittest import mock

from playwright.sync_api import expect

from p2pcards.server import app_site as app_site_module
from p2pcards.server.app_site import app_site, write_site
from tests.phones.support import A_PHONE, Phone
from tests.web.support import CHROMIUM, QUIET

AN_IPHONE = "Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 Version/18.0 Mobile/15E148 Safari/604.1"

site = functools.cache(app_site)


def build(folder):
    write_site(site(), folder)
    return folder


@contextmanager
def chromium_with(playwright, profile, **device):
    """Whatever is stored in it is there again when the same profile is next opened."""
    settings = {"reduced_motion": "reduce"} | A_PHONE | device
    launch = playwright.chromium.launch_persistent_context
    context = launch(profile, executable_path=CHROMIUM, args=QUIET, **settings)
    try:
        yield context
    finally:
        context.close()


class App(Phone):
    def second_tab(self):
        return App(self.context, self.link)

    def come_in(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.tap("Come in")
        return self.in_the_lobby()

    def in_the_lobby(self):
        expect(self.page.locator("main.lobby")).to_be_visible()
        return self

    def send(self, command, **details):
        link = "import(new URL('core/link.js', document.baseURI))"
        self.page.evaluate(f"(all) => {link}.then((m) => m.send(...all))", [command, details])

    def play_a_bot(self, game="Durak"):
        """With no pauses, and no lesson first."""
        self.send("configure", changes={"pace": "instant"})
        self.send("noteoffer", game=game.lower())
        self.until(lambda: game.lower() not in self.read("new_to"))
        tile = self.page.get_by_role("article", name=game)
        self.press(tile.get_by_role("button", name="Play a bot"))
        self.dealt_in()
        assert not self.read("practice")
        return self

    def audit(self, *files):
        self.page.locator("html > input[type=file]").set_input_files(files)
        return self.page.frame_locator("iframe").locator("h1")

    def shown_hash(self):
        self.tap("This app")
        shown = self.page.locator(".hash").text_content()
        self.tap("Close")
        return shown

    def saves(self, link, path):
        with self.page.expect_download() as download:
            self.press(self.page.get_by_role("link", name=link, exact=True))
        download.value.save_as(path)
        return path

    def back_in_the_lobby(self):
        self.tap("Back to the lobby")
        return self.in_the_lobby()

    @property
    def version(self):
        return self.page.evaluate("document.baseURI").split("/")[-2]

    def stored_entries(self):
        """Count the journal's entries, in every database of the origin."""
        return self.page.evaluate(COUNT_ENTRIES)


COUNT_ENTRIES = """async () => {
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  let count = 0;
  for (const { name } of await indexedDB.databases()) {
    const database = await result(indexedDB.open(name));
    count += await result(database.transaction("entries").objectStore("entries").count());
    database.close();
  }
  return count;
}"""


def another_version(mark):
    """Return the site as a later build would be, with one script changed."""
    contents = app_site_module.contents()
    contents["app/place.js"] += f"// {mark}\n".encode()
    with mock.patch.object(app_site_module, "contents", lambda: contents):
        return app_site()


def version_of(site):
    return next(name for name in site if name.endswith("/engine.bundle")).split("/")[0]
