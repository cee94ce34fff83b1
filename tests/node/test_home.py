"""A node's home: which folder it is, and what happens while another program locks it."""

import sqlite3
from contextlib import closing

import pytest
import trio
from typer.testing import CliRunner

from p2pcards.cli.commands import node as command
from p2pcards.cli.main import app
from p2pcards.node.config import NodeConfig
from p2pcards.node.restarts import outlasting_locks
from p2pcards.node.service import Node
from p2pcards.store import database
from p2pcards.store.home import Home
from tests.node.test_service import SMALL
from tests.peer.world import Sensible, at_move, ended, open_room


@pytest.fixture
def locked(monkeypatch, tmp_path):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0)

    def lock():
        viewer = sqlite3.connect(tmp_path / database.FILE_NAME, isolation_level=None)
        viewer.execute("BEGIN IMMEDIATE")
        return closing(viewer)

    return lock


def test_a_lock_is_not_blamed_on_another_p2pcards(locked, tmp_path):
    with Home.open(tmp_path) as home:
        with locked(), pytest.raises(database.StoreError, match="Another program has locked"):
            home.set("name", "Lost")
        home.set("name", "Kept")
        assert home.setting("name") == "Kept"


async def test_a_node_waits_a_lock_out_and_finishes_its_match(
    locked, autojump_clock, tmp_path, caplog
):
    async def serve(home):
        peer = await room.peer("Node", home)
        try:
            await Node(peer, NodeConfig((SMALL,))).run()
        finally:
            peer.scope.cancel()

    async with open_room() as room:
        room.nursery.start_soon(outlasting_locks, tmp_path, serve)
        await trio.sleep(1)
        guest = await room.join("Node", player=Sensible(1))
        await at_move(guest, 2)
        with locked():
            await trio.sleep(40)
            assert not guest.played
        await ended(guest)
    assert guest.played[0].standing.verdict == "fair"
    assert [message for message in caplog.messages if "locked" in message] == [
        f"Another program has locked the database in {tmp_path}. The node goes on once it is free."
    ]


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("P2PCARDS_HOME", "variable")
    (tmp_path / "node.toml").write_text("home = 'file'")
    return ["node", "--config", "node.toml"]


@pytest.mark.parametrize(
    ("variable", "flags", "home", "warns"),
    [
        ("variable", [], "variable", True),
        ("variable", ["--home=flag"], "flag", False),
        ("./file", [], "file", False),
        ("", [], "file", False),
    ],
)
def test_a_variable_that_beats_the_file_says_so(
    variable, flags, home, warns, settings, monkeypatch
):
    served = []
    monkeypatch.setenv("P2PCARDS_HOME", variable)
    monkeypatch.setattr(command, "_serve", lambda *given: served.extend(given))
    CliRunner().invoke(app, [*settings, *flags], catch_exceptions=False)
    config, warnings = served
    status = CliRunner().invoke(app, [*settings, *flags, "status"], catch_exceptions=False)
    assert (config.home.name, f"running in {home}." in status.stdout) == (home, True)
    assert [str(warning) for warning in warnings] == status.stderr.splitlines()
    assert status.stderr.startswith("P2PCARDS_HOME wins over the file, so home is ") == warns
