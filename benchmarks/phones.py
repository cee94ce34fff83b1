"""A phone beside its baselines: python -m benchmarks.phones [MATCHES]

Chromium runs on one host of a private LAN, and the laptop on another. It needs Linux and root.
"""

import inspect
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import psutil

from benchmarks.app import app_rows, bare_pyodide_seconds
from benchmarks.webrtc import webrtc_row
from tests.phones.support import LAPTOP, PHONES, THIRD, eagerly, evening_in

TRIES = 5

WHEN_SHOWN = """
window.shownAt = {};
new MutationObserver(() => {
  for (const selector of [".sitting input", ".chairs", ".table"])
    if (document.querySelector(selector)) shownAt[selector] ??= performance.now();
  const step = document.querySelector(".table")?.dataset.step;
  if (step) shownAt[step] ??= Date.now();
  const form = document.querySelector(".sitting:has(.primary:enabled)");
  if (form && window.sitAs && !form.dataset.sent) {
    form.dataset.sent = form.querySelector("input").value = sitAs;
    form.requestSubmit();
  }
}).observe(document, { subtree: true, childList: true, attributes: true });
addEventListener("pointerup", () => (window.tappedAt = Date.now()), true);
"""


def row(what, measured, baseline, goal):
    print(f"| {what} | {measured} | {baseline} | {goal} |", flush=True)


def sent_by_laptop(evening):
    """All bytes that have left its adapter, with the headers of every layer."""
    command = [*evening.on(LAPTOP), "cat", "/sys/class/net/eth0/statistics/tx_bytes"]
    return int(subprocess.check_output(map(str, command)))


def downloads(evening):
    host = evening.host("durak", "--seats", 6, "--bot", "greedy")
    phone = evening.phone("about:blank", script=WHEN_SHOWN)
    before = sent_by_laptop(evening)
    phone.page.goto(host.link)
    phone.sit("Ann").seated()
    first = sent_by_laptop(evening) - before
    early = phone.page.evaluate("""performance.getEntries()
      .filter((each) => each.startTime < shownAt[".sitting input"])
      .reduce((sum, each) => sum + (each.transferSize ?? 0), 0)""")
    phone.page.goto("about:blank")
    before = sent_by_laptop(evening)
    phone.page.goto(host.link)
    phone.seated()
    second = sent_by_laptop(evening) - before
    row("Bytes before the name box works", f"{early / 1e3:.0f} kB", "", "300 kB")
    row("Bytes in all, first visit", f"{first / 1e6:.1f} MB", "", "9 MB")
    row("The same, second visit", f"{second / 1e3:.0f} kB", "", "50 kB")
    phone.context.close()
    return host


def seating(evening, host):
    """Both have an empty cache, and both get their files from the laptop."""

    def seated(number):
        phone = evening.phone(host.link, script=f"window.sitAs = 'P{number}';{WHEN_SHOWN}")
        phone.page.locator(".chairs").wait_for()
        seconds, folder = phone.page.evaluate("[shownAt['.chairs'] / 1000, document.baseURI]")
        phone.context.close()
        return seconds, booted(folder)

    def booted(folder):
        phone = evening.phone(f"{folder}words/en.json")
        seconds = bare_pyodide_seconds(phone.page)
        phone.context.close()
        return seconds

    pairs = [seated(number) for number in range(TRIES)]
    ours, bare = map(median, zip(*pairs, strict=True))
    row("Link to seated", f"{ours:.1f} s, {ours / bare:.1f} ×", f"{bare:.1f} s", "1.2 ×")


def shuffle_seconds():
    """Before blinding, and with it, in turns. It runs on both sides, from its source."""
    import random
    import time

    from p2pcards.cards import PACK
    from p2pcards.crypto.backend import backend
    from p2pcards.crypto.elgamal import Ciphertext
    from p2pcards.crypto.group import hash_to_point
    from p2pcards.crypto.shuffle import shuffle, verify_shuffle
    from p2pcards.match.hands import card_point

    key, rng, times = hash_to_point(b"key"), random.SystemRandom(), ([], [])
    deck = [Ciphertext(hash_to_point(c.encode()), card_point(c)) for c in list(PACK)[:36]]
    ways = backend.public_products, backend.secret_products
    for turn in range(30):
        backend.secret_products = ways[turn % 2]
        start = time.perf_counter()
        verify_shuffle(b"", key, deck, shuffle(b"", key, deck, rng)[1])
        times[turn % 2].append(time.perf_counter() - start)
    return [sorted(each)[7] for each in times]


def shuffling(evening, host):
    phone = evening.phone(host.link)
    phone.until(lambda: phone.read("lobby"))
    script = """async (code) => {
      const { loadPython } = await import(new URL("python.js", location.href));
      return (await loadPython(() => {})).runPython(code);
    }"""
    code = f"{inspect.getsource(shuffle_seconds)}\nstr(shuffle_seconds())"
    before = shuffle_seconds()[1]
    times = json.loads(phone.page.workers[0].evaluate(script, code))
    native = (before + shuffle_seconds()[1]) / 2
    names = "Mix, prove and verify 36 cards, before blinding", "The same, blinded as in play"
    for what, seconds, goal in zip(names, times, ("6 ×", ""), strict=True):
        row(
            what,
            f"{seconds * 1e3:.0f} ms, {seconds / native:.1f} ×",
            f"{native * 1e3:.0f} ms",
            goal,
        )
    phone.context.close()


def tap_to_shown(mover, laptop):
    delays = []
    while not laptop.read("match?.ending"):
        for player in (mover, laptop):
            match = player.match
            if not (match and match["legal"]):
                continue
            player.page.wait_for_timeout(150)  # So that each move finds both sides idle.
            player.begin(match, eagerly(match))
            player.page.wait_for_timeout(350)
            player.until(lambda p=player, m=match: p.read("match.head") != m["head"])
            shown = laptop.page.evaluate(f"shownAt[{match['step'] + 1}]")
            if player is mover and shown:
                delays.append(shown - mover.page.evaluate("tappedAt"))
    return median(delays)


def moving(evening):
    """The baseline is the same tap on a second laptop's page."""
    program, laptop = evening.laptop_page(script=WHEN_SHOWN)
    _, other = evening.laptop_page(script=WHEN_SHOWN, host=THIRD, name="Other")
    delays = []
    for guest in ("phone", "laptop"):
        laptop.press(laptop.page.get_by_role("article", name="Durak").get_by_text("Open a table"))
        laptop.tap("Open the table")
        laptop.page.evaluate("shownAt = {}")
        if guest == "phone":
            laptop.tap("Invite phones")
            link = laptop.until(lambda: laptop.read("phones"))["ways"][0]["link"]
            mover = evening.phone(link, script=WHEN_SHOWN).sit("Ann")
        else:
            (mover := other).press(other.page.locator(".tables .primary"))
        delays.append(tap_to_shown(mover, laptop))
        laptop.tap("Leave the table")
        laptop.tap("Close it for everybody")
        mover.context.close()
    laptop.context.close()
    program.kill()
    ours, native = delays
    what = "A move, tap to shown on the laptop"
    row(what, f"{ours:.0f} ms, {ours / native:.1f} ×", f"{native:.0f} ms", "8 ×")


PLAY_BY_ITSELF = """async () => {
  const { model } = await import(new URL("core/state.js", document.baseURI));
  const { send } = await import(new URL("core/link.js", document.baseURI));
  let played;
  setInterval(() => {
    const { legal = [], head } = model.match ?? {};
    const move = legal.find((each) => each.cards.length) ?? legal[0];
    if (move && head !== played) send("play", { move: move.notation, head: (played = head) });
  }, 20);
}"""


def memory(evening, matches):
    """The proportional set size of the tab's process, which holds its worker too."""
    host = evening.host("durak", "--games", matches + 1, "--bot", "greedy")
    phone = evening.phone(host.link).sit("Ann")
    phone.page.evaluate(PLAY_BY_ITSELF)
    browser = evening.browser(PHONES).new_browser_cdp_session()
    sizes = []
    for number in range(1, matches + 1):
        host.expect("Transcript:")
        if number == 1 or number % 5 == 0:
            processes = browser.send("SystemInfo.getProcessInfo")["processInfo"]
            tab = max((p for p in processes if p["type"] == "renderer"), key=lambda p: p["cpuTime"])
            sizes.append(f"{psutil.Process(tab['id']).memory_full_info().pss / 1e6:.0f}")
    what = f"MB of memory after 1, 5, 10 … {matches} matches"
    row(what, ", ".join(sizes), "", "Flat, under 300")


def main(matches=20):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| What | A phone | Baseline | Goal |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, evening_in(Path(folder)) as evening:
        host = downloads(evening)
        seating(evening, host)
        shuffling(evening, host)
        host.kill()
        moving(evening)
        memory(evening, int(matches))
    row(*webrtc_row(WHEN_SHOWN, tap_to_shown))
    for cells in app_rows():
        row(*cells)


if __name__ == "__main__":
    main(*sys.argv[1:])
