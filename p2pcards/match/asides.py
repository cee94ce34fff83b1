"""What seats say beside the log. Signed, so that a relay can't forge it, but never stored."""

from typing import ClassVar

from p2pcards.match.messages import Statement, StepNumber
from p2pcards.text.safety import MAX_CHAT, is_plain
from p2pcards.wire import Count

MAX_LINES = 1000
"""Of chat, from one seat in one match."""


class Chat(Statement, frozen=True, tag="p2pcards/chat"):
    serial: Count
    """Tells a line said twice from one that arrives twice."""
    line: str

    def __post_init__(self) -> None:
        if not is_plain(self.line, MAX_CHAT):
            raise ValueError("a chat line takes 1 to 400 characters, and no control characters")


class Again(Statement, frozen=True, tag="p2pcards/again"):
    """This seat would like a rematch."""


class Without(Statement, frozen=True, tag="p2pcards/without"):
    """This seat would go on without those. It binds nobody: only an early seal does."""

    since: ClassVar[int] = 2

    step: StepNumber
    absent: tuple[Count, ...]


Aside = Chat | Again | Without

_RESIGNING = 0, "I resign. That takes effect when my turn comes."


def notice_of_resigning(match: bytes, seat: int) -> Chat:
    """In version 1 only the seat that is due can resign. Another says so in a line of chat."""
    return Chat(match, seat, *_RESIGNING)


def is_notice_of_resigning(chat: Chat) -> bool:
    return (chat.serial, chat.line) == _RESIGNING
