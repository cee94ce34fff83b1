"""A club's memory and CPU, with 60 programs at 15 tables: python -m benchmarks.club [PLAYERS...]

The club is a real process, with its phone server up. The players are whole peers, ten to a
process, that link to it by TLS on loopback. It needs Linux.
"""

import json
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from multiprocessing import get_context
from pathlib import Path

import trio

from p2pcards.audit.verdict import judge_file
from p2pcards.errors import P2PCardsError
from p2pcards.net.lan import Lan
from p2pcards.net.tasks import background
from p2pcards.peer import Peer, locate
from p2pcards.store.home import Home
from p2pcards.table import SeatOptions
from tests.club.support import Invented

ROUNDS = 2
TO_A_PROCESS = 10
TRIES = 10


class Undiscovered(Lan):
    """Sixty peers' discovery in a few processes would measure only zeroconf."""

    async def _discover(self):
        await trio.sleep_forever()


async def found(lan, address):
    """On a busy machine a handshake can time out, and a person would then try again."""
    for _ in range(TRIES - 1):
        with suppress(P2PCardsError):
            return await locate(lan, address)
        await trio.sleep(1)
    return await locate(lan, address)


async def play(name, address, task_status):
    with Home.temporary() as home, closing(Undiscovered(home.identity, "127.0.0.1")) as lan:
        peer = Peer(home, lan, name)
        lan.listen(0)
        async with background() as nursery:
            nursery.start_soon(peer.run)
            driver = peer.join(await found(lan, address), SeatOptions(bot="greedy"))
            task_status.started()
            await driver.run()


def play_all(names, address, club):
    async def together():
        async with trio.open_nursery() as nursery:
            for name in names:
                await nursery.start(play, name, address)

    try:
        trio.run(together)
    except BaseException:
        os.kill(club, signal.SIGTERM)  # Or it would wait for these players for ever.
        raise


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def night(players, folder):
    flags = ["--players", players, "--rounds", ROUNDS, "--home", folder, "--json"]
    command = [sys.executable, "-m", "p2pcards", "club", "--interface", "127.0.0.1", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    club = subprocess.Popen(list(map(str, command)), **pipes)
    address = next(said[1] for line in club.stderr if (said := re.search(r"--wait (\S+)", line)))
    names = [f"Player {n}" for n in range(players)]
    groups = [names[at : at + TO_A_PROCESS] for at in range(0, players, TO_A_PROCESS)]
    processes = [
        get_context("spawn").Process(target=play_all, args=(g, address, club.pid)) for g in groups
    ]
    for each in processes:
        each.start()
    at_the_start, matches = None, 0
    for line in club.stderr:
        if " paired " in line and at_the_start is None:
            at_the_start = cpu_seconds(club.pid)
        matches += " played " in line
        if " ended " in line:
            cpu = cpu_seconds(club.pid) - at_the_start
    ranking = list(map(json.loads, club.stdout))
    _, status, usage = os.wait4(club.pid, 0)
    for each in processes:
        each.join(60)
        each.terminate()
    assert (status, len(ranking), matches) == (0, players, ROUNDS * players // 4)
    assert [each.exitcode for each in processes] == [0] * len(processes)
    megabytes = usage.ru_maxrss / 1024
    print(
        f"| {players} | {matches} | {megabytes:.0f} | {cpu:.1f} | {cpu / matches:.2f} |", flush=True
    )


def cpu_ms(job):
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)


def compare_pairing(transcripts):
    invented, times = Invented(200, rounds=8), []
    for _ in range(8):
        times.append(
            cpu_ms(lambda: invented.shapes.pairing(invented.night, invented.ranking, invented.rng))
        )
        invented.play_round()
    audit = statistics.median(cpu_ms(lambda path=path: judge_file(path)) for path in transcripts)
    print(f"\nRanking and pairing 200, the slowest of 8 rounds: {max(times):.0f} ms")
    print(f"One audit of a match for four, the median: {audit:.0f} ms")


if __name__ == "__main__":
    print("| Players | Matches | Peak MB | CPU s | CPU s a match |\n" + "|--:" * 5 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for count in list(map(int, sys.argv[1:])) or (20, 60):
            night(count, home := Path(scratch, str(count)))
        compare_pairing(sorted(home.glob("season/*.p2pcards"))[:9])
