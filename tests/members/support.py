"""People with keys, and the links that they sign."""

import random

from p2pcards.crypto.signing import Identity
from p2pcards.members.people import KeyLinks
from p2pcards.members.signer import LinkSigner
from tests.table import NOON

_rng = random.Random(0)


def identity(name):
    return Identity(name.encode().ljust(32))


def key(name):
    return identity(name).key


def signer(name, made=NOON):
    links = KeyLinks()
    return LinkSigner(identity(name), links, links.add, _rng, lambda: made)


def vouched(by, old, new, made=NOON):
    return signer(by, made).vouch(key(old), key(new), "Ann")


def moved(old, new, made=NOON):
    return signer(new).accept_move(signer(old, made).offer_move(key(new), "Ann"))


def undone(link, by):
    [undoing] = signer(by).undo(link)
    return undoing
