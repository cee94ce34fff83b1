from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.app.host import served
from tests.app.support import build, chromium_with
from tests.support import needs
from tests.web.support import CHROMIUM


@pytest.fixture
def host(tmp_path):
    """The app lies two folders down, at `host.app`."""
    build(tmp_path / "www" / "club" / "cards")
    with served(tmp_path / "www") as host:
        host.app = f"{host.address}club/cards/"
        yield host


@pytest.fixture
def start_browser(tmp_path):
    """Each call closes the last browser, and starts another with the same profile."""
    needs(CHROMIUM, "Chromium on the PATH")
    faults = []
    with sync_playwright() as playwright, ExitStack() as running:

        def start_browser(profile="profile", **device):
            running.close()
            context = running.enter_context(chromium_with(playwright, tmp_path / profile, **device))
            context.on("weberror", lambda fault: faults.append(fault.error.stack))
            context.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
            return context

        yield start_browser
    assert faults == []
