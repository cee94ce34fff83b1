"""The standings command on many files: python -m benchmarks.standings

Time is measured on 1,000 whole matches of 24 cards. Memory is measured on matches that are resigned
in the deal, since ten thousand whole ones take long to make, and no transcript is held for long.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from p2pcards.crypto.signing import Identity
from p2pcards.workers import on_all_cores
from tests.audit.support import with_identities
from tests.support import COMMAND
from tests.table import NOON, Table

MEMBERS = 20


def match_file(job):
    folder, number, is_whole = job
    members = number % MEMBERS, (number + 1 + number // MEMBERS % (MEMBERS - 1)) % MEMBERS
    table = Table(options={"deck": 24}, seed=number, names=[f"Member {n}" for n in members])
    with_identities(table, [Identity(bytes([n]) * 32) for n in members], NOON + 600 * number)
    if not is_whole:
        table.run_to("shares").seats[0].seal_early(concedes=True)  # Any sooner, it would be void.
    table.run().transcript().write(folder / f"{number}.p2pcards")


def make(folder, count, is_whole):
    list(on_all_cores(match_file, ((folder, number, is_whole) for number in range(count))))
    return folder


def measure(folder):
    """Seconds, and the peak MB of its largest process."""
    env = os.environ | {"XDG_CACHE_HOME": str(folder.with_suffix(".cache"))}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    start = time.perf_counter()
    process = subprocess.Popen([*COMMAND, "standings", folder], stdout=subprocess.DEVNULL, env=env)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def main():
    with tempfile.TemporaryDirectory() as scratch:
        whole = make(Path(scratch, "whole"), 1000, is_whole=True)
        (first, _), (second, _) = measure(whole), measure(whole)
        print(f"1,000 files: {first:.1f} s, then {second:.2f} s, or {second / first:.3f} of that")
        for count in (1000, 10_000):
            _, peak = measure(make(Path(scratch, f"short{count}"), count, is_whole=False))
            print(f"{count} files: {peak:.0f} MB")


if __name__ == "__main__":
    main()
