"""This module passes the links between keys over one lobby link: see ``protocol/members.md``.

A guest takes whatever its host sends. A host takes less, since any stranger can sit down and can
sign moves between keys of their own without end.
"""

from collections.abc import Iterable, Sequence

from p2pcards import wire
from p2pcards.members.links import KeyLink, MoveOffer
from p2pcards.members.people import KeyLinks
from p2pcards.net.errors import Violation
from p2pcards.table.frames import Links
from p2pcards.table.lobby.members import TableMembers
from p2pcards.table.outputs import LinkEnd, Outputs

MOST_FROM_A_HOST = 2048
MOST_FROM_A_GUEST = 64
MOST_MOVES = 256
"""A host takes no more from a guest whose person has so many moves."""


class LinkExchange:
    """A `LinkExchange` tells the other end of the links that it should know, each once."""

    def __init__(
        self, link: LinkEnd, members: TableMembers, is_our_host: bool, out: Outputs
    ) -> None:
        self._link, self._members, self._is_our_host, self._out = link, members, is_our_host, out
        self._told: set[KeyLink] = set()
        self._taken = 0
        self._waiting = KeyLinks()
        """These are a guest's moves, which wait until one of its keys has played with us."""
        self._seen: Sequence[KeyLink] = ()

    def frame_came(self, frame: Links | MoveOffer) -> None:
        if isinstance(frame, MoveOffer):
            self._take_offer(frame)
        else:
            for link in frame.links:
                self._take(link)

    def advance(self) -> None:
        members, links = self._members, self._members.of_the_table
        if self._waiting:
            self._keep_those_of_a_player()
        if links is not self._seen and self._is_our_host:
            own = members.known.links.members(with_undone=True).links_of([members.own_key])
            self._send([*own[:MOST_FROM_A_GUEST], *(link for link in links if link.undoing)])
        elif links is not self._seen:
            self.tell_of([self._link.key])
            self._send(links[:MOST_FROM_A_HOST])
        self._seen = links
        for old, offer in list(members.offers_to_pass_on.items()):
            if self._is_our_host or offer.statement.new == self._link.key:
                self._out.send(self._link, members.offers_to_pass_on.pop(old))

    def tell_of(self, keys: Iterable[bytes]) -> None:
        """Send a guest these people's links."""
        if not self._is_our_host:
            self._send(self._members.links_about(set(keys)))

    def _send(self, links: Iterable[KeyLink]) -> None:
        news = [link for link in dict.fromkeys(links) if link not in self._told]
        self._told.update(news)
        for start in range(0, len(news), wire.MAX_ITEMS):
            self._out.send(self._link, Links(tuple(news[start : start + wire.MAX_ITEMS])))

    def _take(self, link: KeyLink) -> None:
        members, held = self._members, self._members.known.links
        is_unknown = held.get(link.id) is None
        self._taken += is_unknown
        most = MOST_FROM_A_HOST if self._is_our_host else MOST_FROM_A_GUEST
        if is_unknown and self._taken > most:
            return
        if held.is_news(link) and not link.is_genuine():
            raise Violation("a signature is wrong")
        if self._is_our_host or not is_unknown:
            members.keep(link)
        elif link.voucher is None:
            self._waiting.add(link)
        if self._is_our_host and link.voucher:
            members.results.trust(link.voucher)

    def _keep_those_of_a_player(self) -> None:
        members, guest = self._members, self._link.key
        claimed = self._waiting.members(with_undone=True)
        played = members.known.regulars.keys, members.results.players, (members.own_key,)
        theirs = {each for key in claimed.keys_of(guest) for each in members.keys_of(key)}
        if any(key in keys for key in theirs for keys in played):
            moves = members.known.links.members(with_undone=True).links_of(claimed.keys_of(guest))
            for link in claimed.links_of([guest])[: max(0, MOST_MOVES - len(moves))]:
                members.keep(link)
            self._waiting = KeyLinks()

    def _take_offer(self, offer: MoveOffer) -> None:
        members, old, new = self._members, offer.statement.old, offer.statement.new
        if not (offer.is_genuine() and (self._is_our_host or old == self._link.key)):
            raise Violation("a signature is wrong")
        if new == members.own_key:
            members.offer = offer
        elif not self._is_our_host and any(each.key == new for each in members.here):
            members.offers_to_pass_on[old] = offer
