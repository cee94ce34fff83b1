"""A review on a phone, beside its table: python -m benchmarks.phone_review

A phone plays Durak against a laptop's bot, and reviews it at the table. Meanwhile somebody else
there keeps chatting. Each line passes through the phone's engine, so its delay shows how long the
review holds the table up. It needs Linux, root and Chromium.
"""

import tempfile
from pathlib import Path
from statistics import median

from tests.phones.support import evening_in, play_out
from tests.phones.test_lent_seats import AGREE, LOCKDOWN_MODE

CHAT = """async () => {
  const { send } = await import(new URL("core/link.js", document.baseURI));
  setInterval(() => send("say", { line: String(Date.now()) }), 330);
}"""
WATCH = """async () => {
  const { model } = await import(new URL("core/state.js", document.baseURI));
  const seen = (window.seen = { before: [], during: [] });
  const heard = new Set();
  setInterval(() => {
    for (const part of ["content", "curve", "headline"])
      if (document.querySelector(`.review .${part}`)) seen[part] ??= Date.now();
    for (const [sent] of JSON.stringify(model.chat).matchAll(/\\d{13}/g)) {
      if (!heard.has(sent) && !seen.headline)
        seen[seen.content ? "during" : "before"].push(Date.now() - sent);
      heard.add(sent);
    }
  }, 5);
}"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, evening_in(Path(folder)) as evening:
        host = evening.host("durak", "--evening", "--seats", 2, "--bot", "greedy")
        phone = evening.phone(host.link).sit("Ann").dealt_in()
        play_out([phone])
        phone.ends_fairly()
        friend = evening.phone(host.link, script=LOCKDOWN_MODE)
        friend.tap(AGREE)
        friend.sit("Bo").until(lambda: friend.read("room"))
        phone.page.evaluate(WATCH)
        friend.page.evaluate(CHAT)
        phone.page.wait_for_timeout(4000)
        phone.tap("Review")
        seen = phone.until(lambda: phone.page.evaluate("seen.headline && seen"))
        first, whole = (seen[part] - seen["content"] for part in ("curve", "headline"))
        print(phone.page.inner_text(".review .headline"))
        print(f"The graph begins after {first} ms, and is whole after {whole} ms.")
        for when in ("before", "during"):
            delays = seen[when]
            print(
                f"Chat {when} it: median {median(delays):.0f} ms, longest {max(delays)} ms, "
                f"of {len(delays)} lines."
            )


if __name__ == "__main__":
    main()
