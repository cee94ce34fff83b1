"""This module lets a lobby's links also carry each match's mesh, the results and key links."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from p2pcards.match.messages import Junk
from p2pcards.members.links import MoveOffer
from p2pcards.net.errors import Violation
from p2pcards.table.frames import Closed, Have, Holds, Links, MeshFrame, Past, ResultPart, Want
from p2pcards.table.lobby.exchange import Exchange
from p2pcards.table.lobby.handover import Handover
from p2pcards.table.lobby.link_exchange import LinkExchange
from p2pcards.table.lobby.members import TableMembers
from p2pcards.table.lobby.results import Results
from p2pcards.table.outputs import LinkEnd, Outputs
from p2pcards.table.play.match import Match
from p2pcards.wire import Record


@dataclass
class _Shared:
    """`_Shared` holds one lobby link's exchange of results, and the matches that use the link."""

    exchange: Exchange
    is_open: bool = False
    """The other end has answered with a lobby, or we have let it in."""
    carries_matches: bool = False
    matches: dict[bytes, Match] = field(default_factory=dict)
    early: Have | None = None
    """The other end has begun a match before us."""
    key_links: LinkExchange | None = None


class SharedLinks:
    """`SharedLinks` takes the frames on a host's or guest's links that are not the lobby's own."""

    def __init__(self, results: Results, members: TableMembers, out: Outputs) -> None:
        self.host: bytes | None = None
        """This is our host's key, if we are a guest."""
        self.have_sat_here: set[bytes] = set()
        """These have been our guests, so they can't have closed the table that we host."""
        self.is_a_clubs = False
        """We are a club, which tells each guest only of that guest's own results."""
        self._results, self._members, self._out = results, members, out
        self._links: dict[LinkEnd, _Shared] = {}

    def open(self, link: LinkEnd, carries_matches: bool, only_gives: bool = False) -> None:
        exchange = Exchange(link, self._results, only_gives, self._out, self.is_a_clubs)
        self._links[link] = shared = _Shared(exchange, True, carries_matches)
        if carries_matches:
            shared.key_links = LinkExchange(link, self._members, link.key == self.host, self._out)
        if shared.key_links and not only_gives:
            exchange.handover = Handover(link, self._members, shared.key_links, self._out)

    def close(self, link: LinkEnd, is_parting: bool = False) -> None:
        """Forget a link. If we are `parting` from it, first send what the other end lacks."""
        if (shared := self._links.pop(link, None)) is None:
            return
        if is_parting and shared.is_open:
            shared.exchange.send_the_rest()
            if self._results.closed:
                self._out.send(link, self._results.closed)
        for match in shared.matches.values():
            match.mesh.link_lost(link, None)

    def frame_came(self, link: LinkEnd, frame: Record) -> None:
        """Pass a frame on to the results or to its match.

        Any link will do, since a closed table is answered with results and no lobby.
        """
        if link not in self._links:
            self._links[link] = _Shared(Exchange(link, self._results, False, self._out))
        shared = self._links[link]
        if isinstance(frame, Holds | Want | ResultPart):
            shared.exchange.frame_came(frame, is_our_host=link.key == self.host)
        elif isinstance(frame, Links | MoveOffer) and shared.key_links:
            shared.key_links.frame_came(frame)
        elif isinstance(frame, Past) and shared.key_links:
            if shared.exchange.handover:
                shared.exchange.handover.frame_came(frame)
        elif isinstance(frame, Closed):
            self._hear_of_closing(link, frame)
        elif not (isinstance(frame, MeshFrame) and shared.is_open):
            raise Violation("a frame is out of place")
        elif match := shared.matches.get(frame.match):
            match.mesh.frame_came(link, frame)
        elif isinstance(frame, Have):
            shared.early = frame
        elif shared.early and shared.early.match == frame.match:
            shared.early = None  # It has said goodbye.

    def share(self, matches: Sequence[Match]) -> None:
        """Give each link to the matches that we are running now."""
        for link, shared in self._links.items():
            if not shared.carries_matches:
                continue
            earlier, shared.matches = shared.matches, {match.id: match for match in matches}
            for match in matches:
                if earlier.get(match.id) is not match:
                    match.mesh.share(link)
                if shared.early and shared.early.match == match.id:
                    match.mesh.frame_came(link, shared.early)
                    shared.early = None

    def exchange_results(self, running: Sequence[bytes]) -> None:
        for shared in self._links.values():
            if shared.key_links:
                shared.key_links.advance()
            if shared.is_open:
                shared.exchange.advance(running)

    def _hear_of_closing(self, link: LinkEnd, closed: Closed) -> None:
        is_a_past_host = closed.key in self._results.known - self.have_sat_here
        if link.key == self.host or (is_a_past_host and not link.holds_a_seat):
            try:
                self._results.add_closing(closed)
            except Junk as junk:
                raise Violation(str(junk)) from None
