"""What seats say beside the log. It is relayed, and never stored."""

from collections import Counter, deque
from typing import NamedTuple

from p2pcards.match.asides import MAX_LINES, Again, Chat, is_notice_of_resigning

_MOST_KEPT = 200


class Line(NamedTuple):
    number: int
    """From 0, through all of a table's matches."""
    seat: int
    text: str


class ChatLog:
    """The latest lines at one table. A rematch has the same seats, so it goes on with them."""

    def __init__(self) -> None:
        self.lines: deque[Line] = deque(maxlen=_MOST_KEPT)

    def add(self, seat: int, text: str) -> None:
        number = self.lines[-1].number + 1 if self.lines else 0
        self.lines.append(Line(number, seat, text))


class Conversation:
    """The asides of one match."""

    def __init__(self, chat: ChatLog) -> None:
        self.lines = chat.lines
        self.want_rematch: set[int] = set()
        self.resigning: set[int] = set()
        """Seats that say that they will resign at their next turn."""
        self._chat = chat
        self._lines_by_seat = Counter[int]()

    def hear(self, aside: Chat | Again) -> bool:
        """Whether it was taken, and so is to be passed on."""
        if isinstance(aside, Again):
            return _is_added(aside.seat, self.want_rematch)
        if is_notice_of_resigning(aside):
            return _is_added(aside.seat, self.resigning)
        if self._lines_by_seat[aside.seat] == MAX_LINES:
            return False
        self._lines_by_seat[aside.seat] += 1
        self._chat.add(aside.seat, aside.line)
        return True


def _is_added(seat: int, seats: set[int]) -> bool:
    is_new = seat not in seats
    seats.add(seat)
    return is_new
