"""The main job, from packages installed outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT, needs


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.DEVNULL)


@pytest.mark.long
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_two_and_six_hosts_finish_by_discovery_alone(source, lan, tmp_path):
    if source == "wheel":
        run(
            sys.executable,
            "-m",
            "build",
            "--wheel",
            "--no-isolation",
            "-o",
            tmp_path,
            ROOT,
            cwd=tmp_path,
        )
        [package] = tmp_path.glob("*.whl")
    else:
        needs(shutil.which("git") and (ROOT / ".git").exists(), "a git checkout")
        package = f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    pip = [sys.executable, "-m", "pip", "--python", "env/bin/python", "install", "-q"]
    run(*pip, "--only-binary=:all:", package, cwd=tmp_path)
    lan.command = [tmp_path / "env" / "bin" / "p2pcards"]
    lan.tool("up", 6)
    for seats in (2, 6):
        peers = [lan.peer(1, "host", "durak", "--seats", seats, "--bot", "greedy")]
        peers[0].expect("Seated")
        peers += [lan.peer(host, "join", "--bot", "greedy") for host in range(2, seats + 1)]
        assert [peer.wait() for peer in peers] == [0] * seats
        lan.assert_all_fair(seats)
        shutil.rmtree(tmp_path / "out")
