"""Exporting a season's site: python -m benchmarks.site

The matches are whole ones of 24 cards. Time is the CPU's, over the command and all its workers.
"""

import os
import subprocess
import tempfile
from pathlib import Path

from benchmarks.standings import make
from tests.support import COMMAND


def export(folder, site):
    env = os.environ | {"XDG_CACHE_HOME": str(folder.with_suffix(".cache"))}
    command = [*COMMAND, "standings", folder, "--site", site, "--home", folder / "no home"]
    before = os.times()
    subprocess.run(command, capture_output=True, check=True, env=env)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def main():
    with tempfile.TemporaryDirectory() as scratch:
        for count in (50, 200):
            folder = make(Path(scratch, f"matches{count}"), count, is_whole=True)
            site = Path(scratch, f"site{count}")
            first, second = export(folder, site), export(folder, site)
            size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) / 1e6
            print(f"{count} matches: {first:.1f} s, then {second:.1f} s, and {size:.1f} MB")


if __name__ == "__main__":
    main()
