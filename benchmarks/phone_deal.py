"""A deal among three, beside an earlier commit's: python -m benchmarks.phone_deal [COMMIT]

Once among three laptops, and once between a laptop and two phones, whose engine is the laptop's
own version. By default the commit is release 1.1's. It needs Linux, root and Chromium.
"""

import os
import runpy
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.beside import measured, print_heading, print_rows
from tests.phones.support import evening_in
from tests.support import unpack

RELEASE_1_1 = "b252659"
TURNS = 15

NOTE_WHEN_DEALT = """async () => {
  const state = await import(new URL("core/state.js", document.baseURI));
  const model = state.model ?? state.picture; // An earlier commit has the second name.
  window.dealtAt = new Promise((resolve, reject) => {
    setInterval(() => model.match?.stage === "move" && resolve(Date.now()), 5);
    setTimeout(reject, 60000, new Error("No cards were dealt."));
  });
}"""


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
    return {"A laptop and two phones": dealt - began * 1000}


def main(commit=RELEASE_1_1):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as name, evening_in(folder := Path(name)) as evening:
        if not unpack(commit, earlier := folder / "earlier"):
            sys.exit(f"This checkout's history has no commit {commit}.")
        runpy.run_path(earlier / "p2pcards/ui/door/runtime.py")["fetch"]()
        print_heading(commit)
        print_rows(partial(with_phones, evening), earlier, TURNS)
        print_rows(partial(measured, "dealing(3, '')"), earlier, TURNS)


if __name__ == "__main__":
    main(*sys.argv[1:])
