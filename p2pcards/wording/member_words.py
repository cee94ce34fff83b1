"""This module has the sentences about links between keys that the terminal and the page say."""

from p2pcards.crypto.signing import fingerprint
from p2pcards.members.links import KeyLink, MoveOffer
from p2pcards.members.regulars import Regular
from p2pcards.names import unmarked, visible
from p2pcards.table import Returning, TableMembers
from p2pcards.text import Text
from p2pcards.wording.dates import day

EFFECT = Text("If you confirm, they get that score and those past matches.")
SHORT_KEY = 8
"""So many digits of a fingerprint tell a table's keys apart."""


def short_key(key: bytes) -> str:
    return fingerprint(key)[:SHORT_KEY]


def question(returning: Returning) -> Text:
    return Text(
        "{name} has a new key. Is it the {name} who played earlier?",
        name=visible(unmarked(returning.person.name)),
    )


def record_of(regular: Regular) -> Text:
    if not regular.last_played:
        return Text("{n} {n|match|matches}", n=regular.matches)
    return Text(
        "{n} {n|match|matches}, the last on {date}",
        n=regular.matches,
        date=day(regular.last_played),
    )


def about(link: KeyLink, own_key: bytes) -> Text:
    """Describe a link for a list."""
    name = visible(link.statement.name)
    if link.voucher is None:
        return Text("{name} moved to another device.", name=name)
    if link.voucher == own_key:
        return Text("You confirmed {name}'s new key.", name=name)
    if own_key in link.keys:
        return Text("A host confirmed that two keys are both yours, as {name}.", name=name)
    return Text("The host confirmed {name}'s new key. That counts only at that table.", name=name)


def news(link: KeyLink, members: TableMembers) -> Text:
    """Tell of a link that has just been made, by us or for our key."""
    own_key, name = members.own_key, visible(link.statement.name)
    if own_key not in link.keys:
        return about(link, own_key)
    if link.statement.old == own_key and link.voucher:
        return Text("The host says that another key, under the name {name}, is yours.", name=name)
    if link.statement.old == own_key:
        return Text("Your other device has agreed. Your matches on both now count as one player's.")
    if link.voucher:
        return Text("The host has recognised you, {name}. Your score is yours again.", name=name)
    return Text("This device now goes on from your old one.")


def fetched(members: TableMembers) -> Text:
    return Text("Past matches that have come back: {n}.", n=members.fetched)


def contested(link: KeyLink) -> Text:
    return Text(
        "Two keys that you took for {name}'s are both at this table. If they are two people, undo "
        "the link.",
        name=visible(link.statement.name),
    )


def offered(offer: MoveOffer) -> Text:
    return Text(
        "{name} says that this device is theirs too. Agree only if you have just asked for that "
        "on your other device: its wins and losses become yours.",
        name=visible(offer.statement.name),
    )
