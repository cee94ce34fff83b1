"""This module says who is who at one table, and has the commands that link two keys there.

A table honours every move, and the vouching of its own hosts. That trust ends with the table: see
``protocol/members.md``.
"""

from collections.abc import Sequence
from typing import NamedTuple

from p2pcards.errors import BadInput
from p2pcards.members.links import KeyLink, MoveOffer
from p2pcards.members.people import MOST_LINKS
from p2pcards.members.regulars import Regular
from p2pcards.members.signer import LinkSigner
from p2pcards.names import as_read, unmarked
from p2pcards.table.clock import Clock, Timer
from p2pcards.table.frames import Lobby, Person
from p2pcards.table.lobby.host import Host
from p2pcards.table.lobby.results import Results
from p2pcards.table.options import LocalPeer
from p2pcards.table.outputs import Linked, Outputs
from p2pcards.table.writes import KeepLink

_FETCH_PAUSE_SECONDS = 3.0
"""In a match we fetch past ones so far apart, since each takes an audit."""


class Returning(NamedTuple):
    """A `Returning` is somebody here under a new key, with those who have played under the name."""

    person: Person
    regulars: list[Regular]


class TableMembers:
    """`TableMembers` holds the links of a table's people, and what is offered to our user."""

    def __init__(self, results: Results, me: LocalPeer, out: Outputs) -> None:
        self.known, self.results, self.own_key = me.known_keys, results, me.identity.key
        self.signer = LinkSigner(me.identity, self.known.links, self.keep, me.rng, me.calendar)
        self.of_the_table: Sequence[KeyLink] = ()
        """These links, undone ones too, are of those who are here or have played here."""
        self.offer: MoveOffer | None = None
        """Another device has named our key as its successor, and our user has yet to answer."""
        self.offers_to_pass_on: dict[bytes, MoveOffer] = {}
        self.fetched = 0
        """So many matches of our earlier keys have been handed to us here."""
        self._me, self._out = me, out
        self._lobby: Lobby | None = None
        self._host: Host | None = None
        self._dismissed: set[bytes] = set()
        self._news: set[bytes] = set()
        self._filed: set[KeyLink] = set()
        self._pause: Timer | None = None
        self._seen: object = None

    # What screens read.

    @property
    def here(self) -> list[Person]:
        """These are at the table now, but for bots and a node."""
        if self._host:
            people = [each.described(None) for each in self._host.roster]
        else:
            people = list(self._lobby.people) if self._lobby else []
        return [each for each in people if each.is_here and each.kind not in ("bot", "node")]

    @property
    def links(self) -> list[KeyLink]:
        """These links stand, and each names a key that is here."""
        here = {each.key for each in self.here} if self.of_the_table else set()
        links = self.results.members.links_of(here)
        return [link for link in links if not here.isdisjoint(link.keys)]

    @property
    def news(self) -> list[KeyLink]:
        """These links of our own key were made or came here, and our user has not put them away."""
        links = map(self.known.links.get, sorted(self._news))
        return [link for link in links if link and not link.undoing]

    @property
    def contested(self) -> list[KeyLink]:
        """We vouched for these new keys, and an earlier key of the same person is here as well."""
        ours = [link for link in self.links if link.voucher == self.own_key]
        here = {each.key for each in self.here} if ours else set()
        return [
            link
            for link in ours
            if link.statement.new in here
            and len(self.results.members.keys_of(link.statement.new) & here) > 1
        ]

    @property
    def returning(self) -> list[Returning]:
        """Return those whom the host should be asked about."""
        if self._host is None:
            return []
        returning, tonight = [], self._only_in_the_score
        for person in self.here:
            name = unmarked(person.name)
            regulars = self.known.suggested_by(name, person.key)
            regulars += (each for each in tonight if as_read(each.name) == as_read(name))
            if regulars and self._is_a_newcomer(person) and (away := self._away(regulars)):
                returning.append(Returning(person, away))
        return returning

    def keys_of(self, key: bytes) -> frozenset[bytes]:
        """Return the keys that this table, or our own home, takes for the same person's."""
        return self.results.members.keys_of(key) | self.known.members.keys_of(key)

    def absent_regulars(self, key: bytes) -> list[Regular]:
        """Return all who are away and whose new key this could be, under any name."""
        return self._away([*self.known.others_than(key), *self._only_in_the_score])

    # The user's commands.

    def vouch(self, old: bytes, new: bytes) -> KeyLink:
        """Confirm, as the host, that somebody here is the person who had an old key."""
        host, person = self._host, next((each for each in self.here if each.key == new), None)
        keys = self.keys_of(old)
        if host is None or person is None:
            raise BadInput("Only the host can confirm a new key, and only of somebody here.")
        if new in keys:
            raise BadInput("Those two keys are one person's already.")
        if any(each.key in keys for each in self.here):
            raise BadInput("The old key is at this table right now, so this is somebody else.")
        if not any(regular.key in keys for regular in self.absent_regulars(new)):
            raise BadInput("Nobody who could be {name} has played with that key.", name=person.name)
        link = self.signer.vouch(old, new, unmarked(person.name))
        self.results.trust(self.own_key)
        self._news.add(link.id)
        for key in keys if host.is_seating else ():
            host.see_off(key)
        return link

    def dismiss(self, key: bytes) -> None:
        """Stop asking whether this key is somebody who has played before."""
        self._dismissed.add(key)
        self._out.wake_driver()

    def undo(self, link_id: bytes) -> None:
        if link := self.known.links.get(link_id):
            self.signer.undo(link)
            self._dismissed.add(link.statement.new)

    def put_away(self, link_id: bytes) -> None:
        self._news.discard(link_id)
        self._out.wake_driver()

    def offer_move(self, new: bytes) -> None:
        """Name another device at this table as our successor. Its user must agree."""
        if all(each.key != new for each in self.here):
            raise BadInput("That device is not at this table any more.")
        self.offers_to_pass_on[self.own_key] = self.signer.offer_move(new, unmarked(self._me.name))
        self._out.wake_driver()

    def answer_offer(self, is_ours: bool) -> None:
        offer, self.offer = self.offer, None
        if offer and is_ours:
            self.signer.accept_move(offer)
        self._out.wake_driver()

    # The machine's side.

    @property
    def may_fetch(self) -> bool:
        return self._pause is None

    def note_fetched(self, is_kept: bool) -> None:
        self.fetched += is_kept
        self._pause = Timer()

    def keep(self, link: KeyLink) -> None:
        """Store a genuine link. Past the home's limit, only what our own key is party to fits."""
        links = self.known.links
        fits = len(links) < MOST_LINKS or links.get(link.id) or link.may_be_undone_by(self.own_key)
        if fits and links.is_news(link):
            links.add(link)
            self._out.write(KeepLink(link))
            self._out.wake_driver()
            if self.own_key in link.keys:
                self._news.add(link.id)

    def links_about(self, keys: set[bytes]) -> list[KeyLink]:
        """Return these people's links that count at this table, and those that did."""
        ours = self.known.links.keys_moved_with(self.own_key) if self._host else frozenset()
        members = self.known.links.members(self.results.vouchers | ours, with_undone=True)
        return members.links_of(keys)

    def advance(self, lobby: Lobby | None, host: Host | None, is_free: bool, clock: Clock) -> None:
        self._lobby, self._host = lobby, host
        if self._pause and (is_free or self._pause.has_run(_FETCH_PAUSE_SECONDS, clock)):
            self._pause = None
        if not self.known.links:
            return
        people = host.roster if host else lobby.people if lobby else ()
        keys = {self.own_key, *self.results.players, *(each.key for each in people)}
        seen = keys, self.known.links.edition, self.results.vouchers, host
        if seen == self._seen:
            return
        self._seen, self.of_the_table = seen, self.links_about(keys)
        for link in self.of_the_table:
            if link.voucher:
                self.results.trust(link.voucher)
            if link not in self._filed:
                self._filed.add(link)
                self._out.add(Linked(link))

    # Internals.

    def _is_a_newcomer(self, person: Person) -> bool:
        """Two old hands who share a name are not asked about at every table."""
        known, key = self.known, person.key
        if key == self.own_key or key in self._dismissed or len(self.keys_of(key)) > 1:
            return False
        is_new = all(match in self.results.held for match in known.regulars.matches_of([key]))
        return is_new or known.standing(person.name, key) == "namesake"

    @property
    def _only_in_the_score(self) -> list[Regular]:
        """A host who has taken over may have nothing of a player but results, with no date."""
        met = self.known.regulars.keys
        return [
            Regular(unmarked(tally.name), tally.key, tally.matches, 0)
            for tally in self.results.score.tallies
            if tally.key not in met and not any(key in met for key in self.keys_of(tally.key))
        ]

    def _away(self, regulars: list[Regular]) -> list[Regular]:
        here = {each.key for each in self.here}
        return [each for each in regulars if here.isdisjoint(self.keys_of(each.key))]
