"""What seats say beside the log: chat, and the wish for a rematch. It is relayed, never stored."""

from collections import Counter

from p2pcards.match.asides import MAX_LINES, Again, Chat


class Conversation:
    def __init__(self) -> None:
        self.lines: list[Chat] = []
        self.want_rematch: set[int] = set()
        self._lines_by_seat = Counter[int]()

    def hear(self, aside: Chat | Again) -> bool:
        """Whether it was taken, and so is to be passed on."""
        if isinstance(aside, Again):
            is_news = aside.seat not in self.want_rematch
            self.want_rematch.add(aside.seat)
            return is_news
        if self._lines_by_seat[aside.seat] == MAX_LINES:
            return False
        self._lines_by_seat[aside.seat] += 1
        self.lines.append(aside)
        return True
