"""A node at 20 tables for 500 matches, with a restart: python -m benchmarks.soak [MATCHES]

Two phones sit down again and again at one of its tables, and play with its bot. It needs Linux,
root and Chromium: the node, its opponent and the phones run on three hosts of a private LAN.
"""

import json
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.phones import PLAY_BY_ITSELF
from p2pcards.node import status
from p2pcards.store.home import Home
from tests.phones.support import THIRD, evening_in

TABLES = 20
FLAGS = ["--bot", "greedy", "--max-tables", TABLES, "--log", "json"]
SETTINGS = f"""
phones = true
max_tables = {TABLES}
table = [{{ bot = "greedy", open = {TABLES - 1} }}, {{ bot = "greedy", seats = 3 }}]
"""
GUESTS_SETTINGS = f"""
max_tables = {TABLES}
join = [{{ game = "durak", seats = 2, bot = "greedy" }}]
"""
KEEP_SITTING_DOWN = """async (name) => {
  const { model } = await import(new URL("core/state.js", document.baseURI));
  const { send } = await import(new URL("core/link.js", document.baseURI));
  const { phone } = await import(new URL("phone/state.js", document.baseURI));
  window.verdicts = {};
  setInterval(() => {
    const { match, lobby } = model;
    const table = phone.tables?.find((each) => each.seats === 3 && each.open);
    if (match?.ending) {
      verdicts[match.id] = match.verdict;
      // The ending shows before the last seal has come.
      if (match.verdict !== "unfinished") send("leave", { table: match.terms.id });
    } else if (lobby && table) send("seek", { wanted: table.offer, name });
  }, 1500);
}"""


def logged(process, event):
    lines = (json.loads(line) for line in process.output.splitlines() if f'"{event}"' in line)
    return [line for line in lines if line["event"] == event]


def sample(lan, node):
    pid, now = node.popen.pid, status.read(lan.home("Host1")) or {"tasks": 0, "tables": []}
    megabytes = int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    playing = sum(bool(table["match"]) for table in now["tables"])
    return megabytes, now["tasks"], len(list(Path(f"/proc/{pid}/fd").iterdir())), playing


def playing_phone(lan, link, name):
    phone = lan.phone(link)
    phone.until(lambda: phone.read("lobby"))
    phone.page.evaluate(PLAY_BY_ITSELF)
    phone.page.evaluate(KEEP_SITTING_DOWN, name)
    return phone


def soak(lan, goal):
    (settings := lan.folder / "node.toml").write_text(SETTINGS, encoding="utf-8")
    (guests := lan.folder / "guest.toml").write_text(GUESTS_SETTINGS, encoding="utf-8")
    guest = lan.peer(THIRD, "node", "--config", guests, "--log", "json")
    phones, by_phones = [], []
    print(
        "| Matches | Peak MB | Peak tasks | Peak descriptors | Most in play |\n" + "|--:" * 5 + "|"
    )
    played = 0
    for half in (goal // 2, goal):
        node, before = lan.peer(1, "node", "--config", settings, "--log", "json"), played
        link = re.search(r"http://[\w.:/?#-]+", node.expect("http://"))[0]
        phones = phones or [playing_phone(lan, link, name) for name in ("Ann", "Bo")]
        while played < half:
            until, samples = min(played + goal // 10, half), []
            while (played := before + len(logged(node, "played"))) < until:
                assert node.popen.poll() is None, node.output
                samples.append(sample(lan, node))
                phones[0].page.wait_for_timeout(500)
            peaks = " | ".join(f"{max(column):.0f}" for column in zip(*samples, strict=True))
            print(f"| {played} | {peaks} |", flush=True)
        node.popen.terminate()
        assert node.wait() == 0
        played = before + sum(line["verdict"] == "fair" for line in logged(node, "played"))
        print(f"Stopped by SIGTERM. It had resumed {len(logged(node, 'resumed'))} at its start.")
        by_phones.append(len(phones[0].page.evaluate("verdicts")) - sum(by_phones))

    # Let what is in play end, at a node that opens no table that the guest would join.
    node = lan.peer(1, "node", "--game", "daupun", "--phones", *FLAGS)
    with Home.peek(lan.home("Host1")) as home:
        deadline = time.monotonic() + 120
        while home.matches(only_open=True) and time.monotonic() < deadline:
            time.sleep(1)
        started = len(home.matches())
    phones[0].page.wait_for_timeout(3000)  # For the phones to note their last verdicts.
    for process in (node, guest):
        process.popen.terminate()
        process.wait()
    found = lan.audit(timeout=3600)
    on_phones = [list(phone.page.evaluate("verdicts").values()) for phone in phones]
    with_phones = sum(len(each["seats"]) == 3 for each in found)
    print(f"{started} matches started, {with_phones} of them with phones.")
    print("The phones finished {} before the restart, and {} after it.".format(*by_phones))
    print("The nodes' transcripts:", dict(Counter(each["verdict"] for each in found)))
    print("The phones' own verdicts:", [dict(Counter(each)) for each in on_phones])
    return (
        [each["verdict"] for each in found] == ["fair"] * (2 * started - with_phones)
        and all(by_phones)
        and on_phones == [["fair"] * with_phones] * 2
        and not any(phone.faults for phone in phones)
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, evening_in(Path(folder)) as lan:
        sys.exit(not soak(lan, int(sys.argv[1]) if sys.argv[1:] else 500))
