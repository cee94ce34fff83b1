"""This module remembers whose keys a home has met, under which names, and which are linked.

Anyone can type a name.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from p2pcards.members.people import KeyLinks, Members
from p2pcards.members.regulars import Regular, Regulars
from p2pcards.names import as_read

KeyStanding = Literal["you", "known", "new", "namesake"]
"""A `namesake` is a key under a name that this home knows under another."""


class KnownKeys:
    """`KnownKeys` tells our own keys, known ones and new ones apart, and spots a borrowed name."""

    def __init__(
        self,
        own: Sequence[bytes],
        met: Iterable[tuple[bytes, str]],
        links: KeyLinks,
        regulars: Regulars,
    ) -> None:
        """`own` starts with the user's key, and goes on with those of their bots."""
        self.links, self.regulars = links, regulars
        self.imported: set[bytes] = set()
        """An imported history says that these keys were the user's. No link need say so."""
        self._key, self._own = own[0], set(own)
        self._names: dict[bytes, str] = {}
        self._keys_by_name: dict[str, set[bytes]] = defaultdict(set)
        self._earlier_keys: dict[bool, tuple[int, frozenset[bytes]]] = {}
        for key, name in met:
            self.remember(name, key)

    def name_of(self, key: bytes) -> str | None:
        """Return the name under which this key last signed at a table with us."""
        return self._names.get(key)

    def standing(self, name: str, key: bytes, vouchers: Iterable[bytes] = ()) -> KeyStanding:
        """Say what we make of a key under this name, if we also take these hosts' word."""
        if key in self._own:
            return "you"
        namesakes = self._keys_by_name.get(as_read(name), set())
        if not namesakes.isdisjoint(self.members_trusting(vouchers).keys_of(key)):
            return "known"
        if namesakes:
            return "namesake"
        return "known" if key in self._names else "new"

    def is_anothers_name(self, name: str, key: bytes) -> bool:
        """Say whether we know this name under another key, whatever any link says."""
        namesakes = self._keys_by_name.get(as_read(name), set())
        return bool(namesakes) and key not in namesakes | self._own

    def remember(self, name: str, key: bytes) -> None:
        if key in self._names:
            self._keys_by_name[as_read(self._names[key])].remove(key)
        self._names[key] = name
        self._keys_by_name[as_read(name)].add(key)
        self._earlier_keys.clear()

    # People with several keys.

    @property
    def members(self) -> Members:
        """These are joined by moves and by our own vouching, which the home honours everywhere."""
        return self.members_trusting(())

    def members_trusting(self, vouchers: Iterable[bytes]) -> Members:
        return self.links.members({*self.links.keys_moved_with(self._key), *vouchers})

    def lasting_links(self) -> KeyLinks:
        """Return the links that may count away from the table where we were given them.

        These are moves, undoings, our own vouching, and that of hosts who gave us our past back.
        """
        ours = {self._key, *self.earlier_keys()}
        of_ours = (each for each in self.links if ours.issuperset(each.keys) and not each.undoing)
        vouchers = {None, *self.links.keys_moved_with(self._key), *(e.voucher for e in of_ours)}
        return KeyLinks(link for link in self.links if link.undoing or link.voucher in vouchers)

    def earlier_keys(self, with_undone: bool = False) -> frozenset[bytes]:
        """Return the user's other keys, whose matches count as theirs in their own history.

        Any host's word will do here, but not for a key that we have met as somebody else's. So
        these keys are entitled to nothing of ours.
        """
        edition, keys = self._earlier_keys.get(with_undone, (-1, frozenset()))
        if edition != self.links.edition:
            others = self._names.keys() - self.links.keys_moved_with(self._key)
            links = (link for link in self.links if with_undone or not link.undoing)
            believed = (each for each in links if not each.voucher or others.isdisjoint(each.keys))
            keys = Members(believed).keys_of(self._key) - self._own
            self._earlier_keys[with_undone] = self.links.edition, keys
        return keys

    def own_seat(self, keys: Sequence[bytes]) -> int | None:
        """Return the user's seat among a charter's keys, under their present key or an earlier."""
        if self._key in keys:
            return keys.index(self._key)
        earlier = self.earlier_keys() | self.imported
        return next((seat for seat, key in enumerate(keys) if key in earlier), None)

    def is_disowned(self, keys: Sequence[bytes]) -> bool:
        """Say whether only a link that has since been undone made a match of these keys ours."""
        if self.earlier_keys(with_undone=True).isdisjoint(keys):
            return False
        return self._own.isdisjoint(keys) and self.own_seat(keys) is None

    def suggested_by(self, name: str, key: bytes) -> list[Regular]:
        """Return those who have played here under this name, and whose new key this could be."""
        return self._who_could_be(key, self.regulars.named(name))

    def others_than(self, key: bytes) -> list[Regular]:
        """Return all who have played here and whose new key this could be, under any name."""
        return self._who_could_be(key, self.regulars.keys)

    def _who_could_be(self, key: bytes, among: Iterable[bytes]) -> list[Regular]:
        """Leave out ourselves, and whoever has sat in one match with this key's person."""
        members, regulars = self.members, self.regulars
        people = {members.key_of(each) for each in among} - {members.key_of(key)}
        theirs = set(regulars.matches_of(members.keys_of(key)) if people else ())
        found = [
            regulars.described(person, keys)
            for person in people
            if self._own.isdisjoint(keys := members.keys_of(person))
            and theirs.isdisjoint(regulars.matches_of(keys))
        ]
        return sorted(found, key=lambda regular: (-regular.last_played, regular.key))
