"""This module finds whoever else hosts this table, as after a partition, and links to them."""

from collections.abc import Collection, Mapping

from p2pcards.net.addresses import Address
from p2pcards.net.errors import Violation
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.frames import Lobby, Meet, TableInfo
from p2pcards.table.invite import Found, Invite
from p2pcards.table.lobby.heard_of import HeardOf
from p2pcards.table.lobby.shared_links import SharedLinks
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Dial, LinkEnd, Outputs
from p2pcards.wire import Record

_APART_SECONDS = 30.0
"""A rival that knew us would have handed over well within this."""
_PAUSE_SECONDS = 4.0
_LONG_PAUSE_SECONDS = 30.0
"""This pause is for somebody who has left, and whom only discovery can find."""


class Rivals:
    """`Rivals` looks for other hosts of our table, and keeps a link to each.

    It asks each laptop that is away, each past player, and any host that it hears of.
    """

    def __init__(self, invite: Invite, shared: SharedLinks, me: LocalPeer, out: Outputs) -> None:
        self.lobbies: dict[LinkEnd, Lobby] = {}
        """This holds the last lobby that each rival has sent."""
        self._invite, self._shared, self._me, self._out = invite, shared, me, out
        self.heard_of = HeardOf()
        self._links: dict[bytes, LinkEnd] = {}
        self._pauses: dict[bytes, Timer] = {}
        self._idle: dict[LinkEnd, Timer] = {}

    def advance(
        self, away: Mapping[bytes, tuple[Address, ...]], never: Collection[bytes], clock: Clock
    ) -> None:
        asked = {key: at for key, at in {**away, **self.heard_of}.items() if key not in never}
        self._pauses = {key: pause for key, pause in self._pauses.items() if key in asked}
        for key in self._links.keys() - asked.keys():
            self._hang_up(self._links[key])
        for key, addresses in asked.items():
            if key in self._links:
                continue
            seconds = _PAUSE_SECONDS if addresses else _LONG_PAUSE_SECONDS
            if key not in self._pauses or self._pauses[key].has_run(seconds, clock):
                self._pauses[key], self._links[key] = Timer(), LinkEnd(self, key)
                self._out.add(Dial(self._links[key], addresses))

    def stays_apart(self, link: LinkEnd, clock: Clock) -> bool:
        """Say whether a rival has long been free to hand over. It won't if it doesn't know us."""
        return link in self._idle and self._idle[link].has_run(_APART_SECONDS, clock)

    def stop(self) -> None:
        for link in list(self._links.values()):
            self._hang_up(link)

    def link_made(self, link: LinkEnd) -> None:
        self._out.send(link, Meet(self._invite.table, self._invite.secret, self._me.addresses))

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        if isinstance(frame, Lobby):
            if (frame.info.id, frame.info.host.key) != (self._invite.table, link.key):
                raise Violation("a rival shows another table")
            if link not in self.lobbies:
                self._shared.open(link, carries_matches=False)
            self.lobbies[link] = frame
            if frame.is_between_matches:
                self._idle.setdefault(link, Timer())
            else:
                self._idle.pop(link, None)
        elif isinstance(frame, TableInfo):
            theirs = Found.listed(frame, b"", link.key, ()).invite
            self.heard_of.note(theirs.host, theirs.addresses)
            self._hang_up(link)
        else:
            self._shared.frame_came(link, frame)

    def link_lost(self, link: LinkEnd, refusal: str | None) -> None:
        del self._links[link.key]
        self.lobbies.pop(link, None)
        self._idle.pop(link, None)
        self._shared.close(link)

    def _hang_up(self, link: LinkEnd) -> None:
        self._out.hang_up(link)
        self.link_lost(link, None)
