"""A deal among three, beside an earlier commit's: python -m benchmarks.phone_deal [COMMIT [TRIES]]

Once among three laptops, and once between a laptop and two phones, whose engine is the laptop's
own version. Release 1.0 had no phones, so by default it is the last commit at which a waiting seat
did nothing. It needs Linux, root and Chromium.
"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.beside import measured
from p2pcards.ui.door import runtime
from tests.phones.support import evening_in
from tests.support import ROOT, unpack

BEFORE_USING_THE_WAIT = "ea65527~1"

NOTE_WHEN_DEALT = """async () => {
  const { picture } = await import(new URL("core/state.js", document.baseURI));
  window.dealtAt = new Promise((resolve, reject) => {
    setInterval(() => picture.match?.stage === "move" && resolve(Date.now()), 5);
    setTimeout(reject, 60000, new Error("No cards were dealt."));
  });
}"""


def among_laptops(checkout):
    [(_, milliseconds)] = measured("dealing(3, '')", checkout)
    return milliseconds


def with_phones(evening, checkout):
    """From the host's word to start, until both phones show that the first move is due."""
    start = f"import sys; sys.path.insert(0, {str(checkout)!r}); import p2pcards.__main__ as m"
    evening.command = [sys.executable, "-c", f"{start}; m.main()"]
    host = evening.host("durak", "--seats", 3, "--confirm", name=f"Laptop {len(evening.started)}")
    phones = [evening.phone(host.link).sit(name).seated() for name in ("Ann", "Bo")]
    for phone in phones:
        phone.page.evaluate(NOTE_WHEN_DEALT)
    time.sleep(1.5)  # The last phone's start-up is not part of the deal.
    began = time.time()
    host.type("start")
    dealt = max(each.page.evaluate("dealtAt") for each in phones)
    for phone in phones:
        phone.context.close()
    host.kill()
    return dealt - began * 1000


def row(what, once, checkouts, tries):
    times = {checkout: [] for checkout in checkouts}
    for turn in range(tries):
        for checkout in checkouts[:: 1 if turn % 2 else -1]:
            times[checkout].append(once(checkout))
    then, now = map(median, times.values())
    print(f"| {what} | {then:,.0f} | {now:,.0f} | {1 - now / then:.0%} |", flush=True)


def main(commit=BEFORE_USING_THE_WAIT, tries=9):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as name, evening_in(folder := Path(name)) as evening:
        checkouts = [folder / "earlier", ROOT]
        if not unpack(commit, checkouts[0]):
            sys.exit(f"This checkout's history has no commit {commit}.")
        shutil.copytree(runtime.FOLDER, checkouts[0] / runtime.FOLDER.relative_to(ROOT))
        print(f"| Who | ms at {commit} | ms now | Gain |\n|---|--:|--:|--:|")
        row("A laptop and two phones", lambda at: with_phones(evening, at), checkouts, int(tries))
        row("Three laptops", among_laptops, checkouts, 2)  # Each is itself a median of nine.


if __name__ == "__main__":
    main(*sys.argv[1:])
