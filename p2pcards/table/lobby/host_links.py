"""This module runs the host's links: who is let in, what they say, and what they are told."""

from dataclasses import dataclass
from typing import assert_never

from p2pcards.bots.ladder import level_name
from p2pcards.net import limits
from p2pcards.net.addresses import Address
from p2pcards.net.errors import Violation
from p2pcards.net.frames import Refusal
from p2pcards.table.clock import Clock
from p2pcards.table.frames import ChatMessage, ChooseSeat, DrawLots, Leave, Lobby, Ready, Sit
from p2pcards.table.lobby.chat import Chat
from p2pcards.table.lobby.host import Host
from p2pcards.table.lobby.rivals import Rivals
from p2pcards.table.lobby.roster import Attendee
from p2pcards.table.lobby.seating import teams_at
from p2pcards.table.lobby.shared_links import SharedLinks
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import LinkEnd, Outputs
from p2pcards.wire import Record


@dataclass
class _Told:
    """`_Told` records the last lobby and chat message that the host has sent on one link."""

    hears_the_chat: bool
    lobby: Lobby
    reactions: int
    """So many reactions have been sent on the link, or came before it was made."""
    last_chat_message: ChatMessage | None = None


class HostLinks:
    """`HostLinks` serves a host's links to its guests, its spectators and rival hosts."""

    def __init__(
        self, host: Host, chat: Chat, shared: SharedLinks, me: LocalPeer, out: Outputs
    ) -> None:
        self.host = host
        self.rivals = Rivals(host.invite, shared, me, out)
        self._chat, self._shared, self._out = chat, shared, out
        self._told: dict[LinkEnd, _Told] = {}

    @property
    def lobby(self) -> Lobby:
        return self.host.lobby

    def admit_guest(self, link: LinkEnd, sit: Sit, addresses: tuple[Address, ...]) -> None:
        host = self.host
        known = host.roster.get(link.key)
        if reason := self._why_not(link, sit, known):
            return self._out.refuse(link, reason)
        if known and known.link:
            # It has dialled again, so its earlier link is dead. If not, that is its twin's.
            self._end(known.link, None if known.token == sit.token else Refusal("shared key"))
        guest = known or Attendee(sit.name, link.key)
        guest.name, guest.kind, guest.addresses = sit.name, sit.kind, addresses
        guest.link, guest.token, guest.nonce, guest.has_left = link, sit.token, None, False
        guest.level = level_name(sit.level) if sit.kind == "headless" else None
        guest.fingerprint, guest.uses_app = sit.fingerprint, sit.uses_app
        host.roster.add(guest)
        host.find_a_chair_for(guest.key)
        link.holds_a_seat = link.carries_messages = True
        self._welcome(link, hears_the_chat=True)
        self._shared.have_sat_here.add(link.key)
        return self._shared.open(link, carries_matches=True)

    def admit_spectator(self, link: LinkEnd) -> None:
        if not self.host.info.allows_spectators:
            self._out.refuse(link, "no spectators")
        elif self._has_room_for_an_onlooker(link):
            self._welcome(link, hears_the_chat=True)
            self._shared.open(link, carries_matches=True, only_gives=True)

    def admit_rival(self, link: LinkEnd, addresses: tuple[Address, ...]) -> None:
        if self.host.info.line_up != "open" or link.key in self._turned_away:
            self._out.refuse(link, "gone")
        elif self._has_room_for_an_onlooker(link):
            self._welcome(link, hears_the_chat=False)
            self._shared.open(link, carries_matches=False, only_gives=True)
            self.rivals.heard_of.note(link.key, addresses)

    def advance(self, clock: Clock) -> None:
        """Tell everybody of each change, and keep looking for rivals."""
        host, unwelcome = self.host, self._turned_away
        host.publish()
        for link, told in list(self._told.items()):
            if link.key in unwelcome:
                self._end(link, Refusal("turned away"))
                continue
            if told.lobby is not (lobby := host.lobby_for(link.key)):
                told.lobby = lobby
                self._out.send(link, lobby)
            if told.hears_the_chat:
                self._pass_on_the_chat(link, told)
        self._chat.unconfirmed.clear()
        if host.info.line_up == "open":
            here = {each.key for each in host.roster if each.is_here}
            laptops = {each.key: each.addresses for each in host.roster if each.addresses}
            self.rivals.advance(
                dict.fromkeys(host.past_players, ()) | laptops, here | unwelcome, clock
            )

    def stop(self, last_word: Record) -> None:
        self.rivals.stop()
        for link in list(self._told):
            self._shared.close(link, is_parting=True)
            self._end(link, last_word)

    def link_made(self, link: LinkEnd) -> None:
        raise AssertionError("only its rivals are dialled")

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        host = self.host
        guest = host.roster.on(link)
        if isinstance(frame, Leave):
            self._end(link, None)
            self._part_from(guest, has_left=frame.for_good or host.info.is_evening)
        elif not isinstance(frame, Ready | ChatMessage | ChooseSeat | DrawLots):
            self._shared.frame_came(link, frame)
        elif guest is None:
            raise Violation("a frame is out of place")
        elif isinstance(frame, Ready):
            scheduled = host.lobby_for(guest.key).scheduled
            members = scheduled.charter.members if scheduled else ()
            is_spent = any(member.nonce == frame.nonce for member in members)
            if frame.terms == host.info.terms and not is_spent and guest.kind != "node":
                guest.nonce = frame.nonce
        elif isinstance(frame, ChatMessage):
            self._chat.hear(frame, only_from=(guest.key, guest.name))
        elif isinstance(frame, ChooseSeat | DrawLots):
            if teams_at(host.info):  # The rules may have changed under it.
                host.arrange_seats(frame, guest.key)
        else:
            assert_never(frame)

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        del self._told[link]
        self._shared.close(link)
        self._part_from(self.host.roster.on(link), has_left=False)

    @property
    def _turned_away(self) -> set[bytes]:
        return {each.key for each in self.host.notes.turned_away}

    def _pass_on_the_chat(self, link: LinkEnd, told: _Told) -> None:
        for chat_message in self._chat.since(told.last_chat_message):
            told.last_chat_message = chat_message
            self._out.send(link, chat_message)
        for reaction in self._chat.reactions.since(told.reactions):
            told.reactions = reaction.number + 1
            self._out.send(link, reaction.message)

    def _welcome(self, link: LinkEnd, hears_the_chat: bool) -> None:
        """The lobby must be the first frame, since it is what opens the link at the other end."""
        self.host.publish()
        lobby = self.host.lobby_for(link.key)
        self._told[link] = _Told(hears_the_chat, lobby, self._chat.reactions.count)
        self._out.send(link, lobby)

    def _end(self, link: LinkEnd, last_word: Record | None) -> None:
        del self._told[link]
        self._shared.close(link)
        self._out.hang_up(link, last_word)

    def _part_from(self, guest: Attendee | None, has_left: bool) -> None:
        """A fixed line-up keeps every chair once it has played, and none before."""
        if guest is None:
            return
        host = self.host
        guest.link, guest.nonce = None, None
        if not (host.info.is_evening or host.is_seating):
            guest.has_left = has_left
        elif guest.kind != "node" and (has_left or not host.info.is_evening):
            host.see_off(guest.key)

    def _has_room_for_an_onlooker(self, link: LinkEnd) -> bool:
        has_room = sum(not each.holds_a_seat for each in self._told) < limits.SPECTATORS
        if not has_room:
            self._out.refuse(link, "full")
        return has_room

    def _why_not(self, link: LinkEnd, sit: Sit, known: Attendee | None) -> str | None:
        host = self.host
        if link.key in self._turned_away:
            return "turned away"
        if known and known.is_ours:
            return "shared key"
        if (sit.kind == "node") != bool(known and known.kind == "node"):
            return "violation"
        return host.why_no_room_for(link.key)
