"""This module holds a table's chat. Lines are signed, so the host can't forge one."""

from collections import Counter, deque
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from p2pcards import wire
from p2pcards.crypto.signing import is_signed
from p2pcards.match.charter import TableId
from p2pcards.net.errors import Violation
from p2pcards.table.frames import ChatMessage, require_name
from p2pcards.table.lobby.reactions import Reacted, ReactionKind, Reactions
from p2pcards.table.options import LocalPeer
from p2pcards.text.safety import MAX_CHAT, is_plain
from p2pcards.wire import Bytes32, Count, Record, Word

MOST_KEPT = 100
MAX_LINES = 1000
"""The chat takes at most so many lines from one key."""


class ChatLine(NamedTuple):
    """A `ChatLine` is one chat message as screens show it."""

    number: int
    key: bytes
    name: str
    text: str


class Said(Record, frozen=True, tag="p2pcards/remark"):
    """`Said` is the payload of a `ChatMessage`, which its author signs."""

    table: TableId
    key: Bytes32
    name: Word
    serial: Count
    line: str

    def __post_init__(self) -> None:
        require_name(self.name)
        if not is_plain(self.line, MAX_CHAT):
            raise ValueError("not plain text")


class Chat:
    """The chat keeps the latest lines, through all of a table's matches."""

    def __init__(self, table: bytes, stored: Iterable[ChatMessage]) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=MOST_KEPT)
        self.chat_messages: deque[ChatMessage] = deque(maxlen=MOST_KEPT)
        self.unconfirmed: list[ChatMessage] = []
        """These are our own messages that no host has sent back yet."""
        self.reactions = Reactions()
        self._table = table
        self._heard: set[bytes] = set()
        self._lines_by_key = Counter[bytes]()
        for message in stored:
            with suppress(Violation):
                self.hear(message)

    def say(self, line: str, name: str, me: LocalPeer) -> None:
        message = _signed(
            Said(self._table, me.identity.key, name, me.rng.getrandbits(31), line), me
        )
        self.hear(message)
        self.unconfirmed = [*self.unconfirmed, message][-MOST_KEPT:]

    def reaction(self, kind: ReactionKind, name: str, me: LocalPeer) -> ChatMessage:
        """Sign a reaction, for the host to `hear`."""
        return _signed(
            Reacted(self._table, me.identity.key, name, me.rng.getrandbits(31), kind), me
        )

    def hear(self, message: ChatMessage, only_from: tuple[bytes, str] | None = None) -> None:
        """Check a message and add it. `only_from` is the key and the name that it must have."""
        if message in self.unconfirmed:
            self.unconfirmed.remove(message)
        if message.payload in self._heard:
            return
        try:
            said: Said | Reacted = wire.decode(message.payload, Said | Reacted)
        except wire.Malformed:
            raise Violation("a chat message is malformed") from None
        if said.table != self._table or only_from not in (None, (said.key, said.name)):
            raise Violation("a chat message is out of place")
        if not is_signed(said.key, message.payload, message.signature):
            raise Violation("a signature is wrong")
        if isinstance(said, Reacted):
            self.reactions.hear(said, message)
        elif self._lines_by_key[said.key] < MAX_LINES:
            self._lines_by_key[said.key] += 1
            self.lines.append(ChatLine(len(self._heard), said.key, said.name, said.line))
            self._heard.add(message.payload)
            self.chat_messages.append(message)

    def since(self, last: ChatMessage | None) -> list[ChatMessage]:
        chat_messages = list(self.chat_messages)
        return (
            chat_messages[chat_messages.index(last) + 1 :]
            if last in chat_messages
            else chat_messages
        )


def _signed(said: Said | Reacted, me: LocalPeer) -> ChatMessage:
    payload = wire.encode(said)
    return ChatMessage(payload, me.identity.sign(payload))
