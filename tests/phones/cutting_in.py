"""Stops a phone at each point around a store and a send: python -m tests.phones.cutting_in

The tests make one pass for each way of cutting in. This makes three, so that the deck key, each
kind of entry and the seal all meet every point.
"""

import tempfile
from itertools import cycle, islice
from pathlib import Path

from tests.phones import storage
from tests.phones.support import evening_in

POINTS = ("before the store", "between the store and the send", "after the send")
WAYS = ("a reload", "a second tab")

TRAP = """async ([point, wanted]) => {
  const { Journal } = await import(new URL("journal.js", location.href));
  const { Link } = await import(new URL("../link.js", location.href));
  const { add } = Journal.prototype;
  const { sendRecord } = Link.prototype;
  let open, hasClaimed = false;
  const gate = new Promise((resolve) => (open = resolve));
  self.trap = { isSprung: false, open };
  const spring = () => ((self.trap.isSprung = true), gate);
  Journal.prototype.add = async function (entry, isWhole, claims) {
    this.otherTabs.onmessage = null; // So that only the store stands between two tabs.
    const isTheOne = claims.some((claim) => claim.endsWith(wanted)) && !hasClaimed;
    if (self.trap.isSprung) await gate;
    if (isTheOne && point === "before the store") await spring();
    await add.call(this, entry, isWhole, claims);
    hasClaimed ||= isTheOne;
    if (isTheOne && point === "between the store and the send") await spring();
  };
  Link.prototype.sendRecord = function (record) {
    sendRecord.call(this, record);
    if (hasClaimed && point === "after the send" && record.length > 64) spring();
  };
}"""
"""Holds the engine at the next thing that it signs, until the trap is opened."""


def set_trap(phone, point, claim=""):
    worker = phone.until(lambda: phone.page.workers)[-1]
    worker.evaluate(TRAP, [point, claim])
    return worker


def cut_in(evening, phone, worker, way, then=lambda successor: None):
    """Returns the page that goes on. It does `then` before the old one is let go."""
    phone.until(lambda: worker.evaluate("trap.isSprung"))
    if way == "a reload":
        phone.page.reload()
        phone.until(lambda: phone.page.workers and worker not in phone.page.workers)
        then(phone)
        return phone
    stored = storage.journal_length(phone)
    evening.phones.append(successor := phone.second_tab())
    then(successor)
    successor.until(lambda: storage.journal_length(successor) > stored)  # It has taken over.
    worker.evaluate("void setTimeout(trap.open, 200)")  # It may be ended at once, unable to answer.
    # If it has nothing more of its own to store, this shows it that it can't.
    phone.page.evaluate(STORE_SOMETHING)
    phone.sees("The game is open in another tab.")
    phone.page.close()
    return successor


STORE_SOMETHING = """import(new URL("core/link.js", document.baseURI))
  .then((link) => link.configure({ pace: "brisk" }))"""


def one_match(evening, way, offset):
    """Cuts in at three steps of the deal, three moves and the seal."""
    host = evening.host("durak", "--bot", "greedy", "--games", 2)  # So it stays to the end.
    points = islice(cycle(POINTS), offset, None)
    phone = evening.phone(host.link)
    traps = [set_trap(phone, next(points))]
    phone.sit("Ann")
    for is_last in (False, False, True):

        def set_the_next(successor, is_last=is_last):
            if not is_last:
                traps.append(set_trap(successor, next(points)))

        phone = cut_in(evening, phone, traps[-1], way, set_the_next)

    for point in islice(points, 3):
        match = phone.turn()
        worker = set_trap(phone, point)
        phone.begin(match, match["legal"][0])

        def play_otherwise(successor, match=match, point=point):
            now = successor.turn()
            assert (now["step"] == match["step"]) == (point == "before the store")
            if now["step"] == match["step"]:
                successor.make(now, now["legal"][-1])

        phone = cut_in(evening, phone, worker, way, play_otherwise)

    phone.turn()
    worker = set_trap(phone, point := next(points), "seal")
    phone.resign()

    def resign_again(successor):
        if point == "before the store":  # The resignation was in the same write, and is lost too.
            successor.turn()
            successor.resign()

    phone = cut_in(evening, phone, worker, way, resign_again)
    host.expect("Transcript:")
    assert [each["verdict"] for each in evening.audit()] == ["fair"]
    phone.until(
        lambda: phone.read("match?.id") not in (None, match["id"]) and phone.read("match.code")
    )


if __name__ == "__main__":
    for way in WAYS:
        for offset in range(len(POINTS)):
            with tempfile.TemporaryDirectory() as folder, evening_in(Path(folder)) as evening:
                one_match(evening, way, offset)
            print(f"With {way}, starting {POINTS[offset]}: 7 cuts, and fair.", flush=True)
