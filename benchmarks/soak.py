"""A node at 20 tables for 500 matches, with a restart: python -m benchmarks.soak [MATCHES]

It needs Linux and root: the node and its opponent run on two hosts of a private LAN.
"""

import json
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from p2pcards.node import status
from p2pcards.store.home import Home
from tests.lan.conftest import Lan

TABLES = 20
FLAGS = ["--bot", "greedy", "--max-tables", TABLES, "--log", "json"]


def logged(process, event):
    lines = (json.loads(line) for line in process.output.splitlines() if f'"{event}"' in line)
    return [line for line in lines if line["event"] == event]


def sample(lan, node):
    pid, now = node.popen.pid, status.read(lan.home("Host1")) or {"tasks": 0, "tables": []}
    megabytes = int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    playing = sum(bool(table["match"]) for table in now["tables"])
    return megabytes, now["tasks"], len(list(Path(f"/proc/{pid}/fd").iterdir())), playing


def soak(lan, goal):
    lan.tool("up", 2)
    guest = lan.peer(2, "node", "--join", "durak", *FLAGS)
    print(
        "| Matches | Peak MB | Peak tasks | Peak descriptors | Most in play |\n" + "|--:" * 5 + "|"
    )
    played = 0
    for half in (goal // 2, goal):
        node, before = lan.peer(1, "node", "--open", TABLES, *FLAGS), played
        while played < half:
            until, samples = min(played + goal // 10, half), []
            while (played := before + len(logged(node, "played"))) < until:
                assert node.popen.poll() is None, node.output
                samples.append(sample(lan, node))
                time.sleep(0.5)
            peaks = " | ".join(f"{max(column):.0f}" for column in zip(*samples, strict=True))
            print(f"| {played} | {peaks} |", flush=True)
        node.popen.terminate()
        assert node.wait() == 0
        played = before + sum(line["verdict"] == "fair" for line in logged(node, "played"))
        print(f"Stopped by SIGTERM. It had resumed {len(logged(node, 'resumed'))} at its start.")

    # Let what is in play end, at a node that opens no table that the guest would join.
    node = lan.peer(1, "node", "--game", "daupun", *FLAGS)
    with Home.peek(lan.home("Host1")) as home:
        deadline = time.monotonic() + 120
        while home.matches(only_open=True) and time.monotonic() < deadline:
            time.sleep(1)
        started = len(home.matches())
    for process in (node, guest):
        process.popen.terminate()
        process.wait()
    found = lan.audit(timeout=3600)
    print(
        f"{started} matches started. Both nodes' transcripts:",
        dict(Counter(f["verdict"] for f in found)),
    )
    return [f["verdict"] for f in found] == ["fair"] * 2 * started


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Lan(Path(folder)) as lan:
        try:
            sys.exit(not soak(lan, int(sys.argv[1]) if sys.argv[1:] else 500))
        finally:
            lan.tool("down")
