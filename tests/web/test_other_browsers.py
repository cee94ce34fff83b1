"""A short match in Firefox and in WebKit, each in a network namespace with only loopback."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.lan.conftest import TOOL
from tests.support import ROOT, needs
from tests.web.other_browsers import FIREFOX, HAS_WEBKIT

BROWSERS = {
    "firefox": (FIREFOX, "Firefox on the PATH", []),
    "webkit": (HAS_WEBKIT, "WebKitWebDriver, its MiniBrowser and xvfb-run", ["xvfb-run", "-a"]),
}


def run_in(name, module, *arguments, prefix, home):
    """Runs a module's script with this browser, under a `prefix` that keeps it off the network."""
    installed, what, display = BROWSERS[name]
    needs(installed, what)
    done = subprocess.run(
        [*map(str, prefix), *display, sys.executable, "-m", module, name, *arguments],
        cwd=ROOT,
        env=os.environ | {"HOME": str(home), "LANGUAGE": "en", "LC_ALL": "C.UTF-8"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.long
@pytest.mark.parametrize("name", BROWSERS)
def test_a_short_match_its_replay_an_audit_and_a_stopped_peer(name, tmp_path):
    able = sys.platform == "linux" and os.geteuid() == 0 and shutil.which("ip")
    needs(able, "Linux, root and iproute2, to keep the browser off the network")
    run_in(name, "tests.web.other_browsers", prefix=[*TOOL, "alone"], home=tmp_path)
