"""Stands between a referee, the disk and the network: nothing is sent that wasn't stored."""

from collections import Counter

import trio

from p2pcards import wire
from p2pcards.match.asides import MAX_LINES, Again, Chat
from p2pcards.match.charter import Charter
from p2pcards.match.messages import Entry, Junk, Logged, Message, Seal, Signed, authenticate
from p2pcards.match.referee import Referee
from p2pcards.net.errors import Violation
from p2pcards.net.mesh import Have
from p2pcards.net.tasks import Signal
from p2pcards.store.home import Home, StoredMessage

_SEAL_STEP = -1


class Ledger:
    def __init__(self, charter: Charter, home: Home | None, changed: Signal) -> None:
        """A spectator signs nothing, and needs no `home`."""
        self.referee = Referee(charter)
        self.outbox: list[bytes] = []
        self.chat: list[Chat] = []
        self.want_rematch: set[int] = set()
        self.failure: Exception | None = None
        """An error of our own while judging. It stops this match, and blames nobody."""
        self._home, self._changed = home, changed
        self._steps: list[int | None] = []  # Of the entries in `outbox`.
        self._seen: set[bytes] = set()
        self._own: set[Signed] = set()
        self._lines = Counter[int]()
        self._stored = 0
        self._verdict = "unfinished", self.referee.result

    @property
    def verdict(self) -> str:
        referee = self.referee
        return "cheated" if referee.evidence else "fair" if referee.sealed else "unfinished"

    @property
    def is_stored(self) -> bool:
        return self._stored == len(self.referee.record)

    @property
    def is_complete(self) -> bool:
        """Nothing more is worth waiting for."""
        referee = self.referee
        to_open = {seat for seat, seal in referee.seals.items() if seal.losers is not None}
        opened = referee.game.options["reveal"] == "never" or to_open <= referee.openings.keys()
        return self.is_stored and bool(referee.evidence or (referee.sealed and opened))

    async def load(self) -> None:
        """Check again all that was stored: the disk is trusted no more than a peer."""
        if self._home is None:
            return
        for signed in self._home.messages(self.referee.match):
            try:
                self.referee.receive(signed)
            except Junk:
                raise self._home.damaged() from None
            await trio.lowlevel.checkpoint()
        self._release()

    def add_own(self, signed: Signed) -> None:
        """Note a message that one of our seats has just put before the referee."""
        self._own.add(signed)
        self._changed.notify()

    def commit(self) -> None:
        """Store all that is new in one transaction, and only then let it out."""
        if self.is_stored:
            return
        if self._home is not None:
            match, verdict = self.referee.match, (self.verdict, self.referee.result)
            fresh = list(map(self._for_storing, self.referee.record[self._stored :]))
            with self._home.transaction():
                self._home.add_messages(match, fresh)
                if verdict != self._verdict:
                    self._home.set_result(match, *verdict)
            self._verdict = verdict
        self._release()

    def stored_messages(self) -> list[Signed]:
        return [message.signed for message in self.referee.record[: self._stored]]

    def position(self) -> Have:
        return Have(self.referee.step, self.referee.head)

    def backlog(self, theirs: Have) -> list[bytes]:
        referee = self.referee
        on_our_chain = theirs.step > referee.step or referee.has_reached(theirs.step, theirs.head)
        # A peer on another branch gets everything, and finds in it who forked the match.
        first = min(theirs.step, referee.step) if on_our_chain and not referee.evidence else 0
        steps = zip(self.outbox, self._steps, strict=True)
        return [message for message, step in steps if step is None or step >= first]

    def take(self, message: bytes) -> None:
        if message in self._seen or self.failure:
            return
        referee = self.referee
        try:
            signed = wire.decode(message, Signed)
            content = authenticate(signed, referee.charter, referee.match, Logged | Chat | Again)
        except (wire.Malformed, Junk) as junk:
            raise Violation(str(junk)) from None
        if isinstance(content, Chat | Again):
            self._take_aside(content, message)
        else:
            try:
                referee.consider(Message(content, signed))
            except Exception as error:
                self.failure = error
        self._changed.notify()

    def _take_aside(self, aside: Chat | Again, message: bytes) -> None:
        if isinstance(aside, Again):
            if aside.seat in self.want_rematch:
                return
            self.want_rematch.add(aside.seat)
        else:
            if self._lines[aside.seat] == MAX_LINES:
                return
            self._lines[aside.seat] += 1
            self.chat.append(aside)
        self._post(message, None)

    def _for_storing(self, message: Message) -> StoredMessage:
        content, signed = message
        if signed in self._own and isinstance(content, Entry | Seal):
            step = content.step if isinstance(content, Entry) else _SEAL_STEP
            return StoredMessage(signed, content.seat, step)
        return StoredMessage(signed)

    def _release(self) -> None:
        for content, signed in self.referee.record[self._stored :]:
            self._post(wire.encode(signed), content.step if isinstance(content, Entry) else None)
        self._stored = len(self.referee.record)
        self._own.clear()
        self._changed.notify()

    def _post(self, message: bytes, step: int | None) -> None:
        self.outbox.append(message)
        self._steps.append(step)
        self._seen.add(message)
