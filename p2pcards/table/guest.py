"""A table before its match, as a guest or a spectator sees it."""

from msgspec.structs import replace

from p2pcards.errors import P2PCardsError
from p2pcards.net.addresses import merged
from p2pcards.net.errors import Violation
from p2pcards.table.alike import AlikeSearch
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.frames import (
    ChooseSeat,
    DrawLots,
    Seating,
    Start,
    TableInfo,
    TableRefused,
)
from p2pcards.table.match_setup import MatchSetup
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Dial, LinkEnd, Outputs
from p2pcards.table.seating import SeatingPlan, teams_at
from p2pcards.table.ticket import Ticket, issue_ticket, redeem
from p2pcards.table.writes import AmendTicket, DropTicket, KeepTicket
from p2pcards.wire import Record

REDIAL_SECONDS = 30.0
"""How long we keep dialling a host that doesn't answer."""
_PAUSE_SECONDS = 0.5


class HostUnreachable(P2PCardsError):
    def __init__(self) -> None:
        super().__init__(
            "The host no longer answers.",
            in_terminal="See what is open with: {p2pcards} tables",
            in_page="Choose another from Tables nearby, or open your own.",
        )


class Guest:
    """Keeps one link to the host, and dials again if it drops, until the match starts."""

    def __init__(self, ticket: Ticket, me: LocalPeer, out: Outputs, or_alike: bool = False) -> None:
        if ticket.status == "withdrawn":
            ticket = replace(ticket, status="seated")
            out.write(AmendTicket(ticket))
        self.ticket = ticket
        self.info = ticket.shown
        self.plan: SeatingPlan | None = None
        """Only with teams, and once the host has sent it."""
        self.is_in_the_room = False
        self.has_lost_the_host = False
        """A link has failed, and no other has taken its place."""
        self._me, self._out = me, out
        self._link: LinkEnd | None = None
        self._has_dialled = False
        self._pause = Timer()
        self._silence = Timer()
        self._start: Start | None = None
        self._refusal: str | None = None
        self._or_alike = or_alike
        self._search: AlikeSearch | None = None
        self._found_full: set[bytes] = set()

    def advance(self, clock: Clock) -> MatchSetup | None:
        """The match, once it has started. Raises `P2PCardsError` if there will be none for us."""
        if self._start is not None:
            return self._accept(self._start)
        if self._refusal is not None:
            self._take_refusal(self._refusal)
        if self._search and not self._moves_to_another_table(self._search, clock):
            return None
        if not self.is_in_the_room:
            self._keep_dialling(clock)
        return None

    def ask_host(self, wish: ChooseSeat | DrawLots) -> None:
        """Its answer is a new `plan`."""
        if self.ticket.member is None:
            raise P2PCardsError("You are only watching this table.")
        if not (self._link and self.is_in_the_room):
            raise P2PCardsError("No link to the host. Trying again…")
        if self._link.is_open:  # Otherwise the match has just started.
            self._out.send(self._link, wish)
            self._out.wake_driver()

    def leave(self) -> None:
        if self._search:
            self._search.stop()
        if self._link and self._link.is_open:
            self._out.hang_up(self._link)
        if self.ticket.member and self.ticket.status == "seated":
            self._out.write(AmendTicket(replace(self.ticket, status="withdrawn")))

    def link_made(self, link: LinkEnd) -> None:
        self._out.send(link, self.ticket.request(self._me.addresses))

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        if isinstance(frame, TableInfo):
            self._see_room(frame)
        elif isinstance(frame, Seating) and (teams := teams_at(self.ticket.shown)):
            self._see_room(frame.info)
            self.plan = SeatingPlan.of(frame.info, frame.seats, frame.lots, teams)
        elif isinstance(frame, Start):
            self._start = frame
            self._out.hang_up(link)
        else:
            raise Violation("a frame is out of place")

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        self._link, self.is_in_the_room = None, False
        self.has_lost_the_host = refusal in (None, "violation")
        self._pause.reset()
        # A link refused for its own faults says nothing of our seat.
        if refusal != "violation":
            self._refusal = refusal

    def _see_room(self, info: TableInfo) -> None:
        if not self._is_our_table(info):
            raise Violation("the host shows another table")
        self.info, self.plan = info, None
        self.is_in_the_room, self.has_lost_the_host = True, False
        self._silence.reset()

    def _is_our_table(self, info: TableInfo) -> bool:
        same_host = info.host.key == self.ticket.invite.host
        return same_host and info.id == self.ticket.id and info.has_the_terms_of(self.ticket.shown)

    def _take_refusal(self, reason: str) -> None:
        self._refusal = None
        self._drop_ticket()
        if not (reason == "full" and self._or_alike):
            raise TableRefused(reason)
        self._found_full.add(self.ticket.id)
        self._search = AlikeSearch(self.ticket, self._found_full, self._out)

    def _moves_to_another_table(self, search: AlikeSearch, clock: Clock) -> bool:
        found = search.advance(clock)
        if found is None:
            return False
        self.ticket = issue_ticket(self._me, found, self.ticket.bot, held=())
        self._out.write(KeepTicket(self.ticket))
        self.info, self.plan, self._search = found.info, None, None
        self._has_dialled = self.has_lost_the_host = False
        return True

    def _keep_dialling(self, clock: Clock) -> None:
        self._silence.start(clock)
        if self._link is not None:
            return
        if self._silence.has_run(REDIAL_SECONDS, clock):
            raise HostUnreachable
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
            self._out.write(DropTicket(self.ticket.id))
