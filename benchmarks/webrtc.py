"""A move over the app's data channel, beside one over a phone's WebSocket.

It is a row of `benchmarks.phones`. To measure it alone: python -m benchmarks.webrtc
"""

import tempfile
from pathlib import Path

from tests.phones.support import evening_in
from tests.webrtc.support import SITE, installed_app


def webrtc_row(script, tap_to_shown):
    """Both play a whole match at the same laptop's page, from the same host of the LAN."""
    with tempfile.TemporaryDirectory() as folder, evening_in(Path(folder), SITE) as evening:
        _, laptop = evening.laptop_page(script=script)
        guests = (
            lambda link: evening.phone(link, script=script).sit("Ann"),
            lambda link: installed_app(evening, "Bo", script=script).join(link),
        )
        delays = []
        for seat_a_guest in guests:
            durak = laptop.page.get_by_role("article", name="Durak")
            laptop.press(durak.get_by_text("Open a table"))
            laptop.tap("Open the table")
            laptop.page.evaluate("shownAt = {}")
            laptop.tap("Invite phones")
            mover = seat_a_guest(laptop.until(lambda: laptop.read("phones"))["ways"][0]["link"])
            delays.append(tap_to_shown(mover, laptop))
            laptop.tap("Leave the table")
            laptop.tap("Close it for everybody")
            mover.context.close()
    websocket, webrtc = delays
    what = "A move from the app by WebRTC, beside a phone's by WebSocket"
    return what, f"{webrtc:.0f} ms, {webrtc / websocket:.1f} ×", f"{websocket:.0f} ms", "1.5 ×"


if __name__ == "__main__":
    from benchmarks.phones import WHEN_SHOWN, row, tap_to_shown

    row(*webrtc_row(WHEN_SHOWN, tap_to_shown))
