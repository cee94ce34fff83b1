"""From the deck reaching a waiting seat to its shuffle being sent, between two processes.

`benchmarks.beside` copies this into the earlier checkout, so it uses only what release 1.0 has.
Run as a program, it is `timed_peer` with two more events.
"""

import subprocess
import sys
from unittest import mock

import trio

from benchmarks import timed_peer
from p2pcards.match.steps import Shuffle
from p2pcards.net.link import Link


def handing_on():
    from benchmarks import speed

    def start_peer(folder, number, *arguments):
        command = [sys.executable, "-m", "benchmarks.handover", f"{folder}/{number}", *arguments]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    def once():
        _, guest = speed.real_match(2, "resign")
        return speed.times(guest, "sent")[None] - speed.times(guest, "reached")[None]

    with mock.patch.object(speed, "start_peer", start_peer):
        timing = speed.timed(once, speed.TRIES)
    speed.row("The deck reaching a waiting seat, to its shuffle sent", timing)


def timed_guest():
    """The second seat checks the first's shuffle and then its own, which is its next message."""
    check, send, checked = Shuffle._check, Link.send, []

    def checking(step, context, seat, body):
        if not checked:
            timed_peer.mark("reached")
        checked.append(body)
        return check(step, context, seat, body)

    async def sending(link, *frames):
        await send(link, *frames)
        messages = (message for frame in frames for message in getattr(frame, "messages", ()))
        if len(checked) == 2 and any(checked[1] in message for message in messages):
            timed_peer.mark("sent")

    Shuffle._check, Link.send = checking, sending
    trio.run(timed_peer.main, *sys.argv[1:])


if __name__ == "__main__":
    timed_guest()
