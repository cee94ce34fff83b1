"""The speed table: python -m benchmarks.speed

Times are also given in mul, one variable-base multiplication timed in the same run, so that they
hold across machines. It uses the loopback interface only.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import trio
from msgspec.structs import replace

from benchmarks.floor import costs, cpu, floor, timed
from benchmarks.handover import handing_on
from p2pcards.audit.head_to_head import head_to_head
from p2pcards.audit.history import past_matches
from p2pcards.audit.verdict import judge
from p2pcards.bots import load
from p2pcards.cards import PACK
from p2pcards.crypto.elgamal import Ciphertext, SecretKey
from p2pcards.crypto.group import random_scalar
from p2pcards.crypto.shuffle import shuffle, verify_shuffle
from p2pcards.games.claims import NeedsAside
from p2pcards.games.moves import Move
from p2pcards.match.hands import HiddenHand, card_point
from p2pcards.match.steps import Give
from p2pcards.net.tasks import background
from p2pcards.peer import PeerOptions, open_peer
from p2pcards.peer.finder import Finder
from p2pcards.store.home import Home
from p2pcards.store.transcript import Transcript
from tests.table import Table

TRIES = 9


def row(what, timing, least=None, goal=""):
    (seconds, mul), least = timing, "" if least is None else f"{least:,.0f}"
    print(f"| {what} | {seconds * 1000:,.1f} | {mul:,.0f} | {least} | {goal} |", flush=True)


def cpu_of(work, tries=TRIES):
    return timed(lambda: cpu(work), tries)


def in_mul(seconds):
    return timed(lambda: seconds, TRIES)


def greedy_table(seats=2, seed=0, apart=False):
    table = Table(seats=seats, seed=seed, apart=apart)
    table.choose = load("greedy").choose
    return table


def shuffling():
    step, rng = Table().run_to("shuffle", 1).referee.current, random.SystemRandom()

    def work():
        _, proof = shuffle(b"", step.joint_key, step.deck, rng)
        verify_shuffle(b"", step.joint_key, step.deck, proof)

    row("Mix, prove and verify 36 cards, CPU", cpu_of(work, 51), floor(work), "700")


def start_peer(folder, number, *arguments):
    command = [sys.executable, "-m", "benchmarks.timed_peer", f"{folder}/{number}", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def real_match(seats, how):
    """Each peer's events."""
    with tempfile.TemporaryDirectory() as folder:
        peers = [start_peer(folder, 0, str(seats), how)]
        invite = [json.loads(peers[0].stdout.readline()) for _ in range(2)][1]["invite"]
        peers += [start_peer(folder, n, str(seats), how, invite) for n in range(1, seats)]
        return [list(map(json.loads, peer.communicate()[0].splitlines())) for peer in peers]


def times(events, name):
    return {event.get("move"): event["at"] for event in events if event["event"] == name}


def dealing(seats, goal):
    def once():
        events = [event for peer in real_match(seats, "resign") for event in peer]
        return times(events, "asked")[None] - times(events, "full")[None]

    def all_seats_work(seed):
        return floor(lambda: greedy_table(seats, seed, apart=True).run_to("move"))

    least = median(map(all_seats_work, range(TRIES))) / 2
    row(
        f"Table full to first move, {seats} processes",
        timed(once, TRIES),
        least,
        goal,
    )


def moving():
    delays, floors = [], []
    for seed in range(3):
        first, second = real_match(2, "play")
        for mover, other in ((first, second), (second, first)):
            verified = times(other, "verified")
            delays += [verified[move] - at for move, at in times(mover, "chosen").items()]
        table = greedy_table(seed=seed, apart=True)
        while step := table.referee.current:
            floors += [floor(table.advance)][: step.kind == "move"]
    row(
        "A Durak move, chosen to verified by the other seat",
        in_mul(median(delays)),
        median(floors),
        "250",
    )


def staying():
    tables = (Table("daupun", seed=seed).run_to("move") for seed in range(100))
    table = next(t for t in tables if Move("stay") in t.mover.view().legal)
    seat, step = table.mover.number, table.referee.current
    context = table.referee.context(seat)

    def work():
        step.judge(context, seat, step.play(context, table.keys[seat], Move("stay"), table.rng))

    row(
        "Daupun's `stay` on five hidden cards, proved and verified",
        cpu_of(work),
        floor(work),
        "3,000",
    )


def passing():
    """The move that sets them aside, and the step that gives them."""
    rng = random.SystemRandom()
    key, receiver = (SecretKey(random_scalar(rng)) for _ in range(2))
    cards, needs = rng.sample(PACK, 13), NeedsAside(count=3)
    faces = (Ciphertext.face_up(card_point(card), key.public) for card in cards)
    held = [card.masked(key.public, random_scalar(rng)) for card in faces]
    hand = HiddenHand(key.public).drawing(*held)

    def work():
        disclosure = hand.disclose(b"", key, "pass 3", needs, rng, cards[:3])
        pile = HiddenHand(key.public, hand.after(b"", needs, disclosure).pile)
        step = Give((0,), pile, receiver.public)
        step.judge(b"", 0, step.perform(b"", 0, key, rng))

    row("Passing three cards of 13, proved and verified", cpu_of(work, 51), floor(work), "500")


def auditing(table):
    data = table.transcript().encode()

    def work():
        assert judge(Transcript.decode(data)).verdict == "fair"

    return *cpu_of(work, 3), floor(work), len(data)


def audits():
    results = [auditing(greedy_table(seed=seed).run()) for seed in range(21)]
    seconds, mul, least, sizes = zip(*results, strict=True)
    row(
        "Audit of a two-seat Durak match, CPU",
        (median(seconds), median(mul)),
        median(least),
        "2,500",
    )
    return f"Its transcript: {median(sizes) / 1000:.1f} kB, at most {max(sizes) / 1000:.1f} in 21."


def growth():
    def rounds(count):
        table = Table("daupun", options={"cantros": 3})
        for move in ["leave"] * (count - 1) + ["resign"]:
            table.run_to("move").mover.play(move)
        return auditing(table.run())

    for count in (8, 80):
        *timing, least, _ = rounds(count)
        row(f"Audit of a Daupun match of {count} deals, CPU", timing, least, "linear")
    with Home.temporary() as home:
        charter, stored = Table().charter, 0
        own, other = charter.members
        for count in (1000, 10_000):
            for stored in range(stored, count):  # noqa: B020
                mine = type(own)(own.name, home.identity.key, random.randbytes(32))
                each = replace(charter, members=(mine, other))
                home.add_match(each, b"", {})
                home.set_result(each.id, "fair", [stored % 2])
            stored = count
            timing = cpu_of(lambda: (past_matches(home), head_to_head(home)), 5)
            row(f"`history` of {count:,} matches, CPU", timing, None, "linear")


def starting():
    def wall(*command):
        start = time.perf_counter()
        subprocess.run([sys.executable, *command], stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    pairs = [(wall("-m", "p2pcards", "--help"), wall("-c", "import trio")) for _ in range(21)]
    ours, trios = map(median, zip(*pairs, strict=True))
    row(f"`p2pcards --help`: {ours / trios:.2f} × `import trio`", in_mul(ours), None, "1.5 ×")


async def discovering():
    delays = []
    with Home.temporary() as home, tempfile.TemporaryDirectory() as folder:
        async with (
            open_peer(home, PeerOptions(interface="127.0.0.1"), listen=False) as peer,
            background() as tasks,
        ):
            finder = Finder(peer.network)
            tasks.start_soon(finder.run)
            for number in range(TRIES):
                await trio.sleep(1)
                known = {table.info.id for table in finder.tables}
                host = start_peer(Path(folder), number, "2", "play")
                await finder.changed.until(lambda: {t.info.id for t in finder.tables} - known)  # noqa: B023
                delays.append(time.time() - json.loads(host.stdout.readline())["at"])
                host.kill()
                host.communicate()
    row("A new peer's table seen by a listening peer", in_mul(median(delays)), None, "300 ms")


if __name__ == "__main__":
    print("In mul:", ", ".join(f"{name} {cost:.2f}" for name, cost in costs().items()))
    print("\n| What | ms | mul | Floor, mul | Goal, mul |\n|---|--:|--:|--:|--:|")
    shuffling()
    dealing(2, "3,000")
    dealing(6, "11,000")
    handing_on()
    moving()
    staying()
    passing()
    size = audits()
    growth()
    starting()
    trio.run(discovering)
    print(f"\n{size}")
