"""This module keeps one log in step between seats, over any connected graph of links.

Each end says how far it has got, is sent what it lacks, and then everything new, in the order in
which the sender accepted it. Coming back after a crash or a cut is the same exchange. It is the
section "Mesh" of ``protocol/network.md``. Relays are numbered here after the last seat.

A link is the mesh's own, or one that the lobby shares with it. It never hangs up a shared one.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from p2pcards.match.referee import Referee
from p2pcards.match.steps import Turn
from p2pcards.net import limits
from p2pcards.net.addresses import Address, merged
from p2pcards.net.errors import Violation
from p2pcards.table.clock import Clock
from p2pcards.table.frames import Attach, Bye, Have, MeshFrame, Messages, Status
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Dial, LinkEnd, Outputs
from p2pcards.table.play.outbox import Outbox, in_batches
from p2pcards.table.play.redial import Redial
from p2pcards.wire import Record

_COURTESY_SECONDS = 0.5
_FIRST_DEAL_SECONDS = 1.0
"""A match begins on the lobby's links, so that no handshake holds up the deal.

Others are dialled so long after the deal's latest step.
"""


@dataclass
class _Neighbour:
    """A `_Neighbour` records what the peer on one link has told us, and has been sent."""

    seat: int | None
    """The seat is None for a spectator."""
    kind: Literal["incoming", "dialled", "shared"]
    have: Have | None = None
    status: Status | None = None
    sent: int | None = None
    """So much of the outbox has been sent to it. It is None before the backlog."""
    told: Status | None = None


class Mesh:
    """A `Mesh` links us to a match's other peers, and relays its messages between them."""

    def __init__(
        self,
        setup: MatchSetup,
        referee: Referee,
        outbox: Outbox,
        take: Callable[[bytes, LinkEnd], None],
        me: LocalPeer,
        out: Outputs,
    ) -> None:
        """`take` is given each message that arrives, and raises `Violation` for junk."""
        self.contacts = list(setup.contacts)
        self.caught_up = False
        """Some seat has sent us all that it had."""
        self.departed: set[int] = set()
        """These seats said goodbye, as opposed to falling silent."""
        self.done: set[int] = set()
        """Somebody says that these seats need nothing more. Before the end, they have given up."""
        self.done_by_own_word: set[int] = set()
        """These seats have told us so themselves. Only this may cost a match."""
        self._told_we_are_done: set[int] = set()
        self._setup, self._match, self._keys = setup, referee.match, setup.charter.keys
        self._own = {own.seat for own in setup.own_seats}
        self._peers, self._host_place = setup.peers, setup.host_place
        self._passes_on = setup.is_persistent
        own_place = setup.place_of(me.identity.key) if setup.is_persistent else None
        self._ours = self._own if own_place is None else self._own | {own_place}
        self._referee, self._outbox, self._take = referee, outbox, take
        self._me, self._out = me, out
        self._neighbours: dict[LinkEnd, _Neighbour] = {}
        self._dialled: dict[LinkEnd, int] = {}
        """These are our own attempts, answered or not, each with the seat that it is for."""
        self._dealing_at: int | None = None if referee.step or setup.is_at_a_club else 0
        """This is the step that the first deal has reached, while we put off dialling for it."""
        others = set(range(len(self._peers))) - self._ours
        self._redials = {seat: self._redial_for(seat) for seat in sorted(others)}

    # What the others say of themselves.

    @property
    def reachable(self) -> set[int]:
        return {seat for seat, hops in enumerate(self._hops()) if hops < len(self._keys)}

    def has_delivered_to(self, seats: Collection[int]) -> bool:
        """Say whether these seats are all done.

        A neighbour must say so itself. For the others, a neighbour's word will do.
        """
        for each in self._neighbours.values():
            if each.seat in seats and not (each.status and each.seat in each.status.done):
                return False
        return set(seats) <= self.done | self._own

    @property
    def has_told_everyone(self) -> bool:
        """Each other seat has been told that we are done, or is done itself."""
        return set(range(len(self._keys))) <= self._own | self._told_we_are_done | self.done

    # Links.

    @property
    def may_relay(self) -> bool:
        """What comes by one link has another to go on by."""
        return len(self._neighbours) > 1

    def admit_seat(self, link: LinkEnd, seat: int, addresses: Sequence[Address]) -> None:
        link.holds_a_seat = link.carries_messages = True
        self.contacts[seat] = merged(addresses, self.contacts[seat])
        for earlier, neighbour in list(self._neighbours.items()):
            if (neighbour.seat, neighbour.kind) == (seat, "incoming"):
                self._drop(earlier)
        self._greet(link, _Neighbour(seat, "incoming"))

    def admit_spectator(self, link: LinkEnd) -> None:
        if sum(each.seat is None for each in self._neighbours.values()) >= limits.SPECTATORS:
            self._out.refuse(link, "full")
        else:
            self._greet(link, _Neighbour(None, "incoming"))

    def share(self, link: LinkEnd) -> None:
        """Use one of the lobby's links, if its other end may have the log or can give it."""
        seat = self._setup.place_of(link.key)
        may_watch = self._passes_on and self._setup.charter.options.get("spectators") == "yes"
        if seat is not None or may_watch:
            self._greet(link, _Neighbour(seat, "shared"))

    def link_made(self, link: LinkEnd) -> None:
        assert link.address is not None
        seat = self._dialled[link]
        self.contacts[seat] = merged([link.address], self.contacts[seat])
        setup = self._setup
        self._out.send(link, Attach(setup.table, self._match, setup.secret, self._me.addresses))
        self._greet(link, _Neighbour(seat, "dialled"))

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        if not isinstance(frame, MeshFrame) or frame.match != self._match:
            raise Violation("a frame is out of place")
        neighbour = self._neighbours.get(link)
        if neighbour is None:
            return  # A shared link outlasts its goodbye.
        if isinstance(frame, Have):
            neighbour.have = frame
        elif isinstance(frame, Bye):
            if neighbour.seat is not None:
                self.departed.add(neighbour.seat)
            self._drop(link)
        elif neighbour.seat is None:
            pass  # A spectator has no say.
        elif isinstance(frame, Messages):
            for message in frame.messages:
                self._take(message, link)
        else:
            neighbour.status, self.caught_up = frame, True
            self.done.update(seat for seat in frame.done if seat < len(self._keys))
            self._take_the_word_of(neighbour.seat, is_done=neighbour.seat in frame.done)
            self.departed.discard(neighbour.seat)

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        self._neighbours.pop(link, None)
        seat = self._dialled.pop(link, None)
        if seat is not None:
            self._redials[seat].attempt_ended()
            # It judges that by the caller's key, so it can't say it truly to a spectator.
            if refusal == "never sat" and self._own:
                self._take_the_word_of(seat, is_done=True)

    def network_changed(self) -> None:
        for redial in self._redials.values():
            redial.network_changed()

    # What we say.

    def advance(self, we_are_done: bool, clock: Clock) -> None:
        self._relay(we_are_done)
        if self._dealing_at not in (None, self._referee.step):
            self._follow_the_deal()
        # The other end of a shared link may not be running this match, and then never answers.
        linked = {n.seat for n in self._neighbours.values() if n.have or n.kind != "shared"}
        needless = linked | self.done_by_own_word if we_are_done else linked
        for seat, redial in self._redials.items():
            if redial.is_due(seat in needless, clock):
                link = LinkEnd(self, self._peers[seat])
                self._dialled[link] = seat
                self._out.add(Dial(link, self.contacts[seat]))

    def say_goodbye(self, we_are_done: bool) -> None:
        """Send what is unsent, and hang up."""
        self._relay(we_are_done)
        for link, neighbour in self._neighbours.items():
            if neighbour.kind == "shared":
                self._out.send(link, Bye(self._match))
            else:
                self._out.hang_up(link, Bye(self._match))
        for link in self._dialled:
            if link.is_open:
                self._out.hang_up(link)
        self._neighbours.clear()
        self._dialled.clear()

    def _follow_the_deal(self) -> None:
        has_ended = self._referee.dealer.checked["moves"] or isinstance(self._referee.current, Turn)
        self._dealing_at = None if has_ended else self._referee.step
        for redial in self._redials.values():
            redial.put_off()

    def _take_the_word_of(self, seat: int, is_done: bool) -> None:
        for seats in (self.done, self.done_by_own_word):
            if is_done:
                seats.add(seat)
            else:
                seats.discard(seat)

    def _greet(self, link: LinkEnd, neighbour: _Neighbour) -> None:
        self._neighbours[link] = neighbour
        self._out.send(link, Have(self._match, self._referee.step, self._referee.head))

    def _drop(self, link: LinkEnd) -> None:
        if self._neighbours[link].kind != "shared":
            self._out.hang_up(link)
        self.link_lost(link, None)

    def _relay(self, we_are_done: bool) -> None:
        done = self.done | self._own if we_are_done else self.done - self._own
        status = Status(self._match, self._hops(), tuple(sorted(done)))
        for link, neighbour in self._neighbours.items():
            if neighbour.have is None:
                continue
            if neighbour.sent is None:
                unsent = self._outbox.backlog(neighbour.have)
            else:
                unsent = self._outbox.news(neighbour.sent, link)
            neighbour.sent = len(self._outbox)
            if self._passes_on:  # A spectator only listens.
                for batch in in_batches(unsent):
                    self._out.send(link, Messages(self._match, batch))
            if neighbour.told != status:
                neighbour.told = status
                self._out.send(link, status)
                if we_are_done and neighbour.seat is not None:
                    self._told_we_are_done.add(neighbour.seat)

    def _hops(self) -> tuple[int, ...]:
        out_of_reach = len(self._keys)
        hops = [0 if seat in self._own else out_of_reach for seat in range(len(self._keys))]
        # A spectator or a relay is not one of the seats, so it adds no hop between them.
        via_us = 1 if self._own else 0
        for neighbour in self._neighbours.values():
            if neighbour.status and len(neighbour.status.hops) == len(hops):
                for seat, theirs in enumerate(neighbour.status.hops):
                    hops[seat] = min(hops[seat], theirs + via_us)
        return tuple(hops)

    def _redial_for(self, seat: int) -> Redial:
        first_pause = 0 if self._dealing_at is None else _FIRST_DEAL_SECONDS
        theirs_is_later = seat != self._host_place and min(self._ours, default=seat) < seat
        theirs_is_later |= self._host_place in self._ours
        return Redial(first_pause, _COURTESY_SECONDS if theirs_is_later else 0)


def whole_log_frames(
    match: bytes, messages: Sequence[bytes], done: Collection[int]
) -> list[Record]:
    """Return the frames that give a latecomer the whole log of a match that we don't run."""
    batches = (Messages(match, batch) for batch in in_batches(messages))
    return [*batches, Status(match, (), tuple(sorted(done))), Bye(match)]
