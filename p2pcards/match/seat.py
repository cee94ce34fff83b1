"""This module makes one seat's messages, from a referee's state and that seat's secrets."""

from random import Random

from p2pcards.cards import Card
from p2pcards.crypto.elgamal import SecretKey
from p2pcards.crypto.group import Point, total
from p2pcards.crypto.shuffle import ShufflePrecomputation
from p2pcards.crypto.signing import Identity
from p2pcards.errors import IllegalMove, P2PCardsError
from p2pcards.games import engine
from p2pcards.games.moves import Move
from p2pcards.games.view import View
from p2pcards.match.hands import HiddenHand
from p2pcards.match.messages import (
    MAX_STEPS,
    EarlySeal,
    Entry,
    Opening,
    Seal,
    Signed,
    Statement,
    sign,
)
from p2pcards.match.outcome import outcome_of
from p2pcards.match.referee import Referee
from p2pcards.match.steps import AutomaticStep, Coin, Keys, Shuffle, Step, Turn


class Seat:
    """A `Seat` holds one player's keys for a match, and makes and signs that player's messages.

    Each message is verified by the referee, like anybody's, before it is returned.

    The caller must store it before sending it. Proofs are randomised, so a seat that forgot a
    message and made it again would have signed twice.
    """

    def __init__(
        self,
        referee: Referee,
        number: int,
        identity: Identity,
        key: SecretKey,
        rng: Random,
        time: float = 0,
    ) -> None:
        """`time` is by our own calendar, and goes into the seat's first entry."""
        self.referee = referee
        self.number = number
        self.opens_unasked = True
        """If this is cleared, the deck key is published only by `open_key`."""
        self._identity = identity
        self._key = key
        self._rng = rng
        self._time = time
        self._ready: ShufflePrecomputation | None = None
        self._last_read: tuple[HiddenHand, list[Card]] | None = None

    @property
    def must_move(self) -> bool:
        return self._owes_an_entry and isinstance(self.referee.current, Turn)

    @property
    def may_seal(self) -> bool:
        return self.number not in self.referee.seals and not self.referee.evidence

    @property
    def may_open(self) -> bool:
        referee = self.referee
        if not (referee.sealed and referee.dealer.keys) or referee.evidence:
            return False
        if self.number in referee.openings or referee.game.options["reveal"] != "after":
            return False
        return outcome_of(referee).losers is not None

    @property
    def has_its_deck_key(self) -> bool:
        """The log gives this seat no other key than the one that we hold."""
        first = self.referee.entry_of(self.number, step=0)
        return first is None or first.body.startswith(self._key.public.encode())

    def view(self) -> View:
        dealer = self.referee.dealer
        hidden = self._read(dealer.hands[self.number]) if dealer.hands else []
        piles = {n: pile.read(self._key) for n, pile in dealer.piles_seen_by(self.number).items()}
        return View(self.referee.game, self.number, hidden, piles)

    def act_automatically(self) -> Signed | None:
        """Make the next message that takes no decision, if this seat owes one."""
        referee, step = self.referee, self.referee.current
        if self._owes_an_entry and isinstance(step, AutomaticStep):
            return self._enter(step, self._perform(step))
        if self.may_seal and step is None:
            return self._seal()
        if self.may_seal and referee.is_conceded:
            return self.seal_early()
        if self.opens_unasked and self.may_open:
            return self.open_key()
        return None

    @property
    def could_prepare(self) -> bool:
        coming = self._coming_shuffle()
        return coming is not None and not (self._ready and self._ready.serves(*coming))

    def prepare(self) -> None:
        """Precompute our next shuffle or mix. It is kept in memory only."""
        if coming := self._coming_shuffle():
            self._ready = ShufflePrecomputation.at_random(*coming, self._rng)

    def play(self, move: Move | str) -> Signed:
        """Sign a move. Raise `IllegalMove`, having signed nothing, if the rules refuse it."""
        step = self.referee.current
        if not (self._owes_an_entry and isinstance(step, Turn)):
            raise IllegalMove("It is not your turn.")
        context = self.referee.context(self.number)
        move = self.view().checked(move)
        return self._enter(step, step.play(context, self._key, move, self._rng, self._ready))

    def leave(self) -> Signed | None:
        """Seal the head reached so far, if this seat is out, so that nobody waits for it."""
        # The draw that follows a seat's last card still needs that seat's shares.
        game = self.referee.game
        is_needed = self._owes_an_entry or not engine.is_at_its_last_step(game)
        if self.number in game.out and self.may_seal and not is_needed:
            return self._seal()
        return None

    def seal_early(self, concedes: bool = False, absent: tuple[int, ...] = ()) -> Signed:
        """Seal while the game goes on. This seat signs no entry after that."""
        referee = self.referee
        place = referee.match, self.number, referee.step, referee.head
        return self._issue(EarlySeal(*place, referee.last_entry_of(self.number), concedes, absent))

    def open_key(self) -> Signed:
        """Publish the deck key, which shows every hand that this seat held. See `may_open`."""
        return self._issue(Opening(self.referee.match, self.number, self._key.scalar.to_bytes(32)))

    def sign(self, statement: Statement) -> Signed:
        return sign(self._identity, statement)

    @property
    def _owes_an_entry(self) -> bool:
        referee = self.referee
        if referee.current is None or referee.evidence or referee.is_conceded:
            return False
        return self.number in referee.awaited and self.number not in referee.early_seals

    def _read(self, hand: HiddenHand) -> list[Card]:
        """Most steps leave our hand as it was, and decrypting it is most of a view's cost."""
        if self._last_read is None or self._last_read[0] is not hand:
            self._last_read = hand, hand.read(self._key)
        return self._last_read[1]

    def _coming_shuffle(self) -> tuple[Point, int] | None:
        """Return the key and size of our next shuffle.

        Both are public, so the work gives nothing away.
        """
        step = self.referee.current
        if isinstance(step, Coin) and step.deck_size >= 2:
            return total(step.keys), step.deck_size
        if isinstance(step, Shuffle) and step.due[0] < self.number:
            return step.joint_key, len(step.deck)
        if isinstance(step, Turn):
            hand = self.referee.dealer.hands[self.number]
            if hand.just_drawn and len(hand.cards) >= 2:
                return hand.key, len(hand.cards)
        return None

    def _perform(self, step: AutomaticStep) -> bytes:
        context = self.referee.context(self.number)
        if isinstance(step, Shuffle):
            return step.perform(context, self.number, self._key, self._rng, self._ready)
        body = step.perform(context, self.number, self._key, self._rng)
        if isinstance(step, Keys):
            return step.completed(body, self._time)
        return body

    def _enter(self, step: Step, body: bytes) -> Signed:
        referee = self.referee
        if referee.step == MAX_STEPS:
            raise P2PCardsError("The match has reached the limit of {n} steps.", n=MAX_STEPS)
        place = referee.match, self.number, referee.step, referee.head
        return self._issue(Entry(*place, step.kind, body))

    def _seal(self) -> Signed:
        referee = self.referee
        return self._issue(
            Seal(referee.match, self.number, referee.step, referee.head, referee.result)
        )

    def _issue(self, statement: Statement) -> Signed:
        signed = self.sign(statement)
        self.referee.check_own(signed)
        return signed
