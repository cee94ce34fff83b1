"""When the UDP port is open, what the invitation says when it isn't, and its extra."""

import os
import shutil
import socket
import sys
import tomllib
from contextlib import asynccontextmanager

import psutil
import pytest
from trio.testing import wait_all_tasks_blocked

from p2pcards.browser.offer import read_link
from p2pcards.cli.terminal import phone_doctor
from p2pcards.net.interfaces import interfaces_to_use
from p2pcards.net.lan import Lan
from p2pcards.peer import Peer
from p2pcards.server.phones import app_extra
from p2pcards.server.phones.server import phone_server_of
from p2pcards.store.home import Home
from p2pcards.translator import Translator
from tests.lan.conftest import CAN_MAKE_A_LAN
from tests.phones.test_installs import NOT_IN_A_CHECKOUT, run
from tests.support import ROOT, is_taken, needs
from tests.webrtc.by_hand import laptop_on_a_lan, until_it_answers

tr = Translator("en", screen="terminal")


@pytest.fixture
def opened(monkeypatch):
    """Nothing is sent to its UDP port, so no WebRTC starts."""
    monkeypatch.setattr("p2pcards.server.phones.server.PhoneServer._make_files", _nothing)

    @asynccontextmanager
    async def open_server(home):
        async with phone_server_of(Peer(home, Lan(home.identity, "127.0.0.1"))) as server:
            server.open()
            await wait_all_tasks_blocked()
            yield server

    return open_server


async def _nothing(server):
    pass


def udp_addresses(server):
    sockets = psutil.Process().net_connections("udp")
    return [each.laddr.ip for each in sockets if each.laddr and each.laddr.port == server.port]


def warnings_of(server):
    return " ".join(map(tr, server.invitation().warnings))


async def test_the_udp_port_opens_and_closes_with_the_phones_port(opened):
    with Home.temporary() as home:
        async with opened(home) as server:
            assert is_taken(server.port, socket.SOCK_DGRAM)
            assert {*udp_addresses(server)} <= {"127.0.0.1"}
            assert "app" not in warnings_of(server)
            server.close()
            await wait_all_tasks_blocked()
            assert not is_taken(server.port, socket.SOCK_DGRAM)
            with socket.socket(type=socket.SOCK_DGRAM) as another_program:
                another_program.bind(("127.0.0.1", server.port))
                server.open()
                await wait_all_tasks_blocked()
                assert f"UDP port {server.port} can't be opened" in warnings_of(server)


async def test_the_fingerprint_outlasts_a_restart_and_a_damaged_one_is_replaced(opened):
    async def fingerprint():
        async with opened(home) as server:
            return read_link(server.invitation().ways[0].link).fingerprint

    with Home.temporary() as home:
        first = await fingerprint()
        assert await fingerprint() == first
        for damaged in (home.setting("certificate")[:-90], 7):
            home.set("certificate", damaged)
            assert await fingerprint() != first


async def test_without_the_extra_the_invitation_and_the_doctor_say_how_to_add_it(
    opened, monkeypatch
):
    monkeypatch.setattr(app_extra, "AIORTC", "0.0")
    with Home.temporary() as home:
        async with opened(home) as server:
            assert udp_addresses(server) == []
            assert not is_taken(server.port, socket.SOCK_DGRAM)
            assert 'pip install ".[app]"' in warnings_of(server)
    notes = phone_doctor.notes(interfaces_to_use("127.0.0.1"), True)
    assert any('pip install ".[app]"' in tr(note.text) for note in notes)


def test_the_version_that_run_py_adds_is_the_extras():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert f"aiortc=={app_extra.AIORTC}" in project["optional-dependencies"]["app"]


@pytest.mark.long
def test_run_py_adds_the_extra_beside_a_running_table_or_says_that_it_could_not(tmp_path):
    needs(CAN_MAKE_A_LAN, "Linux, root and iproute2, for network namespaces")
    checkout = shutil.copytree(ROOT, tmp_path / "checkout", ignore=NOT_IN_A_CHECKOUT)
    fetched = "p2pcards/server/phones/fetched"
    shutil.copytree(ROOT / fetched, checkout / fetched)
    command, pip = [sys.executable, checkout / "run.py"], [checkout / ".venv/bin/pip"]
    run(*command, "--version")
    before = set(run(*pip, "freeze").splitlines())
    assert not any(line.startswith("aiortc") for line in before)
    run(*pip, "download", "--dest", tmp_path / "wheels", f"aiortc=={app_extra.AIORTC}")

    def with_wheels_in(folder):
        env = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder)}
        return laptop_on_a_lan(tmp_path, command, env)

    with with_wheels_in(checkout) as host:
        host.until(lambda output: "could not be fetched. It takes the internet" in output)
        assert host.popen.poll() is None
    with with_wheels_in(tmp_path / "wheels") as host:
        assert "Fetching what the app's link needs" in host.output
        until_it_answers(host)
    assert before < set(run(*pip, "freeze").splitlines())
