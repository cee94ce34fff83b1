"""The role of everybody but the keeper: one link to it, and the search for it when that fails."""

from p2pcards.errors import P2PCardsError
from p2pcards.net.addresses import Address, merged
from p2pcards.net.errors import Violation
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.evening.frames import Ended, Evening, Ready, Remark
from p2pcards.table.evening.heirs import heirs, seconds_before_taking_over
from p2pcards.table.evening.talk import Talk
from p2pcards.table.frames import Bye, Start, TableRefused
from p2pcards.table.guest import REDIAL_SECONDS, HostUnreachable
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Dial, LinkEnd, Outputs
from p2pcards.table.ticket import Ticket
from p2pcards.wire import Record

_KEEPER_PAUSE_SECONDS = 0.5
_HEIR_PAUSE_SECONDS = 1.5
_HOPELESS_SECONDS = 120.0
_NOT_THE_END = (None, "violation", "gone", "handed over")


class Visitor:
    def __init__(self, ticket: Ticket, talk: Talk, me: LocalPeer, out: Outputs) -> None:
        self.ticket = ticket
        """The `Stay` keeps this up to date."""
        self.evening = ticket.evening
        """The latest. None until a keeper has sent one."""
        self.last_counted = counted_in(ticket.evening)
        """An heir may have taken over before it heard how the last deal ended."""
        self.keeper_at = ticket.invite.addresses
        self.start: Start | None = None
        """The table has become an ordinary one, for a peer of release 1.0."""
        self.has_closed = False
        self.has_lost_the_keeper = False
        self._talk, self._me, self._out = talk, me, out
        self._link: LinkEnd | None = None
        self._attempts: dict[bytes, LinkEnd] = {}
        self._pauses: dict[bytes, Timer] = {}
        self._keepers = {ticket.invite.host: ticket.invite.addresses}
        """All that we have known. One with no seat is in no list of people."""
        self._silence = Timer()
        self._was_handed_over = False
        self._refusal: str | None = None
        self._sent: set[Record] = set()

    @property
    def is_linked(self) -> bool:
        return self._link is not None

    def advance(self, waits_for_ever: bool, clock: Clock) -> None:
        """Raises `P2PCardsError` if the table won't have us, or can't be found."""
        if self._refusal is not None:
            raise TableRefused(self._refusal)
        if self._link:
            for remark in self._talk.unconfirmed:
                self.tell_once(remark)
        elif not (self.has_closed or self.start):
            self._keep_dialling(clock)
            seconds = _HOPELESS_SECONDS if self.evening else REDIAL_SECONDS
            if self._silence.has_run(seconds, clock) and not (waits_for_ever and self.evening):
                raise HostUnreachable

    def may_take_over(self, clock: Clock) -> bool:
        if self._link or self.has_closed or self.start or self.evening is None:
            return False
        if not (self._me.addresses and self.ticket.member):
            return False
        key = self._me.identity.key
        seconds = seconds_before_taking_over(self.evening, key, self._was_handed_over)
        return self._silence.has_run(seconds, clock)

    def tell_once(self, frame: Ready | Ended | Remark) -> None:
        """To the present keeper, if there is one."""
        if self._link and frame not in self._sent:
            self._sent.add(frame)
            self._out.send(self._link, frame)

    def ask(self, wish: Record) -> None:
        if self._link is None:
            raise P2PCardsError("No link to the host. Trying again…")
        self._out.send(self._link, wish)

    def leave(self) -> None:
        self._stop_dialling()
        if self._link:
            self._out.hang_up(self._link, Bye())
            self._link = None

    def link_made(self, link: LinkEnd) -> None:
        self._out.send(link, self.ticket.request(self._me.addresses))

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        if isinstance(frame, Evening) and frame.info.is_of(self.ticket.id, link.key):
            if link is not self._link:
                self._settle_on(link)
            self.evening, self.last_counted = frame, counted_in(frame) or self.last_counted
        elif isinstance(frame, Remark) and link is self._link:
            self._talk.hear(frame)
        elif isinstance(frame, Start) and link.key == self.ticket.invite.host:
            if link is not self._link:
                self._settle_on(link)
            self.start, self._link = frame, None
            self._out.hang_up(link)
        else:
            raise Violation("a frame is out of place")

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        is_the_keeper = link.key == self.ticket.invite.host
        self.has_lost_the_keeper |= is_the_keeper
        self._attempts.pop(link.key, None)
        if link is self._link:
            self._link, self._was_handed_over = None, refusal == "handed over"
            self._silence.reset()
            # The first heir needs a moment to take over.
            self._pauses = {key: Timer() for key in self._candidates()}
        if not is_the_keeper or refusal in (None, "violation"):
            return
        if refusal == "closed" and self.evening and self.evening.deal:
            self.has_closed = True
        elif self.evening is None or refusal not in _NOT_THE_END:
            self._refusal = "gone" if refusal in ("closed", "handed over") else refusal

    def _settle_on(self, link: LinkEnd) -> None:
        assert link.address is not None
        known = self._candidates().get(link.key, ())
        self.keeper_at = self._keepers[link.key] = merged([link.address], known)
        del self._attempts[link.key]
        self._stop_dialling()
        self._link, self.has_lost_the_keeper = link, False
        self._sent.clear()

    def _candidates(self) -> dict[bytes, tuple[Address, ...]]:
        in_line = heirs(self.evening) if self.evening else []
        everybody = {heir.key: heir.addresses for heir in in_line} | self._keepers
        return {key: at for key, at in everybody.items() if key != self._me.identity.key}

    def _keep_dialling(self, clock: Clock) -> None:
        """All at once, since a laptop that is switched off takes seconds not to answer."""
        for key, addresses in self._candidates().items():
            is_the_keeper = key == self.ticket.invite.host
            if key in self._attempts or not (is_the_keeper or self.has_lost_the_keeper):
                continue
            seconds = _KEEPER_PAUSE_SECONDS if is_the_keeper else _HEIR_PAUSE_SECONDS
            if key not in self._pauses or self._pauses[key].has_run(seconds, clock):
                self._pauses[key] = Timer()
                self._attempts[key] = LinkEnd(self, key, seeks_a_keeper=True)
                self._out.add(Dial(self._attempts[key], addresses))

    def _stop_dialling(self) -> None:
        while self._attempts:
            self._out.hang_up(self._attempts.popitem()[1])


def counted_in(evening: Evening | None) -> Ended | None:
    deal = evening.deal if evening else None
    return Ended(deal.charter.id, deal.outcome) if deal and deal.outcome else None
