"""The speed table beside an earlier commit's: python -m benchmarks.beside [COMMIT]

A shared machine's speed can drift by half within a minute. So each part of `benchmarks.speed` runs
in both versions, turn about, in turns as short as it allows, and each is compared only with its
neighbour in time. By default the commit is release 1.0's.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from tests.support import FIRST_RELEASE, ROOT, unpack

TURNS = {
    "shuffling()": 15,
    "dealing(2, '')": 31,
    "dealing(6, '')": 15,
    "from benchmarks.handover import handing_on; handing_on()": 31,
    "moving()": 7,
    "staying()": 15,
    "audits()": 7,
    "growth()": 5,
    "starting()": 15,
    "trio.run(discovering)": 15,
}
ONE_TRY = "from benchmarks import speed; speed.TRIES = 1; from benchmarks.speed import *"


def measured(part, checkout):
    """Each row's milliseconds, by name. The working folder decides which version is imported."""
    command = [sys.executable, "-c", f"{ONE_TRY}; {part}"]
    rows = {}
    for line in subprocess.check_output(command, cwd=checkout, encoding="utf-8").splitlines():
        if line.startswith("|"):
            name, milliseconds = line.strip("| ").split(" | ")[:2]
            rows[re.sub(r": [\d.]+ ×.*", "", name)] = float(milliseconds.replace(",", ""))
    return rows


def print_heading(commit):
    print(f"| What | ms at {commit} | ms now | Ratio | Its quartiles |\n|---|--:|--:|--:|--:|")


def print_rows(measure, earlier, turns):
    """`measure` is given a checkout, and answers as `measured` does."""
    results = {earlier: [], ROOT: []}
    for turn in range(turns):
        for checkout in (earlier, ROOT) if turn % 2 else (ROOT, earlier):
            results[checkout].append(measure(checkout))
    for name in results[earlier][0]:
        then, now = ([rows[name] for rows in results[each]] for each in (earlier, ROOT))
        low, ratio, high = quantiles(new / old for old, new in zip(then, now, strict=True))
        figures = f"{median(then):,.1f} | {median(now):,.1f} | {ratio:.2f}"
        print(f"| {name} | {figures} | {low:.2f} to {high:.2f} |", flush=True)


def compare(commit=FIRST_RELEASE):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package is compiled.
    with tempfile.TemporaryDirectory() as folder:
        if not unpack(commit, earlier := Path(folder)):
            sys.exit(f"This checkout's history has no commit {commit}.")
        shutil.copy(ROOT / "benchmarks" / "handover.py", earlier / "benchmarks")
        print_heading(commit)
        for part, turns in TURNS.items():
            print_rows(partial(measured, part), earlier, turns)


if __name__ == "__main__":
    compare(*sys.argv[1:])
