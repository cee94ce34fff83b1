"""What seats say beside the log. It is relayed, and enters no transcript."""

from collections import Counter, deque
from typing import NamedTuple

from p2pcards.match.asides import MAX_LINES, Again, Aside, Without, is_notice_of_resigning
from p2pcards.match.charter import Charter

_MOST_KEPT = 200


class Line(NamedTuple):
    number: int
    """From 0, through all of a table's matches."""
    key: bytes
    name: str
    text: str


class ChatLog:
    """The latest lines at one table, through all its matches."""

    def __init__(self) -> None:
        self.lines: deque[Line] = deque(maxlen=_MOST_KEPT)

    def add(self, key: bytes, name: str, text: str) -> None:
        number = self.lines[-1].number + 1 if self.lines else 0
        self.lines.append(Line(number, key, name, text))


class Conversation:
    """The asides of one match."""

    def __init__(self, charter: Charter, chat: ChatLog) -> None:
        self.lines = chat.lines
        self.want_rematch: set[int] = set()
        self.resigning: set[int] = set()
        """Seats that say that they will resign at their next turn."""
        self.agreements: set[tuple[int, int, tuple[int, ...]]] = set()
        """Each is a seat, a step, and those whom it would there go on without."""
        self._members, self._chat = charter.members, chat
        self._lines_by_seat = Counter[int]()

    def hear(self, aside: Aside) -> bool:
        """Whether it was taken, and so is to be passed on."""
        if isinstance(aside, Again):
            return _is_added(aside.seat, self.want_rematch)
        if not isinstance(aside, Without) and is_notice_of_resigning(aside):
            return _is_added(aside.seat, self.resigning)
        if self._lines_by_seat[aside.seat] == MAX_LINES:
            return False
        self._lines_by_seat[aside.seat] += 1
        if isinstance(aside, Without):
            self.agreements.add((aside.seat, aside.step, aside.absent))
        else:
            member = self._members[aside.seat]
            self._chat.add(member.key, member.name, aside.line)
        return True


def _is_added(seat: int, seats: set[int]) -> bool:
    is_new = seat not in seats
    seats.add(seat)
    return is_new
