"""This module turns signed messages into state, holding no secret.

Players, spectators, auditors and peers back from a crash all feed the same referee. Messages come
from anybody, in any order and any number of times, and it must guarantee that:

- Nothing invalid changes the state.
- No honest seat is blamed. A message is judged only at the head that it names, and only once we
  have rebuilt that head ourselves.
- `record` only grows, and holds all that another referee needs to see what this one does.
- No deck key is recorded or shown before every seat has sealed.
- A hostile seat can't fill our memory.

It follows one `Chain`, which says what is valid. Its own job is to decide what becomes of each
message. An entry or a seal belongs to a `Slot`, and the first line that fits applies:

    The message                         is                            and is recorded
    ----------------------------------  ----------------------------  ------------------------------
    is in its slot already              a repeat                      no
    has a rival in its slot             evidence                      with that rival (*)
    names a head that we don't have     a *stray*, kept in its slot   not yet
    fails a plug-in that may differ     a *doubt*, kept in its slot   yes (*)
    is invalid at its head              evidence                      yes (*)
    is valid                            *placed* in its slot          yes

    (*) Only the first evidence against each seat, and its first doubt or one that we wait on.

Besides that, an early seal and a later entry of its signer's are evidence together.

When every due seat's entry is placed, the chain advances, and strays that name the new head are
considered again. A stray may be early, or from a fork that we'll never see, and we can't tell
which. So it blames nobody, and only a seat's last few are kept.

An opening that comes before the last seal is *held* until then. It may be a cheat's, meant to show
a hand in mid-match, or an honest one that overtook a seal on another link. Again we can't tell.

Where a seat forks the match, a referee follows the entry that came first. An audit must not depend
on order, so `audit.forks` chooses for it.
"""

from collections.abc import Container
from typing import Any

from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.group import ORDER
from p2pcards.match.chain import Chain, out_of_turn
from p2pcards.match.charter import Charter
from p2pcards.match.evidence import Evidence, Slot, played_on, signed_twice
from p2pcards.match.messages import (
    AnySeal,
    EarlySeal,
    Entry,
    Message,
    Opening,
    Placed,
    Seal,
    Signed,
    authenticate,
    next_head,
)
from p2pcards.match.steps import Foul, Step
from p2pcards.text import Text

__all__ = ["MAX_STRAYS", "Evidence", "Referee", "Slot"]

MAX_STRAYS = 8
"""For each seat, so many messages are kept that name a head we have not reached."""


class Referee:
    """A `Referee` checks each message of one match, and keeps its state, log and evidence."""

    def __init__(self, charter: Charter, accepted: Container[bytes] = ()) -> None:
        self._chain = Chain(charter, accepted)
        self.charter = charter
        self.match = self._chain.match
        self.game = self._chain.game
        self.dealer = self._chain.dealer
        self.heads = self._chain.heads
        self.record: list[Message] = []
        """This has all that is worth storing and passing on, each after those that it needs."""
        self.seals: dict[int, AnySeal] = {}
        self.early_seals: dict[int, EarlySeal] = {}
        """These are those of `seals` that came before the end."""
        self.openings: dict[int, SecretKey] = {}
        """These deck keys may be shown. There are none until the match is sealed."""
        self.evidence: dict[int, Evidence] = {}
        self.doubts: dict[int, Evidence] = {}
        """Our rules refuse a message of each of these seats, whose own rules may allow it."""
        self._placed: dict[Slot, Message] = {}
        self._doubted: dict[Slot, Message] = {}
        self._strays: dict[Slot, Message] = {}  # Oldest first.
        self._proved: dict[int, Any] = {}  # By the entries placed so far at this step, by seat.
        self._held: dict[int, tuple[SecretKey, Message]] = {}  # Each seat's true opening.
        self._recorded: set[Signed] = set()

    # How the match stands.

    @property
    def current(self) -> Step | None:
        """Return the step under way, or None once the game is over."""
        return self._chain.current

    @property
    def step(self) -> int:
        return self._chain.step

    @property
    def head(self) -> bytes:
        return self._chain.head

    @property
    def is_dealt(self) -> bool:
        """A card has been dealt."""
        return self.step >= self.charter.first_dealt_step

    @property
    def result(self) -> tuple[int, ...] | None:
        return self._chain.result

    @property
    def awaited(self) -> list[int]:
        """List the seats that owe an entry or, once the game is over, a seal."""
        if self.current is None:
            return [seat for seat in range(self.game.seats) if seat not in self.seals]
        return [seat for seat in self.current.due if seat not in self._proved]

    @property
    def sealed(self) -> bool:
        has_ended = self.current is None or bool(self.early_seals)
        return has_ended and len(self.seals) == self.game.seats

    @property
    def is_conceded(self) -> bool:
        return any(seal.concedes for seal in self.early_seals.values())

    @property
    def with_other_rules(self) -> list[int]:
        return self._chain.with_other_rules

    def has_our_digest(self, seat: int) -> bool:
        """Say whether a seat has signed the digest of the rules installed here, or none so far."""
        first = self.entry_of(seat, step=0)
        return first is None or first.body.endswith(self._chain.rules)

    def still_in_at(self, step: int) -> list[int]:
        return self._chain.still_in_at(step)

    def entry_of(self, seat: int, step: int) -> Entry | None:
        placed = self._placed.get(Slot(seat, step))
        return placed.content if placed and isinstance(placed.content, Entry) else None

    def last_entry_of(self, seat: int) -> int | None:
        """Return the step of the seat's last entry."""
        steps = (slot.step for slot in self._placed if slot.seat == seat and slot.step is not None)
        return max(steps, default=None)

    def has_reached(self, step: int, head: bytes) -> bool:
        return self._chain.has_reached(step, head)

    def context(self, seat: int) -> bytes:
        return self._chain.context(seat)

    def opened_deals(self) -> list[dict[str, Any]] | None:
        """Return the deals as `Simulator` takes them, if every key was opened."""
        if len(self.openings) < self.game.seats:
            return None
        return [deal.opened(self.openings.values()) for deal in self.dealer.deals]

    # Taking messages in.

    def receive(self, signed: Signed) -> None:
        """Take in anybody's message, in any order and any number of times, or raise `Junk`."""
        if signed not in self._recorded:
            self.consider(self._authenticated(signed))

    def consider(self, message: Message) -> None:
        """Take in a message that `authenticate` has passed."""
        self._consider(message)
        self._catch_up()

    def check_own(self, signed: Signed) -> None:
        """Take in a message just made here. A fault in it is our bug: raise, and keep no trace."""
        message = self._authenticated(signed)
        content = message.content
        if isinstance(content, Opening):
            self._hold(content, message)
        elif self._in_slot(Slot.of(content)) or self._entry_after_seal(content, message):
            raise Foul(Text("{seat} was about to sign twice.", seat=content.seat))
        else:
            self._place(content, message)
        self._catch_up()

    def end_of_file(self) -> None:
        """Release openings whose seals the file has lost. An auditor calls this last.

        An honest seat opens its key only when it holds every seal. So once all seats have opened,
        either the seals were made, or nobody honest is left to have a secret.
        """
        seen = [content for content, _ in (*self._placed.values(), *self._strays.values())]
        ended = any(isinstance(content, Seal) and content.losers is not None for content in seen)
        if (ended or self.is_conceded) and len(self._held) == self.game.seats:
            self._release_openings()

    def _authenticated(self, signed: Signed) -> Message:
        return Message(authenticate(signed, self.charter, self.match), signed)

    def _consider(self, message: Message) -> None:
        """Apply the table at the top of this file."""
        content = message.content
        if isinstance(content, Opening):
            self._hold(content, message)
            return

        if found := self._entry_after_seal(content, message):
            self._accuse(*found)
        earlier = self._in_slot(Slot.of(content))
        if earlier is not None:
            # One payload can have many signatures, and is still one message.
            if earlier.signed.payload != message.signed.payload:
                self._accuse(signed_twice(content), earlier, message)
        elif not self._can_place(message):
            self._keep_stray(content, message)
        else:
            try:
                self._place(content, message)
            except Foul as foul:
                self._refuse(Evidence(content.seat, content.step, foul.what), content, message)

    def _catch_up(self) -> None:
        """Take up what came early: the strays whose head we have reached, and the openings."""
        while True:
            ready = [slot for slot, stray in self._strays.items() if self._can_place(stray)]
            if not ready:
                break
            self._consider(self._strays.pop(ready[0]))  # It may lead to another's head.
        if self.sealed:
            self._release_openings()

    def _in_slot(self, slot: Slot) -> Message | None:
        return self._placed.get(slot) or self._strays.get(slot) or self._doubted.get(slot)

    def _entry_after_seal(
        self, content: Placed, message: Message
    ) -> tuple[Evidence, Message, Message] | None:
        """Return evidence, entry and seal, if this message is one of such a pair."""
        if isinstance(content, Entry):
            pairs = [(message, self._in_slot(Slot(content.seat, None)))]
        else:
            kept = self._placed | self._strays | self._doubted
            pairs = [(each, message) for each in kept.values()]
        for entry, seal in pairs:
            if not (seal and isinstance(seal.content, EarlySeal)):
                continue
            if isinstance(entry.content, Entry) and seal.content.rules_out(entry.content):
                return played_on(entry.content), entry, seal
        return None

    def _can_place(self, message: Message) -> bool:
        content = message.content
        return not isinstance(content, Opening) and self.has_reached(content.step, content.head)

    # What becomes of them.

    def _place(self, content: Placed, message: Message) -> None:
        """Accept a message that names a head of our chain, or raise `Foul` and change nothing."""
        if isinstance(content, Entry):
            self._proved[content.seat] = self._check_entry(content)
        else:
            self._chain.check_seal(content)
            self.seals[content.seat] = content
            if isinstance(content, EarlySeal):
                self.early_seals[content.seat] = content
        self._placed[Slot.of(content)] = message
        self._record(message)
        if self.current is not None and not self.awaited:
            self._end_step(self.current)

    def _check_entry(self, entry: Entry) -> Any:
        # Every seat that was due at an earlier step has filled its slot, and didn't get here.
        if entry.step < self.step:
            raise out_of_turn(entry)
        return self._chain.check_entry(entry)

    def _end_step(self, step: Step) -> None:
        entries = [self._placed[Slot(seat, self.step)].signed for seat in step.due]
        proved = self._proved
        self._proved = {}
        self._chain.advance(next_head(self.head, entries), proved)

    def _keep_stray(self, content: Placed, message: Message) -> None:
        self._strays[Slot.of(content)] = message
        theirs = [slot for slot in self._strays if slot.seat == content.seat]
        if len(theirs) > MAX_STRAYS:
            del self._strays[theirs[0]]

    def _refuse(self, found: Evidence, content: Placed, message: Message) -> None:
        if self._chain.may_blame(content, message.signed):
            self._accuse(found, message)
            return
        is_awaited = content.step == self.step and content.seat in self.awaited
        if is_awaited or content.seat not in self.doubts:
            self.doubts[content.seat] = found
            self._doubted[Slot.of(content)] = message
            self._record(message)

    def _accuse(self, evidence: Evidence, *proof: Message) -> None:
        if evidence.seat not in self.evidence:
            self.evidence[evidence.seat] = evidence
            self._record(*proof)

    def _hold(self, opening: Opening, message: Message) -> None:
        """A wrong key is ignored: the audit doesn't need it, so it could gain nothing."""
        if self.game.options["reveal"] != "after" or not self.dealer.keys:
            return
        x = int.from_bytes(opening.key)
        key = SecretKey(x)
        if x < ORDER and key.public == self.dealer.keys[opening.seat]:
            self._held.setdefault(opening.seat, (key, message))

    def _release_openings(self) -> None:
        for seat, (key, message) in self._held.items():
            if seat not in self.openings:
                self.openings[seat] = key
                self._record(message)

    def _record(self, *messages: Message) -> None:
        for message in messages:
            if message.signed not in self._recorded:
                self.record.append(message)
                self._recorded.add(message.signed)
