"""This module decides whose vouching counts among a heap of matches, such as a club's folder.

Anybody can sign that two keys are one person's, and anybody can host a match or make up a
thousand. What a stranger can't make is matches that a member has signed. So the heap's main host
is believed, and only about people who have played most of their matches at its tables.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from p2pcards.members.links import KeyLink
from p2pcards.members.people import KeyLinks, Members


class Seating(NamedTuple):
    """A `Seating` is who hosted one match, and the keys that signed in it."""

    host: bytes
    keys: Sequence[bytes]


class Honoured(NamedTuple):
    """`Honoured` is who is who among some matches, and which links were not believed."""

    members: Members
    by_strangers: list[KeyLink]
    """These are not the main host's."""
    about_strangers: list[KeyLink]
    """These are the main host's, about somebody who has mostly played elsewhere."""


def honoured_among(
    seatings: Iterable[Seating],
    links: KeyLinks,
    own_key: bytes | None = None,
    pairs: Sequence[tuple[bytes, bytes]] = (),
) -> Honoured:
    """Join keys by every move, by our own vouching and `pairs`, and by the main host's vouching."""
    ours = {None, *(links.keys_moved_with(own_key) if own_key else ())}
    standing = [link for link in links if not link.undoing]
    certain = [link for link in standing if link.voucher in ours]
    people = Members(certain, pairs)
    if len(certain) == len(standing):
        return Honoured(people, [], [])

    hosted = Counter[bytes]()
    hosts_of: dict[bytes, Counter[bytes]] = defaultdict(Counter)
    for host, keys in seatings:
        hosted[people.key_of(host)] += 1
        for person in set(map(people.key_of, keys)):
            hosts_of[person][people.key_of(host)] += 1
    main_host = _sole_leader(hosted)

    def plays_elsewhere(key: bytes, host: bytes) -> bool:
        hosts = hosts_of[people.key_of(key)]
        return bool(hosts) and 2 * hosts[host] <= hosts.total()

    believed, by_strangers, about_strangers = [], [], []
    for link in standing:
        if link.voucher is None or link.voucher in ours:
            believed.append(link)
        elif (voucher := people.key_of(link.voucher)) != main_host:
            by_strangers.append(link)
        elif any(plays_elsewhere(key, voucher) for key in link.keys):
            about_strangers.append(link)
        else:
            believed.append(link)
    members = Members(believed, pairs)

    def that_matter(ignored: list[KeyLink]) -> list[KeyLink]:
        apart = (link for link in ignored if len({*map(members.key_of, link.keys)}) > 1)
        played = {members.key_of(person) for person, hosts in hosts_of.items() if hosts}
        of_players = (link for link in apart if played & {*map(members.key_of, link.keys)})
        return sorted(of_players, key=lambda link: link.id)

    return Honoured(members, that_matter(by_strangers), that_matter(about_strangers))


def _sole_leader(counts: Counter[bytes]) -> bytes | None:
    most = max(counts.values(), default=0)
    leaders = [key for key, count in counts.items() if count == most]
    return leaders[0] if len(leaders) == 1 else None
