"""This module hands a person the transcripts of their earlier keys, over one lobby link.

It only says which may go and which are wanted. The `Exchange` of results carries them. See "Past
matches" in ``protocol/members.md``.
"""

from collections.abc import Collection

from p2pcards import wire
from p2pcards.audit.inherited import is_inherited
from p2pcards.audit.verdict import judge
from p2pcards.match.charter import Charter
from p2pcards.store.transcript import Transcript
from p2pcards.table.frames import Past
from p2pcards.table.lobby.link_exchange import LinkExchange
from p2pcards.table.lobby.members import TableMembers
from p2pcards.table.outputs import LinkEnd, Outputs
from p2pcards.table.writes import AddPastMatch

MOST_MATCHES = 200
MOST_BYTES = 64 * 2**20


class Handover:
    """A `Handover` offers the other end its past matches, and picks out ours from its offer."""

    def __init__(
        self, link: LinkEnd, members: TableMembers, links: LinkExchange, out: Outputs
    ) -> None:
        self._link, self._members, self._links, self._out = link, members, links, out
        self._known = members.known
        self._offered: set[bytes] = set()
        self._theirs: set[bytes] = set()
        self._unasked: list[bytes] = []
        self._bytes_taken = 0
        self._seen: object = None

    # Giving.

    def advance(self) -> None:
        """Offer the latest matches of the other end's earlier keys."""
        regulars = self._known.regulars
        seen = self._known.links.edition, regulars.edition
        if seen == self._seen:
            return
        self._seen = seen
        if not (earlier := self._their_earlier_keys):
            return
        sat_in = set(regulars.matches_of([self._link.key]))
        matches = [each for each in regulars.matches_of(earlier) if each not in sat_in]
        news = [match for match in matches[:MOST_MATCHES] if match not in self._offered]
        self._offered.update(news)
        for start in range(0, len(news), wire.MAX_ITEMS):
            self._out.send(self._link, Past(tuple(news[start : start + wire.MAX_ITEMS])))

    def has_offered(self, match: bytes) -> bool:
        return match in self._offered

    def releases(self, charter: Charter) -> bool:
        """Say whether a transcript may go now. If so, the links of its players go before it."""
        if self._their_earlier_keys.isdisjoint([*charter.keys, *charter.relay_keys]):
            return False
        self._links.tell_of(charter.keys)
        return True

    @property
    def _their_earlier_keys(self) -> frozenset[bytes]:
        """Only moves and our own vouching entitle anybody, and never another host's word."""
        return self._known.members.keys_of(self._link.key) - {self._link.key}

    # Taking.

    def frame_came(self, past: Past) -> None:
        for match in past.matches:
            if match not in self._theirs and len(self._theirs) < 2 * MOST_MATCHES:
                self._theirs.add(match)
                self._unasked.append(match)

    def next_wanted(self, running: Collection[bytes]) -> bytes | None:
        may_ask = self._unasked and self._members.may_fetch and self._bytes_taken < MOST_BYTES
        while may_ask and self._unasked and self._known.earlier_keys():
            match = self._unasked.pop(0)
            if match not in self._known.regulars and match not in running:
                return match
        return None

    def was_offered(self, match: bytes) -> bool:
        return match in self._theirs

    def take(self, transcript: Transcript) -> None:
        """Audit a transcript that we asked for, and store it if it is one of ours."""
        if self._bytes_taken >= MOST_BYTES or transcript.charter.id in self._known.regulars:
            return
        self._bytes_taken += sum(len(message.payload) for message in transcript.messages)
        found = judge(transcript)
        if is_ours := is_inherited(found, self._known):
            self._out.write(AddPastMatch(transcript, found))
        self._members.note_fetched(is_kept=is_ours)
