"""The speed table beside an earlier commit's: python -m benchmarks.beside [COMMIT [ROUNDS]]

Each part of `benchmarks.speed` runs in both versions, turn about, so that a drift in the machine's
speed falls on both alike. The figures are medians over the rounds. By default: release 1.0, 5.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from tests.support import FIRST_RELEASE, ROOT, unpack

PARTS = [
    "shuffling()",
    "dealing(2, '')",
    "dealing(6, '')",
    "from benchmarks.handover import handing_on; handing_on()",
    "moving()",
    "staying()",
    "audits()",
    "growth()",
    "starting()",
    "trio.run(discovering)",
]


def measured(part, checkout):
    """Each row's name and milliseconds. The working folder decides which version is imported."""
    command = [sys.executable, "-c", f"from benchmarks.speed import *; {part}"]
    for line in subprocess.check_output(command, cwd=checkout, encoding="utf-8").splitlines():
        name, milliseconds = line.strip("| ").split(" | ")[:2]
        yield re.sub(r": [\d.]+ ×.*", "", name), float(milliseconds.replace(",", ""))


def compare(commit=FIRST_RELEASE, rounds=5):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled.
    print(f"| What | ms at {commit} | ms now | Ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        checkouts = [Path(folder), ROOT]
        if not unpack(commit, checkouts[0]):
            sys.exit(f"This checkout's history has no commit {commit}.")
        shutil.copy(ROOT / "benchmarks" / "handover.py", checkouts[0] / "benchmarks")
        for part in PARTS:
            times = defaultdict(lambda: defaultdict(list))
            for turn in range(int(rounds)):
                for checkout in checkouts[:: 1 if turn % 2 else -1]:
                    for name, milliseconds in measured(part, checkout):
                        times[name][checkout].append(milliseconds)
            for name, by_checkout in times.items():
                then, now = (median(by_checkout[checkout]) for checkout in checkouts)
                print(f"| {name} | {then:,.1f} | {now:,.1f} | {now / then:.2f} |", flush=True)


if __name__ == "__main__":
    compare(*sys.argv[1:])
