"""This module defines the kinds of step.

Each says who is due, how to make an entry's body, and how to check one.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, NamedTuple

from p2pcards import wire
from p2pcards.cards import Card
from p2pcards.crypto import keyed
from p2pcards.crypto.elgamal import Ciphertext, SecretKey
from p2pcards.crypto.fiat_shamir import BadProof, require
from p2pcards.crypto.giving import prove_given, verify_given
from p2pcards.crypto.group import Point
from p2pcards.crypto.shuffle import ShufflePrecomputation, shuffle, verify_shuffle
from p2pcards.errors import IllegalMove
from p2pcards.games import engine
from p2pcards.games.claims import Lacks, Needs
from p2pcards.games.contract import Game
from p2pcards.games.moves import Move
from p2pcards.match.hands import Disclosure, FalseClaim, HiddenHand
from p2pcards.text import Text


class Foul(Exception):
    """A `Foul` means that a seat signed something that no honest seat would."""

    def __init__(self, what: Text) -> None:
        super().__init__(what)
        self.what = what


@dataclass(frozen=True)
class Step(ABC):
    """A `Step` is one round of the log, in which each `due` seat signs one entry."""

    kind: ClassVar[str]
    due: tuple[int, ...]

    def judge(self, context: bytes, seat: int, body: bytes) -> Any:
        """Return what a due seat's entry contributes to this step, or raise `Foul`."""
        try:
            return self._check(context, seat, body)
        except (BadProof, wire.Malformed):
            raise Foul(self._accusation(seat)) from None

    @abstractmethod
    def _check(self, context: bytes, seat: int, body: bytes) -> Any: ...

    @abstractmethod
    def _accusation(self, seat: int) -> Text: ...


class AutomaticStep(Step):
    """An `AutomaticStep` leaves a seat nothing to decide."""

    @abstractmethod
    def perform(self, context: bytes, seat: int, key: SecretKey, rng: Random) -> bytes: ...


class Announced(NamedTuple):
    """`Announced` is what a seat's first entry gives: its public deck key, the time, its rules."""

    key: Point
    time: int | None
    """This is by the signer's own clock, which nobody can check. Version 1 has none."""
    rules: bytes
    """This is the digest of the signer's rules. It is empty where `Keys.rules` is."""


@dataclass(frozen=True)
class Keys(AutomaticStep):
    """`Keys` is the first step, in which each seat announces a deck key, with a proof."""

    kind = "keys"
    is_dated: bool
    rules: bytes
    """From version 3, a plug-in's match has the digest of our own rules here."""

    def completed(self, proof: bytes, time: float) -> bytes:
        """Return the whole body, given what `perform` made."""
        if not self.is_dated:
            return proof
        return proof + min(max(0, int(time)), 2**32 - 1).to_bytes(4) + self.rules

    def perform(self, context: bytes, seat: int, key: SecretKey, rng: Random) -> bytes:
        return keyed.prove_key(context, key, rng)

    def _check(self, context: bytes, seat: int, body: bytes) -> Announced:
        if not self.is_dated:
            return Announced(keyed.verify_key(context, body), None, b"")
        end = -4 - len(self.rules)
        proof, rest = body[:end], body[end:]
        return Announced(keyed.verify_key(context, proof), int.from_bytes(rest[:4]), rest[4:])

    def _accusation(self, seat: int) -> Text:
        return Text("{seat} announced a deck key without proving that they hold it.", seat=seat)


@dataclass(frozen=True)
class Coin(AutomaticStep):
    """`Coin` is the step in which each seat gives its part of the coin flip that picks a dealer."""

    kind = "coin"
    keys: Sequence[Point]
    base: Point
    deck_size: int
    """So many cards are shuffled next, which a seat may prepare for while it waits."""

    def perform(self, context: bytes, seat: int, key: SecretKey, rng: Random) -> bytes:
        return keyed.prove_coin(context, key, self.base, rng)

    def _check(self, context: bytes, seat: int, body: bytes) -> Point:
        return keyed.verify_coin(context, self.keys[seat], self.base, body)

    def _accusation(self, seat: int) -> Text:
        return Text("{seat} sent a false part of the coin flip.", seat=seat)


@dataclass(frozen=True)
class Shuffle(AutomaticStep):
    """`Shuffle` is the step in which one seat permutes and masks the deck, with a proof."""

    kind = "shuffle"
    joint_key: Point
    deck: Sequence[Ciphertext]

    def perform(
        self,
        context: bytes,
        seat: int,
        key: SecretKey,
        rng: Random,
        ready: ShufflePrecomputation | None = None,
    ) -> bytes:
        return shuffle(context, self.joint_key, self.deck, rng, ready)[1]

    def _check(self, context: bytes, seat: int, body: bytes) -> list[Ciphertext]:
        return verify_shuffle(context, self.joint_key, self.deck, body)

    def _accusation(self, seat: int) -> Text:
        return Text("{seat} returned a deck that is not a proved shuffle of it.", seat=seat)


@dataclass(frozen=True)
class Reshuffle(Shuffle):
    """`Reshuffle` is a shuffle of the stock, with public cards put back."""

    kind = "restock"


@dataclass(frozen=True)
class Shares(AutomaticStep):
    """`Shares` is the step in which every seat strips its layer from each card but its own.

    A card turned up has no owner.
    """

    kind = "shares"
    keys: Sequence[Point]
    cards: Sequence[Ciphertext]
    owners: Sequence[int | None]

    def owed_by(self, seat: int) -> list[Ciphertext]:
        return [card for card, owner in zip(self.cards, self.owners, strict=True) if owner != seat]

    def perform(self, context: bytes, seat: int, key: SecretKey, rng: Random) -> bytes:
        return keyed.prove_shares(context, key, self.owed_by(seat), rng)

    def _check(self, context: bytes, seat: int, body: bytes) -> list[Point]:
        return keyed.verify_shares(context, self.keys[seat], self.owed_by(seat), body)

    def _accusation(self, seat: int) -> Text:
        return Text("{seat} sent a false decryption share for a card being dealt.", seat=seat)


@dataclass(frozen=True)
class Expose(AutomaticStep):
    """`Expose` is the step in which a pile's owner turns it up, by stripping its only layer."""

    kind = "expose"
    pile: HiddenHand

    def perform(self, context: bytes, seat: int, key: SecretKey, rng: Random) -> bytes:
        return keyed.prove_shares(context, key, self.pile.cards, rng)

    def _check(self, context: bytes, seat: int, body: bytes) -> list[Point]:
        shares = keyed.verify_shares(context, self.pile.key, self.pile.cards, body)
        return [card.b - share for card, share in zip(self.pile.cards, shares, strict=True)]

    def _accusation(self, seat: int) -> Text:
        return Text("{seat} turned up cards without proving that they were the pile's.", seat=seat)


@dataclass(frozen=True)
class Give(AutomaticStep):
    """`Give` is the step in which a pile's owner encrypts it afresh for the seat that gets it."""

    kind = "give"
    pile: HiddenHand
    receiver_key: Point

    def perform(self, context: bytes, seat: int, key: SecretKey, rng: Random) -> bytes:
        return prove_given(context, key, self.receiver_key, self.pile.cards, rng)

    def _check(self, context: bytes, seat: int, body: bytes) -> list[Ciphertext]:
        return verify_given(context, self.pile.key, self.receiver_key, self.pile.cards, body)

    def _accusation(self, seat: int) -> Text:
        return Text("{seat} passed on cards without proving that they were the pile's.", seat=seat)


class Disclosed(NamedTuple):
    """`Disclosed` is what a verified `Disclosure` said, proved, and leaves hidden."""

    said: str
    mixed: bool
    needs: Needs
    hand: HiddenHand
    pile: tuple[Ciphertext, ...]

    @classmethod
    def checking(
        cls, context: bytes, hand: HiddenHand, needs: Needs, disclosure: Disclosure
    ) -> "Disclosed":
        remains = hand.after(context, needs, disclosure)
        return cls(disclosure.said, bool(disclosure.mix), needs, *remains)


@dataclass(frozen=True)
class ShowOrLack(AutomaticStep):
    """`ShowOrLack` is the step in which seats show a sought card, or prove that they lack it."""

    kind = "seek"
    hands: Sequence[HiddenHand]
    card: Card

    @property
    def answers(self) -> Mapping[str, Needs]:
        return {"show": Needs([self.card]), "lack": Needs(claims=[Lacks([self.card], "")])}

    def perform(self, context: bytes, seat: int, key: SecretKey, rng: Random) -> bytes:
        said = "show" if self.card in self.hands[seat].read(key) else "lack"
        return wire.encode(self.hands[seat].disclose(context, key, said, self.answers[said], rng))

    def _check(self, context: bytes, seat: int, body: bytes) -> Disclosed:
        disclosure: Disclosure = wire.decode(body, Disclosure)
        require(disclosure.said in self.answers, "neither shown nor denied")
        needs = self.answers[disclosure.said]
        return Disclosed.checking(context, self.hands[seat], needs, disclosure)

    def _accusation(self, seat: int) -> Text:
        return Text(
            "{seat} neither showed {card} nor proved that they lack it.", seat=seat, card=self.card
        )


@dataclass(frozen=True)
class Turn(Step):
    """`Turn` is the step in which one seat moves, and proves what the move needs from its hand."""

    kind = "move"
    game: Game
    hand: HiddenHand

    def play(
        self,
        context: bytes,
        key: SecretKey,
        move: Move,
        rng: Random,
        ready: ShufflePrecomputation | None = None,
    ) -> bytes:
        logged, aside = engine.split(self.game, move)
        needs = engine.examine(self.game, logged)
        return wire.encode(self.hand.disclose(context, key, str(logged), needs, rng, aside, ready))

    def _check(self, context: bytes, seat: int, body: bytes) -> Disclosed:
        disclosure: Disclosure = wire.decode(body, Disclosure)
        try:
            move = engine.read(self.game, disclosure.said)
        except IllegalMove:
            raise wire.Malformed("not a move") from None
        require(str(move) == disclosure.said, "not the move's one notation")
        try:
            needs = engine.examine(self.game, move)
            return Disclosed.checking(context, self.hand, needs, disclosure)
        except IllegalMove as refusal:
            rule = refusal.text
        except FalseClaim as false:
            rule = Text(false.claim.refusal)
        except BadProof:
            rule = Text("A player must prove that they hold the cards that they play.")
        raise Foul(
            Text(
                "{seat} tried “{move}”, against the rules: {rule}", seat=seat, move=move, rule=rule
            )
        )

    def _accusation(self, seat: int) -> Text:
        return Text("{seat} signed something that is not a move.", seat=seat)
