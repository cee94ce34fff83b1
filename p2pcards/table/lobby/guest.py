"""This module is the guest's role: it keeps one link to the host, and searches if that fails."""

from msgspec.structs import replace

from p2pcards.errors import P2PCardsError
from p2pcards.net.addresses import Address, merged
from p2pcards.net.errors import Violation
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.frames import (
    ChatMessage,
    HostUnreachable,
    Leave,
    Lobby,
    Ready,
    Sit,
    TableInfo,
    TableRefused,
    Watch,
)
from p2pcards.table.invite import Found
from p2pcards.table.lobby.chat import Chat
from p2pcards.table.lobby.heard_of import HeardOf
from p2pcards.table.lobby.shared_links import SharedLinks
from p2pcards.table.lobby.succession import (
    SILENCE_SECONDS,
    seconds_before_taking_over,
    successors,
)
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Dial, LinkEnd, Outputs
from p2pcards.table.saved_seat import SavedSeat
from p2pcards.wire import Record

FIRST_ANSWER_SECONDS = 30.0
HOPELESS_SECONDS = 120.0
"""An unattended peer that can't take over looks so long for an evening's host."""
CLUB_HOPELESS_SECONDS = 1800.0
"""Nobody can take a club over, so its machine has this long to start again."""
_HOST_PAUSE_SECONDS = 0.5
_SUCCESSOR_PAUSE_SECONDS = 1.5
_NOT_THE_END = (None, "violation", "away", "handed over")


class Guest:
    """A guest, or a spectator, follows the lobby of whoever hosts the table now."""

    def __init__(
        self, saved_seat: SavedSeat, chat: Chat, shared: SharedLinks, me: LocalPeer, out: Outputs
    ) -> None:
        self.invite = saved_seat.invite
        self.lobby = saved_seat.lobby
        """The lobby is None until a host has sent one."""
        self.has_closed = self.has_lost_the_host = False
        self.refusal: TableRefused | None = None
        self._shown, self._chat, self._shared = saved_seat.shown, chat, shared
        self._me, self._out = me, out
        self._request: Sit | Watch | None = None
        self._link: LinkEnd | None = None
        self._attempts: dict[bytes, LinkEnd] = {}
        self._pauses: dict[bytes, Timer] = {}
        self._heard_of = HeardOf((each.key, each.addresses) for each in saved_seat.shown.laptops)
        self._silence, self._between_matches = Timer(), Timer()
        self._was_handed_over = False
        self._sent: set[Record] = set()
        shared.host = self.invite.host

    @property
    def is_linked(self) -> bool:
        return self._link is not None

    def advance(self, request: Sit | Watch, clock: Clock) -> None:
        self._request = request
        if self._link:
            for chat_message in self._chat.unconfirmed:
                self.tell_once(chat_message)
        elif not (self.has_closed or self.refusal):
            self._silence.start(clock)
            self._keep_dialling(clock)

    def check_hope(self, is_by_hand: bool, clock: Clock) -> None:
        """Raise `P2PCardsError` if the table won't have us, or can't be found."""
        if self.refusal:
            raise self.refusal
        if self._link or self.has_closed:
            return
        if self.lobby is None or not (self.lobby.scheduled or self.lobby.info.is_evening):
            seconds = FIRST_ANSWER_SECONDS
        elif self.lobby.info.is_evening and not is_by_hand:
            seconds = CLUB_HOPELESS_SECONDS if self.lobby.club else HOPELESS_SECONDS
        else:
            return
        if self._silence.has_run(seconds, clock):
            raise HostUnreachable

    def may_take_over(self, clock: Clock) -> bool:
        lobby, key = self.lobby, self._me.identity.key
        if self.has_closed or self.refusal or lobby is None or lobby.info.line_up != "open":
            return False
        if not (self._me.addresses and isinstance(self._request, Sit)):
            return False
        if self._link is None:
            seconds = seconds_before_taking_over(lobby, key, self._was_handed_over)
            return self._silence.has_run(seconds, clock)
        is_owed_the_table = self._request.kind == "node" and lobby.is_between_matches
        self._between_matches.follow(is_owed_the_table)
        return is_owed_the_table and self._between_matches.has_run(SILENCE_SECONDS, clock)

    def tell_once(self, frame: Ready | ChatMessage) -> None:
        """Tell the present host, if there is one."""
        if self._link and frame not in self._sent:
            self._sent.add(frame)
            self._out.send(self._link, frame)

    def ask(self, wish: Record) -> None:
        if self._link is None:
            raise P2PCardsError("No link to the host. Trying again…")
        self._out.send(self._link, wish)

    def leave(self, for_good: bool) -> None:
        self._stop_dialling()
        self._shared.host = None
        if self._link:
            self._shared.close(self._link, is_parting=isinstance(self._request, Sit))
            self._out.hang_up(self._link, Leave(for_good))
            self._link = None

    def link_made(self, link: LinkEnd) -> None:
        assert self._request is not None
        self._out.send(link, self._request)

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        if isinstance(frame, Lobby):
            if not self._is_our_table(frame, link.key):
                raise Violation("the host shows another table")
            if link is not self._link:
                self._settle_on(link)
            if self.lobby and self.lobby.info.terms != frame.info.terms:
                self._sent.clear()  # The host has forgotten who was ready, and may change back.
            self.lobby = frame
        elif isinstance(frame, TableInfo) and self._shown.is_evening:
            self._out.hang_up(link)
            self.link_lost(link, None)
            theirs = Found.listed(frame, b"", link.key, ()).invite
            self._heard_of.note(theirs.host, theirs.addresses)
        elif isinstance(frame, ChatMessage) and link is self._link:
            self._chat.hear(frame)
        else:
            self._shared.frame_came(link, frame)

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        self._shared.close(link)
        self._attempts.pop(link.key, None)
        if link is self._link:
            self._link, self._was_handed_over = None, refusal == "handed over"
            self._silence.reset()
            # The first successor needs a moment to take over.
            self._pauses = {key: Timer() for key in self._candidates()}
        if link.key != self.invite.host:
            if self.lobby is None and refusal == "turned away":
                self.refusal = TableRefused(refusal)
            return
        self.has_lost_the_host = True
        if refusal in _NOT_THE_END or (refusal == "gone" and self._could_go_on_without_it):
            return
        assert refusal is not None
        if refusal in ("closed", "gone") and self.lobby and self.lobby.scheduled:
            self.has_closed = True
        else:
            self.refusal = TableRefused("gone" if refusal == "closed" else refusal)

    @property
    def _could_go_on_without_it(self) -> bool:
        """We or another laptop can take over from a host that has forgotten the table."""
        can_take_over = bool(self._me.addresses and self.lobby)
        return self._shown.line_up == "open" and (can_take_over or len(self._candidates()) > 1)

    def _is_our_table(self, lobby: Lobby, sender: bytes) -> bool:
        info, shown = lobby.info, self._shown
        if (info.id, info.host.key, info.line_up) != (shown.id, sender, shown.line_up):
            return False
        if self.lobby and lobby.founder != self.lobby.founder:
            return False
        return info.line_up == "open" or (info.terms, info.games) == (shown.terms, shown.games)

    def _settle_on(self, link: LinkEnd) -> None:
        assert link.address is not None
        addresses = merged([link.address], self._candidates().get(link.key, ()))
        self.invite = replace(self.invite, host=link.key, addresses=addresses)
        del self._attempts[link.key]
        self._stop_dialling()
        self._link, self.has_lost_the_host, self._shared.host = link, False, link.key
        self._shared.open(link, carries_matches=True)
        self._sent.clear()

    def _candidates(self) -> dict[bytes, tuple[Address, ...]]:
        everybody = {self.invite.host: self.invite.addresses}
        if self._shown.is_evening:
            in_line = successors(self.lobby) if self.lobby else []
            everybody = self._heard_of | {each.key: each.addresses for each in in_line} | everybody
        return {key: at for key, at in everybody.items() if key != self._me.identity.key}

    def _keep_dialling(self, clock: Clock) -> None:
        """Dial all at once, since a laptop that is switched off takes seconds not to answer."""
        for key, addresses in self._candidates().items():
            is_the_host = key == self.invite.host
            if key in self._attempts or not (is_the_host or self.has_lost_the_host):
                continue
            seconds = _HOST_PAUSE_SECONDS if is_the_host else _SUCCESSOR_PAUSE_SECONDS
            if key not in self._pauses or self._pauses[key].has_run(seconds, clock):
                self._pauses[key] = Timer()
                self._attempts[key] = LinkEnd(self, key, seeks_a_host=True)
                self._out.add(Dial(self._attempts[key], addresses))

    def _stop_dialling(self) -> None:
        while self._attempts:
            link = self._attempts.popitem()[1]
            self._shared.close(link)
            self._out.hang_up(link)
