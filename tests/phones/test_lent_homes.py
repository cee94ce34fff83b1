import pytest

from p2pcards.server.phones.lent_homes import LentHomes
from p2pcards.store.database import FILE_NAME
from p2pcards.store.home import Home
from tests.table import Table

LIMIT = 3


@pytest.fixture
def homes(tmp_path, monkeypatch):
    monkeypatch.setattr("p2pcards.net.limits.LENT_HOMES", LIMIT)
    return LentHomes(tmp_path)


def newcomer(homes, number):
    assert homes.make_room(in_use=())
    Home.open(folder := homes.folder_of(bytes([number]) * 32)).close()
    return folder


def test_strangers_push_out_only_each_other(homes, tmp_path):
    table = Table()
    played = []
    for number in range(LIMIT + 1):
        played.append(folder := newcomer(homes, number))
        with Home.open(folder) as home:
            home.add_match(table.referee.charter, b"setup", {0: table.keys[0]})
            home.close_match(table.referee.charter.id)
    (damaged := newcomer(homes, 9)).joinpath(FILE_NAME).write_bytes(b"junk" * 999)
    (stray := tmp_path / "lent" / ".DS_Store").touch()

    strangers = [newcomer(homes, number) for number in range(10, 20)]
    left = set(tmp_path.glob("lent/*"))
    assert left - set(strangers) == {*played, damaged, stray}
    assert len(left & set(strangers)) == LIMIT
    assert not homes.make_room(in_use=strangers)
