import pytest

from p2pcards.crypto.signing import Identity
from p2pcards.store.home import Home
from tests import plugins
from tests.audit.support import remember, with_identities
from tests.table import Table


@pytest.fixture(autouse=True)
def private_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def west(tmp_path_factory):
    """West's home, and its matches, oldest first: three with South, one with another South."""
    folder = tmp_path_factory.mktemp("west")
    south, namesake = Identity(b"b" * 32), Identity(b"n" * 32)
    with Home.open(folder) as home:

        def table(seed, other, **options):
            fresh = Table(options={"deck": 24, **options}, seed=seed, names=["West", "South"])
            return with_identities(fresh, [home.identity, other])

        tables = [
            table(1, south).run(),
            table(2, namesake).run(),
            table(3, south, reveal="never").run(),
            table(4, south).run_to("move"),
        ]
        return folder, [remember(home, each) for each in tables]


@pytest.fixture
def misere(tmp_path):
    """Release 1.0's example plug-in, which has no scene of its own, as if it were installed."""
    plugins.install_1_0(tmp_path / "site")
    with plugins.found_in(tmp_path / "site"):
        yield "misere"
