"""This module makes and undoes links with a home's own key."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from msgspec.structs import replace

from p2pcards import wire
from p2pcards.crypto.signing import Identity
from p2pcards.errors import BadInput
from p2pcards.members.links import NONCE_BYTES, KeyLink, Moved, MoveOffer, Undoing, Vouched
from p2pcards.members.people import KeyLinks


@dataclass(frozen=True)
class LinkSigner:
    """A `LinkSigner` signs links for one home, and has each of them kept there."""

    identity: Identity
    links: KeyLinks
    keep: Callable[[KeyLink], None]
    """This stores a link, and adds it to `links`."""
    rng: Random
    calendar: Callable[[], float]

    def vouch(self, old: bytes, new: bytes, name: str) -> KeyLink:
        """Say that two other people's keys are one person's."""
        own = self.identity.key
        if old == new:
            raise BadInput("That is one key twice, and a link takes two.")
        members = self.links.members(self.links.keys_moved_with(own))
        if own in members.keys_of(old) | members.keys_of(new):
            raise BadInput(
                "Nobody can vouch for their own key.",
                in_terminal="To go on with another device, run: {p2pcards} move",
                in_page="To go on with another device, choose Your devices in the settings.",
            )
        statement = Vouched(old, new, name, *self._time_and_nonce(), own)
        return self._kept(KeyLink(statement, (self._sign(statement),)))

    def offer_move(self, new: bytes, name: str) -> MoveOffer:
        """Name our successor on another device, which has yet to agree."""
        if new == self.identity.key:
            raise BadInput("That is this device's own code. Take the code from the new device.")
        statement = Moved(self.identity.key, new, name, *self._time_and_nonce())
        return MoveOffer(statement, self._sign(statement))

    def accept_move(self, offer: MoveOffer) -> KeyLink:
        """Agree to be the successor that an old key has named."""
        if offer.statement.new != self.identity.key or not offer.is_genuine():
            raise BadInput(
                "That answer was not made for this device. Give this device's code to the old "
                "one, and take its answer."
            )
        link = KeyLink(offer.statement, (offer.signature, self._sign(offer.statement)))
        if (held := self.links.get(link.id)) and held.undoing:
            raise BadInput("That move was undone. Ask the old device for a new answer.")
        return self._kept(link)

    def undo(self, link: KeyLink) -> list[KeyLink]:
        """Take back a link, and any other between the same two keys that we may. Return those."""
        key = self.identity.key
        if not link.may_be_undone_by(key):
            raise BadInput("Only one of its two keys can undo a link, or whoever vouched for it.")
        self.keep(link)
        alike = [each for each in self.links if {*each.keys} == {*link.keys} and not each.undoing]
        return [
            self._kept(replace(each, undoing=Undoing(key, self.identity.sign(each.undoing_words))))
            for each in alike
            if each.may_be_undone_by(key)
        ]

    def _time_and_nonce(self) -> tuple[int, bytes]:
        return max(0, int(self.calendar())), self.rng.randbytes(NONCE_BYTES)

    def _sign(self, statement: Moved | Vouched) -> bytes:
        return self.identity.sign(wire.encode(statement))

    def _kept(self, link: KeyLink) -> KeyLink:
        self.keep(link)
        return link
