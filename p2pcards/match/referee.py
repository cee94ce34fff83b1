"""Turns a set of signed messages into state, holding no secret.

Players, spectators, auditors and peers back from a crash all feed the same referee.
"""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from p2pcards.cards import Card
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.group import ORDER
from p2pcards.match.charter import Charter
from p2pcards.match.dealer import Dealer
from p2pcards.match.hands import point_card
from p2pcards.match.messages import (
    Entry,
    Message,
    Opening,
    Seal,
    Signed,
    authenticate,
    next_head,
    proof_context,
)
from p2pcards.match.steps import Foul, Step
from p2pcards.text import Text

MAX_STRAYS = 8
"""Messages kept for each seat that name a head we have not reached."""


class Slot(NamedTuple):
    """An honest seat signs one message for each: an entry a step, and one seal (step None)."""

    seat: int
    step: int | None

    @classmethod
    def of(cls, content: Entry | Seal) -> "Slot":
        return cls(content.seat, content.step if isinstance(content, Entry) else None)


class Evidence(NamedTuple):
    seat: int
    step: int
    what: Text


class Referee:
    def __init__(self, charter: Charter) -> None:
        self.charter = charter
        self.match = charter.id
        self.game = charter.new_game()
        self.dealer = Dealer(self.match, self.game)
        self._schedule = self.dealer.schedule()
        self.current: Step | None = next(self._schedule)
        """None once the game is over."""
        self.heads = [self.match]
        self.record: list[Message] = []
        """All that is worth storing and passing on, each message after those that it needs."""
        self.seals: dict[int, Seal] = {}
        self.openings: dict[int, SecretKey] = {}
        self.evidence: dict[int, Evidence] = {}
        self._proved: dict[int, Any] = {}
        self._placed: dict[Slot, Message] = {}
        self._strays: dict[Slot, Message] = {}
        self._held: set[Signed] = set()
        self._out_since: dict[int, int] = {}

    @property
    def step(self) -> int:
        return len(self.heads) - 1

    @property
    def head(self) -> bytes:
        return self.heads[-1]

    @property
    def awaited(self) -> list[int]:
        """The seats that owe an entry or, once the game is over, a seal."""
        if self.current is None:
            return [seat for seat in range(self.game.seats) if seat not in self.seals]
        return [seat for seat in self.current.due if seat not in self._proved]

    @property
    def sealed(self) -> bool:
        return self.current is None and not self.awaited

    @property
    def result(self) -> tuple[int, ...] | None:
        return None if self.game.losers is None else tuple(sorted(self.game.losers))

    def has_reached(self, step: int, head: bytes) -> bool:
        return step <= self.step and self.heads[step] == head

    def context(self, seat: int) -> bytes:
        return proof_context(self.match, self.step, self.head, seat)

    def opened_deals(self) -> list[tuple[int, list[Card]]] | None:
        """Each deal's dealer and deck, if every key was opened."""
        if len(self.openings) < self.game.seats:
            return None
        joint = SecretKey(sum(key.scalar for key in self.openings.values()))
        return [
            (dealer, [point_card(joint.decrypt(card)) for card in deck])
            for dealer, deck in self.dealer.deals
        ]

    def receive(self, signed: Signed) -> None:
        """Take in anybody's message, in any order and any number of times. May raise `Junk`."""
        if signed not in self._held:
            self.consider(Message(authenticate(signed, self.charter, self.match), signed))

    def consider(self, message: Message) -> None:
        """Take in a message that `authenticate` has passed."""
        self._consider(message)
        while ready := [slot for slot, stray in self._strays.items() if self._can_place(stray)]:
            self._consider(self._strays.pop(ready[0]))

    def check_own(self, signed: Signed) -> None:
        """Take in a message just made here. A fault in it is our bug: raise, and keep no trace."""
        message = Message(authenticate(signed, self.charter, self.match), signed)
        if isinstance(message.content, Opening):
            self._open(message.content, message)
        elif self._earlier(Slot.of(message.content)):
            raise Foul(Text("{seat} was about to sign twice.", seat=message.content.seat))
        else:
            self._place(message.content, message)
            self.consider(message)

    def _consider(self, message: Message) -> None:
        content = message.content
        if isinstance(content, Opening):
            return self._open(content, message)
        slot = Slot.of(content)
        if earlier := self._earlier(slot):
            if earlier.signed.payload != message.signed.payload:
                self._accuse(content, _signed_twice(content), earlier, message)
        elif not self._can_place(message):
            self._keep_stray(slot, message)
        else:
            try:
                self._place(content, message)
            except Foul as foul:
                self._accuse(content, foul.what, message)
        return None

    def _earlier(self, slot: Slot) -> Message | None:
        return self._placed.get(slot) or self._strays.get(slot)

    def _can_place(self, message: Message) -> bool:
        content = message.content
        return not isinstance(content, Opening) and self.has_reached(content.step, content.head)

    def _place(self, content: Entry | Seal, message: Message) -> None:
        """Judge a message at the head that it names, which we have rebuilt ourselves."""
        if isinstance(content, Seal):
            self._check_seal(content)
            self.seals[content.seat] = content
        else:
            self._proved[content.seat] = self._check_entry(content)
        self._placed[Slot.of(content)] = message
        self._keep(message)
        if self.current is not None and not self.awaited:
            self._advance(self.current)

    def _check_entry(self, entry: Entry) -> Any:
        # Every seat that was due at an earlier step has filled its slot, and didn't get here.
        step = self.current if entry.step == self.step else None
        if step is None or entry.seat not in step.due or entry.kind != step.kind:
            raise Foul(Text("{seat} acted out of turn.", seat=entry.seat))
        return step.judge(self.context(entry.seat), entry.seat, entry.body)

    def _check_seal(self, seal: Seal) -> None:
        result = self.result if seal.step == self.step else None
        if seal.losers != result:
            raise Foul(Text("{seat} sealed a result that the moves don't give.", seat=seal.seat))
        if result is None and self._out_since.get(seal.seat, seal.step + 1) > seal.step:
            raise Foul(Text("{seat} sealed the match while still in it.", seat=seal.seat))

    def _advance(self, step: Step) -> None:
        entries = (self._placed[Slot(seat, self.step)].signed for seat in step.due)
        self.heads.append(next_head(self.head, entries))
        proved, self._proved = self._proved, {}
        try:
            self.current = self._schedule.send(proved)
        except StopIteration:
            self.current = None
        for seat in self.game.out:
            self._out_since.setdefault(seat, self.step)

    def _open(self, opening: Opening, message: Message) -> None:
        """A wrong key is ignored: the audit doesn't need it, so it could gain nothing."""
        scalar = int.from_bytes(opening.key)
        wanted = self.game.options["reveal"] == "after" and opening.seat not in self.openings
        if wanted and self.dealer.keys and scalar < ORDER:
            key = SecretKey(scalar)
            if key.public == self.dealer.keys[opening.seat]:
                self.openings[opening.seat] = key
                self._keep(message)

    def _keep(self, message: Message) -> None:
        self.record.append(message)
        self._held.add(message.signed)

    def _keep_stray(self, slot: Slot, message: Message) -> None:
        self._strays[slot] = message
        theirs = [other for other in self._strays if other.seat == slot.seat]
        if len(theirs) > MAX_STRAYS:
            del self._strays[theirs[0]]

    def _accuse(self, content: Entry | Seal, what: Text, *proof: Message) -> None:
        if content.seat not in self.evidence:
            self.evidence[content.seat] = Evidence(content.seat, content.step, what)
            for message in proof:
                self._keep(message)


def _signed_twice(content: Entry | Seal) -> Text:
    if isinstance(content, Seal):
        return Text("{seat} sealed two different endings.", seat=content.seat)
    return Text("{seat} signed two different entries for one step.", seat=content.seat)


def double_signings(messages: Iterable[Message]) -> dict[int, Evidence]:
    """Each seat's first. They need no head, so they show even across separate transcripts."""
    said: dict[Slot, set[Entry | Seal]] = defaultdict(set)
    for content, _ in messages:
        if not isinstance(content, Opening):
            said[Slot.of(content)].add(content)
    found = [min(rivals, key=attrgetter("step")) for rivals in said.values() if len(rivals) > 1]
    latest_first = sorted(found, key=lambda twice: (isinstance(twice, Seal), twice.step))[::-1]
    return {t.seat: Evidence(t.seat, t.step, _signed_twice(t)) for t in latest_first}
