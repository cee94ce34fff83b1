import os
import shutil
import subprocess
import sys

import pytest

from tests.cli.processes import Processes
from tests.support import ROOT, needs

TOOL = ["bash", str(ROOT / "tests" / "tools" / "lan")]
ANY_INTERFACE = {"P2PCARDS_INTERFACE": None}
CAN_MAKE_A_LAN = sys.platform == "linux" and os.geteuid() == 0 and shutil.which("ip")


class Lan(Processes):
    """Hosts 1 to N in network namespaces, with no link to any real network."""

    def __init__(self, folder):
        super().__init__(folder)
        self.name = f"t{os.urandom(4).hex()}"  # Tests seed `secrets`, and runs may overlap.

    def tool(self, verb, *arguments):
        subprocess.run([*TOOL, verb, self.name, *map(str, arguments)], check=True)

    def shell(self, host, script):
        self.tool("run", host, "sh", "-ec", script)

    def on(self, host):
        return [*TOOL, "run", self.name, host]

    def peer(self, host, *arguments):
        return self.start(f"Host{host}", *arguments, env=ANY_INTERFACE, prefix=self.on(host))

    def ask(self, host, *arguments):
        process = self.run(*self.on(host), *self.command, *arguments, env=ANY_INTERFACE)
        process.wait()
        return process.output


@pytest.fixture
def lan(tmp_path):
    needs(CAN_MAKE_A_LAN, "Linux, root and iproute2, for network namespaces")
    with Lan(tmp_path) as lan:
        yield lan
    lan.tool("down")
