"""A thumb on a phone: the browser is given touches, and makes its own events of them."""

from contextlib import contextmanager

UPRIGHT, SIDEWAYS = (360, 640), (640, 360)
NOTCHES = {
    UPRIGHT: {"top": 30, "right": 0, "bottom": 20, "left": 0},
    SIDEWAYS: {"top": 0, "right": 30, "bottom": 20, "left": 30},
}


class Thumb:
    def __init__(self, page):
        self._page, self._devtools = page, page.context.new_cdp_session(page)

    def touch(self, kind, *points):
        """`kind` is Start, Move, End or Cancel. Each point is a finger's number, x and y."""
        fingers = [{"id": number, "x": x, "y": y} for number, x, y in points]
        event = {"type": f"touch{kind}", "touchPoints": fingers}
        self._devtools.send("Input.dispatchTouchEvent", event)

    def carry(self, start, end):
        """Without letting go."""
        self._page.wait_for_function("() => !document.querySelector('.dragged')")
        self.touch("Start", (0, *start))
        for part in (1 / 3, 2 / 3, 1):
            self.touch("Move", (0, *(a + (b - a) * part for a, b in zip(start, end, strict=True))))

    def swipe(self, start, end):
        self.carry(start, end)
        self.touch("End")

    @contextmanager
    def under_notch(self, size):
        self._devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": NOTCHES[size]})
        try:
            yield NOTCHES[size]
        finally:
            self._devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
