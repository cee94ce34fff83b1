"""This module holds an encrypted hand, and how its owner proves what a move needs from it.

Everybody holds the same list of ciphertexts for a seat's hidden cards, and only that seat can read
them. The rules say what a move `Needs`: cards to show, and claims about the rest. A `Disclosure`
must convince the table of just that, and tell it no more than it would see at a real table.

It has three parts, as in "Disclosures" in ``protocol/match.md``:

1. *Mix.* All saw which ciphertext was drawn last, so showing one would tell whether it was the new
   card. Before the first showing after a draw, the owner shuffles its hand, with a proof.
2. *Show.* It points at a ciphertext for each card, and proves that they decrypt to those cards.
   They leave the list, so no card can be played twice.
3. *Claim.* It proves each claim about the ciphertexts that are left.

A move may also set cards aside. The hand's known cards then join the list first, and the mix is
always due, so that nobody can tell which cards go. In part 2 the owner points at those too, and
proves nothing of them: they leave the list as a pile, still under its key.

`HiddenHand.disclose` makes the parts and `HiddenHand.after` checks them, line for line. The rules
decide which parts are due, never the sender, and a part that isn't due must be empty.
"""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, NamedTuple

import msgspec

from p2pcards.cards import PACK, Card
from p2pcards.crypto.elgamal import Ciphertext, SecretKey
from p2pcards.crypto.fiat_shamir import BadProof, require
from p2pcards.crypto.group import Point, hash_to_point
from p2pcards.crypto.keyed import prove_shown, verify_shown
from p2pcards.crypto.lacks import prove_lacks, verify_lacks
from p2pcards.crypto.pedersen import generators
from p2pcards.crypto.shuffle import ShufflePrecomputation, shuffle, verify_shuffle
from p2pcards.crypto.totals import prove_totals, verify_totals
from p2pcards.games.claims import Claim, Lacks, Needs, NeedsAside, Totals
from p2pcards.wire import Count, Record

MAX_SAID = 256
"""This leaves room for a move with every card.

Parsing is quadratic, and an accusation quotes the move.
"""


def card_point(card: Card) -> Point:
    """Return a card's face: the point that stands for it in a ciphertext."""
    return hash_to_point(b"card" + card.encode())


@functools.cache
def _cards_by_point() -> dict[Point, Card]:
    return {card_point(card): card for card in PACK}


def point_card(point: Point) -> Card:
    return _cards_by_point()[point]


def warm_up() -> None:
    """Derive the fixed points now, while waiting anyway, and not during the first shuffle."""
    generators(len(_cards_by_point()))


class Disclosure(Record, frozen=True):
    """A `Disclosure` is the body of an entry that speaks of a hand.

    A proof that isn't called for is empty.
    """

    said: Annotated[str, msgspec.Meta(max_length=MAX_SAID)]
    mix: bytes
    places: tuple[Count, ...]
    shown: bytes
    claims: tuple[bytes, ...]


class FalseClaim(BadProof):
    """A `FalseClaim` says which claim failed, so that the accusation can quote its rule."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim


class Remains(NamedTuple):
    """`Remains` are what stays hidden after a disclosure."""

    hand: "HiddenHand"
    pile: tuple[Ciphertext, ...]


@dataclass(frozen=True, slots=True)
class HiddenHand:
    """A `HiddenHand` is a seat's hidden cards, each encrypted to that seat alone."""

    key: Point
    cards: tuple[Ciphertext, ...] = ()
    just_drawn: bool = False
    """Others can tell which ciphertexts are new, so a mix is due before any is shown."""

    def drawing(self, *cards: Ciphertext) -> "HiddenHand":
        return HiddenHand(self.key, (*self.cards, *cards), just_drawn=True)

    def read(self, key: SecretKey) -> list[Card]:
        return _read(self.cards, key)

    def disclose(
        self,
        context: bytes,
        key: SecretKey,
        said: str,
        needs: Needs,
        rng: Random,
        aside: Sequence[Card] = (),
        ready: ShufflePrecomputation | None = None,
    ) -> Disclosure:
        """Prove what is needed, as the hand's owner."""
        # 1. Mix.
        cards = self._with_rehidden(needs)
        mix = b""
        if self._must_mix(needs, cards):
            cards, mix = shuffle(context, self.key, cards, rng, ready)

        # 2. Show.
        places: tuple[int, ...] = ()
        shown = b""
        held = _read(cards, key) if needs.shows or aside else []
        if needs.shows:
            places = tuple(map(held.index, needs.shows))
            shown = prove_shown(context, key, _at(cards, places), _faces(needs.shows), rng)
        places += tuple(sorted(map(held.index, aside)))

        # 3. Claim.
        rest = _without(cards, places)
        claims = tuple(_prove_claim(context, key, rest, claim, rng) for claim in needs.claims)
        return Disclosure(said, mix, places, shown, claims)

    def after(self, context: bytes, needs: Needs, disclosure: Disclosure) -> Remains:
        """Check a disclosure, as everybody does. Return what stays hidden, or raise `BadProof`."""
        # 1. Mix.
        cards = self._with_rehidden(needs)
        if self._must_mix(needs, cards):
            cards = verify_shuffle(context, self.key, cards, disclosure.mix)
        else:
            require(not disclosure.mix, "no mix was due")

        # 2. Show.
        places, showing = disclosure.places, len(needs.shows)
        require(len(places) == showing + _count_aside(needs), "the wrong number of cards is shown")
        require(len(set(places)) == len(places), "one hidden card is shown twice")
        require(all(place < len(cards) for place in places), "there is no such hidden card")
        if needs.shows:
            chosen = _at(cards, places[:showing])
            verify_shown(context, self.key, chosen, _faces(needs.shows), disclosure.shown)
        else:
            require(not disclosure.shown, "no card was to be shown")

        # 3. Claim.
        rest = _without(cards, places)
        require(len(disclosure.claims) == len(needs.claims), "a claim is missing, or extra")
        for claim, proof in zip(needs.claims, disclosure.claims, strict=True):
            _verify_claim(context, self.key, rest, claim, proof)

        # A claim points at no card, so after claims alone the mix is still to come.
        hand = HiddenHand(self.key, rest, just_drawn=self.just_drawn and not places)
        return Remains(hand, tuple(_at(cards, places[showing:])))

    def _with_rehidden(self, needs: Needs) -> Sequence[Ciphertext]:
        rehidden = needs.rehidden if isinstance(needs, NeedsAside) else ()
        return [*self.cards, *(Ciphertext.face_up(face, self.key) for face in _faces(rehidden))]

    def _must_mix(self, needs: Needs, cards: Sequence[Ciphertext]) -> bool:
        is_called_for = _count_aside(needs) > 0 or (self.just_drawn and bool(needs.shows))
        return is_called_for and len(cards) >= 2


def _count_aside(needs: Needs) -> int:
    return needs.count if isinstance(needs, NeedsAside) else 0


def _faces(cards: Iterable[Card]) -> list[Point]:
    return [card_point(card) for card in cards]


def _read(cards: Sequence[Ciphertext], key: SecretKey) -> list[Card]:
    return [point_card(key.decrypt(card)) for card in cards]


def _at(cards: Sequence[Ciphertext], places: Sequence[int]) -> list[Ciphertext]:
    return [cards[place] for place in places]


def _without(cards: Sequence[Ciphertext], places: Sequence[int]) -> tuple[Ciphertext, ...]:
    return tuple(card for place, card in enumerate(cards) if place not in places)


def _weighted_points(claim: Totals) -> dict[Point, int]:
    return {card_point(card): weight for card, weight in claim.weights.items()}


def _prove_claim(
    context: bytes, key: SecretKey, hand: Sequence[Ciphertext], claim: Claim, rng: Random
) -> bytes:
    if isinstance(claim, Lacks):
        return prove_lacks(context, key, hand, _faces(claim.cards), rng)
    return prove_totals(context, key, hand, _weighted_points(claim), claim.least, rng)


def _verify_claim(
    context: bytes, key: Point, hand: Sequence[Ciphertext], claim: Claim, proof: bytes
) -> None:
    try:
        if isinstance(claim, Lacks):
            verify_lacks(context, key, hand, _faces(claim.cards), proof)
        else:
            verify_totals(context, key, hand, _weighted_points(claim), claim.least, proof)
    except BadProof:
        raise FalseClaim(claim) from None
