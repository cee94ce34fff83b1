"""A table before its match, as a guest or a spectator sees it."""

from p2pcards.errors import P2PCardsError
from p2pcards.net.addresses import merged
from p2pcards.net.errors import Violation
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.frames import Sit, Start, TableInfo, Watch, explain_refusal
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Dial, LinkEnd, Outputs
from p2pcards.table.ticket import Ticket, redeem
from p2pcards.table.writes import DropTicket
from p2pcards.wire import Record

REDIAL_SECONDS = 30.0
"""How long we keep dialling a host that doesn't answer."""
_PAUSE_SECONDS = 0.5


class HostUnreachable(P2PCardsError):
    pass


class Guest:
    """Keeps one link to the host, and dials again if it drops, until the match starts."""

    def __init__(self, ticket: Ticket, me: LocalPeer, out: Outputs) -> None:
        self.ticket = ticket
        self.info = ticket.shown
        self.is_in_the_room = False
        self._me, self._out = me, out
        self._link: LinkEnd | None = None
        self._has_dialled = False
        self._pause = Timer()
        self._silence = Timer()
        self._start: Start | None = None
        self._refusal: str | None = None

    def advance(self, clock: Clock) -> MatchSetup | None:
        """The match, once it has started. Raises `P2PCardsError` if there will be none for us."""
        if self._start is not None:
            return self._accept(self._start)
        if self._refusal is not None:
            self._drop_ticket()
            raise explain_refusal(self._refusal)
        if not self.is_in_the_room:
            self._keep_dialling(clock)
        return None

    def leave(self) -> None:
        if self._link and self._link.is_open:
            self._out.hang_up(self._link)

    def link_made(self, link: LinkEnd) -> None:
        invite, member = self.ticket.invite, self.ticket.member
        if member is None:
            self._out.send(link, Watch(invite.table, invite.secret))
        else:
            sit = Sit(invite.table, invite.secret, member.name, member.nonce, self._me.addresses)
            self._out.send(link, sit)

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        if isinstance(frame, TableInfo):
            self.info, self.is_in_the_room = frame, True
            self._silence.reset()
        elif isinstance(frame, Start):
            self._start = frame
            self._out.hang_up(link)
        else:
            raise Violation("a frame is out of place")

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        self._link, self.is_in_the_room = None, False
        self._pause.reset()
        # A link refused for its own faults says nothing of our seat.
        if refusal != "violation":
            self._refusal = refusal

    def _keep_dialling(self, clock: Clock) -> None:
        too_long = self._silence.has_run(REDIAL_SECONDS, clock)
        if self._link is not None:
            return
        if too_long:
            raise HostUnreachable(
                "The host no longer answers. See what is open with: p2pcards tables"
            )
        if not self._has_dialled or self._pause.has_run(_PAUSE_SECONDS, clock):
            self._has_dialled = True
            self._link = LinkEnd(self, self.ticket.invite.host)
            self._out.add(Dial(self._link, self.ticket.invite.addresses))

    def _accept(self, start: Start) -> MatchSetup:
        assert self._link is not None and self._link.address is not None
        host_at = merged([self._link.address], self.ticket.invite.addresses)
        setup = redeem(self.ticket, start, host_at, self._me.addresses)
        self._drop_ticket()
        return setup

    def _drop_ticket(self) -> None:
        if self.ticket.member:
            self._out.write(DropTicket(self.ticket.invite.table))
