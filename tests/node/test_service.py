import json
import os
import re
from collections import defaultdict
from dataclasses import replace

import pytest
import trio

from p2pcards.errors import BadInput
from p2pcards.node.config import Hosting, Joining, NodeConfig, table_terms
from p2pcards.node.config_file import read_config
from p2pcards.node.service import Node
from p2pcards.peer import locate
from p2pcards.persistence.storage import saved_seats_in
from p2pcards.store.home import Home
from p2pcards.table import Role, Terms
from p2pcards.table.clock import Timer
from p2pcards.table.play.loading import Loading
from tests.cli.processes import Processes, unique_name
from tests.peer.world import BY_HAND, Sensible, at_move, ended, open_room
from tests.support import ROOT, needs, p2pcards

EXAMPLE = ROOT / "examples" / "node" / "node.toml"
SMALL = Hosting(Terms("durak", 2, {"deck": 24}), "greedy")


async def start_node(room, folder, **config):
    room.homes.append(home := Home.open(folder))
    peer = await room.peer("Node", home)
    peer.out = config.get("out")
    node = Node(peer, NodeConfig(**{"tables": (SMALL,)} | config))
    node.scope, node.stopped = trio.CancelScope(), trio.Event()

    async def run():
        with node.scope, home:
            await node.run()
        peer.scope.cancel()
        node.stopped.set()

    room.nursery.start_soon(run)
    await trio.sleep(1)
    return node


@pytest.mark.slow
async def test_a_table_stays_open_up_to_the_limit_and_a_restart_loses_nothing(
    autojump_clock, tmp_path
):
    async with open_room() as room:
        node = await start_node(room, tmp_path, max_tables=3)
        guests = [await room.join("Node", player=Sensible(10)) for _ in range(3)]
        await at_move(guests[-1], 2)
        assert [bool(table["match"]) for table in node._status()["tables"]] == [True] * 3
        node.scope.cancel()
        await node.stopped.wait()
        node = await start_node(room, tmp_path, max_tables=3)
        await ended(*guests)
        await trio.sleep(5)
        assert [guest.played[0].standing.verdict for guest in guests] == ["fair"] * 3
        assert node._status()["played"] == {"fair": 3}
        assert [table["match"] for table in node._status()["tables"]] == [None]


async def test_a_match_that_ended_while_it_was_away_is_counted_once(
    autojump_clock, tmp_path, monkeypatch
):
    advance, timer = Loading.advance, defaultdict(Timer)

    def load_slowly(loading, clock):
        return advance(loading, clock) if timer[loading].has_run(3, clock) else None

    tables = (Hosting(table_terms("durak", 2, {"deck": 24}, 3, 0, "none"), "none"),)
    async with open_room() as room:
        node = await start_node(room, tmp_path, tables=tables)
        guests = [await room.join("Node", player=Sensible(1)) for _ in range(2)]
        await at_move(guests[-1], 2)
        node.scope.cancel()
        await node.stopped.wait()
        await guests[0].changed.until(lambda: guests[0].played)
        monkeypatch.setattr(Loading, "advance", load_slowly)  # Its transcript could come first.
        node = await start_node(room, tmp_path, tables=tables)
        await ended(*guests)
        await trio.sleep(30)
        assert node._status()["played"] == {"fair": 3}


async def test_an_abandoned_table_is_freed_and_its_player_told(autojump_clock, tmp_path):
    async with open_room() as room:
        node = await start_node(room, tmp_path, max_tables=1, patience=60)
        guest = await room.join(**BY_HAND)
        await trio.sleep(300)
        assert [table["players"] for table in node._status()["tables"]] == [["Node"]]
        assert [(m.open, m.verdict) for m in node._peer.home.matches()] == [(False, "unfinished")]
        assert (guest.ended.is_set(), "Node gave this match up" in str(guest.error)) == (True, True)


async def test_its_bot_takes_a_rematch(autojump_clock, tmp_path):
    async with open_room() as room:
        await start_node(room, tmp_path)
        guest = await room.join(role=Role.PAGE)
        await guest.changed.until(lambda: guest.played)
        guest.play_again()
        await guest.changed.until(lambda: len(guest.played) == 2)
        assert [played.standing.verdict for played in guest.played] == ["fair", "fair"]


async def test_it_joins_only_tables_that_match_and_prunes(autojump_clock, tmp_path, caplog):
    caplog.set_level("INFO", "p2pcards")
    async with open_room() as room:
        wanted = Joining("durak", options={"variant": "Perevodnoy"}, bot="greedy")
        node = await start_node(room, tmp_path, tables=(), joins=(wanted,), keep_days=0)
        plain, transfer = await room.host(), await room.host(options={"variant": "perevodnoy"})
        await ended(transfer)
        assert (plain.match, transfer.played[0].standing.verdict) == (None, "fair")
        assert len(node._peer.home.matches()) == 1
        assert {"joining", "playing", "played"} <= set(caplog.messages)
    async with open_room() as room:
        node = await start_node(room, tmp_path, tables=(), keep_days=0)
        assert node._peer.home.matches() == []


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: re.sub(
            r"(?m)^\w+|\[\[\w+|durak|variant", lambda m: m[0].upper(), text
        ).encode(),
        lambda text: text.replace("max_tables = 20", 'max-tables = "20"').encode(),
    ],
    ids=["BOM and CRLF", "UTF-16", "capitals", "hyphen and quotes"],
)
def test_the_example_file_reads_alike_however_it_is_saved(save, tmp_path):
    (path := tmp_path / "node.toml").write_bytes(save(EXAMPLE.read_text("utf-8")))
    config = read_config(path)
    assert config == read_config(EXAMPLE)
    assert (config.max_tables, config.tables[2].terms.options) == (20, {"ante": 5, "cap": 10})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("keep_days", "keep_day", "line 9, keep_day: No such key here. Try: keep_days"),
        ("patience = 600", "patience = -1", "line 6, patience: It must be a number"),
        ('bot = "normal"', 'bot = "genius"', "line 19, bot: "),
        ("bots = 2", "bots = 3", "line 18, bots: That leaves no seat"),
        ('"perevodnoy"', '"french"', "line 20, options: Option variant can't be"),
        ('preset = "long"', 'preset = "long"\nseats = 3', "line 25, seats: Daupun can't"),
        ("host =", "hosts =", "line 36, hosts: "),
        ("[[join]]", "[[joins]]", "line 33, joins: "),
        ('"House"', "“House”", "line 3.*straight quotes"),
    ],
)
def test_a_mistake_names_its_key_and_line(old, new, message, tmp_path):
    (path := tmp_path / "node.toml").write_text(
        EXAMPLE.read_text("utf-8").replace(old, new), "utf-8"
    )
    with pytest.raises(BadInput, match=message):
        read_config(path)


@pytest.mark.slow
def test_the_unit_files_command_logs_reports_and_stops_cleanly(tmp_path):
    needs(os.name == "posix", "signals")
    unit = EXAMPLE.with_name("p2pcards.service").read_text()
    arguments = re.search("ExecStart=(.*)", unit)[1].split()[1:-1]
    name = unique_name()
    with Processes(tmp_path) as processes:
        node = processes.start(name, *arguments, EXAMPLE, "--log", "json", "--delay", 0)
        table = json.loads(node.expect('"game": "daupun"'))["table"]
        assert processes.start("Guest", "join", table, "--bot", "greedy").wait() == 0
        assert json.loads(node.expect('"played"'))["verdict"] == "fair"
        status = ["node", "status", "--home", processes.home(name)]
        assert f"{name} has been up" in p2pcards(*status).stdout
        node.popen.terminate()
        assert node.wait() == 0
        assert [json.loads(line)["event"] for line in node.output.splitlines()][-1] == "stopped"
        assert p2pcards(*status).returncode == 3
        processes.assert_all_fair(2)


async def test_a_full_node_keeps_no_table_for_a_rematch(autojump_clock, tmp_path):
    async with open_room() as room:
        node = await start_node(room, tmp_path, max_tables=1)
        guest = await room.join(role=Role.PAGE)
        await guest.changed.until(lambda: guest.played)
        await trio.sleep(5)
        assert [table["players"] for table in node._status()["tables"]] == [["Node"]]


async def test_guests_who_join_together_each_get_a_table(autojump_clock, tmp_path):
    async with open_room() as room:
        await start_node(room, tmp_path, tables=(replace(SMALL, open=2),))
        peers = [await room.peer() for _ in range(4)]
        tables = [await locate(peer.network, None) for peer in peers]
        assert len({found.info.id for found in tables}) == 1
        guests = [
            room.sit(p, p.join, found, **BY_HAND) for p, found in zip(peers, tables, strict=True)
        ]
        await trio.sleep(5)
        assert len({guest.match.id for guest in guests}) == 4
        held = [[saved_seat.id for saved_seat, _ in saved_seats_in(peer.home)] for peer in peers]
        assert held == [[guest.table.id] for guest in guests]


async def test_a_folder_that_stops_taking_transcripts_costs_no_match(
    autojump_clock, tmp_path, caplog
):
    out = tmp_path / "out"
    async with open_room() as room:
        node = await start_node(room, tmp_path / "home", out=out)
        guest = await room.join(player=Sensible(5))
        await at_move(guest, 2)
        out.rmdir()
        out.touch()
        node.scope.cancel()
        await node.stopped.wait()
        assert "Can't write" in caplog.text
        await start_node(room, tmp_path / "home")
        await ended(guest)
        assert guest.played[0].standing.verdict == "fair"


def test_it_does_not_start_with_a_folder_that_it_cannot_write_in(tmp_path):
    done = p2pcards("node", "--out", f"{os.devnull}/x", "--home", tmp_path)
    assert (done.returncode, "Choose another folder" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("flags", "is_told"),
    [("--seats 3", True), ("--bot greedy", False), ("--game durak --seats 3", False)],
)
def test_it_says_that_a_tables_flags_choose_no_table_to_join(flags, is_told, tmp_path):
    # A later mistake stops it, or it would sit down at other tests' tables.
    done = p2pcards("node", "--join", "durak", *flags.split(), "--standings", "--home", tmp_path)
    assert "Standings are shown to phones" in done.stderr
    assert ("--join takes any table" in done.stderr) == is_told
