import os
import subprocess
import sys
from typing import get_args

import pytest
import trio

from p2pcards.crypto.signing import Identity
from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import LinkError
from p2pcards.net.lan import Lan
from p2pcards.table.frames import Browse, Tables
from tests.cli.processes import Processes, unique_name
from tests.fuzz import phone_server, texts
from tests.fuzz.records import FRAMES, fuzz, sample_frames
from tests.support import COMMAND, ROOT, needs, p2pcards

CAP = ["prlimit", f"--data={256 << 20}"]

BOMBS = """
import contextlib
from p2pcards import wire
from p2pcards.store import transcript as t
from tests.fuzz.records import FRAMES, fuzz
wide = b"\\xdc\\x00\\x40"
bushy = wide + (wide + (wide + b"\\x90" * 64) * 64) * 64
for bomb in (wide * 170_000, bushy, b"\\xde\\x00\\x40" * 170_000):
    with contextlib.suppress(wire.Malformed):
        wire.decode(bomb, FRAMES)
    with contextlib.suppress(t.Unreadable):
        t.Transcript.decode(t._START + b"\\x01" + bomb * 40)
print(sum(fuzz(2000).values()))
"""


def test_the_fuzzer_has_a_sample_of_every_frame():
    assert {type(frame) for frame in sample_frames()} == set(get_args(FRAMES))


def test_fuzzing_the_decoders_finds_only_our_own_error():
    count = fuzz(20_000)
    assert min(count["valid"], count["refused"]) > 1000


def test_fuzzing_what_is_typed_or_stored_finds_only_our_own_error():
    count = texts.fuzz(3000)
    assert min(count["valid"], count["refused"]) > 500


@pytest.mark.slow
def test_fuzzing_the_port_for_phones_finds_no_fault():
    assert len(phone_server.fuzz(200)) == 5


def test_decoders_stay_under_a_memory_cap():
    needs(sys.platform == "linux", "Linux, to cap memory")
    done = subprocess.run(
        [*CAP, sys.executable, "-c", BOMBS], cwd=ROOT, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("2000\n", "")


async def pester(address):
    lan = Lan(Identity(os.urandom(32)), "127.0.0.1")
    junk = [b"\xff" * 100_000, limits.FRAME_BYTES.to_bytes(4) + bytes(100_000), b"\0\0\0\x01\xc1"]
    for number in range(150):
        with pytest.raises((LinkError, trio.BrokenResourceError)):
            async with await lan.dial([address], None) as link:
                await link._stream.send_all(junk[number % 3])
                await link.receive(Tables)
    async with await lan.dial([address], None) as link:
        await link.send(Browse(b""))
        return await link.receive(Tables)


@pytest.mark.slow
def test_a_host_under_a_memory_cap_shrugs_off_junk_and_plays(tmp_path):
    needs(sys.platform == "linux", "Linux, to cap memory")
    with Processes(tmp_path, [*CAP, *COMMAND]) as processes:
        host = processes.start(unique_name(), "host", "durak", "--bot", "greedy", "--port", 0)
        at = host.expect("Friends run").rstrip(")").split()[-1]
        assert len(trio.run(pester, Address("127.0.0.1", int(at.split(":")[1]))).tables) == 1
        guest = p2pcards("join", at, "--bot", "greedy", "--home", tmp_path / "guest")
        assert (guest.returncode, host.wait()) == (0, 0)
