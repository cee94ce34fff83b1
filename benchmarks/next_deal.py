"""From "Next match" to cards in hand, for a laptop and five phones: python -m benchmarks.next_deal

At a party each device has its own processor, and here all six share one machine. So each notes its
own CPU time at every frame that it sends or reads, and the figure is the longest chain of that
time: a frame is read no sooner than it was sent. It needs Linux, root and Chromium.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from p2pcards.net.link import Link

PHONES, DEALS = 5, 7
TAG = "deal "

# A trace gives each of these notes the CPU time of the worker's thread.
NOTE_IN_THE_WORKER = """async (tag) => {
  const module = (name) => import(new URL(name, location.href));
  const [{ Link }, { Shell }, { toHex }, { keyOf }] =
    await Promise.all(["../link.js", "shell.js", "../bytes.js", "../ciphers.js"].map(module));
  const note = (kind, frame = "") => console.timeStamp(`${tag}${kind} ${frame}`);
  const name = (link, frame) =>
    `${(link.key ??= toHex(keyOf(link.seed)))}${frame.length}${toHex(frame.subarray(-16))}`;
  const before = (owner, method, act) => {
    const real = owner[method];
    owner[method] = function (...given) {
      act.apply(this, given);
      return real.apply(this, given);
    };
  };
  before(Shell.prototype, "hear", () => note("tapped"));
  before(Link.prototype, "send", function (frame) { note("sent", name(this, frame)); });
  before(Link.prototype, "passOnFrames", function () {
    if (!this.isNoted) before(this.handlers, "came", (frame) => note("read", name(this, frame)));
    this.isNoted = true;
  });
  before(self, "postMessage", ({ shown }) => {
    const match = shown && JSON.parse(shown).match;
    if (match?.hand?.length && !match.ending) note("dealt");
  });
}"""


class Note(NamedTuple):
    at: float
    """This only puts the notes in order."""
    device: str
    cpu: float
    kind: str
    frame: str


def as_the_laptop(path):
    """Run p2pcards, noting its frames in a file."""
    from p2pcards.__main__ import main

    file = Path(path).open("w", buffering=1)  # noqa: SIM115
    send, receive = Link.send_body, Link.receive_body

    def note(kind, link, body):
        frame = f"{link.key.hex()}{len(body)}{body[-16:].hex()}"
        print(json.dumps([time.monotonic(), "laptop", time.process_time(), kind, frame]), file=file)

    async def sending(link, *bodies):
        for body in bodies:
            note("sent", link, body)
        await send(link, *bodies)

    async def receiving(link):
        note("read", link, body := await receive(link))
        return body

    Link.send_body, Link.receive_body = sending, receiving
    main()


def phones_notes(trace):
    for event in json.loads(trace)["traceEvents"]:
        said = event.get("args", {}).get("data", {}).get("message", "")
        if event["name"] == "TimeStamp" and said.startswith(TAG):
            kind, frame = said.removeprefix(TAG).split(" ")
            device = f"{event['pid']} {event['tid']}"
            yield Note(event["ts"] / 1e6, device, event["tts"] / 1e6, kind, frame)


def longest_chain(notes):
    """The seconds from the last tap until the last phone has its cards."""
    notes = sorted(notes)
    tap = [note for note in notes if note.kind == "tapped"][-1]
    clocks, cpus, sent, dealt = {tap.device: 0}, {}, {}, {}
    for _, device, cpu, kind, frame in notes[notes.index(tap) :]:
        if device in clocks:
            clocks[device] += cpu - cpus.get(device, cpu)
        cpus[device] = cpu
        if kind == "read" and frame in sent:
            clocks[device] = max(clocks.get(device, 0), sent[frame])
        elif kind == "sent" and device in clocks:
            sent[frame] = clocks[device]
        elif kind == "dealt":
            dealt.setdefault(device, clocks[device])
    assert len(dealt) == PHONES
    return max(dealt.values())


def chains(evening):
    from tests.phones import support

    laptops = evening.folder / "notes"
    start = f"from benchmarks.next_deal import as_the_laptop; as_the_laptop({str(laptops)!r})"
    evening.command = [sys.executable, "-c", start]
    host = evening.host("durak", "--evening", "--seats", PHONES + 1, "--bot", "greedy")
    phones = [evening.phone(host.link).sit(f"P{number}").seated() for number in range(PHONES)]
    for phone in phones:
        phone.dealt_in().page.workers[0].evaluate(NOTE_IN_THE_WORKER, TAG)
    browser = evening.browser(support.PHONES)
    for _ in range(DEALS):
        phones[0].resign()
        for phone in phones:
            phone.ends_fairly()
        for phone in phones[1:]:
            phone.tap("Next match")
        time.sleep(1)  # The last match's ending is not part of the deal.
        browser.start_tracing(categories=["devtools.timeline"])
        phones[0].tap("Next match")
        time.sleep(2)  # Looking at a page would take time from the deal.
        for phone in phones:
            phone.dealt_in()
        notes = [Note(*json.loads(line)) for line in laptops.read_text().splitlines()]
        yield longest_chain([*phones_notes(browser.stop_tracing()), *notes])


def main():
    from tests.phones.support import evening_in

    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder, evening_in(Path(folder)) as evening:
        seconds = sorted(chains(evening))
    spread = f"from {seconds[0]:.2f} to {seconds[-1]:.2f} in {DEALS} deals"
    print(f"Next match to cards in hand: {median(seconds):.2f} s, {spread}")


if __name__ == "__main__":
    main()
