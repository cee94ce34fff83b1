"""Photographs the app's screens on a phone, in both languages: python -m tests.app.tour FOLDER"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from p2pcards.server.app_site import write_site
from tests.app.host import served
from tests.app.support import AN_IPHONE, App, another_version, build, chromium_with
from tests.app.test_mishaps import DROP_DATABASES
from tests.app.test_updates import LOOK
from tests.protocol.make_vectors import FOLDER


def tour(app, host, out):
    page = app.page

    def keep(screen, whole=False):
        for language in ("ru", "en"):
            app.send("configure", changes={"language": language})
            app.until(lambda language=language: app.read("language") == language)
            page.screenshot(path=out / f"{screen}-{language}.png", full_page=whole)

    keep("install")
    app.tap("Go on in the browser")
    app.sees("This app")
    keep("welcome")
    app.audit(FOLDER / "cheated-chosen-coin.p2pcards", FOLDER / "fair-resigned.p2pcards").wait_for()
    page.screenshot(path=out / "audit-en.png")
    app.tap("Close")
    app.come_in("Ann")
    keep("lobby", whole=True)
    app.press(page.get_by_role("button", name="Other rules").first)
    keep("rules")
    app.tap("Close")
    app.play_a_bot().turn()
    keep("match")
    app.resign()
    app.ends_fairly()
    keep("ending")
    app.back_in_the_lobby()
    write_site(another_version("new"), host.folder)
    page.evaluate(LOOK)
    keep("update")
    app.tap("This app")
    page.locator(".hash").wait_for()
    keep("about")
    page.locator("dialog input").set_input_files(FOLDER / "fair-resigned.p2pcards")
    app.sees("Added")
    keep("import")
    page.evaluate(DROP_DATABASES)
    app.sees("Try again")
    keep("lost")
    old = app.version
    app.tap("Try again")
    app.until(lambda: app.version != old)
    page.locator(".loading").wait_for()
    keep("starting")
    app.sees("Give your name again")
    keep("afresh", whole=True)


def main(out):
    phone = {"user_agent": AN_IPHONE, "viewport": {"width": 360, "height": 740}}
    with (
        tempfile.TemporaryDirectory() as scratch,
        served(build(Path(scratch, "www"))) as host,
        sync_playwright() as playwright,
        chromium_with(playwright, Path(scratch, "profile"), **phone) as context,
    ):
        tour(App(context, host.address), host, Path(out))


if __name__ == "__main__":
    main(*sys.argv[1:])
