import os
import random

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# These start browsers or build networks.
SLOW_PLACES = "tests/web/", "tests/phones/", "tests/lan/"


@pytest.hookimpl(tryfirst=True)  # Before -m selects.
def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW_PLACES) and not item.get_closest_marker("long"):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True, scope="session")
def private_environment(tmp_path_factory):
    """No test may touch the user's home or network, even by leaving out a flag."""
    os.environ["P2PCARDS_HOME"] = str(tmp_path_factory.mktemp("default-home"))
    os.environ["P2PCARDS_INTERFACE"] = "127.0.0.1"
    os.environ["P2PCARDS_LANG"] = "en"
    os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # Or a seated phone would call the desktop's bus.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Hundreds of processes would each compile all.
    os.environ.pop("PYTHONUTF8", None)  # It would hide what users get.


@pytest.fixture(autouse=True)
def seeded_deals(request, monkeypatch):
    """Keys, deals and trio's order of tasks follow from the test's name, in its own process."""
    rng = random.Random(request.node.nodeid)
    monkeypatch.setattr("secrets.SystemRandom", lambda: rng)
    monkeypatch.setattr("secrets.token_bytes", rng.randbytes)
    monkeypatch.setattr("trio._core._run._r", random.Random(0))
    monkeypatch.setattr("trio._core._run._ALLOW_DETERMINISTIC_SCHEDULING", True)
